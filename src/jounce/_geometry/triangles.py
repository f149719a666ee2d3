"""Constrained Delaunay triangles of a region."""

from __future__ import annotations

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import TINY, cross
from jounce._geometry.paths import Points

Triangles = NDArray[np.intp]

_FLAT = 1e-6  # A triangle's area over the square of its longest side, below which it is only a line.
_MOST_ROUNDS = 6  # Of mending those. Each reaches the next of a stack.


def delaunay(region: shapely.Geometry, corners: Points) -> Triangles:
    """By the nearest of `corners`, with positive areas."""
    found = shapely.get_coordinates(shapely.constrained_delaunay_triangles(region))
    tree = shapely.STRtree(np.asarray(shapely.points(corners)))
    nearest = tree.nearest(np.asarray(shapely.points(found))).reshape(-1, 4)[:, :3]
    whole = nearest[(nearest != np.roll(nearest, 1, axis=1)).all(axis=1)]
    triangles: Triangles = np.where(areas(corners, whole)[:, None] < 0, whole[:, ::-1], whole)
    for _ in range(_MOST_ROUNDS):
        for index in np.flatnonzero(is_flat(corners, triangles)).tolist():
            _flip(corners, triangles, index)
    return triangles


def areas(points: Points, triangles: Triangles) -> Points:
    a, b, c = np.moveaxis((points[:, 0] + 1j * points[:, 1])[triangles], -1, 0)
    return cross(b - a, c - a) / 2


def is_flat(points: Points, triangles: Triangles) -> NDArray[np.bool_]:
    longest: Points = squared_sides(points, triangles).max(axis=-1)
    return areas(points, triangles) < _FLAT * longest + TINY


def squared_sides(points: Points, triangles: Triangles) -> Points:
    """Each is opposite the corner in its place."""
    spans = points[np.roll(triangles, 1, axis=-1)] - points[np.roll(triangles, -1, axis=-1)]
    squares: Points = spans[..., 0] * spans[..., 0] + spans[..., 1] * spans[..., 1]
    return squares


def _flip(points: Points, triangles: Triangles, index: int) -> None:
    """GEOS leaves flat triangles along straight edges. This gives one a half of its neighbour, if it can."""
    middle, start, end = np.roll(triangles[index], -squared_sides(points, triangles[index]).argmax())
    sharing = (triangles == start).any(axis=1) & (triangles == end).any(axis=1)
    for other in np.flatnonzero(sharing & ~is_flat(points, triangles))[:1]:
        shared = triangles[other]
        triangles[index] = np.where(shared == start, middle, shared)
        triangles[other] = np.where(shared == end, middle, shared)
