"""Liquid among bodies."""

import math

import numpy as np
import pytest
import shapely
from liquid import baths
from liquid.baths import cup, settle, tank
from scenes import boxed, track

import jounce as jn


def all_within(body, water):
    return shapely.contains_xy(body.outline.convex_hull, *water.positions.T).all()


@pytest.mark.parametrize("density", [0.25, 0.5, 0.9])
def test_a_raft_rests_at_archimedes_depth(density):
    scene, _ = tank(240, 100)
    raft = scene.add_body(jn.rectangle((120, 40)), position=(120, 75), density=density)
    settle(scene)
    level = 100 - raft.mass / 240
    assert (raft.position.y + 20 - level) / 40 == pytest.approx(density, abs=0.05)


def test_a_steel_hull_floats_and_a_stone_sinks():
    scene, water = tank(320, 100)
    hull = scene.add_body(cup(160, 70), position=(110, 62), density=7.8)
    stone = scene.add_body(jn.circle(16), position=(270, 60), density=2.5)
    settle(scene)
    level = 100 - (hull.mass + stone.mass / 2.5) / 320
    assert hull.outline.bounds[3] - level == pytest.approx(hull.mass / 164, abs=0.05 * 72)
    assert stone.position.y == pytest.approx(200 - 16, abs=0.1)
    assert not shapely.contains_xy(hull.outline.convex_hull, *water.positions.T).any()


def test_a_cork_rises_from_the_floor():
    scene = boxed((200, 200))
    cork = scene.add_body(jn.rectangle((60, 20)), position=(100, 190), density=0.25)
    scene.add_liquid(jn.polygon(shapely.box(0, 80, 200, 200) - cork.outline))
    scene.advance(5)
    assert cork.position.y < 100


def test_a_spring_weighs_the_water_in_a_bucket():
    scene = jn.Scene((300, 400))
    bucket = scene.add_body(cup(100, 100), position=(150, 200), density=4, drag=4, fixed_rotation=True)
    scene.add_joint(jn.Spring(bucket, anchor_b=(150, 50), stiffness=2e5))
    scene.add_liquid(jn.rectangle((100, 60)), position=(150, 219))
    scene.advance(8)
    assert bucket.position.y - 200 == pytest.approx((bucket.mass + 6000) * 980 / 2e5, rel=0.02)


@pytest.mark.parametrize(
    ("lid", "motion"),
    [
        (False, lambda time: (0, 0, 0)),
        (False, lambda time: (100 * math.sin(2 * time), -60 * math.sin(3 * time), 0)),
        (True, lambda time: (1200 * math.cos(19 * time), 600 * math.cos(25 * time), 0)),
        (True, lambda time: (0, 0, 700)),
    ],
    ids=["still", "carried", "shaken", "spun"],
)
def test_no_drop_passes_through_a_cup_with_walls_of_two_pixels(lid, motion):
    scene = jn.Scene((600, 500))
    art = jn.polygon(shapely.box(-2, -2, 122, 162) - shapely.box(0, 0, 120, 160)) if lid else cup(120, 160)
    glass = scene.add_body(art, position=(300, 250), kind="kinematic")
    water = scene.add_liquid(jn.rectangle((120, 80)), position=(300, 289))
    for _ in range(240):
        across, down, glass.angular_velocity = motion(scene.time)
        glass.velocity = (across, down)
        scene.step()
    assert len(water) == 600
    assert all_within(glass, water)


def test_water_does_not_feel_what_happens_behind_a_thin_wall():
    def beside(block):
        scene = boxed((242, 200), sleep=False)
        scene.add_body(jn.rectangle((2, 400)), position=(121, 0), kind="static")
        still = scene.add_liquid(jn.rectangle((120, 80)), position=(60, 160))
        scene.add_liquid(jn.rectangle(block), position=(212, 120))
        scene.advance(2)
        return still.positions

    assert np.hypot(*(beside((60, 160)) - beside((4, 4))).T).mean() < 0.25


def test_the_hole_of_a_rolling_o_holds_its_water():
    scene = boxed((600, 400))
    letter = scene.add_body(jn.text("O", font_size=300), position=(150, 150), angular_velocity=300)
    water = scene.add_liquid(jn.circle(30), position=(150, 150))
    scene.advance(4)
    assert letter.position.x > 200
    assert shapely.contains_xy(shapely.Polygon(letter.outline.interiors[0]), *water.positions.T).all()


def test_a_cup_that_lands_in_a_puddle_stays_dry_inside():
    scene, water = tank(300, 4)
    glass = scene.add_body(cup(100, 40), position=(150, 20), density=20)
    scene.advance(2)
    assert not shapely.contains_xy(glass.outline.convex_hull.buffer(-2), *water.positions.T).any()


