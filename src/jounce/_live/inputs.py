"""Input in the one form that every view gives it."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from jounce._base.vec2 import Vec2

Action: TypeAlias = Literal["press", "move", "release"]


class Touch(NamedTuple):
    """The mouse, a pen or a finger."""

    id: int
    action: Action
    place: Vec2  # From (0, 0) at the picture's top left to (1, 1) at its bottom right.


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
