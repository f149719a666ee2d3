"""One chain of cubic curves that follows a ring through all of its shapes.

Between its corners the chain is a Hermite spline in the length at rest, fitted by least squares. Each shape
has the same knots, so a mixture of two shapes has no kink either. Points are complex numbers.
"""

from __future__ import annotations

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._geometry.paths import Points
from jounce._output.vector.keyframes import Places

_EACH = 3  # Samples along each edge of a ring. With the next, they settle a cubic.
_CORNER = 0.7  # In radians. A sharper turn is a corner, however short its edges are.
_KINK = 12  # A turn times its shorter edge, in tolerances. Flattening a curve leaves at most 8.
_LONGEST_RUN = 200  # Edges. The time for a fit grows with the cube of their number.
_PINNED = 1e3  # The weight of a run's ends, which it shares with its neighbours.


class Ring(NamedTuple):
    """A closed outline at rest."""

    samples: Places
    corners: list[int]  # Among the samples, from 0. Empty if it is smooth all round.

    @classmethod
    def of(cls, coordinates: Points, tolerance: float, longest: float) -> Ring:
        """From a polygon that is within `tolerance` of its curves. No edge is left longer than `longest`."""
        points = coordinates @ (1, 1j)
        points = points[:-1][abs(np.diff(points)) > tolerance / 100]  # A shorter edge has no true direction.
        edges = np.roll(points, -1) - points
        before = np.roll(edges, 1)
        turns = abs(np.angle(edges * before.conj()))
        is_corner = (turns > _CORNER) | (turns * np.minimum(abs(edges), abs(before)) > _KINK * tolerance)
        first = int(is_corner.argmax())
        points, edges, is_corner = (np.roll(each, -first) for each in (points, edges, is_corner))
        counts = _EACH * np.ceil(abs(edges) / longest).astype(np.intp)
        starts, edge = counts.cumsum() - counts, np.repeat(np.arange(len(counts)), counts)
        samples = points[edge] + edges[edge] * (np.arange(len(edge)) - starts[edge]) / counts[edge]
        stops = starts[is_corner].tolist() or [0] * (len(samples) > _EACH * _LONGEST_RUN)
        runs = itertools.pairwise([*stops, len(samples)])
        return cls(samples, [at for start, stop in runs for at in range(start, stop, _EACH * _LONGEST_RUN)])

    def fitted(self, places: Places, tolerance: float) -> Places:
        """By shape, curve and point: its start and its two control points. A line's are its ends.

        `places` has a row of the samples for each shape.
        """
        runs = []
        for start, stop in itertools.pairwise([*(self.corners or [0]), len(self.samples)]):
            chosen = np.arange(start, stop + 1) % len(self.samples)
            lengths = np.cumsum([0, *abs(np.diff(self.samples[chosen]))])
            runs.append(_fitted(lengths, places[:, chosen].T, tolerance, is_loop=not self.corners))
        return np.concatenate(runs).transpose(2, 0, 1)


def _fitted(lengths: Points, places: Places, tolerance: float, *, is_loop: bool) -> Places:
    """By curve, point and shape. Knots are added, and moved to where the errors are, until it fits."""
    first, last = places[[0, -1]]
    if not is_loop and abs(first + np.outer(lengths / lengths[-1], last - first) - places).max() <= tolerance:
        return np.array([[first, first, last]])
    allowed = np.arange(0, len(lengths), _EACH)
    wanted = np.linspace(0, lengths[-1], 4 if is_loop else 2)
    while True:
        nearest = np.interp(wanted, lengths[allowed], np.arange(len(allowed))).round().astype(np.intp)
        knots = allowed if len(wanted) >= len(allowed) else allowed[np.unique(nearest)]
        curves, errors = _spline(lengths, knots, places, is_loop=is_loop)
        if errors.max() <= tolerance or len(knots) == len(allowed):
            return curves
        needs = np.cumsum([0, *np.maximum(errors / tolerance, 0.01) ** 0.25])  # Errors go with the 4th power.
        count = max(math.ceil(1.1 * len(wanted)), round(needs[-1]))
        wanted = np.interp(np.linspace(0, needs[-1], count), needs, lengths[knots])


def _spline(
    lengths: Points, knots: NDArray[np.intp], places: Places, *, is_loop: bool
) -> tuple[Places, Points]:
    """The curves, and the largest error of each."""
    spans, rows = np.diff(lengths[knots]), np.arange(len(lengths))
    count = len(knots) - is_loop
    curve = np.minimum(np.searchsorted(knots, rows, "right"), len(spans)) - 1
    t = (lengths - lengths[knots[curve]]) / spans[curve]
    basis = np.zeros((len(rows), count, 2))  # For the place and the derivative at each knot.
    for knot, own, arm in ((curve, 1 - t, t), ((curve + 1) % count, t, t - 1)):
        basis[rows, knot] += np.column_stack([own * own * (3 - 2 * own), own * own * arm * spans[curve]])
    matrix = basis.reshape(len(rows), -1)
    weighted = matrix.T * np.where(rows % rows[-1] == 0, 1 if is_loop else _PINNED, 1)
    solution = _product(np.linalg.solve(weighted @ matrix, weighted), places)
    ends = np.arange(len(knots)) % count
    points, slopes, thirds = solution[0::2][ends], solution[1::2][ends], spans[:, None] / 3
    curves = [points[:-1], points[:-1] + thirds * slopes[:-1], points[1:] - thirds * slopes[1:]]
    errors = np.maximum.reduceat(abs(_product(matrix, solution) - places).max(axis=1), knots[:-1])
    return np.stack(curves, axis=1), errors


def _product(matrix: NDArray[np.floating[Any]], places: Places) -> Places:
    """Not by BLAS, whose threads make thousands of small products several times slower on a busy machine."""
    pairs = np.ascontiguousarray(places).view(float)
    product: Places = np.einsum("ij,jk->ik", matrix, pairs, order="C").view(complex)
    return product
