"""The window: whether a busy scene holds 60 frames a second, and what an idle one costs.

It opens a real window, on a virtual screen if there is no display.
"""

from __future__ import annotations

import contextlib
import os
import random
import shutil
import string
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from unittest import mock

import numpy as np

import jounce as jn
from benchmarks.measure import Row
from jounce._live.inputs import Command
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.window.screen import open_screen
from jounce._live.window.window import WindowView

SIZE = (1280, 720)
FPS = 60


@contextlib.contextmanager
def display() -> Iterator[None]:
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        yield
        return
    if not shutil.which("Xvfb"):
        raise SystemExit("The live benchmark needs a display, or Xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            with mock.patch.dict(os.environ, DISPLAY=f":{xvfb.stdout.readline().strip()}"):
                yield
        finally:
            xvfb.terminate()


def letter_pile(count: int, *, sleep: bool) -> jn.Scene:
    scene, dice = jn.Scene(size=SIZE, background="#101020", sleep=sleep), random.Random(0)
    scene.add_walls()
    capitals = [jn.text(letter, font_size=32) for letter in string.ascii_uppercase]
    for index in range(count):
        row, column = divmod(index, 29)
        position = (50 + 42 * column, 690 - 42 * row)
        scene.add_body(dice.choice(capitals), position=position, angle=dice.uniform(0, 360), friction=0.6)
    return scene


@contextlib.contextmanager
def window(scene: jn.Scene) -> Iterator[tuple[WindowView, Playback]]:
    with open_screen("Benchmark", scene.size) as screen:
        playback = Playback(scene)
        yield WindowView(playback, screen, Options(fps=FPS)), playback


def busy(letters: int, particles: int, frames: int) -> Row:
    """Each frame's whole work, from the input to the screen, while the letters fall and pile up."""
    scene = letter_pile(letters, sleep=False)
    spark = jn.Particle(color="gold", speed=jn.Between(300, 900), lifetime=1)
    scene.add_emitter(spark, position=(640, 700), angle=-90, spread=70, rate=particles)
    scene.advance(1)
    times = []
    with window(scene) as (view, _):
        for _ in range(frames):
            start = time.perf_counter()
            view.tick(1 / FPS)
            times.append(1000 * (time.perf_counter() - start))
    alive, late = len(scene.particles.positions), np.mean(np.array(times) > 1000 / FPS)
    return Row(
        f"A window's frame, 95th percentile: {letters} letters, {particles:,} particles, 1280×720",
        *(float(np.percentile(times, 95)), 1000 / FPS, "ms", f"a frame at {FPS} Hz", 1),
        quality=f"median {np.median(times):.1f} ms; {late:.1%} of frames late; {alive:,} particles alive",
        quality_met=alive >= 0.98 * particles,
    )


def idle(letters: int, seconds: float, *, paused: bool) -> Row:
    scene = letter_pile(letters, sleep=True)
    while not paused and not scene.at_rest and scene.time < 60:
        scene.advance(1)
    with window(scene) as (view, playback):
        playback.handle(view, [Command("pause")] * paused, ())
        view.loop.run(duration=min(1, seconds))
        cpu, start = time.process_time(), time.perf_counter()
        view.loop.run(duration=seconds)
        share = 100 * (time.process_time() - cpu) / (time.perf_counter() - start)
    work = f"A window with {letters} {'paused' if paused else 'sleeping'} letters"
    return Row(work, share, 100, "% CPU", "one core", 50, "", paused or scene.at_rest)


def run(quick: bool) -> Iterable[Row]:
    letters, particles, frames, seconds = (20, 500, 10, 0.2) if quick else (500, 50_000, 600, 5)
    with display():
        yield busy(letters, particles, frames)
        yield idle(letters, seconds, paused=True)
        yield idle(letters, seconds, paused=False)
