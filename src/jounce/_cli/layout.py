"""Fitting a command's words and pictures into its scene."""

from __future__ import annotations

import itertools
import math
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import regex

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.fonts.lines import word_spans
from jounce._art.fonts.shaping import is_right_to_left
from jounce._art.picture import Bounds
from jounce._art.traced import seen_bounds
from jounce._base.vec2 import Vec2
from jounce._cli.stage import Stage
from jounce._geometry import affine

MAX_CHARACTERS = 5000
MAX_FILES = 1000

Rows = list[list[jn.Art]]  # From the top. Each piece is in its place in the scene.

_LINE_HEIGHT = 1.15
_LETTER_WIDTH = 0.62  # Of the font size: near enough to choose where lines break.
_LONG_WORD, _LONG_RUN = 40, 10  # A wider word may be broken, and a wider run of emoji. In columns.
_SHORT_LINE = 48  # In columns. Given lines that fall are not wrapped to less.
_JOINTS = regex.compile(r"(?<=[-/@_=&])(?=\w)|(?<=\w)(?=[.?#]\w)")  # Where an address is best broken.
_WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}\p{Regional_Indicator}]")
_CLOSING = regex.compile(r"[!?:;%»]+")  # French sets a space before these.
_MOST_ENLARGED = 1.7  # A title's short line, against its longest.
_TITLE_GAP = 0.17  # Between its lines, in font sizes.


class _Piece(NamedTuple):
    text: str
    columns: float  # Its width, in usual letters.
    advance: float  # With the spaces at its end.


def lay_out(words: str | None, files: Sequence[Path], stage: Stage) -> Rows:
    """Pictures in rows and the letters below them, in the upper part of the scene, for falling."""
    left, _, right, floor = stage.room
    side = 0.02 * stage.size.x
    left, right = left + side, right - side
    if words is None:
        return pictures(files, (left, 0.1 * floor, right, (0.58 if len(files) < 5 else 0.7) * floor), stage)
    if not files:
        return letters(words, (left, 0.1 * floor, right, 0.58 * floor), stage)
    above = pictures(files, (left, 0.04 * floor, right, 0.36 * floor), stage)
    return above + letters(words, (left, 0.4 * floor, right, 0.66 * floor), stage)


def letters(words: str, box: Bounds, stage: Stage, *, is_title: bool = False) -> Rows:
    """As large as they fit. A title's lines are set close, and as nearly of one width as looks well."""
    if len(words) > MAX_CHARACTERS:
        raise ValueError(f"The text has {len(words):,} characters, and the most is {MAX_CHARACTERS:,}.")
    width, height = box[2] - box[0], box[3] - box[1]
    paragraphs = _wrapped(words, width / height, is_title)
    lines = [line for paragraph in paragraphs for line in paragraph]
    groups = paragraphs if paragraphs[1:] else [[line] for line in lines]
    inks = [ink for group, ink in zip(groups, itertools.cycle(stage.inks)) for _ in group]

    def typeset(sizes: Sequence[float]) -> list[jn.Art]:
        arts, y, turn = list[jn.Art](), 0.0, 0
        for line, size, ink in zip(lines, sizes, inks, strict=True):
            if line.strip() or not words.strip():
                fill = stage.colors[turn:] + stage.colors[:turn] or ink
                # The spacing keeps falling neighbours from catching on each other as they tip.
                art = jn.text(
                    line,
                    font=stage.font,
                    font_size=size,
                    fill=fill,
                    letter_spacing=0 if is_title else size / 30,
                )
                if is_title and arts:
                    y = max(
                        y - _LINE_HEIGHT * max(sizes),
                        arts[-1].bounds[3] + _TITLE_GAP * min(sizes) - art.bounds[1],
                    )
                arts.append(art.moved((-artwork_of(art).origin.x, y)))
                turn = (turn + len(art.parts)) % max(1, len(stage.colors))
            y += _LINE_HEIGHT * size
        return arts

    sizes = [100.0] * len(lines)
    if is_title and all(map(str.strip, lines)):
        widths = [art.size.x for art in typeset(sizes)]
        sizes = [100 * min(max(widths) / each, _MOST_ENLARGED) for each in widths]
    trial = jn.group(*typeset(sizes)).size
    factor = min(width / trial.x, height / trial.y, height / max(sizes))
    arts = typeset([size * factor for size in sizes])
    shift = _middle(box) - _middle(affine.enclose(art.bounds for art in arts))
    return [list(art.moved(shift).parts) for art in arts]


def _middle(box: Bounds) -> Vec2:
    return Vec2(box[0] + box[2], box[1] + box[3]) / 2


