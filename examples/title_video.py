"""A title for a video: the letters spring into place, a caption fades in, and then all of it shatters."""

import jounce as jn

COLORS = ["#f0564a", "#ffb020", "#18b394", "#2f7df0", "#9b5de5"]
LAND = jn.easing.spring(duration=0.5, bounce=0.4)

scene = jn.Scene(size=(1280, 720), gravity=(0, 1800), background="#171b2b")
title = jn.text("KITCHEN\nPHYSICS", font_size=190, line_height=0.95, letter_spacing=6, fill=COLORS)
letters = scene.add_parts(title, position=(640, 320), kind="static")
for index, letter in enumerate(letters):
    home = letter.position
    letter.position, letter.angle, letter.opacity = home - (0, 120), 25 * (-1) ** index, 0
    letter.animate(position=home, angle=0, delay=0.06 * index, easing=LAND)
    letter.animate(opacity=1, delay=0.06 * index, duration=0.15)

caption = jn.text("Episode 1: things that break", font_size=44, fill="white")
line = scene.add_body(caption, position=(640, 600), kind="static", solid=False, opacity=0)
line.animate(position=(640, 570), opacity=1, delay=1.1, duration=0.6).then(opacity=0, delay=1.3, duration=0.3)


def smash(scene: jn.Scene) -> None:
    for letter in letters:
        letter.shatter(count=9, point=(640, 380), speed=600)
    jn.effects.confetti(scene, color=COLORS)


scene.at(3, smash)
scene.camera.animate(zoom=1.08, duration=5, easing=jn.easing.linear)
jn.export(scene, "title.mp4", duration=5, fps=30)  # For a video editor: "title.mov", transparent=True.
