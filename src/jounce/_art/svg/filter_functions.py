"""Telling where resvg cuts a CSS filter function short. A browser gives it all the room that it needs."""

from __future__ import annotations

import re

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY
from jounce._art.svg.document import Document
from jounce._art.svg.layout import Place
from jounce._art.svg.origins import tight_bounds
from jounce._art.svg.values import NUMBER, UnknownValue, length
from jounce._base.errors import ArtError

_FUNCTION = re.compile(r"(?<![\w-])(?!url)([a-z-]++)\(((?:[^()]|\([^()]*+\))*+)\)")
_COLOR = re.compile(r"#\w++|\([^()]*+\)")
# The room that resvg adds on each side, as a share of the box round the geometry.
_SPREADING_ROOM, _PLAIN_ROOM = 0.5, 0.1
_VISIBLE_BLUR = 1.5  # In standard deviations, beyond which an edge has faded below 7%.
_SLACK = 0.5  # In user units.


def is_cut_short(document: Document, element: Element) -> bool:
    """False for what cannot be measured, such as text."""
    functions = _FUNCTION.findall(element.get("filter", ""))
    if not functions:
        return False
    place = Place.around(document, element).enter(element)._replace(matrix=IDENTITY)
    try:
        box, inked = (tight_bounds(document, element, place, with_stroke) for with_stroke in (False, True))
        if not box or not inked:
            return False
        return any(
            max(box[axis] - inked[axis], inked[axis + 2] - box[axis + 2]) + reach
            > room * (box[axis + 2] - box[axis]) + _SLACK
            for name, arguments in functions
            for axis, (reach, room) in enumerate(_needs(name, arguments, place))
        )
    except (UnknownValue, ArtError):
        return False


def _needs(name: str, arguments: str, place: Place) -> list[tuple[float, float]]:
    """Across and down: how far the function spreads the picture, and the room that it has."""
    if name not in ("blur", "drop-shadow"):
        return [(0, _PLAIN_ROOM)] * 2
    words = re.findall(rf"{NUMBER}[a-z]*+", _COLOR.sub("", arguments))
    lengths = [abs(length(word, 0, place.font_size)) for word in words]
    *offsets, deviation = ([0, 0] * (name == "blur") + lengths + [0, 0, 0])[:3]
    return [(offset + _VISIBLE_BLUR * deviation, _SPREADING_ROOM) for offset in offsets]
