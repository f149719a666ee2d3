"""A ball bounces in a closed box. Drag and throw it."""

import jounce as jn

DURATION = 8


def build() -> jn.Scene:
    scene = jn.Scene(size=(640, 480), gravity=(0, 900), background="#fdf8f0")
    scene.add_walls(top=True)
    ball = jn.circle(10, fill="green")
    scene.add_body(ball, position=(100, 100), velocity=(300, 120), restitution=0.8, friction=0, name="ball")
    scene.hint = "Drag the ball, and throw it"
    return scene
