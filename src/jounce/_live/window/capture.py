"""Screenshots and recordings of what the window plays."""

from __future__ import annotations

import itertools
import math
import os
import sys
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from jounce._base.errors import JounceError
from jounce._export import export
from jounce._frames.frame import frame_of
from jounce._frames.still import Still
from jounce._output.writer import ClipWriter
from jounce._sound.impacts import Impact, shifted

_FPS = 30
_AHEAD = 30  # Frames that may wait to be written.
_NOTICE_TIME = 4.0  # Seconds.
_FAILURES = (JounceError, OSError, ValueError)


class _Recorder:
    """Writes on a thread of its own, which Ctrl-C does not interrupt, so that the clip survives it."""

    def __init__(self, first: Still, scale: float) -> None:
        self._writer = ClipWriter(_new_file(".mp4"), first, fps=_FPS, scale=scale)
        self._thread = ThreadPoolExecutor(1, "jounce-recorder")
        self._jobs: deque[Future[None]] = deque()
        self._owed = 1.25  # Frames. The quarter keeps rounding from deciding which are taken.
        self._time = 0.0
        self._impacts: list[Impact] | None = None
        self.add(first, 0, None)

    def add(self, picture: Still, seconds: float, impacts: list[Impact] | None) -> None:
        self._time += seconds
        if impacts is not None:
            self._impacts = self._impacts or []
            self._impacts += shifted(impacts, self._time)
        self._owed += seconds * _FPS
        while self._owed >= 1:
            self._owed -= 1
            self._jobs.append(self._thread.submit(self._writer.push, picture))
        self._wait(_AHEAD)

    def finish(self) -> Path:
        self._jobs.append(self._thread.submit(self._writer.finish, None, self._impacts))
        self._thread.shutdown()
        self._wait(0)
        return self._writer.path

    def _wait(self, most: int) -> None:
        while len(self._jobs) > most:
            self._jobs.popleft().result()


class Capture:
    """Writes to new names in the current folder. A failure is reported in `notice`, and play goes on."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._recorder: _Recorder | None = None
        self._notice, self._notice_ends = "", -math.inf

    @property
    def recording(self) -> bool:
        return self._recorder is not None

    @property
    def notice(self) -> str:
        return self._notice if time.monotonic() < self._notice_ends else ""

    def screenshot(self, picture: Still) -> None:
        try:
            export(frame_of(picture), file := _new_file(".png"), scale=self._scale)
            self._say(f"Saved {file}")
        except _FAILURES as error:
            self._say(str(error))

    def start(self, picture: Still) -> None:
        try:
            self._recorder = _Recorder(picture, self._scale)
        except _FAILURES as error:
            self._say(str(error))

    def add(self, picture: Still, seconds: float, impacts: list[Impact] | None = None) -> None:
        try:
            if self._recorder:
                self._recorder.add(picture, seconds, impacts)
        except _FAILURES as error:
            self._recorder = None
            self._say(str(error))

    def stop(self) -> None:
        recorder, self._recorder = self._recorder, None
        try:
            if recorder:
                self._say(f"Saved {recorder.finish()}")
        except _FAILURES as error:
            self._say(str(error))

    def _say(self, words: str) -> None:
        self._notice, self._notice_ends = words, time.monotonic() + _NOTICE_TIME
        print(words, file=sys.stderr)


def _new_file(suffix: str) -> Path:
    names = (Path.cwd() / f"jounce-{number:03}{suffix}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))
