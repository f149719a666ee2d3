"""Free flight and bounces, against their closed forms."""

import itertools
import math

import numpy as np
import pytest
from scenes import boxed, energy, track

import jounce as jn

BOUNCY = {"restitution": 1, "friction": 0}


@pytest.mark.parametrize("crowded", [False, True])
def test_free_flight_follows_the_parabola(crowded):
    scene = boxed((4000, 4000))
    ball = scene.add_body(jn.circle(5), position=(100, 1000), velocity=(300, -700), angular_velocity=720)
    if crowded:
        scene.add_body(jn.rectangle((20, 20)), position=(3000, 3990))
    scene.advance(1)
    assert ball.position == pytest.approx((400, 1000 - 700 + 490), abs=1e-6)
    assert ball.velocity == pytest.approx((300, 280), abs=1e-6)
    assert ball.angle == pytest.approx(720)


def test_drag_slows_a_body_exponentially():
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(
        jn.rectangle((9, 9)), velocity=(400, 0), angular_velocity=90, drag=2, angular_drag=1
    )
    scene.advance(1)
    assert body.velocity.x == pytest.approx(400 * math.exp(-2), rel=1e-3)
    assert body.position.x == pytest.approx(200 * (1 - math.exp(-2)), rel=5e-3)
    assert body.angular_velocity == pytest.approx(90 / math.e, rel=1e-3)


@pytest.mark.parametrize("height", [20, 57, 300, 1000])
@pytest.mark.parametrize("art", [jn.circle(20), jn.rectangle((40, 40))], ids=["ball", "box"])
def test_a_perfect_bounce_keeps_its_energy_for_a_hundred_bounces(height, art):
    scene = boxed((200, 1200))
    body = scene.add_body(art, position=(100, 1180 - height), fixed_rotation=True, **BOUNCY)
    start = energy(scene, floor=1180)
    scene.advance(201 * math.sqrt(2 * height / 980))
    assert energy(scene, floor=1180) == pytest.approx(start, rel=0.01)
    assert not body.sleeping


def test_every_apex_of_a_perfect_bounce_is_the_drop():
    scene = boxed((200, 400), gravity=(0, 900))
    ball = scene.add_body(jn.circle(20), position=(100, 80), **BOUNCY)
    apexes = apexes_of(380 - track(scene, 30, lambda: ball.position.y))
    assert len(apexes) == 18
    assert apexes == pytest.approx([300] * 18, rel=0.01)


def test_a_ball_keeps_its_energy_for_ten_minutes_in_a_closed_box():
    scene = boxed((800, 480), top=True, gravity=(0, 500))
    scene.add_body(jn.circle(20), position=(100, 100), velocity=(150, 175), **BOUNCY)
    start = energy(scene, floor=460)
    for _ in range(60):
        scene.advance(10)
        assert energy(scene, floor=460) == pytest.approx(start, rel=0.01)


