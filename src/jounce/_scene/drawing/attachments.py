"""Finds what each marker and line joins."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from jounce._art.art import Art
from jounce._base.vec2 import Vec2
from jounce._scene.drawing.items import Item

_REACH = 4  # In px: how far the end of a line may miss a body, beyond half its own width.


class Pin(NamedTuple):
    """A marker. It joins `first` to each of `others`, or with no others to the scene."""

    anchor: Vec2
    first: Item
    others: Sequence[Item]


class Tie(NamedTuple):
    """A line from a moving body to another, or to the scene."""

    first: Item
    first_anchor: Vec2
    second: Item | None
    second_anchor: Vec2


class Solids:
    """The items that become solid bodies, from back to front."""

    def __init__(self, arts: Mapping[Item, Art]) -> None:
        self._items = list(arts)
        self._outlines = {item: art.outline for item, art in arts.items()}
        self._tree = shapely.STRtree(list(self._outlines.values()))

    def pin(self, dot: BaseGeometry) -> Pin | None:
        centre = shapely.minimum_bounding_circle(dot).centroid if dot.area else dot.centroid
        near = self._near(dot)
        touched = [item for item in near if self._outlines[item].intersects(dot)]
        under = [item for item in near if self._holds(item, centre, dot)]
        moving = _moving(under) or _moving(touched)[:1]
        if not moving:
            return None
        # A motor turns the wheel, not the cart, whichever is in front.
        first = min(moving, key=lambda item: self._outlines[item].centroid.distance(centre))
        others = [item for item in under if item is not first]
        anchor = Vec2(round(centre.x, 6), round(centre.y, 6))
        return Pin(anchor, first, others or [item for item in touched if item.words.kind])

    def tie(self, start: Vec2, end: Vec2, width: float) -> Tie | None:
        at_start, at_end = (self._reached(point, width / 2 + _REACH) for point in (start, end))
        if not at_start:
            start, end, at_start, at_end = end, start, at_end, at_start
        if not at_start:
            return None
        first = at_start[0]
        second = next((item for item in at_end if item is not first), None)
        return Tie(first, start, second, end)

    def _near(self, area: BaseGeometry) -> list[Item]:
        """From front to back."""
        return [self._items[index] for index in sorted(self._tree.query(area), reverse=True)]

    def _reached(self, point: Vec2, reach: float) -> list[Item]:
        """The moving bodies at a point: the nearest first, and of those the one in front."""
        spot = shapely.Point(point)
        gaps = {item: self._outlines[item].distance(spot) for item in _moving(self._near(spot.buffer(reach)))}
        return sorted((item for item, gap in gaps.items() if gap <= reach), key=gaps.__getitem__)

    def _holds(self, item: Item, centre: shapely.Point, dot: BaseGeometry) -> bool:
        """Whether the marker is on the item, or in the middle of one of its holes, as an axle is."""
        outline = self._outlines[item]
        holes = (shapely.Polygon(ring) for part in shapely.get_parts(outline) for ring in part.interiors)
        reach = max(math.sqrt(dot.area / math.pi), 1)
        return outline.intersects(centre) or any(
            hole.contains(centre) and hole.centroid.distance(centre) <= reach for hole in holes
        )


def _moving(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.words.kind is None]
