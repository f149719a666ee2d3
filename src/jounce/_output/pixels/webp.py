"""Animated WebP. Patches are encoded as stills, since libwebp's animation writer holds the whole clip."""

from __future__ import annotations

import errno
import io
import struct

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._output.pixels.patches import Box, Patch, PatchEncoder

_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_REPLACE = b"\x02"  # The patch is not blended with what is under it, and stays.
_MARGIN = 4  # Pixels. A lossy patch also wipes the ringing round where a thing was.


class WebpEncoder(PatchEncoder):
    def _header(self) -> bytes:
        length = self._file.tell()
        if length >= 2**32:
            raise OSError(errno.EFBIG, "a WebP file cannot be larger than 4 GB")
        flags = _ANIMATED | (_HAS_ALPHA if self._settings.alpha else 0)
        return (
            struct.pack("<4sI4s", b"RIFF", max(0, length - 8), b"WEBP")
            + _chunk(b"VP8X", struct.pack("<I", flags) + _triples(*(side - 1 for side in self._size)))
            + _chunk(b"ANIM", struct.pack("<IH", 0, 0 if self._settings.loop else 1))
        )

    def _encode(self, pixels: NDArray[np.uint8], box: Box) -> Patch:
        left, top = (max(0, edge - _MARGIN) & ~1 for edge in box[:2])  # Offsets are stored halved.
        box = Box(
            left, top, min(box.right + _MARGIN, self._size[0]), min(box.bottom + _MARGIN, self._size[1])
        )
        file, quality = io.BytesIO(), self._settings.quality
        image = Image.fromarray(box.of(pixels)).convert("RGBA" if self._settings.alpha else "RGB")
        # Without loss, `quality` is the effort.
        image.save(file, "WEBP", lossless=quality == 100, quality=quality if quality < 100 else 40, method=3)
        still, at, data = file.getvalue(), 12, []
        while at < len(still):
            kind, length = struct.unpack_from("<4sI", still, at)
            if kind in (b"ALPH", b"VP8 ", b"VP8L"):
                data.append(_chunk(kind, still[at + 8 : at + 8 + length]))
            at += 8 + length + length % 2
        return Patch(box, b"".join(data))

    def _framed(self, patch: Patch, delay: int) -> bytes:
        box, (width, height) = patch.box, patch.box.size
        place = _triples(box.left // 2, box.top // 2, width - 1, height - 1, delay)
        return _chunk(b"ANMF", place + _REPLACE + patch.data)

    def _trailer(self) -> bytes:
        return b""


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(data)) + data + bytes(len(data) % 2)


def _triples(*values: int) -> bytes:
    return b"".join(value.to_bytes(3, "little") for value in values)
