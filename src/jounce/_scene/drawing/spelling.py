"""Numbers in names that are not read as they seem to be meant, and how to write them."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal

from jounce._scene.drawing.words import KINDS, LINES, MARKERS, MOST, SHORTHANDS, read_words

_START = r"(?<![^\W_])"
_WORD = f"(?P<word>{'|'.join(MOST)})"
_NUMBER = r"\d{1,6}+(?:[.,]\d{1,9}+)?+"
# A small whole number after a space, `_` or `-` is one that an editor gave to a copy.
_APART = re.compile(
    rf"{_START}(?:(?P<motor>motor)[ _]?|{_WORD}(?:[ _]++|(?=-)|(?P<sign>[ _]*+[=:(+][ _]*+)))"
    rf"(?P<number>-?(?(sign){_NUMBER}|(?:\d{{1,6}}[.,]\d{{1,9}}|0\d{{1,3}}|[1-9]\d{{1,5}})))(?!\d)"
)
_NO_ZERO = re.compile(rf"{_START}{_WORD}[ _=:]*+[.,](?P<number>\d{{1,9}})")
_POWER = re.compile(rf"{_START}{_WORD}(?P<number>{_NUMBER}e[+-]?\d{{1,2}})(?!\d)")
_GROUP = r"(?:,\d{3}|[ _.'’]000)"
_THOUSANDS = re.compile(rf"{_START}{_WORD}(?P<number>[1-9]\d{{0,2}}{_GROUP}(?P<more>{_GROUP}{{0,3}}))(?!\d)")
_FRACTION = re.compile(rf"{_START}{_WORD}(?P<number>{_NUMBER})/(?P<divisor>[1-9]\d{{0,2}})(?!\d)")
_PERCENTAGE = re.compile(rf"{_START}{_WORD}(?P<number>{_NUMBER}) ?%")
_WITH_UNIT = re.compile(rf"{_START}{_WORD}(?P<number>{_NUMBER})(?:[^\W\d_]|[.,]\d)")
_BACKWARDS = re.compile(rf"{_START}(?P<number>{_NUMBER}){_WORD}(?![^\W_])")
_PLAIN = re.compile(rf"{_START}{_WORD}(?P<number>{_NUMBER})(?!\d)")
_TAKES_NONE = re.compile(rf"{_START}({'|'.join((*SHORTHANDS, *KINDS, *MARKERS, *LINES))})[ _=:]?\d+[.,]\d")


def number_fault(name: str) -> str | None:
    """The end of a sentence that begins "The number in this name"."""
    # With camel case parted, and digits of every width made plain.
    plain = unicodedata.normalize("NFKC", re.sub(r"(?<=[a-z])(?=[A-Z][a-z]+\d)", " ", name)).lower()
    plain = plain.replace("\N{MINUS SIGN}", "-")
    values = read_words(name).values
    if match := _THOUSANDS.search(plain):
        word, whole = match["word"], int(re.sub(r"\D", "", match["number"]))
        if match["more"] or whole <= MOST[word]:  # Otherwise it is a decimal, as in `density1,250`.
            read = f"is read as {values[word]:g}" if word in values else "is not read"
            return f"{read}; write '{word}{whole}'"
    if better := _respelled(plain):
        return f"is not read; write {better!r}"
    if match := _PERCENTAGE.search(plain):
        return f"is not read as a percentage; write '{match['word']}{_value(match) / 100:g}'"
    if match := _FRACTION.search(plain):
        return f"is not read as a fraction; write '{match['word']}{_value(match) / int(match['divisor']):g}'"
    if match := _TAKES_NONE.search(plain):
        return f"is not read: {match[1]} takes none"
    seen: dict[str, str] = {}
    for match in _PLAIN.finditer(plain):
        if match["word"] not in values:
            return f"is not read; write {match[0]!r} as a word of its own"
        if seen.setdefault(match["word"], match[0]) != match[0]:
            return f"is given twice, and {seen[match['word']]!r} is not read"
    return None


def _respelled(name: str) -> str | None:
    if match := _NO_ZERO.search(name):
        return f"{match['word']}0.{match['number']}"
    if match := _POWER.search(name):
        return f"{match['word']}{Decimal(match['number'].replace(',', '.')):f}"
    if match := _WITH_UNIT.search(name) or _BACKWARDS.search(name):
        return match["word"] + match["number"]
    if (match := _APART.search(name)) is None:
        return None
    word, number = "motor spin" if match["motor"] else match["word"], match["number"]
    if not number.startswith("-"):
        return word + number
    if word == "speed":
        return f"speed{number[1:]} heading180"
    if word == "heading":
        return f"heading{_value(match) % 360:g}"
    return f"{word}{number[1:]}" + (" ccw" if word.endswith("spin") else "")


def _value(match: re.Match[str]) -> float:
    return float(match["number"].replace(",", "."))
