"""The frame loop."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from jounce._base import checks
from jounce._scene.events import Listener
from jounce._simulation.events import ListenerEntity

_LONGEST_FRAME = 0.1  # Seconds. A longer gap is a stall, and the rest of it is dropped.


class _FrameListener(Listener):
    def __init__(
        self, listeners: dict[Listener, Callable[[float], object]], callback: Callable[[float], object]
    ) -> None:
        self._inside = ListenerEntity("frame", callback)  # It is in no scene.
        self._listeners = listeners

    def remove(self) -> None:
        self._listeners.pop(self, None)

    def __repr__(self) -> str:
        return "<Listener of a FrameLoop>"


class FrameLoop:
    """Calls its listeners once a frame with the seconds that have passed.

    `fps` is the frame rate, or None to run as fast as it can. `speed` scales the time that listeners are
    given. After a stall they get at most 0.1 s, or two frames if that is longer, and the rest is dropped.
    `clock` and `sleep` stand in for `time.perf_counter` and `time.sleep`.

    >>> import jounce as jn
    >>> scene = jn.Scene()
    >>> loop = jn.FrameLoop(fps=30)
    >>> listener = loop.add_listener(scene.advance)
    >>> loop.run(duration=0.1)
    """

    def __init__(
        self,
        *,
        fps: float | None = 60,
        speed: float = 1,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self.fps = fps
        self.speed = speed
        self._clock = checks.function("clock", clock)
        self._sleep = checks.function("sleep", sleep)
        self._listeners: dict[Listener, Callable[[float], object]] = {}
        self._running = True
        self._last: float | None = None  # When the last frame was due.

    @property
    def fps(self) -> float | None:
        """Frames a second, or None for no limit. It can be changed at any time."""
        return self._fps

    @fps.setter
    def fps(self, value: float | None) -> None:
        self._fps = None if value is None else checks.number("fps", value, low=0.01, high=1000)

    @property
    def speed(self) -> float:
        """1 is real time and 0.25 is slow motion. It can be changed at any time."""
        return self._speed

    @speed.setter
    def speed(self, value: float) -> None:
        self._speed = checks.number("speed", value, low=0, high=100)

    @property
    def running(self) -> bool:
        """False from `stop` until `start`."""
        return self._running

    def add_listener(self, callback: Callable[[float], object]) -> Listener:
        """Call `callback(seconds)` in each frame, after those that were added before it."""
        listener = _FrameListener(self._listeners, callback)
        self._listeners[listener] = checks.function("callback", callback)
        return listener

    def start(self) -> None:
        """Go on after `stop`. The time in between is not counted."""
        if not self._running:
            self._running, self._last = True, None

    def stop(self) -> None:
        """Call no listener after this frame, and end `run`."""
        self._running = False

    def tick(self) -> float:
        """Wait for the next frame, call the listeners, and return the seconds that they were given.

        The first frame has 0 seconds. A stopped loop waits all the same, calls nobody and returns 0.
        """
        if wait := self._wait():
            self._sleep(wait)
        elapsed = self._take_time() * self._speed
        if not self._running:
            return 0.0
        for listener, callback in self._listeners.copy().items():
            if listener in self._listeners:
                callback(elapsed)
        return elapsed

    def run(self, *, duration: float | None = None) -> None:
        """Start, and tick until `stop` is called or `duration` seconds of real time have passed."""
        end = self._clock() + (math.inf if duration is None else checks.positive("duration", duration))
        self._running, self._last = True, None
        while self._running and self._clock() < end:
            self.tick()

    def _wait(self) -> float:
        """Seconds until the next frame is due."""
        if self._fps is None or self._last is None:
            return 0.0
        return max(0.0, self._last + 1 / self._fps - self._clock())

    def _take_time(self) -> float:
        now, last = self._clock(), self._last
        period = 1 / self._fps if self._fps else 0.0
        if last is not None and abs(now - last - period) < period / 2:
            # A frame that is nearly on time counts as exactly so: a sleep's jitter must not reach the motion.
            self._last = last + period
            return period
        self._last = now
        return 0.0 if last is None else min(max(0.0, now - last), max(_LONGEST_FRAME, 2 * period))
