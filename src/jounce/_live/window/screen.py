"""The window itself, and the picture in it."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame
from pygame._sdl2 import controller

from jounce._base.errors import JounceError
from jounce._base.vec2 import Vec2
from jounce._frames.still import Still
from jounce._live.options import USUAL_FPS
from jounce._live.window.overlays import Overlays, Words
from jounce._output.painter import Painter

_BARS = (22, 24, 29)
_MOST_OF_DESKTOP = 0.92  # A new window leaves room for its frame and the task bar.
_BLUE_FIRST = (0xFF0000, 0xFF00, 0xFF)
_WAYLAND = ("WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR")


class _Layout(NamedTuple):
    area: pygame.Rect  # The picture's, in the window's pixels.
    painter: Painter
    overlays: Overlays


class Screen:
    """Fits the picture to the window, and draws it at the screen's own pixels."""

    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self._fitted: tuple[object, ...] = ()
        self._shown: tuple[Still, Words] | None = None

    def locate(self, place: Vec2) -> Vec2:
        """From a place in the window to one in the picture, each from 0 to 1."""
        area, (width, height) = self._layout.area, self.window.get_surface().size
        return Vec2((place.x * width - area.x) / area.width, (place.y * height - area.y) / area.height)

    def invalidate(self) -> None:
        self._shown = None

    def show(self, picture: Still, words: Words) -> None:
        """Draw it, unless it is what the window already shows."""
        surface = self.window.get_surface()
        if self._fitted != (fitted := (surface.size, self.window.size, picture.size)):
            self._fitted, self._shown = fitted, None
            self._layout = _lay_out(surface, self.window.size, picture)
        if self._shown == (picture, words) and self._layout.painter.is_sharp:
            return
        area, painter, overlays = self._layout
        if area.size != surface.size and (self._shown is None or any(self._shown[1])):
            surface.fill(_BARS)
        _paint(surface, area, painter, picture)
        overlays.draw(surface, words)
        self.window.flip()
        self._shown = picture, words


@contextlib.contextmanager
def open_screen(title: str, size: Vec2) -> Iterator[Screen]:
    """It leaves pygame as it found it."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(_hint("SDL_WINDOWS_DPI_SCALING", "1"))
        stack.enter_context(_hint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"))
        if not pygame.display.get_init():
            stack.callback(pygame.display.quit)
            _start_display()
        if pygame.display.get_driver() == "x11":  # Shared memory is quick; OpenGL without a GPU is not.
            stack.enter_context(_hint("SDL_FRAMEBUFFER_ACCELERATION", "0"))
        for module in (pygame.font, controller):
            if not module.get_init():
                with contextlib.suppress(pygame.error):  # Some machines let nobody look for gamepads.
                    module.init()
                    stack.callback(module.quit)
        stack.callback(pygame.key.set_repeat, *pygame.key.get_repeat())
        pygame.key.set_repeat(300, 40)
        room = Vec2(*pygame.display.get_desktop_sizes()[0]) * _MOST_OF_DESKTOP
        width, height = size * min(1, room.x / size.x, room.y / size.y)
        points = max(1, round(width)), max(1, round(height))
        window = pygame.Window(title, points, resizable=True, allow_high_dpi=True)
        stack.callback(window.destroy)
        yield Screen(window)


def refresh_rate() -> float:
    rate = max(pygame.display.get_desktop_refresh_rates(), default=0)
    return rate if 24 <= rate <= 500 else USUAL_FPS


def _start_display() -> None:
    cause = "there is no display"
    # Asked for a display that cannot exist, Wayland's library prints an error of its own.
    no_wayland = sys.platform == "linux" and not any(map(os.environ.get, _WAYLAND))
    try:
        with _hint("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen") if no_wayland else contextlib.nullcontext():
            pygame.display.init()
    except pygame.error as error:
        cause += f" ({error})"
    else:
        # With no display, SDL quietly falls back on a driver that shows nothing.
        if pygame.display.get_driver() not in ("offscreen", "dummy", "evdev") or os.environ.get(
            "SDL_VIDEODRIVER"
        ):
            return
    raise JounceError(
        f"Cannot open a window: {cause}. Save a file with -o FILE, or play in a browser with --browser. "
        "In Python, these are jn.export(scene, file) and jn.show(scene, browser=True)."
    )


@contextlib.contextmanager
def _hint(name: str, value: str) -> Iterator[None]:
    """SDL reads its hints from the environment, where the user's own come first."""
    if name in os.environ:
        yield
        return
    os.environ[name] = value
    try:
        yield
    finally:
        os.environ.pop(name, None)


def _lay_out(surface: pygame.Surface, points: tuple[int, int], picture: Still) -> _Layout:
    scale = min(surface.width / picture.size.x, surface.height / picture.size.y)
    area = pygame.Rect(0, 0, *(max(1, round(side * scale)) for side in picture.size))
    area.center = surface.get_rect().center
    return _Layout(
        area.clamp(surface.get_rect()), Painter(scale, is_live=True), Overlays(surface.width / points[0])
    )


def _paint(surface: pygame.Surface, area: pygame.Rect, painter: Painter, picture: Still) -> None:
    if surface.get_bytesize() != 4 or surface.get_masks()[:3] != _BLUE_FIRST:
        surface.blit(pygame.image.frombuffer(painter.render(picture).data, area.size, "RGBX"), area)
        return
    rows = np.asarray(surface.get_buffer()).view(np.uint8).reshape(surface.height, -1, 4)
    painter.draw_into(picture, rows[area.top : area.bottom, area.left : area.right], blue_first=True)
