"""What every benchmark shares: its result row, a fair clock and a memory gauge."""

from __future__ import annotations

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

R = TypeVar("R", bound=Any)


class Row(NamedTuple):
    """One comparison, in which less is better on both sides."""

    work: str
    ours: float
    theirs: float
    unit: str
    peer: str
    goal: float  # The least that theirs / ours should be. "At most twice the peer's time" is 0.5.
    quality: str = ""
    quality_met: bool = True

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def met(self) -> bool:
        return self.ratio >= self.goal and self.quality_met


def timed(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median seconds of each job. They take turns, so that a drift in the machine's speed hits all."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, results in zip(jobs, times, strict=True):
            gc.collect()
            start = time.perf_counter()
            job()
            results.append(time.perf_counter() - start)
    return [statistics.median(results) for results in times]


def take_turns(*runners: Callable[[], R], rounds: int) -> list[R]:
    """The first result of each runner that times itself, with the median of its `milliseconds`."""
    turns = [[runner() for runner in runners] for _ in range(rounds)]
    return [
        each[0]._replace(milliseconds=statistics.median(result.milliseconds for result in each))
        for each in zip(*turns, strict=True)
    ]


def peak_memory(program: str) -> float:
    """The peak resident memory, in MB, of a new Python process that runs `program`. Linux only."""
    report = "\nprint(next(s.split()[1] for s in open('/proc/self/status') if s.startswith('VmHWM')))"
    result = subprocess.run([sys.executable, "-c", program + report], check=True, stdout=subprocess.PIPE)
    return int(result.stdout.split()[-1]) / 1024


def tenfold_memory(work: str, peer: str, *programs: str) -> Row:
    """`programs` run an empty scene, a full one, and one with ten times as much in it."""
    base, less, more = map(peak_memory, programs)
    less, more = max(less - base, 0.01), max(more - base, 0.01)
    quality = f"{more / less:.1f} times, above an empty scene's {base:.0f} MB"
    return Row(work, more, less, "MB", peer, 1 / 11, quality)
