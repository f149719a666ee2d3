"""Easings as the core takes them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from jounce._base import checks
from jounce._core import engine

_FEWEST_SAMPLES, _MOST_SAMPLES = 256, 16_384  # Of a user's function.
_EDGE = 1e-9  # It is never asked for 0 or 1 themselves.


@dataclass(frozen=True, repr=False)
class Curve:
    """An easing that the core knows."""

    name: str
    core: engine.Easing = field(compare=False)

    def __call__(self, fraction: float) -> float:
        return self.core(float(fraction))

    def __repr__(self) -> str:
        return f"jounce.easing.{self.name}"


@dataclass(frozen=True, repr=False)
class SpringCurve(Curve):
    duration: float  # The seconds that it takes to settle, which the fraction 1 stands for.


def for_core(easing: Callable[[float], float], steps: float) -> engine.Easing:
    """For a change that takes so many steps. A user's function is sampled at each, and evenly in between."""
    if isinstance(easing, Curve):
        return easing.core
    count = min(steps * math.ceil(_FEWEST_SAMPLES / steps), _MOST_SAMPLES) if steps > 1 else _FEWEST_SAMPLES
    fractions = (min(max(index / count, _EDGE), 1 - _EDGE) for index in range(math.ceil(count - _EDGE) + 1))
    return engine.sampled(1 / count, [checks.number("the easing's result", easing(t)) for t in fractions])


def read_oscillator(frequency: float, damping: float) -> engine.Oscillator:
    return engine.oscillator(
        checks.number("frequency", frequency, low=1e-3, high=1e3),
        checks.positive("damping", damping, high=1e3),
    )
