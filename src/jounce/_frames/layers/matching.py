"""Finding a layer's things again in a later frame, in whichever of its layers they are."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from jounce._base.arithmetic import hypot

_ALIKE = 0.1  # Of a way's length.

K = TypeVar("K")
T = TypeVar("T")


class Later:
    """The layers of a frame that is `seconds` later. What is led further than `reach` px has jumped."""

    def __init__(self, layers: Sequence[object], seconds: float = 0, reach: float = math.inf) -> None:
        self._layers, self.seconds, self.reach = layers, seconds, reach
        self.rewinds: list[NDArray[np.float64]] = []  # The ways by which repeats put bodies back.
        self._gathered: dict[type, Any] = {}

    def jumps(self, ways: NDArray[np.float64]) -> bool:
        """Whether any of these ways is too long to be travelled, or is that of a body which is put back."""
        return bool((hypot(*ways.T) > self.reach).any()) or any(
            (hypot(*(ways - each).T) < _ALIKE * math.hypot(*each)).any() for each in self.rewinds
        )

    def gathered(self, kind: type[K], gather: Callable[[list[K]], T]) -> T:
        """What `gather` makes of all the layers of a kind. It runs once, however many layers ask."""
        if kind not in self._gathered:
            self._gathered[kind] = gather([layer for layer in self._layers if isinstance(layer, kind)])
        found: T = self._gathered[kind]
        return found


def shared_rows(first: NDArray[Any], second: NDArray[Any]) -> tuple[Any, Any]:
    """The rows of each that hold the ids which both have."""
    if first is second or np.array_equal(first, second):
        return slice(None), slice(None)
    return np.intersect1d(first, second, return_indices=True)[1:]


def mix(first: NDArray[Any], second: NDArray[Any], rows: tuple[Any, Any], share: float) -> NDArray[Any]:
    """`first`, with its shared rows moved `share` of the way to those of `second`."""
    mixed, start = first.copy(), first[rows[0]].astype(float)
    values = start + share * (second[rows[1]] - start)
    mixed[rows[0]] = values.round() if first.dtype == np.uint8 else values
    return mixed
