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
from typing import TypeAlias

from jounce._base import checks
from jounce._base.curves import Curve, SpringCurve, read_oscillator
from jounce._core import engine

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


def _family(name: str) -> tuple[Easing, Easing, Easing]:
    family = engine.Family[name]
    return (
        Curve(f"in_{name}", engine.penner(family, True, False)),
        Curve(f"out_{name}", engine.penner(family, False, True)),
        Curve(f"in_out_{name}", engine.penner(family, True, True)),
    )


linear: Easing = Curve("linear", engine.penner(engine.Family.linear, True, False))
in_sine, out_sine, in_out_sine = _family("sine")
in_quad, out_quad, in_out_quad = _family("quad")
in_cubic, out_cubic, in_out_cubic = _family("cubic")
in_quart, out_quart, in_out_quart = _family("quart")
in_quint, out_quint, in_out_quint = _family("quint")
in_expo, out_expo, in_out_expo = _family("expo")
in_circ, out_circ, in_out_circ = _family("circ")
in_back, out_back, in_out_back = _family("back")
in_elastic, out_elastic, in_out_elastic = _family("elastic")
in_bounce, out_bounce, in_out_bounce = _family("bounce")


def cubic_bezier(x1: float, y1: float, x2: float, y2: float) -> Easing:
    """CSS's `cubic-bezier()`: the curve from (0, 0) to (1, 1) with these two control points.

    >>> round(cubic_bezier(0.25, 0.1, 0.25, 1)(0.5), 4)  # CSS's "ease"
    0.8024
    """
    x1, x2 = checks.number("x1", x1, low=0, high=1), checks.number("x2", x2, low=0, high=1)
    y1, y2 = checks.number("y1", y1), checks.number("y2", y2)
    return Curve(f"cubic_bezier({x1:g}, {y1:g}, {x2:g}, {y2:g})", engine.bezier(x1, y1, x2, y2))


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
    frequency, damping = 2 if frequency is None else frequency, 0.5 if damping is None else damping
    oscillator = read_oscillator(frequency, damping)
    seconds = _settling_time(oscillator, float(frequency), float(damping))
    name = f"spring(frequency={float(frequency):g}, damping={float(damping):g})"
    return SpringCurve(name, engine.spring(oscillator, seconds), seconds)


def _settling_time(oscillator: engine.Oscillator, frequency: float, damping: float) -> float:
    """When a spring that is let go at offset 1 has too little energy left to pass 0.01% of that again."""

    def is_settled(seconds: float) -> bool:
        offset, velocity = engine.swing(oscillator, seconds)
        return math.hypot(offset, velocity / (math.tau * frequency)) <= 1e-4

    low, high = 0.0, 1 / frequency
    while not is_settled(high):
        low, high = high, 2 * high
        if high > checks.LIMIT:
            raise ValueError(f"A spring with damping {damping:g} takes too long to settle")
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if is_settled(middle) else (middle, high)
    return high
