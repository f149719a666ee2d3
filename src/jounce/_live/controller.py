"""Turning the input of every view into pointers, tilt and the scene's callbacks."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jounce._base.checks import LIMIT
from jounce._base.vec2 import Vec2
from jounce._frames.still import Still
from jounce._live.inputs import Action, Key, Text, Tilt, Touch
from jounce._scene.front import inside_of
from jounce._scene.input import KeyEvent, PointerEvent, emit, keep_start
from jounce._scene.pointer import Hand
from jounce._simulation.events import Events

if TYPE_CHECKING:
    from jounce._scene.body import Body
    from jounce._scene.scene import Scene

_CLICK_SLACK = 0.75  # Of a pointer's reach: a press that strays further is a drag.
_MOST_HELD = 32  # Keys, and pointers, of one view.
_TILT_STRENGTH = 980.0  # In px/s², for a scene that has no gravity of its own.
_LEAST_TILT = 0.02  # A smaller change is a sensor's noise, which would keep every body awake.
_ARROWS = {"left": Vec2(-1, 0), "right": Vec2(1, 0), "up": Vec2(0, -1), "down": Vec2(0, 1)}
_LEVEL = Vec2(0.0, 0.0)


@dataclass
class _Hold:
    """A pointer that is down."""

    pointer: Hand
    number: int
    body: Body | None
    press: Touch
    place: Vec2
    position: Vec2
    strayed: bool = False


class Controller:
    """The hands on one scene. A `source` names a view, so that several can take part at once."""

    def __init__(self, scene: Scene, shown: Still, *, tilt: bool) -> None:
        self._scene = scene
        self._shown = shown
        self._may_tilt = tilt
        self._holds: dict[Hashable, dict[int, _Hold]] = {}
        self._pointers: weakref.WeakSet[Hand] = weakref.WeakSet()  # A snapshot can bring an old one back.
        self._keys: dict[Hashable, dict[str, str]] = {}
        self._tilts: dict[Hashable, Vec2] = {}
        self._tilt = _LEVEL
        self._level_gravity = self._tilted_gravity = scene.gravity

    def handle(self, source: Hashable, event: Touch | Key | Text | Tilt) -> None:
        match event:
            case Touch():
                self._touch(self._holds.setdefault(source, {}), event)
            case Key():
                self._key(self._keys.setdefault(source, {}), event)
            case Text():
                emit(self._scene, "text", event.text)
            case Tilt():
                self._tilts[source] = event.direction

    def let_go(self, source: Hashable) -> None:
        """Release all that a view holds."""
        self._tilts.pop(source, None)
        for hold in self._holds.pop(source, {}).values():
            self._release(hold)
        for name in self._keys.pop(source, {}).values():
            emit(self._scene, "key", KeyEvent(name, pressed=False))

    def withdraw(self) -> None:
        """Leave the scene with no pointer on it and with its own gravity. No callback runs."""
        for pointer in list(self._pointers):
            pointer.release()
        self._holds.clear()
        self.set_level_gravity(self.level_gravity)

    def follow(self, shown: Still) -> None:
        """Aim by this frame's camera from now on, and bring gravity up to date."""
        moved = shown.view != self._shown.view
        self._shown = shown
        if moved:
            for hold in self._every_hold():
                self._move(hold, hold.place)
        if self._may_tilt:
            self._apply_tilt()

    @property
    def level_gravity(self) -> Vec2:
        """The scene's gravity without the tilt."""
        gravity = self._scene.gravity
        return self._level_gravity if gravity == self._tilted_gravity else gravity

    def set_level_gravity(self, gravity: Vec2) -> None:
        self._tilt = _LEVEL
        self._level_gravity = self._tilted_gravity = gravity
        if self._scene.gravity != gravity:
            self._scene.gravity = gravity

    def _apply_tilt(self) -> None:
        arrows = {name for keys in self._keys.values() for name in keys.values() if name in _ARROWS}
        if arrows and inside_of(self._scene)[Events].has_key_listener(_ARROWS):
            arrows.clear()
        tilt = sum([*self._tilts.values(), *(_ARROWS[name] for name in arrows)], _LEVEL)
        tilt /= max(1, tilt.length)
        level = self.level_gravity
        if tilt.length < _LEAST_TILT:
            self.set_level_gravity(level)
        elif (tilt - self._tilt).length >= _LEAST_TILT or level != self._level_gravity:
            self._scene.gravity = level * (1 - tilt.length) + tilt * (level.length or _TILT_STRENGTH)
            self._tilt, self._level_gravity, self._tilted_gravity = tilt, level, self._scene.gravity

    def _key(self, held: dict[str, str], key: Key) -> None:
        # A new press of a held key means that its release was lost, as macOS loses those under Command.
        if key.code in held and not key.repeat:
            emit(self._scene, "key", KeyEvent(held.pop(key.code), False, key.modifiers))
        if key.pressed and key.code not in held and len(held) < _MOST_HELD:
            held[key.code] = key.name
            emit(self._scene, "key", KeyEvent(key.name, True, key.modifiers))

    def _touch(self, holds: dict[int, _Hold], touch: Touch) -> None:
        hold = holds.get(touch.id)
        if hold is not None:
            if touch.place != hold.place:
                self._move(hold, touch.place)
            if touch.action in ("release", "cancel"):
                self._release(holds.pop(touch.id))
                if touch.action == "release" and not hold.strayed:
                    self._emit("click", hold, "release")
        elif touch.action == "move":
            hover = PointerEvent(_locate(touch.place, self._shown), id=self._free_number())
            emit(self._scene, "pointer", hover)
        elif touch.action == "press" and len(holds) < _MOST_HELD:
            holds[touch.id] = self._press(touch)
            self._emit("pointer", holds[touch.id], "press")

    def _press(self, touch: Touch) -> _Hold:
        keep_start(self._scene)
        shown, hand = touch.shown or self._shown, Hand(self._scene)
        self._pointers.add(hand)
        position, reach = _locate(touch.place, shown), touch.reach * shown.size.x / shown.view.zoom
        distance = hand.reach_for(position, reach, shown.bodies)
        # Callbacks hear of a button that is right under it before a body that is only near, but no backdrop.
        body = hand.body
        if body is None:
            body = next(iter(self._scene.bodies_at(position)), None)
        elif distance != 0:
            solids = (each for each in self._scene.bodies_at(position) if each.solid and not each.sensor)
            body = next(solids, body)
        return _Hold(hand, self._free_number(), body, touch, touch.place, position)

    def _move(self, hold: _Hold, place: Vec2) -> None:
        width, height = self._shown.size
        x, y = place - hold.press.place
        hold.strayed |= Vec2(x, y * height / width).length > _CLICK_SLACK * hold.press.reach
        hold.place, hold.position = place, _locate(place, self._shown)
        hold.pointer.move(hold.position)
        self._emit("pointer", hold, "move")

    def _release(self, hold: _Hold) -> None:
        hold.pointer.release()
        self._emit("pointer", hold, "release")

    def _emit(self, name: str, hold: _Hold, action: Action) -> None:
        body = None if hold.body is None or hold.body.removed else hold.body
        event = PointerEvent(hold.position, action, action != "release", body, hold.number)
        emit(self._scene, name, event)

    def _every_hold(self) -> list[_Hold]:
        return [hold for holds in self._holds.values() for hold in holds.values()]

    def _free_number(self) -> int:
        taken = {hold.number for hold in self._every_hold()}
        return next(number for number in itertools.count() if number not in taken)


def _locate(place: Vec2, shown: Still) -> Vec2:
    (width, height), (center, zoom) = shown.size, shown.view
    x, y = center + Vec2((place.x - 0.5) * width, (place.y - 0.5) * height) / zoom
    return Vec2(min(max(x, -LIMIT), LIMIT), min(max(y, -LIMIT), LIMIT))
