"""What a tween is doing now. Motions never change, so a snapshot only has to keep them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeAlias

import numpy as np

from jounce._base import checks
from jounce._base.oscillator import Oscillator
from jounce._base.vec2 import Pair, Vec2
from jounce._simulation.body import BodyEntity
from jounce._simulation.tweens.timeline import ANGLE, STILL, Plan, Pose, Sample, Track, X, Y


class Placed(Protocol):
    """A body, a pointer or anything else with a position."""

    @property
    def position(self) -> Vec2: ...


Target: TypeAlias = "Placed | Pair | Callable[[Any], Pair | None]"

PLACE = frozenset({X, Y})
MOVING = frozenset({X, Y, ANGLE})  # The channels that take a body away from physics.
_ARRIVED = 1e-2  # In px and px/s: a follower this near and this slow has stopped.


@dataclass(frozen=True, eq=False)
class Play:
    """Playing a plan, or waiting for the time `begins`."""

    plan: Plan
    begins: float
    holds: bool = False
    channels: frozenset[int] = frozenset()  # Those that it has taken, and that no later tween has.
    taken: frozenset[int] = frozenset()
    start: Pose | None = None
    rates: Pose | None = None
    track: Track | None = None  # None until the first step, and again when the plan grows.
    ends: float = math.inf

    def started(self, body: BodyEntity) -> Play:
        """The motion with its track laid from where the body is."""
        fresh = self.plan.channels - self.taken
        settings, rates = body.settings, self.rates
        start = np.array([*body.position, body.angle, settings.scale, settings.opacity])
        if self.start is not None:
            start[list(self.taken)] = self.start[list(self.taken)]
        if rates is None:
            rates = np.array([*body.velocity_at(body.position), body.angular_velocity, 0, 0])
        return replace(
            self,
            channels=self.channels | fresh,
            taken=self.taken | fresh,
            start=start,
            rates=rates,
            track=self.plan.track(start, rates),
            ends=self.begins + self.plan.duration,
        )

    def over(self, start: float, end: float, *, runs_on: bool) -> Sample:
        """The pose at `end`, and the jump since `start`. `runs_on` keeps the last speed past the end."""
        assert self.track is not None
        pose, rewound = self.track.at(end - self.begins)
        jump = rewound - self.track.at(start - self.begins).rewound if rewound.any() else STILL
        if runs_on and end > self.ends:
            earlier = self.track.at(self.ends - self.begins - (end - start))
            onward = (pose + rewound - earlier.pose - earlier.rewound) * ((end - self.ends) / (end - start))
            pose = pose + onward * (1, 1, 1, 0, 0)
        return Sample(pose, jump)


@dataclass(frozen=True, eq=False)
class Chase:
    """Springing towards a target."""

    target: Target
    offset: Vec2
    oscillator: Oscillator
    velocity: Vec2  # Of the body's origin at the end of the last step, rather than the mean over that step.
    channels: frozenset[int] = PLACE

    @property
    def is_lost(self) -> bool:
        return getattr(self.target, "removed", False)

    def has_arrived(self, body: BodyEntity) -> bool:
        return self.velocity.length < _ARRIVED and self._gap(body).length < _ARRIVED

    def after(self, body: BodyEntity, seconds: float) -> tuple[Chase, Vec2]:
        """The motion and the body's position a step later."""
        gap = self._gap(body)
        if self.velocity.length < _ARRIVED and gap.length < _ARRIVED:
            return self, body.position
        x, speed_x = self.oscillator.after(seconds, gap.x, self.velocity.x)
        y, speed_y = self.oscillator.after(seconds, gap.y, self.velocity.y)
        return replace(self, velocity=Vec2(speed_x, speed_y)), body.position - gap + (x, y)

    def _gap(self, body: BodyEntity) -> Vec2:
        """From the target to the body; zero while there is no target, so that it coasts to a halt."""
        target = self.target
        point = target(body.simulation.front) if callable(target) else getattr(target, "position", target)
        if point is None:
            return Vec2(0.0, 0.0)
        return body.position - checks.pair("the target", point) - self.offset


@dataclass(frozen=True, eq=False)
class Hold:
    """Keeping a body where a plan left it."""

    channels: frozenset[int]


Motion: TypeAlias = Play | Chase | Hold
