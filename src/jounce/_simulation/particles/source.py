"""A source of particles."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from jounce._art.art import Art, artwork_of
from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._core import particles as native
from jounce._simulation.body import BodyEntity
from jounce._simulation.particles.kind import Kind
from jounce._simulation.particles.sites import StartOn, sites_on
from jounce._simulation.system import Entity

_AMBER, _WHITE = Color(255, 170, 60), Color(255, 255, 255)
_MOST_AT_ONCE = 2**31 - 1  # Far past any limit on the live ones.
_SOON = 1e-9  # Seconds. Times this close count as the same.


class Pose(NamedTuple):
    """An emitter's place in the scene."""

    x: float
    y: float
    turn: float
    direction: float


_NOWHERE = Pose(0, 0, 0, 0)


@dataclass(eq=False)
class Source(Entity):
    """All that there is to an emitter. With a body, `offset`, `line` and `angle` are in the body's axes."""

    kind: Kind
    body: BodyEntity | None
    offset: Vec2
    line: Vec2
    art: Art | None
    start_on: StartOn
    angle: float
    spread: float
    start: float
    end: float
    rate: float = 0
    count: int = 0  # Given off at once, at the start.
    key: int = 0  # Seeds its random numbers.
    emitted: int = 0
    owed: float = 0.5  # The share of the next particle that is due.
    pose: Pose = _NOWHERE  # At the end of the last step.

    @property
    def hosts(self) -> tuple[Entity, ...]:
        return (self.body,) if self.body else ()

    @property
    def position(self) -> Vec2:
        return Vec2(*self.current_pose()[:2])

    @position.setter
    def position(self, point: Vec2) -> None:
        self.offset = (point - self.body.position).rotated(-self.body.angle) if self.body else point

    @property
    def direction(self) -> float:
        return self.current_pose().direction

    @direction.setter
    def direction(self, angle: float) -> None:
        self.angle = angle - self.current_pose().turn

    def removal_message(self) -> str:
        return "The emitter has finished or was removed. Add a new one."

    def current_pose(self) -> Pose:
        if self.body is None:
            return Pose(*self.offset, 0, self.angle)
        turn = self.body.angle
        x, y = self.body.position + self.offset.rotated(turn)
        return Pose(x, y, turn, self.angle + turn)

    def is_over(self, time: float) -> bool:
        return time >= self.end - _SOON and not self.count

    def advance(self, time: float, seconds: float, step: float) -> native.Emission | None:
        """What it gives off in the `seconds` up to `time`."""
        before, after = self.pose, self.current_pose()
        self.pose = after
        if time < self.start - _SOON:
            return None
        if self.count:
            count, self.count = self.count, 0
            born, interval = self.start, 0.0
        else:
            opened = max(time - seconds, self.start)
            due = self.owed + self.rate * max(min(time, self.end) - opened, 0)
            count = math.floor(due)
            born, interval = (opened + (1 - self.owed) / self.rate, 1 / self.rate) if count else (time, 0)
            self.owed = due - count
        if not count:
            return None
        self.emitted += count
        swing = (after.direction - before.direction + 180) % 360 - 180  # The short way round.
        velocity, spin = self._motion(before, after, step)
        return native.Emission(
            key=self.key,
            first=self.emitted - count,
            count=min(count, _MOST_AT_ONCE),
            age=(time - born) / step,
            interval=interval / step,
            before=before._replace(direction=after.direction - swing),
            after=after,
            line=self.line,
            sites=sites_on(artwork_of(self.art), self.start_on, 0 if interval else count)
            if self.art
            else None,
            scale=self.body.settings.scale if self.body else 1,
            spread=self.spread,
            color=_WHITE if self.kind.art else _AMBER,
            velocity=velocity,
            spin=spin,
        )

    def _motion(self, before: Pose, after: Pose, step: float) -> tuple[Vec2, float]:
        if self.body is None:
            return (Vec2(after.x, after.y) - before[:2]) / step, 0
        return self.body.velocity_at(Vec2(after.x, after.y)), self.body.angular_velocity
