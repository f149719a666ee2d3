"""The words that the window writes over the picture."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from jounce._live.window.lettering import lettered

_INK = (255, 255, 255)
_KEY_INK = (255, 209, 102)
_WARNING_INK = (32, 24, 0)
_PANEL = (24, 26, 32, 220)
_HELP_PANEL = (24, 26, 32, 248)
_HINT_EDGE = (90, 92, 98, 235)  # It shows on a background as dark as the panel.
_WARNING_PANEL = (255, 209, 102, 242)
_ERROR_PANEL = (140, 20, 30, 235)
_SMOOTHING = 3  # Times as large as it is shown, since pygame draws curves with hard edges.
_ABOVE_HINT = 0.11  # Of the height. It leaves room for a label at the top.
# In points of the window.
_FONT_SIZE = 14
_HINT_SIZE = 15


class Words(NamedTuple):
    """Each is left out when it is empty."""

    meter: str
    state: str
    hint: str
    notice: str
    warning: str
    error: str
    help: tuple[tuple[str, str], ...]


class Overlays:
    """Draws `Words` for a screen with `density` pixels to the point."""

    def __init__(self, density: float) -> None:
        self._density = density
        self._size = _FONT_SIZE * density
        self._gap = round(8 * density)
        self._words: Words | None = None
        self._panels: list[tuple[pygame.Surface, pygame.Rect]] = []

    def draw(self, surface: pygame.Surface, words: Words) -> None:
        if words != self._words:
            area = surface.get_rect().inflate(-2 * self._gap, -2 * self._gap)
            self._words, self._panels = words, list(self._lay_out(words, area))
        surface.blits(self._panels)

    def _lay_out(self, words: Words, area: pygame.Rect) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
        width = max(area.width - 4 * self._gap, 8 * self._gap)
        top, bottom = area.top + round(_ABOVE_HINT * area.height), area.bottom
        for text, corner in ((words.meter, "topleft"), (words.state, "topright")):
            if text:
                panel = self._panel([lettered(text, self._size, _INK, width)], _PANEL)
                top = max(top, area.top + panel.height)
                yield panel, panel.get_rect(**{corner: getattr(area, corner)})
        if words.hint:
            panel = self._hint(words.hint, width)
            yield panel, panel.get_rect(midtop=(area.centerx, top + self._gap // 2))
        for text, ink, color in (
            (words.error, _INK, _ERROR_PANEL),
            (words.warning, _WARNING_INK, _WARNING_PANEL),
            (words.notice, _INK, _PANEL),
        ):
            if text:
                panel = self._panel([lettered(text, self._size, ink, width)], color)
                yield panel, panel.get_rect(bottomleft=(area.left, bottom))
                bottom -= panel.height + self._gap // 2
        if words.help:
            keys, meanings = ("\n".join(column) for column in zip(*words.help, strict=True))
            columns = [lettered(keys, self._size, _KEY_INK), lettered(meanings, self._size, _INK)]
            panel = self._panel(columns, _HELP_PANEL)
            fitted = panel.get_rect().fit(area.clip(panel.get_rect(center=area.center)))
            yield pygame.transform.smoothscale(panel, fitted.size), fitted

    def _hint(self, text: str, width: int) -> pygame.Surface:
        block = lettered(text, _HINT_SIZE * self._density, _INK, width, is_centred=True)
        size = block.width + 4 * self._gap, block.height + 2 * self._gap
        large = pygame.Surface([_SMOOTHING * side for side in size], pygame.SRCALPHA)
        for color, line in ((_PANEL, 0), (_HINT_EDGE, _SMOOTHING)):
            pygame.draw.rect(large, color, large.get_rect(), line, border_radius=2 * self._gap * _SMOOTHING)
        panel = pygame.transform.smoothscale(large, size)
        panel.blit(block, block.get_rect(center=panel.get_rect().center))
        return panel

    def _panel(self, columns: list[pygame.Surface], color: tuple[int, int, int, int]) -> pygame.Surface:
        width = sum(column.width + 2 * self._gap for column in columns)
        panel = pygame.Surface((width, max(column.height for column in columns) + self._gap), pygame.SRCALPHA)
        pygame.draw.rect(panel, color, panel.get_rect(), border_radius=self._gap // 2)
        x = self._gap
        for column in columns:
            panel.blit(column, (x, self._gap // 2))
            x += column.width + 2 * self._gap
        return panel
