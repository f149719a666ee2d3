"""Argument checks. Each returns the clean value, or raises an error that names the argument."""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from jounce._base.vec2 import Vec2

T = TypeVar("T")

# The largest length, coordinate or speed that is accepted. Beyond it, products overflow the core's floats.
LIMIT = 1e7


def number(name: str, value: Any, *, low: float = -LIMIT, high: float = LIMIT) -> float:
    """A finite number from `low` to `high`."""
    if type(value) is not float:
        try:
            if isinstance(value, str | bytes | bool):
                raise TypeError
            value = float(value)
        except OverflowError:
            raise ValueError(f"{name} must be at most {high:g}") from None
        except TypeError:
            raise TypeError(f"{name} must be a number, not {reprlib.repr(value)}") from None
    result: float = value
    if not math.isfinite(result):
        raise ValueError(f"{name} must be finite, not {result}")
    if result < low:
        raise ValueError(f"{name} must be at least {low:g}, not {result:g}")
    if result > high:
        raise ValueError(f"{name} must be at most {high:g}, not {result:g}")
    return result


def positive(name: str, value: Any, *, high: float = LIMIT) -> float:
    """A finite number above zero."""
    result = number(name, value, low=-math.inf, high=high)
    if result <= 0:
        raise ValueError(f"{name} must be positive, not {result:g}")
    return result


def integer(name: str, value: Any, *, low: int = 0, high: int = 2**31 - 1) -> int:
    """A whole number from `low` to `high`."""
    try:
        if isinstance(value, bool):
            raise TypeError
        result = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}") from None
    if not low <= result <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {reprlib.repr(result)}")
    return result


def flag(name: str, value: Any) -> bool:
    """True or False."""
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


def pair(name: str, value: Any, *, limit: float = LIMIT) -> Vec2:
    """Two finite numbers, from any sequence."""
    try:
        if isinstance(value, str | bytes | set | dict):
            raise TypeError
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of numbers, not {reprlib.repr(value)}") from None
    return Vec2(number(name, x, low=-limit, high=limit), number(name, y, low=-limit, high=limit))


def size(name: str, value: Any) -> Vec2:
    """A positive width and height."""
    width, height = pair(name, value)
    return Vec2(positive(f"the width in {name}", width), positive(f"the height in {name}", height))


def box(name: str, value: Any) -> tuple[float, float, float, float]:
    """The sides of an upright box."""
    if not hasattr(value, "__len__") or len(value) != 4:
        raise TypeError(f"{name} must be (left, top, right, bottom), not {reprlib.repr(value)}")
    left, top, right, bottom = (number(name, side) for side in value)
    if left > right or top > bottom:
        raise ValueError(f"{name} must be (left, top, right, bottom), but its sides are the wrong way round")
    return left, top, right, bottom


def array(name: str, value: Any, shape: tuple[int | None, ...], limit: float = LIMIT) -> NDArray[np.float64]:
    """A new array of finite numbers. None in `shape` is any length."""
    try:
        result = np.array(value)
        if result.dtype.kind not in "iuf":
            raise TypeError
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be an array of numbers, not {reprlib.repr(value)}") from None
    if result.size == 0 and not shape[0]:
        return np.empty((0, *(size or 0 for size in shape[1:])))
    if result.ndim != len(shape) or any(
        want not in (None, size) for want, size in zip(shape, result.shape, strict=True)
    ):
        raise ValueError(f"{name} must have the shape {str(shape).replace('None', 'n')}, not {result.shape}")
    result = result.astype(np.float64)
    if not (np.abs(result) <= limit).all():
        raise ValueError(f"{name} must be finite and within ±{limit:g}")
    return result


def choice(name: str, value: Any, options: Collection[str]) -> str:
    """One of a few words."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {reprlib.repr(value)}")
    return value


def instance(name: str, value: Any, kind: type[T]) -> T:
    """An object of the given class."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {reprlib.repr(value)}")
    return value


def several(name: str, value: Any, *kinds: type[T]) -> list[T]:
    """One, or a list that is not empty."""
    several = list(value) if isinstance(value, Iterable) and not isinstance(value, kinds) else [value]
    if not several:
        raise ValueError(f"{name} must not be empty")
    for each in several:
        if not isinstance(each, kinds):
            names = " or ".join(kind.__name__ for kind in kinds)
            raise TypeError(f"{name} must be of type {names}, or a list of those, not {reprlib.repr(each)}")
    return several


def function(name: str, value: T) -> T:
    """Anything that can be called."""
    if not callable(value):
        raise TypeError(f"{name} must be a function, not {reprlib.repr(value)}")
    return value
