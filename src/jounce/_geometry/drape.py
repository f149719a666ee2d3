"""The triangles in which a soft body's picture is drawn. Outputs bend each as a cubic, as `skin.py` does.

The mesh's own are hemmed by a strip that goes with the surface, and holds the picture's soft edge. It ends
midway across a narrow gap, so the two sides part cleanly. Only a picture that shows beyond it needs more.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import cross, dot, unit
from jounce._geometry import affine
from jounce._geometry.mesh import Mesh
from jounce._geometry.outlines import repair
from jounce._geometry.paths import Points
from jounce._geometry.skin import rim_of
from jounce._geometry.triangles import delaunay

_NARROWEST_HEM = 2  # In px, where there is room.
_MITRE = 2  # The longest that a corner of the hem may be, in its widths.
_SHRINKING, _MOST_ROUNDS = 0.85, 40  # Of a hem that meets another.
_END = 0.2  # An overlap within this share of one end of a strip leaves the other end as wide as it is.
_NEGLIGIBLE = 1e-6  # An overlap, in squares of the width. Parts that touch at a point always have one.
_FRAME_STEPS = 6  # Along the longer side of the frame.

_Indices = NDArray[np.intp]


class Drape(NamedTuple):
    """What is added to a mesh. Triangles count its nodes first, and then these points."""

    points: Points
    owners: _Indices  # The node that each goes with, or -1 for those of the frame, which follow all.
    hem: _Indices
    beyond: _Indices  # From the hem to a frame round the picture, and across holes and gaps.


def drape_over(mesh: Mesh, bounds: tuple[float, float, float, float]) -> Drape:
    """`bounds` are the picture's, about the origin."""
    owners = np.flatnonzero(mesh.following >= 0)
    nexts = np.searchsorted(owners, mesh.following[owners])
    width = max(rim_of(mesh) / 2, _NARROWEST_HEM)
    edge = _hem(mesh.nodes[owners], nexts, width)
    outer = len(mesh.nodes) + np.arange(len(owners))
    hem = np.column_stack([owners, outer, outer[nexts], owners, outer[nexts], owners[nexts]]).reshape(-1, 3)

    covered = repair(shapely.build_area(shapely.node(_lines(edge, nexts))))
    box = affine.grow(affine.enclose([bounds, covered.bounds]), width)
    frame = shapely.box(*box).segmentize(affine.extent(box) / (_FRAME_STEPS - 0.5))
    points = np.concatenate([edge, shapely.get_coordinates(frame)[:-1]])
    beyond = len(mesh.nodes) + delaunay(shapely.difference(frame, covered), points)
    return Drape(points, np.append(owners, [-1] * (len(points) - len(edge))), hem, beyond)


def solid_of(mesh: Mesh) -> shapely.Geometry:
    """What lies within the straight steps along the surface."""
    owners = np.flatnonzero(mesh.following >= 0)
    steps = _lines(mesh.nodes[owners], np.searchsorted(owners, mesh.following[owners]))
    return shapely.build_area(shapely.node(steps))


def ties_of(mesh: Mesh, drape: Drape) -> tuple[_Indices, _Indices, Points]:
    """Points, the nodes that they follow, and by what share. Those of the frame have Shepard's weights."""
    owners = drape.owners[drape.owners >= 0]
    squared = ((drape.points[len(owners) :, None] - mesh.nodes[owners]) ** 2).sum(axis=2)
    says = 1 / (squared * squared)
    points = np.append(np.arange(len(owners)), np.arange(len(owners), len(drape.points)).repeat(len(owners)))
    shares = np.append(np.ones(len(owners)), says / says.sum(axis=1, keepdims=True))
    return len(mesh.nodes) + points, np.tile(owners, 1 + len(says)), shares


def _lines(points: Points, nexts: _Indices) -> shapely.MultiLineString:
    return shapely.MultiLineString(np.stack([points, points[nexts]], axis=1).tolist())


def _hem(surface: Points, nexts: _Indices, width: float) -> Points:
    """A point outside each node of the surface, such that the strips between them do not overlap."""
    inner = surface[:, 0] + 1j * surface[:, 1]
    normals = -1j * unit(inner[nexts] - inner)
    outwards = unit(normals + normals[np.argsort(nexts)])
    arms = outwards * width / np.maximum(dot(outwards, normals), 1 / _MITRE)
    for _ in range(_MOST_ROUNDS):
        outer = inner + arms
        quads = np.column_stack([inner, outer, outer[nexts], inner[nexts]])
        sides = np.roll(quads, -1, axis=1) - quads
        twisted = np.flatnonzero(np.minimum(*cross(sides[:, ::2], sides[:, 1::2]).T) <= 0)
        steps, along = _overlaps(quads, nexts, _NEGLIGIBLE * width * width)
        wrong = np.concatenate([twisted, nexts[twisted], steps[along < 1 - _END], nexts[steps[along > _END]]])
        if not len(wrong):
            break
        arms[np.unique(wrong)] *= _SHRINKING
    return np.column_stack([outer.real, outer.imag])


def _overlaps(quads: NDArray[np.complex128], nexts: _Indices, least: float) -> tuple[_Indices, Points]:
    """The strips that overlap another, and at what share of their length."""
    strips = np.asarray(shapely.convex_hull(shapely.linestrings(quads.real, quads.imag)))
    one, other = shapely.STRtree(strips).query(strips, "intersects")
    are_apart = (one != other) & (nexts[one] != other) & (nexts[other] != one)
    shared = shapely.intersection(strips[one[are_apart]], strips[other[are_apart]])
    counts = shapely.area(shared) > least
    x, y = shapely.get_coordinates(shapely.centroid(shared[counts])).T
    found = one[are_apart][counts]
    start, step = quads[found, 0], quads[found, 3] - quads[found, 0]
    return found, dot(x + 1j * y - start, step) / dot(step, step)
