"""Soft parts that plop on to unseen shelves. Only their feet are led: the squash and the wobble are real."""

from __future__ import annotations

import math
import random

import numpy as np

from jounce._base.vec2 import Vec2
from jounce.effects._directed.layout import Layout, Part
from jounce.effects._directed.track import Hit, Poses

# It lands as from a fall of so many heights of a usual part, under no less than this gravity in px/s².
# With a slower hit, even the loosest jelly is hardly dented.
_FALL, _LEAST_GRAVITY = 1.5, 4400
_HOP = 0.2  # In the heights of a usual part.
_CROUCH = 1.9  # Until it springs back, in the times that the hit's speed takes to cover that height.


class Plop:
    """One part's way to its place. Its time is 0 at the first hit.

    It lands at a speed that suits the title's size, wherever it falls from, so the squash is always as deep.
    """

    def __init__(self, layout: Layout, part: Part, chance: random.Random, haste: float) -> None:
        self._part = part
        self._speed = math.sqrt(2 * max(layout.gravity, _LEAST_GRAVITY) * _FALL * layout.unit)
        height = part.centre.y + part.reach - layout.top
        # It falls freely until it has that speed, or is pulled harder if the way is too short.
        self._gravity = layout.gravity * haste * haste
        self._speeding = min(self._speed / self._gravity, 2 * height / self._speed)
        self.lead = height / self._speed + self._speeding / 2
        self._crouch = _CROUCH * layout.unit / self._speed
        free = math.sqrt(2 * self._gravity * _HOP * layout.unit * chance.uniform(0.8, 1))
        self._rise = min(free, self._speed / 3)
        self.tail = self._crouch + 2 * self._rise / self._gravity

    def shifts(self, times: list[float]) -> Poses:
        return np.array([(0, self._depth(time), 0) for time in times], float)

    def hits(self, start: float) -> list[Hit]:
        foot = self._part.centre + self._part.foot(0)
        return [Hit(start, foot, Vec2(0, self._speed)), Hit(start + self.tail, foot, Vec2(0, self._rise))]

    def _depth(self, time: float) -> float:
        if time < 0:
            time = max(time, -self.lead)
            slow = max(0, self._speeding - self.lead - time)
            return self._speed * (time + slow * slow / self._speeding / 2)
        flown = time - self._crouch
        return (self._gravity * flown / 2 - self._rise) * flown if self._crouch < time < self.tail else 0
