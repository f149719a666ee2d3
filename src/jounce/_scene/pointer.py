"""Grabbing, dragging and throwing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from jounce._base import checks
from jounce._base.color import Color, ColorLike, parse_color
from jounce._base.vec2 import Pair, Vec2
from jounce._core import physics
from jounce._frames.layers.lines import Line
from jounce._scene.body import Body
from jounce._scene.joint import Joint
from jounce._scene.joints import check_damping, check_frequency
from jounce._scene.lines import LINE_COLOR

if TYPE_CHECKING:
    from jounce._scene.frames import Poses
    from jounce._scene.scene import Scene


class Grab(Joint):
    """The spring between a pointer and the body that it holds."""

    __slots__ = ("pointer",)
    _type = physics.JointType.grab

    def __init__(self, pointer: Pointer, body: Body, point: Vec2) -> None:
        super().__init__(body, None, point, None, None, True)
        self.pointer = pointer

    def _describe(self, settings: physics.JointSettings) -> None:
        settings.frequency, settings.damping = self.pointer._frequency, self.pointer._damping

    def _line(self, poses: Poses) -> Line | None:
        if self.pointer._color is None:
            return None
        points = np.array([poses.point(self._a, self._values["local_a"]), self._values["local_b"]])
        return Line(self._id, points, self.pointer._color, 2)


class Pointer:
    """A mouse or a finger. It holds a body where it was pressed, on a spring that ignores mass.

    `frequency`, in hertz, and `damping` are the spring's. A line of `color` shows it, unless that is None.
    Any number of pointers can work at once.
    """

    def __init__(
        self,
        scene: Scene,
        *,
        frequency: float = 5,
        damping: float = 0.8,
        color: ColorLike | None = LINE_COLOR,
    ) -> None:
        from jounce._scene.scene import Scene

        self._scene = checks.instance("scene", scene, Scene)
        self._frequency = check_frequency("frequency", frequency)
        self._damping = check_damping("damping", damping)
        self._color: Color | None = None if color is None else parse_color("color", color)
        self._position = scene.size / 2

    @property
    def position(self) -> Vec2:
        """Where it was last pressed or moved to; at first, the middle of the scene."""
        grab = self._grab()
        return grab.anchor_b if grab else self._position

    @property
    def body(self) -> Body | None:
        """What it holds."""
        grab = self._grab()
        return grab.a if grab else None

    def press(self, point: Pair) -> Body | None:
        """Take hold of the front dynamic body at `point`, if there is one, and return it."""
        with self._scene._lock:
            point = checks.pair("point", point)
            self.release()
            self._position = point
            for body in self._scene.bodies_at(point):
                if body.kind == "dynamic" and body.solid:
                    body.waiting = False
                    Grab(self, body, point)._join(self._scene)
                    return body
            return None

    def move(self, point: Pair) -> None:
        """Pull what it holds towards `point`. Walls and other bodies still stop it."""
        with self._scene._lock:
            self._position = checks.pair("point", point)
            if grab := self._grab():
                grab.anchor_b = self._position

    def release(self) -> None:
        """Let go. The body flies on at the speed that it has."""
        with self._scene._lock:
            if grab := self._grab():
                grab.remove()

    def _grab(self) -> Grab | None:
        """Looked up in the scene, so that it is part of snapshots."""
        with self._scene._lock:
            handles = reversed(self._scene._handles.values())
            return next((each for each in handles if type(each) is Grab and each.pointer is self), None)
