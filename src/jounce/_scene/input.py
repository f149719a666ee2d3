"""What a view tells a scene's callbacks about the keyboard, the mouse and fingers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from jounce._base.vec2 import Vec2
from jounce._scene.body import Body
from jounce._scene.front import Front, inside_of
from jounce._simulation.actions import Actions
from jounce._simulation.events import Events
from jounce._simulation.simulation import Simulation


@dataclass(frozen=True)
class KeyEvent:
    """A key went down or came up. A key that is held does not repeat."""

    key: str
    """The key's character in lower case, or a name such as "space", "enter", "backspace" or "left"."""
    pressed: bool = True
    """False when the key came up."""
    modifiers: frozenset[str] = frozenset()
    """Which of "shift", "ctrl" and "alt" are held. The Command key counts as "ctrl"."""


@dataclass(frozen=True)
class PointerEvent:
    """The mouse, a pen or a finger was pressed, moved or released."""

    position: Vec2
    """Where it is, in scene coordinates."""
    action: Literal["press", "move", "release"] = "move"
    """What it did."""
    pressed: bool = False
    """Whether it is down now."""
    body: Body | None = None
    """The body that it was pressed on, from the press to the release."""
    id: int = 0
    """Tells apart the pointers that are down at once: each takes the lowest free number."""


def keep_start(scene: Front[Simulation]) -> None:
    """A restart goes back to before any input."""
    with (simulation := inside_of(scene)).lock:
        simulation[Actions].before_step()


def emit(scene: Front[Simulation], event: str, payload: KeyEvent | PointerEvent | str) -> None:
    """Call the scene's listeners for this event."""
    simulation, body = inside_of(scene), None
    if isinstance(payload, PointerEvent):
        word, body = str(payload.action), inside_of(payload.body) if payload.body else None
    else:
        word = payload if isinstance(payload, str) else payload.key
    with simulation.lock:
        keep_start(scene)
        simulation[Events].emit(event, payload, body, word)
