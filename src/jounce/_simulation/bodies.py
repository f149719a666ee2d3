"""The system of bodies."""

from __future__ import annotations

import bisect
import copy
import weakref
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import Art, art_of, artwork_of
from jounce._art.artwork import Artwork, fit_colliders
from jounce._base.notice import notice
from jounce._base.vec2 import Vec2
from jounce._core import edits, physics, soft
from jounce._frames.layers.bodies import BODY_STATE, BodyLayer, Cast, states_of
from jounce._frames.shadow import Shadow
from jounce._geometry.collider import Collider
from jounce._geometry.mesh import Mesh
from jounce._simulation.body import BodyEntity
from jounce._simulation.layers import Layers
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Canvas, Depth, System
from jounce._sound.choice import Sound

_SHAPES: weakref.WeakKeyDictionary[Collider | Mesh, physics.Shape] = weakref.WeakKeyDictionary()


class Look(NamedTuple):
    """What a page or an action must know of a body besides its physics."""

    art: Artwork  # What is drawn.
    name: str | None = None
    link: str | None = None
    sound: Sound | None = None
    shadow: Shadow | None = None
    solid: Artwork | None = None  # What collides, if `art` is a picture over it.
    mesh: Mesh | None = None  # Of what collides, if it is soft.

    def of_fragment(self, piece: Artwork) -> Look:
        mesh = piece.mesh if self.mesh else None
        return Look(piece, piece.name, sound=self.sound, shadow=self.shadow, mesh=mesh)

    def body(self, z_order: float) -> BodyEntity:
        art, picture = art_of(self.solid or self.art), art_of(self.art) if self.solid else None
        return BodyEntity(
            art, self.name, z_order, self.link, self.sound, self.shadow, picture, is_soft=bool(self.mesh)
        )


def shape_of(art: Artwork, is_soft: bool = False, is_rough: bool = False) -> physics.Shape:
    mesh, collider = art.mesh if is_soft else None, art.collider_of(is_rough)
    if (shape := _SHAPES.get(mesh or collider)) is None:
        shape = _SHAPES[mesh or collider] = physics.Shape(collider, mesh)
        if mesh and mesh.coarseness > 2:
            notice(
                f"The art is too fine for one soft body, so it collides {mesh.coarseness} times as roughly "
                "as usual. add_parts would make each part soft by itself."
            )
    return shape


def weighed(settings: physics.BodySettings, art: Artwork, mass: float | None) -> physics.BodySettings:
    """With the density that gives it this mass."""
    if mass is None:
        return settings
    if not settings.scale:
        raise ValueError("A body whose scale is 0 cannot be given a mass")
    own = copy.copy(settings)
    own.density = mass / (art.collider.area * settings.scale * settings.scale)
    return own


def slots_of(bodies: Iterable[BodyEntity]) -> NDArray[np.int32]:
    return np.array([body.held_slot for body in bodies], np.int32)


def _back_to_front(bodies: Iterable[BodyEntity]) -> list[BodyEntity]:
    return sorted(bodies, key=lambda body: (body.z_order, body.id))


