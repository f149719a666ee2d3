"""What is at a point, in a region, or along a ray."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import shapely

from jounce._art.art import Art, artwork_of
from jounce._base import checks
from jounce._base.vec2 import Vec2
from jounce._core import physics
from jounce._scene.body import Body
from jounce._scene.layers import HitsLike, check_hits
from jounce._simulation.bodies import Bodies, shape_of
from jounce._simulation.body import BodyEntity

_ON_OUTLINE = 1e-3  # In px.


@dataclass(frozen=True)
class RayHit:
    """Where a ray, or a shape that is cast, first meets something solid."""

    body: Body | None
    """None for a wall."""
    point: Vec2
    """In scene coordinates."""
    normal: Vec2
    """The unit vector out of the surface."""
    distance: float
    """How far it went."""


def bodies_at(bodies: Bodies, point: Vec2, hits: HitsLike = None) -> list[Body]:
    ids = (found.id for found in bodies.simulation.world.near(point, _ON_OUTLINE))
    spot = shapely.Point(point)
    near = _in_layers(bodies, ids, hits)
    return [body.front for body in near if not body.is_rough or body.outline.dwithin(spot, _ON_OUTLINE)]


def bodies_in(bodies: Bodies, region: Sequence[float] | shapely.Geometry, hits: HitsLike) -> list[Body]:
    area = region if isinstance(region, shapely.Geometry) else shapely.box(*checks.box("region", region))
    if shapely.is_empty(area):
        return []
    left, top, right, bottom = checks.box("region", shapely.bounds(area))
    near = _in_layers(bodies, bodies.simulation.world.in_box((left, top), (right, bottom)), hits)
    return [body.front for body in near if body.outline.intersects(area)]


def cast_ray(bodies: Bodies, start: Vec2, end: Vec2, hits: HitsLike) -> RayHit | None:
    hit = _hit(bodies, bodies.simulation.world.cast_ray(start, end, _mask(bodies, hits)))
    return hit and replace(hit, distance=(hit.point - start).length)


def cast_shape(
    bodies: Bodies, art: Art, start: Vec2, end: Vec2, angle: float, hits: HitsLike
) -> RayHit | None:
    shape = shape_of(artwork_of(checks.instance("art", art, Art)))
    return _hit(bodies, bodies.simulation.world.cast_shape(shape, start, end, angle, _mask(bodies, hits)))


def _mask(bodies: Bodies, hits: HitsLike) -> int:
    return bodies.layers.mask_among(check_hits("hits", hits))


def _in_layers(bodies: Bodies, ids: Iterable[int], hits: HitsLike) -> list[BodyEntity]:
    mask = _mask(bodies, hits)
    return [body for body in bodies.with_ids(ids) if hits is None or body.settings.layer & mask]


def _hit(bodies: Bodies, found: physics.Found | None) -> RayHit | None:
    bodies.simulation.note_look()
    if found is None:
        return None
    body = bodies.members.get(found.id)
    return RayHit(body.front if body else None, Vec2(*found.point), Vec2(*found.normal), found.distance)
