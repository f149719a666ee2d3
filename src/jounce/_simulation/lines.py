"""Lines that are drawn but are not solid: guides, and the shapes of rods, ropes, springs and grabs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._base.color import parse_color
from jounce._base.vec2 import Vec2
from jounce._frames.layers.lines import Line, LineLayer
from jounce._simulation.bodies import Bodies, slots_of
from jounce._simulation.body import BodyEntity
from jounce._simulation.joints import JointEntity, Joints, JointType
from jounce._simulation.system import Canvas, Depth, Entity, System

_ROPE = np.linspace(0, 1, 17)
_SPRING_ALONG = np.concatenate([[0, 0.1], np.linspace(0.1, 0.9, 29)[1::2], [0.9, 1]])
_SPRING_ASIDE = np.array([0, 0, *[1, -1] * 7, 0, 0])


class GuideEntity(Entity):
    points: NDArray[np.float64]
    color: str
    width: float
    dotted: bool


class Lines(System[GuideEntity]):
    def draw(self, canvas: Canvas) -> None:
        if not (self.members or self.simulation[Joints].members):
            return
        drawn = sorted([*self._of_joints(canvas.lag), *self._of_guides()], key=lambda each: each[0])
        for depth in (Depth.BEHIND, Depth.IN_FRONT):
            if lines := tuple(line for _, at, line in drawn if at is depth):
                canvas.layers.append((depth, LineLayer(lines)))

    def _of_guides(self) -> Iterator[tuple[int, Depth, Line]]:
        for guide in self.members.values():
            if len(guide.points) >= (1 if guide.dotted else 2):
                # A line keeps its number of points, so another number is another line.
                id_, color = -(guide.id << 20) - len(guide.points), parse_color("color", guide.color)
                yield guide.id, Depth.IN_FRONT, Line(id_, guide.points, color, guide.width, guide.dotted)

    def _of_joints(self, lag: float) -> Iterator[tuple[int, Depth, Line]]:
        joints = [joint for joint in self.simulation[Joints].members.values() if joint.color]
        bodies = dict.fromkeys(body for joint in joints for body in joint.hosts)
        states = self.simulation[Bodies].read(slots_of(bodies), lag)
        columns = (states[name].tolist() for name in ("position", "angle", "scale"))
        poses = dict(zip(bodies, zip(*columns, strict=True), strict=True))

        def end(body: BodyEntity | None, local: Vec2) -> Vec2:
            if body is None:
                return local
            position, angle, scale = poses[body]
            return Vec2(*position) + local.rotated(angle) * float(scale)

        for joint in joints:
            points = _points(joint, end(joint.a, joint.local_a), end(joint.b, joint.local_b))
            line = Line(joint.id, points, parse_color("color", joint.color), joint.width)
            yield joint.id, Depth.IN_FRONT if joint.in_front else Depth.BEHIND, line


def _points(joint: JointEntity, start: Vec2, end: Vec2) -> NDArray[np.float64]:
    if joint.type is JointType.rope:  # A parabola of about its length, hanging with gravity.
        span, gravity = min((end - start).length, joint.length), joint.simulation.gravity
        sag = math.sqrt((joint.length - span) * (joint.length + span / 2) / 4)
        down = gravity.normalized() if gravity.length else Vec2(0, 1)
        return _weave(start, end, _ROPE, down * sag, 4 * _ROPE * (1 - _ROPE))
    if joint.type is JointType.spring:  # A zigzag with straight ends.
        side = (end - start).normalized().rotated(90) * (3 + 2 * joint.width)
        return _weave(start, end, _SPRING_ALONG, side, _SPRING_ASIDE)
    return np.array([start, end])


def _weave(
    start: Vec2, end: Vec2, along: NDArray[Any], side: Sequence[float], aside: NDArray[Any]
) -> NDArray[np.float64]:
    points: NDArray[np.float64] = np.array(start) + np.outer(along, end - start) + np.outer(aside, side)
    return points
