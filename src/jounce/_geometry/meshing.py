"""From an outline to its mesh."""

from __future__ import annotations

import itertools
import math

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import moduli, unit
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.mesh import QUARTERS, Mesh
from jounce._geometry.outlines import Outline, drop_specks, gather, islands, repair
from jounce._geometry.paths import Points
from jounce._geometry.triangles import Triangles, areas, delaunay, is_flat, squared_sides

MOST_ELEMENTS = 800
# In px: art of this size has elements of this side. Waves run faster in larger art, by the square root of
# its size. The side grows alike, so that all need the same time step.
_USUAL_SIZE, _USUAL_SIDE = 70, 27
_FEWEST_ACROSS = 2.5  # Elements along the longer side.
_TOLERANCE = 0.5  # In px: how far the surface strays from a curve. Less for art under the usual size.
_THINNEST = 1 / 9  # Of a side. A thinner stroke is widened, or it would need a far shorter time step.
_CORNER = 0.6  # A turn, as the chord of a unit circle.
_CLEARANCE = 0.6  # In sides: from the surface to a corner inside.
_LONGEST_BRIDGE = 1.5  # Times the longest one that is needed.
_FLATTEST = 0.4  # Of a quarter's area with straight sides. A curved side may take no more than leaves this.


def mesh_of(outline: Outline, origin: Vec2) -> Mesh:
    """Art that is too fine is meshed twice as coarsely, until it fits."""
    centred = affine.map_geometry(affine.translation(-origin.x, -origin.y), outline)
    size = affine.extent(centred.bounds)
    side = min(_USUAL_SIDE * math.sqrt(size / _USUAL_SIZE), size / _FEWEST_ACROSS)
    side = max(side, math.sqrt(8 * centred.area / MOST_ELEMENTS))
    tolerance = max(_TOLERANCE * min(size / _USUAL_SIZE, 1), side / 400)
    has_crossed = False  # As a side does that cuts across the neck of a spur.
    for coarseness in (1 << doublings for doublings in itertools.count()):
        thinnest = max(_THINNEST * side, 2 * tolerance * coarseness)
        region = _region(centred, tolerance * coarseness, thinnest, spares_tips=not has_crossed)
        rings = [
            [_surface(ring, side, tolerance * coarseness) for ring in shapely.get_rings(island)]
            for island in islands(region)
        ]
        if sum(len(ring) for ring in itertools.chain(*rings)) <= 2 * MOST_ELEMENTS:
            mesh = _filled(rings, side, coarseness)
            if mesh is not None and len(mesh.elements) <= MOST_ELEMENTS:
                return mesh
            has_crossed |= mesh is None
    raise AssertionError


def _region(outline: Outline, tolerance: float, thinnest: float, *, spares_tips: bool) -> Outline:
    """The outline with its thin parts widened, and its narrowest gaps and smallest holes closed."""

    def grown(region: shapely.Geometry, by: float) -> Outline:
        return _rounded(shapely.buffer(region, by, join_style="mitre", mitre_limit=2.5), tolerance)

    plain = repair(shapely.simplify(outline, tolerance / 4))
    stout = grown(grown(plain, -thinnest / 2), thinnest / 2 + tolerance)
    thin = islands(shapely.difference(plain, stout))
    if spares_tips and not stout.is_empty:  # The tip of a sharp corner is thin too, but seldom needs help.
        thin = [part for part in thin if part.length > 4 * thinnest or part.disjoint(stout)]
    widths = [max(thinnest / 2 - part.area / part.length, 0) for part in thin]
    whole = shapely.union_all([plain, *shapely.buffer(thin, widths, join_style="bevel", cap_style="flat")])
    closed = grown(grown(whole, tolerance), -tolerance)
    patches = shapely.buffer(_pinches(closed, tolerance), thinnest / 2, cap_style="square")
    joined = shapely.union_all([closed, *patches])
    kept = drop_specks(shapely.simplify(joined, tolerance / 4), thinnest * thinnest / 2)
    return shapely.orient_polygons(gather(kept or [shapely.box(*affine.grow(outline.bounds, thinnest / 2))]))


