"""An image of a ball bounces for ever. Touch to call it, and tilt to steer it."""

from typing import Any

import numpy as np

import jounce as jn

DURATION = 8
STRIPES = np.array(
    [(240, 70, 60), (255, 255, 255), (47, 125, 240), (255, 255, 255), (255, 190, 40), (255,) * 3]
)


def beach_ball(size: int) -> Any:
    """The RGBA pixels of a ball that is lit from the top left."""
    y, x = (np.mgrid[: 4 * size, : 4 * size] + 0.5) / (2 * size) - 1
    radius = np.sqrt(x * x + y * y)
    stripe = np.floor(np.arctan2(y + 0.3, x + 0.2) * 3 / np.pi).astype(int)
    light = 0.72 + 0.28 * np.clip(0.8 * np.sqrt(np.clip(1 - radius**2, 0, 1)) - 0.4 * (x + y), 0, 1)
    fine = np.dstack([STRIPES[stripe] * light[..., None], 255 * (radius < 1)])
    return fine.reshape(size, 4, size, 4, 4).mean(axis=(1, 3)).round().astype(np.uint8)


def build() -> jn.Scene:
    scene = jn.Scene(size=(640, 400), gravity=(0, 500), background="#16324f")
    scene.add_walls(top=True)
    art = jn.load_art(beach_ball(40))
    ball = scene.add_body(
        art,
        position=(100, 100),
        velocity=(150, 175),
        angular_velocity=120,
        restitution=1,
        friction=0,
        name="ball",
    )
    scene.on("click", jn.actions.throw(ball))
    scene.hint = "Tap to call the ball. Tilt, or press the arrow keys, to steer it"
    return scene
