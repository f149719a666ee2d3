"""The keys that work a view. None of them types a character."""

from __future__ import annotations

import json
from importlib import resources
from typing import NamedTuple

from jounce._live.inputs import Key


class Control(NamedTuple):
    command: str
    keys: str
    meaning: str
    repeats: bool = False


_PLAYERS = (resources.files("jounce._player") / "controls.json").read_text(encoding="utf-8")
_SHARED = tuple(Control(**fields) for fields in json.loads(_PLAYERS))
CONTROLS = (
    *_SHARED,
    Control("screenshot", "Ctrl+S", "Save a screenshot"),
    Control("record", "Ctrl+E", "Start or stop recording"),
    Control("escape", "Escape", "Close the help, or quit"),
)
# A page may be in other hands, so it neither writes files nor ends the program. Its help is its own affair.
PAGE_COMMANDS = tuple(control.command for control in _SHARED if control.command != "help")


def control_for(key: Key, controls: tuple[Control, ...]) -> Control | None:
    """Ctrl with Alt is no control: that is how Windows reports AltGr, which types characters."""
    if "alt" in key.modifiers:
        return None
    chord = f"ctrl+{key.name}" if "ctrl" in key.modifiers else key.name
    return next((control for control in controls if control.keys.lower() == chord), None)


def help_rows(tilt: bool) -> tuple[tuple[str, str], ...]:
    gestures = [("Drag", "Grab and throw"), *([("Arrow keys", "Tilt gravity")] if tilt else [])]
    return (*gestures, *((control.keys, control.meaning) for control in CONTROLS))
