"""The methods of `Scene` that add particles."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal, cast

from jounce._art.art import Art
from jounce._base import checks
from jounce._base.errors import RemovedError
from jounce._base.vec2 import Pair, Vec2

if TYPE_CHECKING:
    from jounce._scene.body import Body
    from jounce._scene.particles.emitter import Emitter, Source
    from jounce._scene.particles.particle import Particle
    from jounce._scene.scene import Scene

_FAN = 30  # Degrees: the spread of a source that is given only an angle.


class ParticleMethods:
    def add_burst(
        self,
        particle: Particle,
        *,
        count: int = 100,
        position: Pair | None = None,
        angle: float | None = None,
        spread: float | None = None,
        end: Pair | None = None,
        art: Art | None = None,
        start_on: Literal["area", "outline"] = "area",
        body: Body | None = None,
        delay: float = 0,
    ) -> Emitter:
        """Give off `count` particles at once. The other options are those of `add_emitter`."""
        scene = cast("Scene", self)
        with scene._lock:
            source = _read_source(scene, particle, position, angle, spread, end, art, start_on, body, delay)
            source.count, source.end = checks.integer("count", count), source.start
            return scene.particles._add(source)

    def add_emitter(
        self,
        particle: Particle,
        *,
        rate: float = 100,
        position: Pair | None = None,
        angle: float | None = None,
        spread: float | None = None,
        end: Pair | None = None,
        art: Art | None = None,
        start_on: Literal["area", "outline"] = "area",
        body: Body | None = None,
        delay: float = 0,
        duration: float | None = None,
    ) -> Emitter:
        """Give off particles steadily.

        Args:
            particle: Their kind.
            rate: How many a second.
            position: Where from. By default the position of `body`, or else the middle of the scene.
            angle: The direction in which they leave. By default they leave every way.
            spread: The full width of the fan of directions: by default 30 about an `angle`.
            end: Start them anywhere on the line from `position` to here.
            art: Start them anywhere on this art, centred on `position`. It is not drawn.
            start_on: The "area" of `art`, or its "outline".
            body: Move and turn with this body. `position`, `end` and `angle` say where they are now.
            delay: Seconds until it starts.
            duration: Seconds from its start until it is removed. By default it never is.
        """
        scene = cast("Scene", self)
        with scene._lock:
            source = _read_source(scene, particle, position, angle, spread, end, art, start_on, body, delay)
            source.rate = checks.number("rate", rate, low=0)
            if duration is not None:
                source.end = source.start + checks.number("duration", duration, low=0)
            return scene.particles._add(source)


def _read_source(
    scene: Scene,
    particle: Particle,
    position: Pair | None,
    angle: float | None,
    spread: float | None,
    end: Pair | None,
    art: Art | None,
    start_on: Literal["area", "outline"],
    body: Body | None,
    delay: float,
) -> Source:
    from jounce._scene.body import Body
    from jounce._scene.particles.emitter import Source
    from jounce._scene.particles.particle import Particle

    origin, turn, point = Vec2(0, 0), 0.0, scene.size / 2
    if body is not None:
        if checks.instance("body", body, Body).removed:
            raise RemovedError("The body was removed, so it cannot give off particles.")
        if body._scene is not scene:
            raise ValueError("The body belongs to another scene")
        origin, turn, point = body.position, body.angle, body.position
    if position is not None:
        point = checks.pair("position", position)
    if art is not None and end is not None:
        raise ValueError("Particles start on a line or on art: give only one of end and art")
    if checks.choice("start_on", start_on, ["area", "outline"]) == "outline" and art is None:
        raise ValueError("start_on='outline' needs art; for a body's outline, add art=body.art")
    if spread is None:
        spread = 360 if angle is None else _FAN
    return Source(
        checks.instance("particle", particle, Particle),
        body,
        offset=(point - origin).rotated(-turn),
        line=Vec2(0, 0) if end is None else (checks.pair("end", end) - point).rotated(-turn),
        art=None if art is None else checks.instance("art", art, Art),
        start_on=start_on,
        angle=(-90 if angle is None else checks.number("angle", angle)) - turn,
        spread=checks.number("spread", spread, low=0, high=360),
        start=scene.time + checks.number("delay", delay, low=0),
        end=math.inf,
    )
