"""A logo collapses and re-forms, in a seamless loop, saved as Lottie for an app and as SVG for a web page."""

from pathlib import Path

import jounce as jn

scene = jn.Scene(size=(480, 270))
scene.add_walls()
logo = jn.load_art(Path(__file__).with_name("logo.svg"), width=360)
parts = scene.add_parts(logo, position=(240, 100), waiting=True, restitution=0.3)
for index, part in enumerate(parts):
    part.animate(position=part.position, angle=0, delay=2.2 + 0.07 * index, duration=0.8).hold()
scene.at(0.5, lambda scene: scene.explode((240, 170), speed=260, radius=400))

recording = jn.record(scene, duration=4)
jn.export(recording, "logo-loop.json")
jn.export(recording, "logo-loop.svg")
