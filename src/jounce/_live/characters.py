"""What counts as one typed character: a grapheme cluster, in NFC."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

import regex

from jounce._live.inputs import Input, Text

_CLUSTER = regex.compile(r"\X")
_LONGEST = 64  # Code points that are joined into one. No real character has so many.


def whole_characters(events: Iterable[Input]) -> list[Input]:
    """With one `Text` for each character, even if it came in several, as an accent or a long emoji can."""
    result: list[Input] = []
    last, place = "", 0  # The latest character, and where it is in the result.
    for event in events:
        if not isinstance(event, Text):
            result.append(event)
            continue
        begun = last if len(last) < _LONGEST else ""
        for index, last in enumerate(_CLUSTER.findall(unicodedata.normalize("NFC", begun + event.text))):
            if begun and index == 0:
                result[place] = Text(last)
            else:
                place = len(result)
                result.append(Text(last))
    return result
