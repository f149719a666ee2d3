"""From outlines to their colliders."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jounce._base.arithmetic import modulus
from jounce._base.vec2 import Vec2
from jounce._geometry.approximate import Circle, Fit, approximate
from jounce._geometry.arcs import fit_arcs
from jounce._geometry.collider import Arcs, Collider
from jounce._geometry.convex import Corners, convex_pieces
from jounce._geometry.masses import Mass, centroids_of, disc_radii, farthest, masses_of, on_axis, total
from jounce._geometry.outlines import Outline
from jounce._geometry.paths import Points
from jounce._geometry.rings import Geometries, Ring, Values, complexes, pairs

TOLERANCE = 0.49  # In px: the farthest that a collider strays from its outline.
_THICKNESS_SHARE = 0.1  # Thin or small art strays by at most this share of its mean thickness.
_ROUNDNESS = 0.04  # The share of its radius by which a disc may be out of round. An octagon is out by 0.05.
_WHEEL_ROUNDNESS = 0.01  # The same for a wheel or a hole, which is stricter so that it takes in few letters.
_WHEEL_BALANCE = 0.002  # In radii.
_RIM_BUMP = 0.02  # In px: how far a wheel's polygon is from its circle.
_TRACING_ERROR = 0.15  # In px. An outline is not known better than this.


class _Island(NamedTuple):
    mass: Mass
    pieces: list[Corners]
    radius: float  # If its one piece is a circle.
    fits: list[Fit]


def decompose(outlines: Sequence[Outline], origins: Sequence[Vec2], is_rough: bool = False) -> list[Collider]:
    """The convex pieces and mass properties of each outline, relative to its origin.

    Many share the cost of their calls, and each comes out as it would alone. A rough collider has the same
    mass properties, but only a circle round each island.
    """
    shifts = np.repeat(origins, shapely.get_num_coordinates(outlines), axis=0)
    centred = shapely.transform(np.array(outlines), lambda points: points - shifts)
    polygons, owners = shapely.get_parts(shapely.orient_polygons(centred), return_index=True)
    is_solid = shapely.area(polygons) > 0
    polygons, owners = polygons[is_solid], owners[is_solid]
    found = iter(_islands(polygons, complexes(shapely.centroid(centred))[owners], is_rough))
    shapes = [list(itertools.islice(found, count)) for count in np.bincount(owners).tolist()]
    masses = [total([island.mass for island in shape]) for shape in shapes]
    wobbles = _wobbles(centred, np.array([mass.centroid for mass in masses])).tolist()
    vertices = [np.array([at for each in shape for piece in each.pieces for at in piece]) for shape in shapes]
    fits = [[fit for island in shape for fit in island.fits] for shape in shapes]
    found_arcs = fit_arcs(list(filter(None, fits)), list(itertools.compress(vertices, fits)))
    arcs = [next(found_arcs) if each else None for each in fits]
    return list(map(_collider, shapes, vertices, masses, arcs, wobbles))


def _collider(
    islands: list[_Island], vertices: Points, mass: Mass, arcs: Arcs | None, wobble: float
) -> Collider:
    sizes = [len(piece) for island in islands for piece in island.pieces]
    return Collider(
        vertices=vertices,
        starts=np.array([0, *itertools.accumulate(sizes)], np.int32),
        radii=np.array([island.radius for island in islands for _ in island.pieces]),
        area=mass.area,
        centroid=Vec2(mass.centroid.real, mass.centroid.imag),
        moment=mass.moment,
        arcs=arcs,
        wobble=wobble if arcs or len(islands) > 1 else 0.0,
    )


def _islands(polygons: Geometries, balances: Ring, is_rough: bool) -> list[_Island]:
    """A balance is the centre of mass of the art that the polygon is of."""
    masses = masses_of(polygons)
    centres = np.array([mass.centroid for mass in masses])
    radii = disc_radii(polygons, centres, _ROUNDNESS, TOLERANCE)
    masses = [
        Mass.of_disc(mass.centroid, radius) if radius else mass
        for mass, radius in zip(masses, radii.tolist(), strict=True)
    ]
    if is_rough:
        radii = farthest(polygons, centres) + TOLERANCE
    islands = [
        _Island(mass, [[(mass.centroid.real, mass.centroid.imag)]], radius, [])
        for mass, radius in zip(masses, radii.tolist(), strict=True)
    ]
    if len(cut := np.flatnonzero(radii == 0)):
        for index, fits, polygon in zip(cut.tolist(), *_fit_rings(polygons[cut], balances[cut]), strict=True):
            islands[index] = _Island(masses[index], convex_pieces(polygon), 0.0, fits)
    return islands


def joined(colliders: Sequence[Collider], offsets: Sequence[Vec2], hulls: Sequence[Points]) -> Collider:
    """One collider for several that lie apart. Each hull is round its own collider's origin."""
    masses = [
        Mass(each.area, complex(*(each.centroid + offset)), each.moment)
        for each, offset in zip(colliders, offsets, strict=True)
    ]
    area, centroid, moment = total(masses)
    centroid = on_axis(centroid, math.sqrt(area))
    corners = np.array([shapely.linestrings(_placed(hulls, offsets))])
    return Collider(
        vertices=_placed([each.vertices for each in colliders], offsets),
        starts=np.cumsum(
            np.concatenate([[0], *(np.diff(each.starts) for each in colliders)]), dtype=np.int32
        ),
        radii=np.concatenate([each.radii for each in colliders]),
        area=area,
        centroid=Vec2(centroid.real, centroid.imag),
        moment=moment,
        arcs=_joined_arcs(colliders, offsets),
        wobble=float(_wobbles(corners, np.array([centroid]))[0]),
    )


