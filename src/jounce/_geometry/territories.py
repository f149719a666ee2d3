"""Sharing out the plane between islands, so that each keeps its own soft edge and shadow."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely

from jounce._geometry import affine
from jounce._geometry.affine import Bounds
from jounce._geometry.stack import simplified


def territories(pieces: Sequence[shapely.Polygon], bounds: Bounds) -> list[shapely.Geometry]:
    """For each island, a region within `bounds` that holds it and reaches half way to its neighbours."""
    tree = shapely.STRtree(pieces)
    regions = []
    for index, piece in enumerate(pieces):
        reach = max(2.0, affine.extent(piece.bounds) / 4)
        region: shapely.Geometry = shapely.box(
            *(affine.overlap(affine.grow(piece.bounds, reach), bounds) or bounds)
        )
        near = [other for other in np.sort(tree.query(region, predicate="intersects")) if other != index]
        if near:
            window = affine.grow(shapely.bounds(region).tolist(), reach)
            others = shapely.clip_by_rect(tree.geometries[near], *window)
            gaps = shapely.distance(piece, others)
            margins = shapely.buffer(simplified(others, gaps / 8), gaps / 2, quad_segs=2)
            least = float(np.nanmin(gaps))
            own = simplified(piece.buffer(least / 3, quad_segs=2), least / 8)
            region = shapely.union(shapely.difference(region, shapely.union_all(margins)), own)
        regions.append(region)
    return regions
