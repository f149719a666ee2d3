"""Filling a shape with liquid.

An unseen vessel has the shape's outline, and a chimney over each island, down which a tap pours what the
island holds. Then the chimney is plugged, and what is left in it is removed. An island that lies in another's
chimney waits for a later round.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import shapely

import jounce as jn
from jounce._art.art import art_of
from jounce._art.artwork import Artwork
from jounce._art.picture import Matrix, Picture
from jounce._geometry import affine
from jounce._geometry.outlines import Outline, islands, repair
from jounce._geometry.paths import Points
from jounce._geometry.rings import Rings
from jounce._scene.front import inside_of
from jounce._scene.liquid import MOST_WIDTH
from jounce._simulation.liquid.portions import require_room
from jounce._simulation.liquid.system import Liquids
from jounce.effects._directed.mosaic import colors_under, tint_of
from jounce.effects._directed.track import too_hurried, view_of

# In drop sizes.
_NECK = 1.5  # Liquid hardly flows through less, so what lies beyond is an island of its own.
_WALL = 2
_NARROWEST = 2  # Of a stream. A narrower one is a row of beads.
# Water would still whirl in a circle of this radius long after the end, with a hollow in its middle. So it is
# thickened while it is poured, and then its chimney needs more slack, or it would cling there.
_ROOMY = 14
_SLACK, _THICK_SLACK = 1, 7

_LEAST_REACHED = 0.85  # Of the shape, what must be wider than a neck.
_SETTLING = 1.6  # After each round, in the times that a drop takes to fall through the shape.
_BRISKNESS = 0.5  # A stream's speed, as a share of that of a fall through the shape.
_REYNOLDS = 30  # Of the flow in the widest part.
_SPOTS = 12  # Across an island, when its colour is taken from the picture.
_UNLIKE = 60  # In levels, summed over the channels.
_HONEY = 60_000  # The kinematic viscosity, in px²/s, for a `viscosity` of 1.
_FASTEST = 3500  # In px/s. Rounding a stream's width may add a quarter, which is still within a tap's limit.


@dataclass
class _Stream:
    """In axes in which gravity is along +y."""

    island: shapely.Polygon
    inlet: jn.Vec2  # The middle of the chimney's foot, which is inside the island.
    bore: float  # The chimney's width.
    chimney: shapely.Polygon
    widest: float  # The stream that has room in it.
    round: int

    @property
    def volume(self) -> float:
        """Up to the island's top, with what the chimney adds below that."""
        return float((self.island | (self.chimney & self.island.envelope)).area)


def holds(shape: Outline, drop_size: float) -> bool:
    """Whether drops so large can fill it."""
    return bool(_passable(shape, drop_size).area >= _LEAST_REACHED * shape.area)


def pour_liquid(
    scene: jn.Scene,
    shape: Outline,
    liquid: jn.Liquid,
    picture: jn.Art | None,
    seconds: float,
    options: dict[str, Any],
) -> jn.Body:
    """Returns the vessel."""
    _check(scene, shape, liquid)
    size, down = liquid.drop_size, scene.gravity / scene.gravity.length
    level: Matrix = (down.y, down.x, -down.x, down.y, 0, 0)
    back: Matrix = (down.y, -down.x, down.x, down.y, 0, 0)
    upright = affine.map_geometry(level, shape)
    _, top, _, bottom = upright.bounds
    sky = min(affine.map_bounds(level, view_of(scene))[1], top) - 4 * size
    fall = math.sqrt(2 * (bottom - sky) / scene.gravity.length)
    speed = min(_BRISKNESS * scene.gravity.length * fall, _FASTEST)
    viscosity = max(liquid.viscosity, _calming_viscosity(upright, size, speed))
    slack = _THICK_SLACK if viscosity else _SLACK
    streams = _streams(islands(_passable(upright, size)), size, sky, speed * seconds / 2, slack)
    rounds = [
        [each for each in streams if each.round == turn] for turn in range(1 + max(s.round for s in streams))
    ]
    # Each round takes a share of the time by how long its slowest stream would need at the usual speed.
    needs = [max(each.volume / each.widest for each in some) for some in rounds]
    pauses = _SETTLING * fall * len(rounds)
    if seconds < (least := pauses + sum(needs) / min(3 * speed, _FASTEST)):
        raise too_hurried("The shape cannot be filled", seconds, least)

    vessels = [_vessel(streams, turn, size, back) for turn in range(len(rounds) + 1)]
    vessel = scene.add_body(vessels[0], **{"friction": 0, **options, "kind": "static"})
    start = 0.0
    for some, need, after in zip(rounds, needs, vessels[1:], strict=True):
        time = (seconds - pauses) * need / sum(needs)
        for stream, color in zip(some, _colors(some, picture, shape, back, size), strict=True):
            flow = stream.volume / time
            width = min(max(round(flow / speed / size), _NARROWEST) * size, stream.widest)
            liquid.pour(
                position=down.rotated(-90) * stream.inlet.x + down * sky,
                velocity=down * (flow / width),
                width=width,
                delay=start,
                duration=time,
                color=color,
            )
        start += time + _SETTLING * fall
        scene.at(scene.time + start, partial(_reshape, vessel, after))
    scene.at(scene.time + start, partial(_reshape, vessel, _vessel(streams, len(rounds) + 1, size, back)))
    if viscosity > liquid.viscosity:
        scene.at(scene.time + start, partial(_thin, liquid, liquid.viscosity))
        liquid.viscosity = viscosity
    return vessel


