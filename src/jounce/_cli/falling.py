"""The scene of `jounce drop`: everything is shown in place, and then lets go in a wave."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from functools import partial

import jounce as jn
from jounce._base.vec2 import Vec2
from jounce._cli.layout import Piece

SIZE = (800, 450)
_BACKGROUND = "#fdf8f0"
_GRAVITY = 4.0  # In scene heights a second squared, so that the timing is the same at any size.


def build(pieces: Sequence[Piece], size: Vec2, seed: int) -> jn.Scene:
    scene = jn.Scene(size=size, gravity=(0, _GRAVITY * size.y), background=_BACKGROUND, seed=seed)
    scene.add_walls()
    chance = random.Random(seed)
    reading_time = min(0.35 + 0.02 * len(pieces), 1.2)
    wave_time = min(0.11 * len(pieces), 1.2)
    # The lowest row goes first, so that nothing lands on what still hangs.
    order = sorted(pieces, key=lambda piece: (-piece.row, piece.position.x))
    turns = {id(piece): index / len(order) for index, piece in enumerate(order)}
    for piece in pieces:
        body = scene.add_body(
            piece.art,
            position=piece.position,
            kind="static",
            restitution=0.38,
            friction=0.6,
            angular_drag=0.6,
        )
        hop = 0.05 * size.y if piece.row == 0 else 0
        velocity = Vec2(chance.uniform(-0.04, 0.04) * size.y, -math.sqrt(2 * scene.gravity.y * hop))
        spin = chance.choice((-1, 1)) * chance.uniform(10, 30)
        scene.at(reading_time + wave_time * turns[id(piece)], partial(_let_go, body, velocity, spin))
    return scene


def _let_go(body: jn.Body, velocity: Vec2, spin: float, _: jn.Scene) -> None:
    body.kind = "dynamic"
    body.velocity, body.angular_velocity = velocity, spin
