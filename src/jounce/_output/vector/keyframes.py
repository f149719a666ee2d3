"""Keyframes, and thinning the samples of several numbers to a few that they share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.complexfloating[Any, Any]]  # A point is x + yj.
Ease: TypeAlias = tuple[float, float, float, float]  # The x and y of both control points.

THIRDS = (0.3333, 0.6667)  # Control points at these times make an ease a polynomial in time.


class Keys(NamedTuple):
    """Values at some frames, held before the first and after the last. An ease of None is a straight line."""

    frames: Sequence[float]
    values: list[list[float]]
    eases: list[Ease | None]  # One fewer than the frames.

    @property
    def is_constant(self) -> bool:
        return len(self.frames) == 1

    def is_always(self, value: float) -> bool:
        return self.values == [[value]]


def fit_lines(samples: Samples, start: int, tolerance: float) -> Keys:
    """Keys for rows of numbers that must share their frames, by the Douglas–Peucker method."""
    digits = digits_for(tolerance)
    samples, tolerance = samples.round(digits) + 0.0, tolerance - 0.5 * 10.0**-digits
    if np.ptp(samples, axis=0).max() <= tolerance:
        return Keys([start], [samples[-1].tolist()], [])
    frames, goals = [0], [len(samples) - 1]
    while goals:
        first, last = frames[-1], goals[-1]
        shares = np.arange(last - first + 1)[:, None] / (last - first)
        errors = abs(samples[first] + shares * (samples[last] - samples[first]) - samples[first : last + 1])
        if errors.max() > tolerance:
            goals.append(first + int(errors.max(axis=1).argmax()))
        else:
            frames.append(goals.pop())
    return Keys([start + frame for frame in frames], samples[frames].tolist(), [None] * (len(frames) - 1))


def fit_shapes(places: Places, tolerance: float) -> tuple[list[int], list[Ease | None]]:
    """The rows to keep of many points' places, and the eases that all of them share in between."""
    last = len(places) - 1
    if abs(places - places[last]).max() <= tolerance:
        return [last], []
    frames, eases = [0], list[Ease | None]()
    while (here := frames[-1]) < last:
        good, bad, best = 1, last - here + 1, None
        while bad - good > 1:
            length = min(2 * good, (good + bad) // 2)
            error, ease = _morph(places[here : here + length + 1] - places[here], tolerance)
            good, bad, best = (length, bad, ease) if error <= tolerance else (good, length, best)
        frames.append(here + good)
        eases.append(best)
    return frames, eases


def _morph(moves: Places, tolerance: float) -> tuple[float, Ease | None]:
    """How far the best way from the first row, which is zero, to the last strays from those between."""
    t, chord = np.linspace(0, 1, len(moves)), moves[-1]
    if (error := abs(moves - np.outer(t, chord)).max()) <= tolerance or not chord.any():
        return error, None
    bends = bends_at(t)
    shares = (moves * chord.conj()).real.sum(axis=1) / np.vdot(chord, chord).real
    controls = (np.linalg.lstsq(bends, shares - t, rcond=None)[0] + THIRDS).clip(0, 1).round(3)
    (x1, x2), (y1, y2) = THIRDS, controls.tolist()
    return abs(moves - np.outer(t + bends @ (controls - THIRDS), chord)).max(), (x1, y1, x2, y2)


def bends_at(t: Samples) -> Samples:
    """What raising each control point by 1 adds, along a new second axis."""
    return np.stack([3 * t * (1 - t) ** 2, 3 * t * t * (1 - t)], axis=1)


def digits_for(tolerance: float) -> int:
    """Rounding to so many takes at most an eighth of it."""
    return max(0, math.ceil(-math.log10(tolerance / 4)))
