"""Which elements may have exact outlines, as far as that shows before they are resolved."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from jounce._art.markup import Element
from jounce._art.svg.layout import shown_children
from jounce._art.svg.values import SHAPES, kind

# Past these, tracing is quicker than an exact outline.
_MOST_DATA, _MOST_GROUP_DATA = 1_000_000, 20_000  # In characters of one path, and of a group's paths.
_MOST_ELEMENTS = 60
# Paints that resvg may resolve in another way than the tree does.
_DOUBTFUL_PAINT = re.compile(r'currentcolor|stop-color="currentColor|url\(#[^)]*\) ')


def has_many(element: Element) -> bool:
    """Whether it shows too many elements to unite."""
    return next(itertools.islice(_shown(element), _MOST_ELEMENTS, None), None) is not None


def has_only_shapes(element: Element) -> bool:
    """Or groups."""
    return all(map(_is_shape, _shown(element)))


def may_be_exact(element: Element, markup: str) -> bool:
    drawn = list(itertools.islice(_shown(element), _MOST_ELEMENTS + 1))
    if len(drawn) > _MOST_ELEMENTS or not all(map(_is_shape, drawn)) or _DOUBTFUL_PAINT.search(markup):
        return False
    data = sum(len(each.get("d") or each.get("points") or "") for each in drawn)
    chain = (*drawn, *element.iterancestors())
    return data <= (_MOST_DATA if len(drawn) == 1 else _MOST_GROUP_DATA) and not any(
        kind(each) == "svg" or each.get("display", "inline") != "inline" for each in chain
    )


def _is_shape(element: Element) -> bool:
    """Or a group."""
    return kind(element) == "g" or kind(element) in SHAPES


def _shown(element: Element) -> Iterator[Element]:
    pending = [element]
    while pending:
        yield (each := pending.pop())
        pending += shown_children(each)
