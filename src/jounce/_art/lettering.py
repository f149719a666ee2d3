"""Text as shared glyphs and their places, which is quick to make since nothing is traced or painted."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.files import PathLike
from jounce._art.shapes import Style
from jounce._base.color import Color

if TYPE_CHECKING:
    from jounce._art.fonts.faces import Face

ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
EM = 64  # The font size of every glyph, in px. Other sizes are scales, so they share the glyphs.
_LINE_HEIGHT, _CAP_HEIGHT = 1.2 * EM, 0.7 * EM
_PLAIN = Style(Color(0, 0, 0), None, 0)


@dataclass(frozen=True, eq=False, slots=True)
class Lettering:
    """The middle of its capitals is at y = 0."""

    arts: tuple[Artwork, ...]
    offsets: NDArray[np.float64]  # Of each one's origin.
    are_tinted: tuple[bool, ...]  # All are but those with colours of their own, such as emoji.


class Typeface:
    """A choice of font. Unlike a face, it can be pickled."""

    def __init__(self, font: PathLike | None, weight: float | str | None, italic: bool) -> None:
        self._choice = font, weight, italic

    @functools.cached_property
    def _face(self) -> Face:
        from jounce._art.fonts.choice import choose_face  # A scene with no text never needs fonts.

        return choose_face(*self._choice, None)

    def set(self, text: str, share: float) -> Lettering:
        """`share` of each line's length lies to the left of x = 0."""
        return _set(text, self._face, share)

    def __getstate__(self) -> dict[str, Any]:
        return {"_choice": self._choice}


@functools.lru_cache(maxsize=64)
def _set(text: str, face: Face, share: float) -> Lettering:
    from jounce._art.fonts.letters import letter_artwork
    from jounce._art.fonts.lines import lines_of

    lines = [line for each in text.splitlines() for line in lines_of(each.expandtabs(4), face, None, 0)]
    arts, offsets, are_tinted = [], [], []
    for row, line in enumerate(lines):
        advances = line.advances(EM, 0)
        x, y = -share * sum(advances), (row - (len(lines) - 1) / 2) * _LINE_HEIGHT + _CAP_HEIGHT / 2
        for letter, advance in zip(line.letters, advances, strict=True):
            if art := letter_artwork(letter.face, letter.glyphs, EM, _PLAIN):
                arts.append(art)
                offsets.append((x + art.origin.x, y + art.origin.y))
                are_tinted.append(not letter.face.colored)
            x += advance
    return Lettering(tuple(arts), np.reshape(offsets, (-1, 2)), tuple(are_tinted))
