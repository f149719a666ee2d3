import math

import numpy as np
import pytest

import jounce as jn


@pytest.mark.parametrize(("velocity", "width"), [((0, 200), 16), ((900, 300), 10), ((-40, 0), 30)])
def test_a_tap_gives_its_speed_times_its_width(velocity, width):
    scene = jn.Scene((4000, 4000), gravity=(0, 0))
    water = scene.add_liquid()
    tap = water.pour(position=(2000, 100), velocity=velocity, width=width, delay=0.25, duration=1)
    scene.advance(0.25)
    assert len(water) == 0
    scene.advance(1.1)
    assert tap.removed
    assert len(water) == pytest.approx(math.hypot(*velocity) * width / 16, abs=width / 8 + 1)


def test_a_tap_is_steered_recoloured_and_shut():
    scene = jn.Scene(gravity=(0, 0))
    water = scene.add_liquid(color="red")
    tap = water.pour(position=(100, 100), width=0)
    tap.position, tap.velocity = (300, 200), (240, 0)
    scene.step()
    assert (len(water), tap.color) == (0, "#ff0000")
    tap.width, tap.color = 4, "blue"
    scene.advance(0.1)
    assert water.colors.tolist() == [[0, 0, 255, 255]] * 6
    assert water.positions.mean(axis=0) == pytest.approx((312, 200), abs=1)


def test_a_tap_rides_on_a_body_and_goes_with_it():
    scene = jn.Scene(gravity=(0, 0))
    hose = scene.add_body(jn.circle(10), position=(200, 200), angle=45, kind="kinematic")
    water = scene.add_liquid()
    tap = water.pour(position=(230, 200), velocity=(300, 0), width=4, body=hose)
    hose.angle, hose.velocity = 135, (60, 0)
    assert (*tap.position, *tap.velocity) == pytest.approx((200, 230, 0, 300))
    scene.advance(0.1)
    assert water.velocities.mean(axis=0) == pytest.approx((60, 300), abs=1)
    hose.scale = 2
    assert tap.position - hose.position == pytest.approx((0, 60))
    tap.position = hose.position + jn.Vec2(40, 0)
    hose.scale = 1
    assert tap.position - hose.position == pytest.approx((20, 0))
    hose.remove()
    count = len(water)
    scene.advance(0.1)
    assert tap.removed
    assert len(water) == count


@pytest.mark.parametrize(
    ("options", "pours"),
    [({}, False), ({"one_way": -90}, False), ({"hits": []}, True), ({"solid": False}, True)],
)
def test_a_tap_is_blocked_only_by_a_body_that_liquid_meets(options, pours):
    scene = jn.Scene()
    scene.add_body(jn.circle(30), position=(100, 50), kind="static", **options)
    water = scene.add_liquid()
    water.pour(position=(100, 50))
    scene.advance(0.1)
    assert (len(water) > 0) == pours


def test_a_tap_stops_at_the_limit_with_one_warning():
    scene = jn.Scene()
    scene.add_walls()
    water = scene.add_liquid()
    water.pour()
    scene.drop_limit = 50
    with pytest.warns(jn.JounceWarning, match="limit of 50 drops") as warnings:
        scene.advance(1)
    assert (len(water), len(warnings)) == (50, 1)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"velocity": (0, 6000)}, ValueError, "velocity must be at most 5000"),
        ({"width": -1}, ValueError, "width must be at least 0"),
        ({"duration": math.nan}, ValueError, "duration must be finite"),
        ({"body": "hose", "position": (0, 0)}, TypeError, "body must"),
        ({"body": jn.Scene().add_body(jn.circle(5)), "position": (0, 0)}, ValueError, "another scene"),
    ],
)
def test_bad_input_is_named_and_opens_nothing(options, error, words):
    scene = jn.Scene()
    water = scene.add_liquid()
    with pytest.raises(error, match=words):
        water.pour(**options)
    scene.advance(0.1)
    assert np.size(water.positions) == 0


def test_a_tap_goes_on_under_water_and_stops_in_a_vessel_that_is_full():
    scene = jn.Scene((120, 120))
    scene.add_walls(top=True)
    water = scene.add_liquid(jn.rectangle((120, 40)), position=(60, 100))
    water.pour(position=(60, 112), velocity=(0, -300), width=8)
    scene.advance(2)
    assert 200 < len(water) - 300 <= 300
    scene.advance(12)
    assert 900 < len(water) < 1.5 * 900


def test_a_tap_with_no_position_is_just_under_the_top_wall():
    scene = jn.Scene((200, 400))
    scene.add_walls(top=True, inset=20)
    water = scene.add_liquid()
    assert water.pour().position == (100, 20)
    scene.advance(0.5)
    assert len(water) == pytest.approx(100, abs=4)
