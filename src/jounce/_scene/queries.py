"""What is at a point, in a region, or along a ray."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from jounce._base import checks
from jounce._base.vec2 import Vec2
from jounce._scene.body import Body
from jounce._simulation.bodies import Bodies

_ON_OUTLINE = 1e-3  # In px.


@dataclass(frozen=True)
class RayHit:
    """Where a ray first enters something solid."""

    body: Body | None
    """None for a wall."""
    point: Vec2
    """In scene coordinates."""
    normal: Vec2
    """The unit vector out of the surface."""
    distance: float
    """From the start of the ray."""


def bodies_at(bodies: Bodies, point: Vec2) -> list[Body]:
    ids = (found.id for found in bodies.simulation.world.near(point, _ON_OUTLINE))
    return [body.front for body in bodies.with_ids(ids)]


def bodies_in(bodies: Bodies, region: Sequence[float] | shapely.Geometry) -> list[Body]:
    area = region if isinstance(region, shapely.Geometry) else shapely.box(*checks.box("region", region))
    if shapely.is_empty(area):
        return []
    left, top, right, bottom = checks.box("region", shapely.bounds(area))
    near = bodies.with_ids(bodies.simulation.world.in_box((left, top), (right, bottom)))
    return [body.front for body in near if body.outline.intersects(area)]


def cast_ray(bodies: Bodies, start: Vec2, end: Vec2) -> RayHit | None:
    bodies.simulation.note_look()
    if (found := bodies.simulation.world.cast_ray(start, end)) is None:
        return None
    body, point = bodies.members.get(found.id), Vec2(*found.point)
    return RayHit(body.front if body else None, point, Vec2(*found.normal), (point - start).length)
