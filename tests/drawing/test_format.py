"""What each role word does. Drawings depend on it, so these expectations may never change."""

import math
from pathlib import Path

import pytest

import jounce as jn
from jounce._scene.drawing import words

FILE = Path(__file__).with_name("every_word.svg")


@pytest.fixture(scope="module")
def start():
    return jn.load_scene(FILE)


@pytest.fixture(scope="module")
def later():
    scene = jn.load_scene(FILE)
    scene.advance(2)
    return scene


def test_the_drawing_uses_every_word():
    vocabulary = {*words.KINDS, *words.MARKERS, *words.LINES, *words.MOST, *words.SHORTHANDS}
    used = {token.rstrip("0123456789.") for token in words._TOKEN.findall(FILE.read_text().lower())}
    assert vocabulary <= used


def test_the_page_is_the_scene_and_joints_are_no_bodies(start):
    assert start.size == (1000, 600)
    assert start.background == jn.Scene(background="#ddeeff").background
    assert (len(start.bodies), len(start.joints)) == (16, 8)


@pytest.mark.parametrize(
    ("name", "restitution", "friction", "density"),
    [
        ("plain", 0.1, 0.5, 1),
        ("bouncy slippery heavy", 0.8, 0, 5),
        ("bounce0.25 friction075 density2", 0.25, 0.75, 2),
    ],
)
def test_materials(start, name, restitution, friction, density):
    body = start.body(name)
    expected = (restitution, friction, density * math.pi * 100)
    assert (body.restitution, body.friction, body.mass) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "position", "angle"),
    [
        ("cloud", (50, 110), 0),
        ("shelf static", (50, 210), 0),
        ("plain", (50, 190), 0),  # Through the cloud, on to the shelf.
        ("waiting", (120, 50), 0),
        ("weightless speed20 heading90 spin45 ccw", (220, 90), -90),
        ("paddle static spin30", (280, 50), 60),
        ("wheel", (500, 100), 180),
        ("gear", (580, 100), -400),
        ("sign", (680, 100), 0),
        ("bob", (760, 170), 0),  # The rope is two lines of 50.
        ("strut", (830, 50), 0),
    ],
)
def test_where_each_body_is_after_two_seconds(later, name, position, angle):
    body = later.body(name)
    assert body.position == pytest.approx(position, abs=1)
    assert body.angle == pytest.approx(angle, rel=0.03, abs=1)


def test_a_hinged_arm_swings_round_its_marker():
    scene = jn.load_scene(FILE)
    scene.advance(0.4)
    assert math.dist(scene.body("arm").position, (345, 100)) == pytest.approx(35, abs=0.5)
    assert scene.body("arm").angle > 45


def test_springs_sag_as_their_frequency_says():
    scene = jn.load_scene(FILE)
    scene.advance(6)
    for name, frequency in (("soft", 1.5), ("stiff", 3)):
        assert scene.body(name).position.y - 150 == pytest.approx(980 / (math.tau * frequency) ** 2, abs=0.4)
