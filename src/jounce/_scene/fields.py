"""Wind, attractors and explosions."""

from __future__ import annotations

import reprlib
from functools import partial
from typing import TYPE_CHECKING, Any

from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._scene.handle import Handle, Setting, optional

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_EVERYWHERE = (-1e30, -1e30, 1e30, 1e30)


def check_box(name: str, value: Any) -> tuple[float, float, float, float]:
    if not hasattr(value, "__len__") or len(value) != 4:
        raise TypeError(f"{name} must be (left, top, right, bottom), not {reprlib.repr(value)}")
    left, top, right, bottom = (checks.number(name, side) for side in value)
    if left > right or top > bottom:
        raise ValueError(f"{name} must be (left, top, right, bottom), but its sides are the wrong way round")
    return left, top, right, bottom


class Field(Handle):
    __slots__ = ()

    def _row(self) -> tuple[float, ...]:
        raise NotImplementedError

    def _apply(self, scene: Scene) -> None:
        scene._world.set_fields([each._row() for each in scene._handles.values() if isinstance(each, Field)])

    _leave = _apply


class Wind(Field):
    """Air that draws bodies and particles towards its own velocity. Add it with `Scene.add_field`."""

    __slots__ = ()

    velocity = Setting(checks.pair)
    """Of the air."""
    strength = Setting(partial(checks.number, low=0))
    """How fast things take its velocity, in 1/s. A body's rate is this divided by its density."""
    region = Setting(optional(check_box))
    """Where it blows, as (left, top, right, bottom), or None for everywhere."""

    def __init__(
        self, velocity: Pair, *, strength: float = 1, region: tuple[float, float, float, float] | None = None
    ) -> None:
        super().__init__()
        self.velocity, self.strength, self.region = velocity, strength, region

    def _row(self) -> tuple[float, ...]:
        return (0, *self.velocity, self.strength, 1, *(self.region or _EVERYWHERE))


class Attractor(Field):
    """A pull on bodies and particles, like a planet's. Add it with `Scene.add_field`."""

    __slots__ = ()

    position = Setting(checks.pair)
    """The planet's centre."""
    strength = Setting(checks.number)
    """The acceleration at `radius`, in px/s². A negative one repels."""
    radius = Setting(partial(checks.number, low=0.01))
    """Beyond it the pull falls with the square of the distance; within it, evenly to nothing."""

    def __init__(self, position: Pair, *, strength: float = 980, radius: float = 100) -> None:
        super().__init__()
        self.position, self.strength, self.radius = position, strength, radius

    def _row(self) -> tuple[float, ...]:
        return (1, *self.position, self.strength, self.radius, *_EVERYWHERE)


def explode(scene: Scene, centre: Vec2, speed: float, radius: float) -> None:
    for id_, x, y, _, _, distance in sorted(scene._world.near(centre, radius)):
        body = scene._bodies.by_id.get(id_)
        if body is None or body.kind != "dynamic":
            continue
        middle, nearest = body.center_of_mass, Vec2(x, y)
        way = (middle - centre).normalized() if middle != centre else Vec2(0, -1)
        # A blast presses on the whole near side, whose middle is about halfway in from the nearest point.
        impulse = way * (body.mass * speed * (1 - max(distance, 0) / radius))
        body.apply_impulse(impulse, point=nearest.lerp(middle, 0.5))
