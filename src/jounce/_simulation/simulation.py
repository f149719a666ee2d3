"""A world, its clock, its ids and its lock, and the systems that act on them."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, TypeVar, cast

from jounce._base.color import Color
from jounce._base.errors import JounceError
from jounce._base.vec2 import Vec2
from jounce._core import physics
from jounce._frames.still import Still
from jounce._simulation.system import Canvas, Entity, System

S = TypeVar("S", bound=System[Any])

ROUNDING = 1e-6  # Of a step. Sixty advances of 1/60 s are sixty steps, not sixty-one.
_REWOUND = ("size", "gravity", "background", "hint", "steps", "_lead")


@dataclass
class Saved:
    simulation: Simulation
    time: float
    attributes: dict[str, Any]
    world: physics.World
    systems: list[Any]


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
        self.seed, self.step_rate, self.threads = seed, step_rate, threads
        self.world = physics.World(step_rate, sleep, threads)
        self.steps = 0
        self.is_in_callback = False
        self.steps_systems = False  # Until one needs it, so that a bare step is quick.
        self._lead = 0.0  # The fraction of a step by which the steps are ahead of `advance`'s clock.
        self._last_id = self._last_hidden_id = 0
        self._systems = {kind: kind(self) for kind in systems}
        self._before_step = self._overriding("before_step")[::-1]
        self._after_step = self._overriding("take_reports") + self._overriding("after_step")
        self._draw = self._overriding("draw")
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
        self._last_id += 1
        return self._last_id

    def guests_of(self, host: Entity) -> list[Entity]:
        return list(self._guests.get(host.id, {}).values())

    def sign_in(self, entity: Entity) -> None:
        for host in entity.hosts:
            self._guests.setdefault(host.id, {})[entity.id] = entity

    def sign_out(self, entity: Entity) -> None:
        self._guests.pop(entity.id, None)
        for host in entity.hosts:
            del self._guests[host.id][entity.id]
        for system in self._systems.values():
            system.note_removal(entity)

    def step(self) -> None:
        if self.is_in_callback:
            raise JounceError("A callback cannot step its scene: it runs between two steps.")
        self._lead = 0.0
        if self.steps_systems:
            for begin in self._before_step:
                begin()
        self.world.step()
        self.steps += 1
        if self.steps_systems:
            for finish in self._after_step:
                finish()

    def advance(self, seconds: float) -> None:
        due = seconds * self.step_rate - self._lead
        steps = max(0, math.ceil(due - ROUNDING))
        for _ in range(steps):
            self.step()
        self._lead = steps - due if steps - due > ROUNDING else 0.0

    def is_at_rest(self) -> bool:
        return self.world.at_rest() and all(system.is_at_rest() for system in self._systems.values())

    def draw(self) -> Still:
        canvas = Canvas(self.time - self._lead / self.step_rate, self._lead)
        for draw in self._draw:
            draw(canvas)
        layers = tuple([layer for _, layer in sorted(canvas.layers, key=itemgetter(0))])
        return Still(canvas.time, self.size, self.background, canvas.view, self.gravity, layers)

    def save(self) -> Saved:
        attributes = {name: getattr(self, name) for name in _REWOUND}
        systems = [system.save() for system in self._systems.values()]
        return Saved(self, self.time, attributes, self.world.copy(), systems)

    def load(self, saved: Saved) -> None:
        if saved.simulation is not self:
            raise ValueError("The snapshot was taken of another scene")
        vars(self).update(saved.attributes, _guests={})
        self.world.assign(saved.world)
        for system, state in zip(self._systems.values(), saved.systems, strict=True):
            system.load(state)

    def _overriding(self, method: str) -> list[Callable[..., None]]:
        return [getattr(system, method) for kind, system in self._systems.items() if method in vars(kind)]

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            return {**vars(self), "lock": None, "world": self.world.copy(), "is_in_callback": False}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
