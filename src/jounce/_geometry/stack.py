"""Room for native code that recurses as deeply as its input is nested."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, ParamSpec, TypeVar

import numpy as np
import shapely

P = ParamSpec("P")
T = TypeVar("T")

# In bytes, of which only those that are used take memory. resvg uses about 35 KB for each level of a
# drawing, and drawings that are embedded in each other can have 550 levels. Windows allows under 256 MB.
_STACK = 96 << 20
# Simplifying so many points takes under 25 KB of stack, or under 250 KB, which the main thread has to spare.
_FEW_POINTS, _FEW_FOR_MAIN = 100, 1000
_setting = threading.Lock()  # The size of new threads is one setting for the whole process.


def on_deep_stack(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call it on a thread of its own. The caller's stack may be small, and an overflow ends the process."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(function(*arguments, **options))
        except BaseException as error:
            outcome.set_exception(error)

    with _setting:
        usual = threading.stack_size(_STACK)
        try:
            threading.Thread(target=run, name="jounce deep stack").start()
        except RuntimeError:  # The system has no thread to spare, or Python is shutting down.
            run()
        finally:
            threading.stack_size(usual)
    return outcome.result()


def simplified(geometry: Any, tolerance: Any, preserve_topology: bool = True) -> Any:
    """`shapely.simplify`, which can recurse once for each point, as it does along a comb."""
    few = _FEW_FOR_MAIN if threading.current_thread() is threading.main_thread() else _FEW_POINTS
    if np.max(shapely.get_num_coordinates(geometry), initial=0) <= few:
        return shapely.simplify(geometry, tolerance, preserve_topology=preserve_topology)
    return on_deep_stack(shapely.simplify, geometry, tolerance, preserve_topology=preserve_topology)
