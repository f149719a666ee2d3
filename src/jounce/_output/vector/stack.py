"""One order from back to front for all that ever shows, since vector formats cannot reorder their layers."""

from __future__ import annotations

import bisect
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

K = TypeVar("K", bound=Hashable)


@dataclass(eq=False)
class Track(Generic[K]):
    """One thing's unbroken stay at one depth."""

    key: K
    start: int
    parts: list[NDArray[np.float64]] = field(default_factory=list)  # Each has a row for each of some frames.


class Stack(Generic[K]):
    """A thing that moves in front of or behind others ends its track, and begins another at its new depth."""

    def __init__(self) -> None:
        self.tracks: list[Track[K]] = []
        self.showing: list[Track[K]] = []

    def show(self, keys: Sequence[K], frame: int) -> None:
        """From this frame on, these things show, in this order."""
        if len(keys) == len(self.showing) and all(
            k == t.key for k, t in zip(keys, self.showing, strict=True)
        ):
            return
        depths = {track.key: depth for depth, track in enumerate(self.showing)}
        staying = _longest_rise([depths[key] for key in keys if key in depths])
        showing: list[Track[K]] = []
        newcomers: list[Track[K]] = []
        behind: dict[Track[K], list[Track[K]]] = {}
        for key in keys:
            if depths.get(key) in staying:
                showing.append(self.showing[depths[key]])
                behind[showing[-1]], newcomers = newcomers, []
            else:
                showing.append(Track(key, frame))
                newcomers.append(showing[-1])
        self.tracks = [track for old in self.tracks for track in (*behind.get(old, ()), old)] + newcomers
        self.showing = showing


def _longest_rise(numbers: list[int]) -> set[int]:
    """The longest increasing subsequence of distinct numbers, by patience sorting."""
    tops: list[int] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        pile = bisect.bisect_left(tops, number)
        before[number] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [number]
    found, last = set(), tops[-1] if tops else None
    while last is not None:
        found.add(last)
        last = before[last]
    return found
