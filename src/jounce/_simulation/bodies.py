"""The system of bodies."""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import artwork_of
from jounce._base.vec2 import Vec2
from jounce._core import physics
from jounce._frames.layers.bodies import BODY_STATE, BodyLayer, Cast, states_of
from jounce._geometry.collider import Collider
from jounce._simulation.body import BodyEntity
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Canvas, Depth, System

_SHAPES: weakref.WeakKeyDictionary[Collider, physics.Shape] = weakref.WeakKeyDictionary()


def _shape_of(body: BodyEntity) -> physics.Shape:
    collider = artwork_of(body.art).collider
    if (shape := _SHAPES.get(collider)) is None:
        shape = _SHAPES[collider] = physics.Shape(collider)
    return shape


def slots_of(bodies: Iterable[BodyEntity]) -> NDArray[np.int32]:
    return np.array([body.held_slot for body in bodies], np.int32)


def _back_to_front(bodies: Iterable[BodyEntity]) -> list[BodyEntity]:
    return sorted(bodies, key=lambda body: (body.z_order, body.id))


class Bodies(System[BodyEntity]):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._groups: dict[int | str | None, int] = {None: 0}  # The core's number for each.

    def place(self, places: dict[BodyEntity, Vec2], angle: float, settings: physics.BodySettings) -> None:
        """Add these bodies: all, or none if one's art has no collider."""
        world, shapes = self.simulation.world, [_shape_of(body) for body in places]
        for (body, position), shape in zip(places.items(), shapes, strict=True):
            self.add(body)
            body.held_slot = world.add_body(body.id, shape, settings)
            world.place(body.held_slot, *position, angle)
        self._forget_lists()

    def remove(self, entity: BodyEntity) -> None:
        super().remove(entity)
        self._forget_lists()

    def configure(self, body: BodyEntity, name: str, value: Any) -> None:
        """Change one of the core's settings."""
        world, settings = self.simulation.world, body.settings
        if getattr(settings, name) == value:
            return
        setattr(settings, name, value)
        if name == "waiting" and value:
            world.set_velocity(body.slot, 0, 0, 0)
        world.configure(body.slot, settings)
        if name in ("kind", "density", "scale"):
            self._forget_lists()

    def set_z_order(self, body: BodyEntity, z_order: float) -> None:
        body.change("z_order", z_order)
        self._forget_lists()

    def group_number(self, group: int | str | None) -> int:
        return self._groups.setdefault(group, len(self._groups))

    def group_named(self, number: int) -> int | str | None:
        return list(self._groups)[number]

    def read(self, slots: NDArray[np.int32], lag: float = 0) -> NDArray[np.void]:
        """The states of these, at the fraction `lag` of a step before now."""
        rows = np.empty((len(slots), BODY_STATE.itemsize // 8))
        self.simulation.world.read(slots, lag, rows)
        return states_of(rows)

    def write(self, states: NDArray[np.void]) -> None:
        """Of all the bodies, set the poses and velocities that differ."""
        world, old = self.simulation.world, self.read(self.slots)
        for pair, number, write in [
            ("position", "angle", world.place),
            ("velocity", "angular_velocity", world.set_velocity),
        ]:
            changed = (states[pair] != old[pair]).any(axis=1) | (states[number] != old[number])
            rows = np.column_stack([states[pair], states[number]])[changed]
            for slot, row in zip(self.slots[changed].tolist(), rows.tolist(), strict=True):
                write(slot, *row)

    def with_ids(self, ids: Iterable[int]) -> list[BodyEntity]:
        """From front to back. Walls are left out."""
        return _back_to_front(self.members[id_] for id_ in ids if id_ in self.members)[::-1]

    def explode(self, centre: Vec2, speed: float, radius: float) -> None:
        for found in sorted(self.simulation.world.near(centre, radius), key=lambda found: found.id):
            body = self.members.get(found.id)
            if body is None:
                continue
            middle = body.center_of_mass
            way = (middle - centre).normalized() if middle != centre else Vec2(0, -1)
            # A blast presses on the whole near side, whose middle is about halfway in from the nearest point.
            impulse = way * (body.state.mass * speed * (1 - max(found.distance, 0) / radius))
            body.apply_impulse(impulse, Vec2(*found.point).lerp(middle, 0.5))

    def draw(self, canvas: Canvas) -> None:
        slots, cast = self._drawing_order
        canvas.layers.append((Depth.BODIES, BodyLayer(cast, self.read(slots, canvas.lag))))

    def load(self, saved: Any) -> None:
        super().load(saved)
        self._forget_lists()

    @cached_property
    def slots(self) -> NDArray[np.int32]:
        return slots_of(self.members.values())

    @cached_property
    def _drawing_order(self) -> tuple[NDArray[np.int32], Cast]:
        bodies = _back_to_front(self.members.values())
        slots, masses = slots_of(bodies), np.empty((len(bodies), 2))
        self.simulation.world.read_masses(slots, masses)
        ids = np.array([body.id for body in bodies], np.int64)
        arts, names = tuple(artwork_of(body.art) for body in bodies), tuple(body.name for body in bodies)
        return slots, Cast(ids, arts, names, *masses.T)

    def _forget_lists(self) -> None:
        vars(self).pop("slots", None)
        vars(self).pop("_drawing_order", None)
