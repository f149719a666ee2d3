"""A path to travel along at an even pace."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import shapely

from jounce._base import checks
from jounce._base.arithmetic import hypot
from jounce._base.vec2 import Pair
from jounce._core import elementary
from jounce._geometry import paths
from jounce._geometry.paths import Points

PathLike: TypeAlias = str | Iterable[Pair] | shapely.LineString

_TOLERANCE = 0.01  # In px: how far the route may stray from a curve.
_CORNER = 12.0  # In px: a body starts to turn this far before a corner.
_SAME = 1e-3  # In px: points this close are one, so that rounding adds no stretch with a heading of its own.


def read_path(path: Any) -> Points:
    """The points of SVG path data, a shapely line or any sequence of pairs."""
    if isinstance(path, str):
        segments = paths.parse_path(path, paths.split_fill_rule(path)[1])
        subpaths = paths.flatten(segments, _TOLERANCE) if segments else []
        if len(subpaths) > 1:
            raise ValueError(f"path must be one unbroken line, but its data has {len(subpaths)} subpaths")
        path = [point for points, closed in subpaths for point in [*points, *points[: int(closed)]]]
    elif isinstance(path, shapely.LineString):
        path = shapely.get_coordinates(path)
    elif not isinstance(path, Iterable):
        raise TypeError(f"path must be SVG path data, points or a shapely line, not {reprlib.repr(path)}")
    points = [checks.pair("each point of path", point) for point in path]
    if not points:
        raise ValueError("path is empty")
    return np.array(points)


class Route:
    """The way from a pose to the first of `points` and then through them all."""

    def __init__(self, x: float, y: float, angle: float, points: Points) -> None:
        points = np.vstack([(x, y), points])
        moves = hypot(*np.diff(points, axis=0).T) > _SAME
        points = points[np.append(moves, True)]
        if len(points) == 1:
            points = np.vstack([points, points])
        dx, dy = np.diff(points, axis=0).T
        lengths = hypot(dx, dy)
        self._xs, self._ys = points.T.copy()
        self._distances = np.append(0, np.cumsum(lengths))
        directions = np.degrees(list(map(elementary.atan2, dy.tolist(), dx.tolist())))
        headings = np.unwrap(directions, period=360) if moves.any() else np.array([angle])
        headings += 360 * round((angle - headings[0]) / 360)
        # The heading is constant along the middle of each stretch, and turns in between.
        margins = np.minimum(lengths / 2, _CORNER)
        straights = np.column_stack([self._distances[:-1] + margins, self._distances[1:] - margins])
        self._turns = straights.ravel()
        self._headings = np.repeat(headings, 2)
        self._first_turn = angle - float(headings[0])

    def at(self, fraction: float) -> tuple[float, float, float]:
        """The x, y and heading. Past either end, where an easing overshoots, the route goes straight on."""
        length = float(self._distances[-1])
        distance = min(max(fraction, 0), 1) * length
        x, y = (float(np.interp(distance, self._distances, values)) for values in (self._xs, self._ys))
        heading = float(np.interp(distance, self._turns, self._headings))
        if beyond := fraction * length - distance:
            cos, sin = elementary.cos_sin(math.radians(heading))
            x, y = x + beyond * cos, y + beyond * sin
        unturned = max(0, 1 - distance / (2 * _CORNER)) if fraction < 1 else 0
        return x, y, heading + self._first_turn * unturned
