import copy
import math
import pickle

import numpy as np
import pytest

import jounce as jn
from jounce.easing import in_out_sine, in_quad, linear, out_back, spring

ELL = jn.polygon([(0, 0), (20, 0), (20, 60), (60, 60), (60, 80), (0, 80)])  # Its mass is off its origin.


@pytest.fixture
def scene():
    return jn.Scene()


@pytest.fixture
def body(scene):
    return scene.add_body(ELL, position=(100, 100))


def near(value, tolerance=0.01):
    return pytest.approx(value, abs=tolerance)


def at(scene, time):
    while scene.time < time - 1e-9:
        scene.step()


def test_every_property_follows_the_easing_at_every_step(scene, body):
    tween = body.animate(position=(500, 300), angle=720, scale=2, opacity=0.2, easing=in_out_sine)
    for step in range(1, 61):
        assert not tween.done
        scene.step()
        done = (1 - math.cos(math.pi * step / 60)) / 2
        assert (*body.position, body.angle) == near((100 + 400 * done, 100 + 200 * done, 720 * done))
        assert (body.scale, body.opacity) == near((1 + done, 1 - 0.8 * done), 1e-6)
    assert tween.done
    assert body.kind == "dynamic"


def test_frames_between_steps_lie_on_the_way(scene, body):
    body.animate(position=(700, 100), easing=linear)
    for frame in range(1, 100):
        scene.advance(1 / 144)
        assert scene.frame().positions[0] == near((100 + 600 * frame / 144, 100))


@pytest.mark.parametrize("duration", [0.5, 0.505])
def test_physics_takes_over_at_the_tweens_speed(body, scene, duration):
    scene.gravity = (0, 0)
    body.animate(position=(100 + 300 * duration, 100), duration=duration, easing=linear)
    for step in range(1, 61):
        scene.step()
        assert body.position.x == near(100 + 5 * step, 0.05)
    assert body.kind == "dynamic"


def test_a_throw_keeps_its_spin_and_falls(scene):
    ball = scene.add_body(jn.circle(10), position=(0, 0))
    ball.animate(position=(200, 0), angle=90, easing=in_quad)
    at(scene, 1.5)
    assert (*ball.velocity, ball.angular_velocity) == pytest.approx((400, 490, 180), rel=0.01)


@pytest.mark.parametrize("duration", [0.3, 0.31])
@pytest.mark.parametrize("easing", ["out_back", "in_out_sine", "out_quad", "out_cubic"])
def test_an_easing_that_ends_at_rest_leaves_a_dynamic_body_at_its_goal(easing, duration):
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(ELL, position=(0, 0))
    body.animate(position=(300, 0), angle=360, duration=duration, easing=getattr(jn.easing, easing))
    scene.advance(2)
    assert (*body.position, body.angle) == pytest.approx((300, 0, 360), abs=0.01)


@pytest.mark.parametrize("order", [1, -1])
def test_two_tweens_that_end_together_both_throw(order):
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(5), position=(0, 0))
    for goal in [{"position": (100, 0)}, {"angle": 90}][::order]:
        ball.animate(**goal, duration=0.5, easing=linear)
    scene.advance(1)
    assert (*ball.velocity, ball.angular_velocity) == pytest.approx((200, 0, 180))


def test_letters_that_land_before_they_pop_in_stay_where_they_fell():
    scene = jn.Scene(size=(480, 270))
    scene.add_walls()
    letters = scene.add_parts(jn.text("Hello", font_size=80), position=(240, 100))
    places = [letter.position.x for letter in letters]
    for number, letter in enumerate(letters):
        letter.scale = 0
        letter.animate(scale=1, delay=0.2 * number, duration=0.4)
    scene.advance(3)
    assert [letter.position.x for letter in letters] == pytest.approx(places, abs=30)
    assert min(letter.position.y for letter in letters) > 230


@pytest.mark.parametrize("kind", ["static", "kinematic"])
def test_other_kinds_stop_at_the_goal(scene, kind):
    body = scene.add_body(ELL, position=(0, 0), kind=kind)
    body.animate(position=(200, 50), angle=45, duration=0.33, easing=linear)
    at(scene, 1)
    assert (*body.position, body.angle) == near((200, 50, 45))
    assert body.kind == kind


