"""A XAML canvas of balls and spinning shapes that bounce for ever."""

from pathlib import Path

import jounce as jn

DURATION = 8


def build() -> jn.Scene:
    scene = jn.load_scene(Path(__file__).with_name("balls.xaml"), walls=False, gravity=(0, 0), sleep=False)
    scene.add_walls(top=True)
    scene.hint = "Catch a ball, and throw it"
    return scene
