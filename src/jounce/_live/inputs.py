"""Input in the one form that every view gives it."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from jounce._base.vec2 import Vec2
from jounce._frames.still import Still

Action: TypeAlias = Literal["press", "move", "release"]

# How far off a body may be and still be grabbed, in points of the screen. _player/pointers.js has the same.
MOUSE_REACH = 12
FINGER_REACH = 22
_IDLE_KEYS = ("shift", "ctrl", "alt", "meta", "tab", "escape", "f1")


class Touch(NamedTuple):
    """The mouse, a pen or a finger."""

    id: int
    action: Action | Literal["cancel"]  # A cancel is a release that is no click.
    place: Vec2  # From (0, 0) at the picture's top left to (1, 1) at its bottom right.
    reach: float = MOUSE_REACH / 800  # As a share of the picture's width.
    shown: Still | None = None  # What it was aimed at, if that was not the latest frame.


class Key(NamedTuple):
    """A key that went down, repeated or came up."""

    code: str  # Names the physical key, whose character may change while it is held.
    name: str
    pressed: bool
    modifiers: frozenset[str] = frozenset()
    repeat: bool = False


class Text(NamedTuple):
    """Characters that were typed."""

    text: str


class Tilt(NamedTuple):
    """Where a stick or a sensor says that down is. Length 0 is level, and 1 is all the way."""

    direction: Vec2


class Command(NamedTuple):
    """One of the controls."""

    name: str


class LetGo(NamedTuple):
    """The view lost the focus or went away, and will not say when its keys and pointers come up."""


Input: TypeAlias = Touch | Key | Text | Tilt | Command | LetGo


def is_play(event: Input) -> bool:
    """Whether somebody is playing, and not just passing over the view or leaving it for another."""
    match event:
        case Touch(action="press") | Text():
            return True
        case Key(pressed=True):
            return not event.modifiers and event.name not in _IDLE_KEYS
    return False
