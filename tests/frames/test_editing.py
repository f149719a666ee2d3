import csv
import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import jounce as jn
from jounce._frames.frame import still_of
from jounce._frames.layers.labels import captions_in
from jounce._frames.layers.matching import Later


def thrown(name="ball", x=20, size=(200, 200), **options):
    """It follows x + 100 t, 20 + 50 t², and never lands."""
    scene = jn.Scene(size, gravity=(0, 100), background="white")
    scene.add_body(jn.circle(8, fill="red"), position=(x, 20), velocity=(100, 0), name=name, **options)
    return scene


def drawn(frame):
    return jn.Renderer().render(frame).astype(int)


@pytest.fixture(scope="module")
def throw():
    return jn.record(thrown(angular_velocity=700), duration=1)


@settings(max_examples=15)
@given(st.integers(1, 59), st.booleans())
def test_the_pieces_of_a_recording_join_into_it_again(throw, at, share_a_frame):
    whole = throw[: at + share_a_frame] + throw[at:]
    assert whole.names == throw.names
    assert np.array_equal(whole.positions, throw.positions)
    assert whole.frame((at - 0.5) / 60).positions == pytest.approx(throw.frame((at - 0.5) / 60).positions)


@pytest.mark.parametrize("at", [1, 30, 60])
def test_reversed_pieces_join_only_in_their_order(throw, at):
    back = throw[::-1]
    assert np.array_equal((back[:at] + back[at:]).positions, back.positions)
    assert np.array_equal((back[:at] + back[at - 1 : at + 1] + back[at:]).positions, back.positions)
    swapped = back[at:] + back[:at]
    assert len(swapped) == len(back) - 1


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("speeds", [(1, 1), (0.5, 1), (1, 0.25), (2, 0.5)])
@pytest.mark.parametrize("at", [1, 5, 31])
def test_retimed_pieces_lose_no_frame_where_they_join(throw, way, speeds, at):
    whole = throw[::way]
    first, second = whole[:at].retimed(speeds[0]), whole[at:].retimed(speeds[1])
    assert np.array_equal((first + second).positions, np.concatenate([first.positions, second.positions]))
    shared = whole[: at + 1].retimed(speeds[0])
    assert (shared + second).duration == pytest.approx(shared.duration + second.duration)


@pytest.mark.parametrize("way", [1, -1])
def test_slow_motion_in_the_middle_loses_no_frame(throw, way):
    whole = throw[::way]
    a, b, c = whole[:20].retimed(2), whole[20:40].retimed(0.25), whole[40:]
    assert len(a + b + c) == len(a + (b + c)) == len(a) + len(b) + len(c)
    assert len(b[:10].retimed(1) + b[10:]) == len(b)


@pytest.mark.parametrize("at", [12, 13, 30])
def test_a_body_with_new_art_is_the_same_body_after_a_join(at):
    scene = thrown()
    scene.at(0.2, lambda scene: setattr(scene.body("ball"), "art", jn.rectangle((9, 9))))
    first = jn.record(scene, duration=1)
    assert np.array_equal((first[:at] + first[at:]).positions, first.positions)
    assert np.array_equal((first[:5] + first[5:at] + first[at:]).positions, first.positions)
    both = first + jn.record(scene, duration=1)
    assert (both.names, both.duration) == (("ball",), 2)
    assert both.frame(1 - 0.5 / 60).positions[0, 0] == pytest.approx(120 - 50 / 60)


def test_a_namesake_that_takes_over_in_what_is_cut_out_shares_the_column():
    scene = thrown()
    scene.at(0.5, lambda scene: scene.body("ball").remove())
    scene.at(0.6, lambda scene: scene.add_body(jn.circle(9), name="ball"))
    whole = jn.record(scene, duration=1)
    assert (whole[:10] + whole[50:]).names == ("ball",)


@pytest.mark.parametrize("spin", [360, -1000])
def test_a_wheel_turns_on_from_one_lap_of_a_loop_to_the_next(spin):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.rectangle((90, 9)), position=(99, 99), angular_velocity=spin)
    loop = jn.record(scene, duration=1.5).looped(0.5)
    turns = np.diff((loop + loop + loop).retimed(0.25).angles[:, 0])
    assert turns == pytest.approx(np.tile(np.diff(loop.retimed(0.25).angles[:, 0]), 3))


