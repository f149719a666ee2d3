"""Gears, racks, pulleys and the extras of a hinge, against closed forms."""

import math

import numpy as np
import pytest
import shapely

import jounce as jn

G = 980


def wheel(scene, radius, position, **options):
    body = scene.add_body(jn.circle(radius), position=position)
    return body, scene.add_joint(jn.Hinge(body, **options))


@pytest.mark.parametrize(
    ("first", "second", "ratio"), [(1, 2, 1), (10, 10.5, 1), (1, 500, 1), (2, 3, 2), (1, 9, 4)]
)
def test_atwoods_machine_and_a_block_and_tackle(first, second, ratio):
    scene = jn.Scene()
    a = scene.add_body(jn.rectangle((20, 20)), position=(100, 600), mass=first)
    b = scene.add_body(jn.circle(10), position=(300, 600), mass=second)
    rope = scene.add_joint(jn.Pulley(a, b, over=((100, 0), (300, 0)), ratio=ratio))
    scene.advance(0.5)
    tension = first * second * G * (1 + ratio) / (second + ratio * ratio * first)
    assert rope.reaction_force == pytest.approx((0, -tension), abs=0.01 * tension)
    assert a.velocity.y == pytest.approx(0.5 * (G - tension / first), rel=0.01)
    assert b.position.y - 600 == pytest.approx((G - ratio * tension / second) / 8, rel=0.01)


def test_a_pulleys_rope_goes_slack_and_is_drawn_over_its_points():
    scene = jn.Scene(background="white")
    a, b = (scene.add_body(jn.circle(10), position=(x, 300), velocity=(0, -300)) for x in (100, 300))
    rope = scene.add_joint(jn.Pulley(a, b, over=((100, 50), (300, 50)), color="black"))
    pixels = jn.Renderer().render(scene.frame())[..., 0]
    assert max(pixels[150, 100], pixels[50, 200], pixels[150, 300]) < 50
    scene.advance(0.3)
    assert (a.velocity.y, rope.reaction_force) == (pytest.approx(-6, abs=0.1), (0, 0))
    scene.advance(2)
    assert (a.position.y, b.position.y) == pytest.approx((300, 300), abs=0.1)


def test_a_gear_train_under_load_speeds_up_as_its_inertia_says():
    scene = jn.Scene(gravity=(0, 0))
    (a, _), (b, _), (c, _) = (wheel(scene, radius, (x, 0)) for radius, x in [(20, 0), (60, 80), (30, 170)])
    first = scene.add_joint(jn.Gear(a, b, 1 / 3))
    scene.add_joint(jn.Gear(b, c, 2))
    drive, load = 9e6, -3e6
    for _ in range(60):
        a.apply_torque(drive)
        c.apply_torque(load)
        scene.step()
    gain = (drive + load * 2 / 3) / (a.inertia + b.inertia / 9 + c.inertia * 4 / 9)
    assert [math.radians(each.angular_velocity) for each in (a, b, c)] == pytest.approx(
        [gain, -gain / 3, gain * 2 / 3], rel=0.01
    )
    assert first.reaction_torque == pytest.approx(a.inertia * gain - drive, rel=0.01)


@pytest.mark.parametrize("ratio", [1, 0.37, -2.5, 40])
def test_a_ratio_does_not_drift_in_100_turns(ratio):
    scene = jn.Scene()
    a, _ = wheel(scene, 30, (0, 0), motor_speed=3600 / max(1, abs(ratio) / 4))
    b, _ = wheel(scene, 20, (100, 0), friction=1e7)
    a.angle, b.angle = 17, -40
    scene.add_joint(jn.Gear(a, b, ratio))
    while a.angle < 36017:
        scene.advance(1)
    assert b.angle + 40 == pytest.approx(-ratio * (a.angle - 17), abs=0.1)


@pytest.mark.parametrize("side", [1, -1])
def test_a_falling_rack_turns_its_pinion(side):
    scene = jn.Scene()
    pinion, _ = wheel(scene, 30, (0, 0))
    bar = scene.add_body(jn.rectangle((10, 300)), position=(35 * side, 0))
    scene.add_joint(jn.Slider(bar, angle=90))
    scene.add_joint(jn.Rack(pinion, bar, angle=90))
    scene.advance(0.5)
    assert bar.velocity.y == pytest.approx(0.5 * G * bar.mass / (bar.mass + pinion.mass / 2), rel=0.01)
    assert math.radians(pinion.angle) * 30 * side == pytest.approx(bar.position.y, abs=0.05)


