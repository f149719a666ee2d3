"""The methods of `Body` that start hand-made motion."""

from __future__ import annotations

import reprlib
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from jounce._base import checks
from jounce._base.errors import RemovedError
from jounce._base.oscillator import Oscillator
from jounce._base.vec2 import Pair
from jounce._scene.tweens.motions import Chase, Play, Target, velocity_at
from jounce._scene.tweens.route import PathLike
from jounce._scene.tweens.timeline import Leg
from jounce._scene.tweens.tween import Tween
from jounce.easing import Easing, out_cubic

if TYPE_CHECKING:
    from jounce._scene.body import Body


class MotionMethods:
    """`Body` inherits these."""

    __slots__ = ()

    def animate(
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
        """Ease these properties from what they are after `delay` seconds to the given values.

        It takes `duration` seconds: 1 by default, or as long as a spring easing needs. `path` is SVG path
        data, points or a shapely line to travel along in place of `position`, and `orient` turns the body's
        +x along it. While its position or angle is animated, the body pushes others and nothing pushes it;
        afterwards physics takes over at the speed that it has. A later tween of a property replaces an
        earlier one.
        """
        body = cast("Body", self)
        leg = Leg.read(position, angle, scale, opacity, path, orient, duration, delay, easing)
        if not leg.channels:
            raise TypeError("Say what to animate: position, angle, scale, opacity or path")
        with body._scene._lock:
            tween = _new_tween(body)
            play = Play(replace(leg, delay=0), body._scene.time + leg.delay)
            body._scene._tweens._puppet(body).motions[tween] = play
        return tween

    def follow(
        self, target: Target, *, offset: Pair = (0, 0), frequency: float = 2, damping: float = 1
    ) -> Tween:
        """Spring towards a body, a `Pointer`, a point or a function from the scene to a point, plus `offset`.

        `frequency` is in hertz. With `damping` 1 the body eases in; with less it overshoots. It pushes others
        and nothing pushes it, until the tween is stopped or the target is removed.
        """
        body = cast("Body", self)
        oscillator = Oscillator.read(frequency, damping)
        with body._scene._lock:
            tween = _new_tween(body)
            velocity = velocity_at(body, body.position)
            chase = Chase(_read_target(body, target), checks.pair("offset", offset), oscillator, velocity)
            body._scene._tweens._puppet(body).begin(tween, chase)
        return tween


def _new_tween(body: Body) -> Tween:
    if body.removed:
        raise RemovedError("The body was removed from its scene, so it cannot be moved.")
    return Tween._of(body)


def _read_target(body: Body, target: Target) -> Target:
    if target is body:
        raise ValueError("A body cannot follow itself")
    if getattr(target, "_scene", body._scene) is not body._scene:
        raise ValueError("The target belongs to another scene")
    if getattr(target, "removed", False):
        raise RemovedError("The target was removed from its scene.")
    if callable(target) or hasattr(type(target), "position"):
        return target
    try:
        return checks.pair("target", target)
    except TypeError:
        message = f"target must be a body, a Pointer, a point or a function, not {reprlib.repr(target)}"
        raise TypeError(message) from None
