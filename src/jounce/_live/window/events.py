"""Translating pygame's events."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

import pygame
from pygame._sdl2 import controller

from jounce._base.vec2 import Vec2
from jounce._live.inputs import (
    FINGER_REACH,
    MOUSE_REACH,
    Action,
    Command,
    Input,
    Key,
    LetGo,
    Text,
    Tilt,
    Touch,
)

_MOUSE = -(2**62)  # No finger has this id.
_DEAD_ZONE = 0.2  # Of a stick's travel: a worn stick rests about this far off centre.
_STICK = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_BUTTONS = {pygame.CONTROLLER_BUTTON_BACK: "quit", pygame.CONTROLLER_BUTTON_START: "pause"}
_TOUCHES: dict[int, Action] = {
    pygame.FINGERDOWN: "press",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "release",
}
_MODIFIERS = {"shift": pygame.KMOD_SHIFT, "ctrl": pygame.KMOD_CTRL | pygame.KMOD_GUI, "alt": pygame.KMOD_ALT}
_NAMES = {
    "return": "enter",
    "keypadenter": "enter",
    **{f"{side}{name}": name for side in ("left", "right") for name in ("shift", "ctrl", "alt")},
    **{f"{side}{name}": "meta" for side in ("left", "right") for name in ("gui", "command", "windows")},
    **{f"{side}option": "alt" for side in ("left", "right")},
}


class Translator:
    """Keeps the little that one event does not say: which keys are down, and where the stick is."""

    def __init__(self, window_size: Callable[[], tuple[int, int]], locate: Callable[[Vec2], Vec2]) -> None:
        """`locate` maps a place in the window, from 0 to 1 each way, to one in the picture."""
        self._window_size, self._locate = window_size, locate
        self._down: set[int] = set()
        self._stick = [0.0, 0.0]
        self._gamepads: list[controller.Controller] = []  # A gamepad sends events only while it is open.

    def translate(self, event: pygame.Event) -> Iterator[Input]:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield Command("quit")
            case pygame.WINDOWFOCUSLOST:
                self._down.clear()
                yield LetGo()
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                yield from self._mouse(event)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                yield self._touch(event.finger_id, _TOUCHES[event.type], Vec2(event.x, event.y), FINGER_REACH)
            case pygame.KEYDOWN | pygame.KEYUP:
                yield self._key(event)
            case pygame.TEXTINPUT if event.text:
                yield Text(event.text)
            case _:
                yield from self._gamepad(event)

    def _mouse(self, event: pygame.Event) -> Iterator[Input]:
        if event.touch:  # SDL's copy of the first finger.
            return
        (x, y), (width, height) = event.pos, self._window_size()
        place = Vec2(x / width, y / height)
        if event.type == pygame.MOUSEMOTION:
            yield self._touch(_MOUSE, "move", place, MOUSE_REACH)
        elif event.button == pygame.BUTTON_LEFT:
            action: Action = "press" if event.type == pygame.MOUSEBUTTONDOWN else "release"
            yield self._touch(_MOUSE, action, place, MOUSE_REACH)

    def _touch(self, number: int, action: Action, place: Vec2, reach: float) -> Touch:
        """`place` is in the window, and `reach` in its points."""
        here, beside = self._locate(place), self._locate(place + Vec2(reach / self._window_size()[0], 0))
        return Touch(number, action, here, beside.x - here.x)

    def _key(self, event: pygame.Event) -> Input:
        pressed = event.type == pygame.KEYDOWN
        repeat = pressed and event.scancode in self._down
        (self._down.add if pressed else self._down.discard)(event.scancode)
        modifiers = frozenset(name for name, mask in _MODIFIERS.items() if event.mod & mask)
        if event.unicode.strip() and event.unicode.isprintable():
            name = event.unicode.lower()
        else:
            name = pygame.key.name(event.key, use_compat=False).lower().replace(" ", "") or "unidentified"
        if pressed and name == "c" and modifiers == {"ctrl"}:
            return Command("quit")
        return Key(str(event.scancode), _NAMES.get(name, name), pressed, modifiers, repeat)

    def _gamepad(self, event: pygame.Event) -> Iterator[Input]:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with contextlib.suppress(pygame.error):  # It was unplugged again.
                self._gamepads.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._gamepads = [gamepad for gamepad in self._gamepads if gamepad.attached()]
            self._stick = [0.0, 0.0]
            yield Tilt(Vec2(0, 0))
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
            yield Command(_BUTTONS[event.button])
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
            self._stick[_STICK.index(event.axis)] = event.value / 32767
            stick = Vec2(*self._stick)
            yield Tilt(stick.normalized() * min(1, max(0, stick.length - _DEAD_ZONE) / (1 - _DEAD_ZONE)))