def test_an_animated_body_pushes_a_sleeping_one(scene):
    scene.add_walls()
    crate = scene.add_body(jn.rectangle((40, 40)), position=(300, 430))
    plough = scene.add_body(jn.rectangle((40, 40)), position=(100, 425))
    at(scene, 2)
    assert crate.sleeping
    plough.animate(position=(500, 425), duration=2, easing=in_out_sine).hold()
    at(scene, 4)
    assert plough.position == near((500, 425))
    assert crate.position.x > 539


def test_fading_and_waiting_leave_the_body_to_physics(scene, body):
    body.animate(opacity=0, duration=0.25)
    body.animate(position=(0, 0), delay=0.5, easing=linear)
    at(scene, 0.5)
    fallen = 100 + 490 * 0.25
    assert (body.position.y, body.opacity) == near((fallen, 0), 0.6)
    at(scene, 1)
    assert body.position == near((50, fallen / 2), 0.6)


def test_a_sequence_keeps_exact_time_and_holds_the_body_in_its_pauses(scene, body):
    first = body.animate(position=(200, 100), duration=0.21, easing=linear)
    first.then(position=(200, 0), delay=0.2, duration=0.2, easing=linear).then(delay=1)
    for time, place in [(0.4, (200, 100)), (0.5, (200, 55)), (1.6, (200, 0))]:
        at(scene, time)
        assert body.position == near(place)
    at(scene, 1.62)
    assert first.done


def test_a_running_tween_can_be_lengthened(scene, body):
    tween = body.animate(position=(200, 100), easing=linear)
    at(scene, 0.5)
    body.opacity = 0.5
    tween.then(position=(200, 200), opacity=1, easing=linear)
    at(scene, 0.75)
    assert body.position == near((175, 100))
    at(scene, 1.5)
    assert (*body.position, body.opacity) == near((200, 150, 0.75))


def test_alternating_repeats_go_back_and_forth_and_skip_the_first_delay(scene):
    body = scene.add_body(ELL, position=(0, 0), kind="static")
    body.animate(position=(100, 0), delay=0.5, easing=in_quad).repeat(4, alternate=True).then(opacity=0)
    for time, x in [(1, 25), (1.5, 100), (2, 25), (2.5, 0), (3, 25), (5.5, 0)]:
        at(scene, time)
        assert body.position.x == near(x)
    assert body.opacity == 0


def test_a_repeat_jumps_back_without_flinging_what_lies_between(scene, body):
    scene.gravity = (0, 0)
    tween = body.animate(position=(400, 100), duration=0.505, easing=linear).repeat()
    for _ in range(200):
        scene.step()
        assert body.position.x == near(100 + 300 * (scene.time / 0.505 % 1))
        assert body.velocity == near((300 / 0.505, 0), 0.1)
    assert not tween.done
    assert not scene.at_rest


def test_a_path_is_travelled_at_an_even_pace_facing_forwards(scene):
    body = scene.add_body(ELL, position=(300, 100))
    body.animate(
        path="M300 100a100 100 0 0 1 0 200a100 100 0 0 1 0-200", orient=True, duration=2, easing=linear
    )
    for step in range(1, 120):
        scene.step()
        assert body.position == near(jn.Vec2(300, 200) + jn.Vec2.from_polar(100, 3 * step - 90), 0.1)
        assert body.angle == near(3 * step, 1)


def test_a_path_that_starts_elsewhere_is_joined_without_a_jump(scene, body):
    body.animate(path=[(200, 100), (200, 400)], easing=linear)
    at(scene, 0.1)
    assert body.position == near((140, 100))
    at(scene, 0.5)
    assert (*body.position, body.angle) == near((200, 200, 0))


def test_overshoot_stays_within_what_opacity_and_scale_allow(scene, body):
    body.animate(opacity=0, scale=0, easing=out_back)
    at(scene, 0.6)
    assert (body.opacity, body.scale) == (0, 0)


