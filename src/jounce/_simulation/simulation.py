"""A world, its clock, its ids and its lock, and the systems that act on them."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, TypeVar, cast

from jounce._base.color import Color
from jounce._base.errors import JounceError
from jounce._base.vec2 import Vec2
from jounce._core import edits
from jounce._core.engine import Edit, Engine
from jounce._frames.still import Still, View
from jounce._simulation.system import Canvas, Entity, System

T = TypeVar("T")
S = TypeVar("S", bound=System[Any])

ROUNDING = 1e-6  # Of a step. Sixty advances of 1/60 s are sixty steps, not sixty-one.
# The command sets it while it builds a script's scene, for --seed.
imposed_seed: ContextVar[int] = ContextVar("imposed_seed")
_REWOUND = ("size", "gravity", "background", "hint", "steps", "_lead")


@dataclass
class Saved:
    simulation: Simulation
    time: float
    attributes: dict[str, Any]
    engine: Engine
    systems: list[Any]


@dataclass
class Take:
    """What one call of a user's function did."""

    owner: Entity
    step: int
    first_id: int  # Those from here on are its own.
    last_id: int = 0
    edits: list[Edit] = field(default_factory=list)
    added: list[Entity] = field(default_factory=list)
    removed: set[Entity] = field(default_factory=set)
    has_looked: bool = False  # At something that a visitor to a page could have moved.
    read: set[int] = field(default_factory=set)  # Things whose place it read, and that physics does not move.
    has_restored: bool = False  # It asked to, and was not obeyed.


