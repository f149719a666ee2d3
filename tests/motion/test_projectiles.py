import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import jounce as jn

points = st.tuples(st.integers(-500, 500), st.integers(-500, 500)).filter(any)
gravities = st.sampled_from([(0, 980), (0, -300), (400, 500)])


def miss(target, velocity, gravity):
    """The distance from the target to the line of flight, measured along gravity."""
    gravity, target = jn.Vec2(*gravity), jn.Vec2(*target)
    time = gravity.cross(target) / gravity.cross(velocity)
    assert time > 0
    return (velocity * time + gravity * (time**2 / 2) - target).length


@given(points, gravities, st.booleans())
def test_a_shot_at_a_given_speed_has_that_speed_and_passes_through_the_target(target, gravity, high):
    velocity = jn.launch_velocity((0, 0), target, speed=1500, high=high, gravity=gravity)
    assert velocity.length == pytest.approx(1500)
    if jn.Vec2(*gravity).cross(target):
        assert miss(target, velocity, gravity) < 1e-5


def test_the_two_arcs_on_level_ground_follow_the_range_formula():
    reach = 700**2 * math.sin(math.radians(2 * 25)) / 980
    low, high = (jn.launch_velocity((0, 0), (reach, 0), speed=700, high=high) for high in (False, True))
    assert (low.angle, high.angle) == pytest.approx((-25, -65))
    assert jn.launch_velocity((0, 0), (500, 0), speed=700).angle == pytest.approx(-45)


def test_an_apex_is_the_height_above_the_start():
    velocity = jn.launch_velocity((0, 0), (300, -50), apex=200)
    assert velocity.y == pytest.approx(-math.sqrt(2 * 980 * 200))
    assert miss((300, -50), velocity, (0, 980)) < 1e-9


def test_without_gravity_a_shot_flies_straight():
    assert jn.launch_velocity((0, 0), (30, 40), speed=10, gravity=(0, 0)) == pytest.approx((6, 8))


@pytest.mark.parametrize(
    "aim", [{"speed": 1000}, {"speed": 1000, "high": True}, {"duration": 3}, {"apex": 400}]
)
@pytest.mark.parametrize("step_rate", [30, 60])
def test_an_aimed_body_lands_within_half_a_pixel(aim, step_rate):
    scene = jn.Scene(step_rate=step_rate)
    start, target = (50, 400), (700, 250)
    velocity = jn.launch_velocity(start, target, **aim)
    scene.add_body(jn.circle(5), position=start, velocity=velocity)
    scene.advance(650 / velocity.x)
    assert math.dist(scene.frame().positions[0], target) < 0.5


def test_the_trajectory_is_where_a_body_goes():
    scene = jn.Scene(gravity=(100, 700))
    body = scene.add_body(jn.circle(5), position=(10, 300), velocity=(200, -500))
    for point in jn.trajectory(body.position, body.velocity, duration=1, count=61, gravity=scene.gravity):
        assert math.dist(body.position, point) < 0.05
        scene.step()


@pytest.mark.parametrize(
    ("target", "options", "error", "words"),
    [
        ((500, 0), {"speed": 600}, ValueError, "out of reach at speed 600: it takes at least 700"),
        ((500, -300), {"apex": 100}, ValueError, "out of reach with apex 100: it is 300 above"),
        ((5, 0), {"apex": 100, "gravity": (0, 0)}, ValueError, "Without gravity"),
        ((0, 0), {"speed": 5}, ValueError, "target is at the start"),
        ((5, 0), {}, TypeError, "exactly one of"),
        ((5, 0), {"speed": 5, "apex": 5}, TypeError, "exactly one of"),
        ((5, 0), {"duration": 1, "high": True}, TypeError, "needs speed"),
        ((5, 0), {"duration": -1}, ValueError, "duration must be positive"),
        ((5, math.nan), {"duration": 1}, ValueError, "target must be finite"),
    ],
)
def test_bad_aims_are_explained(target, options, error, words):
    with pytest.raises(error, match=words):
        jn.launch_velocity((0, 0), target, **options)
