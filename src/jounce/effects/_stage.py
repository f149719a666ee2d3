"""How an effect fits itself to a scene."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import jounce as jn
from jounce._base import checks
from jounce._scene.front import inside_of
from jounce._simulation.fields import Fields, WindEntity

Point: TypeAlias = Sequence[float]
Colors: TypeAlias = str | Sequence[float] | Sequence[str | Sequence[float]]

_USUAL_SIDE = 450  # In px: the shorter side of the scene that the effects' figures are written for.


def unit(scene: jn.Scene) -> float:
    """The factor for every length."""
    checks.instance("scene", scene, jn.Scene)
    return float(min(scene.size)) / _USUAL_SIDE


def reach(scene: jn.Scene, angle: float) -> float:
    """The factor for a flight across the scene along `angle`. It is above `unit` along the longer side."""
    way = jn.Vec2.from_polar(1, angle)
    return 1 / max(abs(way.x) / scene.size.x, abs(way.y) / scene.size.y) / _USUAL_SIDE


def up(scene: jn.Scene) -> float:
    """The direction against gravity."""
    return (-scene.gravity).angle if scene.gravity.length else -90


def pull(scene: jn.Scene, acceleration: float) -> float:
    """The `gravity_scale` that gives this acceleration, however strong the scene's gravity is."""
    return acceleration / scene.gravity.length if scene.gravity.length > 1e-3 else 0


def air(scene: jn.Scene) -> tuple[jn.Vec2, float]:
    """The velocity and the strength of one wind that does what all those do that blow everywhere."""
    fields = inside_of(scene)[Fields].members.values()
    winds = [each for each in fields if isinstance(each, WindEntity) and each.region is None]
    strength = math.fsum(wind.strength for wind in winds)
    return sum((wind.velocity * wind.strength for wind in winds), jn.Vec2(0, 0)) / (strength or 1), strength


def around(middle: float, share: float) -> jn.Between:
    return jn.Between(middle * (1 - share), middle * (1 + share))


def together(parts: Mapping[jn.Particle, int], color: Colors | None = None) -> jn.Particle:
    """An unseen particle that at once bursts into all of these, so that one handle stands for them."""
    return jn.Particle(color=color, size=0, speed=0, lifetime=1e-6, burst=parts)
