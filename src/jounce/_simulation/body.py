"""A body, whose state and settings are kept in the core."""

from __future__ import annotations

import reprlib
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._art.art import Art, artwork_of
from jounce._art.artwork import Artwork
from jounce._base.vec2 import Vec2
from jounce._core import edits, physics, soft
from jounce._frames.shadow import Shadow
from jounce._geometry import affine
from jounce._geometry.collider import Collider
from jounce._geometry.mesh import Mesh
from jounce._geometry.outlines import Outline
from jounce._simulation.system import Entity
from jounce._sound.choice import Sound

_LEAST_SCALE = 1e-3  # For finding a point on a body that has shrunk to almost nothing.


@dataclass(eq=False)
class BodyEntity(Entity):
    art: Art
    name: str | None
    z_order: float
    link: str | None = None
    sound: Sound | None = None
    shadow: Shadow | None = None
    picture: Art | None = None
    data: Any = None
    is_soft: bool = False
    is_rough: bool = False  # The core has only its rough collider, since nothing can meet it.
    balance: Collider | None = None  # In place of its art's, once its centre of mass or inertia has been set.
    looks: tuple[int, ...] = ()  # The numbers of all that the core has been told it wears.
    held_slot: int = 0  # In the core. It passes to another body once this one is removed.

    @property
    def slot(self) -> int:
        self.require()
        return self.held_slot

    @property
    def drawn(self) -> Artwork:
        return artwork_of(self.picture or self.art)

    @property
    def mesh(self) -> Mesh | None:
        return artwork_of(self.art).mesh if self.is_soft else None

    @property
    def state(self) -> physics.BodyState:
        if (take := self.simulation.take) and self.id < take.first_id:
            take.has_looked |= self.is_dynamic
            self.simulation.note_read(self)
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
        self.simulation.edit(edits.place(self.id, position, None))

    @property
    def angle(self) -> float:
        return self.state.angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self.simulation.edit(edits.place(self.id, None, angle))

    @property
    def velocity(self) -> Vec2:
        return Vec2(*self.state.velocity)

    @velocity.setter
    def velocity(self, velocity: Vec2) -> None:
        self.simulation.edit(edits.set_velocity(self.id, velocity, None))

    @property
    def angular_velocity(self) -> float:
        return self.state.angular_velocity

    @angular_velocity.setter
    def angular_velocity(self, spin: float) -> None:
        self.simulation.edit(edits.set_velocity(self.id, None, spin))

    @property
    def center_of_mass(self) -> Vec2:
        return Vec2(*self.state.center_of_mass)

    @property
    def outline(self) -> Outline:
        art = artwork_of(self.art)
        if (bends := self._bends()) is None:
            return self.placed(art.outline, art.origin)
        from jounce._geometry.bending import bent_outline

        art = art.model  # So that all who share the mesh round alike.
        return self.placed(bent_outline(art.outline, art.origin, art.mesh, bends), Vec2(0, 0))

    @property
    def collider(self) -> Outline:
        art = artwork_of(self.art)
        if (bends := self._bends()) is not None:
            from jounce._geometry.bending import bent_collider

            return self.placed(bent_collider(art.mesh, bends), Vec2(0, 0))
        collider = art.collider
        pieces = [
            shapely.Point(points[0]).buffer(radius, quad_segs=64) if radius else shapely.Polygon(points)
            for points, radius in zip(
                np.split(collider.vertices, collider.starts[1:-1]), collider.radii, strict=True
            )
        ]
        return self.placed(shapely.union_all(pieces), Vec2(0, 0))

    def to_local(self, point: Vec2) -> Vec2:
        """From the scene to the art's own axes and size, about its origin. A scale of 0 counts as 1."""
        turn, arm = Vec2.from_polar(1, self.angle), point - self.position
        return Vec2(turn.dot(arm), turn.cross(arm)) * (1 / max(self.settings.scale or 1, _LEAST_SCALE))

    def to_scene(self, local: Vec2) -> Vec2:
        return self.position + local.rotated(self.angle) * (self.settings.scale or 1)

    def bent(self, local: Vec2) -> Vec2:
        """Where a point of the art at rest now is, in the art's own axes."""
        return Vec2(*soft.bent(self.simulation.engine, self.slot, local)) if self.is_soft else local

    def unbent(self, local: Vec2) -> Vec2:
        return Vec2(*soft.unbent(self.simulation.engine, self.slot, local)) if self.is_soft else local

    def placed(self, geometry: shapely.Geometry, origin: Vec2) -> Outline:
        """A geometry of the art, in the scene."""
        angle, scale = self.angle, self.settings.scale
        cos, sin = Vec2.from_polar(scale, angle)
        x, y = self.position - origin.rotated(angle) * scale
        return cast(Outline, affine.map_geometry((cos, sin, -sin, cos, x, y), geometry))

    def label(self) -> str:
        return "" if self.name is None else f" {reprlib.repr(self.name)}"

    def removal_message(self) -> str:
        return f"The body{self.label()} was removed from its scene."

    def _bends(self) -> NDArray[np.float32] | None:
        return (
            soft.bends(self.simulation.engine, np.array([self.slot], np.int32), 0) if self.is_soft else None
        )
