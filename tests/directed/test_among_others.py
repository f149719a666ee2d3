"""A title in a scene where other things happen."""

import pytest
from scenes import boxed, futures

import jounce as jn

HELLO = jn.text("Hello", font_size=100)


def stage():
    return boxed((640, 360), gravity=(0, 1500))


@pytest.mark.parametrize("style", ["drop", "toss", "swing", "gather", "jelly"])
def test_a_subtitle_leaves_the_headline_standing(style):
    scene = stage()
    jn.effects.land(scene, jn.text("Summer", font_size=100), (320, 130), duration=2)
    scene.advance(2)
    places = scene.positions
    jn.effects.land(scene, jn.text("50% off", font_size=60), (320, 250), style)
    scene.advance(4)
    assert scene.positions[:6] == pytest.approx(places)
    assert all(body.waiting for body in scene.bodies)


def test_a_part_meets_bodies_only_once_it_is_in_sight():
    scene = stage()
    last = jn.effects.land(scene, HELLO, duration=6)[-1]
    ball = scene.add_body(jn.circle(8), position=last.position - (0, 100), restitution=0)
    scene.advance(1.5)
    assert ball.position.y == pytest.approx(352, abs=0.1)
    ball.position, ball.gravity_scale = (last.position.x, 60), 0
    scene.advance(4.5)
    assert (ball.position - (last.position.x, 60)).length > 50


def test_a_tween_that_takes_a_part_over_goes_on_after_the_landing():
    scene = stage()
    first, second, *_ = jn.effects.land(scene, HELLO, duration=2)
    first.animate(position=(100, 60), delay=1.8, duration=1)
    scene.advance(1.9)
    second.kind = "static"
    expected, restored, pickled = futures(scene, 0.5)
    assert restored == pickled == expected
    scene.advance(2.8 - scene.time)
    assert first.position == pytest.approx((100, 60), abs=0.01)
    assert (first.kind, second.kind) == ("dynamic", "static")


def test_what_was_knocked_from_a_gathered_title_does_not_jump_back_to_leave():
    scene = stage()
    first, *rest = jn.effects.land(scene, HELLO, style="gather", leave="fall", hold=2)
    scene.advance(3)
    first.velocity = (-400, 0)
    scene.advance(1.95)
    place = first.position
    scene.advance(0.1)
    assert (first.position - place).length < 10
    assert {body.kind for body in rest} == {"kinematic"}


def test_a_sound_can_be_chosen_after_the_motion_is_planned(tmp_path):
    early, late = stage(), stage()
    jn.effects.land(early, HELLO, sound="wood")
    for body in jn.effects.land(late, HELLO):
        body.sound = "wood"
    for scene, name in ((early, "early.wav"), (late, "late.wav")):
        jn.export(scene, tmp_path / name, duration=3)
    heard = (tmp_path / "late.wav").read_bytes()
    assert heard == (tmp_path / "early.wav").read_bytes()
    assert any(heard[100:])
