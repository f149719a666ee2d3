"""Parts that fly together: a real collapse is rehearsed, and played backwards."""

from __future__ import annotations

import math
import random
from functools import partial

import numpy as np
import shapely

import jounce as jn
from jounce._art.picture import Bounds
from jounce._geometry import affine
from jounce._scene.front import inside_of
from jounce._simulation.walls import Enclosure
from jounce.effects._directed.layering import layered
from jounce.effects._directed.layout import Layout
from jounce.effects._directed.track import Hit, Track, too_hurried, view_of

_HOP = 0.35  # In the heights of a usual part. So each comes down into its place from just above.
_SETTLING = 0.5  # Of the time of the longest fall: what the heap needs afterwards, with 0.3 s more.
_LEAST_JOLT = 0.15  # Of the speed of that fall. A lesser change of velocity makes no sound.


def gathered(layout: Layout, steps: int, spare: int, chance: random.Random) -> dict[jn.Body, Track]:
    """All are in place for the last `spare` steps."""
    moving = steps - spare
    duration = moving / layout.rate
    stage = jn.Scene(layout.scene.size, gravity=layout.scene.gravity, step_rate=layout.rate, threads=1)
    left, top, right, bottom = room = _room(layout)
    if stage.gravity.y >= 0:
        top -= affine.extent(room)  # Out of their reach.
    stage.add_walls(friction=0.9, top=True, inset=(left, top, stage.size.x - right, stage.size.y - bottom))
    pairs = layered([part.outline for part in layout.parts])
    tangled = {index for pair in pairs for index in pair}  # They would spring apart.
    doubles = [
        stage.add_body(
            part.body.art,
            position=part.place,
            scale=part.body.scale,
            kind="static",
            friction=0.8,
            restitution=0.15,
            group=1 if index in tangled else None,
        )
        for index, part in enumerate(layout.parts)
    ]
    fall = (
        _collapse(layout, stage, doubles, duration, steps / moving, chance)
        if layout.gravity
        else _scatter(doubles, duration, chance)
    )
    recording = jn.record(stage, duration=duration)
    poses = np.dstack([recording.positions, recording.angles])
    tracks = {}
    for index, part in enumerate(layout.parts):
        velocities = recording.velocities[:, index]
        hits = [
            Hit((spare + step) / layout.rate, jn.Vec2(*poses[step, index, :2].tolist()), jolt)
            for step, jolt in enumerate(map(jn.Vec2._make, (velocities[:-1] - velocities[1:]).tolist()), 1)
            if layout.gravity
            and jolt.dot(stage.gravity) > _LEAST_JOLT * fall * layout.gravity**2
            and step < moving
        ]
        tracks[part.body] = Track(np.pad(poses[:, index], ((spare, 0), (0, 0)), "edge"), hits).backwards(
            layout.rate
        )
    return tracks


def _room(layout: Layout) -> Bounds:
    """Within the scene's own walls, if the parts are there. Or else all that is seen."""
    scene = layout.scene
    taken = affine.enclose(part.body.outline.bounds for part in layout.parts)
    for walls in inside_of(scene)[Enclosure].members.values():
        left, top, right, bottom = walls.inset
        room = left, top, scene.size.x - right, scene.size.y - bottom
        if shapely.box(*affine.grow(room, 1)).contains(shapely.box(*taken)):
            return room
    return affine.enclose([view_of(scene), taken])


def _collapse(
    layout: Layout,
    stage: jn.Scene,
    doubles: list[jn.Body],
    duration: float,
    whole: float,
    chance: random.Random,
) -> float:
    """Lets them go in turn, and returns the seconds of the longest fall. It all takes `whole` durations."""
    rise = math.sqrt(2 * layout.gravity * _HOP * layout.unit)
    height = max(layout.bottom - part.bottom for part in layout.parts)
    fall = (rise + math.sqrt(rise * rise + 2 * layout.gravity * height)) / layout.gravity
    if duration < fall:
        raise too_hurried("The parts cannot gather", whole * duration, whole * (fall + 1 / layout.rate))
    span = max(0, duration - (1 + _SETTLING) * fall - 0.3)
    up, middle = -stage.gravity / layout.gravity, sum(part.centre.x for part in layout.parts) / len(doubles)
    # Backwards, they come in the order of reading.
    order = [part for row in layout.rows for part in reversed(row)]
    double_of = dict(zip(layout.parts, doubles, strict=True))
    for turn, part in enumerate(order):
        start = span * turn / max(1, len(order) - 1)
        aside = (0.35 * (middle - part.centre.x) + chance.uniform(-0.6, 0.6) * layout.unit) / fall
        spin = chance.choice((-1, 1)) * chance.uniform(60, 220) * min(1, layout.unit / part.reach / 2) / fall
        stage.at(start, partial(_let_go, double_of[part], up * rise + up.rotated(90) * aside, spin))
        stage.at(start + 1.1 * fall, partial(_calm, double_of[part], 5))
        if span:  # What still topples comes to a stop, so that the heap starts from rest.
            stage.at(duration - 0.2 * fall, partial(_calm, double_of[part], 40 / fall))
    return fall


def _scatter(doubles: list[jn.Body], duration: float, chance: random.Random) -> float:
    """With no gravity they drift apart, and slow down."""
    bounds = shapely.total_bounds([body.outline for body in doubles]).tolist()
    middle, drag = jn.Vec2(*bounds[:2]).lerp(bounds[2:], 0.5), 4 / duration
    reach = math.dist(bounds[:2], bounds[2:]) / 4
    for body in doubles:
        way = (body.position - middle) * 0.6 + jn.Vec2.from_polar(reach, chance.uniform(0, 360))
        _let_go(body, way * drag, chance.uniform(-200, 200) * drag)
        _calm(body, drag)
    return duration


def _let_go(body: jn.Body, velocity: jn.Vec2, spin: float, _: object = None) -> None:
    body.kind = "dynamic"
    body.velocity, body.angular_velocity = velocity, spin


def _calm(body: jn.Body, drag: float, _: object = None) -> None:
    body.drag = body.angular_drag = drag
