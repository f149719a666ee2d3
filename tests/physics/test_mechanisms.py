"""Joints and contacts that act together."""

import itertools
import math
import random
import string

import numpy as np
import pytest
from scenes import energy, track

import jounce as jn


def add_bridge(scene, sag, count=30, thickness=6):
    points = [
        jn.Vec2(100 + 600 * i / count, 200 + sag * math.sin(math.pi * i / count)) for i in range(count + 1)
    ]
    planks = [
        scene.add_body(
            jn.rectangle(((b - a).length, thickness)), position=a.lerp(b, 0.5), angle=(b - a).angle
        )
        for a, b in itertools.pairwise(points)
    ]
    hinges = [jn.Hinge(planks[i], planks[i - 1], anchor=points[i]) for i in range(1, count)]
    hinges += [jn.Hinge(planks[0], anchor=points[0]), jn.Hinge(planks[-1], anchor=points[-1])]
    return [scene.add_joint(hinge) for hinge in hinges]


def assert_carries(scene, hinges, load, seconds):
    top, start = load.position.y, energy(scene, floor=300)

    def read():
        gap = max((hinge.anchor_a - hinge.anchor_b).length for hinge in hinges)
        return load.position.y, energy(scene, floor=300) / start, gap

    y, kept, gaps = track(scene, seconds, read).T
    assert (kept - np.minimum.accumulate(np.minimum(kept, 1))).max() <= 0.01
    assert y.min() >= top
    assert gaps.max() < 1
    deck = sorted(hinge.anchor_a for hinge in hinges)
    assert load.position.y < np.interp(load.position.x, *np.transpose(deck))


@pytest.mark.parametrize(("density", "drop"), [(1, 140), (10, 35), (10, 140), (30, 140)])
@pytest.mark.parametrize("sag", [40, 0])
def test_a_bridge_carries_a_dropped_ball_and_gains_no_energy(sag, density, drop):
    scene = jn.Scene()
    hinges = add_bridge(scene, sag)
    ball = scene.add_body(jn.circle(25), position=(400, 200 + sag - drop), density=density)
    assert_carries(scene, hinges, ball, 5)


@pytest.mark.parametrize(("count", "thickness", "sag"), [(8, 10, 15), (36, 3, 5), (19, 4, 80)])
@pytest.mark.parametrize("load", ["box", "letter"])
def test_other_bridges_carry_other_loads_off_their_middle(load, count, thickness, sag):
    scene = jn.Scene()
    hinges = add_bridge(scene, sag, count, thickness)
    art = jn.rectangle((50, 30)) if load == "box" else jn.text("K", font_size=70)
    assert_carries(scene, hinges, scene.add_body(art, position=(310, 100), angle=25, density=30), 2.5)


@pytest.mark.parametrize("spin", [1800, 3600, -7200])
@pytest.mark.parametrize("length", [100, 30])
def test_a_bar_hinged_at_one_end_keeps_its_spin(length, spin):
    scene = jn.Scene(gravity=(0, 0))
    velocity = (0, length / 2 * math.radians(spin))
    bar = scene.add_body(
        jn.rectangle((length, 10)), position=(length / 2, 0), velocity=velocity, angular_velocity=spin
    )
    scene.add_joint(jn.Hinge(bar, anchor=(0, 0)))
    kept = track(scene, 10, lambda: bar.angular_velocity / spin)
    assert kept.min() >= 0.97
    assert kept.max() ** 2 <= 1.01


@pytest.mark.parametrize(("length", "angle"), [(100, 0), (100, -80), (40, -30), (200, 0)])
def test_a_double_pendulum_keeps_its_energy_for_a_minute(length, angle):
    scene = jn.Scene()
    arm = jn.Vec2.from_polar(length, angle)
    upper, lower = (
        scene.add_body(jn.rectangle((length, 10)), position=arm * along, angle=angle) for along in (0.5, 1.5)
    )
    scene.add_joint(jn.Hinge(upper, anchor=(0, 0)))
    scene.add_joint(jn.Hinge(lower, upper, anchor=arm))
    start = energy(scene, floor=length)  # Where the centre of mass hangs at rest.
    kept = track(scene, 60, lambda: energy(scene, floor=length) / start)
    assert kept.min() >= 0.98
    assert kept.max() <= 1.01


