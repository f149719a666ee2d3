"""Friction, stacks, piles and overlaps."""

import math

import numpy as np
import pytest
from scenes import boxed, letter_pile, overlap, track

import jounce as jn


def on_slope(art, degrees, friction):
    scene = jn.Scene()
    turn = jn.Vec2.from_polar(1, degrees)
    scene.add_body(jn.rectangle((6000, 40)), position=(0, 0), angle=degrees, kind="static", friction=friction)
    position = turn.rotated(-90) * (20 + art.size.y / 2)
    return scene, scene.add_body(art, position=position, angle=degrees, friction=friction), turn


@pytest.mark.parametrize("friction", [0.2, 0.5, 0.9])
def test_a_block_holds_below_the_angle_of_friction(friction):
    scene, block, _ = on_slope(jn.rectangle((60, 20)), math.degrees(math.atan(friction)) - 0.5, friction)
    start = block.position
    scene.advance(5)
    assert (block.position - start).length < 0.1


@pytest.mark.parametrize(("friction", "degrees"), [(0, 10), (0.2, 14), (0.5, 30), (0.5, 50), (0.9, 46)])
def test_a_block_slides_above_it_at_the_textbook_rate(friction, degrees):
    scene, block, down = on_slope(jn.rectangle((60, 20)), degrees, friction)
    scene.advance(2)
    assert block.velocity.dot(down) == pytest.approx(2 * 980 * (down.y - friction * down.x), rel=0.02)


@pytest.mark.parametrize("degrees", [3, 15, 40])
def test_a_disc_rolls_at_two_thirds(degrees):
    scene, disc, down = on_slope(jn.circle(15), degrees, 0.5)
    scene.advance(2)
    assert disc.velocity.dot(down) == pytest.approx(2 * 980 * down.y * 2 / 3, rel=0.02)
    assert math.radians(disc.angular_velocity) * 15 == pytest.approx(disc.velocity.length, rel=0.01)


@pytest.mark.parametrize("side", [16, 20, 40])
def test_a_column_of_twenty_boxes_stands_for_a_minute(side):
    scene = boxed((400, 1000), sleep=False)
    random = np.random.default_rng(side)
    for i in range(20):
        scene.add_body(
            jn.rectangle((side, side)), position=(200 + random.uniform(-0.2, 0.2), 1000 - side * (i + 0.5))
        )
    start = scene.positions
    scene.advance(60)
    assert np.abs(scene.positions - start).max() < 1
    assert np.abs(scene.velocities).max() < 0.5


@pytest.mark.parametrize("drop", [0, 30])
def test_a_heavy_body_sinks_less_than_a_pixel_into_a_light_one(drop):
    scene = boxed(sleep=False)
    scene.add_body(jn.rectangle((40, 40)), position=(400, 430))
    heavy = scene.add_body(jn.rectangle((40, 40)), position=(400, 390 - drop), density=100)
    heights = track(scene, 5, lambda: heavy.position.y)
    assert heights[0 if drop == 0 else 120 :].max() < 391
    assert heavy.position.x == pytest.approx(400, abs=1)


@pytest.mark.parametrize(("font_size", "limit"), [(10, 0.005), (32, 0.002), (500, 0.005)])
def test_a_pile_of_letters_settles_without_overlap(font_size, limit):
    scene = letter_pile(150, font_size=font_size, sleep=False)
    scene.advance(7 if font_size < 100 else 20)
    assert overlap(scene.bodies) < limit
    assert np.median(np.hypot(*scene.velocities.T)) < 0.5
    assert (scene.positions[:, 0] > 0).all()
    assert (scene.positions < scene.size).all()


def test_a_pile_falls_asleep():
    scene = letter_pile(100)
    scene.advance(8)
    assert all(body.sleeping for body in scene.bodies)
    assert scene.at_rest


@pytest.mark.parametrize("gravity", [0, 980])
@pytest.mark.parametrize("word", ["OX", "EE", "SBW", "HELLO", "MAGNETIC"])
def test_letters_made_on_top_of_each_other_come_apart_gently(word, gravity):
    scene = boxed(gravity=(0, gravity))
    for i, letter in enumerate(word):
        scene.add_body(jn.text(letter, font_size=80), position=(400 + i % 3, 400 - i % 2), angle=20 * i)
    speeds = track(scene, 5, lambda: np.hypot(*scene.velocities.T).max())
    assert speeds.max() < (500 if gravity else 150)
    assert overlap(scene.bodies) < 0.002


