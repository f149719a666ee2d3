"""A random range."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from jounce._base import checks


@dataclass(frozen=True)
class Between:
    """A number that is drawn anew for each particle, evenly from `low` to `high`.

    >>> Between(80, 260)
    Between(low=80.0, high=260.0)
    """

    low: float
    high: float

    def __post_init__(self) -> None:
        low, high = checks.number("low", self.low), checks.number("high", self.high)
        if low > high:
            raise ValueError(f"Between({low:g}, {high:g}) is reversed: write Between({high:g}, {low:g})")
        object.__setattr__(self, "low", low)
        object.__setattr__(self, "high", high)


def read_range(name: str, value: Any, *, low: float = -checks.LIMIT, high: float = checks.LIMIT) -> Between:
    """A number or a `Between` within bounds, as a `Between`."""
    if isinstance(value, tuple | list):
        raise TypeError(f"{name} must be a number, or Between(low, high) for a random one")
    ends = (value.low, value.high) if isinstance(value, Between) else (value, value)
    return Between(*(checks.number(name, end, low=low, high=high) for end in ends))
