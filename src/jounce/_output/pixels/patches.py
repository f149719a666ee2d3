"""What GIF, APNG and WebP share: each frame is a patch over the last, and a repeat only adds to a delay."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._output.formats import Settings

_LONGEST = 50  # Seconds for one patch. APNG counts up to 65,535 ms.


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, mask: NDArray[np.bool_]) -> Box | None:
        rows = np.flatnonzero(mask.any(axis=1))
        if not len(rows):
            return None
        top, bottom = int(rows[0]), int(rows[-1]) + 1
        columns = np.flatnonzero(mask[top:bottom].any(axis=0))
        return cls(int(columns[0]), top, int(columns[-1]) + 1, bottom)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def of(self, array: NDArray[Any]) -> NDArray[Any]:
        return array[self.top : self.bottom, self.left : self.right]


class Patch(NamedTuple):
    box: Box
    data: bytes


def packed(pixels: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """One number for each pixel, with red in the lowest byte."""
    return np.ascontiguousarray(pixels).view("<u4")[..., 0]


class PatchEncoder(ABC):
    """A patch is held back until its delay is known. Delays are rounded so that their sum does not drift."""

    _TICKS = 1000  # In a second.

    def __init__(self, path: Path, settings: Settings) -> None:
        self._file = path.open("wb")
        self._settings = settings
        self._size = (0, 0)
        self._previous: NDArray[np.uint8] | None = None
        self._held: Patch | None = None
        self._frames = self._ticks = self._patches = 0

    def add(self, pixels: NDArray[np.uint8]) -> None:
        if self._previous is None:
            self._size = pixels.shape[1], pixels.shape[0]
            self._file.write(self._header())
            box: Box | None = Box(0, 0, *self._size)
        else:
            box = None if pixels is self._previous else Box.around(packed(pixels) != packed(self._previous))
        if box is None and self._delay() > _LONGEST * self._TICKS:
            box = Box(0, 0, 1, 1)
        if box is not None:
            self._release()
            self._held = self._encode(pixels, box)
        self._previous = pixels
        self._frames += 1

    def finish(self) -> None:
        self._release()
        self._file.write(self._trailer())
        header = self._header()
        self._file.seek(0)
        self._file.write(header)

    def close(self) -> None:
        self._file.close()

    def _delay(self) -> int:
        return int(self._frames * self._TICKS / self._settings.fps + 0.5) - self._ticks

    def _release(self) -> None:
        if self._held is not None:
            delay = self._delay()
            self._file.write(self._framed(self._held, delay))
            self._ticks += delay
            self._patches += 1

    @abstractmethod
    def _header(self) -> bytes:
        """Written at the start, and again over itself at the end, when its counts are known."""

    @abstractmethod
    def _encode(self, pixels: NDArray[np.uint8], box: Box) -> Patch:
        """`box` holds all that differs from the previous picture."""

    @abstractmethod
    def _framed(self, patch: Patch, delay: int) -> bytes: ...

    @abstractmethod
    def _trailer(self) -> bytes: ...
