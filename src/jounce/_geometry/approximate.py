"""A polygon with few vertices that stays close to an outline.

Chords are chosen by a shortest path over the outline's points (Imai and Iri's method). Each chord is then
moved sideways into the middle of the curve that it spans, which needs fewer vertices than leaving it inside.
Points are complex numbers, and rings run so that the solid lies on the side of positive cross products.
"""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

Ring: TypeAlias = NDArray[np.complex128]
Indices: TypeAlias = NDArray[np.intp]
Values: TypeAlias = NDArray[np.float64]

_THINNING = 0.06  # The share of the tolerance that is spent on dropping points before the search.
_LONGEST_CHORD = 48  # In points. It keeps the search linear.
# A chord moves out by this share of its bulge. Two thirds would keep the area of an arc.
_OUTWARD = 0.64


def approximate(polygon: shapely.Polygon, tolerance: float, rim: Ring | None = None) -> shapely.Polygon:
    """A valid polygon with the same holes whose boundary is within `tolerance` of this one's, both ways.

    `rim` is an outer ring to use in place of a fitted one.
    """
    for share in (1, 0.6, 0.3):
        thinned = shapely.orient_polygons(shapely.simplify(polygon, _THINNING * share * tolerance))
        rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(thinned)]
        fitted = [_fit(ring[:, 0] + 1j * ring[:, 1], (1 - _THINNING) * share * tolerance) for ring in rings]
        if rim is not None:
            fitted[0] = rim
        shell, *holes = (np.column_stack([ring.real, ring.imag]) for ring in fitted)
        result = shapely.Polygon(shell, holes)
        if result.is_valid:
            return result
    # Rings that touch, or nearly do, cross as soon as they are moved.
    simple = shapely.simplify(polygon, tolerance / 2)
    return simple if isinstance(simple, shapely.Polygon) and simple.is_valid else polygon


def _fit(ring: Ring, tolerance: float) -> Ring:
    if len(ring) <= 4:
        return ring
    edges = np.diff(ring, append=ring[:1])
    lengths = abs(edges)
    before = np.roll(edges, 1)
    sharpness = abs(np.angle(edges * before.conj())) * np.sqrt(np.minimum(lengths, abs(before)))
    start = int(np.argmax(sharpness + 1e-3 * lengths))
    loop = np.concatenate([ring[start:], ring[: start + 1]])
    # A hole much smaller than the tolerance must still keep three corners.
    tolerance = min(tolerance, float(lengths.sum()) / 20)
    kept = _fewest_chords(loop, tolerance)
    while True:
        corners = _balance(loop, kept, tolerance)
        chord = np.repeat(np.arange(len(corners)), np.diff(kept))
        error = _distance(loop[:-1], corners[chord], np.roll(corners, -1)[chord])
        error[kept[:-1]] = 0
        worst = np.maximum.reduceat(error, kept[:-1])[chord]
        strays = np.flatnonzero((error > tolerance) & (error == worst))
        if not len(strays):
            return corners if len(corners) > 2 else ring
        kept = np.union1d(kept, strays)


def _fewest_chords(loop: Ring, tolerance: float) -> Indices:
    """The indices of the points to keep, the first and the last among them."""
    count = len(loop) - 1
    lengths = abs(np.diff(loop))
    arriving: list[list[tuple[int, float]]] = [[(end - 1, 1.0)] for end in range(count + 1)]
    starts = np.arange(count)
    for span in range(2, min(_LONGEST_CHORD, count - 2) + 1):
        starts = starts[starts + span <= count]
        if not len(starts):
            break
        chord = loop[starts + span] - loop[starts]
        length = np.maximum(abs(chord), 1e-300)
        window = starts[:, None] + np.arange(span)
        local = (loop[window] - loop[starts, None]) * (chord.conj() / length)[:, None]
        error = (0.5 * local.imag.max(axis=1) - _OUTWARD * local.imag.min(axis=1)) / tolerance
        overshoot = np.maximum(-local.real.min(axis=1), local.real.max(axis=1) - length)
        # A long straight side keeps its direction, so that things rest level on it.
        side = lengths[window].max(axis=1)
        tilts = (side > 0.6 * length) & (side > 24 * tolerance) & (error > 0.1)
        good = (error <= 0.95) & (overshoot <= tolerance / 2) & ~tilts
        for start, cost in zip(starts[good].tolist(), (1 + 0.3 * error[good] ** 2).tolist(), strict=True):
            arriving[start + span].append((start, cost))
        starts = starts[error <= 1.3]
    totals, previous = [0.0] + [math.inf] * count, [0] * (count + 1)
    for end in range(1, count + 1):
        for start, cost in arriving[end]:
            if totals[start] + cost < totals[end]:
                totals[end], previous[end] = totals[start] + cost, start
    kept = [count]
    while kept[-1]:
        kept.append(previous[kept[-1]])
    return np.array(kept[::-1])


def _balance(loop: Ring, kept: Indices, tolerance: float) -> Ring:
    """The kept points, each moved to where its two shifted chords meet, or as near as it may go."""
    corners = loop[kept[:-1]]
    chords = np.diff(loop[kept])
    inward = 1j * chords / np.maximum(abs(chords), 1e-300)
    chord = np.repeat(np.arange(len(corners)), np.diff(kept))
    depth = ((loop[:-1] - corners[chord]) * inward[chord].conj()).real
    shift = 0.5 * np.maximum.reduceat(depth, kept[:-1]) + _OUTWARD * np.minimum.reduceat(depth, kept[:-1])
    # Damped least squares, in which a long side that is exact already all but refuses to move.
    weight = np.where((np.diff(kept) == 1) & (abs(chords) > 12 * tolerance), 1e4, 1.0)
    xx, xy, yy, pull = (
        term + np.roll(term, 1)
        for term in (
            weight * inward.real**2 + 0.02,
            weight * inward.real * inward.imag,
            weight * inward.imag**2 + 0.02,
            weight * shift * inward,
        )
    )
    move = (yy * pull.real - xy * pull.imag + 1j * (xx * pull.imag - xy * pull.real)) / (xx * yy - xy * xy)
    moved: Ring = corners + move * (tolerance / np.maximum(abs(move), tolerance))
    return moved


def _distance(points: Ring, starts: Ring, ends: Ring) -> Values:
    """From each point to its line segment."""
    along = ends - starts
    fraction = ((points - starts) * along.conj()).real / np.maximum(abs(along) ** 2, 1e-300)
    distances: Values = np.abs(points - starts - np.clip(fraction, 0, 1) * along)
    return distances
