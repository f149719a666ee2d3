"""Jumps. A player draws between frames too, and would show what lies on the way."""

from __future__ import annotations

import bisect

import numpy as np

from jounce._output.vector.keyframes import Keys, Samples

_SUDDEN = 8  # A jump is this many times the moves before and after it.
_CUT = 0.01  # In frames: how long it then takes.


def jumps_in(rows: Samples, start: int, least: float) -> list[int]:
    """The frames after which a point, or a number, is put further than `least` away."""
    moves = np.pad(np.linalg.norm(np.diff(rows, axis=0), axis=1), 1)
    usual = np.maximum(np.maximum(moves[:-2], moves[2:]) * _SUDDEN, least)
    return [start + frame for frame in np.flatnonzero(moves[1:-1] > usual).tolist()]


def cut(keys: Keys, jumps: list[int]) -> Keys:
    """With each change across one of these made at once, half way between its frames."""
    frames, values, eases = [*keys.frames], [*keys.values], [*keys.eases]
    for jump in jumps:
        at = bisect.bisect(frames, jump)
        if frames[max(at - 1, 0) : at + 1] == [jump, jump + 1]:
            frames[at:at], values[at:at] = [jump + 0.5, jump + 0.5 + _CUT], values[at - 1 : at + 1]
            eases[at - 1 : at] = [None] * 3
    return Keys(frames, values, eases)
