"""A planned motion, and playing one on a body."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import jounce as jn
from jounce._art.picture import Bounds
from jounce._base import checks
from jounce._base.curves import Curve
from jounce._core import edits, engine, physics
from jounce._scene.front import inside_of
from jounce._scene.legs import Leg
from jounce._scene.tween import animate
from jounce._simulation.bodies import Bodies
from jounce._simulation.simulation import ROUNDING
from jounce._simulation.sounds import Sounds

Poses: TypeAlias = NDArray[np.float64]  # A row for each step, with the x, y and angle.

_LONGEST = 120  # In seconds.
_BLUR_REACH = 1.3  # In blurs, where a shadow has faded to a level or two.
_CHANNELS = 9  # Of a tween.
_LEAST_CHANGE = 1e-6  # In px or degrees. A tween's easing is a share of its change, so that cannot be zero.


class Hit(NamedTuple):
    seconds: float
    point: jn.Vec2
    velocity: jn.Vec2  # Just before.


class Track(NamedTuple):
    poses: Poses
    hits: Sequence[Hit] = ()
    entry: float = 0  # Seconds until it comes into sight.

    def backwards(self, step_rate: float) -> Track:
        length = (len(self.poses) - 1) / step_rate
        return Track(self.poses[::-1], [hit._replace(seconds=length - hit.seconds) for hit in self.hits])


class TooHurried(ValueError):
    """The motion cannot be done in the time."""


def too_hurried(what: str, duration: float, needed: float) -> TooHurried:
    return TooHurried(
        f"{what} in {duration:.3g} s under this gravity. Give a duration of at least "
        f"{math.ceil(10 * needed) / 10:g} s, or the scene more gravity."
    )


def steps_in(scene: jn.Scene, duration: float) -> int:
    seconds = checks.positive("duration", duration, high=_LONGEST)
    return max(1, math.floor(seconds * scene.step_rate + ROUNDING))


def view_of(scene: jn.Scene) -> Bounds:
    middle, half = scene.camera.position, scene.size / (2 * scene.camera.zoom)
    return (*(middle - half), *(middle + half))


def reach_of(shadow: jn.Shadow | None) -> float:
    """How far beyond its body it shows."""
    return shadow.offset.length + _BLUR_REACH * shadow.blur if shadow else 0


def foretell(body: jn.Body, scene: jn.Scene, hit: Hit) -> None:
    """It is to be heard so many seconds from now, if it has a sound by then."""
    time, speed = scene.time + hit.seconds, hit.velocity.length
    inside_of(scene)[Sounds].foretell(time, inside_of(body), hit.point, speed)


def refuse_motion(options: Mapping[str, object]) -> None:
    for name in ("angle", "velocity", "angular_velocity"):
        if name in options:
            raise TypeError(f"The motion is planned for you, so {name} cannot be given")
    if "delay" in options:
        raise TypeError("The motion starts now, so delay cannot be given. Make the call from scene.at.")


def perform(scene: jn.Scene, tracks: dict[jn.Body, Track], *, waiting: bool) -> None:
    """Play tracks of one length from now. Then the bodies are as they were, and may wait to be hit."""
    kinds = {}
    for body, track in tracks.items():
        kinds[body], body.kind = inside_of(body).settings.kind, "kinematic"
        body.waiting = False
        _stage(body, physics.Staging.unseen if track.entry else physics.Staging.seen, scene)
        if track.entry:
            scene.at(scene.time + track.entry, partial(_stage, body, physics.Staging.seen))
        play(body, track.poses, scene.step_rate)
        for hit in track.hits:
            foretell(body, scene, hit)
            if body.squash:
                scene.at(scene.time + hit.seconds, partial(_squash, body, hit.velocity))
    steps = max((len(track.poses) - 1 for track in tracks.values()), default=0)
    scene.at(scene.time + steps / scene.step_rate, partial(_hand_over, kinds, waiting))


def play(body: jn.Body, poses: Poses, step_rate: float) -> int:
    """Each of x, y and the angle gets a tween whose easing is its samples, so that the core can play it.

    It returns the steps until the body stops.
    """
    start, end = poses[0].copy(), poses[-1]
    moving = np.flatnonzero((poses[1:] != poses[:-1]).any(axis=1))
    if len(moving):
        start = np.where(abs(end - start) < _LEAST_CHANGE, end - _LEAST_CHANGE, start)
    body.position, body.angle = start[:2].tolist(), start[2]
    if not len(moving):
        return 0
    first, steps = moving[0], moving[-1] + 1 - moving[0]
    if first == 0:
        body.velocity = ((poses[1] - poses[0])[:2] * step_rate).tolist()
    # Single precision is exact enough, and halves a page.
    shares = ((poses[first : first + steps + 1] - start) / (end - start)).astype(np.float32)
    for channel, samples in enumerate(shares.T):
        goal = tuple(end[channel] if each == channel else None for each in range(_CHANNELS))
        curve = Curve("track", engine.sampled(1 / steps, samples.tolist()))
        animate(inside_of(body), Leg(goal, [], False, first / step_rate, steps / step_rate, curve))
    return int(first + steps)


def _squash(body: jn.Body, velocity: jn.Vec2, scene: jn.Scene) -> None:
    inside_of(scene).edit(edits.strike(inside_of(body).id, velocity))


def _stage(body: jn.Body, staging: physics.Staging, scene: jn.Scene) -> None:
    if not body.removed:
        inside_of(scene)[Bodies].configure(inside_of(body), "staging", staging)


def _hand_over(kinds: dict[jn.Body, physics.Kind], waiting: bool, scene: jn.Scene) -> None:
    for body, kind in kinds.items():
        if not body.removed:
            inside_of(scene)[Bodies].release(inside_of(body), kind, waits=waiting)