class Bodies(System[BodyEntity]):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._groups: dict[int | str | None, int] = {None: 0}  # The core's number for each.
        self.layers = Layers()
        self.may_change_mass = False  # In the core, as tweens make it do.
        self.looks: dict[Look, int] = {}  # The same. Only pages and actions add any.
        self.breakable: dict[int, None] = {}  # The looks that `actions.shatter` may meet.
        self.shards: set[int] = set()  # Those that it has made, which it does not break again.
        self._runs: dict[tuple[int, int], tuple[NDArray[np.int32], Cast]] = {}  # Of the drawing order.

    def place(
        self,
        places: dict[BodyEntity, Vec2],
        angle: float,
        settings: physics.BodySettings,
        mass: float | None = None,
    ) -> None:
        """Add these bodies: all, or none if one's art has no collider."""
        is_scenery = settings.kind is physics.Kind.static and not settings.solid
        for body in places:
            body.is_rough = is_scenery and not body.is_soft and not self.simulation.take
        if len(places) > 1:
            fit_colliders((artwork_of(body.art) for body in places), all(body.is_rough for body in places))
        shapes = [shape_of(artwork_of(body.art), body.is_soft, body.is_rough) for body in places]
        weights = [weighed(settings, artwork_of(body.art), mass) for body in places]
        for (body, position), shape, own in zip(places.items(), shapes, weights, strict=True):
            self.add(body)
            self.simulation.edit(edits.add_body(body.id, shape, own, position, angle, body.z_order))
            self._settle(body)
            if self.simulation.take:
                self.dress(body)

    def refine(self, body: BodyEntity) -> None:
        """Give the core its true collider, before anything depends on that."""
        if body.is_rough:
            self.simulation.edit(edits.reshape(body.id, shape_of(artwork_of(body.art))))
            body.change("is_rough", False)

    def adopt(self, body: BodyEntity, id_: int) -> None:
        """Take in a body that the core has added."""
        self.add(body, id_)
        self._settle(body)

    def number_of(self, look: Look, *, breakable: bool = False) -> int:
        number = self.looks.setdefault(look, len(self.looks))
        if breakable and number not in self.shards:
            self.breakable[number] = None
        return number

    @staticmethod
    def look_of(body: BodyEntity) -> Look:
        solid = artwork_of(body.art) if body.picture else None
        return Look(body.drawn, body.name, body.link, body.sound, body.shadow, solid, body.mesh)

    def dress(self, body: BodyEntity) -> int:
        """Tell the core its look, and return that."""
        is_breakable = body.settings.kind is not physics.Kind.static
        look = self.number_of(self.look_of(body), breakable=is_breakable)
        self.simulation.edit(edits.dress(body.id, look, None))
        body.looks += (look,) * (look not in body.looks)
        return look

    def worn_by(self, bodies: Iterable[BodyEntity]) -> list[int]:
        """The numbers of the looks that they have now, or have had."""
        return [number for body in bodies for number in (self.number_of(self.look_of(body)), *body.looks)]

    def restyle(self, body: BodyEntity, name: str, value: Any) -> None:
        """Change a part of its look."""
        if getattr(body, name) != value:
            body.change(name, value)
            self._forget_lists()
        if self.simulation.take:
            self.dress(body)

    def reshape(self, body: BodyEntity, art: Art) -> None:
        shape = shape_of(artwork_of(art), body.is_soft, body.is_rough)
        if shape is not shape_of(artwork_of(body.art), body.is_soft, body.is_rough):
            self.simulation.edit(edits.reshape(body.id, shape))
            body.balance = None
        self.restyle(body, "art", art)

    def soften(self, body: BodyEntity, softness: float) -> None:
        if (is_soft := softness > 0) != body.is_soft:
            self.refine(body)
            self.simulation.edit(edits.reshape(body.id, shape_of(artwork_of(body.art), is_soft)))
            body.balance = None
            self.restyle(body, "is_soft", is_soft)
        self.configure(body, "softness", softness)

    def rebalance(self, body: BodyEntity, **changes: Any) -> None:
        """Change its collider's `centroid` or `moment`."""
        self.refine(body)
        balance = replace(body.balance or artwork_of(body.art).collider, **changes)
        self.simulation.edit(edits.reshape(body.id, physics.Shape(balance)))
        body.balance = balance
        self._forget_lists()

    def remove(self, entity: BodyEntity) -> None:
        super().remove(entity)
        self._forget_lists()

    def configure(self, body: BodyEntity, name: str, value: Any) -> None:
        """Change one of the core's settings."""
        before, after = body.settings, body.settings
        if getattr(before, name) == value:
            return
        if name in ("kind", "solid"):
            self.refine(body)
        setattr(after, name, value)
        self.simulation.edit(edits.configure(body.id, before, after))
        if name in ("kind", "density", "scale"):
            self._forget_lists()

    def release(self, body: BodyEntity, kind: physics.Kind, *, waits: bool) -> None:
        """End its planned motion."""
        self.simulation.edit(edits.release(body.id, kind, waits))
        self._forget_lists()

    def set_z_order(self, body: BodyEntity, z_order: float) -> None:
        body.change("z_order", z_order)
        self.simulation.edit(edits.dress(body.id, None, z_order))
        self._forget_lists()

    def group_number(self, group: int | str | None) -> int:
        return self._groups.setdefault(group, len(self._groups))

    def group_named(self, number: int) -> int | str | None:
        return list(self._groups)[number]

    def read(self, slots: NDArray[np.int32], lag: float = 0) -> NDArray[np.void]:
        """The states of these, at the fraction `lag` of a step before now."""
        self.simulation.note_look()
        rows = np.empty((len(slots), BODY_STATE.itemsize // 8))
        self.simulation.world.read(slots, lag, rows)
        return states_of(rows)

    def write(self, states: NDArray[np.void]) -> None:
        """Of all the bodies, set the poses and velocities that differ."""
        ids, old = np.array(list(self.members)), self.read(self.slots)
        for pair, number, write in [
            ("position", "angle", edits.place),
            ("velocity", "angular_velocity", edits.set_velocity),
        ]:
            changed = (states[pair] != old[pair]).any(axis=1) | (states[number] != old[number])
            columns = (column[changed].tolist() for column in (ids, states[pair], states[number]))
            for row in zip(*columns, strict=True):
                self.simulation.edit(write(*row))

    def with_ids(self, ids: Iterable[int]) -> list[BodyEntity]:
        """From front to back. Walls are left out."""
        self.simulation.note_look()
        return _back_to_front(self.members[id_] for id_ in ids if id_ in self.members)[::-1]

    def draw(self, canvas: Canvas) -> None:
        if self.may_change_mass:
            self._reweigh()
        bodies, start = self._drawing_order, 0
        for z_order, layer in canvas.among_bodies:
            stop = bisect.bisect_left(bodies, z_order, key=attrgetter("z_order"))
            if stop > start:
                self._draw_run(canvas, start, stop)
            canvas.layers.append((Depth.BODIES, layer))
            start = stop
        self._draw_run(canvas, start, len(bodies))

    def load(self, saved: Any) -> None:
        super().load(saved)
        self._forget_lists()

    @cached_property
    def slots(self) -> NDArray[np.int32]:
        return slots_of(self.members.values())

    @cached_property
    def _drawing_order(self) -> list[BodyEntity]:
        return _back_to_front(self.members.values())

    def _draw_run(self, canvas: Canvas, start: int, stop: int) -> None:
        if (start, stop) not in self._runs:
            self._runs[start, stop] = self._cast_of(self._drawing_order[start:stop])
        slots, cast = self._runs[start, stop]
        guises = self.simulation.engine.guises(slots, canvas.lag)
        bends = soft.bends(self.simulation.engine, slots, canvas.lag) if cast.meshes else None
        canvas.layers.append((Depth.BODIES, BodyLayer(cast, self.read(slots, canvas.lag), guises, bends)))

    def _cast_of(self, bodies: list[BodyEntity]) -> tuple[NDArray[np.int32], Cast]:
        slots = slots_of(bodies)
        ids = np.array([body.id for body in bodies], np.int64)
        arts, names = tuple(body.drawn for body in bodies), tuple(body.name for body in bodies)
        masses, inertias = self._masses(slots)
        cast = Cast(ids, arts, names, masses, inertias)
        if any(shadows := tuple(body.shadow for body in bodies)):
            cast = replace(cast, shadows=shadows, z_orders=tuple(body.z_order for body in bodies))
        if any(meshes := tuple(body.mesh for body in bodies)):
            cast = replace(cast, meshes=meshes)
        return slots, cast

    def _masses(self, slots: NDArray[np.int32]) -> NDArray[np.float64]:
        """A row of masses, and one of inertias."""
        masses = np.empty((len(slots), 2))
        self.simulation.world.read_masses(slots, masses)
        return masses.T

    def _reweigh(self) -> None:
        if not all(
            np.array_equal(self._masses(slots)[0], cast.masses) for slots, cast in self._runs.values()
        ):
            self._forget_lists()

    def _settle(self, body: BodyEntity) -> None:
        body.held_slot = self.simulation.engine.slot_of(body.id)
        self._forget_lists()

    def _forget_lists(self) -> None:
        vars(self).pop("slots", None)
        vars(self).pop("_drawing_order", None)
        self._runs = {}
