"""The floor, sides and top."""

from __future__ import annotations

from jounce._core import physics
from jounce._simulation.system import Entity, System


class WallsEntity(Entity):
    top: bool
    friction: float
    slots: tuple[int, ...] = ()

    def apply(self) -> None:
        world, (width, height) = self.simulation.world, self.simulation.size
        settings = physics.BodySettings()
        settings.friction = self.friction
        places = [(0, height, 0), (0, 0, 90), (width, 0, -90), (0, 0, 180)][: 4 if self.top else 3]
        for slot in self.slots[len(places) :]:
            world.remove_body(slot)
        added = [
            world.add_body(self.simulation.new_id(), physics.Shape(), settings)
            for _ in places[len(self.slots) :]
        ]
        self.slots = (*self.slots[: len(places)], *added)
        for slot, place in zip(self.slots, places, strict=True):
            world.configure(slot, settings)
            world.place(slot, *place)

    def leave(self) -> None:
        for slot in self.slots:
            self.simulation.world.remove_body(slot)


class Enclosure(System[WallsEntity]):
    """It has one member at most."""

    def add(self, entity: WallsEntity) -> None:
        for earlier in list(self.members.values()):
            earlier.remove()
        super().add(entity)

    def fit_size(self) -> None:
        for walls in self.members.values():
            walls.apply()
