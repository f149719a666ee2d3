"""The area that a path's fill covers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseMultipartGeometry

from jounce._base.errors import ArtError
from jounce._geometry.paths import Points, Segment, Subpath, ring_segments

Outline: TypeAlias = shapely.Polygon | shapely.MultiPolygon

MAX_CROSSINGS = 50_000
_FEW_RINGS = 30  # So many may each be looked for in every other.
_ROUNDING = 5e-6  # Of an outline's mean width.


def curve_tolerance(extent: float, zoom: float = 1) -> float:
    """How far an outline may stray from the curves of art that is `extent` wide and shown `zoom` times."""
    return max(min(0.02 / zoom, extent / 4000), extent * 1e-7, 1e-12)


def islands(geometry: Any) -> list[shapely.Polygon]:
    """The polygons in any geometry, or in a list of them."""
    if isinstance(geometry, shapely.Polygon):
        return [geometry] if geometry.area > 0 else []
    if isinstance(geometry, BaseMultipartGeometry):
        geometry = shapely.get_geometry(geometry, np.arange(shapely.get_num_geometries(geometry)))
    elif isinstance(geometry, shapely.Geometry):
        return []
    return [island for part in geometry for island in islands(part)]


def gather(polygons: Sequence[shapely.Polygon]) -> Outline:
    """Polygons that do not overlap, as one geometry."""
    if len(polygons) > 1:
        return cast(Outline, shapely.multipolygons(polygons))
    return polygons[0] if len(polygons) else shapely.MultiPolygon()


def unite(outlines: Sequence[shapely.Geometry]) -> Outline:
    apart = gather(islands(outlines))
    return apart if apart.is_valid else gather(islands(shapely.union_all(outlines)))


def repair(outline: shapely.Geometry) -> Outline:
    """The valid polygons of a geometry that rounding may have made cross itself."""
    if not shapely.is_valid(outline):
        outline = shapely.make_valid(outline, method="structure", keep_collapsed=False)
    return gather(islands(outline))


def drop_specks(geometry: Any, least: float) -> list[shapely.Polygon]:
    """The islands without those, and without the holes, whose area is under `least`."""
    kept = []
    for island in islands(geometry):
        if count := shapely.get_num_interior_rings(island):
            holes = np.asarray(shapely.get_interior_ring(island, np.arange(count)))
            if not (is_large := shapely.area(shapely.polygons(holes)) >= least).all():
                island = shapely.Polygon(island.exterior, list(holes[is_large]))
        if island.area >= least:
            kept.append(island)
    return kept


def mean_width(outline: Outline) -> float:
    """That of a stroke with the same area and perimeter."""
    return 2 * outline.area / outline.length


def drop_slivers(geometry: Any, least: float) -> list[shapely.Polygon]:
    """The islands without those whose mean width is under `least`, as rounding leaves along a cut."""
    return [island for island in islands(geometry) if mean_width(island) > least]


def common_islands(outline: Outline, region: shapely.Geometry) -> list[shapely.Polygon]:
    """What lies in both, and is more than rounding."""
    return drop_slivers(outline & region, _ROUNDING * mean_width(outline))


def outline_segments(outline: Outline) -> list[Segment]:
    """An outline as a path, for the even-odd rule."""
    rings = shapely.get_rings(shapely.get_parts(outline))
    return [segment for ring in rings for segment in ring_segments(shapely.get_coordinates(ring))]


def fill_outline(subpaths: Sequence[Subpath], rule: str, most_crossings: int = MAX_CROSSINGS) -> Outline:
    """The area inside a path that may cross itself."""
    rings = [Subpath(points, True).chain for points, _ in subpaths if len(points) > 2]
    if not rings:
        return gather([])
    if (simple := _nested(rings, rule)) and simple.is_valid:
        return simple
    edges, lines = _edges(rings), shapely.multilinestrings(whole := _lines(rings))
    if not lines.is_simple:
        limit_crossings(rings, most_crossings)
        lines = shapely.union_all(whole)
        if not lines.is_simple:  # Where a path runs back along itself, rounding can leave a crossing uncut.
            lines = shapely.union_all(whole, grid_size=1e-9 * abs(edges).max())
    faces = shapely.get_parts(shapely.polygonize([lines]))
    windings = _windings(shapely.get_coordinates(shapely.point_on_surface(faces)), edges)
    filled = faces[windings % 2 == 1 if rule == "evenodd" else windings != 0]
    return unite(list(filled))


def _nested(rings: Sequence[Points], rule: str) -> Outline | None:
    """The rings as islands and holes in turn, which most paths are. If it is valid, it is their fill."""
    if len(rings) == 1:
        return cast(Outline, shapely.polygons(rings[0]))
    if len(rings) > _FEW_RINGS:
        return None
    borders, firsts = _lines(rings, shapely.linearrings), np.array([ring[0] for ring in rings])
    is_within = shapely.contains_xy(shapely.polygons(borders), firsts[:, :1], firsts[:, 1:])
    depths = is_within.sum(axis=1)
    is_hole, turns = depths % 2 == 1, shapely.is_ccw(borders)
    shells = np.where(is_hole, (is_within * (depths + 1)).argmax(axis=1), np.arange(len(rings)))
    if is_hole[shells].any() or (rule != "evenodd" and (turns == turns[shells])[is_hole].any()):
        return None
    order = (2 * shells + is_hole).argsort(kind="stable")
    return gather(shapely.polygons(borders[order], indices=(~is_hole[order]).cumsum() - 1))


def _lines(chains: Sequence[Points], kind: Callable[..., Any] = shapely.linestrings) -> Any:
    return kind(np.concatenate(chains), indices=np.arange(len(chains)).repeat(list(map(len, chains))))


def _edges(chains: Sequence[Points]) -> Points:
    """An (n, 2, 2) array of every edge's two ends."""
    return np.stack([np.vstack([c[:-1] for c in chains]), np.vstack([c[1:] for c in chains])], axis=1)


