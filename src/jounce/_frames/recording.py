"""A stretch of a scene's motion, kept for export and analysis."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._frames.frame import Frame, frame_of
from jounce._frames.layers.bodies import BODY_STATE, states_of
from jounce._frames.sampler import Sampler, Simulated, check_fps
from jounce._frames.still import Still
from jounce._frames.store import StillStore


class _Table(NamedTuple):
    """A row for each frame and a column for each body, with NaN where the body is absent."""

    names: tuple[str | None, ...]
    states: NDArray[np.void]
    masses: NDArray[np.float64]
    inertias: NDArray[np.float64]
    potentials: NDArray[np.float64]  # For each unit of mass.


class Recording:
    """The frames of a scene at a steady rate, both ends included. Make one with `record`.

    Index it for a `Frame`, slice it for a shorter recording, and reverse it with `[::-1]`. Its arrays have a
    row for each frame and a column for each body, in the order of `names`, and NaN where a body is absent.
    """

    _store: StillStore
    _indices: range
    _rate: float  # Of the store.

    def __init__(self) -> None:
        raise TypeError("Make a recording with jounce.record(scene, duration=...).")

    @property
    def fps(self) -> float:
        """Frames a second."""
        return self._rate / abs(self._indices.step)

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return (len(self) - 1) / self.fps

    def frame(self, seconds: float) -> Frame:
        """The frame this long after the start, interpolated if it lies between two."""
        place = checks.number("seconds", seconds, low=0, high=self.duration + 1e-9) * self.fps
        index = min(math.floor(place + 1e-6), len(self) - 1)
        if place - index < 1e-6 or index == len(self) - 1:
            return self[index]
        before, after = map(self._still, self._indices[index : index + 2])
        return frame_of(before.blend(after, place - index))

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[Frame]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Frame: ...

    @overload
    def __getitem__(self, index: slice) -> Recording: ...

    def __getitem__(self, index: int | slice) -> Frame | Recording:
        try:
            chosen = self._indices[index]
        except IndexError:
            raise IndexError(f"There is no frame {index} in a recording of {len(self)} frames.") from None
        except TypeError:
            raise TypeError(
                f"A recording is indexed by whole frame numbers, not {reprlib.repr(index)}. "
                "Multiply seconds by its fps, and round."
            ) from None
        if isinstance(chosen, range):
            if not chosen:
                raise ValueError(f"That slice holds none of the recording's {len(self)} frames.")
            return _recording(self._store, chosen, self._rate)
        return frame_of(self._still(chosen))

    def _still(self, chosen: int) -> Still:
        still = self._store[chosen]
        if self._indices.step > 0:
            return still
        time = still.time + (self._indices[0] + self._indices[-1] - 2 * chosen) / self._rate
        return replace(still, time=time, layers=tuple(layer.backwards() for layer in still.layers))

    @property
    def names(self) -> tuple[str | None, ...]:
        """The name of every body that appears, in the order in which they were added to the scene."""
        return self._table.names

    @property
    def times(self) -> NDArray[np.float64]:
        """The scene's time at each frame."""
        return self[0].time + np.arange(len(self)) / self.fps

    @property
    def positions(self) -> NDArray[np.float64]:
        """Where each body's origin is: (frames, bodies, 2)."""
        return self._table.states["position"]

    @property
    def angles(self) -> NDArray[np.float64]:
        """Each body's angle, in degrees: (frames, bodies)."""
        return self._table.states["angle"]

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each body's centre of mass: (frames, bodies, 2)."""
        return self._table.states["velocity"]

    @property
    def angular_velocities(self) -> NDArray[np.float64]:
        """Each body's spin, in degrees a second: (frames, bodies)."""
        return self._table.states["angular_velocity"]

    @property
    def kinetic_energies(self) -> NDArray[np.float64]:
        """The energy of each body's travel and spin: (frames, bodies)."""
        travel: NDArray[np.float64] = self._table.masses * (self.velocities**2).sum(axis=2)
        spin: NDArray[np.float64] = self._table.inertias * np.radians(self.angular_velocities) ** 2
        return (travel + spin) / 2

    @property
    def potential_energies(self) -> NDArray[np.float64]:
        """Each body's energy in the scene's gravity, zero at the bottom left corner: (frames, bodies)."""
        return self._table.masses * self._table.potentials

    @property
    def momenta(self) -> NDArray[np.float64]:
        """Each body's mass times its velocity: (frames, bodies, 2)."""
        return self._table.masses[..., None] * self.velocities

    @property
    def angular_momenta(self) -> NDArray[np.float64]:
        """Each body's clockwise angular momentum about the scene's (0, 0): (frames, bodies)."""
        center: NDArray[np.float64] = self._table.states["center_of_mass"]
        momenta = self.momenta
        spin: NDArray[np.float64] = self._table.inertias * np.radians(self.angular_velocities)
        return spin + center[..., 0] * momenta[..., 1] - center[..., 1] * momenta[..., 0]

    @cached_property
    def _table(self) -> _Table:
        names: dict[int, str | None] = {}
        for cast in dict.fromkeys(self._store[index].bodies.cast for index in self._indices):
            names.update(zip(cast.ids.tolist(), cast.names, strict=True))
        ids = np.array(sorted(names), np.int64)
        table = np.full((len(self), len(ids), BODY_STATE.itemsize // 8 + 3), np.nan)
        for row, still in zip(table, map(self._still, self._indices), strict=True):
            bodies = still.bodies
            x, y = bodies.states["center_of_mass"].T
            potential = still.gravity.y * (still.size.y - y) - still.gravity.x * x
            row[np.searchsorted(ids, bodies.cast.ids)] = np.column_stack(
                [bodies.numbers, bodies.cast.masses, bodies.cast.inertias, potential]
            )
        table.flags.writeable = False
        states, others = states_of(table[..., :-3]), np.moveaxis(table[..., -3:], 2, 0)
        return _Table(tuple(names[i] for i in ids.tolist()), states, *others)

    def __repr__(self) -> str:
        return f"<Recording of {self.duration:g} s at {self.fps:g} fps>"


def record(scene: Simulated, *, duration: float | None = None, fps: float | None = None) -> Recording:
    """Advance a scene and keep its motion.

    Args:
        scene: The scene, which is left at the end of the recording.
        duration: Seconds. With none, it runs until the scene is at rest, for 30 s at most.
        fps: Frames a second; the default is the scene's step rate.
    """
    if not isinstance(scene, Simulated):
        raise TypeError(f"scene must be a Scene, not {reprlib.repr(scene)}")
    sampler = Sampler(scene, duration)
    rate = sampler.rate if fps is None else check_fps(fps)
    store = StillStore()
    for sample in sampler.samples(rate):
        store.append(sample.still)
    store.pack()
    return _recording(store, range(len(store)), rate)


def _recording(store: StillStore, indices: range, rate: float) -> Recording:
    recording = Recording.__new__(Recording)
    recording._store, recording._indices, recording._rate = store, indices, rate  # noqa: SLF001
    return recording
