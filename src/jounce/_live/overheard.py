"""Keeping warnings for a view to show, since nobody who watches a picture looks at the terminal."""

from __future__ import annotations

import contextlib
import warnings
from collections import deque
from collections.abc import Iterator
from typing import Any

_MOST = 3  # Warnings. The terminal has them all.
_LONGEST = 300  # Characters of each.


class Overheard:
    """The latest warnings."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=_MOST)

    @property
    def text(self) -> str:
        return "\n".join(self._lines.copy())

    def clear(self) -> None:
        self._lines.clear()

    def start_afresh(self) -> None:
        """Also hear again those that Python gives only once."""
        self.clear()
        with warnings.catch_warnings():  # Any change of the filters makes it forget which it has given.
            pass

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        """Each is still shown wherever it would have been."""
        show = warnings.showwarning

        def keep(message: Warning | str, *arguments: Any, **options: Any) -> None:
            words = "".join(c if c.isprintable() else " " for c in str(message))
            line = f"Warning: {words[:_LONGEST]}{'…' * (len(words) > _LONGEST)}"
            if line not in self._lines:
                self._lines.append(line)
            show(message, *arguments, **options)

        warnings.showwarning = keep
        try:
            yield
        finally:
            warnings.showwarning = show
