"""What a tween is doing now. Motions never change, so a snapshot only has to keep them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from jounce._base import checks
from jounce._base.oscillator import Oscillator
from jounce._base.vec2 import Pair, Vec2
from jounce._scene.tweens.timeline import ANGLE, STILL, Plan, Pose, Sample, Track, X, Y

if TYPE_CHECKING:
    from jounce._scene.body import Body
    from jounce._scene.pointer import Pointer
    from jounce._scene.scene import Scene

Target: TypeAlias = "Body | Pointer | Pair | Callable[[Scene], Pair | None]"

PLACE = frozenset({X, Y})
MOVING = frozenset({X, Y, ANGLE})  # The channels that take a body away from physics.
_ARRIVED = 1e-2  # In px and px/s: a follower this near and this slow has stopped.


def pose_of(body: Body) -> Pose:
    return np.array([*body.position, body.angle, body.scale, body.opacity])


def velocity_at(body: Body, point: Vec2) -> Vec2:
    return body.velocity + (point - body.center_of_mass).rotated(90) * math.radians(body.angular_velocity)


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

    def started(self, body: Body) -> Play:
        """The motion with its track laid from where the body is."""
        fresh = self.plan.channels - self.taken
        start, rates = pose_of(body), self.rates
        if self.start is not None:
            start[list(self.taken)] = self.start[list(self.taken)]
        if rates is None:
            rates = np.array([*velocity_at(body, body.position), body.angular_velocity, 0, 0])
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

    def has_arrived(self, body: Body) -> bool:
        return self.velocity.length < _ARRIVED and self._gap(body).length < _ARRIVED

    def after(self, body: Body, seconds: float) -> tuple[Chase, Vec2]:
        """The motion and the body's position a step later."""
        gap = self._gap(body)
        if self.velocity.length < _ARRIVED and gap.length < _ARRIVED:
            return self, body.position
        x, speed_x = self.oscillator.after(seconds, gap.x, self.velocity.x)
        y, speed_y = self.oscillator.after(seconds, gap.y, self.velocity.y)
        return replace(self, velocity=Vec2(speed_x, speed_y)), body.position - gap + (x, y)

    def _gap(self, body: Body) -> Vec2:
        """From the target to the body; zero while there is no target, so that it coasts to a halt."""
        target = self.target
        point = target(body._scene) if callable(target) else getattr(target, "position", target)
        if point is None:
            return Vec2(0.0, 0.0)
        return body.position - checks.pair("the target", point) - self.offset


@dataclass(frozen=True, eq=False)
class Hold:
    """Keeping a body where a plan left it."""

    channels: frozenset[int]


Motion: TypeAlias = Play | Chase | Hold
