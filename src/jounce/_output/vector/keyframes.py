"""Thinning a value's samples to a few keyframes.

An easing curve whose control points lie at a third and two thirds of the time is a cubic polynomial in time,
so it follows a parabola exactly. SVG wants both control values between the two ends, so a curve never turns
back, and a throw has a keyframe at its apex.
"""

from __future__ import annotations

import functools
import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.complexfloating[Any, Any]]  # A point is x + yj.
Ease: TypeAlias = tuple[float, float]  # The y of both control points.

EASE_X = (0.3333, 0.6667)
_CANDIDATES = 32  # Lengths that are tried at once for the next curve.
_LONGEST = 2048  # Frames in one curve.
_KEPT = 128  # The longest basis that is cached. All up to it take 22 MB.


class Keys(NamedTuple):
    """Values at some frames, held before the first and after the last. An ease of None is a straight line."""

    frames: list[int]
    values: list[list[float]]
    eases: list[Ease | None]  # One fewer than the frames.

    @property
    def is_constant(self) -> bool:
        return len(self.frames) == 1

    def is_always(self, value: float) -> bool:
        return self.values == [[value]]


def fit_curves(samples: Samples, start: int, tolerance: float) -> Keys:
    """Keys for one number, sampled at each frame from `start` on."""
    samples, tolerance = _rounded(samples, tolerance)
    if np.ptp(samples) <= tolerance:
        return Keys([start], [[float(samples[-1])]], [])
    changes = np.flatnonzero(np.diff(samples))
    # The half frames keep a curve from swinging between its samples.
    halves = np.interp(np.arange(2 * len(samples) - 1) / 2, np.arange(len(samples)), samples)
    frames, eases = [int(changes[0])], list[Ease | None]()
    while (here := frames[-1]) <= changes[-1]:
        length, ease = _longest_curve(halves[2 * here : 2 * changes[-1] + 3], tolerance)
        if (still := int(changes[np.searchsorted(changes, here)]) - here) >= length:
            length, ease = still, None
        frames.append(here + length)
        eases.append(ease)
    return Keys([start + frame for frame in frames], samples[frames, None].tolist(), eases)


def fit_lines(samples: Samples, start: int, tolerance: float) -> Keys:
    """Keys for rows of numbers that must share their frames, by the Douglas–Peucker method."""
    samples, tolerance = _rounded(samples, tolerance)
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
    bends = _bends(t)
    shares = (moves * chord.conj()).real.sum(axis=1) / np.vdot(chord, chord).real
    controls = (np.linalg.lstsq(bends, shares - t, rcond=None)[0] + EASE_X).clip(0, 1).round(3)
    first, second = controls.tolist()
    return abs(moves - np.outer(t + bends @ (controls - EASE_X), chord)).max(), (first, second)


def _bends(t: Samples) -> Samples:
    """What raising each control point by 1 adds, along a new second axis."""
    return np.stack([3 * t * (1 - t) ** 2, 3 * t * t * (1 - t)], axis=1)


def _rounded(samples: Samples, tolerance: float) -> tuple[Samples, float]:
    """The samples with no more digits than they need, and the tolerance that is left."""
    digits = max(0, math.ceil(-math.log10(tolerance / 4)))
    return samples.round(digits) + 0.0, tolerance - 0.5 * 10.0**-digits


class _Basis(NamedTuple):
    """A row for each candidate length and a column for each half frame; zero beyond a row's length."""

    lengths: NDArray[np.intp]
    inside: NDArray[np.bool_]
    shares: Samples
    bends: Samples  # (candidates, 2, half frames).
    solver: Samples  # The pseudo-inverse of `bends`, for least squares.


def _basis(window: int) -> _Basis:
    lengths = np.unique(np.linspace(1, window, _CANDIDATES).round().astype(np.intp))
    t = np.arange(2 * window + 1) / (2 * lengths[:, None])
    inside = t <= 1
    t = t * inside
    bends = _bends(t)
    solver = np.linalg.inv(bends @ bends.transpose(0, 2, 1) + 1e-12 * np.eye(2)) @ bends
    return _Basis(lengths, inside, t, bends, solver)


_kept_basis = functools.cache(_basis)


def _until_turn(halves: Samples, tolerance: float) -> int:
    """The frames up to the first peak or trough that no curve can get past."""
    fallen = np.maximum.accumulate(halves) - halves > 2 * tolerance
    risen = halves - np.minimum.accumulate(halves) > 2 * tolerance
    if not (fallen.any() and risen.any()):
        return len(halves) // 2
    fall, rise = fallen.argmax(), risen.argmax()
    return max(1, int(halves[:fall].argmax() if rise < fall else halves[:rise].argmin()) // 2)


def _longest_curve(halves: Samples, tolerance: float) -> tuple[int, Ease | None]:
    """The most frames that one curve covers from the first sample on, and that curve."""
    remaining, window = _until_turn(halves[: 2 * _LONGEST + 1], tolerance), _CANDIDATES
    best: tuple[int, Ease | None] = (1, None)
    while True:
        window = min(window, remaining)
        basis = (_kept_basis if window <= _KEPT else _basis)(window)
        offsets = halves[: basis.shares.shape[1]] - halves[0]
        rises = offsets[2 * basis.lengths, None]
        gaps = (offsets - rises * basis.shares) * basis.inside
        lifts = np.einsum("cks,cs->ck", basis.solver, gaps) / np.where(rises, rises, np.inf)
        controls = (lifts + EASE_X).clip(0, 1).round(4)
        errors = abs(gaps - np.einsum("ck,cks->cs", rises * (controls - EASE_X), basis.bends)).max(axis=1)
        straight = abs(gaps).max(axis=1) <= tolerance
        # Writing a third with four digits shifts the time by 1e-5 of the length, at thrice the mean speed.
        row = np.flatnonzero(straight | (errors + 3e-5 * abs(rises[:, 0]) <= tolerance))[-1]
        if basis.lengths[row] >= best[0]:
            first, second = controls[row].tolist()
            best = int(basis.lengths[row]), None if straight[row] else (first, second)
        if window == remaining or best[0] < window * 3 // 4:
            return best
        window *= 4
