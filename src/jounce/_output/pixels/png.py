"""PNG: a still, numbered frames, and APNG."""

from __future__ import annotations

import io
import struct
import zlib
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._output.formats import Settings
from jounce._output.pixels.patches import Box, Patch, PatchEncoder

_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class PngEncoder:
    """Keeps the last picture."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._alpha = path, settings.alpha

    def add(self, pixels: NDArray[np.uint8]) -> None:
        self._pixels = pixels

    def finish(self) -> None:
        _save(self._pixels, self._alpha, self._path)

    def close(self) -> None:
        """No file stays open."""


class NumberedPngEncoder(PngEncoder):
    _count = 0

    def add(self, pixels: NDArray[np.uint8]) -> None:
        _save(pixels, self._alpha, self._path / str(self._count))
        self._count += 1

    def finish(self) -> None:
        """Each picture is written as it comes."""


class ApngEncoder(PatchEncoder):
    def _header(self) -> bytes:
        color_type = 6 if self._settings.alpha else 2
        return (
            _SIGNATURE
            + _chunk(b"IHDR", struct.pack(">IIBBBBB", *self._size, 8, color_type, 0, 0, 0))
            + _chunk(b"acTL", struct.pack(">II", self._patches, 0 if self._settings.loop else 1))
        )

    def _encode(self, pixels: NDArray[np.uint8], box: Box) -> Patch:
        file = io.BytesIO()
        _save(box.of(pixels), self._settings.alpha, file)
        png, at, data = file.getvalue(), len(_SIGNATURE), []
        while at < len(png):
            length, kind = struct.unpack_from(">I4s", png, at)
            if kind == b"IDAT":
                data.append(png[at + 8 : at + 8 + length])
            at += length + 12
        return Patch(box, b"".join(data))

    def _framed(self, patch: Patch, delay: int) -> bytes:
        sequence = max(0, 2 * self._patches - 1)  # fcTL and fdAT chunks are numbered together; IDAT is not.
        control = struct.pack(">5I2H2x", sequence, *patch.box.size, *patch.box[:2], delay, self._TICKS)
        if not self._patches:
            return _chunk(b"fcTL", control) + _chunk(b"IDAT", patch.data)
        return _chunk(b"fcTL", control) + _chunk(b"fdAT", struct.pack(">I", sequence + 1) + patch.data)

    def _trailer(self) -> bytes:
        return _chunk(b"IEND", b"")


def _save(pixels: NDArray[np.uint8], alpha: bool, file: Path | IO[bytes]) -> None:
    Image.fromarray(pixels).convert("RGBA" if alpha else "RGB").save(file, "PNG")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))