def period_of(values, rate=60):
    values = np.asarray(values) - (max(values) + min(values)) / 2
    ups = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0))
    return np.diff(ups - values[ups] / (values[ups + 1] - values[ups])).mean() / rate


@pytest.mark.parametrize("mass", [1, 4, 4000])
def test_a_spring_by_stiffness_obeys_hooke(mass):
    scene, stiffness = jn.Scene(), 60 * math.ceil(mass / 4)
    bob = scene.add_body(jn.circle(10), position=(0, 200), mass=mass)
    spring = scene.add_joint(jn.Spring(bob, anchor_b=(0, 0), stiffness=stiffness, damping=0))
    heights = jn.record(scene, duration=6).positions[:, 0, 1]
    assert period_of(heights) == pytest.approx(math.tau * math.sqrt(mass / stiffness), rel=0.01)
    assert spring.frequency == pytest.approx(1 / period_of(heights), rel=0.01)
    spring.damping = 1
    scene.advance(5)
    assert bob.position.y - 200 == pytest.approx(mass * G / stiffness, rel=0.01)


def test_a_hinges_spring_swings_a_door_back():
    for options in {"frequency": 1.5}, {"stiffness": 4e6}:
        scene = jn.Scene(gravity=(0, 0))
        door = scene.add_body(
            jn.rectangle((100, 10)), position=(50, 0), velocity=(0, 100), angular_velocity=114.6
        )
        scene.add_joint(jn.Hinge(door, anchor=(0, 0), damping=0, **options))
        angles = jn.record(scene, duration=6).angles[:, 0]
        omega = math.sqrt(math.degrees(4e6) / (door.inertia + door.mass * 2500))
        assert 1 / period_of(angles) == pytest.approx(options.get("frequency", omega / math.tau), rel=0.01)
        assert angles[-60:].max() == pytest.approx(angles[:60].max(), rel=0.02)


def test_a_hinges_friction_holds_a_lesser_torque_and_takes_its_share_of_a_greater():
    scene = jn.Scene()
    disc, _ = wheel(scene, 30, (0, 0), friction=1e6)
    for torque, gain in (0.98e6, 0), (3e6, 2e6 / disc.inertia):
        for _ in range(60):
            disc.apply_torque(torque)
            scene.step()
        assert math.radians(disc.angular_velocity) == pytest.approx(gain, rel=0.01, abs=1e-5)


@pytest.mark.parametrize("way", [1, -1])
def test_a_ratchet_falls_back_to_its_last_tooth(way):
    scene = jn.Scene()
    disc, _ = wheel(scene, 30, (0, 0), ratchet=15 * way)
    disc.angular_velocity = 100 * way
    scene.advance(1)
    for _ in range(60):
        disc.apply_torque(-1e10 * way)
        scene.step()
    assert disc.angle == pytest.approx(90 * way, abs=0.05)


def test_bad_input_is_named_and_too_stiff_a_spring_is_noticed():
    scene = jn.Scene()
    a, b = (scene.add_body(jn.circle(5), position=(x, 0), mass=1) for x in (0, 50))
    for make, words in {
        lambda: jn.Gear(a, b, 0): "ratio must be at least",
        lambda: jn.Gear(a, None): "b must be",
        lambda: jn.Pulley(a, b, over=(0, 0)): "over must be two points",
        lambda: jn.Pulley(a, b, over=((0, 0), (1, 1)), ratio=0): "ratio",
        lambda: jn.Hinge(a, ratchet=0): "ratchet must be at least 1",
        lambda: jn.Spring(a, b, frequency=1, stiffness=1): "not both",
        lambda: scene.add_body(jn.circle(5), mass=1, density=1): "not both",
        lambda: scene.add_body(jn.circle(5), mass=0): "mass",
    }.items():
        with pytest.raises((TypeError, ValueError), match=words):
            make()
    with pytest.warns(jn.JounceWarning, match="the spring is softer"):
        jn.Spring(a, b, stiffness=1e6)
    assert scene.bodies == (a, b)


@pytest.mark.parametrize("torque", [1e5, 1e6, 3e6])
def test_a_flywheel_that_starts_slowly_does_not_fall_asleep(torque):
    scene = jn.Scene()
    disc, _ = wheel(scene, 100, (0, 0), motor_speed=360, motor_torque=torque)
    scene.advance(10)
    assert disc.angle == pytest.approx(math.degrees(torque / disc.inertia) * 50, rel=0.01)


