"""From a file to a body: beside resvg's drawing of the same file, and beside a tenth of the work."""

from __future__ import annotations

import math
import statistics
import tempfile
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from unittest import mock

import resvg_py

import jounce as jn
from benchmarks.measure import Row, peak_memory, timed

SAMPLE = Path(__file__).parents[2] / "shared" / "artwork" / "svg"
PAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="800">{}</svg>'


def wavy_path(nodes: int) -> str:
    """A flower with a petal for every 40 nodes."""
    turns = [math.tau * node / nodes for node in range(nodes)]
    points = [jn.Vec2.from_polar(340 + 20 * math.sin(nodes // 40 * t), math.degrees(t)) for t in turns]
    return PAGE.format(f'<path d="M{" ".join(f"{x + 500:.2f} {y + 400:.2f}" for x, y in points)}z"/>')


def many_objects(count: int) -> str:
    shapes = (
        '<circle cx="8" cy="8" r="7" fill="teal"/>',
        '<rect width="14" height="9" rx="2" fill="navy"/>',
        '<path d="M0 0h14v14H9V5H0z" fill="gold"/>',
        '<circle cx="6" cy="6" r="6"/><path d="M6 6h9v9z" stroke="red"/>',
    )
    groups = (
        f'<g transform="translate({i % 50 * 20} {i // 50 * 20})">{shapes[i % 4]}</g>' for i in range(count)
    )
    return PAGE.format("".join(groups))


def unlike_objects(count: int) -> str:
    """No two share an outline or a collider."""
    shapes = (
        f'<path transform="translate({i % 50 * 20} {i // 50 * 20})" d="M0 0h14q{i / count:.4f} 7-5 14V5H0z"/>'
        for i in range(count)
    )
    return PAGE.format("".join(shapes))


def shadowed_objects(count: int) -> str:
    """Each must be traced."""
    shapes = (
        f'<rect x="{i % 20 * 50}" y="{i // 20 * 50}" width="{25 + i % 15}" height="30" filter="url(#s)"/>'
        for i in range(count)
    )
    return PAGE.format('<filter id="s"><feDropShadow stdDeviation="2"/></filter>' + "".join(shapes))


def add_whole(file: str, width: float | None = None) -> None:
    jn.Scene().add_body(jn.load_art(file, width=width))


def add_each(file: str) -> None:
    jn.Scene().add_parts(jn.load_art(file))


def icons(quick: bool) -> Iterable[Row]:
    files = [str(file) for file in sorted(SAMPLE.glob("*.svg")) if not file.name.startswith("resvg")]
    pairs = [
        timed(
            partial(add_whole, file, 256),
            partial(resvg_py.svg_to_bytes, svg_path=file, width=512, dpi=96, skip_system_fonts=True),
            rounds=1 if quick else 3,
        )
        for file in files[:: 20 if quick else 1]
    ]
    if pairs:
        ours, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
        work = f"An icon from file to body, median of {len(pairs)}"
        yield Row(work, ours, theirs, "ms", "resvg drawing it at 512 px", 1 / 20)


def growth(
    what: str, draw: Callable[[int], str], add: Callable[[str], None], count: int, quick: bool
) -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as folder:
        large, small = files = [str(Path(folder, name)) for name in ("large.svg", "small.svg")]
        Path(large).write_text(draw(10 * count))
        Path(small).write_text(draw(count))
        add(small)
        times = timed(*(partial(add, file) for file in files), rounds=1 if quick else 3)
        program = f"from benchmarks.loading import {add.__name__} as add\nadd({{!r}})"
        peaks = [peak_memory(program.format(file)) for file in files]
    work, peer = f"Loading {10 * count:,} {what}", f"{count:,} {what}"
    yield Row(work, 1000 * times[0], 1000 * times[1], "ms", peer, 1 / 15)
    yield Row(f"{work}, peak memory", peaks[0], peaks[1], "MB", peer, 1 / 15)


def sharing(count: int) -> Iterable[Row]:
    def load_alone(file: Path) -> None:
        with mock.patch("jounce._base.processes.available_cpus", return_value=1):
            jn.load_scene(file)

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "shadows.svg")).write_text(shadowed_objects(count))
        shared, alone = timed(partial(jn.load_scene, file), partial(load_alone, file), rounds=3)
    work = f"Loading {count} objects with shadows"
    yield Row(work, 1000 * shared, 1000 * alone, "ms", "on one core", 1)


def run(quick: bool) -> Iterable[Row]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", jn.ArtWarning)
        yield from icons(quick)
    yield from growth("path nodes", wavy_path, add_whole, 200 if quick else 2000, quick)
    yield from growth("objects", many_objects, add_each, 20 if quick else 200, quick)
    yield from growth("unlike objects", unlike_objects, add_each, 20 if quick else 200, quick)
    yield from sharing(10 if quick else 300)
