"""Callbacks, and their delivery between steps."""

from __future__ import annotations

import heapq
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from jounce._base import checks
from jounce._base.vec2 import Vec2
from jounce._scene.body import Body, check_member

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_TOUCHES = ("collision", "separation", "enter", "leave")  # In the order of the core's EventType.
_BREAK = len(_TOUCHES)
_ABOUT_BODIES = (*_TOUCHES, "break", "click", "pointer")
EVENTS = ("step", *_ABOUT_BODIES, "key", "text")


@dataclass(frozen=True)
class Collision:
    """Two bodies began or ceased to touch, or one entered or left a sensor."""

    a: Body
    """The body that the callback was added for, if it was for one. Otherwise a sensor comes first."""
    b: Body | None
    """The other body, or None for a wall."""
    point: Vec2
    """Where they met. When they part, or at a sensor, it is a body's centre of mass."""
    normal: Vec2
    """The unit vector from `a` towards `b`."""
    speed: float
    """How fast they were approaching, in px/s; 0 when they part."""


class Listener:
    """A callback that was added with `Scene.on`, `Scene.at` or `FrameLoop.add_listener`."""

    _scene: Scene
    _id: int
    _event: str
    _callback: Callable[[Any], object]
    _body: Body | None
    # Whether snapshots decide if it is there. What the program itself adds or removes stays that way.
    _rewinds: bool
    _cancelled: bool

    def __init__(self) -> None:
        raise TypeError("Make a listener with Scene.on or Scene.at.")

    def remove(self) -> None:
        """Stop calling it. Doing so twice is harmless."""
        with self._scene._lock:
            self._scene._events.remove(self)


def _is_outdated(listener: Listener, payload: Any) -> bool:
    """A meeting is not reported once an earlier callback has removed one of its bodies."""
    return listener._event in ("collision", "enter") and any(
        body and body.removed for body in (payload.a, payload.b)
    )


class Saved(NamedTuple):
    listeners: tuple[Listener, ...]
    timers: tuple[tuple[int, float, int, Listener], ...]
    pending: tuple[tuple[Listener, Any], ...]
    gone: dict[int, Body]


