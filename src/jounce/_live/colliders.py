"""The collider overlay."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import shapely

from jounce._art.art import artwork_of
from jounce._art.artwork import Artwork
from jounce._art.picture import Picture, Shape
from jounce._base.color import Color
from jounce._frames.layers.bodies import BodyLayer, Cast, states_of
from jounce._frames.still import Still
from jounce._geometry.mesh import Mesh
from jounce._geometry.paths import Points
from jounce._scene.front import inside_of

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_EDGE = Color(255, 0, 140)
_FILL = Color(255, 255, 255, 110)
_LINE_WIDTH = 1.0
_AROUND = [0, 3, 1, 4, 2, 5]  # The nodes of an element, in turn.


class ColliderOverlay:
    """Adds a picture of each solid body's convex pieces, or its mesh, to a still, just over the bodies."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._pictures: dict[tuple[Artwork, Mesh | None], Artwork] = {}
        self._sources: list[Cast] = []

    def over(self, still: Still) -> Still:
        places = {at: layer for at, layer in enumerate(still.layers, 1) if isinstance(layer, BodyLayer)}
        if not places:
            return still
        bodies, casts = still.bodies, [layer.cast for layer in places.values()]
        if casts != self._sources:
            self._sources = casts
            self._recast(bodies.cast)
        states = states_of(bodies.numbers[self._solid])
        bends = bodies.bends[self._bend_rows] if bodies.bends is not None and self._cast.meshes else None
        states["opacity"] = np.ones(len(states))  # A body that is not seen still collides.
        behind, in_front = still.layers[: max(places)], still.layers[max(places) :]
        return replace(still, layers=(*behind, BodyLayer(self._cast, states, None, bends), *in_front))

    def _recast(self, cast: Cast) -> None:
        solid = {inside_of(body).id: artwork_of(body.art) for body in self._scene.bodies if body.solid}
        self._solid = np.isin(cast.ids, list(solid))
        self._bend_rows = cast.bend_rows(np.flatnonzero(self._solid))
        cast = cast.only(self._solid)
        models = [art.twin or art for art in map(solid.__getitem__, cast.ids.tolist())]
        kinds = list(zip(models, cast.all_meshes, strict=True))
        self._pictures = {kind: self._pictures.get(kind) or _picture_of(*kind) for kind in set(kinds)}
        arts = tuple(self._pictures[kind] for kind in kinds)
        self._cast = Cast(-1 - cast.ids, arts, cast.names, cast.masses, cast.inertias, meshes=cast.meshes)


def _pieces(art: Artwork) -> Iterator[Points]:
    collider = art.collider
    for (start, end), radius in zip(itertools.pairwise(collider.starts), collider.radii, strict=True):
        points = collider.vertices[start:end]
        if radius:
            # A spoke from the centre shows how a circle turns.
            turn = np.linspace(0, math.tau, 65)
            points = np.concatenate([points, points + radius * np.column_stack([np.cos(turn), np.sin(turn)])])
        yield points


def _picture_of(art: Artwork, mesh: Mesh | None) -> Artwork:
    rings = mesh.nodes[mesh.elements[: mesh.solid, _AROUND]] if mesh else _pieces(art)
    paths = ["M" + "L".join(f"{x:.6g} {y:.6g}" for x, y in points) + "Z" for points in rings]
    x, y = abs(mesh.nodes).max(axis=0).tolist() if mesh else art.size / 2
    margin = 2 * _LINE_WIDTH
    shape = Shape("".join(paths), _FILL, stroke=_EDGE, stroke_width=_LINE_WIDTH)
    picture = Picture((shape,), (-x - margin, -y - margin, x + margin, y + margin))
    return Artwork(picture, shapely.box(-x, -y, x, y))
