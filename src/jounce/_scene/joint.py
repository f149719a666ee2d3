"""What all joints share."""

from __future__ import annotations

from functools import partial
from typing import ClassVar, cast

from jounce._base import checks
from jounce._base.errors import JounceError
from jounce._base.vec2 import Pair, Vec2
from jounce._scene.body import FORCE_LIMIT, Body, check_member
from jounce._scene.front import Handle, Setting, inside_of, optional
from jounce._simulation.joints import JointEntity, JointType

check_strength = partial(checks.number, low=0, high=FORCE_LIMIT)


class Joint(Handle[JointEntity]):
    """Holds body `a` to body `b`, or to the scene when `b` is None. Add it with `Scene.add_joint`.

    Anchors are given in scene coordinates, where the bodies are when the joint is made. Every setting can be
    changed later. Angles, limits and motors are those of `a` relative to `b`.
    """

    __slots__ = ()
    _type: ClassVar[JointType]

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
        if type(self) is Joint:
            raise TypeError("Make a Hinge, Slider, Weld, Wheel, Rod, Rope, Spring, Gear, Rack or Pulley.")
        first = inside_of(checks.instance("a", a, Body))
        second = None if b is None else check_member("b", b, first.simulation)
        if a is b:
            raise ValueError("A body cannot be joined to itself")
        with first.lock:
            super().__init__(JointEntity(self._type, first, second, checks.number("angle", angle)))
        self.anchor_a = a.position if anchor_a is None else anchor_a
        self.anchor_b = self.anchor_a if anchor_b is None else anchor_b
        self.breaking_force, self.collide = breaking_force, collide

    @property
    def a(self) -> Body:
        """The first body."""
        return cast(Body, self._inside.a.front)

    @property
    def b(self) -> Body | None:
        """The second body, or None for the scene."""
        return self._inside.b.front if self._inside.b else None

    # The anchors outlive the joint, so that a "break" callback can see where that was.
    @property
    def anchor_a(self) -> Vec2:
        """Where it holds `a` now, in scene coordinates. A scale of 0 counts as 1."""
        with self._inside.lock:
            return self._inside.anchor_a

    @anchor_a.setter
    def anchor_a(self, point: Pair) -> None:
        with self._inside.lock:
            self._inside.change("anchor_a", checks.pair("anchor", point))

    @property
    def anchor_b(self) -> Vec2:
        """Where it holds `b` or the scene now, in scene coordinates."""
        with self._inside.lock:
            return self._inside.anchor_b

    @anchor_b.setter
    def anchor_b(self, point: Pair) -> None:
        with self._inside.lock:
            self._inside.change("anchor_b", checks.pair("anchor", point))

    @property
    def reaction_force(self) -> Vec2:
        """The mean force that it put on `a` during the last step."""
        return Vec2(*self._reaction()[0])

    @property
    def reaction_torque(self) -> float:
        """The mean torque that it put on `a`, about the anchor, during the last step."""
        return self._reaction()[1]

    def _reaction(self) -> tuple[tuple[float, float], float]:
        joint = self._inside
        with joint.lock:
            joint.require()
            if not joint.is_in_core:
                raise JounceError("The joint is in no scene yet. Add it with Scene.add_joint.")
            joint.simulation.note_look()
            return joint.simulation.engine.reaction(joint.id)