@pytest.mark.parametrize("kind", ["static", "dynamic"])
@pytest.mark.parametrize(
    ("letter", "offset"), [("U", (0, -10)), ("O", (0, 0)), ("S", (3, 14)), ("V", (0, -8))]
)
def test_a_ball_made_in_a_gap_that_is_too_narrow_comes_out(letter, offset, kind):
    scene = boxed()
    holder = scene.add_body(jn.text(letter, font_size=100), position=(400, 300), kind=kind)
    scene.add_body(jn.circle(24), position=holder.position + offset)
    scene.advance(3)
    assert overlap(scene.bodies) < 0.002


def test_without_gravity_a_ball_made_across_a_shelf_moves_off_it():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.rectangle((100, 3)), position=(300, 250), kind="static")
    ball = scene.add_body(jn.circle(20), position=(311, 248))
    scene.advance(1)
    assert tuple(ball.position) == pytest.approx((311, 228.5), abs=0.1)


def test_a_body_made_inside_the_floor_rises_without_a_jump():
    scene = boxed()
    box = scene.add_body(jn.rectangle((40, 40)), position=(400, 500))
    assert track(scene, 2, lambda: box.position.y).min() == pytest.approx(430, abs=0.5)


def test_a_kinematic_body_carries_and_is_not_pushed():
    scene = jn.Scene()
    lift = scene.add_body(jn.rectangle((200, 20)), position=(200, 400), velocity=(30, -50), kind="kinematic")
    box = scene.add_body(jn.rectangle((40, 40)), position=(200, 370), velocity=(30, -50), density=1000)
    scene.advance(3)
    assert lift.position == pytest.approx((290, 250), abs=1e-9)
    assert box.position == pytest.approx((290, 220), abs=0.1)


@pytest.mark.parametrize("art", [jn.circle(15), jn.rectangle((30, 30)), jn.text("S", font_size=44)])
def test_a_body_that_is_crushed_into_the_floor_stays_calm_and_comes_back(art):
    scene = boxed(top=True)
    body = scene.add_body(art, position=(400, 430))
    scene.add_body(jn.rectangle((200, 40)), position=(400, 350), velocity=(0, 150), kind="kinematic")
    assert track(scene, 4, lambda: body.velocity.length).max() < 1000
    assert scene.bodies_in((0, 450.5, 800, 600)) == []
    assert body.sleeping


@pytest.mark.parametrize("speed", [1, 10])
def test_a_slow_body_meets_a_distant_wall(speed):
    scene = boxed(gravity=(0, 0))
    ball = scene.add_body(jn.circle(50), position=(100, 200), velocity=(-speed, 0), restitution=0)
    scene.advance(100 / speed)
    assert ball.position.x == pytest.approx(50, abs=0.1)


def test_a_slow_press_moves_a_sleeper():
    scene = boxed()
    box = scene.add_body(jn.rectangle((20, 20)), position=(100, 440))
    scene.advance(3)
    scene.add_body(jn.rectangle((20, 20)), position=(75, 438), kind="kinematic", velocity=(2, 0))
    scene.advance(10)
    assert box.position.x == pytest.approx(115, abs=0.1)


def test_a_tray_holds_more_balls_than_there_are_colours():
    scene = boxed((1400, 300))
    tray = scene.add_body(jn.path("M0 0V40H1300V0H1290V30H10V0Z"), position=(700, 280))
    balls = [scene.add_body(jn.circle(5), position=(70 + 11 * i, 280)) for i in range(110)]
    scene.advance(2)
    assert tray.position.y == pytest.approx(280, abs=0.1)
    assert [ball.position.y for ball in balls] == pytest.approx([285] * 110, abs=0.1)


@pytest.mark.parametrize(
    ("art", "angle"),
    [
        (jn.rectangle((80, 80)), 46),
        (jn.polygon([(-5, 0), (5, 0), (0, 100)]), 1),
        (jn.rectangle((20, 80), corner_radius=10), 1),
    ],
)
@pytest.mark.parametrize("tile", [800, 20])
def test_a_body_does_not_stay_on_its_corner_or_end(art, angle, tile):
    scene = jn.Scene()
    for left in range(0, 800, tile):
        scene.add_body(jn.rectangle((tile, 20)), position=(left + tile / 2, 410), kind="static")
    body = scene.add_body(art, position=(405, 0), angle=angle)
    body.position = (405, 400 - body.outline.bounds[3])
    scene.advance(5)
    assert body.angle > 85


@pytest.mark.parametrize("ratio", [200, 2000])
@pytest.mark.parametrize("fixed", [False, True])
def test_a_light_body_bears_a_resting_crate_and_sleeps(ratio, fixed):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((400, 6)), position=(0, 3), kind="static")
    scene.add_body(jn.rectangle((24, 40)), position=(0, -20), mass=1600 / ratio, fixed_rotation=fixed)
    crate = scene.add_body(jn.rectangle((40, 40)), position=(2, -60))
    scene.advance(2)
    assert crate.position == pytest.approx((2, -60), abs=0.1)
    assert scene.at_rest
