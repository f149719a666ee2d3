"""GIF, written as it is drawn. Only the pixels that change are matched to the palette."""

from __future__ import annotations

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._output.formats import Settings
from jounce._output.pixels.palette import CLEAR, Palette
from jounce._output.pixels.patches import Box, Patch, PatchEncoder, packed

_LOOP = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP, _WIPE = 1, 2  # What happens to a patch when its time is up.
_HALF_OPAQUE = 128 << 24
_TOLERATED = 6  # The mean squared error below which a full palette is never replaced.


class GifEncoder(PatchEncoder):
    """The first palette is the file's global one. Once it is full and fits badly, patches carry their own."""

    _TICKS = 100

    def __init__(self, path: Path, settings: Settings) -> None:
        super().__init__(path, settings)
        self._palette = self._global = Palette(settings.quality)
        self._fresh_error = 0.0  # What the palette left over when it was new.

    def _header(self) -> bytes:
        screen = struct.pack("<6sHHBBB", b"GIF89a", *self._size, 0xF7, CLEAR, 0)
        return screen + self._global.rgb() + (_LOOP if self._settings.loop else b"")

    def _encode(self, pixels: NDArray[np.uint8], box: Box) -> Patch:
        colors = packed(pixels)
        if self._settings.alpha:
            # A patch cannot make a pixel clear again, so each is drawn whole and wiped afterwards.
            wanted = colors >= _HALF_OPAQUE
            if self._previous is not None:
                box = Box.around(wanted) or Box(0, 0, 1, 1)
            wanted = box.of(wanted)
        elif self._previous is None:
            wanted = np.ones(colors.shape, bool)
        else:
            wanted = box.of(colors) != box.of(packed(self._previous))
        indices = np.full(wanted.size, CLEAR, np.uint8)
        places = np.flatnonzero(wanted)
        indices[places] = self._match(colors, box, places)
        table = b"\x00" if self._palette is self._global else b"\x87" + self._palette.rgb()
        image = Image.fromarray(indices.reshape(wanted.shape))
        return Patch(box, table + b"\x08" + image.tobytes("gif", "L") + b"\x00")

    def _match(self, frame: NDArray[np.uint32], box: Box, places: NDArray[np.intp]) -> NDArray[np.uint8]:
        colors, width = box.of(frame).ravel(), box.size[0]
        chosen = colors.take(places)
        left, above = colors.take(places - 1, mode="clip"), colors.take(places - width, mode="clip")
        smooth = ((chosen ^ left) | (chosen ^ above)) & 0xF8F8F8 == 0
        was_full = self._palette.is_full
        error = self._palette.learn(chosen, smooth)
        if self._palette.is_full and error > 1.5 * self._fresh_error + _TOLERATED:
            if self._previous is not None:
                full, self._palette = self._palette, Palette(self._settings.quality)
                if not self._settings.alpha:
                    self._palette.take_over(full, frame.ravel())
                error = self._palette.learn(chosen, smooth)
            self._fresh_error = error
        elif was_full:
            self._fresh_error = min(self._fresh_error, error)
        return self._palette.indices(chosen)

    def _framed(self, patch: Patch, delay: int) -> bytes:
        disposal = _WIPE if self._settings.alpha else _KEEP
        has_clear = self._settings.alpha or self._patches > 0
        control = struct.pack("<3sBHBx", b"\x21\xf9\x04", disposal << 2 | has_clear, delay, CLEAR)
        return control + struct.pack("<c4H", b",", *patch.box[:2], *patch.box.size) + patch.data

    def _trailer(self) -> bytes:
        return b";"
