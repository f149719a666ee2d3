"""Affine maps, written as SVG's matrix(a b c d e f)."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

Bounds: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
Matrix: TypeAlias = tuple[float, float, float, float, float, float]

_QUERIES = 32  # At a time, since a heap of boxes has the square of their number in pairs.

G = TypeVar("G", bound=shapely.Geometry)


def translation(x: float, y: float) -> Matrix:
    return (1, 0, 0, 1, x, y)


def scaling(x: float, y: float) -> Matrix:
    return (x, 0, 0, y, 0, 0)


def multiply(outer: Matrix, inner: Matrix) -> Matrix:
    """The map that applies `inner`, then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return (a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f)


def invert(matrix: Matrix) -> Matrix:
    """Raises `ZeroDivisionError` for a map that flattens the plane."""
    a, b, c, d, e, f = matrix
    area = a * d - b * c
    return d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area


def magnification(matrix: Matrix) -> float:
    """The most that the map stretches any length: its larger singular value."""
    a, b, c, d, _, _ = matrix
    return (math.hypot(a + d, b - c) + math.hypot(a - d, b + c)) / 2


def map_point(matrix: Matrix, point: complex) -> complex:
    a, b, c, d, e, f = matrix
    return complex(a * point.real + c * point.imag + e, b * point.real + d * point.imag + f)


def map_bounds(matrix: Matrix, bounds: Bounds) -> Bounds:
    """The upright box round a mapped box."""
    a, b, c, d, e, f = matrix
    left, top, right, bottom = bounds
    xs = [a * x + c * y + e for x in (left, right) for y in (top, bottom)]
    ys = [b * x + d * y + f for x in (left, right) for y in (top, bottom)]
    return min(xs), min(ys), max(xs), max(ys)


def map_geometry(matrix: Matrix, geometry: G) -> G:
    a, b, c, d, e, f = matrix

    def mapped(points: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = points.T  # Not a matrix product, whose rounding would depend on the BLAS kernel.
        return np.array([a * x + c * y + e, b * x + d * y + f]).T

    return shapely.transform(geometry, mapped)


def enclose(boxes: Iterable[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def grow(bounds: Bounds, margin: float) -> Bounds:
    left, top, right, bottom = bounds
    return left - margin, top - margin, right + margin, bottom + margin


def overlap(first: Bounds, second: Bounds) -> Bounds | None:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def meeting(boxes: Sequence[Bounds]) -> Iterator[tuple[int, int]]:
    """The places of each two that touch or overlap."""
    shapes = shapely.box(*np.transpose(boxes))
    tree = shapely.STRtree(shapes)
    for start in range(0, len(boxes), _QUERIES):
        found = tree.query(shapes[start : start + _QUERIES]).T.tolist()
        yield from ((start + first, second) for first, second in found if start + first < second)


def extent(bounds: Bounds) -> float:
    """The longer side."""
    return max(bounds[2] - bounds[0], bounds[3] - bounds[1])


def matrix_text(matrix: Matrix) -> str:
    """The value of an SVG `transform`."""
    return f"matrix({' '.join(f'{value + 0.0:.9g}' for value in matrix)})"
