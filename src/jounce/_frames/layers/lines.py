"""A layer of lines."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._base.color import Color
from jounce._frames.layers.matching import Later


class Line(NamedTuple):
    """A rope, rod, spring, pointer line or guide: a polyline with round caps and joins."""

    id: int  # The same, and with as many points, for as long as it is shown.
    points: NDArray[np.float64]
    color: Color
    width: float
    dotted: bool = False  # A dot of diameter `width` at each point, with no line between.


class LineLayer(NamedTuple):
    """Lines from back to front."""

    lines: tuple[Line, ...]

    def blend(self, later: Later, share: float) -> LineLayer:
        targets = later.gathered(LineLayer, _points_by_id)
        return LineLayer(tuple(_blend(line, targets.get(line.id), share, later) for line in self.lines))

    def travel(self, later: Later) -> float:
        pairs = zip(self.lines, self.blend(later, 1).lines, strict=True)
        return max((float(abs(b.points - a.points).max(initial=0)) for a, b in pairs), default=0)

    def looks_same(self, other: object) -> bool:
        return (
            isinstance(other, LineLayer)
            and len(self.lines) == len(other.lines)
            and all(
                (a.color, a.width, a.dotted) == (b.color, b.width, b.dotted)
                and np.array_equal(a.points, b.points)
                for a, b in zip(self.lines, other.lines, strict=True)
            )
        )

    def backwards(self) -> LineLayer:
        return self

    def ghost(self, later: Later, strength: float) -> LineLayer:
        targets = later.gathered(LineLayer, _points_by_id)
        moved = (line for line in self.lines if not np.array_equal(line.points, targets.get(line.id, ())))
        return LineLayer(tuple(_faded(line, strength) for line in moved))

    @staticmethod
    def overlay(layers: Sequence[LineLayer]) -> list[LineLayer]:
        lines = (line for layer in layers for line in layer.lines)
        return [LineLayer(tuple(line._replace(id=number) for number, line in enumerate(lines)))]

    @staticmethod
    def pack(layers: Sequence[LineLayer]) -> Sequence[LineLayer]:
        return layers

    def unpack(self) -> LineLayer:
        return self


def _points_by_id(layers: list[LineLayer]) -> dict[int, NDArray[np.float64]]:
    return {line.id: line.points for layer in layers for line in layer.lines}


def _blend(line: Line, target: NDArray[np.float64] | None, share: float, later: Later) -> Line:
    if target is None or target.shape != line.points.shape or later.jumps(target - line.points):
        return line
    return line._replace(points=line.points + share * (target - line.points))


def _faded(line: Line, strength: float) -> Line:
    return line._replace(color=line.color._replace(alpha=round(line.color.alpha * strength)))
