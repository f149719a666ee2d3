"""Aiming: free flight under gravity, in closed form."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2


def launch_velocity(
    start: Pair,
    target: Pair,
    *,
    speed: float | None = None,
    duration: float | None = None,
    apex: float | None = None,
    high: bool = False,
    gravity: Pair = (0, 980),
) -> Vec2:
    """The velocity that takes a body or particle without drag from `start` to `target`.

    Give one of `speed`, `duration` (the flight time) and `apex` (the height above `start` at which it turns).
    A speed allows two arcs: `high=True` picks the lob. Raises `ValueError` if the target is out of reach.

    >>> launch_velocity((0, 400), (600, 400), duration=2, gravity=(0, 500))
    Vec2(300.0, -500.0)
    """
    way = checks.pair("target", target) - checks.pair("start", start)
    pull = checks.pair("gravity", gravity)
    if [speed, duration, apex].count(None) != 2:
        raise TypeError("Give exactly one of speed, duration and apex")
    if checks.flag("high", high) and speed is None:
        raise TypeError("high=True chooses between the two arcs of one speed, so it needs speed")
    if speed is not None:
        seconds = _time_at_speed(way, pull, checks.positive("speed", speed), high)
    elif apex is not None:
        seconds = _time_over_apex(way, pull, checks.positive("apex", apex))
    else:
        seconds = checks.positive("duration", duration)
    return way / seconds - pull * (seconds / 2)


def trajectory(
    start: Pair, velocity: Pair, *, duration: float, count: int = 30, gravity: Pair = (0, 980)
) -> NDArray[np.float64]:
    """`count` points at even times along a free flight, as a (count, 2) array. `Scene.add_guide` draws them.

    >>> trajectory((0, 400), (300, -500), duration=2, count=3, gravity=(0, 500)).tolist()
    [[0.0, 400.0], [300.0, 150.0], [600.0, 400.0]]
    """
    count = checks.integer("count", count, low=2, high=1_000_000)
    times = np.linspace(0, checks.positive("duration", duration), count)[:, np.newaxis]
    mean_velocities = times / 2 * checks.pair("gravity", gravity) + checks.pair("velocity", velocity)
    return np.asarray(times * mean_velocities + checks.pair("start", start), np.float64)


def _time_at_speed(way: Vec2, gravity: Vec2, speed: float, high: bool) -> float:
    """Solves |way / t - gravity t / 2| = speed, which is a quadratic in t²."""
    if not way.length and not (high and gravity.length):
        raise ValueError("The target is at the start, so there is no direction to aim in")
    if not gravity.length:
        return way.length / speed
    middle, least = speed * speed + way.dot(gravity), way.length * gravity.length
    if middle < least * (1 - 1e-12):
        needed = math.ceil(math.sqrt(least - way.dot(gravity)) * 10) / 10
        raise ValueError(f"The target is out of reach at speed {speed:g}: it takes at least {needed:g}")
    larger = middle + math.sqrt(max(0, middle * middle - least * least))
    return math.sqrt(2 * larger) / gravity.length if high else way.length * math.sqrt(2 / larger)


def _time_over_apex(way: Vec2, gravity: Vec2, apex: float) -> float:
    if not gravity.length:
        raise ValueError("Without gravity a flight has no apex: give speed or duration")
    rise = -way.dot(gravity.normalized())
    if apex < rise:
        raise ValueError(f"The target is out of reach with apex {apex:g}: it is {rise:g} above the start")
    return (math.sqrt(apex) + math.sqrt(apex - rise)) * math.sqrt(2 / gravity.length)