def test_a_bead_on_a_body_does_not_hold_back_a_force():
    scene = jn.Scene(gravity=(0, 0))
    box = scene.add_body(jn.rectangle((100, 100)), position=(200, 200))
    scene.add_liquid(jn.rectangle((4, 4)), position=(252, 200))
    for _ in range(10):
        box.apply_force((3000 * box.mass, 0))
        scene.step()
    assert box.velocity.x == pytest.approx(500, rel=0.01)


def test_a_stream_turns_a_wheel():
    scene = jn.Scene((400, 300))
    paddles = jn.group(jn.rectangle((160, 6)), jn.rectangle((6, 160)))
    wheel = scene.add_body(paddles, position=(200, 150), angular_drag=0.5)
    scene.add_joint(jn.Hinge(wheel))
    scene.add_liquid().pour(position=(255, 0))
    scene.advance(4)
    assert wheel.angle > 360


def test_liquid_that_is_made_inside_a_body_comes_out_calmly():
    scene = jn.Scene((400, 400), gravity=(0, 0))
    ball = scene.add_body(jn.circle(60), position=(200, 200), kind="static")
    water = scene.add_liquid(jn.rectangle((60, 60)), position=(200, 200))
    assert track(scene, 2, lambda: abs(water.velocities).max()).max() < 50
    assert not shapely.contains_xy(ball.outline, *water.positions.T).any()


def test_liquid_that_a_press_crushes_is_kept_and_calm():
    scene, water = tank(200, 60, top=True)
    press = scene.add_body(jn.rectangle((200, 80)), position=(100, 58), kind="kinematic")
    press.animate(position=(100, 120), duration=1, easing=jn.easing.linear).hold()
    assert track(scene, 3, lambda: abs(water.velocities).max()).max() < 500
    assert shapely.intersects_xy(shapely.box(0, 0, *scene.size), *water.positions.T).sum() == 750


@pytest.mark.parametrize("seed", range(12))
def test_a_closed_scene_gains_no_energy_and_keeps_its_drops(seed):
    readings = baths.examine(baths.build(seed), 3)
    assert readings["regained"] < 1
    assert readings["lost"] == readings["passed"] == 0


@pytest.mark.parametrize("softness", [0, 0.1, 0.5])
def test_a_flat_cork_comes_off_the_floor(softness):
    scene, _ = tank(200, 100)
    cork = scene.add_body(jn.rectangle((50, 30)), position=(100, 185), density=0.5, softness=softness)
    scene.advance(5)
    assert cork.position.y < 120


def test_a_soft_cup_that_stands_when_dry_stands_when_full():
    scene = boxed((300, 200))
    vessel = scene.add_body(cup(120, 90, 12), position=(150, 149), softness=0.3)
    water = scene.add_liquid(jn.rectangle((120, 80)), position=(150, 148))
    scene.advance(3)
    left, top, right, bottom = vessel.outline.bounds
    assert (right - left, bottom - top) == pytest.approx((144, 102), abs=3)
    assert all_within(vessel, water)


@pytest.mark.parametrize(("first", "last"), [(2, 1), (1, 2)])
def test_no_drop_passes_through_a_vessel_that_is_scaled(first, last):
    scene = jn.Scene((400, 400))
    vessel = scene.add_body(cup(80, 80), position=(200, 200), kind="kinematic", scale=first)
    water = scene.add_liquid(jn.rectangle((70, 30)), position=(200, 215))
    count = len(water)
    scene.advance(2)
    vessel.animate(scale=last, duration=0.6)
    scene.advance(1.5)
    assert len(water) == count
    assert all_within(vessel, water)


@pytest.mark.parametrize("speed", [60, -150])
def test_a_conveyor_that_is_started_carries_honey_at_its_speed(speed):
    scene = jn.Scene((1000, 200))
    belt = scene.add_body(jn.rectangle((1000, 14)), position=(500, 150), kind="static")
    honey = scene.add_liquid(jn.rectangle((50, 12)), position=(500, 137), viscosity=0.9)
    settle(scene)
    belt.surface_speed = speed
    scene.advance(1)
    assert honey.velocities[:, 0].mean() == pytest.approx(speed, rel=0.05)


def test_a_body_that_is_changed_just_as_all_falls_asleep_goes_on():
    scene, _ = tank(200, 80)
    ring = scene.add_body(jn.text("o", font_size=90), position=(100, 90), density=0.5)
    settle(scene)
    ring.density = 6
    scene.advance(3)
    assert ring.outline.bounds[3] == pytest.approx(180, abs=1)


