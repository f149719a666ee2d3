"""What is at a point, in a region, or along a ray."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import shapely

from jounce._base.vec2 import Vec2
from jounce._scene.body import Body
from jounce._scene.fields import check_box

if TYPE_CHECKING:
    from jounce._scene.scene import Scene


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


def bodies_at(scene: Scene, point: Vec2) -> list[Body]:
    return _bodies(scene, (found[0] for found in scene._world.near(point, 1e-3)))


def bodies_in(scene: Scene, region: Sequence[float] | shapely.Geometry) -> list[Body]:
    area = region if isinstance(region, shapely.Geometry) else shapely.box(*check_box("region", region))
    if shapely.is_empty(area):
        return []
    bounds = check_box("region", shapely.bounds(area))
    return [
        body
        for body in _bodies(scene, scene._world.in_box(bounds[:2], bounds[2:]))
        if body.outline.intersects(area)
    ]


def cast_ray(scene: Scene, start: Vec2, end: Vec2) -> RayHit | None:
    found = scene._world.cast_ray(start, end)
    if found is None:
        return None
    id_, x, y, normal_x, normal_y, _ = found
    return RayHit(
        scene._bodies.by_id.get(id_), Vec2(x, y), Vec2(normal_x, normal_y), (Vec2(x, y) - start).length
    )


def _bodies(scene: Scene, ids: Iterable[int]) -> list[Body]:
    by_id = scene._bodies.by_id
    return scene._bodies.front_first([by_id[id_] for id_ in ids if id_ in by_id])
