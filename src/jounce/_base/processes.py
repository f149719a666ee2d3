"""Other processes that take over slow work, which Python's lock would keep other threads from.

`multiprocessing` would run the user's script again in each. A call must be picklable and have no effect but
its result, since whatever another process fails at, for any reason, is simply done in this one.
"""

from __future__ import annotations

import contextlib
import itertools
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from jounce._core import available_cpus

T = TypeVar("T")

_MARK = "The results follow."  # A site's start-up files may print before it.
_PROGRAM = f"""
import pickle, sys
while True:
    sys.path = pickle.load(sys.stdin.buffer)
    results = [call() for call in pickle.load(sys.stdin.buffer)]
    print({_MARK!r}, flush=True)
    pickle.dump(results, sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""
_TRIAL = 0.05  # In seconds. The pace of the calls is known after this long.
_WORTH_SHARING = 0.5  # In seconds of work that is left. A process takes about half of that to start.
_MOST_HELPERS = 3  # Each takes about 60 MB.
_BATCHES = 32  # Each is one request, for which a thread must wait its turn at Python's lock.


def result_apart(call: Callable[[], T]) -> T | None:
    """Its result from another process, or None if that fails. Other threads run meanwhile."""
    with contextlib.suppress(Exception), _started() as process:
        return _ask(process, [call])[0]
    return None


def results_of(calls: Sequence[Callable[[], T]]) -> list[T]:
    """If they prove slow, other processes work towards this one from the end. It never waits for them."""
    results: dict[int, T] = {}
    start, is_alone = time.monotonic(), True
    with contextlib.ExitStack() as helpers:
        for index, call in enumerate(calls):
            if index not in results:
                results[index] = call()
            spent, left = time.monotonic() - start, range(index + 1, len(calls))
            if is_alone and spent >= _TRIAL and spent / (index + 1) * len(left) > _WORTH_SHARING:
                is_alone, size = False, len(left) // _BATCHES + 1
                batches = reversed([left[first : first + size] for first in range(0, len(left), size)])
                with contextlib.suppress(OSError, RuntimeError):  # No process or thread is to be had.
                    for _ in range(min(available_cpus() - 1, _MOST_HELPERS)):
                        helpers.enter_context(_helping(calls, batches, results))
    return [results[index] for index in range(len(calls))]


@contextlib.contextmanager
def _helping(
    calls: Sequence[Callable[[], T]], batches: Iterator[range], results: dict[int, T]
) -> Iterator[None]:
    process = _started()

    def serve() -> None:
        if sys.platform != "win32":  # A program may have chosen to die of a broken pipe.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        with contextlib.suppress(Exception), process:
            for batch in itertools.takewhile(lambda batch: batch[0] not in results, batches):
                results.update(zip(batch, _ask(process, [calls[index] for index in batch]), strict=True))

    thread = threading.Thread(target=serve, name="jounce helper")
    thread.start()
    try:
        yield
    finally:
        process.kill()
        thread.join()


def _started() -> subprocess.Popen[bytes]:
    if hasattr(sys, "frozen") or not Path(sys.executable or "").name.lower().startswith("python"):
        raise OSError("The executable is a program that embeds Python.")
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _ask(process: subprocess.Popen[bytes], calls: list[Callable[[], T]]) -> list[T]:
    assert process.stdin and process.stdout  # noqa: PT018
    process.stdin.write(pickle.dumps(sys.path) + pickle.dumps(calls))
    process.stdin.flush()
    next(line for line in process.stdout if _MARK.encode() in line)
    results: list[T] = pickle.load(process.stdout)
    return results