def _wrapped(words: str, aspect: float, is_title: bool) -> list[list[str]]:
    """Each given line, in the lines that let the text be largest in a box of this shape."""
    paragraphs = unicodedata.normalize("NFC", words).strip().splitlines()
    if not paragraphs:
        return [[words]]

    pieces = [_pieces(paragraph) for paragraph in paragraphs]

    def wrap(columns: int) -> list[list[_Piece]]:
        return [_lines(paragraph, columns) for paragraph in pieces]

    def font_size(wrapped: list[list[_Piece]]) -> float:
        lines = [line for paragraph in wrapped for line in paragraph]
        widest = _LETTER_WIDTH * max(line.columns for line in lines)
        # Further lines must earn their place: one line reads and falls best, and given ones were meant.
        share = 1 if len(lines) == len(paragraphs) else 0.65 if paragraphs[1:] else 0.8
        return min(aspect / widest, 1 / (len(lines) * _LINE_HEIGHT)) * share

    narrowest = math.ceil(max(piece.columns for paragraph in pieces for piece in paragraph))
    widest = max(narrowest, min(math.ceil(max(map(_columns_of, paragraphs))), 250))
    if paragraphs[1:] and not is_title:
        narrowest = max(narrowest, min(widest, _SHORT_LINE))
    best = max(map(wrap, range(narrowest, widest + 1)), key=font_size)
    return [
        [_directed(line.text.strip(), paragraph) for line in lines]
        for lines, paragraph in zip(best, paragraphs, strict=True)
    ]


def _directed(line: str, paragraph: str) -> str:
    """A line is set alone, so an unseen mark gives it the direction of its paragraph."""
    if is_right_to_left(line) == is_right_to_left(paragraph):
        return line
    return ("\N{RIGHT-TO-LEFT MARK}" if is_right_to_left(paragraph) else "\N{LEFT-TO-RIGHT MARK}") + line


def _pieces(paragraph: str) -> list[_Piece]:
    """What is not broken: a word with its punctuation, or a part of a long one."""
    texts = list[str]()
    for start, end in word_spans(paragraph):
        word = paragraph[start:end]
        if texts and (word.isspace() or _CLOSING.fullmatch(word)):
            texts[-1] += word
        else:
            texts += _broken(word)
    return [_Piece(text, _columns_of(text.rstrip()), _columns_of(text)) for text in texts]


def _broken(word: str) -> list[str]:
    if _columns_of(word) <= (_LONG_RUN if _WIDE.match(word) else _LONG_WORD):
        return [word]
    parts = _JOINTS.split(word)
    return [each for part in parts for each in _broken(part)] if parts[1:] else regex.findall(r"\X", word)


def _lines(pieces: Sequence[_Piece], columns: int) -> list[_Piece]:
    lines = [_Piece("", 0, 0)]
    for piece in pieces:
        text, _, advance = lines[-1]
        if text and advance + piece.columns > columns + 1e-9:
            lines.append(piece)
        else:
            lines[-1] = _Piece(text + piece.text, advance + piece.columns, advance + piece.advance)
    return lines


def _columns_of(text: str) -> float:
    return sum(1 / _LETTER_WIDTH if _WIDE.match(each) else 1 for each in regex.findall(r"\X", text))


def pictures(files: Sequence[Path], box: Bounds, stage: Stage) -> Rows:
    """Each picture fills a cell of the grid that makes the cells largest."""
    if len(files) > MAX_FILES:
        raise ValueError(f"There are {len(files):,} files, and the most is {MAX_FILES:,}.")
    left, top, right, bottom = box
    width, height, count = right - left, bottom - top, len(files)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / math.ceil(count / n)))
    rows: Rows = [[] for _ in range(math.ceil(count / columns))]
    columns = math.ceil(count / len(rows))
    cell = Vec2(width / columns, height / len(rows))
    arts = {
        file: fitted(stage.inked(jn.load_art(file), turn), cell * 0.86)
        for turn, file in enumerate(dict.fromkeys(files))
    }
    gap = 0.14 * min(cell)
    for number, row in enumerate(rows):
        line = [arts[file] for file in files[number * columns : (number + 1) * columns]]
        rooms = list(map(seen, line))
        x = (left + right - sum(size.x + gap for _, size in rooms)) / 2
        for art, (middle, size) in zip(line, rooms, strict=True):
            row.append(art.moved(Vec2(x + (size.x + gap) / 2, top + (number + 0.5) * cell.y) - middle))
            x += size.x + gap
    return rows


def fitted(art: jn.Art, room: Vec2) -> jn.Art:
    _, size = seen(art)
    return art.scaled(min(room.x / size.x, room.y / size.y))


def seen(art: jn.Art) -> tuple[Vec2, Vec2]:
    """Its middle and its size, faint shapes included."""
    left, top, right, bottom = seen_bounds(artwork_of(art).picture, art.bounds)
    return Vec2(left + right, top + bottom) / 2, Vec2(right - left, bottom - top)
