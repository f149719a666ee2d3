"""Playing a scene, a recording or a single frame forwards, to sample it at some frame rate."""

from __future__ import annotations

import itertools
import reprlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from jounce._base import checks
from jounce._base.notice import notice
from jounce._frames.frame import Frame, heard_in, still_of
from jounce._frames.still import Still
from jounce._sound.impacts import Ear, Impact, shifted

MAX_DURATION = 3600  # Seconds.
MAX_FPS = 1000
REST_CAP = 30  # Seconds. With no duration, a scene that has not come to rest by then is cut off.
_LONGEST_SHUTTER = 0.999  # Of a frame. The next one may lie beyond a cut.
_SHORTEST = 1  # Seconds. With no duration, a scene plays at least this long.


@runtime_checkable
class Simulated(Protocol):
    """What playing needs of a scene."""

    @property
    def step_rate(self) -> float: ...

    @property
    def at_rest(self) -> bool: ...

    def advance(self, seconds: float) -> None: ...

    def frame(self) -> Frame: ...


@runtime_checkable
class Recorded(Protocol):
    """What playing needs of a recording."""

    @property
    def fps(self) -> float: ...

    @property
    def duration(self) -> float: ...

    def frame(self, seconds: float) -> Frame: ...


class Sample(NamedTuple):
    still: Still
    shut: Still | None  # The moment at which the shutter closes, for motion blur.
    last: bool  # The moment at which the clip ends. A video does not show it, but keyframes need it.


def check_fps(fps: Any) -> float:
    return checks.number("fps", checks.positive("fps", fps), low=0.1, high=MAX_FPS)


class Sampler:
    """One pass through a source. `duration` is None until a scene has come to rest.

    `impacts` are those up to the latest sample, timed from the first. It is None for a source with no sound.
    """

    def __init__(self, source: Any, duration: float | None) -> None:
        self.duration = None if duration is None else checks.positive("duration", duration, high=MAX_DURATION)
        self.impacts: list[Impact] | None = None
        self._ear = Ear(None)
        self._source = source
        self._clock = 0.0
        self._began: float | None = None
        self._still_at: Callable[[float], Still] = self._look_up
        if isinstance(source, Frame):
            self.rate, self._length = 60.0, 0.0
            self.duration = self.duration or 0.0
        elif isinstance(source, Recorded):
            self.rate, self._length = source.fps, source.duration
            self.duration = self.duration or source.duration
        elif isinstance(source, Simulated):
            self.rate, self._still_at = min(source.step_rate, MAX_FPS), self._advance_to
        else:
            raise TypeError(f"source must be a Scene, a Recording or a Frame, not {reprlib.repr(source)}")

    def first(self) -> Still:
        """The opening frame. A scene does not advance."""
        return self._still_at(0)

    def count(self, fps: float) -> int | None:
        """How many frames the clip has, if that is known."""
        return None if self.duration is None else max(1, round(self.duration * fps))

    def samples(self, fps: float, shutter: float = 0) -> Iterator[Sample]:
        """Each frame and then the end. `shutter` is the share of a frame for which the shutter is open."""
        count, shutter = self.count(fps), min(shutter, _LONGEST_SHUTTER)
        for index in itertools.count():
            still = self._still_at(index / fps)
            if index == count or (count is None and self._is_over(index / fps)):
                yield Sample(still, None, last=True)
                return
            yield Sample(still, self._still_at((index + shutter) / fps) if shutter else None, last=False)

    def _look_up(self, seconds: float) -> Still:
        """Past its end, a source holds its last picture while time goes on."""
        source: Frame | Recorded = self._source
        if isinstance(source, Frame):
            still = still_of(source)
        else:
            within = min(seconds, self._length)
            still = self._take(source.frame(within), within)
        return still if seconds <= self._length else replace(still, time=still.time + seconds - self._length)

    def _advance_to(self, seconds: float) -> Still:
        simulation: Simulated = self._source
        if seconds > self._clock:
            simulation.advance(seconds - self._clock)
            self._clock = seconds
        frame = simulation.frame()
        if self._began is None:
            self._began, self._ear = frame.time, Ear(heard_in(frame))
        still = self._take(frame, self._clock)
        time = self._began + self._clock  # It goes on, though the scene restarts.
        return still if still.time > time - 0.5 / self.rate else replace(still, time=time)

    def _take(self, frame: Frame, seconds: float) -> Still:
        if heard := heard_in(frame):
            self.impacts = self.impacts or []
            self.impacts += shifted(self._ear.take(heard), seconds)
        return still_of(frame)

    def _is_over(self, seconds: float) -> bool:
        if seconds >= _SHORTEST and self._source.at_rest:
            return True
        if seconds >= REST_CAP:
            notice(
                f"The scene was still moving after {REST_CAP} s, so it was cut off there. Give a duration."
            )
        return seconds >= REST_CAP
