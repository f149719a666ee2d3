"""Keyframes as Lottie's animated properties."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from jounce._output.vector.keyframes import EASE_X, Keys
from jounce._output.vector.lottie.shapes import Json, fixed


def animated(keys: Keys, convert: Callable[[list[float]], list[Any]] = list) -> Json:
    values = [convert(value) for value in keys.values]
    if keys.is_constant:
        return fixed(values[0] if len(values[0]) > 1 else values[0][0])
    frames: list[Json] = [{"t": frame, "s": value} for frame, value in zip(keys.frames, values, strict=True)]
    for frame, ease in zip(frames, keys.eases, strict=False):
        if ease is None:
            frame |= {"o": {"x": 0, "y": 0}, "i": {"x": 1, "y": 1}}
        else:
            # Without a name, rlottie takes curves that agree to two digits for the same one.
            name = "{:.0f}_{:.0f}".format(*(y * 1e4 for y in ease))
            frame |= {"o": {"x": EASE_X[0], "y": ease[0]}, "i": {"x": EASE_X[1], "y": ease[1]}, "n": name}
    return {"a": 1, "k": frames}
