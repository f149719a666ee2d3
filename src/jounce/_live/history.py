"""The last few seconds of a scene, for rewinding."""

from __future__ import annotations

import time
from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from jounce._base.vec2 import Vec2

if TYPE_CHECKING:
    from jounce._scene.scene import Scene
    from jounce._scene.snapshot import Snapshot

_SPAN = 10.0  # Seconds of motion that are kept.
_INTERVAL = 0.2  # The fewest seconds between snapshots.
_SHARE = 0.01  # Of the time, at most, goes into snapshots. That also bounds the memory of a large scene's.


class Moment(NamedTuple):
    snapshot: Snapshot
    gravity: Vec2  # Without the tilt, which the snapshot includes.
    age: float  # Seconds of motion since the start.


class History:
    """Snapshots at even intervals. Time at rest is not counted, so rewinding goes straight back to motion."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._start = Moment(scene.snapshot(), scene.gravity, 0.0)
        self._moments: deque[Moment] = deque()
        self._age = 0.0
        self._next = _INTERVAL

    def note(self, seconds: float, gravity: Vec2) -> None:
        """The scene has moved for this long."""
        self._age += seconds
        if self._age < self._next:
            return
        began = time.thread_time()
        self._moments.append(Moment(self._scene.snapshot(), gravity, self._age))
        self._next = self._age + min(max(_INTERVAL, (time.thread_time() - began) / _SHARE), _SPAN / 2)
        while self._moments[0].age < self._age - _SPAN:
            self._moments.popleft()

    def rewind(self) -> Moment:
        """One moment further back, or the oldest that is kept."""
        keep = 1 if self._moments and self._moments[0].age > _SPAN / 2 else 0
        while len(self._moments) > keep and self._moments[-1].age > self._age - _INTERVAL / 2:
            self._moments.pop()
        return self._go_to(self._moments[-1] if self._moments else self._start)

    def restart(self) -> Moment:
        self._moments.clear()
        return self._go_to(self._start)

    def _go_to(self, moment: Moment) -> Moment:
        self._age, self._next = moment.age, moment.age + _INTERVAL
        return moment
