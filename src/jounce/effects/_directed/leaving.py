"""How the parts of a title go away again."""

from __future__ import annotations

import math
import random
from functools import partial

import shapely

import jounce as jn
from jounce._scene.front import inside_of
from jounce.effects._directed.layout import Layout
from jounce.effects._directed.track import Hit, foretell

_SPAN = 0.65  # From the first part's going to the last's, in the times of a fall through the picture.
_CRACK = 0.001  # Seconds by which a part is heard before it breaks. A body that is gone makes no sound.
_CRASH = 3  # In the speeds of its hop: the blow as which that is heard.
_AFTERMATH = 0.1  # Seconds until what has left is removed, so that a clip's last frame shows none of it.
_HOP = 0.3  # In the heights of a usual part.
_MOST_FRAGMENTS, _ALL_FRAGMENTS = 9, 400  # Of one part, and of all together.


def fall_away(layout: Layout, wait: float, chance: random.Random, *, shatters: bool) -> None:
    """After `wait` seconds. They pass through everything, and are removed once they are out of sight."""
    scene, parts = layout.scene, layout.parts
    up, rise = -scene.gravity / layout.gravity, math.sqrt(2 * layout.gravity * _HOP * layout.unit)
    count = max(2, min(_MOST_FRAGMENTS, _ALL_FRAGMENTS // len(parts))) if shatters else 0
    span = _SPAN * math.sqrt(2 * (layout.bottom - layout.top) / layout.gravity)
    for turn, part in enumerate(parts):
        velocity = (up + up.rotated(90) * chance.uniform(-0.25, 0.25)) * rise
        spin = chance.uniform(-0.6, 0.6) * math.degrees(rise / max(part.reach, layout.unit))
        start = math.ceil((wait + span * turn / len(parts)) * layout.rate) / layout.rate
        scene.at(scene.time + start, partial(_go, part.body, velocity, spin, count, layout.bottom))
        if shatters:
            foretell(part.body, scene, Hit(start - _CRACK, part.place, up * (_CRASH * rise)))


def _go(body: jn.Body, velocity: jn.Vec2, spin: float, count: int, bottom: float, scene: jn.Scene) -> None:
    if body.removed:
        return
    for joint in scene.joints:
        if joint.a is body:
            joint.remove()
    body.kind = "dynamic"
    body.solid, body.waiting, body.upright, body.drag, body.gravity_scale = False, False, False, 0, 1
    body.velocity, body.angular_velocity = velocity, spin
    falling = body.shatter(count=count, speed=velocity.length) if count else [body]
    if scene.gravity.length:
        seconds = max((_time_to_pass(each, scene.gravity, bottom) for each in falling), default=0)
        scene.at(scene.time + seconds + _AFTERMATH, jn.actions.remove(falling))
    inside_of(scene).forget_looks()


def _time_to_pass(body: jn.Body, gravity: jn.Vec2, bottom: float) -> float:
    """Until all of it is so far along gravity, however it turns."""
    pull, centre = gravity.length, body.center_of_mass
    reach = shapely.hausdorff_distance(shapely.Point(centre), body.outline.convex_hull)
    height, speed = max(0, bottom + reach - centre.dot(gravity) / pull), body.velocity.dot(gravity) / pull
    return (math.sqrt(speed * speed + 2 * pull * height) - speed) / pull
