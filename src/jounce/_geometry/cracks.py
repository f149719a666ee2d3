"""Where an outline breaks: Voronoi cells, mended so that each holds one piece and none holds a crumb."""

from __future__ import annotations

import math

import numpy as np
import shapely

from jounce._base.arithmetic import hypot
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.affine import Bounds
from jounce._geometry.outlines import Outline, common_islands, gather, islands
from jounce._geometry.paths import Points
from jounce._geometry.rings import Geometries
from jounce._geometry.territories import territories

_CRUMB = (
    0.04  # Of the mean area. A smaller piece joins a neighbour: the solver would squeeze it out of a pile.
)
_HAIR = 1e-3  # In px. Rounding leaves narrower gaps between regions.
_CANDIDATES = 4  # Each site is the loneliest of this many (Mitchell's best candidate), which evens out sizes.


def crack(
    outline: Outline, picture: Bounds, count: int, focus: Vec2 | None, random: np.random.Generator
) -> list[shapely.Geometry]:
    """Regions that share out the outline, and the picture near it, in about `count` pieces."""
    window = shapely.box(*affine.grow(affine.enclose([picture, outline.bounds]), 1))
    sites = shapely.multipoints(_sites(outline, count, focus, random))
    regions: list[shapely.Geometry] = []
    pieces: list[shapely.Geometry] = []
    for cell in shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=window, ordered=True)):
        cell = cell & window
        inside = common_islands(outline, cell)
        pieces += inside
        if len(inside) == 1:
            regions.append(cell)
        elif inside:
            regions += [gather(islands(cell & land)) for land in territories(inside, cell.bounds)]
    return _without_crumbs(regions, pieces, _CRUMB * outline.area / count)


def completed(regions: list[shapely.Geometry], hearts: Geometries, bounds: Bounds) -> list[shapely.Geometry]:
    """Each also gets what none has within the bounds, as far as that is nearest to its heart."""
    window, taken = shapely.box(*bounds), shapely.union_all(regions)
    for step in (_HAIR, -2 * _HAIR):
        taken = taken.buffer(step, join_style="mitre")
    lands = shapely.voronoi_polygons(shapely.multipoints(hearts), extend_to=window, ordered=True)
    return list(shapely.union(regions, shapely.intersection(window - taken, shapely.get_parts(lands))))


def _sites(outline: Outline, count: int, focus: Vec2 | None, random: np.random.Generator) -> Points:
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(outline))
    areas = shapely.area(triangles)
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
    chosen = random.choice(len(areas), 8 * count * _CANDIDATES, p=areas / areas.sum())
    # Two even cuts of the unit interval give even barycentric weights, with no logarithm.
    shares = np.diff(np.sort(random.random((len(chosen), 2))), prepend=0, append=1)
    points = (corners[chosen] * shares[:, :, np.newaxis]).sum(axis=1)
    # The wanted distance between sites, up to a factor.
    spacing = np.ones(len(points))
    if focus is not None:
        spacing = hypot(*(points - focus).T) + affine.extent(outline.bounds) / 8
    weights = 1 / (spacing * spacing)
    groups = random.choice(len(points), (count, _CANDIDATES), replace=False, p=weights / weights.sum())
    sites = np.empty((count, 2))
    for index, group in enumerate(groups):
        offsets = points[group, np.newaxis] - sites[:index]
        room = hypot(offsets[..., 0], offsets[..., 1]).min(axis=1, initial=np.inf) / spacing[group]
        sites[index] = points[group[room.argmax()]]
    return sites


def _without_crumbs(
    regions: list[shapely.Geometry], pieces: list[shapely.Geometry], least: float
) -> list[shapely.Geometry]:
    """A crumb joins the piece with which it shares the longest crack. One that was an island stays."""
    tree = shapely.STRtree(pieces)
    owners = list(range(len(pieces)))
    areas = shapely.area(pieces)
    for crumb in np.argsort(areas, kind="stable").tolist():
        if areas[crumb] >= least:
            continue
        halo = pieces[crumb].buffer(math.sqrt(least) * 1e-3, quad_segs=1)
        near = [other for other in sorted(tree.query(halo, predicate="intersects")) if owners[other] != crumb]
        if near:
            host = owners[max(near, key=lambda other: (halo & pieces[other]).area)]
            owners = [host if owner == crumb else owner for owner in owners]
            areas[host] += areas[crumb]
            # Snapping to a fine grid closes the hairline that rounding leaves between two cells.
            regions[host] = shapely.union(regions[host], regions[crumb], grid_size=math.sqrt(least) * 1e-7)
    return [regions[index] for index in sorted(set(owners))]
