"""The handle to a hand-made motion."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.curves import read_oscillator
from jounce._base.errors import RemovedError
from jounce._base.vec2 import Pair, Vec2
from jounce._core import edits
from jounce._core.engine import Edit
from jounce._scene.front import Front, inside_of, new_front
from jounce._scene.legs import Leg, PathLike, read_leg
from jounce._simulation.body import BodyEntity
from jounce._simulation.events import TIMER, Events, ListenerEntity
from jounce._simulation.tweens import Target, TweenEntity, Tweens
from jounce.easing import Easing, out_cubic


class Tween(Front[TweenEntity]):
    """A hand-made motion, from `Body.animate` or `Body.follow`.

    `then`, `repeat` and `hold` lengthen it and return it, so they can be chained.
    """

    def __init__(self) -> None:
        raise TypeError("Make a tween with body.animate or body.follow.")

    @property
    def done(self) -> bool:
        """Whether it has ended, been stopped or lost its body. One that holds is not done."""
        return self._inside.removed

    def then(
        self,
        *,
        position: Pair | None = None,
        angle: float | None = None,
        scale: float | None = None,
        opacity: float | None = None,
        tint: ColorLike | None = None,
        path: PathLike | None = None,
        orient: bool = False,
        duration: float | None = None,
        delay: float = 0,
        easing: Easing = out_cubic,
    ) -> Tween:
        """Add a change at the end, with the options of `Body.animate`. A `delay` alone is a pause."""
        leg = read_leg(position, angle, scale, opacity, tint, path, orient, duration, delay, easing)
        with self._inside.lock:
            _plan(self._unfinished("then"), edits.then, leg)
        return self

    def repeat(self, times: int | None = None, *, alternate: bool = False) -> Tween:
        """Play all that comes before `times` times in all, or for ever. The first `delay` is not repeated.

        Each time starts from the beginning; with `alternate`, every second one runs backwards.
        """
        count = math.inf if times is None else checks.integer("times", times, low=1)
        with self._inside.lock:
            tween = self._unfinished("repeat")
            tween.simulation.edit(
                edits.repeat(tween.body.id, tween.id, count, checks.flag("alternate", alternate))
            )
            tween.can_grow = times is not None
        return self

    def hold(self) -> Tween:
        """Keep the body where it arrives, until `stop` is called or another tween takes over."""
        with self._inside.lock:
            tween = self._unfinished("hold")
            tween.simulation.edit(edits.hold(tween.body.id, tween.id))
            tween.can_grow = False
        return self

    def stop(self) -> None:
        """End it now. A dynamic body goes on at the speed that it has. Stopping twice is harmless."""
        with self._inside.lock:
            self._inside.stop()

    def _unfinished(self, method: str) -> TweenEntity:
        if self.done:
            raise ValueError(f"{method}() came after the tween's end. Start another with body.animate.")
        if not self._inside.can_grow:
            raise ValueError(f"{method}() cannot come after a tween that follows, holds or repeats for ever.")
        return self._inside

    def __repr__(self) -> str:
        return f"<Tween of {self._inside.body.front!r}{', done' if self.done else ''}>"


def animate(body: BodyEntity, leg: Leg) -> Tween:
    body.simulation[Tweens].add(tween := TweenEntity(body))
    _plan(tween, edits.animate, leg)
    return new_front(Tween, tween)


def follow(body: BodyEntity, target: Target, offset: Vec2, frequency: float, damping: float) -> Tween:
    oscillator, target = read_oscillator(frequency, damping), _check_target(target, body)
    tween, leader, point = TweenEntity(body, can_grow=False), 0, None
    if isinstance(target, Vec2):
        point = target
    elif isinstance(target, Front) and isinstance(inside := inside_of(target), BodyEntity):
        leader, tween.follows_body = inside.id, True
    else:
        tween.lure = cast(Any, target)
    body.simulation[Tweens].add(tween)
    body.simulation.edit(edits.follow(body.id, tween.id, leader, point, offset, oscillator))
    return new_front(Tween, tween)


def _plan(tween: TweenEntity, make: Callable[[int, int, edits.Leg], Edit], leg: Leg) -> None:
    simulation = tween.simulation
    try:
        planned = leg.for_core(simulation.step_rate)
    except Exception as error:  # As from any function of the user's, it is raised in the next step.
        planned = leg._replace(easing=out_cubic).for_core(simulation.step_rate)
        simulation[Events].add_timer(ListenerEntity(TIMER, partial(_fail, tween, error)), 0)
    simulation.edit(make(tween.body.id, tween.id, planned))


def _fail(tween: TweenEntity, error: Exception, _: object) -> None:
    tween.stop()
    raise error


def _check_target(target: Target, body: BodyEntity) -> Target:
    if target is body.front:
        raise ValueError("A body cannot follow itself")
    if not (callable(target) or hasattr(type(target), "position")):
        try:
            return checks.pair("target", target)
        except TypeError:
            message = f"target must be a body, a Pointer, a point or a function, not {reprlib.repr(target)}"
            raise TypeError(message) from None
    if isinstance(target, Front):
        inside = inside_of(target)
        if getattr(inside, "simulation", inside) is not body.simulation:
            raise ValueError("The target belongs to another scene")
    if getattr(target, "removed", False):
        raise RemovedError("The target was removed from its scene.")
    return target
