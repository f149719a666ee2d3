"""Reading what a page sends. Nothing in it is trusted."""

from __future__ import annotations

import json
from typing import Any, NamedTuple, TypeAlias

from jounce._base import checks
from jounce._live.controls import PAGE_COMMANDS
from jounce._live.inputs import Command, Input, Key, LetGo, Text, Tilt, Touch

MAX_BYTES = 1024
MAX_TEXT = 64  # Characters in one message.
MAX_WIDTH = 8192
_FARTHEST = 100  # In pictures: how far outside a dragging pointer may be.


class Seen(NamedTuple):
    """The last frame that a page has had, and how many pixels wide it draws: 0 when it is out of sight."""

    frame: int
    width: int


class Aimed(NamedTuple):
    """A touch, and the number of the frame that was on show, with the share of the way to the next."""

    touch: Touch
    moment: float


Message: TypeAlias = Input | Seen | Aimed


def parse_message(message: object) -> Message:
    """Read one JSON text. Anything that the player would not send raises `ValueError`, and nothing else."""
    if not isinstance(message, str) or len(message) > MAX_BYTES:
        raise ValueError(f"a message must be text of at most {MAX_BYTES} bytes")
    try:
        return _read(json.loads(message))
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def _read(message: Any) -> Message:
    match message:
        case ["seen", frame, width]:
            return Seen(checks.integer("frame", frame), checks.integer("width", width, high=MAX_WIDTH))
        case ["touch", number, "press" | "move" | "release" | "cancel" as action, x, y, reach, moment]:
            number = checks.integer("id", number, low=-(2**53), high=2**53)
            place = checks.pair("place", (x, y), limit=_FARTHEST)
            touch = Touch(number, action, place, checks.number("reach", reach, low=0, high=1))
            return Aimed(touch, checks.number("moment", moment, low=0, high=2**31))
        case ["key", code, name, bool(pressed), list(modifiers), bool(repeat)]:
            held = frozenset(checks.choice("modifier", word, ("shift", "ctrl", "alt")) for word in modifiers)
            return Key(_characters("code", code), _characters("key", name), pressed, held, repeat)
        case ["text", text]:
            return Text(_characters("text", text))
        case ["tilt", x, y]:
            return Tilt(checks.pair("tilt", (x, y), limit=1))
        case ["command", name]:
            return Command(checks.choice("command", name, PAGE_COMMANDS))
        case ["let go"]:
            return LetGo()
    raise ValueError("the message is of no known form")


def _characters(name: str, value: Any) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_TEXT:
        raise ValueError(f"{name} must have 1 to {MAX_TEXT} characters")
    if any(c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in value):
        raise ValueError(f"{name} must have no control character or lone surrogate")
    return value
