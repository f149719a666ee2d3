"""Easings: functions from the fraction of the time that has passed to the fraction of the way that is done.

Each family comes as `in_*` (starts slowly), `out_*` (ends slowly) and `in_out_*`, with Robert Penner's
curves. All go from 0 to 1, and hold those values outside that range. Any function from float to float can
be used in their place.

>>> out_cubic(0.5)
0.875
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from jounce._base import checks
from jounce._base.arithmetic import power
from jounce._base.oscillator import Oscillator
from jounce._core import elementary

__all__ = [
    "Easing",
    "cubic_bezier",
    "in_back",
    "in_bounce",
    "in_circ",
    "in_cubic",
    "in_elastic",
    "in_expo",
    "in_out_back",
    "in_out_bounce",
    "in_out_circ",
    "in_out_cubic",
    "in_out_elastic",
    "in_out_expo",
    "in_out_quad",
    "in_out_quart",
    "in_out_quint",
    "in_out_sine",
    "in_quad",
    "in_quart",
    "in_quint",
    "in_sine",
    "linear",
    "out_back",
    "out_bounce",
    "out_circ",
    "out_cubic",
    "out_elastic",
    "out_expo",
    "out_quad",
    "out_quart",
    "out_quint",
    "out_sine",
    "spring",
]

Easing: TypeAlias = Callable[[float], float]
"""The type of an easing."""


@dataclass(frozen=True, repr=False)
class _Curve:
    """An easing with exact ends. Unlike a closure it can be pickled with a scene."""

    name: str
    shape: Easing

    def __call__(self, fraction: float) -> float:
        return 0.0 if fraction <= 0 else 1.0 if fraction >= 1 else self.shape(fraction)

    def __repr__(self) -> str:
        return f"jounce.easing.{self.name}"


@dataclass(frozen=True, repr=False)
class _Spring(_Curve):
    oscillator: Oscillator
    duration: float  # The seconds that it takes to settle, which the fraction 1 stands for.


def _family(name: str, shape: Easing, both_ways: Easing | None = None) -> tuple[Easing, Easing, Easing]:
    return (
        _Curve(f"in_{name}", shape),
        _Curve(f"out_{name}", partial(_out, shape)),
        _Curve(f"in_out_{name}", partial(_in_out, both_ways or shape)),
    )


def _out(shape: Easing, t: float) -> float:
    return 1 - shape(1 - t)


def _in_out(shape: Easing, t: float) -> float:
    return shape(2 * t) / 2 if t < 0.5 else 1 - shape(2 - 2 * t) / 2


def _power(exponent: int, t: float) -> float:
    return power(t, exponent)


def _sine(t: float) -> float:
    return 1 - elementary.cos(t * math.pi / 2)


def _expo(t: float) -> float:
    return elementary.exp(elementary.log(2) * 10 * (t - 1))


def _circ(t: float) -> float:
    return 1 - math.sqrt(1 - t * t)


def _back(pull: float, t: float) -> float:
    return t * t * (t + pull * (t - 1))


def _elastic(period: float, t: float) -> float:
    return _expo(t) * elementary.cos(math.tau * (t - 1) / period)


def _bounce(t: float) -> float:
    """A ball that keeps half its speed at each bounce, played backwards. Its first fall takes time 1."""
    time = 2.75 * (1 - t)
    apex, half_flight = 0.0, 1.0
    while time > apex + half_flight:
        apex, half_flight = apex + 1.5 * half_flight, half_flight / 2
    return power(half_flight, 2) - power(time - apex, 2)


_PULL = 1.70158  # Overshoots by a tenth. Half a curve needs 1.525 times as much to do the same.

linear: Easing = _Curve("linear", float)
in_sine, out_sine, in_out_sine = _family("sine", _sine)
in_quad, out_quad, in_out_quad = _family("quad", partial(_power, 2))
in_cubic, out_cubic, in_out_cubic = _family("cubic", partial(_power, 3))
in_quart, out_quart, in_out_quart = _family("quart", partial(_power, 4))
in_quint, out_quint, in_out_quint = _family("quint", partial(_power, 5))
in_expo, out_expo, in_out_expo = _family("expo", _expo)
in_circ, out_circ, in_out_circ = _family("circ", _circ)
in_back, out_back, in_out_back = _family("back", partial(_back, _PULL), partial(_back, 1.525 * _PULL))
in_elastic, out_elastic, in_out_elastic = _family("elastic", partial(_elastic, 0.3), partial(_elastic, 0.45))
in_bounce, out_bounce, in_out_bounce = _family("bounce", _bounce)


def cubic_bezier(x1: float, y1: float, x2: float, y2: float) -> Easing:
    """CSS's `cubic-bezier()`: the curve from (0, 0) to (1, 1) with these two control points.

    >>> round(cubic_bezier(0.25, 0.1, 0.25, 1)(0.5), 4)  # CSS's "ease"
    0.8024
    """
    x1, x2 = checks.number("x1", x1, low=0, high=1), checks.number("x2", x2, low=0, high=1)
    y1, y2 = checks.number("y1", y1), checks.number("y2", y2)
    return _Curve(f"cubic_bezier({x1:g}, {y1:g}, {x2:g}, {y2:g})", partial(_bezier_at, x1, y1, x2, y2))


def _bezier_at(x1: float, y1: float, x2: float, y2: float, x: float) -> float:
    """Newton's method inside a shrinking bracket, which takes over where the curve is vertical."""
    low, high, s = 0.0, 1.0, x
    for _ in range(60):
        error = _bezier(x1, x2, s) - x
        if abs(error) < 1e-15:
            break
        low, high = (low, s) if error > 0 else (s, high)
        slope = 3 * ((1 - s) * (1 - s) * x1 + 2 * s * (1 - s) * (x2 - x1) + s * s * (1 - x2))
        guess = s - error / slope if slope > 0 else low
        s = guess if low < guess < high else (low + high) / 2
    return _bezier(y1, y2, s)


