"""Many rings in one array, since a call of NumPy or shapely costs more than a small ring's arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

Ring: TypeAlias = NDArray[np.complex128]  # A point is x + yj. The first is not repeated.
Indices: TypeAlias = NDArray[np.intp]
Values: TypeAlias = NDArray[np.float64]
Geometries: TypeAlias = NDArray[np.object_]

_Item = TypeVar("_Item", bound=np.generic)


class Rings:
    """Where the items of each ring lie, in an array that has the rings in turn. No ring is empty."""

    def __init__(self, counts: Sequence[int] | NDArray[np.integer[Any]]) -> None:
        self.counts = np.asarray(counts, np.intp)
        self.ends = self.counts.cumsum()
        self.firsts = self.ends - self.counts
        self.owners = np.arange(len(counts)).repeat(self.counts)  # The ring of each item.
        self.following = np.arange(1, len(self.owners) + 1)
        self.preceding = self.following - 2
        self.following[self.ends - 1], self.preceding[self.firsts] = self.firsts, self.ends - 1

    def split(self, values: NDArray[_Item]) -> list[NDArray[_Item]]:
        return [
            values[first:end] for first, end in zip(self.firsts.tolist(), self.ends.tolist(), strict=True)
        ]

    def sums(self, values: Values) -> Values:
        return np.add.reduceat(values, self.firsts)

    def maxima(self, values: Values) -> Values:
        return np.maximum.reduceat(values, self.firsts)


def points_of(rings: Geometries) -> tuple[Ring, Rings]:
    """Of shapely's linear rings."""
    runs = Rings(shapely.get_num_coordinates(rings) - 1)
    return complexes(rings)[np.arange(len(runs.owners)) + runs.owners], runs


def complexes(geometry: Any) -> Ring:
    """All the coordinates of a geometry, or of many."""
    return shapely.get_coordinates(geometry).view(np.complex128).ravel()


def pairs(points: Ring) -> Values:
    """As rows of x and y."""
    return np.ascontiguousarray(points).view(np.float64).reshape(-1, 2)