def _pinches(region: Outline, within: float) -> NDArray[np.object_]:
    """The vertices that all but touch another part of the outline, as where a path crosses itself."""
    points, ring = shapely.get_coordinates(shapely.get_rings(islands(region)), return_index=True)
    starts = np.flatnonzero(ring[:-1] == ring[1:])
    edges = np.asarray(shapely.linestrings(np.stack([points[starts], points[starts + 1]], axis=1)))
    vertices, ring = np.asarray(shapely.points(points[starts])), ring[starts]
    vertex, edge = shapely.STRtree(edges).query(vertices, "dwithin", within)
    run = np.cumsum([0, *shapely.length(edges)])
    apart = np.minimum(abs(run[vertex] - run[edge]), abs(run[vertex] - run[edge + 1]))
    apart = np.minimum(apart, np.bincount(ring, np.diff(run))[ring[edge]] - apart - np.diff(run)[edge])
    pinched: NDArray[np.object_] = vertices[vertex[(ring[vertex] != ring[edge]) | (apart > 20 * within)]]
    return pinched


def _surface(ring: shapely.LinearRing, side: float, tolerance: float) -> Points:
    """The nodes along a ring: a corner of an element, the middle of its side, and so on."""
    x, y = shapely.get_coordinates(shapely.remove_repeated_points(ring))[:-1].T
    points = x + 1j * y
    edges = np.roll(points, -1) - points
    lengths, turns = moduli(edges), moduli(unit(edges) - unit(np.roll(edges, 1)))
    corners: list[int] = []
    for index in np.argsort(-turns, kind="stable")[: (turns > _CORNER).sum()].tolist():
        if (moduli(points[corners] - points[index]) > 0.7 * _THINNEST * side).all():
            corners.append(index)
    turns[corners] = 0
    # An edge's cost is the share of a side that it uses up, by its length or by its curving.
    bends = np.minimum(turns, np.roll(turns, -1)) * 0.75 + np.maximum(turns, np.roll(turns, -1)) * 0.25
    costs = np.tile(np.maximum(lengths / side, np.sqrt(lengths * bends / (32 * tolerance))), 2)
    spent, run = np.cumsum([0, *costs]), np.cumsum([0, *lengths, *lengths])
    stops = sorted(corners) or [int(np.argmax(y))]
    fewest = math.ceil(3 / len(stops))
    stops.append(stops[0] + len(points))
    places = [
        np.linspace(start, stop, max(math.ceil(stop - start - 0.2), fewest), endpoint=False)
        for start, stop in itertools.pairwise(spent[stops])
    ]
    ends = _along(np.concatenate([*places, spent[stops[-1:]]]), spent, run)
    both = np.column_stack([ends[:-1], (ends[:-1] + ends[1:]) / 2]).ravel()
    return np.column_stack([_along(both, run, np.resize(each, len(run))) for each in (x, y)])


def _along(places: Points, knots: Points, values: Points) -> Points:
    """As `np.interp`, which may fuse its arithmetic."""
    before = np.minimum(np.searchsorted(knots, places, "right"), len(knots) - 1) - 1
    share = (places - knots[before]) / (knots[before + 1] - knots[before])
    between: Points = values[before] + (values[before + 1] - values[before]) * share
    return between


