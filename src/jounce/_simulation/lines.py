"""Lines that are drawn but are not solid: guides, and the shapes of rods, ropes, springs and grabs."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._base.color import parse_color
from jounce._core import edits
from jounce._frames.layers.lines import Line, LineLayer
from jounce._simulation.joints import Joints
from jounce._simulation.system import Canvas, Depth, Entity, System


class GuideEntity(Entity):
    drawn: NDArray[np.float64]  # Its points as they were set. An action may have moved them since.
    color: str
    width: float
    dotted: bool

    @property
    def points(self) -> NDArray[np.float64]:
        lines = dict(self.simulation.engine.lines(0)) if self.system else {}
        return lines.get(self.id, self.drawn)

    @points.setter
    def points(self, points: NDArray[np.float64]) -> None:
        self.drawn = points

    def change(self, name: str, value: Any) -> None:
        if name != "points":
            self.drawn = self.points
        super().change(name, value)

    def apply(self) -> None:
        color = parse_color("color", self.color).packed
        stroke = edits.stroke(self.id, self.drawn.tolist(), color, self.width, self.dotted, True)
        self.simulation.edit(edits.draw(stroke))


class Lines(System[GuideEntity]):
    def draw(self, canvas: Canvas) -> None:
        lines: dict[Depth, list[Line]] = {}
        for id_, points in self.simulation.engine.lines(canvas.lag):
            if guide := self.members.get(id_):
                # A line keeps its number of points, so another number is another line.
                color = parse_color("color", guide.color)
                line = Line(-(id_ << 20) - len(points), points, color, guide.width, guide.dotted)
                lines.setdefault(Depth.IN_FRONT, []).append(line)
            else:
                joint = self.simulation[Joints].members[id_]
                line = Line(id_, points, parse_color("color", joint.color), joint.width)
                lines.setdefault(Depth.IN_FRONT if joint.in_front else Depth.BEHIND, []).append(line)
        canvas.layers += [(depth, LineLayer(tuple(each))) for depth, each in lines.items()]
