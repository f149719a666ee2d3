"""How the parts of a title go away again."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from functools import partial

import jounce as jn
from jounce.effects._directed.layout import Layout

_SPAN = 0.5  # Seconds from the first part's going to the last's.
_HOP = 0.3  # In the heights of a usual part.
_MOST_FRAGMENTS, _ALL_FRAGMENTS = 9, 400  # Of one part, and of all together.


def fall_away(layout: Layout, time: float, chance: random.Random, *, shatters: bool) -> None:
    """They pass through everything, and are removed once they are out of sight."""
    scene, parts = layout.scene, layout.parts
    up, rise = -scene.gravity / layout.gravity, math.sqrt(2 * layout.gravity * _HOP * layout.unit)
    count = max(2, min(_MOST_FRAGMENTS, _ALL_FRAGMENTS // len(parts))) if shatters else 0
    for turn, part in enumerate(parts):
        velocity = (up + up.rotated(90) * chance.uniform(-0.25, 0.25)) * rise
        spin = chance.uniform(-0.6, 0.6) * math.degrees(rise / max(part.reach, layout.unit))
        fastest, height = rise * (4 if shatters else 1), layout.bottom - part.centre.y + 2 * part.reach
        seconds = (fastest + math.sqrt(fastest * fastest + 2 * layout.gravity * height)) / layout.gravity
        scene.at(time + _SPAN * turn / len(parts), partial(_go, part.body, velocity, spin, count, seconds))


def _go(body: jn.Body, velocity: jn.Vec2, spin: float, count: int, seconds: float, scene: jn.Scene) -> None:
    if body.removed:
        return
    for joint in scene.joints:
        if joint.a is body:
            joint.remove()
    # A kinematic body is where it was put, so a page can replay its shattering whatever a visitor does.
    body.kind = "kinematic" if count else "dynamic"
    body.solid, body.waiting, body.upright, body.drag, body.gravity_scale = False, False, False, 0, 1
    body.velocity, body.angular_velocity = velocity, spin
    falling = body.shatter(count=count, speed=velocity.length) if count else [body]
    scene.at(scene.time + seconds, partial(_remove, falling))


def _remove(bodies: Sequence[jn.Body], _: jn.Scene) -> None:
    for body in bodies:
        body.remove()
