"""From an outline to its collider."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jounce._base.arithmetic import hypot, modulus, power
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.approximate import Circle, Fit, Ring, approximate, polygon_of
from jounce._geometry.arcs import fit_arcs
from jounce._geometry.collider import Arcs, Collider
from jounce._geometry.convex import convex_pieces
from jounce._geometry.outlines import Outline, islands
from jounce._geometry.paths import Points

TOLERANCE = 0.49  # In px: the farthest that a collider strays from its outline.
_THICKNESS_SHARE = 0.1  # Thin or small art strays by at most this share of its mean thickness.
_ROUNDNESS = 0.04  # The share of its radius by which a disc may be out of round. An octagon is out by 0.05.
_WHEEL_ROUNDNESS = 0.01  # The same for a wheel or a hole, which is stricter so that it takes in few letters.
_WHEEL_BALANCE = 0.002  # In radii.
_RIM_BUMP = 0.02  # In px: how far a wheel's polygon is from its circle.
_TRACING_ERROR = 0.15  # In px. An outline is not known better than this.


class _Mass(NamedTuple):
    area: float
    centroid: complex
    moment: float


def decompose(outline: Outline, origin: Vec2, is_rough: bool = False) -> Collider:
    """The convex pieces and mass properties of an outline, relative to `origin`.

    A rough collider has the same mass properties, but only a circle round each island.
    """
    pieces: list[Points] = []
    radii: list[float] = []
    masses: list[_Mass] = []
    fits: list[Fit] = []
    centred = affine.map_geometry(affine.translation(-origin.x, -origin.y), outline)
    balance = _centroid(centred)
    for island in islands(shapely.orient_polygons(centred)):
        mass = _mass(island)
        if radius := _disc_radius(island, mass, _ROUNDNESS, TOLERANCE):
            mass = _Mass(math.pi * power(radius, 2), mass.centroid, math.pi * power(radius, 4) / 2)
        if is_rough:
            radius = _farthest(island, mass.centroid) + TOLERANCE
        if radius:
            pieces.append(np.array([[mass.centroid.real, mass.centroid.imag]]))
            radii.append(radius)
        else:
            tolerance = min(TOLERANCE, _THICKNESS_SHARE * 2 * mass.area / island.length)
            rings = _fit_rings(island, tolerance, balance)
            convex = convex_pieces(polygon_of(rings))
            fits += rings
            pieces += convex
            radii += [0.0] * len(convex)
        masses.append(mass)
    area, centroid, moment = _total(masses)
    vertices = np.concatenate(pieces)
    return Collider(
        vertices=vertices,
        starts=np.cumsum([0, *map(len, pieces)], dtype=np.int32),
        radii=np.array(radii),
        area=area,
        centroid=Vec2(centroid.real, centroid.imag),
        moment=moment,
        arcs=fit_arcs(fits, vertices) if fits else None,
        wobble=_wobble(centred, centroid) if fits or len(radii) > 1 else 0.0,
    )


def joined(colliders: Sequence[Collider], offsets: Sequence[Vec2], outlines: Sequence[Points]) -> Collider:
    """One collider for several that lie apart. Each outline's points are round its own collider's origin."""
    masses = [
        _Mass(each.area, complex(*(each.centroid + offset)), each.moment)
        for each, offset in zip(colliders, offsets, strict=True)
    ]
    area, centroid, moment = _total(masses)
    centroid = _on_axis(centroid, math.sqrt(area))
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
        wobble=_wobble(shapely.LineString(_placed(outlines, offsets)), centroid),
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
    return np.concatenate([run + tuple(offset) for run, offset in zip(runs, offsets, strict=True)])


def _total(masses: Sequence[_Mass]) -> _Mass:
    area = sum(mass.area for mass in masses)
    centroid = sum(mass.area * mass.centroid for mass in masses) / area
    moment = sum(mass.moment + mass.area * power(modulus(mass.centroid - centroid), 2) for mass in masses)
    return _Mass(area, centroid, moment)


def _on_axis(centroid: complex, size: float) -> complex:
    """Rounding would leave a symmetric shape's centre of mass a hair off its axis, and so topple it."""
    x, y = (0.0 if abs(value) < 1e-12 * size else value for value in (centroid.real, centroid.imag))
    return complex(x, y)


