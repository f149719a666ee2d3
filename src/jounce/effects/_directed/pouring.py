"""Rehearsing how discs rain into a shape.

The level rises evenly, and a disc is let in wherever there is room below it. So the shape fills under its
overhangs and in its islands too. Each disc's way down from above the picture is its free fall, run backwards.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

import jounce as jn
from jounce._art.art import art_of
from jounce._art.artwork import Artwork
from jounce._art.picture import Picture
from jounce._geometry import affine
from jounce._geometry.outlines import Outline, repair
from jounce.effects._directed.track import Hit, Track, too_hurried

SHRINKS = (1, 0.72, 0.5)  # A gap that no whole disc fits gets a smaller one.

_SPOTS = 4  # Places to try, in a radius of the smallest whole disc.
_MARGIN = 0.04  # Of that radius. The wall stands so far in, so that no disc is pressed over the edge.
_LEAST_CRUMB, _MOST_CRUMBS = 0.1, 6  # Of that radius, and in an island.
_MOST_ISLETS = 100  # That get such crumbs.
_BAND = 3  # In diameters of the largest. Further below the level, discs are held still.
_SETTLING = 0.25  # Of the time, what the last discs may take to come to rest.
_LOOKS = 30  # For room, in a second.
_SPLASH = 0.22  # The restitution.


class Drop(NamedTuple):
    item: int
    shrink: float
    track: Track


class _Disc(NamedTuple):
    item: int
    shrink: float
    step: int  # At which it was let in.
    velocity: jn.Vec2
    spin: float


def pour(
    scene: jn.Scene, shape: Outline, radii: Sequence[float], steps: int, chance: random.Random, shadow: float
) -> list[Drop]:
    """The drops, in the order in which they fall. Each is a disc of one of these radii, maybe shrunk.

    `shadow` is how far beyond a disc that shows.
    """
    basin = _Basin(scene, shape, radii, chance, shadow)
    fall = math.sqrt(2 * basin.longest_fall / scene.gravity.length)
    first = math.ceil(fall * scene.step_rate)
    last = steps - math.ceil(min(_SETTLING * steps, 0.7 * fall * scene.step_rate))
    if last - first < 0.2 * scene.step_rate:
        raise too_hurried("The shape cannot be filled", steps / scene.step_rate, 1.7 * fall + 0.3)
    poses = []
    for step in range(first, steps):
        if (step - first) % math.ceil(scene.step_rate / _LOOKS) == 0:
            basin.admit(step, (step - first) / (last - first), (steps - step) / (steps - last))
        poses.append(np.column_stack([basin.stage.positions, basin.stage.angles])[1:])
        basin.stage.step()
    poses.append(np.column_stack([basin.stage.positions, basin.stage.angles])[1:])
    return [
        Drop(
            disc.item,
            disc.shrink,
            _track(scene, disc, np.array([row[index] for row in poses[disc.step - first :]])),
        )
        for index, disc in enumerate(basin.discs)
    ]


def _track(scene: jn.Scene, disc: _Disc, poured: NDArray[np.float64]) -> Track:
    rate, (vx, vy), (gx, gy) = scene.step_rate, disc.velocity, scene.gravity
    times = np.maximum(np.arange(-disc.step, 0) / rate, -disc.velocity.length / scene.gravity.length)
    fall = poured[0] + np.column_stack(
        [(vx + gx * times / 2) * times, (vy + gy * times / 2) * times, disc.spin * times]
    )
    hit = Hit((disc.step + 0.5) / rate, jn.Vec2(*poured[0, :2].tolist()), disc.velocity)
    return Track(np.concatenate([fall, poured]), [hit])


def _crumbs(island: Outline, least: float) -> Iterator[tuple[jn.Vec2, float]]:
    """The centre and radius of the largest discs in an island, such as an accent, that no other one fits."""
    for _ in range(_MOST_CRUMBS):
        spoke = shapely.maximum_inscribed_circle(island)
        if spoke.length < least:
            return
        yield jn.Vec2(*spoke.coords[0]), spoke.length
        island = repair(island - shapely.Point(spoke.coords[0]).buffer(spoke.length))


class _Basin:
    def __init__(
        self, scene: jn.Scene, shape: Outline, radii: Sequence[float], chance: random.Random, shadow: float
    ) -> None:
        self.stage = jn.Scene(scene.size, gravity=scene.gravity, step_rate=scene.step_rate, threads=1)
        self.discs: list[_Disc] = []
        self._radii, self._chance, self._down = radii, chance, scene.gravity / scene.gravity.length
        self._arts = [jn.circle(radius) for radius in radii]
        self._loose: list[jn.Body] = []
        self._item = chance.randrange(len(radii))
        inside = shape.buffer(-_MARGIN * min(radii), quad_segs=4)
        bounds = affine.grow(shape.bounds, 4 * max(radii))
        self.stage.add_body(
            art_of(Artwork(Picture((), bounds), repair(shapely.box(*bounds) - inside))), kind="static"
        )

        self._corner, self._pitch = np.array(bounds[:2]), min(radii) / _SPOTS
        x, y = np.meshgrid(
            *(np.arange(bounds[axis], bounds[axis + 2], self._pitch) for axis in (0, 1)), indexing="ij"
        )
        self._grid = np.dstack([x, y])
        # How far each spot is from the wall, as far as that matters.
        self._room = np.zeros(x.shape)
        for radius in sorted({radius * shrink for radius in radii for shrink in SHRINKS}):
            self._room[shapely.contains_xy(inside.buffer(-radius, quad_segs=4), x, y)] = radius
        self._depth = x * self._down.x + y * self._down.y
        self._depths = np.sort(self._depth[self._room > 0])[::-1]
        roomy = self._grid[self._room > 0]
        islets = (each for each in shapely.get_parts(inside) if not shapely.contains_xy(each, roomy).any())
        self._crumbs = [
            crumb
            for island in sorted(islets, key=lambda each: -each.area)[:_MOST_ISLETS]
            for crumb in _crumbs(island, _LEAST_CRUMB * min(radii))
        ]
        depths = [*self._depths[[0, -1]], *(centre.dot(self._down) for centre, _ in self._crumbs)]
        half = scene.size / (2 * scene.camera.zoom)
        top = scene.camera.position.dot(self._down) - abs(half.x * self._down.x) - abs(half.y * self._down.y)
        self._sky = min(top, *depths) - 3 * max(radii) - max(min(half) / 10, shadow)
        self.longest_fall = max(depths) - self._sky

    def admit(self, step: int, share: float, left: float) -> None:
        """`share` of the shape is to be full by now. `left` falls from 1 to 0 as the last discs settle."""
        widest = 2 * max(self._radii)
        level = self._depths[min(int(share * len(self._depths)), len(self._depths) - 1)] - 4 * widest * max(
            0, 1 - left
        )
        self._hold_below(level + _BAND * widest if left > 0.25 else -math.inf, left)
        if left < 0.15:
            return
        room = self._room.copy()
        for body, disc in zip(self.stage.bodies[1:], self.discs, strict=True):
            if body.kind == "static":
                continue
            self._occupy(room, body.position, self._radii[disc.item] * disc.shrink)
        for centre, radius in [each for each in self._crumbs if each[0].dot(self._down) >= level or left < 1]:
            self._crumbs.remove((centre, radius))
            self._let_in(room, centre, radius / self._radii[self._item], step)
        for lag, shrink in enumerate(SHRINKS):
            below = self._depth >= level + (lag > 0) * widest * (1.2 + 0.6 * lag)
            spots = np.flatnonzero(below & (room >= min(self._radii) * shrink))
            noise = np.array([self._chance.random() for _ in spots]) * widest / 4
            for spot in spots[np.argsort(noise - self._depth.flat[spots], kind="stable")].tolist():
                if room.flat[spot] >= self._radii[self._item] * shrink:
                    self._let_in(room, jn.Vec2(*self._grid.reshape(-1, 2)[spot].tolist()), shrink, step)

    def _let_in(self, room: NDArray[np.float64], position: jn.Vec2, shrink: float, step: int) -> None:
        item = self._item
        speed = math.sqrt(2 * self.stage.gravity.length * (position.dot(self._down) - self._sky))
        # Alike, they would come down in rows.
        velocity = self._down.rotated(self._chance.uniform(-4, 4)) * (speed * self._chance.uniform(1.01, 1.3))
        disc = _Disc(item, shrink, step, velocity, self._chance.uniform(-200, 200))
        self.discs.append(disc)
        self._loose.append(
            self.stage.add_body(
                self._arts[item],
                position=position,
                angle=self._chance.uniform(-18, 18),
                velocity=disc.velocity,
                scale=shrink,
                friction=0,
                restitution=_SPLASH,
                drag=2,
            )
        )
        self._occupy(room, position, self._radii[item] * shrink)
        self._item = self._chance.randrange(len(self._radii))

    def _hold_below(self, depth: float, left: float) -> None:
        for body in self._loose:
            if body.position.dot(self._down) > depth:
                body.kind = "static"
                self._occupy(self._room, body.position, body.art.size.x / 2 * body.scale)
            elif left < 1:
                body.drag = 2 / (left * left)
        self._loose = [body for body in self._loose if body.kind == "dynamic"]

    def _occupy(self, room: NDArray[np.float64], position: jn.Vec2, radius: float) -> None:
        reach = radius + max(self._radii)
        low, high = (
            np.maximum((np.subtract(position, self._corner) + side) // self._pitch, 0).astype(int)
            for side in (-reach, reach)
        )
        near = np.s_[low[0] : high[0] + 2, low[1] : high[1] + 2]
        x, y = np.moveaxis(self._grid[near] - position, 2, 0)
        room[near] = np.minimum(room[near], np.sqrt(x * x + y * y) - radius)
