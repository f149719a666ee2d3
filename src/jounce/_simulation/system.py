"""The protocol that all systems share, and the one lifecycle of all that they hold."""

from __future__ import annotations

import contextlib
import enum
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from jounce._base.errors import RemovedError
from jounce._core import edits
from jounce._frames.layers import Layer

if TYPE_CHECKING:
    from jounce._simulation.simulation import Simulation


class Depth(enum.IntEnum):
    """The order of drawing, from back to front."""

    BEHIND = enum.auto()
    BODIES = enum.auto()
    PARTICLES = enum.auto()
    IN_FRONT = enum.auto()
    LABELS = enum.auto()


@dataclass
class Canvas:
    """A frame in the making."""

    time: float
    lag: float  # The fraction of a step by which `time` is before the simulation's.
    layers: list[tuple[Depth, Layer]] = field(default_factory=list)
    # From back to front, with their z-orders. Each goes behind the bodies that have the same.
    among_bodies: list[tuple[float, Layer]] = field(default_factory=list)


class Entity:
    """What a handle stands for. Snapshots share its attributes, so replace them rather than change them."""

    front: Any = None  # The handle, for users' callbacks.
    system: System[Any] | None = None  # None until it is added.
    simulation: Simulation
    id = 0

    @property
    def hosts(self) -> tuple[Entity, ...]:
        """Those with which it is removed."""
        return ()

    @property
    def lock(self) -> contextlib.AbstractContextManager[object]:
        return self.simulation.lock if hasattr(self, "simulation") else contextlib.nullcontext()

    @property
    def removed(self) -> bool:
        return self.system is not None and self.id not in self.system.members

    def require(self) -> None:
        if self.removed:
            raise RemovedError(self.removal_message())

    def removal_message(self) -> str:
        return f"The {type(self.front).__name__} was removed from its scene."

    def remove(self) -> None:
        if self.system is not None and not self.removed:
            self.system.remove(self)

    def change(self, name: str, value: Any) -> None:
        self.require()
        setattr(self, name, value)
        if self.system is not None:
            self.apply()

    def apply(self) -> None:
        """Act on its attributes: it has been added, or one has changed."""

    def leave(self) -> None:
        """Undo that: it has been removed."""
        self.simulation.edit(edits.remove(self.id))


E = TypeVar("E", bound=Entity)


class System(Generic[E]):
    """One side of a simulation. It overrides what it needs, and is listed in `systems.py`."""

    hides_ids: ClassVar[bool] = False

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.members: dict[int, E] = {}  # By id, in the order in which they were added.

    def add(self, entity: E, id_: int = 0) -> None:
        entity.require()
        self.simulation.require_between_steps()
        if entity.system is not None:
            raise ValueError(f"The {type(entity.front).__name__} is already in a scene")
        entity.system, entity.simulation = self, self.simulation
        entity.id = id_ or self.simulation.new_id(hidden=self.hides_ids)
        self.members[entity.id] = entity
        self.simulation.use(self)
        self.simulation.sign_in(entity)
        entity.apply()

    def remove(self, entity: E) -> None:
        self.simulation.require_between_steps()
        for guest in self.simulation.guests_of(entity):
            guest.remove()
        del self.members[entity.id]
        self.simulation.sign_out(entity)
        entity.leave()

    def note_removal(self, entity: Entity) -> None:
        """An entity of any system has been removed."""

    def before_step(self) -> None:
        pass

    def take_reports(self) -> None:
        """Catch up with what the core did in a step, before any system's `after_step` can fail."""

    def after_step(self) -> None:
        pass

    def is_at_rest(self) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        pass

    def save(self) -> Any:
        return [(entity, vars(entity).copy()) for entity in self.members.values()]

    def load(self, saved: Any) -> None:
        """The engine has been put back already."""
        # At once, since other threads ask whether an entity is removed without the lock.
        self.members = {entity.id: entity for entity, _ in saved}
        for entity, attributes in saved:
            entity.__dict__ = attributes.copy()
            self.simulation.sign_in(entity)