def test_there_and_back_shows_the_turning_frame_once(throw):
    both = pickle.loads(pickle.dumps(throw + throw[::-1]))
    assert (both.duration, both.names) == (2, ("ball",))
    assert np.array_equal(both.positions, both.positions[::-1])
    assert [frame.time for frame in both] == pytest.approx(np.arange(121) / 60)


def test_bodies_of_other_scenes_are_matched_by_name_and_do_not_slide_across_the_cut(throw):
    scene = thrown("other", x=50)
    scene.add_body(jn.rectangle((9, 9)), position=(0, 150), name="ball", kind="static")
    both = throw + jn.record(scene, duration=0.5)
    assert (both.duration, both.names) == (1.5, ("ball", "other"))
    assert np.isnan(both.positions[:60, 1]).all()
    assert both.positions[60].tolist() == [[0, 150], [50, 20]]
    for edited in (both, both[::-1], both[::2], both[7:][::-3], both.retimed(0.3), both[::-1].retimed(0.3)):
        heights = [edited.frame(time).positions[:, 1].max() for time in np.linspace(0, edited.duration, 400)]
        assert not any(71 < height < 150 for height in heights)


def test_the_higher_rate_wins_and_another_size_is_fitted(throw, tmp_path):
    both = jn.record(thrown(size=(400, 400)), duration=1, fps=10) + throw
    assert (both.fps, both.duration) == (60, 2)
    assert both.positions[:60, 0, 1] == pytest.approx(20 + 50 * both.times[:60] ** 2, abs=1e-3)
    jn.export(both, tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [float(row["time"]) for row in rows] == pytest.approx(np.arange(121) / 60)
    assert {(row["id"], row["name"]) for row in rows} == {(rows[0]["id"], "ball")}
    jn.export(both, tmp_path / "a.json")
    lottie = json.loads((tmp_path / "a.json").read_text())
    assert (lottie["w"], lottie["op"]) == (400, 120)


@pytest.mark.parametrize("speed", [0.1, 0.5, 3])
def test_a_retimed_throw_is_the_throw_of_a_weaker_or_stronger_gravity(throw, speed):
    slow = throw.retimed(speed)
    time = slow.times * speed
    assert (slow.fps, slow.duration) == (60, pytest.approx(1 / speed))
    assert slow.positions[:, 0] == pytest.approx(np.c_[20 + 100 * time, 20 + 50 * time**2], abs=1e-3)
    assert slow.velocities[:, 0, 1] == pytest.approx(100 * time * speed, abs=1e-3)
    assert slow.angular_velocities == pytest.approx(700 * speed, rel=1e-5)
    energies = slow.kinetic_energies + slow.potential_energies
    assert energies == pytest.approx(energies[0, 0], rel=1e-5)


def test_a_ramp_follows_its_differential_equation(throw):
    ramp = throw.retimed(lambda time: 0.2 + time)  # So time = 0.2 (exp(t) - 1).
    assert ramp.duration == pytest.approx(np.log(6), abs=1 / 120)
    growth = np.exp(ramp.times * np.log(6) / ramp.duration)
    assert ramp.positions[:, 0, 0] == pytest.approx(20 * growth, abs=0.01)
    assert ramp.velocities[:, 0, 0] == pytest.approx(20 * growth, rel=0.02)


@pytest.mark.parametrize("height", [20, 27, 33])
def test_in_slow_motion_a_ball_goes_all_the_way_to_the_floor(height):
    scene = jn.Scene((200, 400))
    scene.add_walls()
    scene.add_body(jn.circle(10), position=(100, height), restitution=0.8)
    recording = jn.record(scene, duration=1)
    assert recording.positions[:, 0, 1].max() < 389
    assert recording[45:].retimed(0.02).positions[:, 0, 1].max() == pytest.approx(390, abs=0.3)


@pytest.mark.parametrize(
    ("speed", "words"),
    [
        (0, "from 0.001"),
        (-1, r"\[::-1\]"),
        ("fast", "a number"),
        (lambda time: 0.5 - time, "speed at 0.5"),
        (lambda time: np.nan, "finite"),
        (lambda time: None, "a number"),
    ],
)
def test_a_bad_speed_is_refused(throw, speed, words):
    with pytest.raises((TypeError, ValueError), match=words):
        throw.retimed(speed)


def test_what_is_too_long_or_too_short_is_refused(throw):
    long = jn.record(jn.Scene(step_rate=1), duration=2000, fps=0.1)
    for edit in (lambda: long.retimed(0.5), lambda: long + long):
        with pytest.raises(ValueError, match="limit is 3,600 s"):
            edit()
    with pytest.raises(ValueError, match="at most half"):
        throw.looped(0.6)
    with pytest.raises(TypeError):
        throw + 1
    assert len(throw[:1].retimed(2)) == 1


def test_a_loop_ends_as_it_starts_with_no_jump_on_the_way(throw):
    loop = throw.looped(0.4)
    assert loop.duration == pytest.approx(0.6)
    assert loop.positions[-1] == pytest.approx(loop.positions[0])
    assert loop.velocities[-1] == pytest.approx(loop.velocities[0])
    assert loop.angles[-1, 0] - loop.angles[0, 0] == pytest.approx(360)
    means = (loop.velocities[1:] + loop.velocities[:-1]) / 2
    assert np.diff(loop.positions, axis=0) * 60 == pytest.approx(means, abs=1)


def test_in_a_loop_particles_and_passing_bodies_cross_fade_and_the_rest_stays_solid(tmp_path):
    scene = thrown()
    post = scene.add_body(jn.rectangle((20, 20)), position=(180, 180), kind="static", name="post")
    scene.add_joint(jn.Spring(scene.bodies[0], post, frequency=0.2))
    jn.effects.fountain(scene, position=(100, 199), height=100, rate=60)
    scene.at(0.5, lambda scene: scene.add_body(jn.circle(9), position=(30, 100), name="late"))
    recording = jn.record(scene, duration=1)
    assert still_of(recording[::-1].looped(0.3)[-10]).bodies.states["opacity"].tolist() == [1, 1, 0.5]
    loop = recording.looped(0.3)
    assert abs(drawn(loop[-1]) - drawn(loop[0])).max() <= 1
    opacities = np.array([still_of(frame).bodies.states["opacity"] for frame in loop[-19:]])
    assert (opacities[:, :2] == 1).all()
    assert opacities[[0, 9, 18], 2].tolist() == [1, 0.5, 0]
    jn.export(loop + loop, tmp_path / "a.svg")
    assert "<title>late</title>" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    "jump", [jn.actions.restart(), lambda scene: setattr(scene.bodies[0], "position", (0, 0))]
)
def test_a_jump_is_not_drawn_as_travel(jump):
    scene = thrown()
    scene.at(1, jump)
    places = jn.record(scene, duration=1.2).retimed(0.25).positions[:, 0, 0]
    assert (np.diff(places) < 0).sum() == 1
    assert np.diff(places).max() < 2


