"""The register of a scene's bodies."""

from __future__ import annotations

import difflib
import reprlib
import weakref
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import Art, artwork_of
from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core import physics
from jounce._frames.layers.bodies import Cast
from jounce._geometry.collider import Collider
from jounce._scene.body import Body, CoreSetting, Kind, check_angle, check_kind

if TYPE_CHECKING:
    from jounce._scene.handle import Handle
    from jounce._scene.scene import Scene

_SHAPES: weakref.WeakKeyDictionary[Collider, physics.Shape] = weakref.WeakKeyDictionary()
_CORE_CHECKS = {name: each.check for name, each in vars(Body).items() if isinstance(each, CoreSetting)}


class BodyOptions(TypedDict, total=False):
    """The options of `Scene.add_body`."""

    velocity: Pair
    angular_velocity: float
    kind: Kind
    density: float
    friction: float
    restitution: float
    name: str | None
    drag: float
    angular_drag: float
    gravity_scale: float
    fixed_rotation: bool
    group: int | str | None
    sensor: bool
    solid: bool
    waiting: bool
    z_order: float
    opacity: float
    scale: float


class Order(NamedTuple):
    """The bodies from back to front."""

    bodies: list[Body]
    slots: NDArray[np.int32]
    cast: Cast


class Saved(NamedTuple):
    slots: dict[Body, int]
    z_orders: dict[Body, float]
    attached: dict[Body, tuple[Handle, ...]]


def _shape_of(art: Art) -> physics.Shape:
    collider = art._collider
    if (shape := _SHAPES.get(collider)) is None:
        shape = _SHAPES[collider] = physics.Shape(collider)
    return shape


class Bodies:
    _order: Order | None

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._groups: dict[int | str | None, int] = {None: 0}
        self.load(Saved({}, {}, {}))

    def add(
        self, art: Art, position: Pair | None, angle: float, options: BodyOptions, *, split: bool
    ) -> list[Body]:
        """Nothing is added unless all is in order."""
        checks.instance("art", art, Art)
        place = art._origin if position is None else checks.pair("position", position)
        angle = check_angle("angle", angle)
        rest: dict[str, Any] = dict(options)
        velocity = checks.pair("velocity", rest.pop("velocity", (0, 0)))
        spin = checks.number("angular_velocity", rest.pop("angular_velocity", 0))
        z_order = checks.number("z_order", rest.pop("z_order", 0))
        if (name := rest.pop("name", None)) is not None:
            checks.instance("name", name, str)
        settings = self._settings(rest)
        parts = [(part, _shape_of(part)) for part in (art.parts if split else [art])]

        scene, added = self._scene, []
        for part, shape in parts:
            body = Body.__new__(Body)
            body._scene, body._id, body._art = scene, scene._new_id(), part
            body._name = part.name if name is None else name
            offset = (part._origin - art._origin).rotated(angle) * settings.scale if split else Vec2(0, 0)
            slot = self.slots[body] = scene._world.add_body(body._id, shape, settings)
            scene._world.place(slot, *(place + offset), angle)
            scene._world.set_velocity(slot, *velocity, spin)
            self.by_id[body._id] = body
            self.set_z_order(body, z_order)
            added.append(body)
        return added

    def _settings(self, options: dict[str, Any]) -> physics.BodySettings:
        settings = physics.BodySettings()
        settings.kind = check_kind("kind", options.pop("kind", "dynamic"))
        settings.group = self.group_number(options.pop("group", None))
        settings.restitution = 0.1
        for name, value in options.items():
            if name not in _CORE_CHECKS:
                raise TypeError(
                    f"A body has no option {name!r}.{_hint(name, list(BodyOptions.__annotations__))}"
                )
            setattr(settings, name, _CORE_CHECKS[name](name, value))
        return settings

    def remove(self, body: Body) -> None:
        for handle in self.attached.get(body, ()):
            handle.remove()
        self.attached.pop(body, None)
        self._scene._world.remove_body(self.slots.pop(body))
        self.z_orders.pop(body, None)
        self._scene._events.forget(body)
        del self.by_id[body._id]
        self.forget_order()

    def attach(self, body: Body, handle: Handle) -> None:
        """Have the handle removed with the body."""
        self.attached[body] = (*(each for each in self.attached.get(body, ()) if not each.removed), handle)

    def named(self, name: str) -> Body:
        checks.instance("name", name, str)
        for body in self.slots:
            if body._name == name:
                return body
        names = [body._name for body in self.slots if body._name]
        raise KeyError(f"No body is named {reprlib.repr(name)}.{_hint(name, names)}")

    def group_number(self, group: Any) -> int:
        if group is not None and not isinstance(group, str):
            try:
                group = checks.integer("group", group, low=-(2**63), high=2**63)
            except TypeError:
                raise TypeError(
                    f"group must be a word, a whole number or None, not {reprlib.repr(group)}"
                ) from None
        return self._groups.setdefault(group, len(self._groups))

    def group_named(self, number: int) -> int | str | None:
        return list(self._groups)[number]

    def set_z_order(self, body: Body, z_order: float) -> None:
        if z_order or body in self.z_orders:
            self.z_orders[body] = z_order
        self.forget_order()

    def front_first(self, bodies: list[Body]) -> list[Body]:
        return sorted(bodies, key=lambda body: (self.z_orders.get(body, 0), body._id), reverse=True)

    def all_slots(self) -> NDArray[np.int32]:
        return np.fromiter(self.slots.values(), np.int32, len(self.slots))

    def order(self) -> Order:
        if self._order is None:
            bodies = self.front_first(list(self.slots))[::-1]
            slots = np.array([self.slots[body] for body in bodies], np.int32)
            masses = np.empty((len(bodies), 2))
            self._scene._world.read_masses(slots, masses)
            ids = np.array([body._id for body in bodies], np.int64)
            arts, names = (
                tuple(artwork_of(body._art) for body in bodies),
                tuple(body._name for body in bodies),
            )
            self._order = Order(bodies, slots, Cast(ids, arts, names, masses[:, 0], masses[:, 1]))
        return self._order

    def forget_order(self) -> None:
        self._order = None

    def save(self) -> Saved:
        return Saved(self.slots.copy(), self.z_orders.copy(), self.attached.copy())

    def load(self, saved: Saved) -> None:
        self.slots = saved.slots.copy()
        self.z_orders = saved.z_orders.copy()
        self.attached = saved.attached.copy()
        self.by_id = {body._id: body for body in self.slots}
        self.forget_order()


def _hint(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word[:100], known, 1)
    return f" Did you mean {close[0]!r}?" if close else ""
