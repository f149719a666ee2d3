"""What all joints share."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from jounce._base import checks
from jounce._base.errors import JounceError
from jounce._base.vec2 import Pair, Vec2
from jounce._core import physics
from jounce._scene.body import FORCE_LIMIT, Body, check_member
from jounce._scene.handle import Handle, Setting, optional

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

check_strength = partial(checks.number, low=0, high=FORCE_LIMIT)


class Joint(Handle):
    """Holds body `a` to body `b`, or to the scene when `b` is None. Add it with `Scene.add_joint`.

    Anchors are given in scene coordinates, where the bodies are when the joint is made. Every setting can be
    changed later. Angles, limits and motors are those of `a` relative to `b`.
    """

    __slots__ = ("_a", "_b")
    _type: ClassVar[physics.JointType]

    breaking_force = Setting(optional(check_strength))
    """The joint is removed, with a "break" event, when its reaction force passes this. None never breaks."""
    collide = Setting(checks.flag)
    """Whether the two bodies also collide with each other."""

    def __init__(
        self,
        a: Body,
        b: Body | None,
        anchor_a: Pair | None,
        anchor_b: Pair | None,
        breaking_force: float | None,
        collide: bool,
        angle: float = 0,
    ) -> None:
        super().__init__()
        if type(self) is Joint:
            raise TypeError("Make a Hinge, Slider, Weld, Wheel, Rod, Rope or Spring.")
        self._a = checks.instance("a", a, Body)
        self._b = None if b is None else check_member("b", b, a._scene)
        if a is b:
            raise ValueError("A body cannot be joined to itself")
        turn_b = b.angle if b else 0
        self._values["rest_angle"] = a.angle - turn_b
        self._values["axis"] = Vec2.from_polar(1, checks.number("angle", angle) - turn_b)
        self.anchor_a = a.position if anchor_a is None else anchor_a
        self.anchor_b = self.anchor_a if anchor_b is None else anchor_b
        self.breaking_force, self.collide = breaking_force, collide

    @property
    def a(self) -> Body:
        """The first body."""
        return self._a

    @property
    def b(self) -> Body | None:
        """The second body, or None for the scene."""
        return self._b

    @property
    def anchor_a(self) -> Vec2:
        """Where it holds `a` now, in scene coordinates."""
        return self._anchor("local_a", self._a)

    @anchor_a.setter
    def anchor_a(self, point: Pair) -> None:
        self._move_anchor("local_a", self._a, checks.pair("anchor", point))

    @property
    def anchor_b(self) -> Vec2:
        """Where it holds `b` or the scene now, in scene coordinates."""
        return self._anchor("local_b", self._b)

    @anchor_b.setter
    def anchor_b(self, point: Pair) -> None:
        self._move_anchor("local_b", self._b, checks.pair("anchor", point))

    @property
    def reaction_force(self) -> Vec2:
        """The mean force that it put on `a` during the last step."""
        return Vec2(*self._reaction()[:2])

    @property
    def reaction_torque(self) -> float:
        """The mean torque that it put on `a`, about the anchor, during the last step."""
        return self._reaction()[2]

    def _reaction(self) -> tuple[float, float, float]:
        if self._scene is None:
            raise JounceError("The joint is in no scene yet. Add it with Scene.add_joint.")
        with self._scene._lock:
            self._check_not_removed()
            return self._scene._world.reaction(self._values["slot"])

    def _anchor(self, key: str, body: Body | None) -> Vec2:
        """It outlives the joint, so that a "break" callback can see where that was."""
        local: Vec2 = self._values[key]
        return local if body is None else body.position + local.rotated(body.angle) * body.scale

    def _move_anchor(self, key: str, body: Body | None, point: Vec2) -> None:
        with self._a._scene._lock:
            self._check_not_removed()
            self._values = {**self._values, key: point if body is None else body._to_local(point)}
            if self._scene:
                self._apply(self._scene)

    def _join(self, scene: Scene) -> None:
        with scene._lock:
            self._check_not_removed()
            bodies = [
                check_member(name, body, scene) for name, body in [("a", self._a), ("b", self._b)] if body
            ]
            self._add_to(scene)
            for body in bodies:
                scene._bodies.attach(body, self)

    def _apply(self, scene: Scene) -> None:
        values = self._values
        settings = physics.JointSettings(
            self._type,
            self._a._slot,
            self._b._slot if self._b else 0,
            values["local_a"],
            values["local_b"],
            values["axis"],
            math.radians(values["rest_angle"]),
        )
        settings.collide = self.collide
        if self.breaking_force is not None:
            settings.breaking_force = self.breaking_force
        self._describe(settings)
        if "slot" in values:
            scene._world.configure_joint(values["slot"], settings)
        else:
            self._values = {**values, "slot": scene._world.add_joint(self._id, settings)}

    def _describe(self, settings: physics.JointSettings) -> None:
        """Fill in what is particular to this type."""

    def _leave(self, scene: Scene) -> None:
        scene._world.remove_joint(self._values["slot"])
