"""Tracing an element of a drawing."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jounce._art.artwork import Tracer
from jounce._art.markup import Element
from jounce._art.picture import Bounds, Picture
from jounce._art.svg.document import Document, framed
from jounce._art.svg.layout import Place, estimate_bounds, filtered_bounds
from jounce._art.svg.values import UnknownValue
from jounce._art.traced import survey, traced_outline
from jounce._geometry import affine
from jounce._geometry.outlines import Outline


class Traced(NamedTuple):
    outline: Outline  # Without its shadows.
    bounds: Bounds  # Of all that is drawn.
    is_faint: bool
    most: float  # By which it may be magnified.
    unshadowed: Picture | None  # If that is what was traced.

    def tracer(self, picture: Picture) -> Tracer:
        return partial(traced_outline, self.unshadowed or picture, self.most)


def tracing(
    document: Document, element: Element, markup: str, page: Bounds | None
) -> Callable[[], Traced | None]:
    """A call that needs no document, so another process can take it. It gives None if nothing is drawn."""
    window = page if page and element is document.body else _window(document, element, page)
    unshadowed = document.markup(element, shadows=False) if "filter=" in markup else markup
    # A pattern's tile is drawn whole, so a small object may not be magnified without limit.
    return partial(_traced, markup, unshadowed, window, max(2, 2048 / max(document.size)))


def _traced(markup: str, unshadowed: str, window: Bounds | None, most: float) -> Traced | None:
    whole = window and survey(framed(markup, window), most)
    if whole is None:
        return None
    if unshadowed != markup and (found := survey(bare := framed(unshadowed, whole.bounds), most)):
        return Traced(found.outline, whole.bounds, found.is_faint, most, bare)
    return Traced(*whole, most, None)


def _window(document: Document, element: Element, page: Bounds | None) -> Bounds | None:
    bounds = estimate_bounds(document, element, Place.around(document, element))
    if bounds is None:
        return None
    for ancestor in element.iterancestors():
        if ancestor.get("filter"):
            with contextlib.suppress(UnknownValue):
                place = Place.around(document, ancestor).enter(ancestor)
                bounds = filtered_bounds(document, ancestor, place, bounds)
    return affine.overlap(
        affine.grow(bounds, 0.5), page or affine.grow(document.page, 100 * max(document.size))
    )
