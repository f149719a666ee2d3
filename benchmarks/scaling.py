"""The solver's costs at both ends: ten thousand letters, awake and asleep, and one ball."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Iterable

import jounce as jn
from benchmarks.measure import Row, tenfold_memory, timed
from benchmarks.piles import layouts
from benchmarks.piles.engines import Jounce, Pymunk
from benchmarks.piles.runs import in_turns

_PILE = """
from benchmarks.piles import engines, layouts
engine = engines.Jounce(layouts.letters({count}, width={width}))
for _ in range({steps}):
    engine.advance()
"""


def repeated(job: Callable[[], object], times: int) -> Callable[[], None]:
    def run_all() -> None:
        for _ in range(times):
            job()

    return run_all


def tenfold(count: int, seconds: float) -> Iterable[Row]:
    small, large = (layouts.letters(count * n, width=1920 * n, seconds=seconds) for n in (1, 10))
    one, ten = in_turns((Jounce, small), (Jounce, large), rounds=3, judge=False)
    yield Row(
        "Ten times the letters: time",
        ten.milliseconds,
        one.milliseconds,
        "ms",
        "1,000 letters",
        1 / 13,
        f"{ten.milliseconds / one.milliseconds:.1f} times; {ten.lost} lost",
        ten.lost == 0,
    )
    programs = (
        _PILE.format(count=count * n, width=1920 * max(n, 1), steps=round(60 * seconds)) for n in (0, 1, 10)
    )
    yield tenfold_memory("Ten times the letters: memory", "1,000 letters", *programs)

    awake, asleep = Jounce(large), Jounce(large, sleep=True)
    awake.scene.advance(seconds)
    while not asleep.scene.at_rest and asleep.scene.time < 10 * seconds:
        asleep.scene.advance(0.5)
    asleep.scene.advance(0.1)
    sleepers = sum(body.sleeping for body in asleep.scene.bodies)
    ours, theirs = timed(repeated(asleep.advance, 20), repeated(awake.advance, 20))
    yield Row(
        "10,000 sleeping letters",
        ours * 50,
        theirs * 50,
        "ms",
        "the same, awake",
        50,
        f"{sleepers:,} asleep after {asleep.scene.time:.1f} s",
    )


def one_ball(steps: int) -> Iterable[Row]:
    for state, height in [("in flight", 1e7), ("on the floor", 10)]:
        layout = layouts.Layout([layouts.Item(jn.circle(10), (400, -height))], 0, 800)
        engine, space = Jounce(layout), Pymunk(layout).space

        def step_pymunk(space: object = space) -> None:
            for _ in range(steps):
                space.step(1 / 60)

        ours, theirs = timed(repeated(engine.advance, steps), step_pymunk, rounds=15)
        yield Row(
            f"One ball {state}, from Python", ours / steps * 1e6, theirs / steps * 1e6, "µs", "pymunk", 0.5
        )


def run(quick: bool) -> Iterable[Row]:
    yield from tenfold(*((20, 0.1) if quick else (1000, 7)))
    yield from one_ball(10 if quick else 500)
    layout = layouts.letters(20 if quick else 1000)
    ours, theirs = timed(lambda: Jounce(layout), lambda: Pymunk(layout))
    yield Row("Adding 1,000 letters", ours * 1000, theirs * 1000, "ms", "pymunk, ready-made pieces", 1)

    def start(program: str) -> Callable[[], object]:
        return lambda: subprocess.run([sys.executable, "-c", program], check=True)

    programs = ["import jounce", "import numpy", "import jounce; jounce.Scene()"]
    ours, theirs, first_use = timed(*map(start, programs), rounds=1 if quick else 9)
    yield Row(
        "`import jounce`",
        ours * 1000,
        theirs * 1000,
        "ms",
        "`import numpy`",
        0.5,
        f"{first_use * 1000:.0f} ms with a first `Scene`",
    )
