"""A marble run with hinges, a rope and a motor: one SVG drawing, and no set-up code."""

from pathlib import Path

import jounce as jn

DURATION = 15


def build() -> jn.Scene:
    scene = jn.load_scene(Path(__file__).with_name("machine.svg"))
    scene.hint = "Drag a marble, or ring the bell"
    return scene
