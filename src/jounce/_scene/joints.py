"""The joints that hold two bodies at one place: hinges, sliders, welds and wheels."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from jounce._base import checks
from jounce._base.notice import notice
from jounce._base.vec2 import Pair
from jounce._scene.body import FORCE_LIMIT, Body
from jounce._scene.front import Setting, optional
from jounce._scene.joint import Joint, check_strength
from jounce._simulation.joints import JointEntity, JointType

# A substep of 1/480 s cannot follow a faster spring.
_HIGHEST_FREQUENCY = 30
check_frequency = partial(checks.positive, high=_HIGHEST_FREQUENCY)
check_stiffness = partial(checks.positive, high=FORCE_LIMIT)
_FASTEST = 240  # In rad/s: the most that the core lets any spring have.
check_damping = partial(checks.number, low=0, high=1000)

# In px/s². A motor with no stated strength has at least this much for its own two bodies: 100 times their
# weight. The core gives it as much for all that they are joined to or touch.
_MOTOR_ACCELERATION = 1e5


def _check_limits(name: str, value: Any) -> tuple[float, float]:
    low, high = checks.pair(name, value)
    if low > high:
        raise ValueError(f"{name} must be (low, high), not ({low:g}, {high:g})")
    return low, high


class Tuning(Setting[float | None]):
    """A spring's `frequency` or `stiffness`. It keeps the one that was last set, and the other follows."""

    def read(self, entity: JointEntity) -> float | None:
        if given := getattr(entity, self.name):
            return float(given)
        if entity.stiffness:
            return math.sqrt(entity.stiffness / entity.sprung_mass) / math.tau
        omega = math.tau * entity.frequency
        return entity.sprung_mass * omega * omega or None

    def write(self, entity: JointEntity, value: float | None) -> None:
        entity.frequency = entity.stiffness = 0
        entity.change(self.name, value or 0)
        if entity.stiffness and entity.stiffness > entity.sprung_mass * _FASTEST * _FASTEST:
            notice(
                f"A stiffness of {entity.stiffness:g} would shake these bodies faster than "
                f"{_FASTEST / math.tau:.0f} Hz, so the spring is softer. Make them heavier."
            )


def tune(joint: Any, frequency: float | None, stiffness: float | None, usual: float | None) -> None:
    if stiffness is None:
        joint.frequency = usual if frequency is None else frequency
    elif frequency is None:
        joint.stiffness = stiffness
    else:
        raise TypeError("Give frequency or stiffness, not both: each decides the other")


def _check_ratchet(name: str, value: Any) -> float:
    pitch = checks.number(name, value, low=-360, high=360)
    if abs(pitch) < 1:
        raise ValueError(f"{name} must be at least 1 degree either way, or None, not {pitch:g}")
    return pitch


class _Driven(Joint):
    __slots__ = ()

    limits = Setting(optional(_check_limits))
    """The least and the most that it may turn or slide from where it was made, or None."""
    motor_speed = Setting(optional(partial(checks.number, low=-1e5, high=1e5)))
    """The speed at which the motor drives it. 0 is a brake, and None lets it run free."""

    def _strength(self, given: float | None, ample: Callable[[], float]) -> float:
        """While a motor keeps the strength that it got by default, the core adds what the load needs."""
        if given is None:
            given = self._inside.ample_strength = ample()
        return given

    def _ample_force(self) -> float:
        moving = [body.mass for body in (self.a, self.b) if body and body.kind == "dynamic"]
        return min(_MOTOR_ACCELERATION * (sum(moving) or self.a.mass), FORCE_LIMIT)

    def _ample_torque(self) -> float:
        arm = (self.anchor_a - self.a.position).length + max(self.a.art.size) * (self.a.scale or 1) / 2
        return min(self._ample_force() * arm, FORCE_LIMIT)

    def _slid(self) -> float:
        with self._inside.lock:
            return self._inside.offset