@pytest.mark.parametrize(("lap", "fps"), [(0.8, 24), (0.33, 50), (0.5, 60), (0.5, 144)])
@pytest.mark.parametrize("speed", [1, 0.25])
def test_a_ripple_that_repeats_is_never_shown_on_its_way_back(lap, fps, speed):
    scene = jn.Scene()
    ring = scene.add_body(jn.circle(20), kind="static")
    ring.animate(scale=5, opacity=0, duration=lap, easing=jn.easing.linear).repeat()
    recording = jn.record(scene, duration=2, fps=fps).retimed(speed)
    scales, opacities = np.array([still_of(frame).bodies.appearances[0, 3:] for frame in recording]).T
    assert (np.diff(scales) < -1e-9).sum() == (np.diff(scales) < -3).sum() == int(2 / lap)
    assert (np.diff(opacities) > 1e-9).sum() == int(2 / lap)


@pytest.mark.parametrize("turn", [30, 90, 360])
@pytest.mark.parametrize("way", [1, -1])
def test_a_wheel_that_repeats_turns_evenly_in_slow_motion(turn, way):
    scene = jn.Scene()
    wheel = scene.add_body(jn.polygon([(0, 0), (60, 0), (0, 9)]), position=(50, 50), kind="static")
    wheel.animate(angle=turn, duration=0.4, easing=jn.easing.linear).repeat()
    recording = jn.record(scene, duration=1)[::way].retimed(0.25)
    assert np.diff(way * recording.angles[:, 0]) % turn == pytest.approx(turn / 96, rel=0.01)
    assert abs(recording.positions[:, 0] - 50).max() < 0.5


