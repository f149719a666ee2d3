"""Calling resvg, which holds Python's lock for as long as it draws."""

from __future__ import annotations

from contextvars import ContextVar
from functools import partial
from typing import Any

from jounce._base.processes import result_apart
from jounce._geometry.stack import on_deep_stack

_is_apart = ContextVar("is_apart", default=False)


def keep_apart() -> None:
    """Let this thread draw in other processes from now on, so that the other threads can run meanwhile."""
    _is_apart.set(True)


def draw_png(**options: Any) -> bytes:
    """Takes the options of `resvg_py.svg_to_bytes`."""
    import resvg_py

    draw = partial(resvg_py.svg_to_bytes, **options)
    return (result_apart(draw) if _is_apart.get() else None) or on_deep_stack(draw)
