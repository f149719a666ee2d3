"""Telling the caller what was left out of an artwork."""

from __future__ import annotations

import inspect
import warnings

from jounce._base.errors import ArtWarning


def warn(message: str) -> None:
    """Raise an `ArtWarning` that points at the first line outside Jounce."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("jounce."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ArtWarning, stacklevel=level)
