"""The outlines that a drawing's objects have, whose colliders are fitted many at a time."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

import shapely

from jounce._art.artwork import Artwork, Tracer
from jounce._art.picture import Picture
from jounce._base.vec2 import Vec2
from jounce._geometry.collider import Collider
from jounce._geometry.outlines import Outline

_MOST_AHEAD = 255  # Colliders that are fitted before they are asked for. More would save no more time.
_MOST_POINTS = 1000  # A longer outline gains little from company, and would cost much if it went unused.


class _Fitting(NamedTuple):
    outline: Outline
    origin: Vec2
    colliders: dict[bool, Collider]  # By whether it is rough.


class Forms:
    """A copy of an object finds its form in `known`, and so costs no outline and no collider."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Artwork] = {}
        self._queue: list[_Fitting] = []

    def add(self, key: Hashable, outline: Outline, tracer: Tracer) -> None:
        self.known[key] = _Form(outline, tracer, self._queue)


class _Form(Artwork):
    """Objects mostly become bodies in the order in which they were read."""

    def __init__(self, outline: Outline, tracer: Tracer, queue: list[_Fitting]) -> None:
        super().__init__(Picture((), outline.bounds), outline, tracer=tracer)
        self._fitting, self._queue, self._place = _Fitting(outline, self.origin, {}), queue, len(queue)
        if shapely.get_num_coordinates(outline) <= _MOST_POINTS:
            queue.append(self._fitting)

    def _new_collider(self, is_rough: bool) -> Collider:
        """It brings as many of those after it as have been fitted before it, so at most half are wasted."""
        from jounce._geometry.decompose import decompose

        own, place = self._fitting, self._place
        if is_rough not in own.colliders:
            count = sum(
                is_rough in each.colliders for each in self._queue[max(place - _MOST_AHEAD, 0) : place]
            )
            later = self._queue[place + 1 : place + 1 + count]
            outlines, origins, kept = zip(
                own, *(f for f in later if is_rough not in f.colliders), strict=True
            )
            for colliders, collider in zip(kept, decompose(outlines, origins, is_rough), strict=True):
                colliders[is_rough] = collider
        return own.colliders[is_rough]
