import math

import numpy as np
import pytest

import jounce as jn
from jounce._frames.frame import still_of
from jounce._frames.layers import LineLayer


def lines_of(scene):
    layers = still_of(scene.frame()).layers
    return [line for layer in layers if isinstance(layer, LineLayer) for line in layer.lines]


def path_of(scene):
    return np.concatenate([line.points for line in lines_of(scene)])


def arrows_of(scene):
    """By colour, from the foot to the tip."""
    return {line.color.css: line.points[1] - line.points[0] for line in lines_of(scene)}


def thrown(**options):
    scene = jn.Scene(**options)
    return scene, scene.add_body(jn.circle(10), position=(0, 0), velocity=(200, -300))


@pytest.mark.parametrize("step_rate", [30, 60, 240])
@pytest.mark.parametrize("seconds", [0.2, 1, 1.01])
def test_a_trail_is_the_parabola_of_its_last_seconds_and_ends_at_the_body(step_rate, seconds):
    scene, ball = thrown(step_rate=step_rate)
    scene.add_trail(ball, duration=0.5)
    scene.advance(seconds)
    x, y = path_of(scene).T
    assert y == pytest.approx(-300 * x / 200 + 490 * (x / 200) ** 2, abs=0.15)
    assert (x[0], x[-1]) == pytest.approx((200 * max(0, seconds - 0.5), 200 * seconds), abs=0.01)


def test_a_trail_keeps_its_path_when_it_is_restyled_and_begins_anew_after_a_jump():
    scene, ball = thrown()
    trail = scene.add_trail(ball)
    scene.advance(1)
    before = path_of(scene)
    trail.color = "red"
    assert np.array_equal(path_of(scene), before)
    trail.duration = 0.25
    assert path_of(scene)[[0, -1], 0] == pytest.approx((150, 200), abs=0.01)
    ball.position = (600, 0)
    assert lines_of(scene) == []
    scene.advance(0.1)
    assert path_of(scene)[:, 0].min() == pytest.approx(600)


@pytest.mark.parametrize("in_front", [False, True])
def test_scenery_hides_a_trail_unless_it_is_in_front(in_front):
    scene, ball = thrown(size=(100, 100))
    scene.add_body(jn.rectangle((400, 400), fill="white"), kind="static", solid=False)
    scene.add_trail(ball, color="black", in_front=in_front)
    scene.camera.position = (30, 0)
    scene.advance(0.3)
    assert (jn.Renderer().render(scene.frame()).min() < 99) == in_front


def test_a_scene_is_not_at_rest_until_its_trails_have_run_out():
    scene, ball = thrown(gravity=(0, 0))
    scene.add_trail(ball, duration=2)
    scene.advance(0.5)
    ball.velocity = (0, 0)
    scene.advance(1.5)
    assert not scene.at_rest
    scene.advance(0.6)
    assert (scene.at_rest, lines_of(scene)) == (True, [])


def test_arrows_show_the_velocity_and_acceleration_of_a_throw():
    scene, ball = thrown()
    velocity, acceleration = (
        scene.add_arrow(ball, "velocity", scale=0.5),
        scene.add_arrow(ball, "acceleration"),
    )
    scene.advance(0.5)
    arrows = arrows_of(scene)
    assert arrows[velocity.color] == pytest.approx((100, 95), abs=0.01)
    assert arrows[acceleration.color] == pytest.approx((0, 70), abs=0.01)


