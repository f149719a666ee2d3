"""Finds which of a drawing's gears mesh."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

import shapely

from jounce._art.art import Art
from jounce._geometry.outlines import Outline
from jounce._scene.drawing.attachments import Pin, Tie
from jounce._scene.drawing.items import Item

_REACH = 4  # In px: how far apart two gears may be drawn.


class Mesh(NamedTuple):
    first: Item
    second: Item
    ratio: float  # How many times as fast the second turns, the other way.


def meshes_of(arts: Mapping[Item, Art], links: Mapping[Item, Pin | Tie]) -> list[Mesh]:
    """Hinged gears mesh where they touch, unless they are on one axle."""
    axles: dict[Item, set[Item]] = {}
    for marker, pin in links.items():
        if isinstance(pin, Pin) and marker.words.joint != "weld":
            for item in (pin.first, *pin.others):
                if "jn-gear" in item.words.values and item.words.kind is None:
                    axles.setdefault(item, set()).add(marker)
    gears = [item for item in arts if item in axles]
    if not gears:
        return []
    rims = [arts[gear].outline.convex_hull for gear in gears]
    pairs = shapely.STRtree(rims).query(rims, "dwithin", _REACH).T.tolist()
    meshes = (
        _mesh(gears[a], gears[b], arts)
        for a, b in sorted(pairs)
        if a < b and axles[gears[a]].isdisjoint(axles[gears[b]])
    )
    return list(filter(None, meshes))


def _mesh(first: Item, second: Item, arts: Mapping[Item, Art]) -> Mesh | None:
    """Of two whose hulls touch. One that lies in the other's hole turns the same way, if it touches that."""
    one, other = arts[first].outline, arts[second].outline
    holes = [_hole_round(one, other), _hole_round(other, one)]
    if any(holes) and not one.dwithin(other, _REACH):
        return None
    teeth = [gear.words.values["jn-gear"] for gear in (first, second)]
    areas = [hole or _area(arts[gear]) for hole, gear in zip(holes, (first, second), strict=True)]
    ratio = teeth[0] / teeth[1] if all(teeth) else math.sqrt(areas[0] / areas[1])
    return Mesh(first, second, -ratio if any(holes) else ratio)


def _hole_round(ring: Outline, inner: Outline) -> float:
    """The area of the hole that holds the other's middle, or 0."""
    holes = (shapely.Polygon(each) for part in shapely.get_parts(ring) for each in part.interiors)
    return next(
        (hole.area for hole in holes if hole.contains(inner.centroid) and hole.area > inner.convex_hull.area),
        0,
    )


def _area(art: Art) -> float:
    """With its holes filled. Teeth fill about half of their ring, so it is that of the pitch circle."""
    return max(float(shapely.Polygon(part.exterior).area) for part in shapely.get_parts(art.outline))