def _bezier(first: float, second: float, s: float) -> float:
    return 3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s


def spring(
    *,
    frequency: float | None = None,
    damping: float | None = None,
    duration: float | None = None,
    bounce: float | None = None,
) -> Easing:
    """A damped spring, from its release until it stays within 0.01% of the goal.

    Give either `frequency` in hertz (default 2) and `damping` (default 0.5; 1 is the least that does not
    overshoot), or `duration` (the period, default 0.5 s) and `bounce` (between -1 and 1, default 0.5; 0 does
    not overshoot). The result's own `duration` is the time that it takes to settle, and `Body.animate` takes
    that long unless it is told otherwise.

    >>> round(spring(frequency=2, damping=0.5).duration, 2)
    1.52
    """
    if duration is not None or bounce is not None:
        if frequency is not None or damping is not None:
            raise TypeError("Give a spring either frequency and damping, or duration and bounce")
        frequency = 1 / checks.number("duration", 0.5 if duration is None else duration, low=1e-3, high=1e3)
        bounce = checks.number("bounce", 0.5 if bounce is None else bounce)
        if not -0.999 <= bounce < 1:
            raise ValueError(f"bounce must be above -1 and below 1, not {bounce:g}")
        damping = 1 - bounce if bounce >= 0 else 1 / (1 + bounce)
    oscillator = Oscillator.read(2 if frequency is None else frequency, 0.5 if damping is None else damping)
    seconds = oscillator.settling_time(1e-4)
    name = f"spring(frequency={oscillator.frequency:g}, damping={oscillator.damping:g})"
    return _Spring(name, partial(_spring_at, oscillator, seconds), oscillator, seconds)


def _spring_at(oscillator: Oscillator, seconds: float, fraction: float) -> float:
    return 1 - oscillator.after(fraction * seconds, 1, 0)[0]
