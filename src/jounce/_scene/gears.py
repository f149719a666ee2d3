"""The joints that tie one body's travel to another's: gears, racks and pulleys."""

from __future__ import annotations

import math
import reprlib
from functools import partial
from typing import Any

from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._scene.body import Body
from jounce._scene.front import Setting
from jounce._scene.guide import LINE_COLOR
from jounce._scene.joint import Joint
from jounce._scene.links import Link
from jounce._simulation.joints import JointEntity, JointType

_MOST_RATIO = 1000


def _check_ratio(name: str, value: Any) -> float:
    ratio = checks.number(name, value, low=-_MOST_RATIO, high=_MOST_RATIO)
    if abs(ratio) < 1 / _MOST_RATIO:
        raise ValueError(f"{name} must be at least {1 / _MOST_RATIO:g} either way, not {ratio:g}")
    return ratio


def _check_over(name: str, value: Any) -> tuple[Vec2, Vec2]:
    try:
        first, second = value
        return checks.pair(name, first), checks.pair(name, second)
    except TypeError:
        raise TypeError(
            f"{name} must be two points, as in ((0, 0), (90, 0)), not {reprlib.repr(value)}"
        ) from None
    except ValueError as error:
        raise ValueError(f"{name} must be two points: {error}") from None


class _Mesh(Setting[float]):
    """The teeth mesh afresh where the two now stand."""

    def write(self, entity: JointEntity, value: float) -> None:
        entity.rest_angle = entity.a.angle + entity.hosts[1].angle / value
        entity.change("ratio", value)


class Gear(Joint):
    """Makes `b` turn `-ratio` times as fast as `a`. Each needs an axle of its own, such as a `Hinge`."""

    __slots__ = ()
    _type = JointType.gear

    ratio = _Mesh(_check_ratio)
    """For teeth that mesh, the radius of `a` over that of `b`. A negative one is a belt."""

    def __init__(self, a: Body, b: Body, ratio: float = 1, *, collide: bool = False) -> None:
        super().__init__(a, checks.instance("b", b, Body), None, None, None, collide)
        self.ratio = ratio


class Rack(Joint):
    """Makes the pinion `a` roll without slipping along the rack `b`, which lies in the direction `angle`.

    `radius` is by default half the pinion's width. Other joints, such as a `Hinge` and a `Slider`, must keep
    the two together. With no `b`, it rolls on a level of the scene below it.
    """

    __slots__ = ()
    _type = JointType.rack

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
        *,
        radius: float | None = None,
        angle: float = 0,
        breaking_force: float | None = None,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, None, None, breaking_force, collide, angle)
        size = a.art.size.x * (a.scale or 1) / 2 if radius is None else checks.positive("radius", radius)
        side = Vec2.from_polar(1, angle).cross(b.position - a.position) if b else 1
        self._inside.ratio = math.copysign(size, side)


class Pulley(Link):
    """A rope from `a` over two fixed points to `b`. It can go slack, and is not solid.

    The length from `a` to its point, plus `ratio` times that from `b` to its own, stays at most `length`. So
    with `ratio=2`, `b` hangs in two falls of the rope: it feels twice the pull, and moves half as far.
    """

    __slots__ = ()
    _type = JointType.pulley

    over = Setting(_check_over, "pulleys")
    """The two points, in the scene."""
    ratio = Setting(partial(checks.number, low=1 / _MOST_RATIO, high=_MOST_RATIO))
    """How many falls of the rope hold `b`."""

    def __init__(
        self,
        a: Body,
        b: Body,
        over: tuple[Pair, Pair],
        ratio: float = 1,
        *,
        anchor_a: Pair | None = None,
        anchor_b: Pair | None = None,
        length: float | None = None,
        color: ColorLike | None = LINE_COLOR,
        width: float = 2,
        in_front: bool = False,
        breaking_force: float | None = None,
        collide: bool = True,
    ) -> None:
        checks.instance("b", b, Body)
        super().__init__(a, b, anchor_a=anchor_a, anchor_b=anchor_b, in_front=in_front, collide=collide)
        self.over, self.ratio = over, ratio
        self.color, self.width, self.breaking_force = color, width, breaking_force
        taut = (self.anchor_a - self.over[0]).length + self.ratio * (self.anchor_b - self.over[1]).length
        self.length = taut if length is None else length
