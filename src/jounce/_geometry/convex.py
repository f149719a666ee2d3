"""Cutting a polygon into few, fat, convex pieces.

A constrained Delaunay triangulation loses every diagonal that it can do without (Hertel and Mehlhorn's
method). Then pairs of neighbours are cut afresh wherever that saves a piece or fattens the thinner one.
"""

from __future__ import annotations

import itertools
import math
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
import shapely

from jounce._geometry.collider import MAX_VERTICES
from jounce._geometry.outlines import islands

Corners: TypeAlias = list[tuple[float, float]]
Piece: TypeAlias = tuple[int, ...]
Edge: TypeAlias = tuple[int, int]

_STRAIGHT = 1e-7  # In radians: a corner that bends inwards by less counts as straight.
_MOST_AT_ONCE = 1500  # Vertices. Triangulating takes more than linear time, so larger polygons are halved.


def convex_pieces(polygon: shapely.Polygon) -> list[Corners]:
    """Pieces with positive shoelace area and at most `MAX_VERTICES` vertices that tile the polygon."""
    corners = [corner for part in _triangulate(polygon, 0) for corner in part]
    points = sorted(set(corners))
    places = dict(zip(points, itertools.count()))
    indices = [places[corner] for corner in corners]
    tiling = _Tiling(points)
    for face in tiling.merge(zip(indices[::4], indices[1::4], indices[2::4], strict=True)):
        for piece in tiling.split(face):
            tiling.add(piece)
    tiling.improve()
    pieces = sorted(set(tiling.owners.values()))
    floor = 1e-7 * math.sqrt(polygon.area)
    return [[points[index] for index in piece] for piece in pieces if tiling.fatness(piece) > floor]


def _triangulate(polygon: shapely.Polygon, failures: int) -> Iterator[Corners]:
    """Each triangle has its first corner again as a fourth."""
    points = shapely.get_coordinates(polygon)
    if len(points) <= _MOST_AT_ONCE:
        try:
            triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(polygon))
        except shapely.errors.GEOSException:  # It can fail to join holes that touch.
            if failures > 16:
                raise
            failures += 1
        else:
            yield list(zip(*shapely.get_coordinates(triangles).T.tolist(), strict=True))
            return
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

    def remove(self, piece: Piece) -> None:
        for edge in _edges(piece):
            self.owners.pop(edge, None)

    def convex(self, before: int, corner: int, after: int) -> bool:
        points = self.points
        (x0, y0), (x1, y1), (x2, y2) = points[before], points[corner], points[after]
        x0, y0, x2, y2 = x1 - x0, y1 - y0, x2 - x1, y2 - y1
        sine = y2 * x0 - x2 * y0
        return sine > 0 or sine > -_STRAIGHT * max(x2 * x0 + y2 * y0, 0)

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

    def merge(self, triangles: Iterable[tuple[int, int, int]]) -> Iterator[Piece]:
        """Convex faces of any size. The longest diagonals go first."""
        after: dict[Edge, int] = {}
        before: dict[Edge, int] = {}
        for a, b, c in triangles:
            after[a, b], after[b, c], after[c, a] = c, a, b
            before[a, b], before[b, c], before[c, a] = c, a, b
        diagonals = [(a, b) for a, b in after if a < b and (b, a) in after]
        diagonals.sort(key=lambda edge: -math.dist(self.points[edge[0]], self.points[edge[1]]))
        for a, b in diagonals:
            corners = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
            if self.convex(*corners[0]) and self.convex(*corners[1]):
                for first, corner, last in corners:
                    after[first, corner], before[corner, last] = last, first
                del after[a, b], after[b, a]
        for a, b in list(after):
            face = []
            while (a, b) in after:
                face.append(a)
                a, b = b, after.pop((a, b))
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
            for i in range(0, count, 1 + count // 24)
        ]
        for half in max(cuts, key=lambda halves: min(map(self.fatness, halves))):
            yield from self.split(half)

    def improve(self) -> None:
        queue = deque(edge for edge in self.owners if edge[0] < edge[1] and edge[::-1] in self.owners)
        settled: set[Edge] = set()  # Tried in vain. Only a change to its own two pieces earns another try.
        for _ in range(8 * len(queue)):
            if not queue:
                break
            edge = queue.popleft()
            first, second = self.owners.get(edge), self.owners.get(edge[::-1])
            if first is None or second is None or edge in settled:
                continue
            old, new = self._recut(first, second, edge)
            if not new:
                settled.add(edge)
                continue
            for piece in old:
                self.remove(piece)
            for piece in new:
                self.add(piece)
            touched = {(min(side), max(side)) for piece in new for side in _edges(piece)}
            settled -= touched
            queue.extend(
                sorted(side for side in touched if side in self.owners and side[::-1] in self.owners)
            )

    def _recut(self, first: Piece, second: Piece, edge: Edge) -> tuple[list[Piece], list[Piece]]:
        """The pieces to take out and those to put in their place; none, if this pair is best as it is."""
        both = _join(first, second, edge)
        count = len(both)
        if len(set(both)) < count:
            return [], []
        dents = [i for i in (0, len(first) - 1) if not self.convex(both[i - 1], both[i], both[i + 1])]
        if not dents and count <= MAX_VERTICES:
            return [first, second], [both]
        if len(dents) == 2:
            return [], []
        best: list[Piece] = []
        thinnest = 1.05 * min(self.fatness(first), self.fatness(second))
        neighbours = {
            a: neighbour
            for a, b in _edges(both)
            if (neighbour := self.owners.get((b, a))) and len(neighbour) < MAX_VERTICES
        }
        for start in dents or range(count):
            ring = both[start:] + both[:start]
            untried = count if dents else count - start
            for end in range(max(2, count + 1 - MAX_VERTICES), min(count - 1, MAX_VERTICES, untried)):
                if ring[0] in edge and ring[end] in edge:
                    continue
                if dents and not (
                    self.convex(ring[end], ring[0], ring[1]) and self.convex(ring[-1], ring[0], ring[end])
                ):
                    continue
                halves = ring[: end + 1], ring[end:] + ring[:1]
                for half, other in (halves, halves[::-1]):
                    found = self._absorb(half, neighbours)
                    if found and min(map(self.fatness, halves)) >= thinnest / 4:
                        return [first, second, found[0]], [found[1], other]
                if self.fatness(halves[0]) > thinnest and self.fatness(halves[1]) > thinnest:
                    best, thinnest = list(halves), min(map(self.fatness, halves))
        return ([first, second] if best else []), best

    def _absorb(self, piece: Piece, neighbours: dict[int, Piece]) -> tuple[Piece, Piece] | None:
        """A neighbour that makes one convex piece with this one, and that piece.

        Each of `neighbours` lies beyond the edge that starts at its key.
        """
        room = MAX_VERTICES + 2 - len(piece)
        for at, a in enumerate(piece[:-1]):
            if a in neighbours and len(neighbour := neighbours[a]) <= room:
                b, beyond = piece[at + 1], neighbour.index(a)
                if self.convex(piece[at - 1], a, neighbour[(beyond + 1) % len(neighbour)]) and self.convex(
                    neighbour[beyond - 2], b, piece[(at + 2) % len(piece)]
                ):
                    return neighbour, _join(piece, neighbour, (a, b))
        return None
