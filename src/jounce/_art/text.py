"""Art from text."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from jounce._art.art import Art, art_of
from jounce._art.artwork import combine
from jounce._art.files import PathLike
from jounce._art.fonts.choice import choose_face
from jounce._art.fonts.faces import sized
from jounce._art.fonts.letters import letter_artwork
from jounce._art.fonts.shaping import shape_line
from jounce._art.shapes import DEFAULT_FILL, Style
from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.errors import ArtError
from jounce._geometry import affine

MAX_CHARACTERS = 100_000

_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


def text(
    string: str,
    *,
    font: PathLike | None = None,
    font_size: float = 72,
    weight: float | str | None = None,
    italic: bool = False,
    axes: Mapping[str, float] | None = None,
    fill: ColorLike | Sequence[ColorLike] | None = DEFAULT_FILL,
    stroke: ColorLike | None = None,
    stroke_width: float = 2,
    align: str = "center",
    line_height: float = 1.2,
    letter_spacing: float = 0,
) -> Art:
    """Shaped and kerned text, with one part for each letter. The top left of its lines is at (0, 0).

    `font` is a font file or the name of an installed family. `weight` is from 1 to 1000, or a word such as
    "bold". `axes` sets a variable font's other axes. A list for `fill` colours the letters in turn.
    `align` is "left", "center" or "right"; `line_height` is in font sizes and `letter_spacing` in px.

    >>> [letter.name for letter in text("Hi!").parts]
    ['H', 'i', '!']
    """
    if len(checks.instance("string", string, str)) > MAX_CHARACTERS:
        raise ArtError(f"The text has more than {MAX_CHARACTERS:,} characters.")
    size = checks.positive("font_size", font_size)
    share = _ALIGNMENTS[checks.choice("align", align, _ALIGNMENTS)]
    leading = size * checks.positive("line_height", line_height)
    spacing = checks.number("letter_spacing", letter_spacing)
    styles = itertools.cycle([Style.read(color, stroke, stroke_width) for color in _colors(fill)])
    face = choose_face(font, weight, italic, axes)

    lines = [shape_line(line.expandtabs(4), face) for line in string.splitlines()]
    widths = [sum(letter.advance * size + spacing for letter in line) - spacing for line in lines]
    widest = max(widths, default=0)
    ascent = sized(face).get_font_extents("ltr").ascender / face.handle.upem * size
    parts, style = [], next(styles)
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = (widest - width) * share
        for letter in line:
            if artwork := letter_artwork(letter.face, letter.glyphs, size, style):
                parts.append(artwork.mapped(affine.translation(x, ascent + row * leading), letter.text))
                style = next(styles)
            x += letter.advance * size + spacing
    if not parts:
        raise ArtError("The text is empty: it has no visible character.")
    return art_of(combine(parts, string))


def _colors(fill: Any) -> Sequence[Any]:
    is_list = not isinstance(fill, str) and hasattr(fill, "__len__") and len(fill)
    return list(fill) if is_list and not isinstance(next(iter(fill)), Real) else [fill]
