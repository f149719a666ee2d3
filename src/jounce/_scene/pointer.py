"""Grabbing, dragging and throwing."""

from __future__ import annotations

from typing import cast

from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._core import picking
from jounce._frames.layers import BodyLayer
from jounce._scene.body import Body
from jounce._scene.front import Front, inside_of
from jounce._scene.guide import LINE_COLOR, check_color
from jounce._scene.joints import check_damping, check_frequency
from jounce._scene.queries import bodies_at
from jounce._scene.scene import Scene
from jounce._simulation.bodies import Bodies
from jounce._simulation.joints import JointEntity, Joints, JointType
from jounce._simulation.liquid.system import Liquids
from jounce._simulation.simulation import Simulation


class Pointer(Front[Simulation]):
    """A mouse or a finger. It holds a body where it was pressed, on a spring that ignores mass.

    `frequency`, in hertz, and `damping` are the spring's. A line of `color` shows it, unless that is None.
    While it is pressed and holds no body, it stirs liquid. Any number of pointers can work at once.
    """

    def __init__(
        self,
        scene: Scene,
        *,
        frequency: float = 5,
        damping: float = 0.8,
        color: ColorLike | None = LINE_COLOR,
    ) -> None:
        super().__init__(inside_of(checks.instance("scene", scene, Scene)))
        self._frequency = check_frequency("frequency", frequency)
        self._damping = check_damping("damping", damping)
        self._color = None if color is None else check_color("color", color)
        self._position = scene.size / 2
        self._is_down = False

    @property
    def position(self) -> Vec2:
        """Where it was last pressed or moved to; at first, the middle of the scene."""
        grab = self._grab()
        return grab.anchor_b if grab else self._position

    @property
    def body(self) -> Body | None:
        """What it holds."""
        grab = self._grab()
        return cast(Body, grab.a.front) if grab else None

    def press(self, point: Pair) -> Body | None:
        """Take hold of the front dynamic body at `point`, if there is one, and return it."""
        with self._inside.lock:
            point = checks.pair("point", point)
            self.release()
            self._position, self._is_down = point, True
            for body in bodies_at(self._inside[Bodies], point):
                if body.kind == "dynamic" and body.solid:
                    self._take_hold(body, inside_of(body).to_local(point))
                    return body
            return None

    def move(self, point: Pair) -> None:
        """Pull what it holds towards `point`. Walls and other bodies still stop it."""
        with self._inside.lock:
            before, self._position = self._position, checks.pair("point", point)
            if grab := self._grab():
                grab.change("anchor_b", self._position)
            elif self._is_down:
                self._inside[Liquids].stir(before, self._position)

    def release(self) -> None:
        """Let go. The body flies on at the speed that it has."""
        with self._inside.lock:
            self._is_down = False
            if grab := self._grab():
                grab.remove()

    def _take_hold(self, body: Body, local: Vec2) -> None:
        body.waiting = False
        grab = JointEntity(JointType.grab, inside_of(body), None, 0)
        grab.front, grab.local_a = self, inside_of(body).unbent(local)
        grab.anchor_b = grab.anchor_a
        grab.frequency, grab.damping, grab.color = self._frequency, self._damping, self._color
        self._inside[Joints].add(grab)

    def _grab(self) -> JointEntity | None:
        """Looked up in the scene, so that it is part of snapshots."""
        with self._inside.lock:
            joints = reversed(self._inside[Joints].members.values())
            return next((each for each in joints if each.front is self), None)


class Hand(Pointer):
    """A person's pointer, which is aimed at a picture that is some frames old, and not exactly."""

    def reach_for(self, point: Vec2, reach: float, drawn: BodyLayer) -> float | None:
        """Take hold of the body that was drawn nearest, within `reach`, and return how far off it was."""
        with self._inside.lock:
            self._position, self._is_down = point, True
            members = self._inside[Bodies].members
            shown = zip(drawn.cast.ids.tolist(), drawn.poses.tolist(), strict=True)
            poses = [(members[id_].held_slot, pose) for id_, pose in shown if id_ in members]
            found = picking.pick(self._inside.world, poses, point, reach)
            if found is None:
                return None
            body = next(body for body in members.values() if body.held_slot == found.slot)
            self._take_hold(body.front, Vec2(*found.local))
            self.move(point)
            return found.distance
