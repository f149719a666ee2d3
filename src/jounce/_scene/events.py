"""Callbacks, and what they are given."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from jounce._base import checks
from jounce._base.vec2 import Vec2
from jounce._scene.action import Action, about, callback_of
from jounce._scene.body import Body, check_member
from jounce._scene.front import Front, inside_of, new_front
from jounce._simulation.events import ABOUT_BODIES, EVENTS, TIMER, TOUCHES, Events, ListenerEntity, Touch

# What browsers and other libraries call them.
_KEY_NAMES = {" ": "space", "spacebar": "space", "return": "enter", "esc": "escape", "control": "ctrl"}
_KEY_NAMES |= {"del": "delete", "cmd": "meta", "pgup": "pageup", "pgdn": "pagedown"}
_KEY_NAMES |= {f"arrow{way}": way for way in ("left", "right", "up", "down")}
_PAIRED = "(shift|control|ctrl|alt|meta|cmd)"
# A place on the keyboard, a chord, several words, or a control character.
_NO_KEY = re.compile(
    rf"(key|digit|numpad).+|{_PAIRED}(left|right)|(l|r|left|right){_PAIRED}|.+[-+ _].+|[\0-\x1f]"
)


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
    impulse: float = field(default=0, compare=False)
    """The momentum that passes between them along the normal, as if nothing else held them.

    `==` ignores it."""


class Listener(Front[ListenerEntity]):
    """A callback that was added with `Scene.on`, `Scene.at` or `FrameLoop.add_listener`."""

    def __init__(self) -> None:
        raise TypeError("Make a listener with Scene.on or Scene.at.")

    def remove(self) -> None:
        """Stop calling it. Doing so twice is harmless."""
        with self._inside.lock:
            self._inside.cancel()


def listen(
    events: Events,
    event: str,
    callback: Callable[[Any], object] | Action,
    body: Body | None,
    only: str | None,
) -> Listener:
    checks.choice("event", event, EVENTS)
    if body is not None and event not in ABOUT_BODIES:
        raise ValueError(f"A {event!r} event is about no body, so body must be None")
    subject = None if body is None else check_member("body", body, events.simulation)
    if body is not None and isinstance(callback, Action) and event not in TOUCHES:
        callback = about(callback, body)
    only = None if only is None else _check_only(event, only)
    listener = _listener(events, event, callback)
    listener.body, listener.only = subject, only
    events.add(listener)
    return new_front(Listener, listener)


def set_timer(events: Events, time: float, callback: Callable[[Any], object] | Action) -> Listener:
    events.add_timer(timer := _listener(events, TIMER, callback), time)
    return new_front(Listener, timer)


def _listener(events: Events, event: str, callback: Callable[[Any], object] | Action) -> ListenerEntity:
    if isinstance(callback, Action):
        if event == "break":
            raise ValueError("An action cannot answer a 'break' event: give a function")
        if inside_of(callback).needs_text and event != "text":
            raise ValueError(f"{callback!r} needs what was typed, so it can only answer a 'text' event")
        if inside_of(callback).deeds_for and event not in ABOUT_BODIES:
            raise ValueError(f"{callback!r} must be given what it acts on, since this event is about no body")
        return ListenerEntity(event, callback_of(callback, events.simulation), given=inside_of(callback))
    checks.function("callback", callback)
    return ListenerEntity(event, partial(_tell, callback) if event in TOUCHES else callback, given=callback)


def _check_only(event: str, only: str) -> str:
    if event == "pointer":
        return checks.choice("only", only, ["press", "move", "release"])
    if event not in ("key", "text"):
        raise ValueError(f"only is for 'key', 'text' and 'pointer' events, not for {event!r}")
    if not checks.instance("only", only, str):
        raise ValueError("only must not be empty")
    if event == "text":
        import regex

        if not regex.fullmatch(r"\X", only):
            raise ValueError(f"Text arrives one character at a time, so only cannot be {only!r}")
        return unicodedata.normalize("NFC", only)
    if _NO_KEY.fullmatch(key := only.lower()):
        raise ValueError(
            f"No key is called {only!r}. Give one character, or a name such as 'left' or 'enter'."
        )
    return _KEY_NAMES.get(key, key)


def _tell(callback: Callable[[Collision], object], touch: Touch) -> None:
    other = touch.b.front if touch.b else None
    callback(Collision(touch.a.front, other, touch.point, touch.normal, touch.speed, touch.impulse))