class Simulation:
    """Callers hold `lock`. `simulation[Bodies]` is its system of that class."""

    front: Any  # The scene, for users' callbacks.
    size: Vec2
    gravity: Vec2
    background: Color | None
    hint: str | None = None

    def __init__(
        self, systems: Sequence[type[System[Any]]], seed: int, step_rate: float, sleep: bool, threads: int
    ) -> None:
        self.lock = threading.RLock()
        self.seed, self.step_rate, self.threads = imposed_seed.get(seed), step_rate, threads
        self.engine = Engine(step_rate, sleep, threads, self.seed % 2**64)
        self.world = self.engine.world  # For reading. Every change is an edit.
        self.steps = 0
        self.is_in_callback = False
        self.is_in_step = False  # A Force is being called.
        self.takes: list[Take] | None = None  # They are kept only while a page is rehearsed.
        self.take: Take | None = None
        self._is_catching_up = False
        self._lead = 0.0  # The fraction of a step by which the steps are ahead of `advance`'s clock.
        self._last_hidden_id = 0
        self._systems = {kind: kind(self) for kind in systems}
        self._draw = self._hooks(self._systems.values(), "draw")
        # A system is stepped only once it has had a member, so that a bare step is quick.
        self._used: set[System[Any]] = set()
        self._before_step: list[Callable[[], None]] = []
        self._after_step: list[Callable[[], None]] = []
        # By their hosts' ids. Were they kept in the hosts, pickling a chain would recurse along it.
        self._guests: dict[int, dict[int, Entity]] = {}

    def __getitem__(self, kind: type[S]) -> S:
        return cast(S, self._systems[kind])

    @property
    def time(self) -> float:
        return self.steps / self.step_rate

    def new_id(self, *, hidden: bool = False) -> int:
        """None is used twice, even after a snapshot. Hidden ones leave no gaps in those that exports show."""
        if hidden:
            self._last_hidden_id -= 1
            return self._last_hidden_id
        return self.engine.new_id()

    def edit(self, edit: Edit) -> None:
        if self._is_catching_up:
            return
        self.require_between_steps()
        if self.take:
            self.take.edits.append(edit)
        if gone := self.engine.apply(edit):
            self._catch_up(gone)

    def require_between_steps(self) -> None:
        if self.is_in_step:
            raise JounceError(
                "The function of a Force runs within a step, so it cannot change or save its scene."
            )

    def call(self, owner: Entity, function: Callable[[Any], T], argument: Any) -> T:
        """Call a user's function."""
        if self.takes is None or self.take:
            return function(argument)
        self.take = take = Take(owner, self.steps, self.engine.last_id + 1)
        try:
            return function(argument)
        finally:
            self.take, take.last_id = None, self.engine.last_id
            self.takes.append(take)

    def note_look(self) -> None:
        if self.take:
            self.take.has_looked = True

    def note_read(self, entity: Entity) -> None:
        if self.take:
            self.take.read.add(entity.id)

    def forget_looks(self) -> None:
        """What the function has done so far is worth replaying, wherever a visitor has put things."""
        if self.take:
            self.take.has_looked, self.take.read = False, set()

    def resize(self, size: Vec2) -> None:
        self.size = size
        self.edit(edits.resize(size))

    def set_gravity(self, gravity: Vec2) -> None:
        self.gravity = gravity
        self.edit(edits.set_gravity(gravity))

    def paint(self, background: Color | None, backdrop: int = -1) -> None:
        """`backdrop` is the look that a page draws a gradient with."""
        self.background = background
        shows = background is not None and (backdrop < 0 or background.alpha == 255)
        self.edit(edits.paint(background.packed if background and shows else 0, backdrop))

    def use(self, system: System[Any]) -> None:
        if system not in self._used:
            self._used.add(system)
            used = [each for each in self._systems.values() if each in self._used]
            self._before_step = self._hooks(reversed(used), "before_step")
            self._after_step = self._hooks(used, "take_reports") + self._hooks(used, "after_step")

    def guests_of(self, host: Entity) -> list[Entity]:
        return list(self._guests.get(host.id, {}).values())

    def sign_in(self, entity: Entity) -> None:
        if self.take:
            self.take.added.append(entity)
        for host in entity.hosts:
            self._guests.setdefault(host.id, {})[entity.id] = entity

    def sign_out(self, entity: Entity) -> None:
        if self.take:
            self.take.removed.add(entity)
        self._guests.pop(entity.id, None)
        for host in entity.hosts:
            del self._guests[host.id][entity.id]
        for system in self._systems.values():
            system.note_removal(entity)

    def step(self) -> None:
        self.require_between_steps()
        if self.is_in_callback:
            raise JounceError("A callback cannot step its scene: it runs between two steps.")
        self._lead = 0.0
        for begin in self._before_step:
            begin()
        gone = self.engine.step()
        self.steps += 1
        if gone:
            self._catch_up(gone)
        for finish in self._after_step:
            finish()

    def advance(self, seconds: float) -> None:
        due = seconds * self.step_rate - self._lead
        steps = max(0, math.ceil(due - ROUNDING))
        for _ in range(steps):
            self.step()
        self._lead = steps - due if steps - due > ROUNDING else 0.0

    def is_at_rest(self) -> bool:
        self.note_look()
        return all(system.is_at_rest() for system in self._systems.values()) and self.engine.is_at_rest()

    def draw(self) -> Still:
        canvas = Canvas(self.time - self._lead / self.step_rate, self._lead)
        for draw in self._draw:
            draw(canvas)
        layers = tuple([layer for _, layer in sorted(canvas.layers, key=itemgetter(0))])
        center, zoom = self.engine.view(canvas.time)
        return Still(canvas.time, self.size, self.background, View(Vec2(*center), zoom), self.gravity, layers)

    def save(self) -> Saved:
        self.require_between_steps()
        attributes = {name: getattr(self, name) for name in _REWOUND}
        systems = [system.save() for system in self._systems.values()]
        return Saved(self, self.time, attributes, self.engine.copy(), systems)

    def load(self, saved: Saved) -> None:
        self.require_between_steps()
        if saved.simulation is not self:
            raise ValueError("The snapshot was taken of another scene")
        if self.take:  # A rehearsal must do as the page will.
            self.take.has_restored = True
            return
        vars(self).update(saved.attributes, _guests={})
        self.engine.assign(saved.engine)
        for system, state in zip(self._systems.values(), saved.systems, strict=True):
            system.load(state)

    def _catch_up(self, gone: list[int]) -> None:
        """Remove the entities of what the core has ended or removed. It need not be told of that."""
        self._is_catching_up = True
        try:
            for id_ in gone:
                for system in self._used:
                    if entity := system.members.get(id_):
                        entity.remove()
        finally:
            self._is_catching_up = False

    @staticmethod
    def _hooks(systems: Iterable[System[Any]], name: str) -> list[Callable[..., None]]:
        return [
            getattr(each, name) for each in systems if getattr(type(each), name) is not getattr(System, name)
        ]

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            return {
                **vars(self),
                "engine": self.engine.copy(),
                **dict.fromkeys(("lock", "world", "take", "takes")),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock(), world=state["engine"].world, is_in_callback=False)
