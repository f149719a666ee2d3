"""A body in the hands of its tweens."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, cast

from jounce._base.checks import LIMIT
from jounce._base.vec2 import Vec2
from jounce._core.physics import Kind
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity
from jounce._simulation.system import Entity
from jounce._simulation.tweens.motions import MOVING, Chase, Hold, Motion, Play
from jounce._simulation.tweens.timeline import ANGLE, EARLY, MAX_SCALE, OPACITY, SCALE, X, Y


@dataclass(eq=False)
class TweenEntity(Entity):
    puppet: Puppet
    motion: Motion

    @property
    def hosts(self) -> tuple[Entity]:
        return (self.puppet,)


@dataclass(eq=False)
class Puppet(Entity):
    """Gives each property of a body to one tween at a time, and moves the body by its velocity."""

    body: BodyEntity
    kind: Kind | None = None  # What it was, while tweens move it.

    @property
    def hosts(self) -> tuple[Entity]:
        return (self.body,)

    @property
    def tweens(self) -> list[TweenEntity]:
        return cast(list[TweenEntity], self.simulation.guests_of(self))

    def is_at_rest(self) -> bool:
        return all(
            isinstance(motion, Hold)
            or (isinstance(motion, Chase) and (motion.is_lost or motion.has_arrived(self.body)))
            for motion in (tween.motion for tween in self.tweens)
        )

    def begin(self, tween: TweenEntity, motion: Motion) -> None:
        """Let a motion take its channels from the others, and the body from physics."""
        self._notice_new_kind(tween)
        self._take(motion.channels, tween)
        tween.motion = motion
        if self.kind is None and motion.channels & MOVING:
            self.kind = self.body.settings.kind
            self._configure("kind", Kind.kinematic)
            if self.kind is not Kind.kinematic:
                self.body.angular_velocity = 0

    def finish(self, tween: TweenEntity, *, hold: bool = False) -> None:
        """End a motion. A dynamic body that nothing else moves goes back to physics at its speed."""
        self._notice_new_kind()
        if tween.removed:
            return
        channels = tween.motion.channels
        if hold:
            tween.motion = Hold(channels)
        else:
            tween.remove()
        if self.kind is None or not channels & MOVING:
            return
        is_free = not any(other.motion.channels & MOVING for other in self.tweens)
        if not (is_free and self.kind is Kind.dynamic):
            self.body.velocity = Vec2(0, 0)
            if ANGLE in channels:
                self.body.angular_velocity = 0
        if is_free:
            self._configure("kind", self.kind)
            self.kind = None

    def before_step(self, start: float, end: float) -> None:
        self._notice_new_kind()
        self._begin_due(end)
        goal: dict[int, float] = {}
        jump: dict[int, float] = {}
        for tween in self.tweens:
            motion = tween.motion
            try:
                if isinstance(motion, Chase) and motion.is_lost:
                    self.finish(tween)
                elif isinstance(motion, Chase):
                    tween.motion, (goal[X], goal[Y]) = motion.after(self.body, end - start)
                elif isinstance(motion, Play) and motion.track:
                    runs_on = end > motion.ends and self._is_let_go_by(end)
                    pose, jumped = (row.tolist() for row in motion.over(start, end, runs_on=runs_on))
                    for channel in motion.channels:
                        goal[channel], jump[channel] = pose[channel], jumped[channel]
            except Exception:
                self.finish(tween)  # A user's function that fails would otherwise block every later step.
                raise
        self._rewind(jump)
        self._drive(goal, end - start)

    def after_step(self, now: float) -> None:
        for tween in self.tweens:
            if isinstance(motion := tween.motion, Play) and motion.track and motion.ends <= now + EARLY:
                self.finish(tween, hold=motion.holds)
        if not self.tweens:
            self.remove()

    def _configure(self, name: str, value: Any) -> None:
        self.simulation[Bodies].configure(self.body, name, value)

    def _begin_due(self, end: float) -> None:
        due = [
            (tween, motion)
            for tween in self.tweens
            if isinstance(motion := tween.motion, Play)
            and motion.track is None
            and motion.begins < end - EARLY
        ]
        due.sort(key=lambda entry: entry[1].begins)
        # All tracks are laid first, since taking the body from physics changes its spin.
        for tween, started in [(tween, motion.started(self.body)) for tween, motion in due]:
            self.begin(tween, started)

    def _take(self, channels: frozenset[int], taker: TweenEntity | None) -> None:
        for tween in self.tweens:
            if tween is not taker and tween.motion.channels & channels:
                if kept := tween.motion.channels - channels:
                    tween.motion = replace(tween.motion, channels=kept)
                else:
                    tween.remove()

    def _notice_new_kind(self, spared: TweenEntity | None = None) -> None:
        """Setting a body's kind takes it away from the tweens that move it."""
        if self.kind is not None and self.body.settings.kind is not Kind.kinematic:
            self.kind = None
            self._take(MOVING, spared)

    def _is_let_go_by(self, time: float) -> bool:
        return self.kind is Kind.dynamic and all(
            isinstance(motion, Play) and motion.ends <= time and not motion.holds
            for motion in (tween.motion for tween in self.tweens)
            if motion.channels & MOVING
        )

    def _rewind(self, jump: dict[int, float]) -> None:
        """A repeat puts the body back at once: as a velocity, that would fling whatever lay in the way."""
        if jump.get(X) or jump.get(Y):
            self.body.position -= (jump[X], jump[Y])
        if jump.get(ANGLE):
            self.body.angle -= jump[ANGLE]

    def _drive(self, goal: dict[int, float], seconds: float) -> None:
        body = self.body
        if SCALE in goal:
            self._configure("scale", min(max(goal[SCALE], 0), MAX_SCALE))
        if OPACITY in goal:
            self._configure("opacity", min(max(goal[OPACITY], 0), 1))
        if X not in goal and ANGLE not in goal:
            return
        if ANGLE in goal:
            body.angular_velocity = min(max((goal[ANGLE] - body.angle) / seconds, -LIMIT), LIMIT)
        position = body.position
        arm = body.center_of_mass - position
        shift = Vec2(goal[X], goal[Y]) - position if X in goal else Vec2(0.0, 0.0)
        velocity = (shift + arm.rotated(body.angular_velocity * seconds) - arm) / seconds
        if velocity != body.velocity:  # Setting it would keep a follower that has arrived from resting.
            body.velocity = velocity / max(1, 2 * velocity.length / LIMIT)
