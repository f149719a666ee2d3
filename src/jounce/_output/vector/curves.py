"""Thinning one number's samples to a few keyframes with eases between them.

An ease whose control points lie at a third and two thirds of the time is a cubic polynomial in time, so it
follows a parabola exactly. SVG wants both control values between the two ends, so there a curve never turns
back, and a throw has a keyframe at its apex.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._output.vector.keyframes import THIRDS, Ease, Keys, Samples, bends_at, digits_for

_CANDIDATES = 32  # Lengths that are tried at once for the next curve.
_LONGEST = 2048  # Frames in one curve.
_KEPT = 128  # The longest basis that is cached. All up to it take 50 MB.
_OVERSHOOT = 9  # In rises: how far beyond its ends a control value may lie, where that is allowed.
_BREVITY = 0.5  # The share of the room by which a curve that is briefer to write may be worse.
# Times for an ease's control points. Lopsided ones follow a blow just after one key, or just before the next.
_LOPSIDED = (0.5, 0), (1, 0.5), (0, 0.5), (0.5, 1), (0, 0), (1, 1), (0.7, 0.3)
# Such times, and the digits of the points' values; from the longest to write to the briefest.
_KINDS = (*THIRDS, 4), (0.33, 0.67, 2), *((*times, 2) for times in _LOPSIDED), (0.3, 0.7, 1)


def fit_curves(samples: Samples, start: int, tolerance: float) -> Keys:
    """Keys for a number that is sampled at each frame from `start` on."""
    return fit_within(samples, start, np.full(2 * len(samples) - 1, tolerance), may_overshoot=False)[0]


def fit_within(samples: Samples, start: int, room: Samples, *, may_overshoot: bool) -> tuple[Keys, Samples]:
    """Keys that stray by at most `room` in each half frame, and by how much they do."""
    # The half frames keep a curve from swinging between its samples.
    times, values = np.arange(len(room)) / 2, samples.round(digits_for(room.min())) + 0.0
    halves = np.interp(times, times[::2], samples)
    if ((errors := abs(halves - values[-1])) <= room).all():
        return Keys([start], [[float(values[-1])]], []), errors
    changes = np.flatnonzero(np.diff(values))
    errors = abs(halves - np.interp(times, times[::2], values))
    frames, eases = [int(changes[0])], list[Ease | None]()
    while (here := frames[-1]) <= changes[-1]:
        if abs(values[-1] - values[here]) <= room[-1] / 2:  # What is left may be a creep that needs no key.
            rest = abs(halves[2 * here :] - values[here])
            if (rest <= room[2 * here :]).all():
                errors[2 * here :] = rest
                break
        end = min(changes[-1] + 1, here + _LONGEST)
        ahead = slice(2 * here, 2 * end + 1)
        stretch = _Stretch(halves[ahead] - values[here], values[here : end + 1] - values[here], room[ahead])
        length, ease, strays = _longest_curve(stretch, may_overshoot)
        if (still := int(changes[changes.searchsorted(here)]) - here) >= length:
            length, ease = still, None
        else:
            errors[ahead][: len(strays)] = strays
        frames.append(here + length)
        eases.append(ease)
    return Keys([start + frame for frame in frames], values[frames, None].tolist(), eases), errors


class _Stretch(NamedTuple):
    """What follows a key, measured from its value."""

    halves: Samples
    values: Samples  # For each whole frame: what a key there would have.
    room: Samples


class _Basis(NamedTuple):
    """By candidate length, kind of ease and half frame; zero beyond the length. The last kind is a line."""

    lengths: NDArray[np.intp]
    inside: NDArray[np.bool_]
    times: Samples  # By kind: those of its control points.
    units: Samples  # By kind: 1 over what their values are rounded to.
    shares: Samples  # Of the rise, if both those values are 0.
    bends: Samples  # What each adds, along an axis before the half frames.
    solver: Samples  # The pseudo-inverse of `bends`, for least squares.


def _basis(window: int) -> _Basis:
    """Only short curves are of all kinds, since few long ones could be."""
    kinds = np.array([*(_KINDS if window <= _CANDIDATES else _KINDS[:1]), (0, 1, 0)])
    lengths = np.unique(np.linspace(1, window, _CANDIDATES).round().astype(np.intp))
    t = np.arange(2 * window + 1) / (2 * lengths[:, None])
    inside, places = t <= 1, np.linspace(0, 1, 4097)
    u = np.stack(
        [np.interp(t * inside, bends_at(places) @ each + places**3, places) for each in kinds[:, :2]], 1
    )
    shares, bends = u**3, np.moveaxis(bends_at(u), 1, 2)
    shares[:, -1], bends[:, -1] = t * inside, 0
    solver = np.linalg.inv(bends @ bends.swapaxes(2, 3) + 1e-12 * np.eye(2)) @ bends
    return _Basis(lengths, inside[:, None], kinds[:, :2], 10 ** kinds[:, 2:], shares, bends, solver)


_kept_basis = functools.cache(_basis)


def _until_turn(halves: Samples, tolerance: float) -> int:
    """The frames up to the first peak or trough that no curve can get past."""
    fallen = np.maximum.accumulate(halves) - halves > 2 * tolerance
    risen = halves - np.minimum.accumulate(halves) > 2 * tolerance
    if not (fallen.any() and risen.any()):
        return len(halves) // 2
    fall, rise = fallen.argmax(), risen.argmax()
    return max(1, int(halves[:fall].argmax() if rise < fall else halves[:rise].argmin()) // 2)


def _longest_curve(stretch: _Stretch, may_overshoot: bool) -> tuple[int, Ease | None, Samples]:
    """The most frames that one curve covers, the briefest such curve, and how far it strays."""
    halves, values, room = stretch
    remaining = len(halves) // 2 if may_overshoot else _until_turn(halves, room.max())
    spare, window = _OVERSHOOT * may_overshoot, _CANDIDATES
    best: tuple[int, Ease | None, Samples] = 0, None, halves[:0]
    while True:
        window = min(window, remaining)
        basis, seen = (_kept_basis if window <= _KEPT else _basis)(window), slice(2 * window + 1)
        rises = values[basis.lengths, None, None]
        gaps = halves[seen] * basis.inside - rises * basis.shares
        controls = np.einsum("ckps,cks->ckp", basis.solver, gaps) / np.where(rises, rises, np.inf)
        controls = np.rint(controls.clip(-spare, 1 + spare) * basis.units) / basis.units + 0.0
        errors = abs(gaps - np.einsum("ckp,ckps->cks", rises * controls, basis.bends))
        misses = (errors / room[seen]).max(axis=2)
        row = np.flatnonzero(misses.min(axis=1) <= 1)[-1]
        kind = np.flatnonzero(misses[row] <= min(misses[row].min() + _BREVITY, 1))[-1]
        if (length := int(basis.lengths[row])) > best[0]:
            (x1, x2), (y1, y2) = basis.times[kind].tolist(), controls[row, kind].tolist()
            ease = None if kind == len(basis.times) - 1 else (x1, y1, x2, y2)
            best = length, ease, errors[row, kind, : 2 * length + 1]
        if window == remaining or best[0] < window * 3 // 4:
            return best
        window *= 4
