"""A stretch of a scene's motion, kept for export and analysis."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._frames.frame import Frame, frame_of
from jounce._frames.joining import joined
from jounce._frames.layers.bodies import BODY_STATE, states_of
from jounce._frames.looping import looped
from jounce._frames.reel import Reel
from jounce._frames.retiming import retimed
from jounce._frames.sampler import Sampler, Simulated, check_fps
from jounce._frames.still import Still
from jounce._sound.impacts import Heard


class _Table(NamedTuple):
    """A row for each frame and a column for each body, with NaN where the body is absent."""

    names: tuple[str | None, ...]
    states: NDArray[np.void]
    masses: NDArray[np.float64]
    inertias: NDArray[np.float64]
    potentials: NDArray[np.float64]  # For each unit of mass.


class Recording:
    """The frames of a scene at a steady rate, both ends included. Make one with `record`.

    Index it for a `Frame`, slice it for a shorter recording, reverse it with `[::-1]`, and join two with `+`.
    Its arrays have a row for each frame and a column for each body, in the order of `names`, and NaN where a
    body is absent.
    """

    _reel: Reel

    def __init__(self) -> None:
        raise TypeError("Make a recording with jounce.record(scene, duration=...).")

    @property
    def fps(self) -> float:
        """Frames a second."""
        return self._reel.fps

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return self._reel.duration

    def frame(self, seconds: float) -> Frame:
        """The frame this long after the start, interpolated if it lies between two."""
        seconds = checks.number("seconds", seconds, low=0, high=self.duration + 1e-9)
        index, share = self._reel.locate(seconds * self.fps)
        still = self._reel[index]
        return self._frame(still.blend(self._reel[index + 1], share) if share else still, seconds)

    def retimed(self, speed: float | Callable[[float], float]) -> Recording:
        """The same motion, faster or slower, at the same `fps`. Velocities change with it.

        Args:
            speed: From 0.001 to 1,000: 0.25 is slow motion. For a ramp, a function that is given the seconds
                since the start of this recording, and returns the speed there.
        """
        return _recording(retimed(self._reel, speed, self.fps))

    def looped(self, overlap: float = 0.5) -> Recording:
        """A recording that ends as it starts, and so repeats without a seam. It is shorter by `overlap`.

        Args:
            overlap: The seconds over which the end merges into the start. Bodies that are in both glide from
                the one motion to the other, and particles and other bodies cross-fade.
        """
        frames = max(1, round(checks.positive("overlap", overlap) * self.fps))
        if overlap <= self.duration / 2 and len(self) > 2:
            frames = min(frames, (len(self) - 1) // 2)
        if 2 * frames >= len(self):
            raise ValueError(
                f"overlap must be at most half of the recording's {self.duration:g} s, not "
                f"{frames / self.fps:g} s. Give a shorter one, or record for longer."
            )
        return _recording(looped(self._reel, frames))

    def __add__(self, other: Recording) -> Recording:
        """This one and then the other, at the higher of their rates. Bodies of one name share a column."""
        if not isinstance(other, Recording):
            return NotImplemented
        return _recording(joined(self._reel, other._reel))

    def __len__(self) -> int:
        return len(self._reel)

    def __iter__(self) -> Iterator[Frame]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Frame: ...

    @overload
    def __getitem__(self, index: slice) -> Recording: ...

    def __getitem__(self, index: int | slice) -> Frame | Recording:
        try:
            chosen = range(len(self))[index]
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
            assert isinstance(index, slice)
            return _recording(self._reel.sliced(index))
        return self._frame(self._reel[chosen], chosen / self.fps)

    def _frame(self, still: Still, seconds: float) -> Frame:
        impacts = self._reel.impacts
        return frame_of(still, None if impacts is None else Heard(seconds, impacts))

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
        for cast in dict.fromkeys(self._reel[index].bodies.cast for index in range(len(self))):
            names.update(zip(cast.ids.tolist(), cast.names, strict=True))
        ids = np.array(sorted(names), np.int64)
        table = np.full((len(self), len(ids), BODY_STATE.itemsize // 8 + 3), np.nan)
        for index, row in enumerate(table):
            still = self._reel[index]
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
    reel = Reel.of((sample.still for sample in sampler.samples(rate)), rate)
    return _recording(reel.with_impacts(sampler.impacts))


def _recording(reel: Reel) -> Recording:
    recording = Recording.__new__(Recording)
    recording._reel = reel  # noqa: SLF001
    return recording
