"""A body in the hands of its tweens."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from jounce._base.checks import LIMIT
from jounce._base.vec2 import Vec2
from jounce._scene.tweens.motions import MOVING, Chase, Hold, Motion, Play
from jounce._scene.tweens.timeline import ANGLE, MAX_SCALE, OPACITY, SCALE, X, Y

if TYPE_CHECKING:
    from jounce._scene.body import Body, Kind
    from jounce._scene.tweens.tween import Tween

_EARLY = (
    1e-9  # In seconds: more than the rounding in a sum of times, so that a tween ends on the step it should.
)


@dataclass(eq=False)
class Puppet:
    """Gives each property of a body to one tween at a time, and moves the body by its velocity."""

    body: Body
    motions: dict[Tween, Motion] = field(default_factory=dict)
    kind: Kind | None = None  # What it was, while tweens move it.

    def copy(self) -> Puppet:
        return replace(self, motions=dict(self.motions))

    @property
    def at_rest(self) -> bool:
        return self.body.removed or all(
            isinstance(motion, Hold)
            or (isinstance(motion, Chase) and (motion.is_lost or motion.has_arrived(self.body)))
            for motion in self.motions.values()
        )

    def begin(self, tween: Tween, motion: Motion) -> None:
        """Let a motion take its channels from the others, and the body from physics."""
        self._notice_new_kind()
        self._take(motion.channels, tween)
        self.motions[tween] = motion
        if self.kind is None and motion.channels & MOVING:
            self.kind = self.body.kind
            self.body.kind = "kinematic"
            if self.kind != "kinematic":
                self.body.angular_velocity = 0

    def finish(self, tween: Tween, *, hold: bool = False) -> None:
        """End a motion. A dynamic body that nothing else moves goes back to physics at its speed."""
        self._notice_new_kind()
        motion = self.motions.pop(tween, None)
        if motion is None:
            return
        if hold:
            self.motions[tween] = Hold(motion.channels)
        if self.kind is None or not motion.channels & MOVING:
            return
        is_free = not any(other.channels & MOVING for other in self.motions.values())
        if not (is_free and self.kind == "dynamic"):
            self.body.velocity = (0, 0)
            if ANGLE in motion.channels:
                self.body.angular_velocity = 0
        if is_free:
            self.body.kind, self.kind = self.kind, None

    def before_step(self, start: float, end: float) -> None:
        self._notice_new_kind()
        self._begin_due(end)
        goal: dict[int, float] = {}
        jump: dict[int, float] = {}
        for tween, motion in list(self.motions.items()):
            try:
                if isinstance(motion, Chase) and motion.is_lost:
                    self.finish(tween)
                elif isinstance(motion, Chase):
                    self.motions[tween], (goal[X], goal[Y]) = motion.after(self.body, end - start)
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
        for tween, motion in list(self.motions.items()):
            if isinstance(motion, Play) and motion.track and motion.ends <= now + _EARLY:
                self.finish(tween, hold=motion.holds)

    def _begin_due(self, end: float) -> None:
        due = [
            (motion.begins, tween, motion)
            for tween, motion in self.motions.items()
            if isinstance(motion, Play) and motion.track is None and motion.begins < end - _EARLY
        ]
        due.sort(key=lambda entry: entry[0])
        # All tracks are laid first, since taking the body from physics changes its spin.
        for tween, motion in [(tween, motion.started(self.body)) for _, tween, motion in due]:
            self.begin(tween, motion)

    def _take(self, channels: frozenset[int], taker: Tween | None) -> None:
        for tween, motion in list(self.motions.items()):
            if tween is not taker and motion.channels & channels:
                if kept := motion.channels - channels:
                    self.motions[tween] = replace(motion, channels=kept)
                else:
                    del self.motions[tween]

    def _notice_new_kind(self) -> None:
        """Setting a body's kind takes it away from the tweens that move it."""
        if self.kind is not None and self.body.kind != "kinematic":
            self.kind = None
            self._take(MOVING, None)

    def _is_let_go_by(self, time: float) -> bool:
        return self.kind == "dynamic" and all(
            isinstance(motion, Play) and motion.ends <= time and not motion.holds
            for motion in self.motions.values()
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
            body.scale = min(max(goal[SCALE], 0), MAX_SCALE)
        if OPACITY in goal:
            body.opacity = min(max(goal[OPACITY], 0), 1)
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
