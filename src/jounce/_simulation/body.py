"""A body, whose state and settings are kept in the core."""

from __future__ import annotations

import math
import reprlib
from dataclasses import dataclass
from typing import cast

import shapely

from jounce._art.art import Art, artwork_of
from jounce._base.vec2 import Vec2
from jounce._core import physics
from jounce._geometry import affine
from jounce._geometry.outlines import Outline
from jounce._simulation.system import Entity

_LEAST_SCALE = 1e-3  # For finding a point on a body that has shrunk to nothing.


@dataclass(eq=False)
class BodyEntity(Entity):
    art: Art
    name: str | None
    z_order: float
    held_slot: int = 0  # In the core. It passes to another body once this one is removed.

    @property
    def slot(self) -> int:
        self.require()
        return self.held_slot

    @property
    def state(self) -> physics.BodyState:
        return self.simulation.world.state(self.slot)

    @property
    def settings(self) -> physics.BodySettings:
        """A copy."""
        return self.simulation.world.settings(self.slot)

    @property
    def is_dynamic(self) -> bool:
        return self.settings.kind is physics.Kind.dynamic

    @property
    def position(self) -> Vec2:
        return Vec2(*self.state.position)

    @position.setter
    def position(self, position: Vec2) -> None:
        self.simulation.world.place(self.slot, *position, self.angle)

    @property
    def angle(self) -> float:
        return self.state.angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self.simulation.world.place(self.slot, *self.position, angle)

    @property
    def velocity(self) -> Vec2:
        return Vec2(*self.state.velocity)

    @velocity.setter
    def velocity(self, velocity: Vec2) -> None:
        self.simulation.world.set_velocity(self.slot, *velocity, self.angular_velocity)

    @property
    def angular_velocity(self) -> float:
        return self.state.angular_velocity

    @angular_velocity.setter
    def angular_velocity(self, spin: float) -> None:
        self.simulation.world.set_velocity(self.slot, *self.velocity, spin)

    @property
    def center_of_mass(self) -> Vec2:
        return Vec2(*self.state.center_of_mass)

    @property
    def outline(self) -> Outline:
        return self.placed(self.art.outline, artwork_of(self.art).origin)

    def velocity_at(self, point: Vec2) -> Vec2:
        return self.velocity + (point - self.center_of_mass).rotated(90) * math.radians(self.angular_velocity)

    def torque_of(self, force: Vec2, point: Vec2 | None) -> float:
        return 0 if point is None else (point - self.center_of_mass).cross(force)

    def apply_impulse(self, impulse: Vec2, point: Vec2 | None) -> None:
        if self.is_dynamic:
            state = self.state
            spin = state.angular_velocity + math.degrees(self.torque_of(impulse, point) / state.inertia)
            self.simulation.world.set_velocity(self.slot, *(self.velocity + impulse / state.mass), spin)

    def to_local(self, point: Vec2) -> Vec2:
        """From the scene to the art's own axes and size, about its origin."""
        return (point - self.position).rotated(-self.angle) / max(self.settings.scale, _LEAST_SCALE)

    def to_scene(self, local: Vec2) -> Vec2:
        return self.position + local.rotated(self.angle) * self.settings.scale

    def placed(self, geometry: shapely.Geometry, origin: Vec2) -> Outline:
        """A geometry of the art, in the scene."""
        angle, scale = self.angle, self.settings.scale
        cos, sin = Vec2.from_polar(scale, angle)
        x, y = self.position - origin.rotated(angle) * scale
        return cast(Outline, affine.map_geometry((cos, sin, -sin, cos, x, y), geometry))

    def leave(self) -> None:
        self.simulation.world.remove_body(self.held_slot)

    def label(self) -> str:
        return "" if self.name is None else f" {reprlib.repr(self.name)}"

    def removal_message(self) -> str:
        return f"The body{self.label()} was removed from its scene."
