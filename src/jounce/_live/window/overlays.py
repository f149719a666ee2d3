"""The words that the window writes over the picture."""

from __future__ import annotations

from typing import NamedTuple

import pygame

_INK = (255, 255, 255)
_KEY_INK = (255, 209, 102)
_PANEL = (24, 26, 32, 220)
_ERROR_PANEL = (140, 20, 30, 235)
_FONT_SIZE = 20  # In points of the window, as pygame's default font counts them.


class Words(NamedTuple):
    """Each is left out when it is empty."""

    meter: str
    state: str
    notice: str
    error: str
    help: tuple[tuple[str, str], ...]


class Overlays:
    """Draws `Words` for a screen with `density` pixels to the point."""

    def __init__(self, density: float) -> None:
        self._font = pygame.Font(None, round(_FONT_SIZE * density))
        self._gap = round(8 * density)

    def draw(self, surface: pygame.Surface, words: Words) -> None:
        area = surface.get_rect().inflate(-2 * self._gap, -2 * self._gap)
        width = max(area.width - 2 * self._gap, 8 * self._gap)
        for text, color, corner in (
            (words.meter, _PANEL, "topleft"),
            (words.state, _PANEL, "topright"),
            (words.notice, _PANEL, "midbottom"),
            (words.error, _ERROR_PANEL, "bottomleft"),
        ):
            if text:
                panel = self._panel([self._text(text, _INK, width)], color)
                surface.blit(panel, panel.get_rect(**{corner: getattr(area, corner)}))
        if words.help:
            keys, meanings = ("\n".join(column) for column in zip(*words.help, strict=True))
            panel = self._panel(
                [self._text(keys, _KEY_INK, width), self._text(meanings, _INK, width)], _PANEL
            )
            surface.blit(panel, panel.get_rect(center=area.center))

    def _text(self, text: str, color: tuple[int, int, int], width: int) -> pygame.Surface:
        block = self._font.render(text, True, color, wraplength=width)
        ink = block.get_bounding_rect()  # Wrapped text is as wide as its limit.
        return block.subsurface(0, 0, max(1, ink.right), block.height)

    def _panel(self, columns: list[pygame.Surface], color: tuple[int, int, int, int]) -> pygame.Surface:
        width = sum(column.width + 2 * self._gap for column in columns)
        panel = pygame.Surface((width, max(column.height for column in columns) + self._gap), pygame.SRCALPHA)
        pygame.draw.rect(panel, color, panel.get_rect(), border_radius=self._gap // 2)
        x = self._gap
        for column in columns:
            panel.blit(column, (x, self._gap // 2))
            x += column.width + 2 * self._gap
        return panel
