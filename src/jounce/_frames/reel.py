"""What a recording holds: stills at a steady rate, and their sound."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from jounce._frames.still import Still
from jounce._frames.store import StillStore
from jounce._sound.choice import LONGEST
from jounce._sound.impacts import TIME, Impact

RINGING = 2 * LONGEST  # Seconds. No sound lasts longer, at its lowest pitch.


@dataclass(frozen=True, eq=False)
class Reel:
    """Some of the stills of a store, forwards or backwards."""

    _store: StillStore
    _rate: float  # Of the store.
    _cuts: Sequence[int]  # The stills of the store that do not follow from the one before.
    _impacts: Sequence[Impact] | None  # Timed from the start of the store.
    _indices: range
    _moments: Sequence[float] | None = None  # When the stills were recorded, if not at their own times.

    @staticmethod
    def of(
        stills: Iterable[Still],
        fps: float,
        impacts: Sequence[Impact] | None = None,
        cuts: Sequence[int] = (),
        moments: Sequence[float] | None = None,
    ) -> Reel:
        store = StillStore()
        for still in stills:
            store.append(still)
        store.pack()
        return Reel(store, fps, cuts, impacts, range(len(store)), moments)

    def with_impacts(self, impacts: Sequence[Impact] | None) -> Reel:
        return replace(self, _impacts=impacts)

    @property
    def fps(self) -> float:
        return self._rate / abs(self._indices.step)

    @property
    def duration(self) -> float:
        return (len(self) - 1) / self.fps

    def __len__(self) -> int:
        return len(self._indices)

    def sliced(self, part: slice) -> Reel:
        return replace(self, _indices=self._indices[part])

    def __getitem__(self, index: int) -> Still:
        chosen = self._indices[index]
        still = self._store[chosen]
        if self._indices.step > 0:
            return still
        time = still.time + (self._indices[0] + self._indices[-1] - 2 * chosen) / self._rate
        return replace(still, time=time, layers=tuple(layer.backwards() for layer in still.layers))

    def shares_stills(self, other: Reel) -> bool:
        return self._store is other._store

    def rejoined(self, other: Reel) -> Reel | None:
        """One slice for both, if the other is a slice that starts at the end of this or just after."""
        own, next_ = self._indices, other._indices
        adjoins = own.step == next_.step and next_[0] in (own[-1], own[-1] + own.step)
        if not (adjoins and self.shares_stills(other) and self._impacts is other._impacts):
            return None
        return replace(self, _indices=range(own.start, next_.stop, own.step))

    def leads_to(self, other: Reel) -> bool:
        """Whether the other begins one frame after this ends: in their stores, or as they were recorded."""
        return any(
            abs((later[0] - earlier[-1]) * self.fps - way) < 1e-6
            for earlier, later in ((self._times, other._times), (self.moments, other.moments))
            for way in (self._way_of(earlier[-2:]), other._way_of(later[:2]))
        )

    @cached_property
    def moments(self) -> list[float]:
        """The scene's time when each frame was recorded."""
        return self._times if self._moments is None else [self._moments[index] for index in self._indices]

    @cached_property
    def _times(self) -> list[float]:
        start = self._store[0].time
        return [start + index / self._rate for index in self._indices]

    def _way_of(self, times: Sequence[float]) -> float:
        return math.copysign(1, times[-1] - times[0] or self._indices.step)

    def locate(self, place: float) -> tuple[int, float]:
        """The frame before a place, and the share of the way to the next. Nothing moves across a cut."""
        index = min(math.floor(place + 1e-6), len(self) - 1)
        holds = place - index < 1e-6 or index == len(self) - 1 or index + 1 in self.cuts
        return index, 0 if holds else place - index

    @cached_property
    def cuts(self) -> frozenset[int]:
        """The frames that do not follow from the one before."""
        places = (math.ceil((cut - 0.5 - self._indices.start) / self._indices.step) for cut in self._cuts)
        return frozenset(place for place in places if 0 < place < len(self))

    @cached_property
    def impacts(self) -> list[Impact] | None:
        """In order, from some seconds before the start, since those still ring. None if it has no sound."""
        if self._impacts is None:
            return None
        start, way = self._indices.start / self._rate, math.copysign(1, self._indices.step)
        timed = (impact._replace(time=(impact.time - start) * way) for impact in self._impacts)
        return sorted((impact for impact in timed if -RINGING < impact.time <= self.duration), key=TIME)
