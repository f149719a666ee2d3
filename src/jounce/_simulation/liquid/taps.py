"""The system of taps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._core import liquid as native
from jounce._simulation.body import BodyEntity
from jounce._simulation.liquid.system import LiquidEntity
from jounce._simulation.system import Entity, System


@dataclass(eq=False)
class TapEntity(Entity):
    liquid: LiquidEntity
    body: BodyEntity | None
    width: float
    color: Color

    @property
    def hosts(self) -> tuple[Entity, ...]:
        return (self.liquid, self.body) if self.body else (self.liquid,)

    @property
    def position(self) -> Vec2:
        return Vec2(*self._mouth()[0])

    @property
    def velocity(self) -> Vec2:
        return Vec2(*self._mouth()[1])

    def change(self, name: str, value: Any) -> None:
        self.require()
        given = {name: value.packed if name == "color" else value}
        changes = map(given.get, ("position", "velocity", "width", "color"))
        self.simulation.edit(native.steer(self.id, *changes))
        if name in ("width", "color"):
            setattr(self, name, value)

    def removal_message(self) -> str:
        return "The tap has finished or was removed. Pour again for a new one."

    def _mouth(self) -> tuple[tuple[float, float], tuple[float, float]]:
        if self.body:
            self.simulation.note_look()
        self.simulation.note_read(self)
        return native.mouth(self.simulation.engine, self.id)


class Taps(System[TapEntity]):
    hides_ids = True

    def open(self, tap: TapEntity, position: Vec2, velocity: Vec2, delay: float, duration: float) -> None:
        """`position` and `velocity` are in the scene's axes."""
        if body := tap.body:
            position, velocity = body.to_local(position), velocity.rotated(-body.angle)
        self.add(tap)
        host = body.id if body else 0
        spout = native.spout(
            tap.liquid.id, host, position, velocity, tap.width, delay, duration, tap.color.packed
        )
        self.simulation.edit(native.pour(tap.id, spout))
