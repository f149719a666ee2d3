"""Writing a file one frame at a time."""

from __future__ import annotations

import contextlib
import os
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from jounce._base import checks
from jounce._base.color import Color, on_white
from jounce._base.errors import ExportError
from jounce._base.notice import notice
from jounce._frames.sampler import check_fps
from jounce._frames.still import Still
from jounce._output.destination import Destination, NumberedDestination, refusal
from jounce._output.formats import NUMBERED, Dubbed, Settings, Sink, format_of
from jounce._sound.impacts import Impact
from jounce._sound.mixer import mix

MAX_SIDE = 8192  # Pixels.


class ClipWriter:
    """A file in the making. Push a frame for every 1 / `fps` seconds, then `finish` or `abort`.

    `first` sets the size and the transparency, and is not pushed. `rate` is the rate of the source, which
    some formats take when there is no `fps`. Read `fps` back, since a format may lower it. Until `finish`
    returns, nothing is at `file` but what was there before. A call that raises has aborted.
    """

    def __init__(
        self,
        file: str | os.PathLike[str],
        first: Still,
        *,
        fps: float | None = None,
        rate: float = 60,
        scale: float = 1,
        quality: int = 80,
        transparent: bool | None = None,
        loop: bool = True,
    ) -> None:
        self.path = path_of(file)
        self.format = format_of(self.path)
        self._size = first.size
        scale = self._check_scale(scale)
        quality, loop = checks.integer("quality", quality, low=1, high=100), checks.flag("loop", loop)
        self._bare = transparent is not None and checks.flag("transparent", transparent)
        self.fps = self._choose_fps(fps, rate)
        self._alpha = self._choose_alpha(first.background, transparent)
        settings = Settings(self.fps, scale, quality, loop, self._alpha)
        self._count = 0
        self._cleanup = contextlib.ExitStack()
        with self._aborting():
            self._destination = (NumberedDestination if self.format is NUMBERED else Destination)(self.path)
            self._cleanup.callback(self._destination.discard)
            self._sink: Sink | None = self._open(settings)
            self._cleanup.callback(self._sink.close)

    def push(self, still: Still, shut: Still | None = None) -> None:
        """Add a frame. With `shut`, it is blurred along the motion up to that later frame."""
        with self._aborting():
            self._open_sink().add(self._conform(still), shut and self._conform(shut))
            self._count += 1

    def finish(self, end: Still | None = None, impacts: Sequence[Impact] | None = None) -> None:
        """Put the file in its place. `end` is the moment 1 / `fps` after the last frame, if it is known.

        `impacts` are timed from the first frame. None is for a source that has no sound.
        """
        with self._aborting():
            if not self._count:
                raise ExportError(f"Cannot write {self.path}: it has no frames.")
            sink = self._open_sink()
            sink.finish(end and self._conform(end))
            sink.close()
            self._add_sound(impacts)
            self._destination.commit()
            self._sink = None
            self._cleanup.pop_all()

    def abort(self) -> None:
        """Drop what was written. It is harmless after `finish` or another `abort`."""
        self._sink = None
        with contextlib.suppress(OSError):  # Closing a file on a full disk fails once more.
            self._cleanup.close()

    def _open(self, settings: Settings) -> Sink:
        made = self.format.load()(self._destination.draft, settings)
        self._dubbed: Dubbed | None = made if self.format.has_sound else None
        if self.format.kind in ("vector", "data", "sound"):
            sink: Sink = made
            return sink
        from jounce._output.pixels.pipeline import Pipeline

        return Pipeline(made, settings)

    def _add_sound(self, impacts: Sequence[Impact] | None) -> None:
        if impacts is None and self.format.kind == "sound":
            notice(f"{self.path.name} is silent. Give some bodies a sound: sound='wood', or --sound wood.")
            impacts = ()
        if impacts is not None and self._dubbed:
            self._dubbed.dub(mix(impacts, self._count / self.fps))
        elif impacts is not None:
            notice(
                f"{self.format.name} has no sound, so {self.path.name} is silent. "
                "Use .mp4, .webm, .mov or .html, or export a .wav beside it."
            )

    def _open_sink(self) -> Sink:
        if self._sink is None:
            raise ExportError(f"{self.path} is already closed.")
        return self._sink

    @contextlib.contextmanager
    def _aborting(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.abort()
            if isinstance(error, OSError):
                raise refusal(self.path, error) from error
            raise

    def _check_scale(self, scale: float) -> float:
        scale = checks.positive("scale", scale)
        width, height = (round(side * scale) for side in self._size)
        most = MAX_SIDE if self.format.kind in ("pixels", "still") else checks.LIMIT
        is_seen = self.format.kind not in ("data", "sound")
        if is_seen and not 1 <= min(width, height) <= max(width, height) <= most:
            raise ValueError(
                f"{self.path.name} would be {width} × {height} pixels, but each side must be from 1 to "
                f"{most:.0f}. Change the scale or the scene's size."
            )
        return scale

    def _choose_fps(self, fps: float | None, rate: float) -> float:
        fps = (self.format.fps or rate) if fps is None else check_fps(fps)
        if fps > self.format.max_fps:
            notice(
                f"{self.format.name} plays at most {self.format.max_fps:g} frames a second, so "
                f"{self.path.name} was resampled from {fps:g} to that."
            )
        return min(fps, self.format.max_fps)

    def _choose_alpha(self, background: Color | None, transparent: bool | None) -> bool:
        alpha = 0 if self._bare or background is None else background.alpha
        if alpha == 255 or not (transparent is None or transparent):
            return False
        if self.format.alpha == "full" or (self.format.alpha == "on or off" and alpha == 0):
            return True
        self._bare = False
        kind = "transparency" if self.format.alpha == "none" else "partial transparency"
        ground = "the scene's background" if background and background.alpha == 255 else "white"
        notice(
            f"{self.format.name} has no {kind}, so {self.path.name} was drawn on {ground}. "
            "Give the scene an opaque background, or use .webm, .mov or .webp."
        )
        return False

    def _conform(self, still: Still) -> Still:
        """The frame with the file's background, and fitted to the file's size if the scene was resized."""
        background = None if self._bare else still.background if self._alpha else on_white(still.background)
        if (background, self._size) == (still.background, still.size):
            return still
        return replace(still.fitted(self._size), background=background)


def path_of(file: str | os.PathLike[str]) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"file must be a path, not {reprlib.repr(file)}")
    if "\0" in str(file):
        raise ValueError("file must not hold a null character")
    return Path(os.path.expanduser(file))  # noqa: PTH111 (Path.expanduser raises for a name like "~1.gif".)
