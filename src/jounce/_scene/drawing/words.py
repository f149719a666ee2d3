"""The words that give an object its role.

They are a stored format: drawings depend on each word, number and default here, so none may change.
A number that stands apart is never a value, because editors add such numbers to keep names unique.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from jounce._base.errors import ArtError

KINDS = ("static", "decor")
MARKERS = ("motor", "hinge", "weld")  # A motor is a hinge, so it comes first.
LINES = ("rope", "rod", "spring")

# The words that take a number, and the most that each may be.
MOST = {
    "bounce": 1,
    "friction": 10,
    "density": 1000,
    "speed": 100_000,
    "heading": 360,
    "spin": 100_000,
    "frequency": 30,
}
_NEVER_ZERO = ("density", "frequency")
SHORTHANDS = {
    "bouncy": ("bounce", 0.8),
    "slippery": ("friction", 0),
    "heavy": ("density", 5),
    "weightless": ("weightless", 1),
    "waiting": ("waiting", 1),
    "ccw": ("ccw", 1),
}
# Later words follow `jn`, which no ordinary name has. Each has the most that its number may be, or None.
PREFIXED = {
    "jn-oneway": None,
    "jn-conveyor": 100_000,
    "jn-mass": 10_000_000,
    "jn-plane": 20,
    "jn-gear": 1000,
    "jn-ratchet": None,
    "jn-trail": None,
    "jn-forces": None,
    "jn-liquid": 1,
    "jn-soft": 1,
}
_NEED_NUMBERS = ("jn-mass", "jn-plane")
_NO_NUMBER = 0  # The value of one that is written without. No number of theirs may be 0.
_FIXED = ("jn-oneway", "jn-conveyor")  # These make a body static, if no word gives it a kind.
_FILLERS = ("", "layer", "copy")
_PREFIX = rf"jn[ _-](?=(?:{'|'.join(word[3:] for word in PREFIXED)})(?![^\W_0-9]))"
_TOKEN = re.compile(rf"(?:{_PREFIX})?(?:[^\W_]|(?<=[0-9])[.,](?=[0-9]))+")
_WORD_AND_NUMBER = re.compile(r"([a-z-]*)([0-9]+(?:[.,][0-9]+)?)?")


class Words(NamedTuple):
    kind: str | None = None  # One of KINDS, or "liquid".
    joint: str | None = None  # One of MARKERS or LINES.
    values: Mapping[str, float] = {}
    is_bare: bool = False  # The name has no ordinary word, so nobody wrote it by accident.

    @property
    def is_role(self) -> bool:
        """Whether they say how a body behaves. A heading alone does nothing, and often names a text."""
        return bool(self.kind or self.values.keys() - {"heading"})

    def within(self, outer: Words) -> Words:
        """These words, with what they leave open taken from a layer or group."""
        inherited = outer.joint if outer.is_bare and not self.kind else None
        joint = self.joint or inherited
        is_bare = self.is_bare if self.joint else bool(inherited)
        return Words(self.kind or outer.kind, joint, {**outer.values, **self.values}, is_bare)


@functools.lru_cache(maxsize=4096)
def read_words(name: str | None) -> Words:
    found: set[str] = set()
    values: dict[str, float] = {}
    is_bare = True
    for token in _TOKEN.findall((name or "").lower()):
        match = _WORD_AND_NUMBER.fullmatch(re.sub("[ _]", "-", token))
        word, digits = match.groups() if match else (token, None)
        if word in PREFIXED:
            if digits and PREFIXED[word]:
                values[word] = _value(word, digits, name or "")
            elif word not in _NEED_NUMBERS:
                values[word] = _NO_NUMBER
        elif word in MOST and digits:
            values[word] = _value(word, digits, name or "")
        elif word in SHORTHANDS:
            values.setdefault(*SHORTHANDS[word])
        elif word in KINDS or word.removesuffix("s") in (*MARKERS, *LINES):
            found.add(word.removesuffix("s"))
        elif word not in _FILLERS:
            is_bare = False
    kind = next((word for word in reversed(KINDS) if word in found), None)
    kind = kind or ("static" if values.keys() & _FIXED else None)
    kind = kind or ("liquid" if "jn-liquid" in values else None)
    joint = next((word for word in (*MARKERS, *LINES) if word in found and not kind), None)
    return Words(kind, joint, values, is_bare)


def _value(word: str, digits: str, name: str) -> float:
    """An x:Name cannot hold a point, so a leading zero stands for one: 08 is 0.8."""
    text = digits.replace(",", ".")
    value = float(text if "." in text or text[0] != "0" or word == "heading" else f"0.{text[1:]}")
    most, is_never_zero = PREFIXED.get(word) or MOST[word], word in (*_NEVER_ZERO, *PREFIXED)
    if value > most or (value == 0 and is_never_zero):
        least = "above 0" if is_never_zero else "at least 0"
        raise ArtError(
            f"In the name {name[:80]!r}, {word} must be {least} and at most {most:,}. "
            f"Write a half as {word}0.5 or {word}05."
        )
    return value
