"""Joints of every type."""

from __future__ import annotations

import math

from jounce._base.color import parse_color
from jounce._base.vec2 import Vec2
from jounce._core import edits, physics
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity
from jounce._simulation.system import Entity, System

JointType = physics.JointType


class JointEntity(Entity):
    """The attributes that a type has no use for keep their defaults."""

    local_a: Vec2
    local_b: Vec2  # In the scene, if there is no body b.
    collide = True
    breaking_force: float | None = None
    limits: tuple[float, float] | None = None
    motor_speed: float | None = None
    motor_strength = 0.0
    ample_strength: float | None = None  # While the motor keeps this, the core adds what the load needs.
    length = 0.0
    frequency = 0.0
    damping = 0.0
    stiffness = 0.0  # In place of the frequency. A hinge's is for each degree.
    friction = 0.0
    ratchet: float | None = None
    ratio = 0.0
    pulleys = (Vec2(0, 0), Vec2(0, 0))
    color: str | None = None
    width = 2.0
    in_front = True
    is_in_core = False

    def __init__(self, type_: JointType, a: BodyEntity, b: BodyEntity | None, angle: float) -> None:
        self.simulation, self.type, self.a, self.b = a.simulation, type_, a, b
        turn_b = b.angle if b else 0
        self.rest_angle = a.angle - turn_b
        self.axis = Vec2.from_polar(1, angle - turn_b)

    @property
    def hosts(self) -> tuple[BodyEntity, ...]:
        return (self.a, self.b) if self.b else (self.a,)

    @property
    def anchor_a(self) -> Vec2:
        return self.a.to_scene(self.a.bent(self.local_a))

    @anchor_a.setter
    def anchor_a(self, point: Vec2) -> None:
        self.local_a = self.a.unbent(self.a.to_local(point))

    @property
    def anchor_b(self) -> Vec2:
        return self.b.to_scene(self.b.bent(self.local_b)) if self.b else self.local_b

    @anchor_b.setter
    def anchor_b(self, point: Vec2) -> None:
        self.local_b = self.b.unbent(self.b.to_local(point)) if self.b else point

    @property
    def angle(self) -> float:
        return self.a.angle - (self.b.angle if self.b else 0) - self.rest_angle

    @property
    def offset(self) -> float:
        return (self.anchor_a - self.anchor_b).dot(self.axis.rotated(self.b.angle if self.b else 0))

    @property
    def sprung_mass(self) -> float:
        """What its spring moves: the reduced mass, or a hinge's inertia about its pin, for each degree."""
        ends = [body for body in self.hosts if body.is_dynamic] or [self.a]
        states = [self.simulation.world.state(body.slot) for body in ends]
        if self.type is not JointType.hinge:
            return 1 / sum(1 / state.mass for state in states)
        arms = [self.anchor_a - state.center_of_mass for state in states]
        inertias = [
            state.inertia + state.mass * arm.dot(arm) for state, arm in zip(states, arms, strict=True)
        ]
        return math.radians(1 / sum(1 / inertia for inertia in inertias))

    def apply(self) -> None:
        settings = physics.JointSettings(
            self.type, self.local_a, self.local_b, self.axis, math.radians(self.rest_angle)
        )
        settings.stiffness = math.degrees(self.stiffness) if self.type is JointType.hinge else self.stiffness
        settings.friction, settings.ratchet = self.friction, math.radians(self.ratchet or 0)
        settings.ratio, settings.pulleys = self.ratio, self.pulleys
        settings.collide, settings.length = self.collide, self.length
        settings.frequency, settings.damping = self.frequency, self.damping
        if self.breaking_force is not None:
            settings.breaking_force = self.breaking_force
        if self.limits is not None:
            turns = self.type is JointType.hinge
            settings.lower, settings.upper = map(math.radians, self.limits) if turns else self.limits
        if self.motor_speed is not None:
            slides = self.type is JointType.slider
            settings.motor_speed = self.motor_speed if slides else math.radians(self.motor_speed)
            settings.motor_strength = self.motor_strength
            settings.motor_adapts = self.motor_strength == self.ample_strength
        if self.is_in_core:
            self.simulation.edit(edits.configure_joint(self.id, settings))
        else:
            for body in self.hosts:  # To do so later would wake what hangs from it.
                self.simulation[Bodies].refine(body)
            self.simulation.edit(edits.add_joint(self.id, self.a.id, self.b.id if self.b else 0, settings))
        if self.color:
            color = parse_color("color", self.color).packed
            self.simulation.edit(
                edits.draw(edits.stroke(self.id, [], color, self.width, False, self.in_front))
            )
        elif self.is_in_core:
            self.simulation.edit(edits.erase(self.id))
        self.is_in_core = True


class Joints(System[JointEntity]):
    pass