class Events:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.in_use = False
        self.delivering = False
        self._listeners: dict[str, dict[Listener, None]] = {event: {} for event in (*EVENTS, "at")}
        self._timers: list[tuple[int, float, int, Listener]] = []
        self.pending: deque[tuple[Listener, Any]] = deque()
        self._gone: dict[int, Body] = {}  # Removed since the last step; their partings are still to come.

    @property
    def has_timers(self) -> bool:
        return bool(self._listeners["at"])

    def on(self, event: str, callback: Callable[[Any], object], body: Body | None) -> Listener:
        checks.choice("event", event, EVENTS)
        if body is not None and event not in _ABOUT_BODIES:
            raise ValueError(f"A {event!r} event is about no body, so body must be None")
        listener = self._add(
            event, callback, None if body is None else check_member("body", body, self._scene)
        )
        self._ask_for_touches()
        return listener

    def at(self, time: float, callback: Callable[[Scene], object]) -> Listener:
        time = checks.number("time", time, low=0)
        listener = self._add("at", callback, None)
        step = math.ceil(time * self._scene.step_rate - 1e-6)
        heapq.heappush(self._timers, (step, time, listener._id, listener))
        return listener

    def _add(self, event: str, callback: Callable[[Any], object], body: Body | None) -> Listener:
        listener = Listener.__new__(Listener)
        listener._callback = checks.function("callback", callback)
        listener._scene, listener._id, listener._event, listener._body = (
            self._scene,
            self._scene._new_id(),
            event,
            body,
        )
        listener._rewinds, listener._cancelled = self.delivering or event == "at", False
        self._listeners[event][listener] = None
        self.in_use = True
        return listener

    def remove(self, listener: Listener) -> None:
        self._listeners[listener._event].pop(listener, None)
        listener._cancelled |= not self.delivering and not listener._rewinds
        self._ask_for_touches()

    def forget(self, body: Body) -> None:
        if any(self._listeners[event] for event in _ABOUT_BODIES):
            self._gone[body._id] = body

    def _ask_for_touches(self) -> None:
        self._scene._world.report_touches(any(self._listeners[event] for event in _TOUCHES))

    def emit(self, event: str, payload: Any) -> None:
        """Deliver a view's input."""
        with self._scene._lock:
            self._queue(event, payload, (getattr(payload, "body", None),))
            self.deliver()

    def _queue(self, event: str, payload: Any, bodies: tuple[Body | None, ...] = ()) -> None:
        for listener in self._listeners[event]:
            if listener._body is None or listener._body in bodies:
                self.pending.append((listener, payload))

    def before_step(self, steps: int) -> None:
        """Deliver what a failed callback left, and the timers that were added when they were already due."""
        if self._timers:
            self._queue_timers(steps)
        if self.pending:
            self.deliver()

    def collect(self) -> None:
        """Queue what the core has reported."""
        scene = self._scene
        for type_, first, second, x, y, normal_x, normal_y, speed in scene._world.take_events():
            if type_ == _BREAK:
                joint: Any = scene._handles.pop(first)
                self._queue("break", joint, (joint.a, joint.b))
                continue
            a, b = (scene._bodies.by_id.get(id_) or self._gone.get(id_) for id_ in (first, second))
            if a is None:
                continue
            for listener in self._listeners[_TOUCHES[type_]]:
                if listener._body in (None, a):
                    self.pending.append(
                        (listener, Collision(a, b, Vec2(x, y), Vec2(normal_x, normal_y), speed))
                    )
                elif b is not None and listener._body is b:
                    self.pending.append(
                        (listener, Collision(b, a, Vec2(x, y), Vec2(-normal_x, -normal_y), speed))
                    )

    def after_step(self, steps: int) -> None:
        if self._listeners["step"]:
            self._queue("step", self._scene)
        gone = self._gone.copy()
        self.before_step(steps)
        if gone:
            self._drop_listeners_of(gone)

    def _drop_listeners_of(self, gone: dict[int, Body]) -> None:
        self._gone = {id_: body for id_, body in self._gone.items() if id_ not in gone}
        for event in _ABOUT_BODIES:
            for listener in [each for each in self._listeners[event] if each._body and each._body.removed]:
                if listener._body and listener._body._id in gone:
                    del self._listeners[event][listener]

    def _queue_timers(self, steps: int) -> None:
        while self._timers and self._timers[0][0] <= steps:
            self.pending.append((heapq.heappop(self._timers)[-1], self._scene))

    def deliver(self) -> None:
        """If a callback raises, the rest wait for the next step."""
        if self.delivering:
            return
        self.delivering = True
        try:
            while self.pending:
                listener, payload = self.pending.popleft()
                if listener in self._listeners[listener._event] and not _is_outdated(listener, payload):
                    self._listeners["at"].pop(listener, None)
                    listener._callback(payload)
        finally:
            self.delivering = False

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "delivering": False}

    def _all(self) -> list[Listener]:
        return [listener for listeners in self._listeners.values() for listener in listeners]

    def save(self) -> Saved:
        return Saved(tuple(self._all()), tuple(self._timers), tuple(self.pending), self._gone.copy())

    def load(self, saved: Saved) -> None:
        kept = {each for each in saved.listeners if not each._cancelled}
        kept.update(
            each for each in self._all() if not each._rewinds and not (each._body and each._body.removed)
        )
        self._listeners = {event: {} for event in self._listeners}
        for listener in sorted(kept, key=lambda each: each._id):
            self._listeners[listener._event][listener] = None
        self._timers, self.pending, self._gone = list(saved.timers), deque(saved.pending), saved.gone.copy()
        self._ask_for_touches()
