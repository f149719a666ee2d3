"""The two-dimensional vector."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from jounce._core import elementary

Pair: TypeAlias = Sequence[float] | np.ndarray[Any, Any]


class Vec2(NamedTuple):
    """An immutable pair of numbers that unpacks like a tuple and does arithmetic like a vector.

    Angles are in degrees, clockwise on screen, with 0 along +x.

    >>> (Vec2(1, 2) + (2, 2)).length
    5.0
    """

    x: float
    y: float

    @classmethod
    def from_polar(cls, length: float, angle: float) -> Vec2:
        """The vector of this length that points along `angle`."""
        return cls(length, 0.0).rotated(angle)

    @property
    def length(self) -> float:
        """The distance from (0, 0)."""
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """The direction, from -180 to 180."""
        return math.degrees(elementary.atan2(self.y, self.x))

    def dot(self, other: Pair) -> float:
        """The scalar product."""
        x, y = other
        return float(self.x * x + self.y * y)

    def cross(self, other: Pair) -> float:
        """The signed area spanned with `other`: positive when `other` lies clockwise of this."""
        x, y = other
        return float(self.x * y - self.y * x)

    def normalized(self) -> Vec2:
        """The same direction at length 1. The zero vector stays zero."""
        length = self.length
        return self / length if length else Vec2(0.0, 0.0)

    def rotated(self, angle: float) -> Vec2:
        """This vector turned clockwise. Quarter turns are exact."""
        quarters, rest = divmod(angle, 90)
        cos, sin = elementary.cos_sin(math.radians(rest))
        for _ in range(int(quarters) % 4):
            cos, sin = -sin, cos
        return Vec2(self.x * cos - self.y * sin + 0.0, self.x * sin + self.y * cos + 0.0)

    def lerp(self, other: Pair, fraction: float) -> Vec2:
        """The point that lies `fraction` of the way to `other`."""
        x, y = other
        return self * (1 - fraction) + (x * fraction, y * fraction)

    def __add__(self, other: Pair) -> Vec2:  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Pair) -> Vec2:
        return self if isinstance(other, int) and other == 0 else self + other  # sum() starts at 0.

    def __sub__(self, other: Pair) -> Vec2:
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Pair) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * float(factor), self.y * float(factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __abs__(self) -> float:
        return self.length

    def __repr__(self) -> str:
        return f"Vec2({self.x!r}, {self.y!r})"
