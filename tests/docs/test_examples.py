"""The pygame example is played in tests/live/test_window.py."""

import json
import runpy
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

import jounce as jn

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run(tmp_path, monkeypatch, few_frames):
    monkeypatch.chdir(tmp_path)
    return lambda name: runpy.run_path(EXAMPLES / name)


def test_the_title_stands_and_then_shatters(run):
    assert all(letter.removed for letter in run("title_video.py")["letters"])
    with av.open("title.mp4") as video:
        inked = [(frame.to_ndarray(format="rgb24").max(axis=2) > 150).mean() for frame in video.decode()]
    assert inked[0] == 0
    assert inked[2] > 0.1 > inked[-1]


def test_the_logo_collapses_and_ends_as_it_began(run):
    recording = run("logo_lottie.py")["recording"]
    assert (recording.positions[:, :, 1].max(axis=0) > 200).all()
    assert recording.positions[-1] == pytest.approx(recording.positions[0], abs=0.01)
    layers = json.loads(Path("logo-loop.json").read_bytes())["layers"]
    assert {layer["nm"] for layer in layers} >= set(recording.names)


def test_the_lesson_finds_the_textbook_ranges(run):
    lesson = run("projectile_lesson.py")
    for angle, path in zip(lesson["COLORS"], lesson["metres"].swapaxes(0, 1), strict=True):
        x, y = path[path[:, 1].argmax() :].T
        assert np.interp(0, -y, x) == pytest.approx(20**2 * np.sin(np.radians(2 * angle)) / 9.8, rel=0.002)
    assert {file.name for file in Path().iterdir()} == {"throws.csv", "throws.png", "throws-strobe.png"}


def test_the_bars_of_the_chart_land_on_its_axis(run, monkeypatch):
    record = jn.record
    monkeypatch.setattr(jn, "record", lambda scene, duration, fps: record(scene, duration=duration, fps=2))
    assert [bar.get_y() for bar in run("matplotlib_motion.py")["bars"]] == pytest.approx([0] * 5, abs=0.5)
    with Image.open("rain.gif") as gif:
        assert gif.n_frames > 2


def test_the_marbles_topple_the_dominoes():
    scene = jn.load_scene(EXAMPLES / "marble_run.svg")
    scene.advance(10)
    assert all(abs(scene.body(f"domino-{number}").angle) > 20 for number in (1, 2, 3))
