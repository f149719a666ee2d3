"""From a line of text to letters in their places, whatever its scripts and directions."""

from __future__ import annotations

import itertools
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
import uharfbuzz as hb

from jounce._art.fonts import catalog
from jounce._art.fonts.faces import Face, sized
from jounce._base.errors import ArtError

_AS_EMOJI, _AS_TEXT = "\ufe0f", "\ufe0e"
_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"(?!\p{Letter})\p{Default_Ignorable_Code_Point}")  # Hangul's fillers take room.
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_NEUTRAL_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
_SEPARATE_SCRIPTS = ("Latn", "Grek", "Cyrl", "Zyyy")  # Their ligatures would glue letters together.
# These admit no gaps between their letters: CSS's cursive scripts, and the others that join as they do.
_CURSIVE_SCRIPTS = (
    *("Arab", "Mand", "Mong", "Nkoo", "Phag", "Rohg", "Syrc"),
    *("Adlm", "Chrs", "Mani", "Ougr", "Phlp", "Sogd"),
)
_OPTIONAL_LIGATURES = ("liga", "clig", "dlig", "hlig", "calt")


class Glyph(NamedTuple):
    id: int
    x: int  # From the letter's pen position, in the face's units, with y up.
    y: int


class Letter(NamedTuple):
    """What a reader sees as one character."""

    text: str
    start: int  # Where `text` is in its line.
    face: Face
    glyphs: tuple[Glyph, ...]
    advance: float  # In ems.
    is_spaced: bool  # It has half of the letter spacing on each side.


class _Run(NamedTuple):
    start: int
    end: int
    face: Face
    script: str
    level: int  # Odd levels run from right to left.


def shape_line(line: str, face: Face, levels: Sequence[int], is_spaced: bool) -> list[Letter]:
    """The letters from left to right. What `face` lacks comes from an installed font."""
    codes = [ord(character) for character in line]
    runs = _reorder(list(_runs(line, face, levels)))
    return [letter for run in runs for letter in _shape(line, codes, run, is_spaced)]


def _runs(line: str, primary: Face, levels: Sequence[int]) -> Iterator[_Run]:
    scripts = _scripts(line)
    run: _Run | None = None
    for grapheme in _GRAPHEME.finditer(line):
        start, end = grapheme.span()
        face = _face_for(grapheme[0], primary, run.face if run else primary)
        if run and (run.face, run.script, run.level) == (face, scripts[start], levels[start]):
            run = _Run(run.start, end, face, run.script, run.level)
            continue
        if run:
            yield run
        run = _Run(start, end, face, scripts[start], levels[start])
    if run:
        yield run


def _face_for(grapheme: str, primary: Face, previous: Face) -> Face:
    if len(grapheme) == 1 and " " < grapheme <= "~" and primary.has(grapheme):
        return primary
    needed = _INVISIBLE.sub("", grapheme)
    if not needed or (needed.isspace() and needed >= " "):
        return primary if needed else previous
    is_emoji = _AS_EMOJI in grapheme or (len(grapheme) > 1 and grapheme[0] >= "\U0001f000")
    spellings = dict.fromkeys([needed, *(unicodedata.normalize(form, needed) for form in ("NFC", "NFD"))])
    if (primary.colored or not is_emoji) and any(map(primary.has, spellings)):
        return primary
    is_wide_symbol = (
        unicodedata.category(needed[0]) == "So" and unicodedata.east_asian_width(needed[0]) == "W"
    )
    colored = _AS_TEXT not in grapheme and (
        is_emoji or is_wide_symbol or "\U0001f000" <= needed < "\U0001fb00"
    )
    if previous.colored == colored and any(map(previous.has, spellings)):
        return previous
    if unicodedata.category(needed[0]) not in ("Cc", "Cs"):
        for spelling in spellings:
            if face := catalog.fallback_face(spelling, primary.weight, primary.italic, colored):
                return face
    lacking = next((character for character in needed if not primary.has(character)), needed[0])
    name = f"U+{ord(lacking):04X} {unicodedata.name(lacking, '')}".strip()
    raise ArtError(
        f"Neither {primary.family} nor any installed font has the character {lacking!r} ({name}). "
        "Choose a font that has it."
    )


