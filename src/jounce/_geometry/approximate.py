"""A polygon with few vertices that stays close to an outline.

Chords are chosen by a shortest path over the outline's points (Imai and Iri's method). Each chord is then
moved sideways into the middle of the curve that it spans, which needs fewer vertices than leaving it inside.
Points are complex numbers, and rings run so that the solid lies on the side of positive cross products.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import TINY, cross, dot, moduli, rolled, unit
from jounce._geometry.stack import simplified

Ring: TypeAlias = NDArray[np.complex128]
Indices: TypeAlias = NDArray[np.intp]
Values: TypeAlias = NDArray[np.float64]

_THINNING = 0.06  # The share of the tolerance that is spent on dropping points before the search.
_LONG_SIDE, _LONG_SIDE_SHARE = 20, 0.7  # In px, and of a chord.
_LONGEST_CHORD = 48  # In points. It keeps the search linear.
# A chord moves out by this share of its bulge. Two thirds would keep the area of an arc.
_OUTWARD = 0.64


class Circle(NamedTuple):
    centre: complex
    radius: float


class Fit(NamedTuple):
    """One ring of the polygon, and the outline that it stands for."""

    corners: Ring
    loop: Ring  # The outline, with its first point again at the end.
    kept: Indices  # Where in `loop` each corner comes from, and then its end.
    circle: Circle | None = None  # If the outline is one.

    @classmethod
    def exact(cls, ring: Ring) -> Fit:
        return cls(ring, np.append(ring, ring[:1]), np.arange(len(ring) + 1))


def approximate(polygon: shapely.Polygon, tolerance: float, rim: Ring | None = None) -> list[Fit]:
    """The rings of a valid polygon with the same holes that is within `tolerance` of this one, both ways.

    `rim` is an outer ring to use in place of a fitted one.
    """
    for share in (1, 0.6, 0.3):
        rings = _rings(simplified(polygon, _THINNING * share * tolerance))
        fits = [_fit(ring, (1 - _THINNING) * share * tolerance) for ring in rings]
        if rim is not None:
            fits[0] = Fit.exact(rim)
        if polygon_of(fits).is_valid:
            return fits
    # Rings that touch, or nearly do, cross as soon as they are moved.
    simple = simplified(polygon, tolerance / 2)
    is_usable = isinstance(simple, shapely.Polygon) and simple.is_valid
    return [Fit.exact(ring) for ring in _rings(simple if is_usable else polygon)]


def polygon_of(fits: Sequence[Fit]) -> shapely.Polygon:
    shell, *holes = (np.column_stack([fit.corners.real, fit.corners.imag]) for fit in fits)
    return shapely.Polygon(shell, holes)


def _rings(polygon: shapely.Geometry) -> list[Ring]:
    rings = (
        shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(shapely.orient_polygons(polygon))
    )
    return [ring[:, 0] + 1j * ring[:, 1] for ring in rings]


def _fit(ring: Ring, tolerance: float) -> Fit:
    if len(ring) <= 4:
        return Fit.exact(ring)
    edges = np.diff(ring, append=ring[:1])
    lengths = moduli(edges)
    along = unit(edges)
    sharpness = moduli(along - rolled(along, 1)) * np.sqrt(np.minimum(lengths, rolled(lengths, 1)))
    start = int(np.argmax(sharpness + 1e-3 * lengths))
    loop = np.concatenate([ring[start:], ring[: start + 1]])
    # A hole much smaller than the tolerance must still keep three corners.
    tolerance = min(tolerance, float(lengths.sum()) / 20)
    kept = _fewest_chords(loop, tolerance)
    while True:
        corners = _balance(loop, kept, tolerance)
        chord = np.repeat(np.arange(len(corners)), np.diff(kept))
        error = _distance(loop[:-1], corners[chord], rolled(corners, -1)[chord])
        error[kept[:-1]] = 0
        worst = np.maximum.reduceat(error, kept[:-1])[chord]
        strays = np.flatnonzero((error > tolerance) & (error == worst))
        if not len(strays):
            return Fit(corners, loop, kept) if len(corners) > 2 else Fit.exact(ring)
        kept = np.union1d(kept, strays)


def _fewest_chords(loop: Ring, tolerance: float) -> Indices:
    """The indices of the points to keep, the first and the last among them."""
    count = len(loop) - 1
    lengths = moduli(np.diff(loop))
    arriving: list[list[tuple[int, float]]] = [[(end - 1, 1.0)] for end in range(count + 1)]
    starts = np.arange(count)
    for span in range(2, min(_LONGEST_CHORD, count - 2) + 1):
        starts = starts[starts + span <= count]
        if not len(starts):
            break
        chord = loop[starts + span] - loop[starts]
        length = np.maximum(moduli(chord), TINY)
        window = np.arange(span)[:, None] + starts  # A column each, since NumPy reduces short rows slowly.
        along, offsets = chord / length, loop[window] - loop[starts]
        ahead, depth = dot(along, offsets), cross(along, offsets)
        error = (0.5 * depth.max(axis=0) - _OUTWARD * depth.min(axis=0)) / tolerance
        overshoot = np.maximum(-ahead.min(axis=0), ahead.max(axis=0) - length)
        # A long straight side keeps its direction, so that things rest level on it.
        side = lengths[window].max(axis=0)
        tilts = (side > 0.6 * length) & (side > 24 * tolerance) & (error > 0.1)
        # A very long one ends where it really does, so that a curve which follows it is fitted truly.
        tilts |= (side > _LONG_SIDE_SHARE * length) & (side > _LONG_SIDE)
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
    inward = 1j * unit(chords)
    chord = np.repeat(np.arange(len(corners)), np.diff(kept))
    depth = dot(loop[:-1] - corners[chord], inward[chord])
    shift = 0.5 * np.maximum.reduceat(depth, kept[:-1]) + _OUTWARD * np.minimum.reduceat(depth, kept[:-1])
    # Damped least squares, in which a long side that is exact already all but refuses to move.
    weight = np.where((np.diff(kept) == 1) & (moduli(chords) > 12 * tolerance), 1e4, 1.0)
    xx, xy, yy, pull = (
        term + rolled(term, 1)
        for term in (
            weight * inward.real**2 + 0.02,
            weight * inward.real * inward.imag,
            weight * inward.imag**2 + 0.02,
            weight * shift * inward,
        )
    )
    move = (yy * pull.real - xy * pull.imag + 1j * (xx * pull.imag - xy * pull.real)) / (xx * yy - xy * xy)
    moved: Ring = corners + move * (tolerance / np.maximum(moduli(move), tolerance))
    return moved


def _distance(points: Ring, starts: Ring, ends: Ring) -> Values:
    """From each point to its line segment."""
    along = ends - starts
    fraction = dot(points - starts, along) / np.maximum(dot(along, along), TINY)
    return moduli(points - starts - np.clip(fraction, 0, 1) * along)
