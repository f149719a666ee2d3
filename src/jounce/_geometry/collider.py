"""What the solver knows of an artwork."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jounce._base.vec2 import Vec2

# The solver tests a piece's edges in one vector register.
MAX_VERTICES = 8


@dataclass(frozen=True, eq=False)
class Arcs:
    """The outline on which bodies slide and roll, as rings of circular arcs. The polygons only find them."""

    starts: NDArray[np.float64]
    start_normals: NDArray[np.float64]  # Outward. Equal to the end normal before it, except at a corner.
    end_normals: NDArray[np.float64]
    curvatures: NDArray[np.float64]  # In 1/px. Negative where the outline is hollow.
    following: NDArray[np.int32]  # The next arc of the ring.
    plain: NDArray[np.bool_]  # It lies on a polygon's side, between two corners.
    of_vertex: NDArray[np.int32]  # For each of the collider's vertices: the arc that starts there.
    bulge: float  # In px: the most that the arcs stand out from the polygons,
    dent: float  # and the most that they lie within them.


@dataclass(frozen=True, eq=False)
class Collider:
    """Convex pieces and mass properties, relative to the art's origin.

    Piece `i` has the vertices `vertices[starts[i]:starts[i + 1]]`. A polygon has 3 to `MAX_VERTICES` of them,
    with positive shoelace area, and radius 0. A true circle has one vertex, its centre, and a radius.
    Pieces that meet share their vertices exactly, so that the solver can tell seams from the outside.
    """

    vertices: NDArray[np.float64]
    starts: NDArray[np.int32]
    radii: NDArray[np.float64]
    area: float
    centroid: Vec2
    moment: float  # The polar second moment of area about the centroid, in px⁴.
    arcs: Arcs | None  # None if all its pieces are circles.
    wobble: float  # In px: how far the centroid rises and falls as it rolls.
