"""Tables of how a particle looks from its birth to its death."""

from __future__ import annotations

import numbers
import reprlib
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.color import Color, parse_color
from jounce._core import particles as native

Curve: TypeAlias = float | Sequence[float] | Callable[[float], float]

_MOMENTS = np.linspace(0, 1, native.LIFE_MOMENTS)


def read_curve(name: str, curve: Any, *, high: float) -> tuple[float, ...]:
    """Evenly spaced values. A function is sampled now, and clamped, since easings overshoot."""
    if callable(curve):
        values = [checks.number(f"the result of {name}", curve(moment)) for moment in _MOMENTS.tolist()]
        return tuple(min(max(value, 0), high) for value in values)
    stops = [curve] if isinstance(curve, numbers.Real) else _stops(name, curve, "numbers")
    return tuple(checks.number(name, stop, low=0, high=high) for stop in stops)


def read_color_stops(name: str, stops: Any) -> tuple[Color | None, ...]:
    return tuple(None if stop is None else parse_color(name, stop) for stop in _stops(name, stops, "colours"))


def read_palette(name: str, colors: Any) -> tuple[Color, ...]:
    """One colour or a list of them; empty for None."""
    if colors is None:
        return ()
    if isinstance(colors, str) or not hasattr(colors, "__len__"):
        return (parse_color(name, colors),)
    stops = _stops(name, colors, "colours")
    return tuple(
        parse_color(name, color) for color in ([colors] if isinstance(stops[0], numbers.Real) else stops)
    )


def life_table(
    colors: Sequence[Color | None], opacities: Sequence[float], sizes: Sequence[float]
) -> NDArray[np.float32]:
    """For each moment: the red, green and blue to add, the share of its own colour, opacity and size."""
    shares = [(0, 0, 0, 1, 1) if color is None else (*color[:3], 0, color.opacity) for color in colors]
    columns = [_sampled(stops) for stops in (*zip(*shares, strict=True), sizes)]
    columns[4] *= _sampled(opacities)
    return np.stack(columns, axis=1).astype(np.float32)


def _sampled(stops: Sequence[float]) -> NDArray[np.float64]:
    return np.interp(_MOMENTS, np.linspace(0, 1, len(stops)), stops)


def _stops(name: str, values: Any, what: str) -> list[Any]:
    if not isinstance(values, Sequence | np.ndarray) or isinstance(values, str | bytes):
        raise TypeError(f"{name} must be a list of {what}, not {reprlib.repr(values)}")
    if len(values) == 0:
        raise ValueError(f"{name} must not be empty")
    return list(values)