@pytest.mark.parametrize(("side", "weight"), [(8, 1), (20, 1), (10, 30)])
def test_the_rods_of_a_net_hung_by_two_corners_hardly_stretch(side, weight):
    scene = jn.Scene(sleep=False)
    disc = jn.circle(4)
    rows = [[scene.add_body(disc, position=(20 * i, 20 * j)) for i in range(side)] for j in range(side)]
    rows[-1][side // 2].density = weight
    for line in (*rows, *zip(*rows, strict=True)):
        for a, b in itertools.pairwise(line):
            scene.add_joint(jn.Rod(a, b))
    scene.add_joint(jn.Hinge(rows[0][0]))
    scene.add_joint(jn.Hinge(rows[0][-1]))
    knots = track(scene, 3, lambda: scene.positions.reshape(side, side, 2).copy())
    for axis in (1, 2):
        assert abs(np.linalg.norm(np.diff(knots, axis=axis), axis=3) / 20 - 1).max() < 0.02


def lift(**motor):
    scene = jn.Scene()
    block = scene.add_body(jn.rectangle((20, 20)), position=(0, 0))
    return scene, block, scene.add_joint(jn.Slider(block, angle=-90, motor_speed=50, **motor))


@pytest.mark.parametrize("density", [1, 30, 1000])
@pytest.mark.parametrize("joint", [jn.Weld, jn.Hinge, jn.Rod, jn.Rope])
def test_a_slider_with_no_force_given_lifts_what_is_joined_to_it(joint, density):
    scene, block, _ = lift()
    load = scene.add_body(jn.rectangle((40, 40)), position=(0, 40), density=density)
    scene.add_joint(joint(load, block))
    scene.advance(2)
    assert block.position.y == pytest.approx(-100, abs=2)
    assert load.position.y == pytest.approx(-60, abs=2)


@pytest.mark.parametrize("how", ["welded", "resting", "made denser"])
def test_a_slider_with_no_force_given_takes_on_a_load_midway(how):
    scene, block, _ = lift()
    scene.advance(1)
    if how == "made denser":
        block.density = 500
    else:
        position = block.position - (0, 30)
        load = scene.add_body(jn.rectangle((40, 40)), position=position, velocity=block.velocity, density=30)
        if how == "welded":
            scene.add_joint(jn.Weld(load, block))
    scene.advance(1)
    assert block.position.y == pytest.approx(-100, abs=2)
    assert scene.positions[-1, 1] <= block.position.y + 1e-6


def crane(density, **motor):
    scene = jn.Scene()
    arm = scene.add_body(jn.rectangle((100, 6)), position=(50, 0))
    hinge = scene.add_joint(jn.Hinge(arm, anchor=(0, 0), motor_speed=-30, **motor))
    load = scene.add_body(jn.circle(20), position=(120, 0), density=density)
    scene.add_joint(jn.Weld(load, arm))
    return scene, arm, hinge


@pytest.mark.parametrize("density", [1, 30, 1000])
def test_a_hinge_with_no_torque_given_raises_a_load_at_the_end_of_its_arm(density):
    scene, arm, _ = crane(density)
    scene.advance(2)
    assert arm.angle == pytest.approx(-60, rel=0.02)


def cart(density, **motor):
    """It faces up a slope of 15 degrees, with a crate resting on it."""
    scene = jn.Scene(gravity=jn.Vec2.from_polar(980, 105))
    scene.add_body(jn.rectangle((4000, 40)), position=(0, 35), kind="static", friction=1)
    chassis = scene.add_body(jn.rectangle((140, 10)), position=(0, -10), friction=1)
    axles = []
    for x in (-60, 60):
        wheel = scene.add_body(jn.circle(15), position=(x, 0), friction=1)
        axles.append(scene.add_joint(jn.Wheel(wheel, chassis, limits=(-2, 2), motor_speed=360, **motor)))
    crate = scene.add_body(jn.rectangle((50, 30)), position=(0, -30), density=density, friction=1)
    return scene, crate, axles[0]


@pytest.mark.parametrize("density", [1, 30, 100])
def test_wheels_with_no_torque_given_carry_a_crate_uphill(density):
    scene, crate, _ = cart(density)
    scene.advance(2)
    assert crate.velocity.x == pytest.approx(2 * math.pi * 15, rel=0.03)


@pytest.mark.parametrize("when", ["at first", "later"])
@pytest.mark.parametrize("share", [0.5, 0.9])
def test_a_slider_given_too_little_force_gives_just_that(share, when):
    force = share * 980 * lift()[1].mass
    scene, block, slider = lift(motor_force=force) if when == "at first" else lift()
    if when == "later":
        slider.motor_force = force
    scene.advance(1)
    assert block.velocity.y == pytest.approx((1 - share) * 980, rel=0.01)
    assert slider.motor_force == force


def test_a_hinge_given_too_little_torque_stalls_where_the_load_balances_it():
    scene = jn.Scene()
    bob = scene.add_body(jn.circle(10), position=(0, 100))
    scene.add_joint(jn.Hinge(bob, anchor=(0, 0), motor_speed=-20, motor_torque=0.5 * bob.mass * 980 * 100))
    scene.advance(2)
    assert track(scene, 4, lambda: bob.angle).mean() == pytest.approx(-30, abs=1.5)


def test_wheels_given_too_little_torque_roll_back_downhill():
    scene, crate, _ = cart(30, motor_torque=1)
    scene.advance(1)
    assert crate.velocity.x < -100


def test_a_strength_that_was_not_given_reads_as_a_number():
    for strength in (lift()[2].motor_force, crane(30)[2].motor_torque, cart(30)[2].motor_torque):
        assert isinstance(strength, float)
        assert 0 < strength < math.inf


def test_a_bridge_holds_a_great_heap_of_light_and_heavy_letters():
    scene, dice = jn.Scene(sleep=False), random.Random(1)
    add_bridge(scene, 40)
    for x in (88, 712):
        scene.add_body(jn.rectangle((20, 3000)), position=(x, -1300), kind="static")
    letters = [jn.text(letter, font_size=32) for letter in string.ascii_uppercase]
    for i in range(400):
        art, position = dice.choice(letters), (130 + 42 * (i % 14), 150 - 42 * (i // 14))
        scene.add_body(art, position=position, angle=dice.uniform(0, 360), density=dice.choice([1, 1, 30]))
    start = energy(scene, floor=300)
    for _ in range(20):
        scene.advance(0.1)
        assert energy(scene, floor=300) < 1.01 * start
    assert scene.positions[:, 1].max() < 300


def test_a_heavy_ball_does_not_press_a_light_block_into_the_floor():
    scene = jn.Scene()
    scene.add_walls()
    block = scene.add_body(jn.rectangle((16, 10)), position=(400, 445))
    ball = scene.add_body(jn.circle(18), position=(400, 0), density=30)
    depths = track(scene, 2, lambda: (block.position.y - 445, ball.position.y - 422))
    assert depths.max() < 1
