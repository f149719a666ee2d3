"""From an outline to its collider."""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

import numpy as np
import shapely

from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.approximate import Ring, approximate
from jounce._geometry.collider import Collider
from jounce._geometry.convex import convex_pieces
from jounce._geometry.outlines import Outline, islands
from jounce._geometry.paths import Points

TOLERANCE = 0.49  # In px: the farthest that a collider strays from its outline.
_THICKNESS_SHARE = 0.1  # Thin or small art strays by at most this share of its mean thickness.
_ROUNDNESS = 0.04  # The share of its radius by which a disc may be out of round. An octagon is out by 0.05.
_WHEEL_ROUNDNESS = 0.01  # The same for a wheel, which is stricter so that it takes in few letters.
_WHEEL_BALANCE = 0.002  # In radii.
_RIM_BUMP = 0.02  # In px: how far a rolling wheel's centre rises and falls.


class _Mass(NamedTuple):
    area: float
    centroid: complex
    moment: float


def decompose(outline: Outline, origin: Vec2) -> Collider:
    """The convex pieces and mass properties of an outline, relative to `origin`."""
    pieces: list[Points] = []
    radii: list[float] = []
    masses: list[_Mass] = []
    centred = affine.map_geometry(affine.translation(-origin.x, -origin.y), outline)
    balance = complex(*centred.centroid.coords[0])
    for island in islands(shapely.orient_polygons(centred)):
        mass = _mass(island)
        if radius := _disc_radius(island, mass, _ROUNDNESS, TOLERANCE):
            mass = _Mass(math.pi * radius**2, mass.centroid, math.pi * radius**4 / 2)
            pieces.append(np.array([[mass.centroid.real, mass.centroid.imag]]))
            radii.append(radius)
        else:
            tolerance = min(TOLERANCE, _THICKNESS_SHARE * 2 * mass.area / island.length)
            convex = convex_pieces(approximate(island, tolerance, _wheel_rim(island, balance)))
            pieces += convex
            radii += [0.0] * len(convex)
        masses.append(mass)
    area = sum(mass.area for mass in masses)
    centroid = sum(mass.area * mass.centroid for mass in masses) / area
    return Collider(
        vertices=np.concatenate(pieces),
        starts=np.cumsum([0, *map(len, pieces)], dtype=np.int32),
        radii=np.array(radii),
        area=area,
        centroid=Vec2(centroid.real, centroid.imag),
        moment=sum(mass.moment + mass.area * abs(mass.centroid - centroid) ** 2 for mass in masses),
    )


def _mass(island: shapely.Polygon) -> _Mass:
    """By Green's theorem, for a polygon whose holes run against its shell."""
    centroid = island.centroid
    moment = 0.0
    for ring in shapely.get_rings(island):
        x, y = (shapely.get_coordinates(ring) - (centroid.x, centroid.y)).T
        x0, y0, x1, y1 = x[:-1], y[:-1], x[1:], y[1:]
        squares = x0 * x0 + x0 * x1 + x1 * x1 + y0 * y0 + y0 * y1 + y1 * y1
        moment += math.fsum(((x0 * y1 - x1 * y0) * squares).tolist()) / 12
    # Rounding would leave a symmetric shape's centre of mass a hair off its axis, and so topple it.
    hair = 1e-12 * island.length
    x_centre, y_centre = (0.0 if abs(value) < hair else value for value in (centroid.x, centroid.y))
    return _Mass(island.area, complex(x_centre, y_centre), moment)


def _wheel_rim(island: shapely.Polygon, balance: complex) -> Ring | None:
    """A disc with holes cannot be a true circle, so it gets a rim with many sides to roll on.

    Not if the art's centre of mass, `balance`, is off its hub: on a smooth rim it would rock for minutes.
    """
    if not shapely.get_num_interior_rings(island):
        return None
    disc = shapely.Polygon(island.exterior)
    mass = _mass(disc)
    radius = _disc_radius(disc, mass, _WHEEL_ROUNDNESS, TOLERANCE - 2 * _RIM_BUMP)
    if radius is None or abs(mass.centroid - balance) > _WHEEL_BALANCE * radius:
        return None
    count = 4 * math.ceil(math.pi / 4 * math.sqrt(radius / (2 * _RIM_BUMP)))
    spokes = [cmath.rect(radius + _RIM_BUMP / 2, math.tau * (step + 0.5) / count) for step in range(count)]
    return np.array([mass.centroid + spoke for spoke in spokes])


def _disc_radius(island: shapely.Polygon, mass: _Mass, roundness: float, tolerance: float) -> float | None:
    points = shapely.get_coordinates(island)
    if shapely.get_num_interior_rings(island) or len(points) <= 16:
        return None
    centre = mass.centroid.real, mass.centroid.imag
    distances = np.hypot(*(points - centre).T)
    farthest, nearest = float(distances.max()), island.exterior.distance(shapely.Point(centre))
    inscribed = farthest - distances.min() < 1e-9 * farthest
    radius = float(f"{farthest:.12g}") if inscribed else math.sqrt(mass.area / math.pi)
    return radius if max(farthest - radius, radius - nearest) <= min(tolerance, roundness * radius) else None
