"""Telling a notebook, which can show a widget, from a console, which cannot."""

from __future__ import annotations

import re
import sys
from pathlib import Path

_CONSOLE_KERNELS = ("spyder_kernels.", "ipykernel.inprocess.")  # The second is for a console inside an app.
_CONSOLE_PROGRAM = re.compile(r"(qtconsole|jupyter[-_](qt)?console)(-script\.pyw?|\.exe)?")


def in_marimo() -> bool:
    marimo = sys.modules.get("marimo")
    return marimo is not None and marimo.running_in_notebook()


def in_jupyter() -> bool:
    """A kernel is never told what its front end is. It is taken for a notebook's unless it is a console's."""
    ipython = sys.modules.get("IPython")
    kernel = ipython and getattr(ipython.get_ipython(), "kernel", None)
    if kernel is None or type(kernel).__module__.startswith(_CONSOLE_KERNELS):
        return False
    # As in `python -m qtconsole`, `python bin/jupyter-qtconsole` or `python jupyter-qtconsole-script.py`.
    return not any(_CONSOLE_PROGRAM.fullmatch(Path(word).name) for word in _launcher()[:3])


def _launcher() -> list[str]:
    """The command line of the program that started this kernel."""
    try:
        import psutil  # It comes with ipykernel.
    except ImportError:
        return []
    try:
        own = psutil.Process()
        # On Windows, a virtual environment's Python starts the real one with the same arguments.
        lines = (parent.cmdline() for parent in own.parents())
        return next((line for line in lines if line[1:] != own.cmdline()[1:]), [])
    except psutil.Error:
        return []