def test_a_later_tween_takes_only_its_own_properties(scene, body):
    first = body.animate(position=(500, 100), opacity=0, easing=linear)
    at(scene, 0.5)
    body.animate(position=(300, 500), easing=linear)
    at(scene, 0.75)
    assert (*body.position, body.opacity) == near((300, 200, 0.25))
    body.animate(opacity=1)
    scene.step()
    assert first.done


def test_a_spring_easing_sets_the_duration_and_takes_up_the_bodys_speed(scene):
    body = scene.add_body(jn.circle(5), position=(0, 0), velocity=(0, 600))
    curve = spring(frequency=1, damping=1)
    tween = body.animate(position=(100, 0), easing=curve)
    at(scene, 0.25)
    decay = math.exp(-math.tau * 0.25)
    assert body.position == near((100 - 100 * (1 + math.tau * 0.25) * decay, 600 * 0.25 * decay))
    at(scene, curve.duration - 1 / 60)
    assert not tween.done
    scene.step()
    assert tween.done


def test_a_fallen_word_flies_back_holds_and_falls_again(scene):
    scene.add_walls()
    letters = scene.add_parts(jn.text("Back", font_size=90), position=(400, 100), angular_velocity=200)
    homes = scene.positions.copy()
    at(scene, 2)
    tweens = [
        letter.animate(position=home, angle=0, delay=0.1 * index).hold()
        for index, (letter, home) in enumerate(zip(letters, homes, strict=True))
    ]
    at(scene, 5)
    assert scene.positions == near(homes)
    assert scene.angles == near([0] * 4)
    assert scene.at_rest
    for tween in tweens:
        tween.stop()
    at(scene, 7)
    assert (scene.positions[:, 1] > 400).all()


def test_setting_the_kind_or_removing_the_body_ends_a_tween(scene, body):
    other = scene.add_body(ELL, position=(400, 100))
    tweens = [each.animate(position=(0, -1000)) for each in (body, other)]
    scene.step()
    body.kind, place = "static", body.position
    other.remove()
    at(scene, 0.5)
    assert [tween.done for tween in tweens] == [True, True]
    assert (body.kind, body.position) == ("static", place)
    tweens[1].stop()
    with pytest.raises(jn.RemovedError):
        other.animate(angle=5)


@pytest.mark.parametrize("damping", [0.3, 1])
def test_following_a_point_is_the_damped_spring_from_the_bodys_speed(scene, damping):
    body = scene.add_body(jn.circle(5), position=(0, 0), velocity=(-200, 0))
    body.follow((90, 0), offset=(10, 0), frequency=1.5, damping=damping)
    omega = math.tau * 1.5
    # Sixty steps of the matrix exponential, by its series.
    matrix = np.array([[0, 1], [-(omega**2), -2 * damping * omega]]) / 60
    step = sum(np.linalg.matrix_power(matrix, n) / math.factorial(n) for n in range(20))
    state = np.array([-100, -200])
    for _ in range(60):
        scene.step()
        state = step @ state
        assert body.position == near((100 + state[0], 0))
    at(scene, 6)
    assert scene.at_rest


def test_following_bodies_pointers_and_functions(scene, body):
    leader = scene.add_body(jn.circle(5), position=(600, 50), kind="static")
    pointer = jn.Pointer(scene)
    body.follow(pointer)
    at(scene, 0.5)
    pointer.move((300, 300))
    at(scene, 3)
    assert body.position == near((300, 300), 0.02)
    body.follow(lambda scene: scene.size / 2)
    at(scene, 5)
    assert body.position == near((400, 225), 0.02)
    tween = body.follow(leader, offset=(0, 100))
    at(scene, 7)
    assert body.position == near((600, 150), 0.02)
    leader.remove()
    scene.step()
    assert (tween.done, body.kind) == (True, "dynamic")


def test_snapshots_copies_and_pickles_replay_tweens_exactly(scene, body):
    tween = body.animate(path="M100 100Q300 0 400 200", orient=True, easing=spring()).then(scale=2).repeat(2)
    scene.add_body(jn.circle(9), position=(0, 0)).follow(body, offset=(0, 90), damping=0.4)
    at(scene, 0.4)
    snapshot, twins = scene.snapshot(), [copy.deepcopy(scene), pickle.loads(pickle.dumps(scene))]
    at(scene, 6)
    expected = scene.positions.tolist()
    assert tween.done
    scene.restore(snapshot)
    assert not tween.done
    for each in (scene, *twins):
        at(each, 6)
        assert each.positions.tolist() == expected