def test_a_nearly_balanced_atwoods_machine_runs_and_a_balanced_one_sleeps():
    scene = jn.Scene()
    heavier = []
    for x, mass in (0, 251), (400, 250):
        a = scene.add_body(jn.circle(15), position=(x, 600), mass=250)
        heavier.append(scene.add_body(jn.circle(15), position=(x + 200, 600), mass=mass))
        scene.add_joint(jn.Pulley(a, heavier[-1], over=((x, 0), (x + 200, 0))))
    scene.advance(10)
    assert heavier[0].position.y - 600 == pytest.approx(50 * G / 501, rel=0.01)
    assert heavier[1].sleeping


@pytest.mark.parametrize("length", [20, 35, 50, 200, 3000])
def test_a_swing_too_slight_to_see_sleeps(length):
    scene = jn.Scene()
    bob = scene.add_body(jn.circle(10), position=(0, length), velocity=(0.5, 0))
    scene.add_joint(jn.Rod(bob, anchor_b=(0, 0)))
    scene.advance(3)
    assert bob.sleeping


def test_many_slight_swings_on_one_bar_sleep():
    scene = jn.Scene()
    scene.add_joint(jn.Weld(bar := scene.add_body(jn.rectangle((600, 10)), position=(300, 0))))
    for i in range(12):
        bob = scene.add_body(jn.circle(15), position=(50 * i, 150 + 29 * i), velocity=(0.5 * (i % 3), 0))
        scene.add_joint(jn.Rod(bob, bar, anchor_b=(50 * i, 0)))
    scene.advance(4)
    assert bar.sleeping


def test_a_body_that_pops_in_hangs_where_it_was_put():
    scene = jn.Scene()
    sign = scene.add_body(jn.rectangle((60, 40)), position=(200, 100), scale=0)
    scene.add_joint(jn.Rope(sign, anchor_a=(200, 80), anchor_b=(200, 0)))
    sign.animate(scale=1, duration=0.3)
    scene.advance(2)
    assert sign.position == pytest.approx((200, 100), abs=0.1)


def test_a_body_that_pops_in_is_hinged_as_at_its_full_size():
    scene = jn.Scene(gravity=(0, 0))
    bar = scene.add_body(jn.rectangle((100, 10)), position=(200, 100), scale=0)
    scene.add_joint(jn.Hinge(bar, anchor=(160, 100), motor_speed=90))
    bar.animate(scale=1, duration=0.3)
    scene.advance(1)
    assert bar.angular_velocity == pytest.approx(90, rel=1e-3)
    assert bar.position - jn.Vec2.from_polar(40, bar.angle) == pytest.approx((160, 100), abs=0.1)


@pytest.mark.parametrize("slots", [4, 5, 8])
@pytest.mark.parametrize("speed", [135, 250])
def test_a_geneva_wheel_of_true_outlines_moves_on_by_a_slot_in_each_turn(slots, speed):
    apart, pin, play, half = 135.5, 4.85, 0.73, 180 / slots
    crank, radius = jn.Vec2.from_polar(apart, half).y, jn.Vec2.from_polar(apart, half).x

    def disc(centre, size):
        return shapely.Point(centre).buffer(size, 64)

    wheel = disc((0, 0), jn.Vec2(radius, pin).length)
    for angle in range(slots):
        along = jn.Vec2.from_polar(1, 180 + half * (2 * angle + 1))
        wheel -= shapely.LineString([along * (apart - crank - 1), along * apart]).buffer(pin + play)
        wheel -= disc(along.rotated(half) * apart, crank - 3 * pin + play)
    lock = disc((-apart, 0), crank - 3 * pin) - disc((-2 * apart, 0), radius + play + 2)
    scene = jn.Scene()
    driver = scene.add_body(jn.polygon(lock | disc((-apart - crank, 0), pin)))
    driven = scene.add_body(jn.polygon(wheel))
    scene.add_joint(jn.Hinge(driver, anchor=(-apart, 0), motor_speed=speed))
    scene.add_joint(jn.Hinge(driven, anchor=(0, 0)))
    scene.advance(720 / speed)
    assert (driver.angle, driven.angle) == pytest.approx((720, -4 * half), abs=8)
