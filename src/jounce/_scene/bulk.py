"""The state of all bodies, as arrays."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce._base import checks

if TYPE_CHECKING:
    from jounce._scene.scene import Scene


def check_array(
    name: str, value: Any, shape: tuple[int | None, ...], limit: float = checks.LIMIT
) -> NDArray[np.float64]:
    """A new array of finite numbers. None in `shape` is any length."""
    try:
        array = np.array(value)
        if array.dtype.kind not in "iuf":
            raise TypeError
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be an array of numbers, not {reprlib.repr(value)}") from None
    if array.size == 0 and not shape[0]:
        return np.empty((0, *(size or 0 for size in shape[1:])))
    if array.ndim != len(shape) or any(
        want not in (None, size) for want, size in zip(shape, array.shape, strict=True)
    ):
        raise ValueError(f"{name} must have the shape {str(shape).replace('None', 'n')}, not {array.shape}")
    array = array.astype(np.float64)
    if not (np.abs(array) <= limit).all():
        raise ValueError(f"{name} must be finite and within ±{limit:g}")
    return array


class Columns:
    """An attribute of a scene with a row for each of its bodies.

    It reads as a copy, which is why `scene.positions[0] = ...` changes nothing: assign the whole array.
    """

    def __init__(self, columns: slice | int) -> None:
        self._columns = columns

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, scene: None, owner: type) -> Self: ...
    @overload
    def __get__(self, scene: Scene, owner: type) -> NDArray[np.float64]: ...
    def __get__(self, scene: Scene | None, owner: type) -> Self | NDArray[np.float64]:
        if scene is None:
            return self
        with scene._lock:
            return read_rows(scene, scene._bodies.all_slots())[:, self._columns].copy()

    def __set__(self, scene: Scene, value: ArrayLike) -> None:
        with scene._lock:
            slots = scene._bodies.all_slots()
            rows = read_rows(scene, slots)
            old = rows.copy()
            # Angles are never wrapped, and what falls for ever gets further than anything may be put.
            limit = max(checks.LIMIT, 2 * np.abs(rows[:, self._columns]).max(initial=0))
            rows[:, self._columns] = check_array(self._name, value, rows[:, self._columns].shape, limit)
            for columns, write in [
                (slice(0, 3), scene._world.place),
                (slice(5, 8), scene._world.set_velocity),
            ]:
                changed = (rows[:, columns] != old[:, columns]).any(axis=1)
                for slot, row in zip(slots[changed].tolist(), rows[changed, columns].tolist(), strict=True):
                    write(slot, *row)


def read_rows(scene: Scene, slots: NDArray[np.int32], lag: float = 0) -> NDArray[np.float64]:
    """The columns of `BODY_STATE`, at the fraction `lag` of a step before now."""
    rows = np.empty((len(slots), 10))
    scene._world.read(slots, lag, rows)
    return rows
