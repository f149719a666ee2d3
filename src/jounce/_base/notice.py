"""Telling the user that a result differs from what was asked."""

from __future__ import annotations

import inspect
import warnings

from jounce._base.errors import JounceWarning


def notice(message: str, category: type[JounceWarning] = JounceWarning) -> None:
    """Warn, and point at the first line outside Jounce."""
    level, caller = 1, inspect.currentframe()
    while caller and caller.f_back and caller.f_globals.get("__name__", "").startswith("jounce."):
        level, caller = level + 1, caller.f_back
    warnings.warn(message, category, stacklevel=level)