@pytest.mark.parametrize("seconds", [0.4, 3])  # Awake, and asleep.
def test_the_forces_on_a_block_on_a_slope_are_the_textbooks(seconds):
    scene, angle = jn.Scene(), 20
    scene.add_body(jn.rectangle((600, 20)), position=(400, 300), angle=angle, kind="static")
    up, down_slope = jn.Vec2.from_polar(1, angle - 90), jn.Vec2.from_polar(1, angle)
    block = scene.add_body(jn.rectangle((60, 30)), position=up * 25 + (400, 300), angle=angle)
    colors = scene.add_arrow(block, "forces").color
    scene.advance(seconds)
    arrows, (cos, sin) = arrows_of(scene), (math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    assert len(lines_of(scene)) == 3
    assert arrows[colors["weight"]] == pytest.approx((0, 70))
    assert arrows[colors["normal"]] == pytest.approx(up * 70 * cos, rel=0.01)
    assert arrows[colors["friction"]] == pytest.approx(down_slope * -70 * sin, rel=0.01)


def test_force_arrows_share_a_scale_and_no_arrow_is_longer_than_half_the_picture():
    scene, light = thrown()
    scene.add_arrow(light, "forces", color="red")
    scene.add_arrow(
        scene.add_body(light.art, position=(99, 0), density=3), "forces", color={"weight": "blue"}
    )
    scene.add_arrow(light, "velocity", color="lime", scale=1000)
    lengths = {color: math.hypot(*arrow) for color, arrow in arrows_of(scene).items()}
    assert lengths == pytest.approx({"#ff0000": 70, "#0000ff": 210, "#00ff00": 400})


def test_marks_change_no_motion_and_go_with_their_body():
    (scene, ball), (plain, twin) = thrown(), thrown()
    marks = [scene.add_trail(ball), *(scene.add_arrow(ball, each) for each in ("velocity", "forces"))]
    for each in (scene, plain):
        each.add_walls()
        each.advance(2)
    assert (ball.position, ball.velocity) == (twin.position, twin.velocity)
    count = len(lines_of(scene))
    marks[0].remove()
    assert 0 < len(lines_of(scene)) < count
    ball.remove()
    scene.step()
    assert ([mark.removed for mark in marks], lines_of(scene)) == ([True] * 3, [])


@pytest.mark.parametrize(
    ("add", "error", "words"),
    [
        (lambda scene, ball: scene.add_arrow(ball, "force"), ValueError, "'forces'"),
        (lambda scene, ball: scene.add_arrow(ball, "velocity", scale=0), ValueError, "scale"),
        (lambda scene, ball: scene.add_arrow(ball, "forces", color={"mass": "red"}), ValueError, "'weight'"),
        (lambda scene, ball: scene.add_arrow(ball, "velocity", color={"weight": "red"}), TypeError, "color"),
        (lambda scene, ball: scene.add_trail(ball, duration=1e6), ValueError, "at most 166.667 s"),
        (lambda scene, ball: scene.add_trail(thrown()[1]), ValueError, "another scene"),
    ],
)
def test_bad_marks_are_refused_and_leave_nothing(add, error, words):
    scene, ball = thrown()
    with pytest.raises(error, match=words):
        add(scene, ball)
    scene.advance(0.1)
    assert lines_of(scene) == []


def test_a_trail_that_shows_through_has_no_pieces_to_overlap():
    scene, ball = thrown()
    scene.add_trail(ball, color="#fff6", width=9)
    scene.advance(1)
    assert [line.width for line in lines_of(scene)] == [9]


def test_an_arrow_shows_the_acceleration_of_a_tween():
    scene, ball = thrown()
    ball.animate(position=(400, 0), duration=2, easing=jn.easing.in_quad)
    scene.add_arrow(ball, "acceleration", scale=0.5)
    scene.advance(1)
    assert [*arrows_of(scene).values()] == [pytest.approx((100, 0), abs=0.1)]


@pytest.mark.parametrize("side", [1, -1])
def test_a_pinion_bears_its_rack_where_the_teeth_meet(side):
    scene = jn.Scene()
    pinion = scene.add_body(jn.circle(40), position=(100, 150), mass=1)
    rack = scene.add_body(jn.rectangle((10, 200)), position=(100 + 45 * side, 170), mass=1)
    for joint in jn.Hinge(pinion, motor_speed=0), jn.Slider(rack, angle=90), jn.Rack(pinion, rack, angle=90):
        scene.add_joint(joint)
    scene.add_arrow(rack, "forces", scale=0.05)
    scene.advance(0.4)
    [foot] = (line.points[0] for line in lines_of(scene) if line.points[1][1] < line.points[0][1] - 40)
    assert foot == pytest.approx((100 + 40 * side, 150), abs=0.1)
