"""The collider overlay."""

from __future__ import annotations

import dataclasses
import itertools
import math
from typing import TYPE_CHECKING

import numpy as np
import shapely

from jounce._art.art import Art
from jounce._art.picture import Picture, Shape
from jounce._base.color import Color
from jounce._frames.frame import Cast, Frame

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_EDGE = Color(255, 0, 140)
_FILL = Color(255, 255, 255, 110)
_LINE_WIDTH = 1.0


class ColliderOverlay:
    """Adds a picture of each solid body's convex pieces to a frame, as a body that every view can draw."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._pictures: dict[Art, Art] = {}
        self._source: Cast | None = None

    def over(self, frame: Frame) -> Frame:
        if frame._cast is not self._source:
            self._recast(frame._cast)
        copies = frame._state[self._rows]
        copies[:, 4] = 1  # A body that is not seen still collides.
        return dataclasses.replace(frame, _cast=self._cast, _state=np.concatenate([frame._state, copies]))

    def _recast(self, cast: Cast) -> None:
        solid = [body._id for body in self._scene.bodies if body.solid]
        self._source, self._rows = cast, np.flatnonzero(np.isin(cast.ids, solid))
        models = [cast.arts[row]._twin or cast.arts[row] for row in self._rows]
        self._pictures = {art: self._pictures.get(art) or _picture_of(art) for art in set(models)}
        weightless = np.zeros(len(models))
        self._cast = Cast(
            np.concatenate([cast.ids, -1 - cast.ids[self._rows]]),
            (*cast.arts, *(self._pictures[art] for art in models)),
            (*cast.names, *[None] * len(models)),
            np.concatenate([cast.masses, weightless]),
            np.concatenate([cast.inertias, weightless]),
        )


def _picture_of(art: Art) -> Art:
    collider, paths = art._collider, []
    for (start, end), radius in zip(itertools.pairwise(collider.starts), collider.radii, strict=True):
        points = collider.vertices[start:end]
        if radius:
            # A spoke from the centre shows how a circle turns.
            turn = np.linspace(0, math.tau, 65)
            points = np.concatenate([points, points + radius * np.column_stack([np.cos(turn), np.sin(turn)])])
        paths.append("M" + "L".join(f"{x:.6g} {y:.6g}" for x, y in points) + "Z")
    x, y = art.size / 2
    margin = 2 * _LINE_WIDTH
    shape = Shape("".join(paths), _FILL, stroke=_EDGE, stroke_width=_LINE_WIDTH)
    picture = Picture((shape,), (-x - margin, -y - margin, x + margin, y + margin))
    return Art._make(picture, shapely.box(-x, -y, x, y))
