"""The outlines that a drawing's objects have."""

from __future__ import annotations

from collections.abc import Hashable

import shapely

from jounce._art.artwork import Artwork, Tracer
from jounce._art.fittings import Fitting, fit
from jounce._art.picture import Picture
from jounce._geometry.outlines import Outline

_MOST_AHEAD = 255  # Colliders that are fitted before they are asked for. More would save no more time.
_MOST_POINTS = 1000  # A longer outline gains little from company, and would cost much if it went unused.


class Forms:
    """A copy of an object finds its form in `known`, and so costs no outline and no collider."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Artwork] = {}
        self._queue: list[Fitting] = []

    def add(self, key: Hashable, outline: Outline, tracer: Tracer) -> None:
        self.known[key] = _Form(outline, tracer, self._queue)


class _Form(Artwork):
    """A program that makes bodies of objects one by one mostly takes them in the order of the drawing."""

    def __init__(self, outline: Outline, tracer: Tracer, queue: list[Fitting]) -> None:
        super().__init__(Picture((), outline.bounds), outline, tracer=tracer)
        self._queue, self._place = queue, len(queue)
        if shapely.get_num_coordinates(outline) <= _MOST_POINTS:
            queue += self.fittings

    def _add_collider(self, is_rough: bool) -> None:
        """It brings as many of those after it as have been fitted before it, so at most half are wasted."""
        place = self._place
        count = sum(is_rough in each.colliders for each in self._queue[max(place - _MOST_AHEAD, 0) : place])
        fit([*self.fittings, *self._queue[place + 1 : place + 1 + count]], is_rough)
