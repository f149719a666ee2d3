"""The handle to a hand-made motion."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._scene.tweens.motions import Motion, Play
from jounce._scene.tweens.route import PathLike
from jounce._scene.tweens.timeline import Leg, Plan, Series
from jounce.easing import Easing, out_cubic

if TYPE_CHECKING:
    from jounce._scene.body import Body


class Tween:
    """A hand-made motion, from `Body.animate` or `Body.follow`.

    `then`, `repeat` and `hold` lengthen it and return it, so they can be chained.
    """

    _body: Body

    def __init__(self) -> None:
        raise TypeError("Make a tween with body.animate or body.follow.")

    @classmethod
    def _of(cls, body: Body) -> Tween:
        tween = cls.__new__(cls)
        tween._body = body
        return tween

    @property
    def done(self) -> bool:
        """Whether it has ended, been stopped or lost its body. One that holds is not done."""
        with self._body._scene._lock:
            return self._motion() is None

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
        with self._body._scene._lock:
            play = self._unfinished("then")
            plan = play.plan
            earlier = plan.plans if isinstance(plan, Series) and plan.times == 1 else (plan,)
            return self._replan(play, Series((*earlier, leg)))

    def repeat(self, times: int | None = None, *, alternate: bool = False) -> Tween:
        """Play all that comes before `times` times in all, or for ever. The first `delay` is not repeated.

        Each time starts from the beginning; with `alternate`, every second one runs backwards.
        """
        count = math.inf if times is None else checks.integer("times", times, low=1)
        with self._body._scene._lock:
            play = self._unfinished("repeat")
            return self._replan(play, Series((play.plan,), count, checks.flag("alternate", alternate)))

    def hold(self) -> Tween:
        """Keep the body where it arrives, until `stop` is called or another tween takes over."""
        with self._body._scene._lock:
            play = self._unfinished("hold")
            return self._replan(replace(play, holds=True), play.plan)

    def stop(self) -> None:
        """End it now. A dynamic body goes on at the speed that it has. Stopping twice is harmless."""
        with self._body._scene._lock:
            if self._motion() is not None:
                self._body._scene._tweens._puppet(self._body).finish(self)

    def _motion(self) -> Motion | None:
        puppet = self._body._scene._tweens._puppets.get(self._body)
        return None if puppet is None or self._body.removed else puppet.motions.get(self)

    def _unfinished(self, method: str) -> Play:
        motion = self._motion()
        if motion is None:
            raise ValueError(f"{method}() came after the tween's end. Start another with body.animate.")
        if not isinstance(motion, Play) or motion.holds or math.isinf(motion.plan.duration):
            raise ValueError(f"{method}() cannot come after a tween that follows, holds or repeats for ever.")
        return motion

    def _replan(self, play: Play, plan: Plan) -> Tween:
        self._body._scene._tweens._puppet(self._body).motions[self] = replace(play, plan=plan, track=None)
        return self

    def __repr__(self) -> str:
        return f"<Tween of {self._body!r}{', done' if self.done else ''}>"
