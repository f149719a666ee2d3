"""The joints that span a distance and are drawn: rods, ropes and springs; and chains of bodies."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

import shapely

from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._scene.body import Body, check_member
from jounce._scene.front import Setting, optional
from jounce._scene.guide import LINE_COLOR, check_color
from jounce._scene.joint import Joint
from jounce._scene.joints import Hinge, Tuning, check_damping, check_frequency, check_stiffness, tune
from jounce._simulation.joints import JointType
from jounce._simulation.simulation import Simulation

_HINGE_GAP = 3  # In px. Across a wider gap, a chain needs something that can be seen.


class Link(Joint):
    __slots__ = ()

    length = Setting(partial(checks.number, low=0))
    """By default, the distance between the anchors when it was made."""
    color = Setting(optional(check_color))
    """None hides it."""
    width = Setting(checks.positive)
    """Of the line that is drawn."""
    in_front = Setting(checks.flag)
    """Whether it is drawn over the bodies, not behind them."""

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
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
        if anchor_b is None:
            if b is None:
                raise TypeError(f"A {type(self).__name__} needs a second body, or anchor_b to hang from")
            anchor_b = checks.instance("b", b, Body).position
        super().__init__(a, b, anchor_a, anchor_b, breaking_force, collide)
        self.length = (self.anchor_a - self.anchor_b).length if length is None else length
        self.color, self.width, self.in_front = color, width, in_front


class Rod(Link):
    """Keeps two anchors, by default the bodies' positions, at a fixed distance."""

    __slots__ = ()
    _type = JointType.rod


class Rope(Link):
    """Keeps two anchors, by default the bodies' positions, at most `length` apart. It is not solid."""

    __slots__ = ()
    _type = JointType.rope


class Spring(Link):
    """Draws two anchors, by default the bodies' positions, towards the distance `length`."""

    __slots__ = ()
    _type = JointType.spring

    frequency = Tuning(check_frequency)
    """In hertz: how the two bodies would bob on it, whatever their mass. By default 2."""
    stiffness = Tuning(check_stiffness)
    """In place of the frequency: the force for each px of stretch, as in Hooke's law."""
    damping = Setting(check_damping)
    """0 bobs for ever, and 1 just fails to overshoot."""

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
        *,
        anchor_a: Pair | None = None,
        anchor_b: Pair | None = None,
        length: float | None = None,
        frequency: float | None = None,
        stiffness: float | None = None,
        damping: float = 0.1,
        color: ColorLike | None = LINE_COLOR,
        width: float = 2,
        in_front: bool = False,
        breaking_force: float | None = None,
        collide: bool = True,
    ) -> None:
        super().__init__(
            a, b, anchor_a=anchor_a, anchor_b=anchor_b, length=length, in_front=in_front, collide=collide
        )
        tune(self, frequency, stiffness, 2)
        self.damping = damping
        self.color, self.width, self.breaking_force = color, width, breaking_force


def chain(
    simulation: Simulation, bodies: Iterable[Body], start: Pair | None, end: Pair | None
) -> list[Joint]:
    """The joints of a chain, not yet added."""
    members = [check_member("each of bodies", body, simulation).front for body in bodies]
    if not members:
        raise ValueError("A chain needs at least one body")
    joints = [] if start is None else [_link(members[0], None, checks.pair("start", start))]
    joints += [_link(second, first, _facing(first, second.position)) for first, second in pairwise(members)]
    return joints if end is None else [*joints, _link(members[-1], None, checks.pair("end", end))]


def _link(a: Body, b: Body | None, anchor_b: Vec2) -> Joint:
    anchor_a = _facing(a, anchor_b)
    if (anchor_a - anchor_b).length > _HINGE_GAP:
        return Rope(a, b, anchor_a=anchor_a, anchor_b=anchor_b)
    return Hinge(a, b, anchor=anchor_a.lerp(anchor_b, 0.5) if b else anchor_b)


def _facing(body: Body, target: Vec2) -> Vec2:
    """The body's last solid point on the way from its position to `target`, or else its nearest."""
    outline = body.outline
    solid = outline.intersection(shapely.LineString([body.position, target]))
    line = shapely.shortest_line(outline if solid.is_empty else solid, shapely.Point(target))
    return Vec2(*shapely.get_coordinates(line)[0].tolist())
