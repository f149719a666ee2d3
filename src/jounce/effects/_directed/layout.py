"""The parts of a title in their places, seen so that gravity points down."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

import jounce as jn
from jounce._art.fonts.shaping import is_right_to_left
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.outlines import Outline
from jounce._scene.front import inside_of
from jounce.effects._directed.track import Hit, Poses, Track, reach_of, view_of

_RIM_POINTS = 40
_GRID = 400  # Cells along the longer side of the layout, for telling what is taken.
_ROW_SLACK = 0.2  # Of a row's height. A comma's middle may lie so far outside it.
_UNSEEN = 0.06  # Of the picture's shorter side: a part waits at least so far outside it.


def turned(points: NDArray[np.float64], degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    """Every point at every angle: (angles, points, 2)."""
    cos, sin = np.array([Vec2.from_polar(1, each) for each in degrees.tolist()]).T[..., None]
    x, y = points.T
    return np.stack([x * cos - y * sin, x * sin + y * cos], axis=2)


@dataclass(eq=False)
class Part:
    body: jn.Body
    place: Vec2  # Of the body, in the scene. The rest is in the layout's axes.
    outline: Outline
    centre: Vec2  # Of mass.
    onward: int = 1  # Along x, the way in which its row is read.

    def __post_init__(self) -> None:
        self.left, self.top, self.right, self.bottom = self.outline.bounds
        self.size = Vec2(self.right - self.left, self.bottom - self.top)
        hull = shapely.convex_hull(self.outline).simplify(min(self.size) / 1000)
        self.hull = shapely.get_coordinates(hull) - self.centre
        self.reach = max(Vec2(*point).length for point in self.hull.tolist())
        edge = self.outline.boundary.interpolate(np.arange(_RIM_POINTS) / _RIM_POINTS, normalized=True)
        self.rim = shapely.get_coordinates(edge) - self.centre

    def foot(self, angle: float) -> Vec2:
        """From the centre of mass to the lowest point."""
        cos, sin = Vec2.from_polar(1, angle)
        return Vec2(*self.hull[np.argmax(self.hull[:, 0] * sin + self.hull[:, 1] * cos)].tolist()).rotated(
            angle
        )


class Layout:
    def __init__(self, scene: jn.Scene, bodies: Sequence[jn.Body]) -> None:
        self.scene, self.rate = scene, scene.step_rate
        self.gravity = scene.gravity.length
        self._turn = scene.gravity.angle - 90 if self.gravity else 0
        cos, sin = Vec2.from_polar(1, self._turn)
        back = (cos, -sin, sin, cos, 0, 0)
        parts = [
            Part(
                each,
                each.position,
                affine.map_geometry(back, each.outline),
                each.center_of_mass.rotated(-self._turn),
            )
            for each in bodies
        ]
        self.rows = [_as_read(row) for row in _rows(parts)]
        self.parts = [part for row in self.rows for part in row]
        # The height of a usual part, weighted so that dots and crumbs do not count.
        weights = [part.outline.area for part in parts]
        self.unit = statistics.fmean([part.size.y for part in parts], weights)
        self._bounds = affine.enclose(part.outline.bounds for part in parts)
        seen = affine.map_bounds(back, view_of(scene))
        margin = max(_UNSEEN * min(scene.size) / scene.camera.zoom, reach_of(bodies[0].shadow))
        beyond = affine.grow(affine.enclose([seen, self._bounds]), margin)
        self.left, self.top, self.right, self.bottom = beyond
        self._cell = affine.extent(self._bounds) / _GRID
        self._taken = np.zeros((_GRID + 3, _GRID + 3), bool)

    def in_scene(self, vector: Vec2) -> Vec2:
        return vector.rotated(self._turn)

    def take(self, part: Part) -> None:
        """Note that it has landed."""
        (left, top), (right, bottom) = self._cells(np.reshape(part.outline.bounds, (2, 2)))
        x, y = np.meshgrid(np.arange(left, right + 1), np.arange(top, bottom + 1))
        middles = (x - 0.5) * self._cell + self._bounds[0], (y - 0.5) * self._cell + self._bounds[1]
        self._taken[x, y] |= shapely.contains_xy(part.outline, *middles)

    def clashes(self, part: Part, shifts: Poses) -> int:
        """How much of the part passes through those that have landed."""
        points = turned(part.rim, shifts[:, 2]) + (shifts[:, None, :2] + part.centre)
        return int(self._taken[tuple(self._cells(points).T)].sum())

    def track(self, part: Part, shifts: Poses, hits: Sequence[Hit] = ()) -> Track:
        """In the scene, from the shifts of the centre of mass and the angles."""
        arm = np.array([part.place - self.in_scene(part.centre)])
        moves = turned(shifts[:, :2], np.array([self._turn]))[0] + (turned(arm, shifts[:, 2])[:, 0] - arm)
        heard = [Hit(at, self.in_scene(point), self.in_scene(velocity)) for at, point, velocity in hits]
        return Track(np.column_stack([moves + part.place, shifts[:, 2]]), heard)

    def _cells(self, points: NDArray[np.float64]) -> NDArray[np.intp]:
        """All that is outside falls in a border of empty cells."""
        return np.clip((points - self._bounds[:2]) // self._cell + 1, 0, _GRID + 2).astype(np.intp)


def _as_read(row: list[Part]) -> list[Part]:
    """Also tells each part which way that is."""
    written = sorted((part.body for part in row), key=lambda body: inside_of(body).id)
    onward = -1 if is_right_to_left("".join(body.art.name or "" for body in written)) else 1
    for part in row:
        part.onward = onward
    return row[::onward]


def _rows(parts: Sequence[Part]) -> list[list[Part]]:
    """From the bottom, so that nothing falls through what has landed; and from left to right."""
    rows: list[list[Part]] = []
    for part in sorted(parts, key=lambda part: -part.size.y):
        middle = (part.top + part.bottom) / 2
        gaps = [abs(middle - (row[0].top + row[0].bottom) / 2) / row[0].size.y for row in rows]
        if gaps and min(gaps) < 0.5 + _ROW_SLACK:
            rows[gaps.index(min(gaps))].append(part)
        else:
            rows.append([part])
    rows.sort(key=lambda row: -row[0].bottom)
    return [sorted(row, key=lambda part: part.centre.x) for row in rows]
