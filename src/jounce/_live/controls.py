"""The keys that work a view. None of them types a character."""

from __future__ import annotations

from typing import NamedTuple

from jounce._live.inputs import Key


class Control(NamedTuple):
    command: str
    keys: str
    meaning: str
    repeats: bool = False
    in_page: bool = True  # A page may be in other hands, so it neither writes files nor ends the program.


CONTROLS = (
    Control("pause", "Ctrl+P", "Pause or play"),
    Control("step", "Ctrl+Right", "Take one step", repeats=True),
    Control("rewind", "Ctrl+Left", "Rewind", repeats=True),
    Control("restart", "Ctrl+R", "Restart"),
    Control("colliders", "Ctrl+K", "Show the colliders"),
    Control("meter", "Ctrl+F", "Show the frame rate"),
    Control("screenshot", "Ctrl+S", "Save a screenshot", in_page=False),
    Control("record", "Ctrl+E", "Start or stop recording", in_page=False),
    Control("help", "F1", "Show this help"),
    Control("quit", "Escape", "Quit", in_page=False),
)
PAGE_CONTROLS = tuple(control for control in CONTROLS if control.in_page)


def control_for(key: Key, controls: tuple[Control, ...]) -> Control | None:
    """Ctrl with Alt is no control: that is how Windows reports AltGr, which types characters."""
    if "alt" in key.modifiers:
        return None
    chord = f"ctrl+{key.name}" if "ctrl" in key.modifiers else key.name
    return next((control for control in controls if control.keys.lower() == chord), None)


def help_rows(controls: tuple[Control, ...], tilt: bool) -> tuple[tuple[str, str], ...]:
    gestures = [("Drag", "Grab and throw"), *([("Arrow keys", "Tilt gravity")] if tilt else [])]
    return (*gestures, *((control.keys, control.meaning) for control in controls))