@pytest.mark.parametrize("gravity", [500, 0])
def test_fifty_balls_keep_their_energy_for_a_minute(gravity):
    scene = boxed((800, 480), top=True, gravity=(0, gravity))
    random = np.random.default_rng(1)
    for i in range(50):
        position = (60 + 75 * (i % 10), 50 + 70 * (i // 10))
        scene.add_body(jn.circle(20), position=position, velocity=random.uniform(-200, 200, 2), **BOUNCY)
    start = energy(scene, floor=460)
    scene.advance(60)
    assert energy(scene, floor=460) == pytest.approx(start, rel=0.02)


def apexes_of(heights):
    return [b for a, b, c in zip(heights, heights[1:], heights[2:], strict=False) if a < b >= c and b > 0.1]


@pytest.mark.parametrize("drop", [97, 300, 800])
def test_each_apex_is_the_square_of_the_restitution_and_then_it_sleeps(drop):
    scene = boxed((200, 1000))
    ball = scene.add_body(jn.circle(10), position=(100, 990 - drop), restitution=0.8)
    apexes = [drop, *apexes_of(990 - track(scene, 15, lambda: ball.position.y))]
    ratios = [after / before for before, after in itertools.pairwise(apexes) if after > 5]
    assert len(ratios) >= 6
    assert ratios == pytest.approx([0.64] * len(ratios), abs=0.01)
    assert ball.sleeping
    assert ball.position.y == pytest.approx(990, abs=0.05)


@pytest.mark.parametrize("drop", range(200, 212))
def test_a_bounce_turns_at_the_floor(drop):
    scene = boxed((200, 500))
    ball = scene.add_body(jn.circle(10), position=(100, 490 - drop), restitution=0.8)
    scene.advance(0.8)
    since = 0.8 - math.sqrt(2 * drop / 980)
    rise = 0.8 * math.sqrt(2 * 980 * drop) * since - 490 * since**2
    assert ball.position.y == pytest.approx(490 - rise, abs=0.05)


def test_a_box_that_lands_flat_bounces_without_spin():
    scene = boxed()
    box = scene.add_body(jn.rectangle((60, 30)), position=(400, 200), restitution=0.7)
    scene.advance(1)
    assert box.velocity.y < -100
    assert abs(box.angle) < 0.05


def test_a_ball_bounces_off_a_resting_box_as_off_the_floor():
    scene = boxed()
    scene.add_body(jn.rectangle((40, 40)), position=(400, 430))
    ball = scene.add_body(jn.circle(20), position=(400, 190), restitution=0.8)
    assert apexes_of(390 - track(scene, 1.5, lambda: ball.position.y))[0] == pytest.approx(128, rel=0.02)


def momenta(scene):
    linear = sum(body.velocity * body.mass for body in scene.bodies)
    angular = sum(
        body.center_of_mass.cross(body.velocity) * body.mass
        + body.inertia * math.radians(body.angular_velocity)
        for body in scene.bodies
    )
    return np.array(linear), angular


@pytest.mark.parametrize("restitution", [0, 0.1, 0.5, 1])
@pytest.mark.parametrize("seed", range(8))
def test_a_collision_keeps_momentum_and_angular_momentum(seed, restitution):
    random = np.random.default_rng(seed)
    arts = [jn.circle(25), jn.rectangle((70, 30)), jn.text("K", font_size=80), jn.text("G", font_size=60)]
    scene = jn.Scene(gravity=(0, 0))
    options = {"restitution": restitution, "friction": random.choice([0, 0.6])}
    a = scene.add_body(
        arts[seed % 4], position=(-100, 22), velocity=(700, 0), angle=random.uniform(0, 360), **options
    )
    scene.add_body(arts[seed // 2], position=(0, 0), angular_velocity=-100, density=3, **options)
    linear, angular = momenta(scene)
    before = energy(scene)
    scene.advance(0.6)
    assert a.velocity.x < 600
    assert momenta(scene)[0] == pytest.approx(linear, abs=1e-3 * linear[0])
    assert momenta(scene)[1] == pytest.approx(angular, rel=1e-3)
    assert energy(scene) < before * 1.001


@pytest.mark.parametrize("gap", [0, 0.2])
def test_a_newtons_cradle_passes_the_swing_on(gap):
    scene = jn.Scene()
    balls = []
    for i in range(5):
        pivot = jn.Vec2(300 + (40 + gap) * i, 50)
        ball = scene.add_body(
            jn.circle(20), position=pivot + jn.Vec2.from_polar(250, 120 if i == 0 else 90), **BOUNCY
        )
        scene.add_joint(jn.Rod(ball, anchor_b=pivot))
        balls.append(ball)
    swings = track(scene, 10, lambda: scene.positions[:, 0]) - [300 + (40 + gap) * i for i in range(5)]
    assert swings[:200, 4].max() == pytest.approx(125, rel=0.01)
    assert swings[-200:, 0].min() == pytest.approx(-125, rel=0.03)
    assert np.abs(swings[:, 1:4]).max() < 3