def is_right_to_left(line: str) -> bool:
    """Whether it is read from the right, as its first letter decides."""
    kinds = (kind for kind in map(unicodedata.bidirectional, line) if kind in ("L", "R", "AL"))
    return next(kinds, "L") != "L"


def levels_of(line: str) -> list[int]:
    """For each character, by Unicode's bidirectional algorithm. Odd levels run from right to left."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, line)):
        return [0] * len(line)
    from fpdf.bidi import BidiParagraph

    paragraph = BidiParagraph(line)
    found = {each.character_index: each.embedding_level for each in paragraph.get_characters()}
    # Joiners and embedding controls get no level, and go with the character before them.
    levels = [paragraph.base_embedding_level]
    for index in range(len(line)):
        levels.append(found.get(index, levels[-1]))
    return levels[1:]


def _scripts(line: str) -> list[str]:
    """Digits, spaces and punctuation go with the script before them."""
    if line.isascii():
        return ["Latn"] * len(line)
    from fontTools.unicodedata import script

    own = [script(character) for character in line]
    first = next((each for each in own if each not in _NEUTRAL_SCRIPTS), "Zyyy")
    return list(itertools.accumulate(own, lambda a, b: a if b in _NEUTRAL_SCRIPTS else b, initial=first))[1:]


def _reorder(runs: list[_Run]) -> list[_Run]:
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        groups = itertools.groupby([(run.level >= level, run) for run in runs], lambda each: each[0])
        runs = [run for is_deep, group in groups for _, run in list(group)[:: -1 if is_deep else 1]]
    return runs


def has_optional_ligatures(text: str, face: Face) -> bool:
    """Whether it forms any that letter spacing should undo."""
    counts = set()
    for features in ({}, dict.fromkeys(_OPTIONAL_LIGATURES, False)):
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(sized(face), buffer, features)
        counts.add(len(buffer))
    return len(counts) > 1 and buffer.script not in _CURSIVE_SCRIPTS


def _features(text: str, run: _Run, is_spaced: bool) -> dict[str, bool]:
    """As in CSS, letters that are spaced form no optional ligature. A colour font may make emoji by one."""
    is_emoji = run.face.colored and not text.isascii()
    if is_spaced and run.script not in _CURSIVE_SCRIPTS and not is_emoji:
        return dict.fromkeys(_OPTIONAL_LIGATURES, False)
    return dict.fromkeys(("liga", "clig"), run.script not in _SEPARATE_SCRIPTS or run.face.colored)


def _shape(line: str, codes: list[int], run: _Run, is_spaced: bool) -> Iterator[Letter]:
    buffer = hb.Buffer()
    offset = max(0, run.start - 5)  # HarfBuzz looks this far to see how letters join.
    buffer.add_codepoints(codes[offset : run.end + 5], run.start - offset, run.end - run.start)
    buffer.direction, buffer.script, buffer.language = "rtl" if run.level % 2 else "ltr", run.script, "und"
    hb.shape(sized(run.face), buffer, _features(line[run.start : run.end], run, is_spaced))
    placed = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    starts = sorted({info.cluster + offset for info, _ in placed})
    ends = dict(itertools.pairwise([*starts, run.end]))
    for start, group in itertools.groupby(placed, lambda each: each[0].cluster + offset):
        pen, glyphs = 0, []
        for info, position in group:
            if info.codepoint:
                glyphs.append(Glyph(info.codepoint, pen + position.x_offset, position.y_offset))
            pen += position.x_advance
        text = line[start : ends[start]]
        is_joined = run.script in _CURSIVE_SCRIPTS and text[0].isalpha()
        takes_room = not is_joined and bool(_INVISIBLE.sub("", text))
        yield Letter(text, start, run.face, tuple(glyphs), pen / run.face.handle.upem, takes_room)
