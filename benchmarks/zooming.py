"""Whether drawing costs what its pixels do: under a zoom, at a large scale, and with a shadow."""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import jounce as jn
from benchmarks.measure import Row, peak_memory, timed
from jounce.demos import machine

DISC = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><filter id="f">'
    '<feDropShadow stdDeviation="6"/></filter><circle cx="100" cy="100" r="60" fill="red" {}/></svg>'
)


def frame_times(zoom: float, seconds: float) -> list[float]:
    """Those after the first, while the camera zooms in on the machine."""
    scene, renderer, times = machine.build(), jn.Renderer(), []
    renderer.render(scene.frame())
    scene.camera.animate(zoom=zoom, duration=seconds)
    while scene.time < seconds:
        scene.step()
        frame, start = scene.frame(), time.perf_counter()
        renderer.render(frame)
        times.append(time.perf_counter() - start)
    return times


def draw_afresh(frame: jn.Frame, scale: float) -> None:
    jn.Renderer(scale=scale).render(frame)


def disc(attributes: str) -> jn.Frame:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "disc.svg")).write_text(DISC.format(attributes))
        scene = jn.Scene(size=(200, 200), background="white")
        scene.add_body(jn.load_art(file))
    return scene.frame()


def run(quick: bool) -> Iterable[Row]:
    seconds, rounds = (0.1, 1) if quick else (2, 7)
    times = frame_times(8, seconds)
    worst, median = max(times) * 1000, statistics.median(times) * 1000
    yield Row("The worst frame of a zoom to 8", worst, median, "ms", "The median frame", goal=1 / 10)

    program = f"from benchmarks.zooming import frame_times; frame_times({{}}, {seconds})"
    zoomed, still = (peak_memory(program.format(zoom)) for zoom in (8, 1))
    yield Row("Memory in a zoom to 8", zoomed, still, "MB", "No zoom", goal=1 / 1.5)

    frame = machine.build().frame()
    large, small = timed(*(partial(draw_afresh, frame, scale) for scale in (4, 1)), rounds=rounds)
    yield Row("A first frame at scale 4", large * 1000, small * 1000, "ms", "At scale 1", goal=1 / 16)

    jobs = (partial(draw_afresh, disc(attributes), 8) for attributes in ('filter="url(#f)"', ""))
    shadowed, plain = timed(*jobs, rounds=rounds)
    yield Row("A drawing's shadow at scale 8", shadowed * 1000, plain * 1000, "ms", "No shadow", goal=1 / 3)
