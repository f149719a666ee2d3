"""The scene of `jounce drop`: everything is shown in place, and then lets go in a wave."""

from __future__ import annotations

import math
import random
from functools import partial

import numpy as np

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base.vec2 import Vec2
from jounce._cli.layout import Rows
from jounce._cli.stage import Stage
from jounce._scene.bodies import BodyOptions

_HOP = 0.05  # In scene heights.
_BOUNCING = 1.3  # Seconds after letting go. Then drag sets in, or an O would rock for ten more.
_PHRASE = range(8, 40)  # Pieces: small enough to flip easily, yet few enough to be read where they land.
_MOST_TAKES = 24
_REHEARSED_PIECES = 1500  # Convex pieces in all the takes together, which bounds the wait.
_PATIENCE = 6  # Seconds that a take may need to come to rest.


def build(rows: Rows, stage: Stage) -> jn.Scene:
    """A few falls are rehearsed, and the one that ends best is played."""
    work = sum(len(artwork_of(art).collider.radii) for row in rows for art in row)
    takes = stage.takes(min(_MOST_TAKES, _REHEARSED_PIECES // work))
    scene = _take(
        rows, stage, min(takes, key=lambda take: _flaws(_take(rows, stage, take))) if takes[1:] else 0
    )
    if stage.options.output is None:
        for event in ("click", "key"):
            scene.on(event, lambda _: _liven(scene))
    elif stage.options.saves_page:
        scene.at(_PATIENCE, _liven)
    return scene


def _take(rows: Rows, stage: Stage, take: int) -> jn.Scene:
    scene, size = stage.scene(), stage.size
    chance = random.Random(scene.seed * _MOST_TAKES + take)
    pieces = [(art, number) for number, row in enumerate(rows) for art in row]
    reading_time = min(0.4 + 0.02 * len(pieces), 1.2)
    wave_time = min(0.11 * len(pieces), 1.2)
    is_phrase = len(pieces) in _PHRASE
    bounce = 0.15 if is_phrase else 0.4 if len(pieces) < _PHRASE.start else 0.28
    # The lowest row goes first, so that nothing lands on what still hangs.
    order = sorted(pieces, key=lambda piece: (-piece[1], artwork_of(piece[0]).origin.x))
    turns = {art: index / len(order) for index, (art, _) in enumerate(order)}
    for art, row in pieces:
        body = scene.add_body(
            art,
            **BodyOptions(kind="static", restitution=bounce, friction=0.6, softness=stage.softness)
            | stage.looks,
        )
        body.upright = len(pieces) < _PHRASE.stop and art.name is not None and len(art.name) < 3  # A letter.
        body.angular_drag = 6 if is_phrase else 0
        rise = math.sqrt(2 * _HOP * scene.gravity.y / size.y) if row == 0 else 0
        velocity = Vec2(chance.uniform(-0.04, 0.04), -rise) * size.y
        spin = chance.choice((-1, 1)) * chance.uniform(8, 32)
        start = reading_time + wave_time * turns[art]
        scene.at(start, partial(_let_go, body, velocity, spin))
        scene.at(start + _BOUNCING, partial(_calm, body))
    return scene


def _let_go(body: jn.Body, velocity: Vec2, spin: float, _: jn.Scene) -> None:
    body.kind = "dynamic"
    body.velocity, body.angular_velocity = velocity, spin


def _calm(body: jn.Body, _: jn.Scene) -> None:
    body.drag, body.angular_drag = 3, 6


def _liven(scene: jn.Scene) -> None:
    """Drag and uprightness are there to end the fall. They would spoil a throw or a tilt."""
    for body in scene.bodies:
        body.drag, body.angular_drag, body.upright = 0, 0, False


def _flaws(scene: jn.Scene) -> float:
    """How far the ending is from one that comes soon and can still be read, with a lean here and there."""
    places = scene.positions[:, 0]
    while not scene.at_rest and scene.time < _PATIENCE:
        scene.advance(0.25)
    tilts = np.abs((scene.angles + 180) % 360 - 180)
    toppled = np.clip((tilts - 18) / 40, 0, 1.5).mean()
    leaning = min(((tilts > 5) & (tilts < 25)).mean(), 0.4)
    strayed = np.abs(scene.positions[:, 0] - places).mean() / scene.size.x
    return float(3 * toppled - leaning + 8 * strayed + 0.3 * scene.time)
