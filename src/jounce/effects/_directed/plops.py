"""Soft parts that plop on to unseen shelves. Only their feet are led: the squash and the wobble are real."""

from __future__ import annotations

import math
import random

import numpy as np

import jounce as jn
from jounce._base.vec2 import Vec2
from jounce._core import elementary
from jounce.effects._directed.layout import Layout, Part
from jounce.effects._directed.track import Hit, Poses

SOFTNESS = 0.5
FIRMEST = 0.01  # A softness of 0 would drop the bends at once.
# It lands as from a fall of so many heights of a usual part, under no less than this gravity in px/s².
# With a slower hit, even the loosest jelly is hardly dented.
_FALL, _LEAST_GRAVITY = 1.5, 4400
_SQUASH = 0.36  # Of a part's size: how far the hit may press it in.
# In the heights of a usual part: how far it may then reach towards its neighbours, and below its shelf.
_SPILL, _SAG = 0.11, 0.05
_REHEARSALS, _GLANCES = 3, 14
_HOP = 0.2  # In the heights of a usual part.
# In the times that the hit's speed takes to cover that height: until it springs back, and a slow sway.
_CROUCH, _WATCHED = 1.9, 7


class Plop:
    """One part's way to its place. Its time is 0 at the first hit.

    It lands at a speed that suits the title's size, wherever it falls from, so the squash is always as deep.
    """

    def __init__(self, layout: Layout, part: Part, chance: random.Random, haste: float) -> None:
        self._part, self._speed = part, _impact(layout)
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


def temper(layout: Layout, softness: float, softest: float) -> None:
    """Make each part as soft as it can land: a `y` would fold up under a hit that hardly dents an `l`."""
    trials = np.full(len(layout.parts), SOFTNESS)
    for _ in range(_REHEARSALS):
        # A softness that is greater by 1 gives ten times as far.
        trials -= [
            elementary.log(strain) / elementary.log(10) for strain in _strains(layout, trials.tolist())
        ]
        trials = trials.clip(FIRMEST, 1)
    for part, trial in zip(layout.parts, (trials + softness - SOFTNESS).clip(FIRMEST, softest), strict=True):
        part.body.softness = trial


def _impact(layout: Layout) -> float:
    return math.sqrt(2 * max(layout.gravity, _LEAST_GRAVITY) * _FALL * layout.unit)


def _strains(layout: Layout, softnesses: list[float]) -> list[float]:
    """How far each part gives in a rehearsed hit, as a share of how far it may."""
    stage = jn.Scene(step_rate=layout.rate)
    doubles = [
        stage.add_body(part.body.art, scale=part.body.scale, kind="kinematic", solid=False, softness=softness)
        for part, softness in zip(layout.parts, softnesses, strict=True)
    ]

    def reaches() -> Poses:
        """Leftwards, upwards, rightwards and downwards."""
        bounds = np.array([each.outline.bounds for each in doubles]) - np.tile(stage.positions, 2)
        return np.hstack([-bounds[:, :2], bounds[:, 2:]])

    rest, up = reaches(), layout.in_scene(Vec2(0, -1))
    upness = np.array([*-up, *up])
    room = np.select([upness > 0.5, upness < -0.5], [_SQUASH, _SAG], _SPILL) * layout.unit
    give = _SQUASH * np.tile(rest[:, :2] + rest[:, 2:], 2)
    stage.step()
    for each in doubles:
        each.velocity = up * _impact(layout)
    strains = np.full(len(doubles), 0.01)
    for _ in range(_GLANCES):
        stage.advance(max(_WATCHED * layout.unit / _impact(layout) / _GLANCES, 1 / layout.rate))
        growth = reaches() - rest
        strains = np.maximum(strains, np.maximum(growth / room, -growth / give).max(axis=1))
    return [float(each) for each in strains]
