"""Breaking a paragraph into lines, and a line into words, by Unicode's rules as ICU has them."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from jounce._art.fonts.faces import Face
from jounce._art.fonts.shaping import Letter, levels_of, shape_line

_SOFT_HYPHEN = "\xad"
_SPACES = regex.compile(r"[[\s\u200b]--\p{Line_Break=Glue}]+", regex.VERSION1)
_FINAL_SPACES = regex.compile(rf"(?r){_SPACES.pattern}\Z", regex.VERSION1)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]")
_ROUNDING = 1e-9  # In ems. A line that is exactly as long as the room fits.


class Line(NamedTuple):
    text: str
    letters: list[Letter]  # From left to right.

    def advances(self, size: float, spacing: float) -> list[float]:
        """From each letter to the next, in the unit of the font's `size` and of `spacing`."""
        pairs = itertools.pairwise(self.letters)
        gaps = [spacing * (left.is_spaced + right.is_spaced) / 2 for left, right in pairs]
        return [letter.advance * size + gap for letter, gap in zip(self.letters, [*gaps, 0], strict=False)]


def lines_of(paragraph: str, face: Face, room: float | None, spacing: float) -> Iterator[Line]:
    """Each line takes as much as fits in `room`, in ems. A word that is too long alone is cut."""
    levels = levels_of(paragraph)
    whole = Line(paragraph, shape_line(paragraph, face, levels, bool(spacing)))
    if room is None or not _SPACES.sub("", paragraph):
        yield whole
        return
    room += _ROUNDING

    def line_between(start: int, end: int) -> Line:
        """Shaped alone, as kerning and joining stop at its ends, but with the paragraph's directions."""
        text = _FINAL_SPACES.sub("", paragraph[start:end])
        if text.endswith(_SOFT_HYPHEN) and end < len(paragraph):
            text = f"{text[:-1]}-"
        return Line(text, shape_line(text, face, levels[start:end], bool(spacing)))

    advances = [0.0] * len(paragraph)
    for letter in whole.letters:
        advances[letter.start] += letter.advance + spacing * letter.is_spaced
    reached = [0, *itertools.accumulate(advances)]
    breaks = _boundaries("LineBreaker", paragraph)
    cuts = sorted({letter.start for letter in whole.letters} | {len(paragraph)})
    start = 0
    while start < len(paragraph):
        # By the paragraph's own advances, with one letter to spare. Spaces at the end take no room.
        full = bisect.bisect_right(
            reached, reached[start] + room + max(spacing, 0), start + 1, len(paragraph)
        )
        last = _past_spaces(paragraph, cuts[bisect.bisect_left(cuts, full)])
        ends = [*_latest_first(breaks, start, last), *_latest_first(cuts, start, last)]
        for end in ends:
            if sum((line := line_between(start, end)).advances(1, spacing)) <= room:
                break
        if line.text:
            yield line
        start = _past_spaces(paragraph, end)


def word_spans(line: str) -> list[tuple[int, int]]:
    """Words lie between spaces that may break. In scripts that use none, ICU's dictionaries find them."""
    edges = {0, len(line), *(edge for gap in _SPACES.finditer(line) for edge in gap.span())}
    if _UNSPACED.search(line):
        # Where a line may not break, punctuation stays with its word.
        both = set(_boundaries("WordBreaker", line)) & set(_boundaries("LineBreaker", line))
        edges |= {at for at in both if _UNSPACED.search(line, at - 1, at + 1)}
    return list(itertools.pairwise(sorted(edges)))


def _past_spaces(text: str, at: int) -> int:
    return gap.end() if (gap := _SPACES.match(text, at)) else at


def _latest_first(ends: Sequence[int], start: int, last: int) -> Sequence[int]:
    return ends[bisect.bisect_right(ends, start) : bisect.bisect_right(ends, last)][::-1]


def _boundaries(breaker: str, text: str) -> list[int]:
    """The end of each piece. ICU's own offsets count in UTF-16."""
    from icu4py import breakers

    return list(itertools.accumulate(map(len, getattr(breakers, breaker)(text, "und"))))
