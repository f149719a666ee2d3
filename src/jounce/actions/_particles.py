"""Actions that give off particles."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterable, Sequence

import jounce as jn
from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core import deeds, edits, elementary
from jounce._scene.action import Action
from jounce._scene.emitter import read_source
from jounce._simulation.actions import Call
from jounce._simulation.particles.kind import fingerprint
from jounce._simulation.particles.system import Emitters
from jounce.actions._making import action, read_position
from jounce.effects._blasts import FIRE, blast_of
from jounce.effects._fireworks import CLIMB, SWAY, Style, rocket_of
from jounce.effects._stage import Colors, unit

_ROCKET_DRAG = 2  # In 1/s. However far it has to go, it bursts at a ninth of the speed at which it left.
_FEWEST_ROCKETS = 8  # That differ in their random colours.


def burst(
    particle: jn.Particle | Iterable[jn.Particle],
    *,
    count: int = 100,
    position: Pair | None = None,
    angle: float | None = None,
    spread: float | None = None,
    art: jn.Art | None = None,
) -> Action:
    """Give off `count` particles at once, as `Scene.add_burst` does. Several kinds take turns."""
    kinds = checks.several("particle", particle, jn.Particle)
    return action(_burst, kinds, checks.integer("count", count), read_position(position), angle, spread, art)


def firework(
    *,
    style: Style | Sequence[Style] = "peony",
    position: Pair | None = None,
    color: Colors | None = None,
    radius: float | None = None,
) -> Action:
    """Launch a rocket that bursts at the point, as `effects.firework` does. Several styles take turns."""
    styles: list[Style] = checks.several("style", style, str, jn.Art)  # type: ignore[arg-type]
    return action(_firework, styles, read_position(position), color, radius)


def explosion(
    *,
    position: Pair | None = None,
    radius: float | None = None,
    color: Colors = FIRE,
    speed: float | None = None,
) -> Action:
    """Fire, smoke and embers, with bodies thrown outwards, as from `effects.explosion`."""
    return action(_explosion, read_position(position), radius, color, speed)


def _source(
    call: Call,
    particle: jn.Particle,
    count: int = 1,
    angle: float | None = None,
    spread: float | None = None,
    art: jn.Art | None = None,
) -> edits.Source:
    source = read_source(call.simulation, particle, None, angle, spread, None, art, "area", None, 0)
    source.count = count
    emitters = call.simulation[Emitters]
    call.simulation.use(emitters)
    return source.for_core(emitters.catalogue.traits_of(source.kind), fingerprint(source.kind, call.maker))


def _burst(
    kinds: list[jn.Particle],
    count: int,
    position: Vec2 | None,
    angle: float | None,
    spread: float | None,
    art: jn.Art | None,
    call: Call,
) -> list[deeds.Deed]:
    sources = [_source(call, kind, count, angle, spread, art) for kind in kinds]
    return [deeds.burst(call.maker, sources, position, None)]


def _firework(
    styles: list[Style], position: Vec2 | None, color: Colors | None, radius: float | None, call: Call
) -> list[deeds.Deed]:
    scene = call.simulation.front
    if not call.memo:
        chance = random.Random(repr((scene.seed, call.maker)))
        count = len(styles) * math.ceil(_FEWEST_ROCKETS / len(styles))
        for turn, style in enumerate(itertools.islice(itertools.cycle(styles), count)):
            rocket = rocket_of(scene, style, color, radius, chance)
            call.memo[turn] = rocket(speed=0, inherit=1, gravity_scale=0, drag=_ROCKET_DRAG)
    launch = deeds.launch(SWAY * unit(scene), _ROCKET_DRAG / -elementary.expm1(-_ROCKET_DRAG * CLIMB))
    return [deeds.burst(call.maker, [_source(call, each) for each in call.memo.values()], position, launch)]


def _explosion(
    position: Vec2 | None, radius: float | None, color: Colors, speed: float | None, call: Call
) -> list[deeds.Deed]:
    if not call.memo:
        call.memo["blast"] = blast_of(call.simulation.front, radius, color, speed)
    blast = call.memo["blast"]
    fire = deeds.burst(call.maker, [_source(call, blast.particle)], position, None)
    return [fire, deeds.explode(position, blast.speed, blast.radius)] if blast.speed else [fire]
