"""Tidying up when the process is told to end."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Iterator

# From `kill`, from a terminal that is closed, and from Ctrl+Break on Windows.
_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class _Terminated(BaseException):
    """Not a SystemExit, which a view would take for the mistake of a script, and play on."""


@contextlib.contextmanager
def tidy_termination() -> Iterator[None]:
    """A signal that would kill the process first unwinds the block, as Ctrl-C does, and only then kills it.

    A signal that the program handles or ignores is left alone. Python lets only the main thread do this.
    """
    process, received = os.getpid(), []

    def unwind(number: int, _frame: object) -> None:
        if os.getpid() != process:  # A forked child must not remove its parent's files.
            _die(number)
        received.append(number)
        if len(received) == 1:  # Another would interrupt the tidying.
            raise _Terminated

    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in _SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    try:
        try:
            for number in taken:
                signal.signal(number, unwind)
            yield
        finally:
            for number in taken:
                if signal.getsignal(number) is unwind:
                    signal.signal(number, signal.SIG_DFL)
    finally:
        if received:
            _die(received[0])


def _die(number: int) -> None:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # The first process of a container is immune to such signals.
