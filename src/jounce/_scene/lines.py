"""Lines that are drawn but are not solid: guides, and the shapes of ropes and springs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.color import parse_color
from jounce._base.vec2 import Vec2
from jounce._frames.layers.lines import Line
from jounce._scene.bulk import check_array
from jounce._scene.handle import Handle, Setting

if TYPE_CHECKING:
    from jounce._scene.frames import Poses

# Seen on light and on dark backgrounds.
LINE_COLOR = "#8a8f9c"

_ROPE = np.linspace(0, 1, 17)
_SPRING_ALONG = np.concatenate([[0, 0.1], np.linspace(0.1, 0.9, 29)[1::2], [0.9, 1]])
_SPRING_ASIDE = np.array([0, 0, *[1, -1] * 7, 0, 0])


def check_color(name: str, value: Any) -> str:
    return parse_color(name, value).css


def _check_points(name: str, value: Any) -> NDArray[np.float64]:
    points = check_array(name, value, (None, 2))
    points.flags.writeable = False
    return points


class Guide(Handle):
    """A line through some points, such as an aiming line, from `Scene.add_guide`. It is not solid."""

    __slots__ = ()

    points = Setting(_check_points)
    """An (n, 2) array. With none, nothing is drawn."""
    color = Setting(check_color)
    """Any CSS colour."""
    width = Setting(checks.positive)
    """Of the line, or of each dot."""
    dotted = Setting(checks.flag)
    """Draws a dot at each point, and no line."""

    def __init__(self) -> None:
        raise TypeError("Make a guide with Scene.add_guide.")

    def _line(self, poses: Poses) -> Line | None:
        points = self.points
        if len(points) < (1 if self.dotted else 2):
            return None
        # A line keeps its number of points, so another number is another line.
        return Line(
            -(self._id << 20) - len(points),
            points,
            parse_color("color", self.color),
            self.width,
            self.dotted,
        )


def rope_points(start: Vec2, end: Vec2, length: float, gravity: Vec2) -> NDArray[np.float64]:
    """A parabola of about the rope's length, hanging with gravity."""
    span = min((end - start).length, length)
    sag = math.sqrt((length - span) * (length + span / 2) / 4)
    down = gravity.normalized() if gravity.length else Vec2(0, 1)
    return _weave(start, end, _ROPE, down * sag, 4 * _ROPE * (1 - _ROPE))


def spring_points(start: Vec2, end: Vec2, width: float) -> NDArray[np.float64]:
    """A zigzag with straight ends."""
    return _weave(
        start, end, _SPRING_ALONG, (end - start).normalized().rotated(90) * (3 + 2 * width), _SPRING_ASIDE
    )


def _weave(
    start: Vec2, end: Vec2, along: NDArray[Any], side: Sequence[float], aside: NDArray[Any]
) -> NDArray[np.float64]:
    points: NDArray[np.float64] = np.array(start) + np.outer(along, end - start) + np.outer(aside, side)
    return points
