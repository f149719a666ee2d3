import numpy as np
import pytest
from raster.made_frames import lines_of
from scenes import boxed, track

import jounce as jn


def held(scene, point):
    pointer = jn.Pointer(scene)
    assert pointer.press(point) is not None
    return pointer


def test_it_holds_the_very_point_pressed_and_draws_a_line_from_it():
    scene = jn.Scene()
    bar = scene.add_body(jn.rectangle((200, 20)), position=(200, 100))
    pointer = held(scene, (110, 100))
    pointer.move((300, 50))
    assert lines_of(scene.frame())[0].points.tolist() == [[110, 100], [300, 50]]
    scene.advance(8)
    assert bar.position == pytest.approx((300, 140), abs=1.5)
    pointer.release()
    assert (pointer.body, lines_of(scene.frame()), scene.joints) == (None, (), ())


def test_it_feels_the_same_for_any_mass():
    paths = []
    for density in (0.001, 1000):
        scene = jn.Scene()
        body = scene.add_body(jn.text("L"), position=(100, 100), density=density)
        held(scene, (85, 90)).move((300, 200))
        paths.append(track(scene, 1, lambda body=body: body.position))
    assert paths[0] == pytest.approx(paths[1], abs=0.01)


def test_it_throws():
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(20), position=(0, 0))
    pointer = held(scene, (0, 0))
    for step in range(30):
        pointer.move((10 * step, 0))
        scene.step()
    pointer.release()
    scene.advance(1)
    assert ball.velocity == pytest.approx((600, 0), abs=30)


def test_it_cannot_pull_a_body_through_a_wall():
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(20), position=(100, 200))
    scene.add_body(jn.rectangle((10, 1000)), position=(300, 200), kind="static")
    held(scene, (100, 200)).move((600, 200))
    assert track(scene, 2, lambda: ball.position.x).max() < 276
    assert ball.position.x == pytest.approx(275, abs=1)


@pytest.mark.parametrize("wall", ["side", "thin"])
@pytest.mark.parametrize("art", [jn.circle(6), jn.rectangle((12, 30)), jn.text("E", font_size=30)])
def test_a_body_squeezed_against_a_wall_stays_inside(art, wall):
    scene = boxed((300 if wall == "side" else 3000, 200))
    scene.add_body(jn.rectangle((2, 4000)), position=(301, 0), kind="static")
    small = scene.add_body(art, position=(270, 200 - art.size.y / 2))
    scene.add_body(jn.rectangle((100, 100)), position=(100, 150))
    held(scene, (100, 170)).move((1500, 190))
    assert track(scene, 3, lambda: small.outline.bounds[2]).max() < 301
    assert small.position.y < 200


def test_several_pointers_work_at_once():
    scene = jn.Scene(gravity=(0, 0))
    bar = scene.add_body(jn.rectangle((200, 20)), position=(0, 0))
    left, right = held(scene, (-90, 0)), held(scene, (90, 0))
    left.move((50, -90))
    right.move((50, 90))
    scene.advance(2)
    assert (*bar.position, bar.angle) == pytest.approx((50, 0, 90), abs=0.1)


def test_it_misses_holes_and_static_bodies_and_outlives_its_body():
    scene = jn.Scene()
    ring = scene.add_body(jn.text("O", font_size=200), position=(0, 0))
    scene.add_body(jn.circle(20), position=(500, 0), kind="static")
    pointer = jn.Pointer(scene)
    assert (pointer.press((0, 0)), pointer.press((500, 0)), pointer.press((-60, 0))) == (None, None, ring)
    ring.remove()
    pointer.move((9, 9))
    scene.step()
    pointer.release()
    assert (pointer.body, pointer.position) == (None, (9, 9))
    assert np.isfinite(scene.positions).all()