def _check(scene: jn.Scene, shape: Outline, liquid: jn.Liquid) -> None:
    inside_of(liquid).require()
    if inside_of(liquid).simulation is not inside_of(scene):
        raise ValueError("items is a liquid of another scene")
    require_room(round(shape.area / (liquid.drop_size * liquid.drop_size)), inside_of(scene)[Liquids].room)
    if not holds(shape, liquid.drop_size):
        raise ValueError(
            f"The drops are too large for the shape: they need strokes of {_NECK * liquid.drop_size:g} px. "
            "Give the liquid a smaller drop_size, or make the shape larger or bolder."
        )


def _calming_viscosity(shape: Outline, size: float, speed: float) -> float:
    radius = shapely.maximum_inscribed_circle(shape).length
    if radius < _ROOMY * size:
        return 0
    levels = (step / 20 for step in range(20))
    return next((each for each in levels if _HONEY * each * each * each > speed * radius / _REYNOLDS), 1)


def _passable(shape: Outline, drop_size: float) -> Outline:
    reach = _NECK * drop_size / 2
    return repair(shape.buffer(-reach, join_style="mitre").buffer(reach, join_style="mitre") & shape)


def _streams(
    parts: Sequence[shapely.Polygon], size: float, sky: float, length: float, slack: int
) -> list[_Stream]:
    """`length` is about that of all that a tap pours."""
    streams: list[_Stream] = []
    for island in sorted(parts, key=lambda each: -each.bounds[1]):
        drops = min(math.ceil(island.area / length / size), math.floor(MOST_WIDTH / size) - 1)
        drops = max(drops, _NARROWEST)
        bore = (drops + slack) * size
        while (core := island.buffer(-bore / 2, quad_segs=4)).is_empty and bore > _NECK * size:
            bore = max(bore - size, _NECK * size)
        if core.is_empty:
            continue
        left, top, right, _ = core.bounds
        crest = core & shapely.box(left, top, right, top + size)
        x, y = shapely.shortest_line(crest, shapely.Point(island.centroid.x, top)).coords[0]
        chimney = shapely.box(x - bore / 2, sky - (slack + 1) * size, x + bore / 2, y)
        met = [each.round for each in streams if each.chimney.distance(island | chimney) < size]
        streams.append(
            _Stream(
                island, jn.Vec2(x, y), bore, chimney, min(drops * size, bore - size), max(met, default=-1) + 1
            )
        )
    return streams


def _vessel(streams: Sequence[_Stream], turn: int, size: float, back: Matrix) -> jn.Art:
    """The bounds are the same in every round, so that the body's art can be swapped in place."""
    hollow = shapely.union_all(
        [each.island for each in streams if each.round <= turn]
        + [each.chimney for each in streams if each.round == turn]
    )
    whole = shapely.union_all([part for each in streams for part in (each.island, each.chimney)])
    bounds = affine.grow(affine.map_geometry(back, whole).bounds, 3 * _WALL * size)
    plugs = [each.chimney for each in streams if each.round == turn - 1]
    walls = (
        shapely.union_all([hollow, *plugs]).buffer(_WALL * size, join_style="mitre", mitre_limit=2) - hollow
    )
    return art_of(
        Artwork(
            Picture((), bounds), bounds, tracer=partial(_outline, repair(affine.map_geometry(back, walls)))
        )
    )


def _outline(walls: Outline, _: float) -> Outline:
    return walls


def _colors(
    streams: Sequence[_Stream], picture: jn.Art | None, shape: Outline, back: Matrix, size: float
) -> list[str | None]:
    if picture is None:
        return [None] * len(streams)
    spots = [_spots(affine.map_geometry(back, each.island)) for each in streams]
    places = np.concatenate(spots)
    colors = colors_under(picture, shape.bounds, places, [size / 2] * len(places))
    return [_commonest(each) for each in Rings(list(map(len, spots))).split(colors)]


def _spots(island: Outline) -> Points:
    """One in its middle, and those of a grid that lie in it."""
    left, top, right, bottom = island.bounds
    x, y = np.meshgrid(np.linspace(left, right, _SPOTS), np.linspace(top, bottom, _SPOTS))
    grid = np.dstack([x, y])[shapely.contains_xy(island, x, y)]
    return np.concatenate([shapely.get_coordinates(island.point_on_surface()), grid])


def _commonest(colors: Points) -> str | None:
    """The one that has the most others like it."""
    if not len(shown := colors[colors[:, 3] > 0, :3]):
        return None
    unlikeness = np.minimum(abs(shown[:, None] - shown).sum(axis=2), _UNLIKE)
    return tint_of([*shown[unlikeness.sum(axis=1).argmin()], 255])


def _reshape(vessel: jn.Body, art: jn.Art, scene: jn.Scene) -> None:
    if not vessel.removed:
        vessel.art = art
        inside_of(scene)[Liquids].drain(inside_of(vessel))


def _thin(liquid: jn.Liquid, viscosity: float, _: jn.Scene) -> None:
    if not liquid.removed:
        liquid.viscosity = viscosity
