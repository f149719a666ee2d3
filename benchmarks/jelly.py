"""A pile of soft letters, natively and in the page's engine, beside Rapier."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from benchmarks.measure import Row, take_turns, timed
from benchmarks.node import as_page, run_script
from benchmarks.piles import layouts
from benchmarks.piles.engines import Jounce, Pose, walls_of
from benchmarks.piles.runs import covered_twice, placed

_SOFTNESS = 0.5
_CELL = 12  # In px: the side of Rapier's cells.
_TOLERANCE = 0.5  # In px, as for Jounce's own meshes. Rapier makes small cells along a finer outline.
_MOST_CHANGE, _MOST_OVERLAP = (
    3,
    0.5,
)  # Per cent of any letter's area, and of the pile's, for a result to count.


class Quality(NamedTuple):
    """In per cent, at the end."""

    mean_area: float
    worst_area: float
    overlap: float

    @classmethod
    def of(cls, before: list[shapely.Geometry], after: list[shapely.Geometry]) -> Quality:
        kept = 100 * shapely.area(after) / shapely.area(before)
        return cls(kept.mean(), kept[abs(kept - 100).argmax()], covered_twice(after))

    @property
    def is_good(self) -> bool:
        return abs(self.worst_area - 100) <= _MOST_CHANGE and self.overlap < _MOST_OVERLAP

    def __str__(self) -> str:
        return "area {:.1f}% (worst {:.1f}%) and overlap {:.2f}%".format(*self)


class Result(NamedTuple):
    milliseconds: float  # For each 1/60 s.
    poses: list[Pose]  # Jounce's alone.
    quality: Quality | None  # A page's is the native one, if their poses are the same.


def pile(quick: bool = False) -> layouts.Layout:
    return layouts.letters(4 if quick else 100, seconds=0.2 if quick else 5, font_size=100)


def jelly(layout: layouts.Layout) -> Jounce:
    """It never sleeps, and nor do Rapier's bodies."""
    return Jounce(layout, threads=2, softness=_SOFTNESS)


def _native(layout: layouts.Layout) -> Result:
    engine, frames = jelly(layout), round(60 * layout.seconds)
    before = [body.outline for body in engine.bodies]
    (seconds,) = timed(lambda: [engine.advance() for _ in range(frames)], rounds=1)
    quality = Quality.of(before, [body.outline for body in engine.bodies])
    return Result(1000 * seconds / frames, engine.poses(), quality)


def _page(layout: layouts.Layout) -> Result:
    job = {"engine": "Jounce", "frames": round(60 * layout.seconds), "page": as_page(jelly(layout).scene)}
    answer = run_script("jelly.js", job)
    return Result(answer["milliseconds"], list(map(tuple, answer["after"])), None)


def _rapier(layout: layouts.Layout) -> Result:
    """It is judged by its cells."""
    outlines = (
        shapely.orient_polygons(placed(art, (*at, angle)).simplify(_TOLERANCE))
        for art, at, angle in layout.items
    )
    job = {
        "engine": "Rapier",
        "frames": round(60 * layout.seconds),
        "gravity": layouts.GRAVITY,
        "friction": layouts.FRICTION,
        "cell": _CELL,
        "walls": walls_of(layout),
        "outlines": [
            [r.coords[:-1] for r in shapely.get_rings(shapely.get_parts(each))] for each in outlines
        ],
    }
    answer = run_script("jelly.js", job)
    before, after = (
        [shapely.union_all(shapely.polygons(np.reshape(cells, (-1, 3, 2)))) for cells in answer[moment]]
        for moment in ("before", "after")
    )
    return Result(answer["milliseconds"], [], Quality.of(before, after))


def run(quick: bool) -> Iterable[Row]:
    layout = pile(quick)
    runners = (partial(runner, layout) for runner in (_native, _page, _rapier))
    native, page, theirs = take_turns(*runners, rounds=1 if quick else 3)
    against, is_good = (theirs.milliseconds, "ms", f"Rapier with {_CELL} px cells"), native.quality.is_good
    work, quality = "Pile of 100 soft letters", f"{native.quality} against {theirs.quality}"
    yield Row(f"{work}, on two threads", native.milliseconds, *against, 10, quality, is_good)
    is_same = page.poses == native.poses
    bits = f"{'the same' if is_same else 'other'} bits"
    yield Row(f"{work} in a page", page.milliseconds, *against, 5, bits, is_good and is_same)
