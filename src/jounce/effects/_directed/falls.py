"""Parts that fall or are thrown on to unseen shelves, and bounce into place.

Each flight is free, and each bounce is where the part's lowest point meets its shelf. Only the spin that a
bounce gives is chosen, so that the tilt dies away. The whole is then shifted to end in the right place.
"""

from __future__ import annotations

import math
import random
from typing import NamedTuple

import numpy as np

from jounce._base.vec2 import Vec2
from jounce._core import elementary
from jounce.effects._directed.layout import Layout, Part
from jounce.effects._directed.track import Hit, Poses

_MOST_TILT = 17  # In degrees, at the first hit.
_TILT_KEPT = 0.62  # From one hit to the next.
_RESTITUTION = 0.42
_HIGHEST_BOUNCE = 0.6  # In the heights of a usual part.
_SLIDE = 0.25  # Of the speed along the shelf, what a hit leaves.
_SHORTEST_HOP = 4  # In steps.
_ROCKING = 3.4  # The period, in the times that gravity takes to move something by a part's reach.
_ROCKS = 1.4  # Periods until it is still.


class Arc(NamedTuple):
    """A free flight. It ends in a hit at `seconds`, with this shift of the centre of mass and this angle."""

    seconds: float
    shift: Vec2
    angle: float
    velocity: Vec2
    spin: float


class Fall:
    """One part's way to its place. Its time is 0 at the first hit."""

    def __init__(self, layout: Layout, part: Part, first: Arc, unseen: float, haste: float) -> None:
        """It comes into sight `unseen` seconds before the hit, and is held at its highest if it drops."""
        self._part, self._gravity, self.lead = part, layout.gravity, unseen
        self._arcs = [first]
        shortest = self._gravity * _SHORTEST_HOP / layout.rate / 2
        highest = math.sqrt(2 * self._gravity * _HIGHEST_BOUNCE * layout.unit)
        rise = max(min(_RESTITUTION * first.velocity.y, highest) / haste, shortest)
        while rise >= shortest:
            self._arcs.append(self._bounce(self._arcs[-1], rise))
            rise *= _RESTITUTION
        self._period = _ROCKING * math.sqrt(2 * min(part.reach, layout.unit) / self._gravity) / haste / 2
        self.tail = self._arcs[-1].seconds + _ROCKS * self._period
        self._drift = self._arcs[-1].shift.x - self._rolled(self._arcs[-1].angle).x

    def shifts(self, times: list[float]) -> Poses:
        return np.array([self._at(time) if time < self.tail else (0, 0, 0) for time in times], float)

    def hits(self, start: float) -> list[Hit]:
        place = self._part.centre - Vec2(self._drift, 0)
        return [
            Hit(start + arc.seconds, place + arc.shift + self._part.foot(arc.angle), Vec2(0, arc.velocity.y))
            for arc in self._arcs
        ]

    def _bounce(self, hit: Arc, rise: float) -> Arc:
        angle = -_TILT_KEPT * hit.angle
        y = sink(self._part, angle)
        speed = math.sqrt(max(rise * rise + 2 * self._gravity * (y - hit.shift.y), rise * rise / 4))
        rise = math.sqrt(speed * speed - 2 * self._gravity * (y - hit.shift.y))
        seconds = (rise + speed) / self._gravity
        # Friction at its foot carries it along with the turn.
        across = _SLIDE * hit.velocity.x + (self._rolled(angle).x - self._rolled(hit.angle).x) / seconds / 2
        shift = Vec2(hit.shift.x + across * seconds, y)
        return Arc(hit.seconds + seconds, shift, angle, Vec2(across, speed), (angle - hit.angle) / seconds)

    def _rolled(self, angle: float) -> Vec2:
        """Its shift when it has rolled so far from upright."""
        return Vec2(math.radians(angle) * self._part.foot(0).y, sink(self._part, angle))

    def _at(self, time: float) -> tuple[float, float, float]:
        for arc in self._arcs:
            if time <= arc.seconds:
                since = time - arc.seconds
                if arc is self._arcs[0] and arc.velocity.x == 0:
                    since = max(since, -arc.velocity.y / self._gravity)
                x, y = arc.shift + (arc.velocity + Vec2(0, self._gravity * since / 2)) * since
                angle = arc.angle + arc.spin * since
                return x - self._drift, min(y, sink(self._part, angle)) if time > 0 else y, angle
        turns = (time - self._arcs[-1].seconds) / self._period
        left = 1 - turns / _ROCKS
        angle = self._arcs[-1].angle * elementary.cos(math.tau * turns) * left * left
        return (*self._rolled(angle), angle)


def sink(part: Part, angle: float) -> float:
    """How much lower its centre of mass is when it touches its shelf at this angle."""
    return part.foot(0).y - part.foot(angle).y


def _tilt(part: Part, chance: random.Random) -> float:
    """A wide part tilts less, so that its far end stays near the shelf."""
    most = min(_MOST_TILT, 20 * part.size.y / part.size.x + 2)
    return chance.choice((-1, 1)) * chance.uniform(0.45, 1) * most


def dropped(layout: Layout, part: Part, chance: random.Random, haste: float) -> Fall:
    """In haste it falls from higher up, and so crosses the picture sooner."""
    gravity, angle = layout.gravity, _tilt(part, chance)
    unseen = part.centre.y + part.reach - layout.top
    speed = math.sqrt(2 * gravity * unseen * 1.3) * haste
    lead = (speed - math.sqrt(speed * speed - 2 * gravity * unseen)) / gravity
    spin = angle * chance.uniform(0.5, 1.6) * gravity / speed
    return Fall(layout, part, Arc(0, Vec2(0, sink(part, angle)), angle, Vec2(0, speed), spin), lead, haste)


def tossed(layout: Layout, part: Part, chance: random.Random, haste: float) -> Fall:
    """From the side where nothing has landed yet, and from lower down."""
    gravity, angle = layout.gravity, _tilt(part, chance)
    height = (layout.unit * chance.uniform(1.3, 2.2) + part.reach) / haste
    depth = chance.uniform(0, 0.8) * (layout.bottom - part.centre.y) / (haste * haste)
    speed = math.sqrt(2 * gravity * height)
    lead = (speed + math.sqrt(2 * gravity * (height + depth))) / gravity
    way = (layout.right if part.onward > 0 else layout.left) + part.onward * part.reach - part.centre.x
    turns = part.onward * chance.uniform(0.7, 1.3) * min(1, layout.unit / part.reach)
    first = Arc(0, Vec2(0, sink(part, angle)), angle, Vec2(-way / lead, speed), -360 * turns / lead)
    return Fall(layout, part, first, lead, haste)
