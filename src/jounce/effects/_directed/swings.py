"""Parts that come down on elastic threads."""

from __future__ import annotations

import math
import random

import numpy as np
import shapely

from jounce._base.vec2 import Vec2
from jounce._core import elementary
from jounce.effects._directed.layout import Layout, Part
from jounce.effects._directed.track import Hit, Poses

_DAMPING = 0.55  # Of the thread's bounce.
_STRETCH = 0.55  # In the heights of a usual part: about how far the thread takes to stop it.
_SWAY = 0.2  # In the same.
_WOBBLE = 14  # In degrees.
_SWAYING = 5.5  # The period, in the times that gravity takes to move something by a usual part's height.
_TUG = 0.5  # Of its speed: the blow as which the thread's pull is heard.
_SWAYS = 1.5  # Periods until it is still.


def knot(part: Part) -> Vec2:
    """Where its thread is tied: the highest point above its centre of mass, so that it hangs upright."""
    plumb = shapely.LineString([(part.centre.x, part.top), part.centre])
    return Vec2(
        part.centre.x, min(shapely.get_coordinates(plumb & part.outline)[:, 1], default=part.centre.y)
    )


class Swing:
    """One part's way to its place. Its time is 0 when the thread pulls tight."""

    def __init__(self, layout: Layout, part: Part, chance: random.Random, haste: float) -> None:
        self._part, self._gravity = part, layout.gravity
        unseen = part.centre.y + part.reach - layout.top
        self._speed = math.sqrt(2 * self._gravity * unseen) * haste
        self.lead = (
            self._speed - math.sqrt(max(self._speed * self._speed - 2 * self._gravity * unseen, 0))
        ) / self._gravity
        self._period = _SWAYING * math.sqrt(2 * layout.unit / self._gravity) / haste / 1.4
        self._omega = max(self._speed / (_STRETCH * layout.unit) / 2, 1.5 * math.tau / self._period)
        self._slack = self._speed / self._omega * 2 * _DAMPING  # So that the pull builds up from nothing.
        self._sway = _SWAY * layout.unit * chance.uniform(0.7, 1)
        self._wobble = _WOBBLE * chance.uniform(0.5, 1) * min(1, part.size.y / part.size.x)
        self._arm = part.centre - knot(part)
        self.tail = _SWAYS * self._period

    def shifts(self, times: list[float]) -> Poses:
        return np.array([self._at(time) if time < self.tail else (0, 0, 0) for time in times], float)

    def hits(self, start: float) -> list[Hit]:
        return [Hit(start, self._part.centre, Vec2(0, _TUG * self._speed))]

    def _at(self, time: float) -> tuple[float, float, float]:
        if time < 0:
            time = max(time, -self._speed / self._gravity)
            return self._sway, (self._speed + self._gravity * time / 2) * time - self._slack, 0
        decay, omega = _DAMPING * self._omega, self._omega * math.sqrt(1 - _DAMPING * _DAMPING)
        cos, sin = elementary.cos_sin(omega * time)
        y = ((self._speed - decay * self._slack) / omega * sin - self._slack * cos) * elementary.exp(
            -decay * time
        )
        share, phase = time / self.tail, math.tau * time / self._period
        left = 1 - share * share * (3 - 2 * share)
        angle = self._wobble * left * (elementary.cos(phase) - elementary.cos(1.9 * phase)) / 2
        x, y = Vec2(self._sway * elementary.cos(phase), y) * left + self._arm.rotated(angle) - self._arm
        return x, y, angle
