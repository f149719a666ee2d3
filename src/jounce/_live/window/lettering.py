"""Drawing a user's words. pygame's own font has only Latin, Greek and Cyrillic letters."""

from __future__ import annotations

import contextlib
import functools
from pathlib import Path

import pygame

from jounce._art.art import artwork_of
from jounce._art.fonts.faces import file_faces
from jounce._art.images import straightened
from jounce._art.rasterize import rasterize
from jounce._art.text import text
from jounce._base.errors import ArtError

_OWN = Path(pygame.__file__).with_name(pygame.font.get_default_font())
_OWN_SHRINKAGE = 0.6875  # pygame draws its own font so much smaller than the size that is asked for.

Ink = tuple[int, int, int]


@functools.lru_cache(maxsize=16)
def lettered(words: str, size: float, ink: Ink, width: int = 0, is_centred: bool = False) -> pygame.Surface:
    """`size` is the height of an em, in pixels. A `width` of 0 breaks no line."""
    if not words.isascii() and not file_faces(_OWN)[0].has(words.replace("\n", "")):
        with contextlib.suppress(ArtError):  # No font has some character, which is then shown as a box.
            align = "center" if is_centred else "left"
            art = text(
                words,
                font="sans-serif",
                weight="bold",
                font_size=size,
                fill=ink,
                align=align,
                width=width or None,
            )
            pixels = straightened(rasterize(artwork_of(art).picture, 1).pixels)
            return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGBA")
    font = pygame.Font(None, round(size / _OWN_SHRINKAGE))
    font.align = pygame.FONT_CENTER if is_centred else pygame.FONT_LEFT
    block = font.render(words, True, ink, wraplength=width)
    shown = block.get_bounding_rect()  # Wrapped text is as wide as its limit.
    return block.subsurface(shown.left, 0, max(1, shown.width), block.height)
