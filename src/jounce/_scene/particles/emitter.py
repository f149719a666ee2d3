"""A source of particles."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from jounce._art.art import Art
from jounce._base import checks
from jounce._base.color import Color
from jounce._base.errors import RemovedError
from jounce._base.vec2 import Pair, Vec2
from jounce._core import particles as native
from jounce._scene.particles.particle import Particle
from jounce._scene.particles.sites import StartOn, sites_on

if TYPE_CHECKING:
    from jounce._scene.body import Body
    from jounce._scene.scene import Scene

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


@dataclass
class Source:
    """All that there is to an emitter. With a body, `offset`, `line` and `angle` are in the body's axes."""

    particle: Particle
    body: Body | None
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

    def copy(self) -> Source:
        return replace(self)

    def current_pose(self) -> Pose:
        if self.body is None:
            return Pose(*self.offset, 0, self.angle)
        turn = self.body.angle
        x, y = self.body.position + self.offset.rotated(turn)
        return Pose(x, y, turn, self.angle + turn)

    def is_over(self, time: float) -> bool:
        return (self.body is not None and self.body.removed) or (time >= self.end - _SOON and not self.count)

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
            sites=None if self.art is None else sites_on(self.art, self.start_on, 0 if interval else count),
            scale=self.body.scale if self.body else 1,
            spread=self.spread,
            color=_WHITE if self.particle._art else _AMBER,
            velocity=velocity,
            spin=spin,
        )

    def _motion(self, before: Pose, after: Pose, step: float) -> tuple[Vec2, float]:
        if self.body is None:
            return (Vec2(after.x, after.y) - before[:2]) / step, 0
        spin = self.body.angular_velocity
        arm = Vec2(after.x, after.y) - self.body.center_of_mass
        return self.body.velocity + arm.rotated(90) * math.radians(spin), spin


class Emitter:
    """A source of particles, from `Scene.add_emitter` or `Scene.add_burst`.

    It is removed when its duration is over, when its burst has gone off, or with its body.
    """

    _scene: Scene

    def __init__(self) -> None:
        raise TypeError("Make an emitter with scene.add_emitter or scene.add_burst.")

    @classmethod
    def _make(cls, scene: Scene) -> Emitter:
        emitter = cls.__new__(cls)
        emitter._scene = scene
        return emitter

    @property
    def position(self) -> Vec2:
        """Where it is. When it is moved, the next step's particles are spread along the way."""
        with self._scene._lock:
            return Vec2(*self._source.current_pose()[:2])

    @position.setter
    def position(self, position: Pair) -> None:
        with self._scene._lock:
            source, point = self._source, checks.pair("position", position)
            body = source.body
            source.offset = point if body is None else (point - body.position).rotated(-body.angle)

    @property
    def angle(self) -> float:
        """The direction in which particles leave. When it is changed, it swings there over the next step."""
        with self._scene._lock:
            return self._source.current_pose().direction

    @angle.setter
    def angle(self, angle: float) -> None:
        with self._scene._lock:
            source = self._source
            source.angle = checks.number("angle", angle) - source.current_pose().turn

    @property
    def spread(self) -> float:
        """The full width of the fan of directions, from 0 to 360."""
        return self._source.spread

    @spread.setter
    def spread(self, spread: float) -> None:
        with self._scene._lock:
            self._source.spread = checks.number("spread", spread, low=0, high=360)

    @property
    def rate(self) -> float:
        """Particles a second. 0 pauses it."""
        return self._source.rate

    @rate.setter
    def rate(self, rate: float) -> None:
        with self._scene._lock:
            self._source.rate = checks.number("rate", rate, low=0)

    @property
    def removed(self) -> bool:
        """Whether it has left its scene."""
        source = self._scene.particles._sources.get(self)
        return source is None or (source.body is not None and source.body.removed)

    def remove(self) -> None:
        """Stop it for good. Its particles live out their lives."""
        with self._scene._lock:
            self._scene.particles._sources.pop(self, None)

    @property
    def _source(self) -> Source:
        if self.removed:
            raise RemovedError("The emitter has finished or was removed. Add a new one.")
        return self._scene.particles._sources[self]

    def __repr__(self) -> str:
        return "<Emitter, removed>" if self.removed else "<Emitter at ({:g}, {:g})>".format(*self.position)
