"""Reading one change of a tween."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import shapely

from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.curves import SpringCurve, for_core
from jounce._base.vec2 import Pair, Vec2
from jounce._core import edits
from jounce._geometry import paths
from jounce._scene.tints import read_tint
from jounce.easing import Easing

PathLike: TypeAlias = str | Iterable[Pair] | shapely.LineString

MAX_SCALE = 1000
_TOLERANCE = 0.01  # In px: how far a route may stray from a curve.


class Leg(NamedTuple):
    """One eased change, after a wait."""

    goal: tuple[float | None, ...]  # The x, y, angle, scale and opacity, and the four of a tint.
    path: list[Vec2]
    orient: bool
    delay: float
    seconds: float
    easing: Easing

    @property
    def is_pause(self) -> bool:
        return all(value is None for value in self.goal)

    def for_core(self, step_rate: float) -> edits.Leg:
        easing = for_core(self.easing, self.seconds * step_rate)
        return edits.leg(self.goal, self.path, self.orient, self.delay, self.seconds, easing)


def read_leg(
    position: Pair | None,
    angle: float | None,
    scale: float | None,
    opacity: float | None,
    tint: ColorLike | None,
    path: PathLike | None,
    orient: bool,
    duration: float | None,
    delay: float,
    easing: Easing,
) -> Leg:
    if path is not None and position is not None:
        raise TypeError("Give position or path, not both: a path ends at its last point")
    if checks.flag("orient", orient) and (path is None or angle is not None):
        raise TypeError("orient=True turns the body along its path, so it needs path and takes no angle")
    points = [] if path is None else _read_path(path)
    goal = (
        *(points[-1] if points else (None, None) if position is None else checks.pair("position", position)),
        None if angle is None else checks.number("angle", angle),
        None if scale is None else checks.number("scale", scale, low=0, high=MAX_SCALE),
        None if opacity is None else checks.number("opacity", opacity, low=0, high=1),
        *([None] * 4 if tint is None else read_tint("tint", tint)),
    )
    if duration is not None:
        seconds = checks.positive("duration", duration)
    elif all(value is None for value in goal):
        seconds = 0
    else:
        seconds = easing.duration if isinstance(easing, SpringCurve) else 1
    delay = checks.number("delay", delay, low=0)
    return Leg(goal, points, bool(orient), delay, seconds, checks.function("easing", easing))


def _read_path(path: Any) -> list[Vec2]:
    """The points of SVG path data, a shapely line or any sequence of pairs."""
    if isinstance(path, str):
        segments = paths.parse_path(path, paths.split_fill_rule(path)[1])
        subpaths = paths.flatten(segments, _TOLERANCE) if segments else []
        if len(subpaths) > 1:
            raise ValueError(f"path must be one unbroken line, but its data has {len(subpaths)} subpaths")
        path = [point for points, closed in subpaths for point in [*points, *points[: int(closed)]]]
    elif isinstance(path, shapely.LineString):
        path = shapely.get_coordinates(path)
    elif not isinstance(path, Iterable):
        raise TypeError(f"path must be SVG path data, points or a shapely line, not {reprlib.repr(path)}")
    points = [checks.pair("each point of path", point) for point in path]
    if not points:
        raise ValueError("path is empty")
    return points
