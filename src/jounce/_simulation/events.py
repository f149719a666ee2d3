"""Callbacks, and their delivery between steps."""

from __future__ import annotations

import heapq
import math
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from jounce._base.vec2 import Vec2
from jounce._core import physics
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity
from jounce._simulation.joints import Joints
from jounce._simulation.simulation import ROUNDING, Simulation
from jounce._simulation.system import Entity, System

TOUCHES = ("collision", "separation", "enter", "leave")
ABOUT_BODIES = (*TOUCHES, "break", "click", "pointer")
EVENTS = ("step", *ABOUT_BODIES, "key", "text")
TIMER = "at"


class Touch(NamedTuple):
    a: BodyEntity
    b: BodyEntity | None
    point: Vec2
    normal: Vec2
    speed: float
    impulse: float


@dataclass(eq=False)
class ListenerEntity(Entity):
    event: str
    callback: Callable[[Any], object]
    body: BodyEntity | None = None  # Not its host: it still hears of that body's last partings.
    only: str | None = None  # The one key, text or pointer action that it hears of.
    given: object = None  # The user's function or act, which `callback` may wrap.
    # Whether snapshots decide if it is there. What the program itself adds or removes stays that way.
    rewinds: bool = True
    cancelled: bool = False
    due: tuple[int, float] = 0, 0  # The step at which a timer goes off, and the time that it was set for.
    is_restless: bool = False  # A step listener that is known to set something going before long.

    def cancel(self) -> None:
        self.cancelled |= not self.simulation.is_in_callback and not self.rewinds
        self.remove()

    def wants(self, payload: Any) -> bool:
        """A meeting is not reported once an earlier callback has removed one of its bodies."""
        is_meeting = self.event in ("collision", "enter")
        return not self.removed and not (is_meeting and any(body and body.removed for body in payload[:2]))


class Events(System[ListenerEntity]):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._listeners: dict[str, dict[ListenerEntity, None]] = {event: {} for event in (*EVENTS, TIMER)}
        self._timers: list[tuple[int, float, int, ListenerEntity]] = []
        self._pending: deque[tuple[ListenerEntity, Any]] = deque()
        self._gone: dict[int, BodyEntity] = {}  # Removed since the last step; their partings are to come.
        self._collisions: list[physics.Event] | None = None  # Of the last step, if they are kept.

    def add(self, entity: ListenerEntity, id_: int = 0) -> None:
        entity.rewinds = self.simulation.is_in_callback or entity.event == TIMER
        super().add(entity, id_)
        self._listeners[entity.event][entity] = None
        self._ask_for_touches()

    def add_timer(self, timer: ListenerEntity, time: float) -> None:
        self.add(timer)
        step = math.ceil(time * self.simulation.step_rate - ROUNDING)
        timer.due = max(step, self.simulation.steps), time
        heapq.heappush(self._timers, (step, time, timer.id, timer))

    def remove(self, entity: ListenerEntity) -> None:
        super().remove(entity)
        del self._listeners[entity.event][entity]
        self._ask_for_touches()

    def has_key_listener(self, keys: Collection[str]) -> bool:
        """Whether one of these has a listener of its own."""
        return any(listener.only in keys for listener in self._listeners["key"])

    def keep_collisions(self) -> None:
        """From now on, for `take_collisions`."""
        self._collisions = []
        self.simulation.use(self)
        self._ask_for_touches()

    def take_collisions(self) -> list[physics.Event]:
        taken, self._collisions = self._collisions or [], []
        return taken

    def note_removal(self, entity: Entity) -> None:
        if isinstance(entity, BodyEntity) and any(self._listeners[event] for event in ABOUT_BODIES):
            self._gone[entity.id] = entity

    def emit(self, event: str, payload: Any, body: BodyEntity | None, word: str) -> None:
        """Deliver a view's input."""
        self._queue(event, payload, (body,), word)
        self._deliver()

    def before_step(self) -> None:
        """Deliver what a failed callback left, and the timers that were added when they were already due."""
        while self._timers and self._timers[0][0] <= self.simulation.steps:
            self._pending.append((heapq.heappop(self._timers)[-1], self.simulation.front))
        if self._pending:
            self._deliver()

    def take_reports(self) -> None:
        events = self.simulation.world.take_events()
        if self._collisions is not None:
            self._collisions = [event for event in events if event.type == "collision"]
        for event in events:
            self._hear(event)

    def after_step(self) -> None:
        self._queue("step", self.simulation.front)
        gone = self._gone.copy()
        self.before_step()
        if gone:
            self._gone = {id_: body for id_, body in self._gone.items() if id_ not in gone}
            for listener in list(self.members.values()):
                if listener.body and listener.body.id in gone and listener.body.removed:
                    listener.remove()

    def is_at_rest(self) -> bool:
        return not self._listeners[TIMER] and not any(each.is_restless for each in self._listeners["step"])

    def save(self) -> Any:
        return tuple(self.members.values()), tuple(self._timers), tuple(self._pending), self._gone.copy()

    def load(self, saved: Any) -> None:
        listeners, timers, pending, gone = saved
        kept = {each for each in listeners if not each.cancelled}
        kept.update(
            each for each in self.members.values() if not (each.rewinds or (each.body and each.body.removed))
        )
        super().load([(each, vars(each)) for each in sorted(kept, key=lambda each: each.id)])
        self._listeners = {event: {} for event in self._listeners}
        for listener in self.members.values():
            self._listeners[listener.event][listener] = None
        self._timers, self._pending, self._gone = list(timers), deque(pending), gone.copy()
        self._ask_for_touches()

    def _ask_for_touches(self) -> None:
        wanted = self._collisions is not None or any(self._listeners[event] for event in TOUCHES)
        self.simulation.world.report_touches(wanted)

    def _queue(
        self, event: str, payload: Any, bodies: Collection[BodyEntity | None] = (), word: str = ""
    ) -> None:
        for listener in self._listeners[event]:
            if (listener.body is None or listener.body in bodies) and listener.only in (None, word):
                self._pending.append((listener, payload))

    def _hear(self, event: physics.Event) -> None:
        if (name := event.type) == "break":
            joint = self.simulation[Joints].members[event.a]
            joint.remove()
            self._queue(name, joint.front, joint.hosts)
            return
        if not self._listeners[name]:
            return
        bodies = self.simulation[Bodies].members
        a, b = (bodies.get(id_) or self._gone.get(id_) for id_ in (event.a, event.b))
        if a is None:
            return
        for listener in self._listeners[name]:
            if listener.body in (None, a, b):
                touch = Touch(a, b, Vec2(*event.point), Vec2(*event.normal), event.speed, event.impulse)
                if b and listener.body is b:
                    touch = touch._replace(a=b, b=a, normal=-touch.normal)
                self._pending.append((listener, touch))

    def _deliver(self) -> None:
        """If a callback raises, the rest wait for the next step."""
        if self.simulation.is_in_callback:
            return
        self.simulation.is_in_callback = True
        try:
            while self._pending:
                listener, payload = self._pending.popleft()
                if listener.wants(payload):
                    if listener.event == TIMER:
                        listener.remove()
                    self.simulation.call(listener, listener.callback, payload)
        finally:
            self.simulation.is_in_callback = False
