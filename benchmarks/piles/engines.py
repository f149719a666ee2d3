"""A layout in each engine. The peers get Jounce's own convex pieces."""

from __future__ import annotations

import functools
import math
from typing import Protocol

import numpy as np
import pyb2d3
import pymunk

import jounce as jn
from benchmarks.piles.layouts import FRICTION, GRAVITY, Item, Layout
from jounce._art.art import artwork_of

Pose = tuple[float, float, float]
_WALL = 1e4  # The height and thickness of the peers' walls.


class Engine(Protocol):
    def advance(self) -> None:
        """Go on by 1/60 s."""

    def poses(self) -> list[Pose]: ...


@functools.cache
def pieces_of(art: jn.Art) -> list[tuple[list[tuple[float, float]], float]]:
    """The vertices and the radius of each."""
    collider = artwork_of(art).collider
    groups = np.split(collider.vertices, collider.starts[1:-1])
    return [
        ([*map(tuple, group.tolist())], radius)
        for group, radius in zip(groups, collider.radii.tolist(), strict=True)
    ]


def walls_of(layout: Layout) -> list[list[tuple[float, float]]]:
    width = layout.width
    boxes = [(-500, 0, width + 500, 500), (-500, -_WALL, 0, 0), (width, -_WALL, width + 500, 0)]
    return [[(a, b), (c, b), (c, d), (a, d)] for a, b, c, d in boxes if not layout.drum]


class Jounce:
    def __init__(
        self, layout: Layout, *, sleep: bool = False, threads: int | None = None, **options: float
    ) -> None:
        """`options` are those of each item's body."""
        self.scene = scene = jn.Scene(
            (layout.width or 1, 1e-9), gravity=(0, GRAVITY), sleep=sleep, threads=threads
        )
        if layout.drum:
            scene.add_body(
                layout.drum,
                kind="kinematic",
                angular_velocity=layout.drum_spin,
                friction=FRICTION,
                restitution=0,
            )
        else:
            scene.add_walls(friction=FRICTION)
        self.bodies = [
            scene.add_body(
                item.art,
                position=item.position,
                angle=item.angle,
                friction=FRICTION,
                restitution=0,
                **options,
            )
            for item in layout.items
        ]
        self.advance = scene.step

    def poses(self) -> list[Pose]:
        return [(*body.position, body.angle) for body in self.bodies]


class Pymunk:
    def __init__(self, layout: Layout, *, rate: int = 60) -> None:
        self.space = space = pymunk.Space()
        space.gravity = (0, GRAVITY)
        self._rate = rate
        for wall in walls_of(layout):
            space.add(shape := pymunk.Poly(space.static_body, wall))
            shape.friction = math.sqrt(FRICTION)
        if layout.drum:
            drum = self._add(Item(layout.drum, (0, 0)), pymunk.Body.KINEMATIC)
            drum.angular_velocity = math.radians(layout.drum_spin)
        self._bodies = [self._add(item, pymunk.Body.DYNAMIC) for item in layout.items]

    def _add(self, item: Item, kind: int) -> pymunk.Body:
        body = pymunk.Body(body_type=kind)
        body.position, body.angle = item.position, math.radians(item.angle)
        shapes = [
            pymunk.Circle(body, radius, points[0]) if radius else pymunk.Poly(body, points)
            for points, radius in pieces_of(item.art)
        ]
        for shape in shapes:
            shape.density, shape.friction = 1, math.sqrt(FRICTION)  # It multiplies the two frictions.
        self.space.add(body, *shapes)
        return body

    def advance(self) -> None:
        for _ in range(self._rate // 60):
            self.space.step(1 / self._rate)

    def poses(self) -> list[Pose]:
        return [(*body.position, math.degrees(body.angle)) for body in self._bodies]


class Box2D:
    """On two threads, with contacts as stiff as its substeps allow."""

    def __init__(self, layout: Layout, *, rate: int = 60, substeps: int = 4, metre: float = 50) -> None:
        self._rate, self._substeps, self._metre = rate, substeps, metre
        self._world = world = pyb2d3.World(
            thread_pool=pyb2d3.ThreadPool(2), gravity=(0, GRAVITY / metre), contact_hertz=rate * substeps / 4
        )
        world.sleeping_enabled = False
        self._material = pyb2d3.shape_def(density=1, material=pyb2d3.surface_material(friction=FRICTION))
        self._attach(world.create_static_body(), [(wall, 0) for wall in walls_of(layout)])
        if layout.drum:
            drum = world.create_kinematic_body(angular_velocity=math.radians(layout.drum_spin))
            self._attach(drum, pieces_of(layout.drum))
        self._bodies = []
        for art, (x, y), angle in layout.items:
            body = world.create_dynamic_body(
                position=(x / metre, y / metre), rotation=pyb2d3.make_rot(math.radians(angle))
            )
            self._attach(body, pieces_of(art))
            self._bodies.append(body)

    def _attach(self, body: pyb2d3.Body, pieces: list[tuple[list[tuple[float, float]], float]]) -> None:
        for points, radius in pieces:
            scaled = np.array(points, np.float32) / self._metre
            if radius:
                body.create_shape(
                    self._material,
                    pyb2d3.circle(center=tuple(scaled[0].tolist()), radius=radius / self._metre),
                )
            elif (
                pyb2d3.compute_hull(scaled).count >= 3
            ):  # A sliver would silently become a square of one metre.
                body.create_shape(self._material, pyb2d3.polygon(points=scaled))

    def advance(self) -> None:
        for _ in range(self._rate // 60):
            self._world.step(1 / self._rate, self._substeps)

    def poses(self) -> list[Pose]:
        metre = self._metre
        return [
            (body.position[0] * metre, body.position[1] * metre, math.degrees(body.angle))
            for body in self._bodies
        ]
