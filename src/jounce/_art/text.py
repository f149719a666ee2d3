"""Art from text."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import regex

from jounce._art.art import Art, art_of
from jounce._art.artwork import Artwork, combine
from jounce._art.files import PathLike
from jounce._art.fonts.choice import choose_face
from jounce._art.fonts.faces import sized
from jounce._art.fonts.letters import letter_artwork
from jounce._art.fonts.lines import Line, lines_of, word_spans
from jounce._art.gradient import PaintLike
from jounce._art.lettering import ALIGNMENTS
from jounce._art.shapes import DEFAULT_FILL, Style
from jounce._base import checks
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice
from jounce._geometry import affine

MAX_CHARACTERS = 100_000

_INKED = regex.compile(
    r"(?!\p{Default_Ignorable_Code_Point})[\p{Letter}\p{Number}\p{Punctuation}\p{Sc}\p{Sm}]"
)


class _Part(NamedTuple):
    name: str
    style: Style
    letters: list[Artwork]


def text(
    string: str,
    *,
    font: PathLike | None = None,
    font_size: float = 72,
    weight: float | str | None = None,
    italic: bool = False,
    axes: Mapping[str, float] | None = None,
    fill: PaintLike | Sequence[PaintLike] | None = DEFAULT_FILL,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
    align: str = "center",
    line_height: float = 1.2,
    letter_spacing: float = 0,
    split: str = "letters",
    width: float | None = None,
) -> Art:
    """Shaped and kerned text. The top left of its lines is at (0, 0).

    `font` is a font file or the name of an installed family. `weight` is from 1 to 1000, or a word such as
    "bold". `axes` sets a variable font's other axes. A list for `fill` colours the parts in turn.
    `align` is "left", "center" or "right"; `line_height` is in font sizes and `letter_spacing` in px.
    `split` says what the parts are: "letters", "words" or "lines". Lines wrap to fit `width`, in px.

    >>> [letter.name for letter in text("Hi!").parts]
    ['H', 'i', '!']
    >>> [line.name for line in text("Summer sale now on", split="lines", width=600).parts]
    ['Summer sale', 'now on']
    """
    if len(checks.instance("string", string, str)) > MAX_CHARACTERS:
        raise ArtError(f"The text has more than {MAX_CHARACTERS:,} characters.")
    size = checks.positive("font_size", font_size)
    share = ALIGNMENTS[checks.choice("align", align, ALIGNMENTS)]
    leading = size * checks.positive("line_height", line_height)
    spacing = checks.number("letter_spacing", letter_spacing)
    checks.choice("split", split, ("letters", "words", "lines"))
    width = None if width is None else checks.positive("width", width)
    styles = [Style.read(color, stroke, stroke_width) for color in _colors(fill)]
    face = choose_face(font, weight, italic, axes)

    lines = [
        line
        for paragraph in string.splitlines()
        for line in lines_of(paragraph.expandtabs(4), face, width and width / size, spacing / size)
    ]
    advances = [line.advances(size, spacing) for line in lines]
    lengths = [sum(each) for each in advances]
    box = width or max(lengths, default=0)
    ascent = sized(face).get_font_extents("ltr").ascender / face.handle.upem * size
    parts: list[_Part] = []
    blank: dict[str, None] = {}
    for row, line in enumerate(lines):
        xs = list(itertools.accumulate(advances[row], initial=(box - lengths[row]) * share))
        for name, members in _divided(line, split):
            part = _Part(name, styles[len(parts) % len(styles)], [])
            for index in members:
                letter, place = line.letters[index], affine.translation(xs[index], ascent + row * leading)
                if artwork := letter_artwork(letter.face, letter.glyphs, size, part.style):
                    part.letters.append(artwork.mapped(place, letter.text))
                elif _INKED.match(letter.text):
                    blank[letter.text] = None
            if part.letters:
                parts.append(part)
    if blank:
        listed = ", ".join(map(repr, list(blank)[:10])) + ", …" * (len(blank) > 10)
        notice(f"The font draws nothing for {listed}. Choose another font to show them.", ArtWarning)
    if not parts:
        raise ArtError("The text is empty: it has no visible character.")

    whole = [letter for part in parts for letter in part.letters]
    painters = {style: style.painter(whole) for style in styles}
    painted = ((part.name, list(map(painters[part.style], part.letters))) for part in parts)
    return art_of(
        combine([each[0] if split == "letters" else combine(each, name) for name, each in painted], string)
    )


def _divided(line: Line, split: str) -> list[tuple[str, list[int]]]:
    """The name of each part, and which of the line's letters it has. Words come in reading order."""
    if split == "letters":
        return [(letter.text, [index]) for index, letter in enumerate(line.letters)]
    spans = word_spans(line.text) if split == "words" else [(0, len(line.text))]
    parts: list[tuple[str, list[int]]] = [(line.text[start:end].strip(), []) for start, end in spans]
    for index, letter in enumerate(line.letters):
        parts[bisect.bisect_right(spans, letter.start, key=lambda span: span[0]) - 1][1].append(index)
    return parts


def _colors(fill: Any) -> Sequence[Any]:
    is_list = not isinstance(fill, str) and hasattr(fill, "__len__") and len(fill)
    return list(fill) if is_list and not isinstance(next(iter(fill)), Real) else [fill]
