"""The handle to a hand-made motion."""

from __future__ import annotations

import math
import reprlib
from dataclasses import replace

from jounce._base import checks
from jounce._base.errors import RemovedError
from jounce._base.vec2 import Pair
from jounce._scene.front import Front, inside_of
from jounce._simulation.body import BodyEntity
from jounce._simulation.tweens.motions import Play, Target
from jounce._simulation.tweens.puppet import TweenEntity
from jounce._simulation.tweens.route import PathLike
from jounce._simulation.tweens.timeline import Leg, Plan, Series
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
        path: PathLike | None = None,
        orient: bool = False,
        duration: float | None = None,
        delay: float = 0,
        easing: Easing = out_cubic,
    ) -> Tween:
        """Add a change at the end, with the options of `Body.animate`. A `delay` alone is a pause."""
        leg = Leg.read(position, angle, scale, opacity, path, orient, duration, delay, easing)
        with self._inside.lock:
            play = self._unfinished("then")
            plan = play.plan
            earlier = plan.plans if isinstance(plan, Series) and plan.times == 1 else (plan,)
            return self._replan(play, Series((*earlier, leg)))

    def repeat(self, times: int | None = None, *, alternate: bool = False) -> Tween:
        """Play all that comes before `times` times in all, or for ever. The first `delay` is not repeated.

        Each time starts from the beginning; with `alternate`, every second one runs backwards.
        """
        count = math.inf if times is None else checks.integer("times", times, low=1)
        with self._inside.lock:
            play = self._unfinished("repeat")
            return self._replan(play, Series((play.plan,), count, checks.flag("alternate", alternate)))

    def hold(self) -> Tween:
        """Keep the body where it arrives, until `stop` is called or another tween takes over."""
        with self._inside.lock:
            play = self._unfinished("hold")
            return self._replan(replace(play, holds=True), play.plan)

    def stop(self) -> None:
        """End it now. A dynamic body goes on at the speed that it has. Stopping twice is harmless."""
        with self._inside.lock:
            if not self.done:
                self._inside.puppet.finish(self._inside)

    def _unfinished(self, method: str) -> Play:
        motion = self._inside.motion
        if self.done:
            raise ValueError(f"{method}() came after the tween's end. Start another with body.animate.")
        if not isinstance(motion, Play) or motion.holds or math.isinf(motion.plan.duration):
            raise ValueError(f"{method}() cannot come after a tween that follows, holds or repeats for ever.")
        return motion

    def _replan(self, play: Play, plan: Plan) -> Tween:
        self._inside.motion = replace(play, plan=plan, track=None)
        return self

    def __repr__(self) -> str:
        return f"<Tween of {self._inside.puppet.body.front!r}{', done' if self.done else ''}>"


def check_target(target: Target, body: BodyEntity) -> Target:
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