def test_scaling_moves_no_drop_that_came_later_and_none_further_than_the_outline():
    scene, water = tank(300, 100)
    ball = scene.add_body(jn.circle(40), position=(60, 150), kind="static", scale=0.1)
    scene.advance(0.2)
    places = water.positions
    ball.scale = 1
    vessel = scene.add_body(cup(40, 40), position=(200, 50), kind="static")
    vessel.scale = 2
    drink = scene.add_liquid(jn.rectangle((76, 40)), position=(200, 66))
    scene.step()
    assert np.hypot(*(water.positions - places).T).max() < 42
    assert all_within(vessel, drink)


@pytest.mark.parametrize(("density", "softness"), [(0.05, 0), (0.2, 0), (0.5, 1)])
def test_a_light_body_follows_a_sudden_drag(density, softness):
    scene, _ = tank(300, 100)
    body = scene.add_body(jn.circle(25), position=(200, 150), density=density, softness=softness)
    pointer = jn.Pointer(scene)
    pointer.press((200, 150))
    pointer.move((50, 130))
    for _ in range(40):
        scene.step()
        assert body.position.x < 201
    assert body.position.x < 90


@pytest.mark.parametrize(("scale", "softness"), [(0, 0.5), (0.002, 0), (0.002, 0.5)])
def test_a_point_is_not_shot_out(scale, softness):
    scene, _ = tank(120, 60)
    body = scene.add_body(jn.text("B"), position=(60, 130), density=0.5, scale=scale, softness=softness)
    for _ in range(40):
        scene.step()
        assert body.velocity.length < 300


def test_water_does_not_brake_its_cup():
    scene = jn.Scene((2000, 100))
    scene.add_walls(friction=0)
    holder = scene.add_body(cup(60, 54, 6), position=(50, 70), velocity=(100, 0))
    scene.add_liquid(jn.rectangle((60, 32)), position=(50, 78), velocity=(100, 0))
    scene.advance(3)
    assert holder.velocity.x == pytest.approx(100, rel=0.05)


def test_a_belt_carries_a_soft_cup_of_water():
    scene = jn.Scene()
    scene.add_body(jn.rectangle((2000, 40)), position=(400, 320), kind="static", surface_speed=100)
    holder = scene.add_body(cup(100, 60, 20), position=(200, 260), softness=0.5)
    scene.add_liquid(jn.rectangle((100, 44)), position=(200, 258))
    scene.advance(1.5)
    start = holder.position.x
    scene.advance(1)
    assert holder.position.x - start == pytest.approx(100, rel=0.05)


def test_a_sleeping_raft_falls_when_its_water_is_removed():
    scene, water = tank(240, 100)
    raft = scene.add_body(jn.rectangle((120, 40)), position=(120, 90), density=0.5)
    settle(scene)
    assert raft.sleeping
    water.remove()
    scene.advance(2)
    assert raft.position.y == pytest.approx(180, abs=0.1)


def ring(scene, **options):
    return scene.add_body(jn.circle(54, fill=None, stroke="black", stroke_width=8), **options)


@pytest.mark.parametrize("softness", [0.01, 0.5, 1])
@pytest.mark.parametrize("is_shaken", [False, True])
def test_no_drop_passes_through_a_soft_ring_that_falls_or_is_shaken(softness, is_shaken):
    scene = boxed((400, 400))
    balloon = ring(scene, position=(200, 92), softness=softness)
    water = scene.add_liquid(jn.circle(40), position=balloon.position)
    if is_shaken:
        balloon.animate(position=(300, 192), duration=0.3, easing=jn.easing.in_out_sine).repeat(
            alternate=True
        )
    scene.advance(2)
    assert all_within(balloon, water)


@pytest.mark.parametrize("viscosity", [0.3, 0.9])
def test_a_full_jar_of_honey_rolls_nearly_like_a_solid(viscosity):
    scene = boxed((1000, 200), gravity=(170, 965))
    jar = ring(scene, position=(100, 142))
    scene.add_liquid(jn.circle(50), position=jar.position, viscosity=viscosity)
    scene.advance(2)
    inertia = (jar.inertia + math.pi * 50**4 / 2) / (jar.mass + math.pi * 50**2)
    assert jar.velocity.x == pytest.approx(2 * 170 / (1 + inertia / 58**2), rel=0.15)


@pytest.mark.parametrize("scale", [0.7, 1.3])
def test_a_vessel_that_pulses_keeps_its_liquid(scale):
    scene = jn.Scene()
    vessel = scene.add_body(jn.circle(100, fill=None, stroke="gray", stroke_width=8), kind="kinematic")
    water = scene.add_liquid(jn.circle(30))
    count = len(water.positions)
    scene.advance(1)
    vessel.animate(scale=scale, duration=0.4).repeat()
    scene.advance(1)
    assert (np.hypot(*water.positions.T) < 100 * vessel.scale).sum() == count