def _filled(rings: list[list[Points]], side: float, coarseness: int) -> Mesh | None:
    """None if the rings cross."""
    solids = gather([shapely.Polygon(shell[::2], [hole[::2] for hole in holes]) for shell, *holes in rings])
    if not solids.is_valid:
        return None
    surface = list(itertools.chain(*rings))
    inside = _lattice(solids, side)
    corners = np.concatenate([*(ring[::2] for ring in surface), inside])
    # GEOS takes no loose points, so each is a tiny hole, whose three vertices then become one.
    pricks = shapely.polygons(inside[:, None] + np.array([(1, 0), (-1, 1), (-1, -1)]) * (1e-6 * side))
    triangles = delaunay(shapely.difference(solids, shapely.multipolygons(pricks)), corners)
    if is_flat(corners, triangles).any():
        return None
    solid = len(triangles)
    if len(rings) > 1:
        owners = np.repeat(range(len(rings)), [sum(map(len, island)) // 2 for island in rings])
        triangles = np.concatenate([triangles, _bridges(solids, corners[: len(owners)], owners)])

    ends = np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=2).reshape(-1, 2)
    sides, side_of = np.unique(np.sort(ends, axis=1), axis=0, return_inverse=True)
    straight = np.concatenate([corners, (corners[sides[:, 0]] + corners[sides[:, 1]]) / 2])
    elements = np.hstack([triangles, side_of.reshape(-1, 3) + len(corners)])
    middles = {tuple(pair): len(corners) + index for index, pair in enumerate(sides.tolist())}
    nodes, following, first = straight.copy(), np.full(len(straight), -1, np.int32), 0
    for ring in surface:
        count = len(ring) // 2
        for step in range(count):
            start, stop = first + step, first + (step + 1) % count
            if (middle := middles.get((min(start, stop), max(start, stop)))) is None:
                return None
            following[start], following[middle], nodes[middle] = middle, stop, ring[2 * step + 1]
        first += count
    quarters, plain = elements[:, QUARTERS], areas(straight, triangles)[:, None] / 4
    while (flat := (areas(nodes, quarters) < _FLATTEST * plain).any(axis=1)).any():
        nodes[elements[flat]] = (nodes[elements[flat]] + straight[elements[flat]]) / 2
    return Mesh(nodes, elements.astype(np.int32), solid, following, coarseness)


def _rounded(area: shapely.Geometry, tolerance: float) -> Outline:
    """GEOS calls the platform's sine for a mitre that it cuts short. This drops the bits that differ."""
    step = math.ldexp(1, math.frexp(tolerance)[1] - 16)
    return repair(shapely.transform(area, lambda points: np.rint(points / step) * step))


def _lattice(solids: Outline, side: float) -> Points:
    """The points of a triangular lattice that lie well inside."""
    reach = math.ceil(affine.extent(solids.bounds) / side)
    column, row = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    points = np.column_stack([column + row % 2 / 2, row * math.sqrt(0.75)]) * side
    points += shapely.get_coordinates(solids.centroid)
    deep: Points = points[shapely.contains_xy(solids.buffer(-_CLEARANCE * side), *points.T)]
    return deep


def _bridges(solids: Outline, corners: Points, owners: NDArray[np.intp]) -> Triangles:
    """The short triangles between islands that join them all."""
    frame = shapely.box(*affine.grow(solids.bounds, affine.extent(solids.bounds)))
    corners = np.concatenate([corners, shapely.get_coordinates(frame)[:4]])
    triangles = delaunay(shapely.difference(frame, solids), corners)
    triangles = triangles[(triangles < len(owners)).all(axis=1)]
    triangles = triangles[np.ptp(owners[triangles], axis=1) > 0]
    triangles = triangles[~is_flat(corners, triangles)]
    lengths = np.sqrt(squared_sides(corners, triangles).max(axis=1))
    groups, needed = np.arange(owners[-1] + 1), np.full(owners[-1] + 1, np.inf)
    chosen, based = np.zeros(len(triangles), bool), set[tuple[int, int]]()
    # Kruskal's algorithm. A triangle holds its apex only as a hinge does, so a link needs one each way.
    for index in np.argsort(lengths, kind="stable").tolist():
        low, base, high = np.sort(owners[triangles[index]]).tolist()
        apex = low + high - base
        if base in (low, high) and groups[low] != groups[high]:
            chosen[index] = True
            based.add((base, apex))
            if (apex, base) in based:
                groups[groups == groups[high]] = groups[low]
                needed[[low, high]] = np.minimum(needed[[low, high]], lengths[index])
    short: Triangles = triangles[
        chosen | (lengths <= _LONGEST_BRIDGE * needed[owners[triangles]].min(axis=1))
    ]
    return short
