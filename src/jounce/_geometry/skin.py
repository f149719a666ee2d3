"""The smooth map that carries any point of a soft body's art along with the nodes of its mesh.

Each node has a bend, and a slope that is fitted to the elements round it. Inside the mesh, cubics join those
up, so the map passes through every node and has no crease there. Outside, it goes on straight from the
nearest surface, and further out from a blend of ever more of it. Affine bends are followed exactly.
"""

from __future__ import annotations

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import TINY, hypot
from jounce._geometry.mesh import QUARTERS, Mesh
from jounce._geometry.paths import Points

# Of the mean step along the surface. So far out, a point follows its own stroke alone, whatever lies beyond.
_RIM = 1 / 3
# A surface has a say if it is further than the nearest by less than the first times the nearest's distance,
# plus the second times what of that lies beyond the rim.
_NEAR_BLEND, _FAR_BLEND = 0.1, 3
_CHORDS = 0.02  # Their weight in a slope. Without them it is unknown where an element's corner is straight.
_MOST_PAIRS = 1 << 19  # Of a point and a step of the surface, in memory at once.

_Indices = NDArray[np.intp]


class _Terms(NamedTuple):
    """Each moves a point by a share of a node's bend, and by that node's slope times an arm."""

    points: _Indices
    nodes: _Indices
    shares: Points
    arms: Points


class Slopes(NamedTuple):
    """Node i's slope is the sum, from `starts[i]` to `starts[i + 1]`, of another node's bend times a pair."""

    starts: _Indices
    nodes: _Indices
    weights: Points  # For the derivatives along x and along y.


