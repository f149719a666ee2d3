"""A dam break, natively and in the page's engine, beside LiquidFun; and the same with ten times the drops."""

from __future__ import annotations

import bisect
import statistics
import sys
import time
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import jounce as jn
from benchmarks.measure import Row, take_turns, tenfold_memory
from benchmarks.node import as_page, run_script

_GRAVITY = 980
_SPACING = 4  # In px, between drops.
_STRIP = 32  # In px. The surface is nearly level across one, and it holds hundreds of drops.
_MOST_ERROR = 2.0  # Per cent of the depth, for a result to count.
_ITERATIONS = range(1, 32)  # LiquidFun's. Its water gets deeper with each.

# Starting up leaves 1 to 2 MB of freed heap, in which a fifth of the small dam would hide, and building
# any scene has a peak that would hide all of it. So the heap is trimmed first, and the peak is reset.
_ALONE = """
import ctypes, gc, pathlib
from benchmarks.liquid import Dam
{empty!r}.scene().step()
scene = {dam!r}.scene()
gc.collect()
ctypes.CDLL(None).malloc_trim(0)
pathlib.Path("/proc/self/clear_refs").write_text("5")
scene.advance({dam.frames} / 60)
"""


class Dam(NamedTuple):
    """A box whose left half is full of water."""

    width: int
    height: int
    frames: int

    def scene(self) -> jn.Scene:
        """It never sleeps, since LiquidFun's water cannot."""
        scene = jn.Scene((self.width, self.height), gravity=(0, _GRAVITY), sleep=False, threads=2)
        scene.add_walls()
        block = jn.rectangle((self.width / 2, self.height))
        scene.add_liquid(block, position=(self.width / 4, self.height / 2), drop_size=_SPACING)
        return scene

    @property
    def sampled(self) -> range:
        """The frames after which the depth is taken: in the last quarter, ten a second."""
        return range(self.frames - 1, self.frames * 3 // 4, -6)

    def depth(self, positions: ArrayLike) -> float:
        """The water's area over the box's width: twice the drops' mean height, averaged over upright strips.

        The water still sloshes at the end. A wave would raise a mean taken over all the drops.
        """
        x, y = np.reshape(positions, (-1, 2)).T
        count = self.width // _STRIP
        strips = np.clip(x // _STRIP, 0, count - 1)
        return float(sum(2 * np.mean(self.height - y[strips == n]) for n in np.unique(strips)) / count)


class Result(NamedTuple):
    milliseconds: float  # For each 1/60 s.
    error: float  # Per cent by which the water is too deep.

    @classmethod
    def of(cls, dam: Dam, milliseconds: float, samples: Iterable[ArrayLike]) -> Result:
        return cls(milliseconds, 100 * (statistics.mean(map(dam.depth, samples)) / (dam.height / 2) - 1))


def _native(dam: Dam) -> Result:
    scene, spent, samples = dam.scene(), 0.0, []
    for frame in range(dam.frames):
        start = time.perf_counter()
        scene.step()
        spent += time.perf_counter() - start
        if frame in dam.sampled:
            samples.append(scene.liquids[0].positions)
    return Result.of(dam, 1000 * spent / dam.frames, samples)


def _under_node(dam: Dam, engine: str, iterations: int = 0) -> Result:
    scene = dam.scene()
    job = {
        "engine": engine,
        "frames": dam.frames,
        "sampled": list(dam.sampled),
        "iterations": iterations,
        "gravity": _GRAVITY,
        "spacing": _SPACING,
        "size": scene.size,
        "drops": scene.liquids[0].positions.tolist(),
        "page": as_page(scene),
    }
    answer = run_script("liquid.js", job)
    return Result.of(dam, answer["milliseconds"], answer["samples"])


def _fewest_iterations(dam: Dam) -> int:
    """With which LiquidFun's water is deep enough; if it never is, the most."""

    def error_with(iterations: int) -> float:
        milliseconds, error = _under_node(dam, "LiquidFun", iterations)
        print(f"  LiquidFun × {iterations}: {milliseconds:.1f} ms, depth {error:+.1f}%", file=sys.stderr)
        return error

    return _ITERATIONS[bisect.bisect_left(_ITERATIONS, -_MOST_ERROR, hi=len(_ITERATIONS) - 1, key=error_with)]


def _compare(work: str, ours: Result, theirs: Result, peer: str, goal: float, note: str = "") -> Row:
    quality = f"{note}depth {ours.error:+.1f}% against {theirs.error:+.1f}%"
    is_good = abs(ours.error) <= _MOST_ERROR
    return Row(work, ours.milliseconds, theirs.milliseconds, "ms", peer, goal, quality, is_good)


def run(quick: bool) -> Iterable[Row]:
    dam = Dam(128, 48, frames=12) if quick else Dam(1280, 500, frames=480)
    wide = dam._replace(width=10 * dam.width)
    iterations = _fewest_iterations(dam)
    native, page, theirs, ten = take_turns(
        partial(_native, dam),
        partial(_under_node, dam, "Jounce"),
        partial(_under_node, dam, "LiquidFun", iterations),
        partial(_native, wide),
        rounds=1 if quick else 3,
    )
    peer = f"LiquidFun with SIMD at {iterations} iterations"
    yield _compare("Dam break of 20,000 drops, on two threads", native, theirs, peer, 8)
    yield _compare("Dam break of 20,000 drops in a page", page, theirs, peer, 3)
    times = f"{ten.milliseconds / native.milliseconds:.1f} times; "
    yield _compare("Ten times the drops: time", ten, native, "20,000 drops", 1 / 13, times)
    empty = Dam(2 * _SPACING, _SPACING, dam.frames)  # But for one drop.
    programs = (_ALONE.format(empty=empty, dam=each) for each in (empty, dam, wide))
    yield tenfold_memory("Ten times the drops: memory", "20,000 drops", *programs)
