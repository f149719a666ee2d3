"""The letter pile in the page's engine under Node, beside the native core, matter.js and Rapier."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from benchmarks.measure import Row, take_turns
from benchmarks.node import as_page, run_script
from benchmarks.piles import layouts
from benchmarks.piles.engines import Jounce, Pose, pieces_of, walls_of
from benchmarks.piles.runs import overlap_of, run_once

_MOST_OVERLAP = 1  # Per cent, for a setting of Rapier to count.
_RATES = (60, 120, 180, 240, 360)
_ITERATIONS = (4, 2)  # Rapier's default first.


class Result(NamedTuple):
    milliseconds: float  # For each 1/60 s.
    poses: list[Pose]


Runner = Callable[[], Result]


def _job(layout: layouts.Layout) -> dict[str, object]:
    items = [
        {"pieces": [points for points, _ in pieces_of(art)], "position": position, "angle": angle}
        for art, position, angle in layout.items
    ]
    return {
        "frames": round(60 * layout.seconds),
        "gravity": layouts.GRAVITY,
        "friction": layouts.FRICTION,
        "walls": walls_of(layout),
        "items": items,
        "page": as_page(Jounce(layout).scene),
    }


def _under_node(job: dict[str, object], engine: str, rate: int = 60, iterations: int = 0) -> Result:
    answer = run_script("pile.js", {**job, "engine": engine, "rate": rate, "iterations": iterations})
    return Result(answer["milliseconds"], list(map(tuple, answer["poses"])))


def _native(layout: layouts.Layout) -> Result:
    result = run_once(partial(Jounce, threads=1), layout, judge=False)
    return Result(result.milliseconds, result.poses)


def _best_rapier(layout: layouts.Layout, job: dict[str, object]) -> tuple[str, Runner]:
    """The fastest setting that is good enough; if none is, the one that comes nearest."""
    tried: list[tuple[float, float, str, Runner]] = []
    for build in ("Rapier with SIMD", "Rapier"):
        for iterations in _ITERATIONS:
            for rate in _RATES:
                name = f"{build} at {rate} Hz × {iterations}"
                runner = partial(_under_node, job, build, rate, iterations)
                milliseconds, poses = runner()
                overlap = overlap_of(layout, poses)
                print(f"  {name}: {milliseconds:.1f} ms, {overlap:.2f}% overlap", file=sys.stderr)
                tried.append((max(0, overlap - _MOST_OVERLAP), milliseconds, name, runner))
                best = min(tried, key=lambda each: each[:2])
                if best[0] == 0 and best[1] <= milliseconds:
                    break
    return best[2:]


def run(quick: bool) -> Iterable[Row]:
    layout = layouts.letters(50, seconds=0.5) if quick else layouts.letters(1000)
    job = _job(layout)
    peers = [
        ("native, on one thread", partial(_native, layout)),
        ("matter.js at 60 Hz", partial(_under_node, job, "matter.js")),
        _best_rapier(layout, job),
    ]
    runners = [partial(_under_node, job, "Jounce"), *(runner for _, runner in peers)]
    ours, *others = take_turns(*runners, rounds=3)
    row = partial(Row, "Pile of 1,000 letters in a page", ours.milliseconds)
    is_same = ours.poses == others[0].poses
    yield row(
        others[0].milliseconds, "ms", peers[0][0], 0.5, f"{'the same' if is_same else 'other'} bits", is_same
    )
    for (name, _), theirs in zip(peers[1:], others[1:], strict=True):
        overlaps = overlap_of(layout, ours.poses), overlap_of(layout, theirs.poses)
        yield row(theirs.milliseconds, "ms", name, 20, "overlap {:.2f}% against {:.2f}%".format(*overlaps))
