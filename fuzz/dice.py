"""Choices that the fuzzer's bytes decide, so that a small change of bytes is a small change of input."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_EDGES = (
    *("0", "-0", "1", "-1", ".5", "1e-3", "1e-6", "1e-9", "2e-12", "1e-30", "1e-160", "1e-320"),
    *("90", "180", "360", "89.9999999", "100.0000001", "1e4", "1e5", "1e6", "-1e6", "1e7", "1e9", "-1e9"),
)
_NO_NUMBERS = ("", "1e39", "1e999", "NaN", "Infinity", "-Infinity", "Auto", "1e", "٣", "1_0", "9" * 400)
_CHARACTERS = "\0\t\n \"'&,-.09:<>[\\]eE{}\x7f\xa0İ²\u202e\ud800\U0001f600"


class Dice:
    """When the bytes run out, every choice is the first and nothing happens by chance."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)

    def below(self, count: int) -> int:
        return next(self._bytes, 0) % count

    def one_in(self, count: int) -> bool:
        return self.below(count) == count - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def several(self, most: int, make: Callable[[], str], gap: str = "") -> str:
        return gap.join(make() for _ in range(1 + self.below(most)))

    def number(self) -> str:
        """Mostly on a coarse grid, where points coincide and edges overlap."""
        roll = self.below(256)
        if roll < 244:
            return str((roll + 3) % 11 * 10 if roll < 140 else round((roll - 140) * 1.13, 2))
        return self.pick(_NO_NUMBERS if self.one_in(32) else _EDGES)

    def numbers(self, count: int) -> str:
        return ",".join(self.number() for _ in range(count))

    def damaged(self, text: str) -> str:
        """Now and then, the text with a piece replaced or doubled."""
        while self.one_in(12):
            start = len(text) * self.below(256) // 256
            end = start + self.below(8)
            text = text[:start] + self.pick(["", text[start:end] * 2, self.pick(_CHARACTERS)]) + text[end:]
        return text
