"""Keyframes as Lottie's animated properties."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from jounce._output.vector.keyframes import Keys
from jounce._output.vector.lottie.shapes import Json, fixed

_KEY_LENGTH = 19  # In characters. rlottie cuts off the rest.


def animated(keys: Keys, convert: Callable[[list[float]], list[Any]] = list) -> Json:
    values = [convert(value) for value in keys.values]
    if keys.is_constant:
        return fixed(values[0] if len(values[0]) > 1 else values[0][0])
    frames: list[Json] = [{"t": frame, "s": value} for frame, value in zip(keys.frames, values, strict=True)]
    for frame, ease in zip(frames, keys.eases, strict=False):
        x1, y1, x2, y2 = ease or (0, 0, 1, 1)
        frame |= {"o": {"x": x1, "y": y1}, "i": {"x": x2, "y": y2}}
    return {"a": 1, "k": frames}


class EaseNames:
    """rlottie takes two eases for one if they read alike with two digits, unless they have names."""

    def __init__(self) -> None:
        self._nameless: dict[str, list[float]] = {}  # By rlottie's key.

    def needed_by(self, frame: Json) -> Json:
        """What a keyframe must add. lottie-web shares names across a page, so one tells its whole ease."""
        ease = [frame[end][axis] for end in "io" for axis in "xy"]
        key = "_".join(f"{np.float32(each):.2f}" for each in ease)[:_KEY_LENGTH]
        if self._nameless.setdefault(key, ease) == ease:
            return {}
        return {"n": "_".join(f"{each * 1e4:.0f}" for each in ease)}
