"""Wind and attractors."""

from __future__ import annotations

from jounce._base.vec2 import Vec2
from jounce._core import edits, physics
from jounce._simulation.system import Entity, System


class _FieldEntity(Entity):
    strength: float

    def apply(self) -> None:
        fields = self.simulation[Fields].members.values()
        self.simulation.edit(edits.set_fields([each.field() for each in fields]))

    leave = apply


class WindEntity(_FieldEntity):
    velocity: Vec2
    region: tuple[float, float, float, float] | None

    def field(self) -> physics.Field:
        return physics.Field.wind(self.velocity, self.strength, self.region)


class AttractorEntity(_FieldEntity):
    position: Vec2
    radius: float

    def field(self) -> physics.Field:
        return physics.Field.attractor(self.position, self.strength, self.radius)


class Fields(System[WindEntity | AttractorEntity]):
    pass