def test_a_blinking_ball_bounces_in_slow_motion_as_a_plain_one_does():
    scenes = thrown(), thrown()
    scenes[0].bodies[0].animate(opacity=0, duration=0.05).repeat()
    blinking, plain = (jn.record(scene, duration=1.5).retimed(0.25).positions for scene in scenes)
    assert np.array_equal(blinking, plain)


def test_blinking_does_not_change_how_a_led_body_moves_in_slow_motion():
    scenes = jn.Scene(), jn.Scene()
    for scene in scenes:
        body = scene.add_body(jn.circle(9), kind="static")
        body.animate(position=(0, 300), easing=jn.easing.out_bounce)
    body.animate(opacity=0, duration=0.1).repeat()
    assert np.array_equal(*(jn.record(scene, duration=1, fps=24).retimed(0.2).positions for scene in scenes))


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("fps", [12, 60])
@pytest.mark.parametrize("easing", [jn.easing.in_expo, jn.easing.out_expo, jn.easing.in_cubic])
def test_an_eased_repeat_keeps_to_its_track_in_slow_motion(easing, fps, way):
    scene = jn.Scene()
    body = scene.add_body(jn.circle(9), position=(100, 100), kind="static")
    body.animate(position=(300, 100), angle=90, duration=0.37, easing=easing).repeat()
    recording = jn.record(scene, duration=2, fps=fps)[::way].retimed(0.2)
    assert abs(recording.positions[:, 0, 0] - 200).max() < 100.5
    assert abs(recording.angles[:, 0] - 45).max() < 45.5


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("easing", [jn.easing.in_cubic, jn.easing.out_cubic, jn.easing.linear])
def test_a_label_and_a_spring_wait_for_a_body_that_repeats(easing, way):
    scene = jn.Scene()
    body = scene.add_body(jn.circle(9), position=(100, 100), kind="static")
    body.animate(position=(160, 100), duration=0.51, easing=easing).repeat()
    scene.add_label("hi", body=body)
    scene.add_joint(jn.Spring(body, scene.add_body(jn.circle(9), position=(100, 200))))
    for frame in jn.record(scene, duration=1, fps=30)[::way].retimed(0.2):
        layers = {type(layer).__name__: layer for layer in still_of(frame).layers}
        x = layers["BodyLayer"].poses[0, 0]
        assert layers["LabelLayer"].captions[0].position.x == pytest.approx(x, abs=5)
        assert layers["LineLayer"].lines[0].points[0, 0] == pytest.approx(x, abs=5)


def test_a_label_jumps_with_its_body():
    scene = thrown()
    scene.add_label("hi", body=scene.bodies[0])
    scene.at(0.1, lambda scene: setattr(scene.bodies[0], "position", (150, 20)))
    for frame in jn.record(scene, duration=0.2).retimed(0.25):
        (caption,) = captions_in(Later(still_of(frame).layers)).values()
        assert caption.position.x == pytest.approx(still_of(frame).bodies.poses[0, 0], abs=1)


def test_a_body_that_is_led_fast_still_travels():
    scene = jn.Scene((1920, 1080))
    ball = scene.add_body(jn.circle(20), position=(0, 99), kind="static")
    scene.on("step", lambda _: setattr(ball, "position", ball.position + jn.Vec2(100, 0)))
    places = jn.record(scene, duration=0.2).retimed(0.25).positions[4:, 0, 0]
    assert np.diff(places) == pytest.approx(25)


def test_motion_blur_does_not_smear_across_a_cut(tmp_path):
    left, right = (jn.record(thrown(x=x), duration=0.1) for x in (0, 170))
    jn.export(left + right, tmp_path / "%02d.png", fps=20, motion_blur=1)
    assert [np.asarray(Image.open(file))[:, 40:140].min() for file in tmp_path.iterdir()] == [255] * 4


def test_half_of_an_odd_number_of_frames_can_overlap():
    recording = jn.record(thrown(), duration=1, fps=7)
    assert len(recording.looped(recording.duration / 2)) == len(recording) - 3
