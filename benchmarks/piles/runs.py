"""Runs a layout, and measures its time and its quality."""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

import jounce as jn
from benchmarks.piles.engines import Box2D, Engine, Pose, Pymunk
from benchmarks.piles.layouts import Layout
from jounce._art.art import artwork_of

Maker = Callable[[Layout], Engine]


class Result(NamedTuple):
    milliseconds: float  # For each 1/60 s.
    overlap: float  # The percentage of the drawn area that is covered twice, at the end.
    lost: int
    speed: float  # The median, in the last 1/60 s.
    poses: list[Pose]


def placed(art: jn.Art, pose: Pose) -> shapely.Geometry:
    """The outline of a rigid body."""
    (x, y, angle), origin = pose, artwork_of(art).origin
    return affinity.translate(affinity.rotate(art.outline, angle, tuple(origin)), x - origin.x, y - origin.y)


def covered_twice(outlines: list[shapely.Geometry]) -> float:
    """As a percentage of their area."""
    valid = shapely.make_valid(outlines)
    return 100 * (1 - shapely.union_all(valid).area / shapely.area(valid).sum())


def overlap_of(layout: Layout, poses: list[Pose]) -> float:
    return covered_twice([placed(item.art, pose) for item, pose in zip(layout.items, poses, strict=True)])


def run_once(make: Maker, layout: Layout, *, judge: bool = True) -> Result:
    engine, frames = make(layout), round(60 * layout.seconds)
    start = time.perf_counter()
    for _ in range(frames):
        engine.advance()
    milliseconds = 1000 * (time.perf_counter() - start) / frames
    poses = engine.poses()
    engine.advance()
    speed = 60 * np.median(np.hypot(*(np.array(engine.poses()) - poses)[:, :2].T))
    lost = sum(not layout.holds(pose[:2]) for pose in poses)
    return Result(milliseconds, overlap_of(layout, poses) if judge else 0, lost, speed, poses)


def in_turns(*runs: tuple[Maker, Layout], rounds: int, judge: bool = True) -> list[Result]:
    """The first result of each, with the median of its times."""
    turns = [[run_once(*run, judge=judge and turn == 0) for run in runs] for turn in range(rounds)]
    return [
        each[0]._replace(milliseconds=statistics.median(result.milliseconds for result in each))
        for each in zip(*turns, strict=True)
    ]


def best_peer(layout: Layout, most_overlap: float, rates: tuple[int, ...]) -> tuple[str, Maker]:
    """The fastest setting that is good enough; if none is, the one that comes nearest.

    Each engine's step rate is raised until it is good enough, or slower than one that is.
    """
    ladders = [
        [(f"Box2D at {rate} Hz × 2", partial(Box2D, rate=rate, substeps=2)) for rate in rates],
        [(f"pymunk at {rate} Hz", partial(Pymunk, rate=rate)) for rate in rates],
    ]
    tried = []
    for ladder in ladders:
        for name, make in ladder:
            result = run_once(make, layout)
            print(
                f"  {name}: {result.milliseconds:.1f} ms, {result.overlap:.2f}% overlap, {result.lost} lost",
                file=sys.stderr,
            )
            tried.append((max(0, result.overlap - most_overlap), result.milliseconds, name, make))
            best = min(tried, key=lambda each: each[:2])
            if best[0] == 0 and best[1] <= result.milliseconds:
                break
    return best[2:]
