"""Finding a font for a user's words. pygame's own has only Latin, Greek and Cyrillic letters."""

from __future__ import annotations

import contextlib
import functools
from pathlib import Path

import pygame
from fontTools.unicodedata import script, script_horizontal_direction

from jounce._art.fonts.catalog import fallback_face
from jounce._art.fonts.faces import installed_faces

_OWN = str(Path(pygame.__file__).with_name(pygame.font.get_default_font()))
_OWN_SHRINKAGE = 0.6875  # pygame draws its own font so much smaller than the size that is asked for.
_SCRIPTLESS = ("Zyyy", "Zinh", "Zzzz", "Latn")  # Punctuation and marks; and Latin, which needs no shaping.


def font_for(text: str, size: float) -> pygame.Font:
    """`size` is the height of an em, in pixels."""
    if file := _other_file(text):
        with contextlib.suppress(pygame.error, OSError):
            font = pygame.Font(file, round(size))
            if tag := next((tag for tag in map(script, text) if tag not in _SCRIPTLESS), None):
                font.set_script(tag)
                if script_horizontal_direction(tag, "LTR") == "RTL":
                    font.set_direction(pygame.DIRECTION_RTL)
            return font
    return pygame.Font(None, round(size / _OWN_SHRINKAGE))


@functools.lru_cache(maxsize=8)
def _other_file(text: str) -> str | None:
    if text.isascii() or any(face.has(text) for face in installed_faces(_OWN)):
        return None
    face = fallback_face(text, 400, italic=False, colored=False)
    return face.file if face else None