def test_an_easing_that_fails_is_reported_once_and_lets_the_body_go(scene, body):
    body.animate(position=(0, 0), easing=lambda t: math.nan)
    with pytest.raises(ValueError, match="easing's result must be finite"):
        scene.step()
    at(scene, 0.5)
    assert body.position.y > 200


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda b: b.animate(), TypeError, "Say what to animate"),
        (lambda b: b.animate(angle=1, duration=-1), ValueError, "duration must be positive"),
        (lambda b: b.animate(angle=1, delay=-1), ValueError, "delay must be at least 0"),
        (lambda b: b.animate(opacity=2), ValueError, "opacity must be at most 1"),
        (lambda b: b.animate(angle=1, easing="linear"), TypeError, "easing must be a function"),
        (lambda b: b.animate(position=(0, 0), path=[(1, 1)]), TypeError, "not both"),
        (lambda b: b.animate(position=(0, 0), orient=True), TypeError, "needs path"),
        (lambda b: b.animate(path=[]), ValueError, "path is empty"),
        (lambda b: b.animate(path="M0 0H5M9 9H20"), ValueError, "2 subpaths"),
        (lambda b: b.animate(path="M0 0L5"), jn.ArtError, "path"),
        (lambda b: b.animate(angle=1).repeat(0), ValueError, "times must be from 1"),
        (lambda b: b.animate(angle=1).repeat().then(angle=2), ValueError, "for ever"),
        (lambda b: b.follow((0, 0)).hold(), ValueError, "follows"),
        (lambda b: b.follow(b), ValueError, "itself"),
        (lambda b: b.follow("mouse"), TypeError, "target must be a body"),
    ],
)
def test_bad_arguments_are_named(body, call, error, words):
    with pytest.raises(error, match=words):
        call(body)


@pytest.mark.parametrize(("lap", "seconds"), [(360, 2), (-720, 2), (360, 0.8), (360, 1.1)])
def test_a_whole_turn_that_repeats_drives_joints_evenly(lap, seconds):
    scene = jn.Scene(gravity=(0, 0))
    arm, load, cog = (scene.add_body(jn.rectangle((40, 10)), position=(x, 100)) for x in (100, 150, 300))
    for joint in (jn.Weld(load, arm), jn.Hinge(cog), jn.Gear(arm, cog, 2)):
        scene.add_joint(joint)
    arm.animate(angle=lap, duration=seconds, easing=linear).repeat()
    for _ in range(100):
        scene.advance(0.05)
        turned = lap * scene.time / seconds
        assert (arm.angle, load.angle, cog.angle) == pytest.approx((turned, turned, -2 * turned), abs=0.5)


@pytest.mark.parametrize("seconds", [0.3, 0.4, 0.7, 1.2])
@pytest.mark.parametrize("nested", [False, True])
def test_no_start_of_a_repeat_is_taken_for_travel(seconds, nested):
    scene = jn.Scene()
    body = scene.add_body(jn.circle(5), position=(0, 0))
    tween = body.animate(position=(100, 0), duration=seconds, easing=linear)
    tween.repeat(2).repeat(alternate=True) if nested else tween.repeat()
    for _ in range(600):
        scene.step()
        assert body.velocity.length < 101 / seconds


@pytest.mark.parametrize("step_rate", [60, 240])
def test_a_box_that_shrinks_keeps_its_balls_and_particles(step_rate):
    scene = jn.Scene(step_rate=step_rate)
    walls = jn.path("M0 0H200V200H0Z", fill=None, stroke="white", stroke_width=4).moved((300, 125))
    box = scene.add_body(walls, kind="static", layer="box")
    balls = [scene.add_body(jn.circle(5), position=(x, 310)) for x in (310, 360, 400, 490)]
    dust = jn.Particle(speed=0, lifetime=9, collision="bounce", hits="box")  # Balls would crush some.
    scene.add_burst(dust, count=50, position=(320, 280), end=(480, 280))
    scene.advance(1)
    box.animate(scale=0.5)
    scene.advance(2)
    places = np.array([*scene.particles.positions, *(ball.position for ball in balls)])
    assert len(places) == 54
    assert abs(places - (400, 225)).max() < 50