def _joined_arcs(colliders: Sequence[Collider], offsets: Sequence[Vec2]) -> Arcs | None:
    arcs: list[Arcs] = []
    places, following, of_vertex, first = [], [], [], 0
    for each, offset in zip(colliders, offsets, strict=True):
        if each.arcs is None:
            of_vertex.append(np.zeros(len(each.vertices), np.int32))  # A circle's is never read.
            continue
        arcs.append(each.arcs)
        places.append(offset)
        following.append(each.arcs.following + first)
        of_vertex.append(each.arcs.of_vertex + first)
        first += len(each.arcs.starts)
    if not arcs:
        return None
    return Arcs(
        starts=_placed([each.starts for each in arcs], places),
        start_normals=np.concatenate([each.start_normals for each in arcs]),
        end_normals=np.concatenate([each.end_normals for each in arcs]),
        curvatures=np.concatenate([each.curvatures for each in arcs]),
        following=np.concatenate(following),
        plain=np.concatenate([each.plain for each in arcs]),
        of_vertex=np.concatenate(of_vertex),
        bulge=max(each.bulge for each in arcs),
        dent=max(each.dent for each in arcs),
    )


def _placed(runs: Sequence[Points], offsets: Sequence[Vec2]) -> Points:
    shifts: Points = np.array(list(map(tuple, offsets)), float).repeat(list(map(len, runs)), axis=0)
    return shifts + np.concatenate(runs)


def _fit_rings(polygons: Geometries, balances: Ring) -> tuple[list[list[Fit]], Geometries]:
    """A disc with holes cannot be a true circle, but its rings can."""
    tolerances = np.minimum(
        TOLERANCE, _THICKNESS_SHARE * 2 * shapely.area(polygons) / shapely.length(polygons)
    )
    circles = _circles(polygons, tolerances)
    rims = [
        _fine_ring(rim) if rim and modulus(rim.centre - balance) <= _WHEEL_BALANCE * rim.radius else None
        for (rim, *_), balance in zip(circles, balances.tolist(), strict=True)
    ]
    fits, fitted = approximate(polygons, tolerances, rims)
    return [
        [fit._replace(circle=circle) if circle else fit for fit, circle in zip(*each, strict=True)]
        for each in zip(fits, circles, strict=True)
    ], fitted


def _circles(polygons: Geometries, tolerances: Values) -> list[list[Circle | None]]:
    """For each ring of each polygon."""
    counts = shapely.get_num_interior_rings(polygons)
    circles: list[list[Circle | None]] = [[] if count else [None] for count in counts.tolist()]
    if len(holed := np.flatnonzero(counts)):
        borders, owners = shapely.get_rings(polygons[holed], return_index=True)
        discs, owners = shapely.orient_polygons(np.asarray(shapely.polygons(borders))), holed[owners]
        is_hole = np.append(False, owners[1:] == owners[:-1])
        allowed = np.where(is_hole, np.maximum(tolerances[owners], _TRACING_ERROR), TOLERANCE - 2 * _RIM_BUMP)
        centres = centroids_of(discs)
        radii = disc_radii(discs, centres, _WHEEL_ROUNDNESS, allowed)
        for owner, centre, radius in zip(owners.tolist(), centres.tolist(), radii.tolist(), strict=True):
            circles[owner].append(Circle(centre, radius) if radius else None)
    return circles


def _fine_ring(circle: Circle) -> Ring:
    """Rays and particles meet the polygon, so a wheel's has many sides."""
    count = 4 * math.ceil(math.pi / 4 * math.sqrt(circle.radius / (2 * _RIM_BUMP)))
    spokes = [
        Vec2.from_polar(circle.radius + _RIM_BUMP / 2, 360 * (step + 0.5) / count) for step in range(count)
    ]
    return np.array([circle.centre + complex(*spoke) for spoke in spokes])


def _wobbles(outlines: Geometries, centroids: Ring) -> Values:
    hulls = shapely.convex_hull(outlines)
    nearest = shapely.distance(shapely.boundary(hulls), shapely.points(pairs(centroids)))
    wobbles: Values = np.maximum(0.0, farthest(hulls, centroids) - nearest - 2 * _TRACING_ERROR)
    return wobbles
