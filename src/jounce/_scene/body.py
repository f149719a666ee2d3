"""A solid thing in a scene."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeAlias, TypeVar, cast, overload

import numpy as np
import shapely

from jounce._base import checks
from jounce._base.errors import RemovedError
from jounce._base.vec2 import Pair, Vec2
from jounce._core import physics
from jounce._geometry import affine
from jounce._scene.particles.dissolve import dissolve
from jounce._scene.shatter import shatter
from jounce._scene.tweens.methods import MotionMethods

if TYPE_CHECKING:
    from jounce._art.art import Art
    from jounce._scene.scene import Scene

T = TypeVar("T")
Kind: TypeAlias = Literal["dynamic", "kinematic", "static"]

KINDS = {"dynamic": physics.Kind.dynamic, "kinematic": physics.Kind.kinematic, "static": physics.Kind.static}
FORCE_LIMIT = 1e30

check_friction = partial(checks.number, low=0, high=1000)


def check_kind(name: str, value: Any) -> physics.Kind:
    return KINDS[checks.choice(name, value, KINDS)]


class CoreSetting(Generic[T]):
    """An attribute of a body that is kept in the core."""

    def __init__(self, check: Callable[[str, Any], T]) -> None:
        self.check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, body: None, owner: type) -> Self: ...
    @overload
    def __get__(self, body: Body, owner: type) -> T: ...
    def __get__(self, body: Body | None, owner: type) -> Self | T:
        return self if body is None else cast(T, body._setting(self._name))

    def __set__(self, body: Body, value: T) -> None:
        body._configure(self._name, self.check(self._name, value))


class Body(MotionMethods):
    """Art in a scene, from `Scene.add_body`. It collides with its true outline."""

    __slots__ = ("__weakref__", "_art", "_id", "_name", "_scene")
    _scene: Scene
    _id: int
    _art: Art
    _name: str | None

    def __init__(self) -> None:
        raise TypeError("Make a body with Scene.add_body or Scene.add_parts.")

    density = CoreSetting(partial(checks.number, low=1e-6, high=1e6))
    """Mass for each square pixel."""
    friction = CoreSetting(check_friction)
    """0 is ice and 1 is rubber. Two bodies use the geometric mean of theirs."""
    restitution = CoreSetting(partial(checks.number, low=0, high=1))
    """The share of its speed that it keeps in a bounce. Two bodies use the larger of theirs."""
    drag = CoreSetting(partial(checks.number, low=0))
    """The rate, in 1/s, at which its speed dies away."""
    angular_drag = CoreSetting(partial(checks.number, low=0))
    """The rate, in 1/s, at which its spin dies away."""
    gravity_scale = CoreSetting(partial(checks.number, low=-1000, high=1000))
    """Multiplies gravity: 0 floats, and a negative one rises."""
    fixed_rotation = CoreSetting(checks.flag)
    """Whether it keeps its angle."""
    sensor = CoreSetting(checks.flag)
    """Whether bodies pass through it, with "enter" and "leave" events."""
    solid = CoreSetting(checks.flag)
    """False makes it a mere picture: nothing meets it."""
    waiting = CoreSetting(checks.flag)
    """Whether it stays put until something hits it or it is given a velocity."""
    opacity = CoreSetting(partial(checks.number, low=0, high=1))
    """From 0 to 1. It changes only the picture."""
    scale = CoreSetting(partial(checks.number, low=0, high=1000))
    """Enlarges its picture and its outline about its position. Its mass follows."""

    shatter = shatter
    dissolve = dissolve

    @property
    def art(self) -> Art:
        """What it was made from."""
        return self._art

    @property
    def name(self) -> str | None:
        """The name that it was given, or else its art's."""
        return self._name

    @property
    def position(self) -> Vec2:
        """Where the centre of its art's bounds is. Setting it moves the body at once, through anything."""
        return Vec2(*self._state()[0:2])

    @position.setter
    def position(self, position: Pair) -> None:
        with self._scene._lock:
            self._scene._world.place(self._slot, *checks.pair("position", position), self.angle)

    @property
    def angle(self) -> float:
        """Degrees clockwise, never wrapped. Setting it turns the body about its position."""
        return self._state()[2]

    @angle.setter
    def angle(self, angle: float) -> None:
        with self._scene._lock:
            self._scene._world.place(self._slot, *self.position, check_angle("angle", angle))

    @property
    def velocity(self) -> Vec2:
        """Of its centre of mass, in px/s. A static body's stays zero."""
        return Vec2(*self._state()[3:5])

    @velocity.setter
    def velocity(self, velocity: Pair) -> None:
        with self._scene._lock:
            self._scene._world.set_velocity(
                self._slot, *checks.pair("velocity", velocity), self.angular_velocity
            )

    @property
    def angular_velocity(self) -> float:
        """In degrees a second."""
        return self._state()[5]

    @angular_velocity.setter
    def angular_velocity(self, spin: float) -> None:
        with self._scene._lock:
            self._scene._world.set_velocity(
                self._slot, *self.velocity, checks.number("angular_velocity", spin)
            )

    @property
    def kind(self) -> Kind:
        """A "dynamic" body obeys physics, a "kinematic" one only its velocity, and a "static" one stays."""
        return cast(Kind, self._setting("kind").name)

    @kind.setter
    def kind(self, kind: Kind) -> None:
        self._configure("kind", check_kind("kind", kind))

    @property
    def group(self) -> int | str | None:
        """Bodies of the same group pass through each other. None is no group."""
        with self._scene._lock:
            return self._scene._bodies.group_named(self._setting("group"))

    @group.setter
    def group(self, group: int | str | None) -> None:
        with self._scene._lock:
            self._configure("group", self._scene._bodies.group_number(group))

    @property
    def z_order(self) -> float:
        """Higher is drawn in front. Among equals, the later body is."""
        with self._scene._lock:
            self._state()
            return self._scene._bodies.z_orders.get(self, 0.0)

    @z_order.setter
    def z_order(self, z_order: float) -> None:
        with self._scene._lock:
            self._state()
            self._scene._bodies.set_z_order(self, checks.number("z_order", z_order))

    @property
    def center_of_mass(self) -> Vec2:
        """In scene coordinates."""
        return Vec2(*self._state()[6:8])

    @property
    def mass(self) -> float:
        """Its density times its area."""
        return self._state()[8]

    @property
    def inertia(self) -> float:
        """Its moment of inertia about its centre of mass."""
        return self._state()[9]

    @property
    def sleeping(self) -> bool:
        """Whether it has come to rest, and costs nothing until it is disturbed."""
        return not self._state()[10] and self.kind == "dynamic"

    @property
    def removed(self) -> bool:
        """Whether it has been taken out of its scene."""
        return self not in self._scene._bodies.slots

    @property
    def outline(self) -> shapely.Polygon | shapely.MultiPolygon:
        """Its solid area as it is drawn, in scene coordinates."""
        return self._placed(self._art.outline, self._art._origin)

    @property
    def collider(self) -> shapely.Polygon | shapely.MultiPolygon:
        """Its solid area as it collides, in scene coordinates."""
        collider = self._art._collider
        pieces = [
            shapely.Point(points[0]).buffer(radius, quad_segs=64) if radius else shapely.Polygon(points)
            for points, radius in zip(
                np.split(collider.vertices, collider.starts[1:-1]), collider.radii, strict=True
            )
        ]
        return self._placed(shapely.union_all(pieces), Vec2(0, 0))

    def apply_impulse(self, impulse: Pair, *, point: Pair | None = None) -> None:
        """Add momentum at once, at a point of the scene or else at the centre of mass."""
        with self._scene._lock:
            impulse, turning = self._wrench("impulse", impulse, point)
            if self.kind == "dynamic":
                spin = self.angular_velocity + math.degrees(turning / self.inertia)
                self._scene._world.set_velocity(self._slot, *(self.velocity + impulse / self.mass), spin)

    def apply_force(self, force: Pair, *, point: Pair | None = None) -> None:
        """Push during the next step. For a steady push, call it from a "step" callback."""
        with self._scene._lock:
            force, torque = self._wrench("force", force, point)
            self._scene._world.add_force(self._slot, *force, torque)

    def apply_torque(self, torque: float) -> None:
        """Turn clockwise during the next step. A torque is a force times its arm."""
        with self._scene._lock:
            torque = checks.number("torque", torque, low=-FORCE_LIMIT, high=FORCE_LIMIT)
            self._scene._world.add_force(self._slot, 0, 0, torque)

    def remove(self) -> None:
        """Take it out of its scene, with its joints. Doing so twice is harmless."""
        with self._scene._lock:
            if not self.removed:
                self._scene._bodies.remove(self)

    def __repr__(self) -> str:
        name = "" if self._name is None else f" {reprlib.repr(self._name)}"
        return (
            f"<Body{name}, removed>"
            if self.removed
            else "<Body{} at ({:g}, {:g})>".format(name, *self.position)
        )

    @property
    def _slot(self) -> int:
        try:
            return self._scene._bodies.slots[self]
        except KeyError:
            name = "" if self._name is None else f" {reprlib.repr(self._name)}"
            raise RemovedError(f"The body{name} was removed from its scene.") from None

    def _state(self) -> tuple[float, ...]:
        with self._scene._lock:
            return self._scene._world.state(self._slot)

    def _setting(self, name: str) -> Any:
        with self._scene._lock:
            return getattr(self._scene._world.settings(self._slot), name)

    def _configure(self, name: str, value: Any) -> None:
        with self._scene._lock:
            world, slot = self._scene._world, self._slot
            settings = world.settings(slot)
            if getattr(settings, name) == value:
                return
            setattr(settings, name, value)
            if name == "waiting" and value:
                world.set_velocity(slot, 0, 0, 0)
            world.configure(slot, settings)
            if name in ("kind", "density", "scale"):
                self._scene._bodies.forget_order()

    def _wrench(self, name: str, vector: Pair, point: Pair | None) -> tuple[Vec2, float]:
        vector = checks.pair(name, vector, limit=FORCE_LIMIT)
        return vector, 0 if point is None else (checks.pair("point", point) - self.center_of_mass).cross(
            vector
        )

    def _to_local(self, point: Vec2) -> Vec2:
        """From the scene to the art's own axes and size, about its origin."""
        return (point - self.position).rotated(-self.angle) / max(self.scale, 1e-3)

    def _placed(self, geometry: Any, origin: Vec2) -> shapely.Polygon | shapely.MultiPolygon:
        with self._scene._lock:
            angle, scale = self.angle, self.scale
            cos, sin = Vec2.from_polar(scale, angle)
            x, y = self.position - origin.rotated(angle) * scale
        return cast(
            "shapely.Polygon | shapely.MultiPolygon",
            affine.map_geometry((cos, sin, -sin, cos, x, y), geometry),
        )


def check_angle(name: str, value: Any) -> float:
    """Angles are never wrapped, so a wheel's soon passes the limit on other numbers."""
    return checks.number(name, value, low=-1e13, high=1e13)


def check_member(name: str, value: Any, scene: Scene) -> Body:
    """A body that is in this scene."""
    body = checks.instance(name, value, Body)
    body._state()
    if body._scene is not scene:
        raise ValueError(f"{name} is a body of another scene")
    return body
