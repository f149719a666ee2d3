"""The state of all bodies, as arrays."""

from __future__ import annotations

from typing import Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce._base import checks
from jounce._scene.front import Front, inside_of
from jounce._simulation.bodies import Bodies
from jounce._simulation.simulation import Simulation


class Columns:
    """An attribute of a scene with a row for each of its bodies.

    It reads as a copy, which is why `scene.positions[0] = ...` changes nothing: assign the whole array.
    """

    def __init__(self, field: str) -> None:
        self._field = field

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, scene: None, owner: type) -> Self: ...
    @overload
    def __get__(self, scene: Front[Simulation], owner: type) -> NDArray[np.float64]: ...
    def __get__(self, scene: Front[Simulation] | None, owner: type) -> Self | NDArray[np.float64]:
        if scene is None:
            return self
        bodies = inside_of(scene)[Bodies]
        with bodies.simulation.lock:
            return np.array(bodies.read(bodies.slots)[self._field], np.float64)

    def __set__(self, scene: Front[Simulation], value: ArrayLike) -> None:
        bodies = inside_of(scene)[Bodies]
        with bodies.simulation.lock:
            states = bodies.read(bodies.slots)
            column = states[self._field]
            # Angles are never wrapped, and what falls for ever gets further than anything may be put.
            limit = max(checks.LIMIT, 2 * np.abs(column).max(initial=0))
            column[...] = checks.array(self._name, value, column.shape, limit)
            bodies.write(states)