def _centroid(outline: Outline) -> complex:
    return complex(*shapely.get_coordinates(outline.centroid)[0])


def _mass(island: shapely.Polygon) -> _Mass:
    """By Green's theorem, for a polygon whose holes run against its shell."""
    centroid = _centroid(island)
    moment = 0.0
    for ring in shapely.get_rings(island):
        x, y = (shapely.get_coordinates(ring) - (centroid.real, centroid.imag)).T
        x0, y0, x1, y1 = x[:-1], y[:-1], x[1:], y[1:]
        squares = x0 * x0 + x0 * x1 + x1 * x1 + y0 * y0 + y0 * y1 + y1 * y1
        moment += math.fsum(((x0 * y1 - x1 * y0) * squares).tolist()) / 12
    return _Mass(island.area, _on_axis(centroid, island.length), moment)


def _fit_rings(island: shapely.Polygon, tolerance: float, balance: complex) -> list[Fit]:
    """A disc with holes cannot be a true circle, but its rings can. `balance` is the art's centre of mass."""
    shell, *holes = shapely.get_rings(island)
    rim = _circle(shell, TOLERANCE - 2 * _RIM_BUMP) if holes else None
    circles = [rim, *(_circle(hole, max(tolerance, _TRACING_ERROR)) for hole in holes)]
    is_wheel = rim and modulus(rim.centre - balance) <= _WHEEL_BALANCE * rim.radius
    fits = approximate(island, tolerance, _fine_ring(rim) if rim and is_wheel else None)
    return [fit._replace(circle=circle) for fit, circle in zip(fits, circles, strict=True)]


def _circle(ring: shapely.LinearRing, tolerance: float) -> Circle | None:
    disc = shapely.orient_polygons(shapely.Polygon(ring))
    mass = _mass(disc)
    radius = _disc_radius(disc, mass, _WHEEL_ROUNDNESS, tolerance)
    return None if radius is None else Circle(mass.centroid, radius)


def _fine_ring(circle: Circle) -> Ring:
    """Rays and particles meet the polygon, so a wheel's has many sides."""
    count = 4 * math.ceil(math.pi / 4 * math.sqrt(circle.radius / (2 * _RIM_BUMP)))
    spokes = [
        Vec2.from_polar(circle.radius + _RIM_BUMP / 2, 360 * (step + 0.5) / count) for step in range(count)
    ]
    return np.array([circle.centre + complex(*spoke) for spoke in spokes])


def _wobble(outline: Outline | shapely.LineString, centroid: complex) -> float:
    hull = outline.convex_hull
    nearest = hull.boundary.distance(shapely.Point(centroid.real, centroid.imag))
    return max(0.0, _farthest(hull, centroid) - nearest - 2 * _TRACING_ERROR)


def _farthest(geometry: shapely.Geometry, point: complex) -> float:
    return float(hypot(*(shapely.get_coordinates(geometry) - (point.real, point.imag)).T).max())


def _disc_radius(island: shapely.Polygon, mass: _Mass, roundness: float, tolerance: float) -> float | None:
    points = shapely.get_coordinates(island)
    if shapely.get_num_interior_rings(island) or len(points) <= 16:
        return None
    centre = mass.centroid.real, mass.centroid.imag
    distances = hypot(*(points - centre).T)
    farthest, nearest = float(distances.max()), island.exterior.distance(shapely.Point(centre))
    inscribed = farthest - distances.min() < 1e-9 * farthest
    radius = float(f"{farthest:.12g}") if inscribed else math.sqrt(mass.area / math.pi)
    return radius if max(farthest - radius, radius - nearest) <= min(tolerance, roundness * radius) else None
