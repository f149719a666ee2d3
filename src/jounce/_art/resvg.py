"""Calling resvg, which holds Python's lock for as long as it draws."""

from __future__ import annotations

import contextlib
import pickle
import subprocess
import sys
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from jounce._geometry.stack import on_deep_stack

_PROGRAM = """
import pickle, sys
sys.path, options = pickle.load(sys.stdin.buffer)
import resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**options))
"""

_is_apart = ContextVar("is_apart", default=False)


def keep_apart() -> None:
    """Let this thread draw in other processes from now on, so that the other threads can run meanwhile."""
    # In a frozen or embedding program, the executable is that program.
    _is_apart.set(Path(sys.executable or "").name.lower().startswith("python") and not hasattr(sys, "frozen"))


def draw_png(**options: Any) -> bytes:
    """Takes the options of `resvg_py.svg_to_bytes`."""
    if _is_apart.get():
        # A fault of the drawing's own comes up again below, as an exception that names it.
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            command, request = [sys.executable, "-I", "-S", "-c", _PROGRAM], pickle.dumps((sys.path, options))
            return subprocess.run(command, input=request, capture_output=True, check=True).stdout
    import resvg_py

    return on_deep_stack(resvg_py.svg_to_bytes, **options)
