"""Fitting the words and pictures of `jounce drop` into its scene."""

from __future__ import annotations

import math
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.picture import Bounds
from jounce._base.color import parse_color
from jounce._base.vec2 import Vec2

PALETTE = ("#f0564a", "#ffb020", "#18b394", "#2f7df0", "#9b5de5")
MAX_CHARACTERS = 5000
MAX_FILES = 1000

_LINE_HEIGHT = 1.15
_LETTER_WIDTH = 0.62  # Of the font size: near enough to choose where lines break.
_LONG_WORD = 24  # A word of more characters may be broken.


class Piece(NamedTuple):
    art: jn.Art
    position: Vec2
    row: int  # From the top.


def read_colors(values: Sequence[str]) -> list[str]:
    """The colours of every --color. A comma separates them, except inside rgb(...) and its like."""
    colors = [color.strip() for value in values for color in re.split(r",(?![^(]*\))", value)]
    for color in colors:
        parse_color("--color", color)
    return colors or list(PALETTE)


def lay_out(
    words: str | None, files: Sequence[Path], size: Vec2, *, font: str | None, colors: Sequence[str]
) -> list[Piece]:
    """Pictures in rows and the letters below them, in the upper part of the scene."""
    if words is not None and len(words) > MAX_CHARACTERS:
        raise ValueError(f"The text has {len(words):,} characters, and the most is {MAX_CHARACTERS:,}.")
    if len(files) > MAX_FILES:
        raise ValueError(f"There are {len(files):,} files, and the most is {MAX_FILES:,}.")
    left, top, right, bottom = 0.09 * size.x, 0.08 * size.y, 0.91 * size.x, 0.56 * size.y
    if words is None:
        return _pictures(files, (left, top, right, bottom if len(files) < 5 else 0.7 * size.y))
    if not files:
        return _letters(words, (left, top, right, bottom), font, colors, first_row=0)
    pictures = _pictures(files, (left, top / 2, right, 0.36 * size.y))
    box = (left, 0.4 * size.y, right, 0.66 * size.y)
    return pictures + _letters(words, box, font, colors, first_row=pictures[-1].row + 1)


def _letters(words: str, box: Bounds, font: str | None, colors: Sequence[str], first_row: int) -> list[Piece]:
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    words = _wrapped(words, width / height)

    def typeset(size: float) -> jn.Art:
        # The spacing keeps neighbours from catching on each other as they tip.
        return jn.text(
            words, font=font, font_size=size, fill=colors, line_height=_LINE_HEIGHT, letter_spacing=size / 30
        )

    trial = typeset(100).size
    font_size = min(100 * width / trial.x, 100 * height / trial.y, height)
    art = typeset(font_size)
    shift = Vec2((left + right) / 2, (top + bottom) / 2) - artwork_of(art).origin
    pitch = font_size * _LINE_HEIGHT
    origins = ((part, artwork_of(part).origin) for part in art.parts)
    return [Piece(part, at + shift, first_row + int((at.y - art.bounds[1]) / pitch)) for part, at in origins]


def _wrapped(words: str, aspect: float) -> str:
    """The text in the lines that let it be largest in a box of this shape. Given line breaks are kept."""
    paragraphs = unicodedata.normalize("NFC", words).strip().splitlines()
    if not paragraphs:
        return words

    def wrap(columns: int) -> list[str]:
        return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, columns) or [""]]

    def font_size(lines: list[str]) -> float:
        widest = max(sum(map(_width_of, line)) for line in lines)
        # Each further line must earn its place, since one line reads and falls best.
        return min(aspect / widest, 1 / (len(lines) * _LINE_HEIGHT)) * (1 if len(lines) == 1 else 0.8)

    # Wide scripts have no spaces, and break anywhere.
    longest = max(len(word) if _width_of(word[0]) < 1 else min(len(word), 8) for word in words.split())
    narrowest = min(longest, _LONG_WORD)
    widest = max(narrowest, min(max(map(len, paragraphs)), 250))
    if len(paragraphs) > 1:
        narrowest = max(narrowest, min(widest, 2 * _LONG_WORD))
    best = max(map(wrap, range(narrowest, widest + 1)), key=font_size)
    return "\n".join(best)


def _width_of(character: str) -> float:
    return 1 if unicodedata.east_asian_width(character) in "WF" else _LETTER_WIDTH


def _pictures(files: Sequence[Path], box: Bounds) -> list[Piece]:
    """Each picture fills a cell of the grid that makes the cells largest."""
    left, top, right, bottom = box
    width, height, count = right - left, bottom - top, len(files)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / math.ceil(count / n)))
    rows = math.ceil(count / columns)
    columns = math.ceil(count / rows)
    cell = Vec2(width / columns, height / rows)
    arts = {file: _fitted(jn.load_art(file), cell * 0.86) for file in dict.fromkeys(files)}
    gap = 0.14 * min(cell)
    pieces = []
    for row in range(rows):
        line = [arts[file] for file in files[row * columns : (row + 1) * columns]]
        x = (left + right - sum(art.size.x + gap for art in line)) / 2
        for art in line:
            pieces.append(Piece(art, Vec2(x + (art.size.x + gap) / 2, top + (row + 0.5) * cell.y), row))
            x += art.size.x + gap
    return pieces


def _fitted(art: jn.Art, room: Vec2) -> jn.Art:
    return art.scaled(min(room.x / art.size.x, room.y / art.size.y))
