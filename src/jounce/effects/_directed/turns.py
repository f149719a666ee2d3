"""Giving each part its turn, so that they use all the time, and the last is still just when it is up."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Protocol

import jounce as jn
from jounce.effects._directed.layout import Layout, Part
from jounce.effects._directed.track import Hit, Poses, Track, too_hurried

_HASTES = (1, 1.25, 1.6, 2, 2.6)  # Each is tried in turn, until there is time enough.
_GOOD_GAP, _GOOD_SPAN = 0.07, 0.9  # In seconds. With less, it hurries each part rather than crowd them.
_MOST_TAKES, _ALL_TAKES = 10, 400  # For one part, and for all together.
_GLANCES = 24  # Moments at which a take is checked for passing through others.


class Way(Protocol):
    lead: float  # Seconds from coming into sight until its time is 0.
    tail: float  # And from then until it is still.

    def shifts(self, times: list[float]) -> Poses: ...

    def hits(self, start: float) -> list[Hit]: ...


Planner = Callable[[Layout, Part, random.Random, float], Way]


def in_turns(
    layout: Layout, plan: Planner, steps: int, spare: int, chance: random.Random
) -> dict[jn.Body, Track]:
    """All are in place for the last `spare` steps."""
    parts, duration = layout.parts, (steps - spare) / layout.rate
    takes = range(max(1, min(_MOST_TAKES, _ALL_TAKES // len(parts))))
    for haste in _HASTES:
        choices = [[plan(layout, part, chance, haste) for _ in takes] for part in parts]
        lead = max(way.lead for ways in choices for way in ways)
        span = duration - lead - max(way.tail for ways in choices for way in ways)
        if span >= min(_GOOD_GAP * (len(parts) - 1), _GOOD_SPAN):
            break
    if span < 0:
        raise too_hurried(
            "The parts cannot land", steps / layout.rate, 1.1 * (1 - span / duration) * steps / layout.rate
        )
    ways = [_clearest(layout, part, ways) for part, ways in zip(parts, choices, strict=True)]
    gap = duration / max(1, len(parts) - 1)
    while True:
        last = min(duration - way.tail - gap * turn for turn, way in enumerate(ways))
        if gap < 1e-6 or all(last + gap * turn >= way.lead for turn, way in enumerate(ways)):
            break
        gap *= 0.97
    tracks = {}
    for turn, (part, way) in enumerate(zip(parts, ways, strict=True)):
        start = last + gap * turn
        shifts = way.shifts([step / layout.rate - start for step in range(steps)] + [way.tail])
        entry = max(0, math.floor((start - way.lead) * layout.rate)) / layout.rate
        tracks[part.body] = layout.track(part, shifts, way.hits(start))._replace(entry=entry)
    return tracks


def _clearest(layout: Layout, part: Part, ways: list[Way]) -> Way:
    def clashes(way: Way) -> int:
        times = [(way.lead + way.tail) * glance / _GLANCES - way.lead for glance in range(_GLANCES)]
        return layout.clashes(part, way.shifts(times))

    best = min(ways, key=clashes) if ways[1:] else ways[0]
    layout.take(part)
    return best
