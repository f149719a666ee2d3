"""Fitting a drape to what a picture shows, and handing it to the compositor or the player."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypedDict
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.pieces import glance_at
from jounce._core import raster
from jounce._frames.soft import Soft
from jounce._geometry import affine
from jounce._geometry.drape import drape_over, solid_of, ties_of
from jounce._geometry.mesh import QUARTERS, Mesh
from jounce._geometry.skin import slopes_of

_SURVEY = 256, 1024  # The fewest and most texels along a picture in which ink is looked for.
_STRAY = 1  # In px: how far an outline may lie outside the straight steps along its mesh's surface.
_DIGITS = 5  # Of a point's coordinates, for the player.


class Pattern(TypedDict):
    """As in `_player/types.d.ts`."""

    nodes: int
    points: list[float]
    elements: list[int]
    owners: list[int]
    triangles: list[int]
    loose: bool


class Fitted:
    """The drape of one picture over one mesh, without the triangles in which nothing shows."""

    def __init__(self, mesh: Mesh, art: Artwork) -> None:
        bounds = affine.map_bounds(affine.translation(*-art.origin), art.picture.bounds)
        drape = drape_over(mesh, bounds)
        points = np.concatenate([mesh.nodes, drape.points])
        beyond = drape.beyond
        if not isinstance(art, Soft):  # A blur shows everywhere.
            beyond = beyond[_are_inked(points[beyond], solid_of(mesh), art)]
        self._is_loose = len(beyond) > 0
        if not self._is_loose:
            is_hem = drape.owners >= 0
            drape = drape._replace(points=drape.points[is_hem], owners=drape.owners[is_hem])
        self._points, self._owners = np.concatenate([mesh.nodes, drape.points]), drape.owners
        self._elements, self._triangles = mesh.elements[: mesh.solid], np.concatenate([drape.hem, beyond])
        self._slopes, self._ties = slopes_of(mesh), ties_of(mesh, drape)

    @cached_property
    def native(self) -> raster.Drape:
        starts, others, weights = self._slopes
        points, nodes, shares = self._ties
        return raster.Drape(
            len(starts) - 1,
            self._points,
            np.concatenate([self._elements[:, QUARTERS].reshape(-1, 3), self._triangles]).astype(np.int32),
            np.column_stack([np.arange(len(starts) - 1).repeat(np.diff(starts)), others]).astype(np.int32),
            np.ascontiguousarray(weights),
            np.column_stack([points, nodes]).astype(np.int32),
            shares,
            self._is_loose,
        )

    @property
    def pattern(self) -> Pattern:
        decimals = _DIGITS - math.ceil(math.log10(3 * abs(self._points[self._elements]).max()))
        return Pattern(
            nodes=len(self._points) - len(self._owners),
            points=self._points.round(decimals).ravel().tolist(),
            elements=self._elements.ravel().tolist(),
            owners=self._owners.tolist(),
            triangles=self._triangles.ravel().tolist(),
            loose=self._is_loose,
        )


_known: WeakKeyDictionary[Mesh, WeakKeyDictionary[Artwork, Fitted]] = WeakKeyDictionary()


def fitted(mesh: Mesh, art: Artwork) -> Fitted:
    known, model = _known.setdefault(mesh, WeakKeyDictionary()), art.model
    if (found := known.get(model)) is None:
        found = known[model] = Fitted(mesh, model)
    return found


class Outfits(NamedTuple):
    """The distinct pairs of an artwork and its drape among some items, in which twins count once."""

    kinds: list[tuple[Artwork, Fitted | None]]
    indices: NDArray[np.intp]  # Each item's place in `kinds`.

    @classmethod
    def of(cls, arts: Sequence[Artwork], meshes: Sequence[Mesh | None]) -> Outfits:
        places: dict[tuple[Artwork, Mesh | None], int] = {}
        indices = [
            places.setdefault((art.model, mesh), len(places)) for art, mesh in zip(arts, meshes, strict=True)
        ]
        return cls(
            [(art, fitted(mesh, art) if mesh else None) for art, mesh in places], np.array(indices, np.intp)
        )


def _are_inked(triangles: NDArray[np.float64], solid: shapely.Geometry, art: Artwork) -> NDArray[np.bool_]:
    """The edge of a stroke does not count, or it would be smeared over a gap that opens beside it."""
    pixels, left, top, density = glance_at(art.picture, 1, _SURVEY)
    alpha, texel = pixels[..., 3], 1 / density

    def runs(mask: NDArray[np.bool_]) -> NDArray[np.object_]:
        rows, columns = np.nonzero(np.diff(mask, prepend=False, append=False))
        x, y = left - art.origin.x + columns * texel, top - art.origin.y + rows[::2] * texel
        return np.asarray(shapely.box(x[::2], y, x[1::2], y + texel))

    ink, near = runs(alpha > 0), shapely.buffer(solid, _STRAY + 1.5 * texel)
    deep = runs(np.asarray(sliding_window_view(np.pad(alpha > 0, 1), (3, 3)).all(axis=(2, 3))))
    shapely.prepare(near)
    tree, are_inked = shapely.STRtree(np.asarray(shapely.polygons(triangles))), np.zeros(len(triangles), bool)
    are_inked[tree.query(ink[~shapely.contains(near, ink)], "dwithin", _STRAY + texel)[1]] = True
    are_inked[tree.query(deep, "intersects")[1]] = True
    return are_inked
