"""Many frames in little memory."""

from __future__ import annotations

import bisect
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._frames.frame import Frame

_RUN = 120  # Frames. A number that changes at all within a run is stored for each of its frames.
_NO_STATE = np.empty((0, 10))


class _Run(NamedTuple):
    """The states of consecutive frames that have the same bodies."""

    first: NDArray[np.float64]
    changing: NDArray[np.bool_]
    values: NDArray[np.float64]  # A row for each frame, a column for each number that changes.


class FrameStore:
    """A list of frames that keeps, exactly, only the numbers that change."""

    def __init__(self) -> None:
        self._shells: list[Frame] = []
        self._starts: list[int] = []
        self._runs: list[_Run] = []
        self._open: list[NDArray[np.float64]] = []

    def __len__(self) -> int:
        return len(self._shells)

    def append(self, frame: Frame) -> None:
        if self._open and (len(self._open) == _RUN or frame._cast is not self._shells[-1]._cast):
            self._close_run()
        self._open.append(frame._state)
        self._shells.append(replace(frame, _state=_NO_STATE))

    def __getitem__(self, index: int) -> Frame:
        if self._open:
            self._close_run()
        number = bisect.bisect_right(self._starts, index) - 1
        run = self._runs[number]
        state = run.first.copy()
        state[run.changing] = run.values[index - self._starts[number]]
        return replace(self._shells[index], _state=state)

    def _close_run(self) -> None:
        states = np.array(self._open)
        changing = (states != states[0]).any(axis=0)
        self._starts.append(len(self._shells) - len(states))
        self._runs.append(_Run(self._open[0], changing, states[:, changing]))
        self._open = []