def test_a_body_that_is_put_off_its_way_goes_back_without_flinging_others():
    scene = jn.Scene(gravity=(0, 0))
    body, other = (scene.add_body(jn.circle(20), position=place) for place in [(0, 0), (75, 200)])
    body.animate(position=(100, 0), duration=2, easing=jn.easing.linear)
    scene.advance(1.5)
    body.position = 75, 300
    scene.step()
    assert body.velocity == pytest.approx((50, 0))
    assert other.velocity == (0, 0)


@pytest.mark.parametrize("duration", [0.15, 0.3])
def test_a_swelling_bumper_presses_no_ball_through_the_floor(duration):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((8000, 10)), position=(400, 405), kind="static")
    bumper = scene.add_body(jn.circle(40), position=(400, 340), kind="static")
    ball = scene.add_body(jn.circle(8), position=(425, 392))
    scene.advance(0.2)
    bumper.animate(scale=1.8, duration=duration)
    scene.advance(1.5)
    assert ball.position.y == pytest.approx(392, abs=0.5)


@pytest.mark.parametrize(("first", "last"), [(3, 1), (1, 3)])
@pytest.mark.parametrize(
    "make", [lambda **pen: jn.circle(60, **pen), lambda **pen: jn.rectangle((120, 120), **pen)]
)
def test_a_thin_frame_that_is_scaled_sweeps_up_what_floats_in_its_way(make, first, last):
    scene = jn.Scene(gravity=(0, 0))
    frame = scene.add_body(make(fill=None, stroke="red", stroke_width=2), kind="kinematic", scale=first)
    arts = [jn.circle(2), jn.rectangle((10, 8)), jn.text("S", font_size=20)]
    bodies = [scene.add_body(arts[i % 3], position=jn.Vec2.from_polar(100 + 6 * i, 43 * i)) for i in range(8)]
    frame.animate(scale=last, duration=0.1, easing=jn.easing.linear)
    scene.advance(0.3)
    assert {body.outline.within(frame.outline.convex_hull) for body in bodies} == {last < first}
    assert max(body.velocity.length for body in bodies) < 20


@pytest.mark.parametrize("first", [0, 0.01, 0.1])
@pytest.mark.parametrize("art", [jn.rectangle((200, 40)), jn.text("Hello", font_size=60)])
def test_what_pops_in_moves_only_what_it_reaches(art, first):
    scene = jn.Scene(gravity=(0, 0))
    grower = scene.add_body(art, position=(0, 0), kind="static", scale=first)
    places = [(x, y) for x in range(-90, 100, 20) for y in (-40, 40)]
    boxes = [scene.add_body(jn.rectangle((14, 14)), position=place) for place in places]
    reached = scene.add_body(jn.circle(4), position=(-66, 0))
    grower.animate(scale=1, duration=0.15, easing=jn.easing.out_back)
    scene.advance(0.2)
    assert np.array([box.position for box in boxes]) == pytest.approx(np.array(places))
    assert reached.outline.distance(grower.outline) > 0
    assert reached.position.length < 130


@pytest.mark.parametrize(("first", "last"), [(1, 0), (0, 1)])
def test_what_is_scaled_leaves_a_large_letter_round_it_alone(first, last):
    for letter, place, angle in [("U", (-74, 79), 138), ("O", (12, 5), 0)]:
        scene = jn.Scene(gravity=(0, 0))
        grower = scene.add_body(jn.rectangle((20, 20)), position=(0, 0), kind="static", scale=first)
        large = scene.add_body(
            jn.text(letter, font_size=300 if letter == "O" else 160), position=place, angle=angle
        )
        grower.animate(scale=last, duration=0.3)
        scene.advance(0.5)
        assert large.position == pytest.approx(place)
