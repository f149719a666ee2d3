"""Sharing out the plane between islands, so that each keeps its own soft edge and shadow."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely

from jounce._geometry import affine
from jounce._geometry.affine import Bounds
from jounce._geometry.outlines import gather, islands
from jounce._geometry.rings import Geometries, Values
from jounce._geometry.stack import simplified

_MOST_SITES, _MOST_SITES_IN_ALL = 100, 10_000  # Round one island, and round all. Corners come on top.
_JITTER = 0.01  # Of the spacing. GEOS gives broken cells to sites that lie on one circle or line.


def territories(pieces: Sequence[shapely.Polygon], bounds: Bounds) -> list[shapely.Geometry]:
    """For each of two or more islands, what is nearest to it within `bounds`."""
    tree = shapely.STRtree(pieces)
    shores = tree.geometries
    _, gaps = tree.query_nearest(shores, exclusive=True, all_matches=False, return_distance=True)
    lengths = shapely.length(shores)
    spacings = np.maximum(np.maximum(gaps, lengths / _MOST_SITES), lengths.sum() / _MOST_SITES_IN_ALL)
    regions = _voronoi(shores, spacings, bounds)
    # Where a gap is narrower than the sites are apart, a border may have strayed on to an island.
    margins = shapely.buffer(simplified(shores, gaps / 16), gaps / 3, quad_segs=2)
    margins = shapely.intersection(shapely.union(margins, shores), shapely.box(*bounds))
    strays = np.flatnonzero(~shapely.covers(regions, margins))
    for stray, other in shapely.STRtree(regions).query(margins[strays], predicate="intersects").T:
        regions[other] -= margins[strays[stray]]
    regions[strays] = shapely.union(regions[strays], margins[strays])
    return [gather(islands(region)) for region in regions]


def _voronoi(shores: Geometries, spacings: Values, bounds: Bounds) -> Geometries:
    """For each, the cells of sites along it, joined."""
    dotted = shapely.segmentize(simplified(shores, spacings / 4), spacings)
    sites, owners = shapely.get_coordinates(dotted, return_index=True)
    sites += _JITTER * spacings[owners, np.newaxis] * (np.random.default_rng(0).random(sites.shape) - 0.5)
    # Four more, far off, close the outer cells.
    guards = shapely.get_coordinates(shapely.box(*affine.grow(bounds, 2 * affine.extent(bounds))))[:4]
    diagram = shapely.voronoi_polygons(shapely.multipoints(np.vstack([sites, guards])), ordered=True)
    groups = np.split(shapely.get_parts(diagram), np.cumsum(np.bincount(owners)))[:-1]
    joined = [shapely.coverage_union_all(group) for group in groups]
    regions = shapely.coverage_simplify(joined, spacings.min() / 2, simplify_boundary=False)
    return shapely.intersection(regions, shapely.box(*bounds))
