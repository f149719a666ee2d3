"""A person grabs the nearest body within reach, as it was drawn."""

import numpy as np
import pytest
import shapely
from raster.made_frames import lines_of

import jounce as jn
from jounce._frames.frame import still_of
from jounce._live.inputs import Touch
from jounce._live.playback import Playback
from jounce._scene.pointer import Hand


@pytest.fixture
def scene():
    return jn.Scene(size=(400, 200), gravity=(0, 0))


def press(scene, x, y, reach=10, shown=None):
    """The body that callbacks hear of, and the spots that are held."""
    events = []
    scene.on("pointer", events.append)
    Playback(scene).handle("view", [Touch(0, "press", jn.Vec2(x / 400, y / 200), reach / 400, shown)])
    return events[0].body, [tuple(line.points[0]) for line in lines_of(scene.frame())]


def test_the_spot_that_is_held_is_the_nearest_of_the_outline(scene):
    body = scene.add_body(jn.text("K", font_size=80), position=(200, 100), angle=25, scale=1.7)
    drawn, outline, held = still_of(scene.frame()).bodies, body.outline, 0
    for point in np.random.default_rng(0).uniform((120, 20), (280, 180), (300, 2)):
        hand, expected = Hand(scene), outline.distance(shapely.Point(point))
        distance = hand.reach_for(jn.Vec2(*point), 15, drawn)
        assert distance == (None if expected > 15 else pytest.approx(expected, abs=0.01))
        for spot, end in (line.points for line in lines_of(scene.frame())):
            assert outline.distance(shapely.Point(spot)) < 0.01
            assert (np.hypot(*(spot - point)), end) == (
                pytest.approx(expected, abs=0.01),
                pytest.approx(point),
            )
            held += 1
        hand.release()
    assert 100 < held < 280


def test_a_finger_in_the_hole_of_an_o_grabs_it_and_a_programs_pointer_does_not(scene):
    letter = scene.add_body(jn.text("o", font_size=120), position=(200, 100))
    assert jn.Pointer(scene).press((200, 100)) is None
    assert press(scene, 200, 100, reach=22)[0] is letter


@pytest.mark.parametrize(
    ("x", "name"), [(100, "front"), (125, "back"), (137, "back"), (141, "far"), (190, None)]
)
def test_the_front_body_under_the_point_comes_first_and_then_the_nearest(scene, x, name):
    for each, centre, order in (("front", 100, 1), ("back", 112, 0), ("far", 165, 2)):
        scene.add_body(
            jn.rectangle((40, 40) if each != "far" else (40, 9)), position=(centre, 100), name=each
        )
        scene.body(each).z_order = order
    body, _ = press(scene, x, 100, reach=4.9 if name is None else 10)
    assert (body and body.name) == name


def test_what_cannot_be_dragged_is_passed_over_but_callbacks_still_hear_of_it(scene):
    button = scene.add_body(jn.rectangle((40, 40)), position=(100, 100), kind="static")
    scene.add_body(jn.circle(2), position=(116, 100), solid=False)
    scene.add_body(jn.circle(10), position=(132, 100))
    assert press(scene, 119, 100) == (button, [pytest.approx((122, 100))])


def test_reach_is_on_the_screen_whatever_the_zoom(scene):
    scene.add_body(jn.circle(10), position=(200, 100))
    scene.camera.zoom = 4
    assert press(scene, 252, 100)[1] == []
    assert press(scene, 248, 100)[1] == [pytest.approx((210, 100))]


def test_a_fast_body_is_held_where_it_was_seen_to_be_pressed(scene):
    gone = scene.add_body(jn.circle(20), position=(100, 100), solid=False)
    bar = scene.add_body(
        jn.rectangle((40, 10)), position=(100, 100), velocity=(1500, 0), angular_velocity=900
    )
    shown = still_of(scene.frame())
    scene.advance(0.1)
    gone.remove()
    assert press(scene, 115, 100, shown=shown) == (bar, [pytest.approx((250, 115), abs=0.01)])