class Hinge(_Driven):
    """A pin at `anchor`, by default the position of `a`, about which the bodies turn."""

    __slots__ = ()
    _type = JointType.hinge

    motor_torque = Setting(check_strength, "motor_strength")
    """The most that the motor can give. Until it is changed, the motor grows stronger with its load."""
    frequency = Tuning(optional(check_frequency))
    """In hertz, of a spring that turns it back to where it was made. None is no spring."""
    stiffness = Tuning(optional(check_stiffness))
    """Of that spring, in place of its frequency: the torque for each degree."""
    damping = Setting(check_damping)
    """Of that spring: 0 swings for ever, and 1 just fails to overshoot."""
    friction = Setting(check_strength)
    """The torque that it takes to turn it."""
    ratchet = Setting(optional(_check_ratchet))
    """Degrees between teeth, past which it cannot turn back. A positive one lets it turn clockwise."""

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
        *,
        anchor: Pair | None = None,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_torque: float | None = None,
        frequency: float | None = None,
        stiffness: float | None = None,
        damping: float = 0.1,
        friction: float = 0,
        ratchet: float | None = None,
        breaking_force: float | None = None,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, anchor, None, breaking_force, collide)
        tune(self, frequency, stiffness, None)
        self.damping, self.friction, self.ratchet = damping, friction, ratchet
        self.limits, self.motor_speed = limits, motor_speed
        self.motor_torque = self._strength(motor_torque, self._ample_torque)

    @property
    def angle(self) -> float:
        """How far it has turned since it was made."""
        with self._inside.lock:
            self._inside.require()
            return self._inside.angle


class Slider(_Driven):
    """A rail through `anchor` in the direction `angle`, fixed to `b`. On it `a` slides but cannot turn."""

    __slots__ = ()
    _type = JointType.slider

    motor_force = Setting(check_strength, "motor_strength")
    """The most that the motor can give. Until it is changed, the motor grows stronger with its load."""

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
        *,
        anchor: Pair | None = None,
        angle: float = 0,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_force: float | None = None,
        breaking_force: float | None = None,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, anchor, None, breaking_force, collide, angle)
        self.limits, self.motor_speed = limits, motor_speed
        self.motor_force = self._strength(motor_force, self._ample_force)

    @property
    def offset(self) -> float:
        """How far it has slid since it was made."""
        return self._slid()


class Weld(Joint):
    """Makes two bodies move as one. The reaction torque is taken about `anchor`."""

    __slots__ = ()
    _type = JointType.weld

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
        *,
        anchor: Pair | None = None,
        breaking_force: float | None = None,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, anchor, None, breaking_force, collide)


class Wheel(_Driven):
    """The wheel `a` on the chassis `b`. It turns about `anchor`, and is sprung in the direction `angle`.

    The motor turns the wheel; the limits bound the suspension's travel.
    """

    __slots__ = ()
    _type = JointType.wheel

    frequency = Setting(partial(checks.number, low=0, high=_HIGHEST_FREQUENCY))
    """In hertz: how the chassis would bob on this wheel alone. At 0 it slides freely, as in a groove."""
    damping = Setting(check_damping)
    """0 bobs for ever, and 1 just fails to overshoot."""
    motor_torque = Setting(check_strength, "motor_strength")
    """The most that the motor can give. Until it is changed, the motor grows stronger with its load."""

    def __init__(
        self,
        a: Body,
        b: Body | None = None,
        *,
        anchor: Pair | None = None,
        angle: float = 90,
        frequency: float = 3,
        damping: float = 0.7,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_torque: float | None = None,
        breaking_force: float | None = None,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, anchor, None, breaking_force, collide, angle)
        self.frequency, self.damping, self.limits, self.motor_speed = frequency, damping, limits, motor_speed
        self.motor_torque = self._strength(motor_torque, self._ample_torque)

    @property
    def offset(self) -> float:
        """How far the suspension has moved since it was made."""
        return self._slid()