def limit_crossings(chains: Sequence[Points], most: int) -> None:
    """Refuse a scribble before it is cut at its crossings, whose number can be the square of its nodes'."""
    if sum(map(len, chains)) ** 2 < 2 * most or shapely.multilinestrings(_lines(chains)).is_simple:
        return
    lines = np.asarray(shapely.linestrings(_edges(chains)))
    tree = shapely.STRtree(lines)
    crossings = 0
    batch = max(16, 200_000 // len(lines))
    for start in range(0, len(lines), batch):
        first, second = tree.query(lines[start : start + batch])
        is_far = second > start + first + 1  # Each pair is found twice, and neighbours always meet.
        crossings += shapely.crosses(lines[start + first[is_far]], lines[second[is_far]]).sum()
        if crossings > most:
            raise ArtError(f"The path crosses itself more than {most:,} times. Simplify it.")


def _windings(points: Points, edges: Points) -> NDArray[np.intp]:
    """Each point's winding number: the signed count of the edges that cross its row on its right."""
    order = np.argsort(points[:, 1], kind="stable")
    rows = points[order, 1]
    firsts = np.searchsorted(rows, edges[:, :, 1].min(axis=1))
    counts = np.searchsorted(rows, edges[:, :, 1].max(axis=1)) - firsts
    windings = np.zeros(len(points), np.intp)
    for batch in np.array_split(np.arange(len(edges)), 1 + int(counts.sum()) // 500_000):
        spans = counts[batch]
        edge = np.repeat(batch, spans)
        point = order[firsts[edge] + np.arange(len(edge)) - np.repeat(np.cumsum(spans) - spans, spans)]
        (x0, y0), (x1, y1) = edges[edge, 0].T, edges[edge, 1].T
        right = x0 + (points[point, 1] - y0) / (y1 - y0) * (x1 - x0) > points[point, 0]
        np.add.at(windings, point[right], np.where(y1 > y0, 1, -1)[right])
    return windings
