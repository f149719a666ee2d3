"""Bodies that are added at one point come apart."""

import string

import numpy as np
import pytest
import shapely
from scenes import boxed, futures, overlap, state_of

import jounce as jn

ARTS = {
    "letters": [jn.text(letter, font_size=32) for letter in string.ascii_uppercase],
    "discs": [jn.circle(6)],
    "boxes": [jn.rectangle((16, 16))],
    "mixed": [jn.circle(4), jn.rectangle((50, 6)), jn.circle(18), jn.text("S", font_size=40)],
}


def crowd(kind, count, position=(400, 225), **options):
    scene = boxed(top=True, **options)
    for i in range(count):
        scene.add_body(ARTS[kind][i % len(ARTS[kind])], position=position)
    return scene


def assert_apart_and_inside(scene):
    assert overlap(scene.bodies) < 0.01
    left, top, right, bottom = shapely.total_bounds([body.outline for body in scene.bodies])
    assert min(left, top, 800 - right, 450 - bottom) > -1


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        ("letters", 5),
        ("letters", 30),
        ("letters", 200),
        ("discs", 2),
        ("discs", 500),
        ("boxes", 80),
        ("mixed", 60),
    ],
)
def test_bodies_added_at_one_point_end_apart(kind, count):
    scene = crowd(kind, count)
    scene.advance(4)
    assert_apart_and_inside(scene)


@pytest.mark.parametrize("kind", ["letters", "discs", "boxes"])
@pytest.mark.parametrize(
    ("position", "gravity"), [((20, 430), 980), ((400, 225), 0)], ids=["corner", "weightless"]
)
def test_a_crowd_comes_apart_in_a_corner_and_without_gravity(kind, position, gravity):
    scene = crowd(kind, 50, position, gravity=(0, gravity))
    scene.advance(4)
    assert_apart_and_inside(scene)


@pytest.mark.parametrize("steps", [0, 1, 12])
@pytest.mark.parametrize("kind", ["letters", "discs"])
def test_a_crowd_parts_the_same_way_after_a_restore_and_in_a_pickled_copy(kind, steps):
    scene = crowd(kind, 50)
    for _ in range(steps):
        scene.step()
    expected, restored, pickled = futures(scene, 1)
    assert restored == pickled == expected


@pytest.mark.parametrize("steps", [1, 12])
@pytest.mark.parametrize("kept", [1, 30])
def test_bodies_can_be_removed_from_a_crowd_and_added_while_it_parts(kept, steps):
    scene = crowd("letters", 60)
    for _ in range(steps):
        scene.step()
    for body in scene.bodies[kept:]:
        body.remove()
    scene.step()
    for _ in range(3):
        scene.add_body(jn.circle(8), position=(400, 225))
    scene.advance(4)
    assert len(scene.bodies) == kept + 3
    assert_apart_and_inside(scene)


@pytest.mark.parametrize("angle", [0, 45])
def test_planks_laid_close_together_are_left_alone(angle):
    scene = jn.Scene(gravity=(0, 0))
    for i in range(60):
        scene.add_body(jn.rectangle((300, 2)), position=jn.Vec2.from_polar(2.5 * i, angle + 90), angle=angle)
    before = state_of(scene)
    scene.advance(0.5)
    assert state_of(scene) == before


@pytest.mark.parametrize("count", [5, 30])
def test_concentric_rings_are_left_alone(count):
    scene = jn.Scene(gravity=(0, 0))
    for i in range(count):
        scene.add_body(jn.circle(10 + 6 * i, fill=None, stroke="red", stroke_width=3), position=(0, 0))
    before = state_of(scene)
    scene.advance(0.25)
    assert state_of(scene) == before


def test_a_crowd_is_not_blown_apart():
    scene = crowd("letters", 60, gravity=(0, 0))
    for _ in range(90):
        scene.step()
        assert np.hypot(*scene.velocities.T).max() < 1000
