"""The table of export formats, and what each must do."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from jounce._base.errors import ExportError
from jounce._frames.sampler import MAX_FPS
from jounce._frames.still import Still
from jounce._output.destination import NUMBER_FIELD


class Settings(NamedTuple):
    fps: float
    scale: float
    quality: int  # From 1 to 100.
    loop: bool
    alpha: bool  # Whether the background can be seen through.


class Encoder(Protocol):
    """Writes pictures of one size to a path. It runs on a thread of its own."""

    def add(self, pixels: NDArray[np.uint8]) -> None:
        """The array is never changed afterwards. It comes again while nothing moves."""

    def finish(self) -> None: ...

    def close(self) -> None:
        """Let go of the file, whether it is finished or not."""


class Sink(Protocol):
    """Writes frames to a path."""

    def add(self, still: Still, shut: Still | None) -> None:
        """`shut` is the moment at which the shutter closes, for motion blur."""

    def finish(self, end: Still | None) -> None:
        """`end` is the moment at which the last frame gives way. A still has none."""

    def close(self) -> None:
        """Let go of the file, whether it is finished or not."""


class Dubbed(Protocol):
    """What the Encoder or Sink of a format that has sound does besides."""

    def dub(self, blocks: Iterable[NDArray[np.int16]]) -> None:
        """Add rows of left and right to the closed file. Only then is it known whether a scene has sound."""


class Format(NamedTuple):
    name: str
    kind: Literal["pixels", "still", "vector", "data", "sound"]
    home: str  # An Encoder for pixels and stills, else a Sink; made from a path and Settings.
    fps: float | None = None  # The default. None is the source's own rate.
    max_fps: float = MAX_FPS
    alpha: Literal["none", "on or off", "full"] = "full"
    has_sound: bool = False

    def load(self) -> type:
        module, name = self.home.split(":")
        found: type = getattr(importlib.import_module(f"jounce._output.{module}"), name)
        return found


NUMBERED = Format("PNG", "pixels", "pixels.png:NumberedPngEncoder", fps=30)
# Browsers stretch a delay of 10 ms or less to 100 ms, hence the highest rates.
_BY_SUFFIX = {
    ".gif": Format("GIF", "pixels", "pixels.gif:GifEncoder", fps=30, max_fps=50, alpha="on or off"),
    ".mp4": Format("MP4", "pixels", "pixels.video:Mp4Encoder", fps=60, alpha="none", has_sound=True),
    ".webm": Format("WebM", "pixels", "pixels.video:WebmEncoder", fps=60, has_sound=True),
    ".mov": Format("ProRes", "pixels", "pixels.video:ProresEncoder", fps=60, has_sound=True),
    ".webp": Format("WebP", "pixels", "pixels.webp:WebpEncoder", fps=30, max_fps=90),
    ".apng": Format("APNG", "pixels", "pixels.png:ApngEncoder", fps=30, max_fps=90),
    ".png": Format("PNG", "still", "pixels.png:PngEncoder"),
    ".svg": Format("SVG", "vector", "vector.svg:SvgSink"),
    ".json": Format("Lottie", "vector", "vector.lottie.animation:LottieSink"),
    ".csv": Format("CSV", "data", "table:CsvSink"),
    ".wav": Format("WAV", "sound", "wav:WavSink", fps=60, has_sound=True),
}
_PAGE_SUFFIXES = (".html", ".js")


def is_page(path: Path) -> bool:
    """Whether it is for `_page`, which saves the scene itself and no frames."""
    return path.suffix.lower() in _PAGE_SUFFIXES


def format_of(path: Path) -> Format:
    suffix = path.suffix.lower()
    if suffix not in _BY_SUFFIX:
        fault = f"Jounce has no format for {suffix!r}" if suffix else "its name has no suffix"
        known = ", ".join([*_BY_SUFFIX, *_PAGE_SUFFIXES])
        raise ExportError(f"Cannot write {path}: {fault}. Use one of {known}.")
    return NUMBERED if suffix == ".png" and NUMBER_FIELD.search(path.name) else _BY_SUFFIX[suffix]
