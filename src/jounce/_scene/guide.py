"""Lines that a program draws."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.color import parse_color
from jounce._scene.front import Handle, Setting
from jounce._simulation.lines import GuideEntity

# Seen on light and on dark backgrounds.
LINE_COLOR = "#8a8f9c"


def check_color(name: str, value: Any) -> str:
    return parse_color(name, value).css


def _check_points(name: str, value: Any) -> NDArray[np.float64]:
    points = checks.array(name, value, (None, 2))
    points.flags.writeable = False
    return points


class Guide(Handle[GuideEntity]):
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
