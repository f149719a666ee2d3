"""Noticing that a file was saved."""

from __future__ import annotations

import os
from pathlib import Path

_INTERVAL = (
    0.15  # Seconds between looks. A file must be the same at two looks, so a save is not read halfway.
)


class Watch:
    """Polls one path, so it also follows editors that save by renaming a new file over the old."""

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self._file = Path(file).absolute()
        self._loaded = self._seen = self._stamp()
        self._next_look = 0.0

    def saved(self, now: float) -> bool:
        """True once for each save."""
        if now < self._next_look:
            return False
        self._next_look = now + _INTERVAL
        before, self._seen = self._seen, self._stamp()
        if self._seen is None or self._seen != before or self._seen == self._loaded:
            return False
        self._loaded = self._seen
        return True

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self._file.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
