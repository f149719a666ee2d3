"""Finds which of a drawing's gears mesh."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

import shapely

from jounce._art.art import Art
from jounce._scene.drawing.attachments import Pin, Tie
from jounce._scene.drawing.items import Item

_REACH = 4  # In px: how far apart two gears may be drawn.


class Mesh(NamedTuple):
    first: Item
    second: Item
    ratio: float  # How many times as fast the second turns.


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
    return [
        Mesh(gears[a], gears[b], _ratio(gears[a], gears[b], arts))
        for a, b in sorted(pairs)
        if a < b and axles[gears[a]].isdisjoint(axles[gears[b]])
    ]


def _ratio(first: Item, second: Item, arts: Mapping[Item, Art]) -> float:
    teeth = [gear.words.values["jn-gear"] for gear in (first, second)]
    return teeth[0] / teeth[1] if all(teeth) else math.sqrt(_area(arts[first]) / _area(arts[second]))


def _area(art: Art) -> float:
    """With its holes filled. Teeth fill about half of their ring, so it is that of the pitch circle."""
    return max(float(shapely.Polygon(part.exterior).area) for part in shapely.get_parts(art.outline))
