"""Cutting a polygon into few, fat, convex pieces.

A constrained Delaunay triangulation loses every diagonal that it can do without (Hertel and Mehlhorn's
method). Then pairs of neighbours are cut afresh wherever that saves a piece or fattens the thinner one.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
import shapely

from jounce._geometry.collider import MAX_VERTICES
from jounce._geometry.outlines import islands, mean_width
from jounce._geometry.rings import Ring, complexes

Corners: TypeAlias = list[tuple[float, float]]
Piece: TypeAlias = tuple[int, ...]
Edge: TypeAlias = tuple[int, int]

_STRAIGHT = 1e-7  # In radians: a corner that bends inwards by less counts as straight.
_FAT_SHARE = 0.3  # Of the polygon's mean width. A piece that is so fat need be no fatter.
_TRIED_CUTS = 6  # Of a large face, at least.
_MOST_AT_ONCE = 1500  # Vertices. Triangulating takes more than linear time, so larger polygons are halved.


def convex_pieces(polygon: shapely.Polygon) -> list[Corners]:
    """Pieces with positive shoelace area and at most `MAX_VERTICES` vertices that tile the polygon."""
    corners = np.concatenate(list(_triangulate(polygon, 0)))
    places = np.unique(corners)
    tiling = _Tiling(points := list(zip(places.real.tolist(), places.imag.tolist(), strict=True)))
    for face in tiling.merge(places.searchsorted(corners).tolist()):
        for piece in tiling.split(face):
            tiling.add(piece)
    tiling.improve(_FAT_SHARE * mean_width(polygon))
    pieces = sorted(set(tiling.owners.values()))
    floor = 1e-7 * math.sqrt(polygon.area)
    return [[points[index] for index in piece] for piece in pieces if tiling.fatness(piece) > floor]


def _triangulate(polygon: shapely.Polygon, failures: int) -> Iterator[Ring]:
    """The three corners of each triangle in turn."""
    if shapely.get_num_coordinates(polygon) <= _MOST_AT_ONCE:
        try:
            triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(polygon))
        except shapely.errors.GEOSException:  # It can fail to join holes that touch.
            if failures > 16:
                raise
            failures += 1
        else:
            yield complexes(triangles).reshape(-1, 4)[:, :3].ravel()
            return
    points = shapely.get_coordinates(polygon)
    low, high = points.min(axis=0), points.max(axis=0)
    axis = int(np.argmax(high - low))
    middle = (low[axis] + high[axis]) / 2
    for side in (0, 1):
        box = np.array([low - 1, high + 1])
        box[side, axis] = middle
        for half in islands(polygon.intersection(shapely.box(*box.ravel()))):
            yield from _triangulate(half, failures)


def _edges(piece: Piece) -> Iterator[Edge]:
    return itertools.pairwise(piece + piece[:1])


def _join(first: Piece, second: Piece, edge: Edge) -> Piece:
    """Two pieces without the edge between them, which `first` has in this direction. Starts at its end."""
    i, j = first.index(edge[1]), second.index(edge[0])
    return (first[i:] + first[:i])[:-1] + (second[j:] + second[:j])[:-1]


class _Tiling:
    def __init__(self, points: Corners) -> None:
        self.points = points
        self.owners: dict[Edge, Piece] = {}
        self._fatnesses: dict[Piece, float] = {}

    def add(self, piece: Piece) -> None:
        self.owners.update(dict.fromkeys(_edges(piece), piece))

    def convex(self, before: int, corner: int, after: int) -> bool:
        points = self.points
        (x0, y0), (x1, y1), (x2, y2) = points[before], points[corner], points[after]
        x0, y0, x2, y2 = x1 - x0, y1 - y0, x2 - x1, y2 - y1
        sine = y2 * x0 - x2 * y0
        return sine > 0 or sine > -_STRAIGHT * (x2 * x0 + y2 * y0)

    def fatness(self, piece: Piece) -> float:
        """Twice the area over the perimeter: a triangle's inradius, and a thin strip's width."""
        if known := self._fatnesses.get(piece):
            return known
        points, hypot = self.points, math.hypot
        origin_x, origin_y = points[piece[-1]]
        area = perimeter = last_x = last_y = 0.0
        for index in piece:
            x, y = points[index]
            x, y = x - origin_x, y - origin_y
            area += y * last_x - x * last_y
            perimeter += hypot(x - last_x, y - last_y)
            last_x, last_y = x, y
        return self._fatnesses.setdefault(piece, area / perimeter)

    def merge(self, starts: list[int]) -> Iterator[Piece]:
        """Convex faces of any size, from each triangle's corners in turn. The longest diagonals go first."""
        points, convex = self.points, self.convex
        # Each edge has the number of the corner at which it starts.
        after = [edge + step for edge in range(0, len(starts), 3) for step in (1, 2, 0)]
        before = [after[edge] for edge in after]
        ends = [starts[edge] for edge in after]
        edges = dict(zip(zip(starts, ends, strict=True), itertools.count()))
        diagonals = [(a, b) for a, b in edges if a < b and (b, a) in edges]
        left = set(edges.values())
        for a, b in sorted(diagonals, key=lambda edge: -math.dist(points[edge[0]], points[edge[1]])):
            there, back = edges[a, b], edges[b, a]
            to_a, from_a, to_b, from_b = before[there], after[back], before[back], after[there]
            if convex(starts[to_a], a, ends[from_a]) and convex(starts[to_b], b, ends[from_b]):
                after[to_a], before[from_a], after[to_b], before[from_b] = from_a, to_a, from_b, to_b
                left -= {there, back}
        for edge in sorted(left):
            face = []
            while edge in left:
                left.remove(edge)
                face.append(starts[edge])
                edge = after[edge]
            if face:
                yield tuple(face)

    def split(self, face: Piece) -> Iterator[Piece]:
        """A convex face as the least number of pieces that are small enough."""
        count = len(face)
        if count <= MAX_VERTICES:
            yield face
            return
        needed = math.ceil((count - 2) / (MAX_VERTICES - 2))
        span = round((count - 2) * (needed // 2) / needed) + 1
        twice = face + face
        cuts = [
            (twice[i : i + span + 1], twice[i + span : i + count + 1])
            for i in range(0, count, count // _TRIED_CUTS)
        ]
        for half in max(cuts, key=lambda halves: min(map(self.fatness, halves))):
            yield from self.split(half)

    def improve(self, enough: float) -> None:
        owners = self.owners
        untried = dict.fromkeys((a, b) for a, b in owners if a < b and (b, a) in owners)
        for _ in range(8 * len(untried)):
            if not untried:
                break
            (a, b), _ = untried.popitem()
            if not (change := self._recut(owners[a, b], owners[b, a], (a, b), enough)):
                continue
            gone, new = change
            for a, b in gone:
                del owners[a, b], owners[b, a]
                untried.pop((min(a, b), max(a, b)), None)
            for a, b in itertools.chain(*map(_edges, new)):
                if (b, a) in owners:  # The new cut is not there yet, and needs no try.
                    untried[(a, b) if a < b else (b, a)] = None
            for piece in new:
                self.add(piece)

    def _recut(
        self, first: Piece, second: Piece, edge: Edge, enough: float
    ) -> tuple[list[Edge], Sequence[Piece]] | None:
        """The diagonals to take out and the pieces to put there, unless this pair is best as it is."""
        convex, fatness = self.convex, self.fatness
        both, other = _join(first, second, edge), len(first) - 1
        count = len(both)
        is_dented = not convex(both[-1], both[0], both[1])
        if not convex(both[other - 1], both[other], both[other + 1]):
            if is_dented:
                return None
            both, is_dented = both[other:] + both[:other], True
        if len(set(both)) < count:
            return None
        if not is_dented and count <= MAX_VERTICES:
            return [edge], [both]
        best, thinnest = None, 1.05 * min(fatness(first), fatness(second))
        for start in range(1 if is_dented else count):
            ring = both[start:] + both[:start]
            a = ring[0]
            for end in range(max(2, count + 1 - MAX_VERTICES), min(count - 1, MAX_VERTICES, count - start)):
                b = ring[end]
                if a in edge and b in edge:
                    continue
                if is_dented and not (convex(b, a, ring[1]) and convex(ring[-1], a, b)):
                    continue
                halves = near, far = ring[: end + 1], ring[end:] + ring[:1]
                for half, rest in (halves, (far, near)):
                    found = self._absorb(half)
                    if found and min(fatness(near), fatness(far)) >= thinnest / 4:
                        return [edge, found[0]], [found[1], rest]
                if thinnest < enough and fatness(near) > thinnest and fatness(far) > thinnest:
                    best, thinnest = halves, min(fatness(near), fatness(far))
        return best and ([edge], best)

    def _absorb(self, piece: Piece) -> tuple[Edge, Piece] | None:
        """A diagonal beside the piece's last edge that can go, and the convex piece that this leaves."""
        for at in (0, len(piece) - 2):
            a, b = piece[at], piece[at + 1]
            neighbour = self.owners.get((b, a))
            if neighbour and len(neighbour) + len(piece) - 2 <= MAX_VERTICES:
                beyond = neighbour.index(a)
                if self.convex(piece[at - 1], a, neighbour[(beyond + 1) % len(neighbour)]) and self.convex(
                    neighbour[beyond - 2], b, piece[(at + 2) % len(piece)]
                ):
                    return (a, b), _join(piece, neighbour, (a, b))
        return None
