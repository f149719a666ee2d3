"""The pygame example is played in tests/live/test_window.py."""

import json
import runpy
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

import jounce as jn
from jounce._scene.front import inside_of
from jounce._scene.input import emit
from jounce._simulation.labels import Labels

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


def labels_of(scene):
    return [label.text for label in inside_of(scene)[Labels].members.values()]


def hold(scene, seconds, *keys):
    for key in keys:
        emit(scene, "key", jn.KeyEvent(key))
    scene.advance(seconds)
    for key in keys:
        emit(scene, "key", jn.KeyEvent(key, pressed=False))


def test_the_platformer_can_be_won(run):
    scene = run("platformer.py")["build"]()
    hero = scene.body("hero")

    def run_to(x):
        key, began = "right" if x > hero.position.x else "left", scene.time
        while abs(hero.position.x - x) > 12 and scene.time < began + 5:
            hold(scene, 1 / 60, key)

    def leap_to(x, height):
        hold(scene, 0.15, "up")
        run_to(x)
        hold(scene, 0.6)
        assert hero.position.y == pytest.approx(height - 21, abs=0.1)

    run_to(300)
    leap_to(300, 293)  # Through the ledge.
    run_to(345)
    leap_to(460, 193)
    hold(scene, 0.1, "down")
    hold(scene, 0.1, "up")  # In the air, which does nothing.
    assert hero.velocity.y > 300
    hold(scene, 0.6)
    assert "Coins 3/8" in labels_of(scene)
    run_to(590)
    leap_to(730, 292)
    assert hero.velocity.x == pytest.approx(-130, rel=0.01)
    for x in (900, 1130):
        run_to(x)
    hold(scene, 0.5)
    leap_to(1150, 293)
    leap_to(1270, 193)
    for x in (1400, 1480):
        run_to(x)
        hold(scene, 0.5)
    assert "You win!" in labels_of(scene)


def test_the_slingshot_scores_each_target_once_and_runs_out_of_stones(run):
    scene = run("slingshot.py")["build"]()
    targets, count = [body for body in scene.bodies if body.name == "target"], len(scene.bodies)
    scene.advance(1)
    assert labels_of(scene) == ["Score 0", "Stones 5"]
    for y in (335, 335, 345, 330, 340, 335):
        emit(scene, "pointer", jn.PointerEvent(jn.Vec2(60, y), "press", pressed=True))
        emit(scene, "pointer", jn.PointerEvent(jn.Vec2(60, y), "release"))
        scene.advance(2.5)
    assert all(target.removed for target in targets)
    assert labels_of(scene) == ["Score 300, cleared!", "Stones 0"]
    assert len(scene.bodies) == count - 3 + 5


def test_the_slope_lesson_measures_the_textbook_forces(run):
    lesson = run("slope_lesson.py")
    theta = lesson["theta"]
    assert theta[-1] > np.arctan(0.5) + 0.1
    assert lesson["normals"] == pytest.approx(np.cos(theta), abs=0.02)
    assert lesson["frictions"] == pytest.approx(np.minimum(np.sin(theta), np.cos(theta) / 2), abs=0.02)
    assert {file.name for file in Path().iterdir()} == {"slope.mp4", "slope.png"}


def test_the_marbles_topple_the_dominoes():
    scene = jn.load_scene(EXAMPLES / "marble_run.svg")
    scene.advance(10)
    assert all(abs(scene.body(f"domino-{number}").angle) > 20 for number in (1, 2, 3))
