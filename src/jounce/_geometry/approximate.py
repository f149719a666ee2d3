"""A polygon with few vertices that stays close to an outline.

Chords are chosen by a shortest path over the outline's points (Imai and Iri's method). Each chord is then
moved sideways into the middle of the curve that it spans, which needs fewer vertices than leaving it inside.
Points are complex numbers, and rings run so that the solid lies on the side of positive cross products.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import TINY, cross, dot, moduli, unit
from jounce._geometry.rings import Geometries, Indices, Ring, Rings, Values, pairs, points_of
from jounce._geometry.stack import simplified

_THINNING = 0.06  # The share of the tolerance that is spent on dropping points before the search.
STRAIGHT_LEAD = 2.5  # A line stays straight beside a curve whose lines are this many times shorter.
_SHORTEST_LINE, _LEAST_TURN = 3, 1e-3  # In px, and in radians.
_LONG_SIDE, _LONG_SIDE_SHARE = 20, 0.7  # In px, and of a chord.
_LONGEST_CHORD = 48  # In points. It keeps the search linear.
_BLOCK = 512  # Points whose chords are tried at once. It bounds the memory.
# The spans that are tried at once. Most chords end within the first lot.
_SPANS = np.split(np.arange(2, _LONGEST_CHORD + 1)[:, None], [8, 14, 22, 34])
_IS_SPANNED = np.tri(_LONGEST_CHORD, dtype=np.float32).T[..., None]  # By point and by chord.
_FEWEST_FITTED = 5  # Points of a ring.
# A chord moves out by this share of its bulge. Two thirds would keep the area of an arc.
_OUTWARD = 0.64

_Rough: TypeAlias = NDArray[np.float32]


class Circle(NamedTuple):
    centre: complex
    radius: float


class Fit(NamedTuple):
    """One ring of the polygon, and the outline that it stands for."""

    corners: Ring
    points: Ring  # The outline.
    kept: Indices  # Where in `points` each corner comes from. The first is 0.
    circle: Circle | None = None  # If the outline is one.

    @classmethod
    def exact(cls, ring: Ring) -> Fit:
        return cls(ring, ring, np.arange(len(ring)))


def approximate(
    polygons: Geometries, tolerances: Values, rims: Sequence[Ring | None]
) -> tuple[list[list[Fit]], Geometries]:
    """Valid polygons with the same holes, each within its tolerance both ways: as rings, and as geometries.

    The polygons must be oriented. A rim is an outer ring to use in place of a fitted one. No result depends
    on the other polygons.
    """
    fits: list[list[Fit]] = [[] for _ in polygons]
    results, left = np.empty_like(polygons), np.arange(len(polygons))
    for share in (1, 0.6, 0.3):
        points, rings, owners = _thinned(polygons[left], _THINNING * share * tolerances[left])
        found = iter(_fits(points, rings, (1 - _THINNING) * share * tolerances[left[owners]]))
        for index, count in zip(left.tolist(), np.bincount(owners).tolist(), strict=True):
            fits[index] = list(itertools.islice(found, count))
            if (rim := rims[index]) is not None:
                fits[index][0] = Fit.exact(rim)
        corners = [fit.corners for index in left.tolist() for fit in fits[index]]
        ring_of = np.arange(len(corners)).repeat(list(map(len, corners)))
        borders = shapely.linearrings(pairs(np.concatenate(corners)), indices=ring_of)
        results[left] = shapely.polygons(np.asarray(borders), indices=owners)
        left = left[~shapely.is_valid(results[left])]
        if not len(left):
            break
    for index in left.tolist():  # Rings that touch, or nearly do, cross as soon as they are moved.
        simple = simplified(polygons[index], tolerances[index] / 2)
        is_usable = isinstance(simple, shapely.Polygon) and simple.is_valid
        results[index] = shapely.orient_polygons(simple if is_usable else polygons[index])
        points, rings = points_of(shapely.get_rings(results[index]))
        fits[index] = list(map(Fit.exact, rings.split(points)))
    return fits, results


def _thinned(polygons: Geometries, tolerances: Values) -> tuple[Ring, Rings, Indices]:
    """Their rings with fewer points, which may make them cross, and the polygon of each ring.

    A straight line keeps its ends where it runs into a curve, or it would tilt and bulge.
    """
    borders, owners = shapely.get_rings(polygons, return_index=True)
    points, rings = points_of(borders)
    numbered = shapely.linearrings(
        np.column_stack([pairs(points), np.arange(len(points))]), indices=rings.owners
    )
    thinned = simplified(numbered, tolerances[owners], preserve_topology=False)
    is_kept = (shapely.get_num_coordinates(thinned) <= 3)[rings.owners]
    is_kept[shapely.get_coordinates(thinned, include_z=True)[:, 2].astype(np.intp)] = True
    edges = points[rings.following] - points
    shorter, longer = np.sort([lengths := moduli(edges), lengths[rings.preceding]], axis=0)
    turns = abs(cross(edges, edges[rings.preceding])) > _LEAST_TURN * longer * (shorter + _LEAST_TURN)
    is_kept |= turns & (longer > np.maximum(STRAIGHT_LEAD * shorter, _SHORTEST_LINE))
    return points[is_kept], Rings(np.bincount(rings.owners[is_kept])), owners


def _fits(points: Ring, rings: Rings, tolerances: Values) -> list[Fit]:
    is_fitted = rings.counts >= _FEWEST_FITTED
    found = _fitted(points[is_fitted[rings.owners]], Rings(rings.counts[is_fitted]), tolerances[is_fitted])
    return [
        fit if len(ring) >= _FEWEST_FITTED and len((fit := next(found)).corners) > 2 else Fit.exact(ring)
        for ring in rings.split(points)
    ]


def _fitted(points: Ring, rings: Rings, tolerances: Values) -> Iterator[Fit]:
    edges = points[rings.following] - points
    lengths, along = moduli(edges), unit(edges)
    sharpness = moduli(along - along[rings.preceding]) * np.sqrt(
        np.minimum(lengths, lengths[rings.preceding])
    )
    points = points[_from_highest(sharpness + 1e-3 * lengths, rings)]
    # A hole much smaller than the tolerance must still keep three corners.
    tolerances = np.minimum(tolerances, rings.sums(lengths) / 20)[rings.owners]
    kept = _fewest_chords(points, rings, tolerances)
    while True:
        sides, spans = Rings(np.bincount(rings.owners[kept])), np.append(kept[1:], len(points)) - kept
        corners = _balance(points, kept, spans, sides, tolerances[kept])
        error = _distance(points, corners.repeat(spans), corners[sides.following].repeat(spans))
        error[kept] = 0
        worst = np.maximum.reduceat(error, kept).repeat(spans)
        strays = np.flatnonzero((error > tolerances) & (error == worst))
        if not len(strays):
            break
        kept = np.union1d(kept, strays)
    own_kept = kept - rings.firsts[sides.owners]
    yield from map(Fit, sides.split(corners), rings.split(points), sides.split(own_kept))


def _from_highest(scores: Values, rings: Rings) -> Indices:
    """The order that begins each ring at its highest score."""
    highest = np.flatnonzero(scores == rings.maxima(scores)[rings.owners])
    shifts = highest[highest.searchsorted(rings.firsts)] - rings.firsts
    order: Indices = np.arange(len(scores)) + shifts[rings.owners]
    order -= (order >= rings.ends[rings.owners]) * rings.counts[rings.owners]
    return order


def _fewest_chords(points: Ring, rings: Rings, tolerances: Values) -> Indices:
    """The indices of the points to keep, the first of each ring among them."""
    numbers = np.arange(len(rings.counts))
    places = np.arange(len(points)) + rings.owners  # Here each ring's end has a place of its own.
    totals, previous = [math.inf] * (len(points) + len(numbers)), [-1] * (len(points) + len(numbers))
    for first in (rings.firsts + numbers).tolist():
        totals[first] = 0.0
    for starts, spans, costs in _chords(points, rings, tolerances):
        ends = (places[starts] + spans).tolist()
        for start, end, cost in zip(places[starts].tolist(), ends, costs.tolist(), strict=True):
            if (total := totals[start] + cost) <= totals[end]:
                totals[end], previous[end] = total, start
    kept = []
    for number, place in enumerate((rings.ends + numbers).tolist()):
        while (place := previous[place]) >= 0:
            kept.append(place - number)
    return np.sort(kept)


def _chords(points: Ring, rings: Rings, tolerances: Values) -> Iterator[tuple[Indices, Indices, Values]]:
    """The starts, spans and costs of those that are close enough to the outline, by their starts."""
    everywhere, ahead_of = np.arange(len(points)), points[rings.following]
    lengths = moduli(ahead_of - points)
    room = np.minimum(rings.ends[rings.owners] - everywhere, rings.counts[rings.owners] - 2)
    for first in range(0, len(points), _BLOCK):
        starts = everywhere[first : first + _BLOCK]
        costs = np.zeros((len(starts), _LONGEST_CHORD + 1))  # By start and span; 0 where there is no chord.
        costs[:, 1] = 1
        for spans in _SPANS:
            # The starts are the last axis, since NumPy reduces short rows slowly.
            window = np.minimum(np.arange(spans[-1, 0])[:, None] + starts, len(points) - 1)
            lasts, origins, allowed = slice(spans[0, 0] - 1, None), points[starts], tolerances[starts]
            length, error, overshoot = _strays(points[window] - origins, ahead_of[window[lasts]] - origins)
            error /= allowed
            side = np.maximum.accumulate(lengths[window])[lasts]
            # A long straight side keeps its direction, so that things rest level on it.
            tilts = (side > 0.6 * length) & (side > 24 * allowed) & (error > 0.1)
            # A very long one ends where it really does, so that a curve which follows it is fitted truly.
            tilts |= (side > _LONG_SIDE_SHARE * length) & (side > _LONG_SIDE)
            goes_on = np.logical_and.accumulate((error <= 1.3) & (spans <= room[starts]))
            good = goes_on & (error <= 0.95) & (overshoot <= allowed / 2) & ~tilts
            costs[starts - first, spans] = good * (1 + 0.3 * (error * error))
            if not len(starts := starts[goes_on[-1]]):
                break
        found = costs[:, : spans[-1, 0] + 1].nonzero()
        yield first + found[0], found[1], costs[found]


def _strays(offsets: Ring, chords: Ring) -> tuple[Values, _Rough, Values]:
    """Each chord's length, and how far its points lie beside it and beyond its ends.

    The last row of chords spans all the rows of offsets, and each before it one fewer.
    """
    length = np.maximum(moduli(chords), TINY)
    along = chords / length
    is_spanned = _IS_SPANNED[: len(offsets), len(offsets) - len(chords) : len(offsets)]
    x, y, along_x, along_y = (
        part.astype(np.float32) for each in (offsets[:, None], along) for part in (each.real, each.imag)
    )

    def extremes(way_x: _Rough, way_y: _Rough) -> tuple[_Rough, _Rough]:
        reaches = way_x * x
        reaches += way_y * y
        reaches *= is_spanned
        return reaches.min(axis=0), reaches.max(axis=0)

    (behind, ahead), (outside, inside) = extremes(along_x, along_y), extremes(-along_y, along_x)
    return length, 0.5 * inside - _OUTWARD * outside, np.maximum(-behind, ahead - length)


def _balance(points: Ring, kept: Indices, spans: Indices, sides: Rings, tolerance: Values) -> Ring:
    """The kept points, each moved to where its two shifted chords meet, or as near as it may go."""
    corners = points[kept]
    chords = corners[sides.following] - corners
    inward = 1j * unit(chords)
    depth = dot(points - corners.repeat(spans), inward.repeat(spans))
    shift = 0.5 * np.maximum.reduceat(depth, kept) + _OUTWARD * np.minimum.reduceat(depth, kept)
    # Damped least squares, in which a long side that is exact already all but refuses to move.
    weight = np.where((spans == 1) & (moduli(chords) > 12 * tolerance), 1e4, 1.0)
    xx, xy, yy, pull = (
        term + term[sides.preceding]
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
