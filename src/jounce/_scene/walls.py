"""The floor, sides and top of a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jounce._base import checks
from jounce._core import physics
from jounce._scene.body import check_friction
from jounce._scene.handle import Handle, Setting

if TYPE_CHECKING:
    from jounce._scene.scene import Scene


class Walls(Handle):
    """The edges of a scene, from `Scene.add_walls`. They are endless and solid, and follow its size."""

    __slots__ = ()

    top = Setting(checks.flag)
    """Whether the box is closed."""
    friction = Setting(check_friction)
    """As for a body."""

    def __init__(self) -> None:
        raise TypeError("Make walls with Scene.add_walls.")

    def _apply(self, scene: Scene) -> None:
        world, (width, height) = scene._world, scene.size
        settings = physics.BodySettings()
        settings.friction = self.friction
        places = [(0, height, 0), (0, 0, 90), (width, 0, -90), (0, 0, 180)][: 4 if self.top else 3]
        slots = list(self._values.get("slots", ()))
        while len(slots) > len(places):
            world.remove_body(slots.pop())
        while len(slots) < len(places):
            slots.append(world.add_body(scene._new_id(), physics.Shape(), settings))
        for slot, place in zip(slots, places, strict=True):
            world.configure(slot, settings)
            world.place(slot, *place)
        self._values = {**self._values, "slots": tuple(slots)}

    def _leave(self, scene: Scene) -> None:
        for slot in self._values["slots"]:
            scene._world.remove_body(slot)