class Skin:
    """Some points at rest, relative to the art's origin, and how each follows the mesh."""

    def __init__(self, mesh: Mesh, points: Points) -> None:
        self.points = np.asarray(points, float).reshape(-1, 2)
        if (known := _known.get(mesh)) is None:
            quarters = mesh.elements[: mesh.solid, QUARTERS].reshape(-1, 3).astype(np.intp)
            tree = shapely.STRtree(np.asarray(shapely.polygons(mesh.nodes[quarters])))
            known = _known[mesh] = slopes_of(mesh), quarters, tree
        self.slopes, quarters, tree = known
        hits, holders = tree.query(shapely.points(self.points), "intersects")
        inside, first = np.unique(hits, return_index=True)
        outside = np.setdiff1d(np.arange(len(self.points)), inside)
        batches = np.array_split(outside, len(outside) * len(mesh.nodes) // _MOST_PAIRS + 1)
        parts = [
            _within(mesh.nodes, quarters[holders[first]], self.points, inside),
            *(_beyond(mesh, self.points, batch) for batch in batches),
        ]
        terms = _Terms(*map(np.concatenate, zip(*parts, strict=True)))
        values = np.column_stack([terms.shares, terms.arms])
        self.starts, self.nodes, self.weights = _rows(terms.points, terms.nodes, values, len(self.points))

    def bent(self, bends: NDArray[np.floating[Any]]) -> Points:
        """Where the points go, as (..., points, 2), for the bends of the nodes as (..., nodes, 2)."""
        moves = np.asarray(bends, float)
        starts, others, pairs = self.slopes
        slopes = (np.add.reduceat(moves[..., others, :] * x[:, None], starts[:-1], axis=-2) for x in pairs.T)
        share, along_x, along_y = (
            field[..., self.nodes, :] * weights[:, None]
            for field, weights in zip((moves, *slopes), self.weights.T, strict=True)
        )
        bent: Points = self.points + np.add.reduceat(share + along_x + along_y, self.starts[:-1], axis=-2)
        return bent


_known: WeakKeyDictionary[Mesh, tuple[Slopes, _Indices, shapely.STRtree]] = WeakKeyDictionary()


def rim_of(mesh: Mesh) -> float:
    """How far beyond the surface a point follows only that, if no other surface is about as near."""
    steps = (mesh.nodes[mesh.following] - mesh.nodes)[mesh.following >= 0]
    return _RIM * float(hypot(*steps.T).mean())


def _rows(rows: _Indices, columns: _Indices, values: Points, count: int) -> tuple[_Indices, _Indices, Points]:
    """A sparse matrix by rows, in which values at one place are added up."""
    width = columns.max(initial=0) + 1
    places, place_of = np.unique(rows * width + columns, return_inverse=True)
    sums = np.array([np.bincount(place_of, each, len(places)) for each in values.T], float).T
    return np.searchsorted(places, np.arange(count + 1) * width), places % width, sums


def _probes() -> Points:
    """For each node of an element, the weighted differences of all six that its slope is to match."""
    corners = np.eye(3)
    following = np.roll(corners, -1, axis=0)
    probes = []
    for node, place in enumerate([*corners, *(corners + following) / 2]):
        # The derivatives of the six shape functions along each side, and the chords to the other nodes.
        tangents = [
            [*(4 * place - 1) * way, *4 * (place * np.roll(way, -1) + way * np.roll(place, -1))]
            for way in following - corners
        ]
        probes.append(np.vstack([tangents, np.sqrt(_CHORDS) * (np.eye(6) - np.eye(6)[node])]))
    return np.array(probes)


def slopes_of(mesh: Mesh) -> Slopes:
    """By least squares, so they are all but exact where the bend is quadratic."""
    elements, probes = mesh.elements[: mesh.solid].astype(np.intp), _probes()
    # By element, node, probe and axis; and then by element, node, other node and axis.
    spans = (probes[..., None] * mesh.nodes[elements][:, None, None]).sum(axis=3)
    x, y = np.moveaxis((probes[..., None] * spans[:, :, :, None]).sum(axis=2), -1, 0)
    xx, xy, yy = (
        np.bincount(elements.ravel(), (spans[..., i] * spans[..., j]).sum(axis=2).ravel())[elements, None]
        for i, j in ((0, 0), (0, 1), (1, 1))
    )
    pairs = np.stack([yy * x - xy * y, xx * y - xy * x], axis=-1) / (xx * yy - xy * xy)[..., None]
    spare = np.setdiff1d(np.arange(len(mesh.nodes)), elements)  # In bridges. No row may be empty.
    rows, others = (np.append(each, spare) for each in (elements.repeat(6), np.tile(elements, 6)))
    return Slopes(
        *_rows(rows, others, np.vstack([pairs.reshape(-1, 2), 0 * mesh.nodes[spare]]), len(mesh.nodes))
    )


def _within(nodes: Points, quarters: _Indices, points: Points, chosen: _Indices) -> _Terms:
    """Zienkiewicz's cubic triangle."""
    arms = points[chosen, None] - nodes[quarters]
    after, before = np.roll(arms, -1, axis=1), np.roll(arms, 1, axis=1)
    areas = after[..., 0] * before[..., 1] - after[..., 1] * before[..., 0]
    own = areas / areas.sum(axis=1, keepdims=True)
    bubble = own.prod(axis=1, keepdims=True)
    shares = own * own * (3 - 2 * own) + 2 * bubble
    levers = (own * own)[..., None] * arms + bubble[..., None] * (arms - (after + before) / 2)
    return _Terms(chosen.repeat(3), quarters.ravel(), shares.ravel(), levers.reshape(-1, 2))


def _beyond(mesh: Mesh, points: Points, chosen: _Indices) -> _Terms:
    """Hermite's cubic along each step of the surface, and its slopes from there on."""
    starts = np.flatnonzero(mesh.following >= 0)
    ends = mesh.following[starts].astype(np.intp)
    steps, arms = mesh.nodes[ends] - mesh.nodes[starts], points[chosen, None] - mesh.nodes[starts]
    along = ((arms * steps).sum(axis=2) / (steps * steps).sum(axis=1)).clip(0, 1)
    away = arms - along[..., None] * steps
    distances = hypot(away[..., 0], away[..., 1])
    nearest = distances.min(axis=1, keepdims=True)
    band = _NEAR_BLEND * nearest + _FAR_BLEND * np.maximum(nearest - rim_of(mesh), 0) + TINY
    says = 1 - np.minimum(distances - nearest, band) / band
    says = says * says * says
    row, step = np.nonzero(says)
    say, t = (says / says.sum(axis=1, keepdims=True))[row, step], along[row, step]
    own = np.stack([1 - t, t])
    reaches = np.stack([t, t - 1])[..., None] * steps[step]
    levers = (say * own)[..., None] * (own[..., None] * reaches + away[row, step])
    shares = say * own * own * (3 - 2 * own)
    return _Terms(
        np.tile(chosen[row], 2), np.append(starts[step], ends[step]), shares.ravel(), levers.reshape(-1, 2)
    )
