"""The mass properties of polygons, and which of them are discs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jounce._base.arithmetic import cross, moduli, modulus, power
from jounce._geometry.rings import Geometries, Ring, Rings, Values, complexes, pairs, points_of

_FEWEST_ROUND = 16  # The corners of a polygon that may stand for a circle.


class Mass(NamedTuple):
    area: float
    centroid: complex
    moment: float

    @classmethod
    def of_disc(cls, centre: complex, radius: float) -> Mass:
        return cls(math.pi * power(radius, 2), centre, math.pi * power(radius, 4) / 2)


def total(masses: Sequence[Mass]) -> Mass:
    area = sum(mass.area for mass in masses)
    centroid = sum(mass.area * mass.centroid for mass in masses) / area
    moment = sum(mass.moment + mass.area * power(modulus(mass.centroid - centroid), 2) for mass in masses)
    return Mass(area, centroid, moment)


def on_axis(centroid: complex, size: float) -> complex:
    """Rounding would leave a symmetric shape's centre of mass a hair off its axis, and so topple it."""
    x, y = (0.0 if abs(value) < 1e-12 * size else value for value in (centroid.real, centroid.imag))
    return complex(x, y)


def centroids_of(polygons: Geometries) -> Ring:
    exact, sizes = complexes(shapely.centroid(polygons)), shapely.length(polygons)
    return np.array(list(map(on_axis, exact.tolist(), sizes.tolist())))


def masses_of(polygons: Geometries) -> list[Mass]:
    """By Green's theorem, for polygons whose holes run against their shells."""
    centroids = complexes(shapely.centroid(polygons))
    borders, polygon_of = shapely.get_rings(polygons, return_index=True)
    points, rings = points_of(borders)
    starts = points - centroids[polygon_of[rings.owners]]
    ends = starts[rings.following]
    x0, y0, x1, y1 = starts.real, starts.imag, ends.real, ends.imag
    terms = cross(starts, ends) * (x0 * x0 + x0 * x1 + x1 * x1 + y0 * y0 + y0 * y1 + y1 * y1)
    moments = np.bincount(polygon_of, [math.fsum(each.tolist()) / 12 for each in rings.split(terms)])
    centres = map(on_axis, centroids.tolist(), shapely.length(polygons).tolist())
    return list(map(Mass, shapely.area(polygons).tolist(), centres, moments.tolist()))


def farthest(geometries: Geometries, centres: Ring) -> Values:
    """How far each reaches from its centre."""
    runs = Rings(shapely.get_num_coordinates(geometries))
    return runs.maxima(moduli(complexes(geometries) - centres[runs.owners]))


def disc_radii(polygons: Geometries, centres: Ring, roundness: float, tolerances: Values | float) -> Values:
    """0 for those that stray from a disc by more than `roundness` of its radius, or than their tolerance."""
    runs = Rings(shapely.get_num_coordinates(polygons))
    distances = moduli(complexes(polygons) - centres[runs.owners])
    longest, shortest = runs.maxima(distances), -runs.maxima(-distances)
    radii = np.sqrt(shapely.area(polygons) / math.pi)
    if (longest - radii > 2 * roundness * radii).all():  # None comes near.
        return np.zeros(len(polygons))
    is_inscribed = longest - shortest < 1e-9 * longest
    radii[is_inscribed] = [float(f"{each:.12g}") for each in longest[is_inscribed].tolist()]
    nearest = shapely.distance(shapely.get_exterior_ring(polygons), shapely.points(pairs(centres)))
    is_disc = np.maximum(longest - radii, radii - nearest) <= np.minimum(tolerances, roundness * radii)
    is_disc &= (runs.counts > _FEWEST_ROUND) & (shapely.get_num_interior_rings(polygons) == 0)
    return np.where(is_disc, radii, 0)
