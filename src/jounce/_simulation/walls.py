"""The floor, sides and top."""

from __future__ import annotations

from jounce._core import edits
from jounce._simulation.system import Entity, System


class WallsEntity(Entity):
    top: bool
    friction: float
    inset: tuple[float, float, float, float]  # Left, top, right and bottom.

    def apply(self) -> None:
        self.simulation.edit(edits.enclose(True, self.top, self.friction, self.inset))

    def leave(self) -> None:
        self.simulation.edit(edits.enclose(False, self.top, self.friction, self.inset))


class Enclosure(System[WallsEntity]):
    """It has one member at most."""

    def add(self, entity: WallsEntity, id_: int = 0) -> None:
        for earlier in list(self.members.values()):
            earlier.remove()
        super().add(entity)
