"""A tween's plan, and the pose that it gives at any time. Nothing here changes or knows of a body."""

from __future__ import annotations

import bisect
import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._geometry.paths import Points
from jounce._simulation.tweens.route import PathLike, Route, read_path
from jounce.easing import Easing, _Spring

Pose: TypeAlias = NDArray[np.float64]  # x, y, angle, scale, opacity
X, Y, ANGLE, SCALE, OPACITY = range(5)
STILL: Pose = np.zeros(5)
MAX_SCALE = 1000
EARLY = 1e-9  # In s: more than the rounding in a sum of times, so that a tween ends on the step it should.


class Sample(NamedTuple):
    pose: Pose
    rewound: Pose = STILL  # The sum of the jumps back to the start that repeats have made so far.


@dataclass(frozen=True, eq=False)
class Leg:
    """One eased change, after a wait."""

    goal: Pose  # NaN for what it leaves alone.
    path: Points | None
    orient: bool
    delay: float
    seconds: float
    easing: Easing

    @classmethod
    def read(
        cls,
        position: Pair | None,
        angle: float | None,
        scale: float | None,
        opacity: float | None,
        path: PathLike | None,
        orient: bool,
        duration: float | None,
        delay: float,
        easing: Easing,
    ) -> Leg:
        if path is not None and position is not None:
            raise TypeError("Give position or path, not both: a path ends at its last point")
        if checks.flag("orient", orient) and (path is None or angle is not None):
            raise TypeError("orient=True turns the body along its path, so it needs path and takes no angle")
        points = None if path is None else read_path(path)
        goal = np.full(5, math.nan)
        if points is not None:
            goal[:ANGLE] = points[-1]
        if position is not None:
            goal[:ANGLE] = checks.pair("position", position)
        if angle is not None:
            goal[ANGLE] = checks.number("angle", angle)
        if scale is not None:
            goal[SCALE] = checks.number("scale", scale, low=0, high=MAX_SCALE)
        if opacity is not None:
            goal[OPACITY] = checks.number("opacity", opacity, low=0, high=1)
        if duration is not None:
            seconds = checks.positive("duration", duration)
        elif np.isnan(goal).all():
            seconds = 0
        else:
            seconds = easing.duration if isinstance(easing, _Spring) else 1
        delay = checks.number("delay", delay, low=0)
        return cls(goal, points, orient, delay, seconds, checks.function("easing", easing))

    @property
    def duration(self) -> float:
        return self.delay + self.seconds

    @property
    def channels(self) -> frozenset[int]:
        """The places in a pose that it changes."""
        return frozenset(np.flatnonzero(~np.isnan(self.goal)).tolist() + [ANGLE] * self.orient)

    def track(self, start: Pose, rates: Pose) -> Track:
        return _LegTrack(self, start, rates)


@dataclass(frozen=True, eq=False)
class Series:
    """Plans one after another, all played `times` times."""

    plans: tuple[Plan, ...]
    times: float = 1
    alternate: bool = False

    @property
    def duration(self) -> float:
        return self.times * sum(plan.duration for plan in self.plans)

    @property
    def channels(self) -> frozenset[int]:
        return frozenset().union(*(plan.channels for plan in self.plans))

    def track(self, start: Pose, rates: Pose) -> Track:
        # Every lap is the same, so a repeat cannot take up the body's speed.
        return _SeriesTrack(self, start, rates if self.times == 1 else STILL)


class _LegTrack:
    """A leg that begins at a known pose, changing at known rates."""

    def __init__(self, leg: Leg, start: Pose, rates: Pose) -> None:
        self._leg, self._start = leg, start
        unchanged = np.isnan(leg.goal)
        self._rates = np.where(unchanged, 0, rates)
        self._route = None if leg.path is None else Route(start[X], start[Y], start[ANGLE], leg.path)
        self.end = Sample(np.where(unchanged, start, leg.goal))
        if self._route and leg.orient:
            self.end.pose[ANGLE] = self._route.at(1)[ANGLE]
        self._change = self.end.pose - start

    def at(self, time: float) -> Sample:
        leg = self._leg
        if time >= leg.duration:
            return self.end
        if time <= leg.delay:
            return Sample(self._start)
        fraction = (time - leg.delay) / leg.seconds
        eased = checks.number("the easing's result", leg.easing(fraction))
        pose = self._start + self._change * eased
        if self._route:
            count = 3 if leg.orient else 2
            pose[:count] = self._route.at(eased)[:count]
        elif isinstance(spring := leg.easing, _Spring):
            swing, _ = spring.oscillator.after(fraction * spring.duration, 0, leg.seconds / spring.duration)
            pose += self._rates * swing
        return Sample(pose)


class _SeriesTrack:
    end: Sample

    def __init__(self, series: Series, start: Pose, rates: Pose) -> None:
        self._series, self._duration = series, series.duration
        self._tracks: list[Track] = []
        self._rewound = [STILL]
        pose = start
        for plan in series.plans:
            track = plan.track(pose, STILL if self._tracks else rates)
            self._tracks.append(track)
            pose = track.end.pose
            self._rewound.append(self._rewound[-1] + track.end.rewound)
        *self._starts, self._lap = itertools.accumulate((plan.duration for plan in series.plans), initial=0.0)
        self._rewound_each_lap = STILL if series.alternate else self._rewound[-1] + pose - start
        last = 0 if math.isinf(series.times) else int(series.times) - 1
        self.end = self._in_lap(last, self._lap)

    def at(self, time: float) -> Sample:
        if time >= self._duration:
            return self.end
        lap, time = divmod(max(time, 0), self._lap)
        return self._in_lap(int(lap), time)

    def _in_lap(self, lap: int, time: float) -> Sample:
        if self._series.alternate and lap % 2:
            time = self._lap - time
        index = bisect.bisect_right(self._starts, time) - 1
        track = self._tracks[index]
        pose, rewound = track.end if time >= self._lap else track.at(time - self._starts[index])
        return Sample(pose, rewound + self._rewound[index] + lap * self._rewound_each_lap)


Plan: TypeAlias = Leg | Series
Track: TypeAlias = _LegTrack | _SeriesTrack
