"""Trails and arrows. The core works out their lines."""

from __future__ import annotations

from collections.abc import Mapping

from jounce._base.color import Color, parse_color
from jounce._core import edits
from jounce._frames.layers.lines import Line, LineLayer
from jounce._simulation.body import BodyEntity
from jounce._simulation.system import Canvas, Depth, Entity, System

# In the order of physics::LoadKind. Each is seen on light and on dark backgrounds.
FORCE_COLORS = {
    "weight": "#e5484d",
    "normal": "#2f7df0",
    "friction": "#f59e0b",
    "joint": "#18b394",
    "field": "#9b5de5",
    "drag": "#8a8f9c",
    "applied": "#ec5fb4",
}


class MarkEntity(Entity):
    color: str | Mapping[str, str]  # For forces, that of each kind.
    width: float
    in_front = True

    def __init__(self, body: BodyEntity, quantity: str) -> None:
        self.body, self.quantity = body, quantity

    @property
    def hosts(self) -> tuple[Entity, ...]:
        return (self.body,)

    def _send(self, scale: float) -> None:
        colors = [self.color] if isinstance(self.color, str) else self.color.values()
        packed = [parse_color("color", color).packed for color in colors]
        quantity = edits.Quantity[self.quantity]
        mark = edits.mark(self.id, self.body.id, quantity, scale, self.width, self.in_front, packed, [])
        self.simulation.edit(edits.put_mark(mark))


class TrailEntity(MarkEntity):
    duration: float

    def apply(self) -> None:
        self._send(max(1, round(self.duration * self.body.simulation.step_rate)))


class ArrowEntity(MarkEntity):
    scale: float

    def apply(self) -> None:
        self._send(self.scale)


class Marks(System[TrailEntity | ArrowEntity]):
    def draw(self, canvas: Canvas) -> None:
        if not self.members:
            return
        lines: dict[Depth, list[Line]] = {}
        for id_, points, color, width, is_in_front in self.simulation.engine.marks(canvas.lag):
            line = Line(id_, points, Color(*color.to_bytes(4, "little")), width)
            lines.setdefault(Depth.IN_FRONT if is_in_front else Depth.BEHIND, []).append(line)
        canvas.layers += [(depth, LineLayer(tuple(each))) for depth, each in lines.items()]
