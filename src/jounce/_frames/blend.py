"""The moments between two frames."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._frames.frame import Frame, Line, ParticleBatch, View


def blend(first: Frame, second: Frame, share: float) -> Frame:
    """`first`, with all that is also in `second` moved `share` of the way there."""
    if share == 0:
        return first
    state = _mix(first._state, second._state, _shared(first._cast.ids, second._cast.ids), share)
    lines = {line.id: line for line in second._lines}
    batches = {batch.id: batch for batch in second._particles}
    (center, zoom), (next_center, next_zoom) = first._view, second._view
    return replace(
        first,
        time=first.time + share * (second.time - first.time),
        _view=View(center + (next_center - center) * share, zoom + share * (next_zoom - zoom)),
        _state=state,
        _lines=tuple(_blend_line(line, lines.get(line.id), share) for line in first._lines),
        _particles=tuple(_blend_batch(batch, batches.get(batch.id), share) for batch in first._particles),
    )


def travel(first: Frame, second: Frame) -> float:
    """About the farthest that anything moves on screen from one frame to the other, in pixels."""
    moved = blend(first, second, 1)
    change = abs(moved._state - first._state)
    radii = np.array([art.size.length / 2 for art in first._cast.arts])
    sweep = radii * (np.radians(change[:, 2]) * abs(first._state[:, 3]) + change[:, 3])
    shifts = [
        np.hypot(change[:, 0], change[:, 1]) + sweep,
        *(b.points - a.points for a, b in zip(first._lines, moved._lines, strict=True)),
        *(b.positions - a.positions for a, b in zip(first._particles, moved._particles, strict=True)),
    ]
    (center, zoom), (next_center, next_zoom) = first._view, second._view
    farthest = max(float(abs(shift).max(initial=0)) for shift in shifts) + (next_center - center).length
    return farthest * zoom + abs(next_zoom / zoom - 1) * first.size.length / 2


def looks_same(first: Frame, second: Frame) -> bool:
    """True only if both frames give the same picture."""
    return (
        first._cast is second._cast
        and (first.size, first._background, first._view) == (second.size, second._background, second._view)
        and not any(len(batch.serials) for batch in first._particles + second._particles)
        and np.array_equal(first._state[:, :5], second._state[:, :5])
        and len(first._lines) == len(second._lines)
        and all(
            a[2:] == b[2:] and np.array_equal(a.points, b.points)
            for a, b in zip(first._lines, second._lines, strict=True)
        )
    )


def _shared(first: NDArray[Any], second: NDArray[Any]) -> tuple[Any, Any]:
    """The rows of each that hold the ids which both have."""
    if first is second or np.array_equal(first, second):
        return slice(None), slice(None)
    return np.intersect1d(first, second, return_indices=True)[1:]


def _mix(first: NDArray[Any], second: NDArray[Any], rows: tuple[Any, Any], share: float) -> NDArray[Any]:
    mixed, start = first.copy(), first[rows[0]].astype(float)
    values = start + share * (second[rows[1]] - start)
    mixed[rows[0]] = values.round() if first.dtype == np.uint8 else values
    return mixed


def _blend_line(line: Line, later: Line | None, share: float) -> Line:
    if later is None or later.points.shape != line.points.shape:
        return line
    return line._replace(points=line.points + share * (later.points - line.points))


def _blend_batch(batch: ParticleBatch, later: ParticleBatch | None, share: float) -> ParticleBatch:
    if later is None:
        return batch
    rows = _shared(batch.serials, later.serials)
    changes: dict[str, Any] = {
        field: _mix(getattr(batch, field), getattr(later, field), rows, share)
        for field in ("positions", "sizes", "colors", "tails", "angles")
        if getattr(batch, field) is not None
    }
    return batch._replace(**changes)
