"""Liquid by itself, against closed forms."""

import math

import numpy as np
import pytest
from liquid.baths import settle, tank
from scenes import boxed, track

import jounce as jn

DROP = 4


def levels(water, width, strip=20):
    """The height of the surface in each strip."""
    x, y = water.positions.T
    return np.array([y[x // strip == i].min() - DROP / 2 for i in range(width // strip)])


@pytest.mark.parametrize(("width", "depth"), [(240, 100), (80, 500)])
def test_water_settles_flat_at_its_area_over_its_width(width, depth):
    scene = boxed((width, 2 * depth))
    block = jn.rectangle((0.8 * width, depth / 0.8))
    water = scene.add_liquid(block, position=(0.4 * width, 2 * depth - depth / 1.6))
    settle(scene)
    depths = 2 * depth - levels(water, width)
    assert depths.mean() == pytest.approx(depth, rel=0.02)
    assert np.ptp(depths) < DROP


@pytest.mark.parametrize(("width", "depth", "tilt"), [(400, 100, 200), (240, 160, 60)])
def test_a_tank_sloshes_five_times_with_the_period_of_linear_theory(width, depth, tilt):
    scene, water = tank(width, depth, gravity=(tilt, 980))
    scene.advance(0.4)
    scene.gravity = (0, 980)
    period = math.tau / math.sqrt(980 * math.pi / width * math.tanh(math.pi * depth / width))
    middle = track(scene, 6.2 * period, lambda: water.positions[:, 0].mean() - width / 2)
    rising = np.flatnonzero((middle[:-1] < 0) & (middle[1:] >= 0))
    assert np.diff(rising) / 60 == pytest.approx([period] * 5, rel=0.05)


def test_a_slow_wave_under_weak_gravity_does_not_fall_asleep_at_its_turn():
    scene = boxed((200, 140), gravity=(0, 100))
    water = scene.add_liquid(jn.polygon([(0, 50), (200, 70), (200, 140), (0, 140)]))
    settle(scene)
    assert np.ptp(levels(water, 200)) < DROP


def test_the_levels_in_a_u_tube_meet():
    scene = boxed((160, 300))
    scene.add_body(jn.rectangle((80, 260)), position=(80, 130), kind="static")
    water = scene.add_liquid(jn.rectangle((160, 40)), position=(80, 280))
    water.add(jn.rectangle((40, 200)), position=(20, 160))
    settle(scene)
    assert levels(water, 160)[[0, 1, 6, 7]] == pytest.approx(160, abs=DROP)


def test_a_jet_leaves_a_tank_at_torricellis_speed():
    scene = boxed((600, 260))
    scene.add_body(jn.rectangle((4, 228)), position=(402, 114), kind="static")
    water = scene.add_liquid(jn.rectangle((400, 200)), position=(200, 160))
    scene.advance(0.5)
    x, y = water.positions.T
    jet = (x > 440) & (x < 480)
    head = y[jet].mean() - levels(water, 400).mean()
    assert water.velocities[jet, 0].mean() == pytest.approx(math.sqrt(2 * 980 * head), rel=0.1)


def test_a_blob_falls_freely_and_keeps_together():
    scene = jn.Scene((400, 2000))
    water = scene.add_liquid(jn.circle(30), position=(100, 100), velocity=(100, 0))
    scene.advance(1)
    assert water.velocities.mean(axis=0) == pytest.approx((100, 980), rel=1e-3)
    assert water.outline.geom_type == "Polygon"


def test_thicker_liquid_spreads_more_slowly():
    def reach(viscosity):
        scene = boxed((800, 200))
        liquid = scene.add_liquid(jn.rectangle((60, 100)), position=(30, 150), viscosity=viscosity)
        scene.advance(0.6)
        return liquid.positions[:, 0].max()

    assert (np.diff([reach(viscosity) for viscosity in (0, 0.3, 0.6, 1)]) < -10).all()


def test_oil_rises_through_water_and_keeps_its_colour():
    scene = boxed((160, 200))
    oil = scene.add_liquid(jn.rectangle((160, 48)), position=(80, 176), color="gold", density=0.7)
    water = scene.add_liquid(jn.rectangle((120, 64)), position=(60, 110), color="navy")
    settle(scene)
    assert np.percentile(oil.positions[:, 1], 98) < np.percentile(water.positions[:, 1], 2) + DROP
    assert (oil.colors == (255, 215, 0, 255)).all()


def test_a_flat_layer_sinks_through_a_lighter_one():
    scene, water = tank(120, 48)
    syrup = scene.add_liquid(jn.rectangle((120, 24)), position=(60, 88), density=1.4)
    settle(scene)
    assert syrup.positions[:, 1].mean() == pytest.approx(136, abs=1)
    assert water.positions[:, 1].mean() == pytest.approx(100, abs=1)


def test_colours_mix_when_they_are_shaken_and_none_is_made():
    scene = boxed((200, 200), top=True)
    paint = scene.add_liquid(jn.rectangle((100, 60)), position=(50, 170), color="red")
    paint.add(jn.rectangle((100, 60)), position=(150, 60), color="blue")
    for angle in range(0, 1400, 140):
        scene.gravity = jn.Vec2.from_polar(980, angle)
        scene.advance(0.7)
    assert paint.colors[:, 0].std() < 40
    assert paint.colors.mean(axis=0) == pytest.approx((127.5, 0, 127.5, 255), abs=2)


def add_stone(scene, _):
    scene.add_body(jn.circle(15), position=(60, 60), density=3)


@pytest.mark.parametrize(
    "disturb",
    [
        add_stone,
        lambda scene, _: setattr(scene, "gravity", (300, 980)),
        lambda scene, _: scene.add_field(jn.Attractor((0, 100))),
        lambda scene, _: scene.bodies[0].remove(),
        lambda scene, _: setattr(scene.bodies[0], "position", (40, 150)),
        lambda _, water: water.add(jn.circle(15), position=(60, 60)),
    ],
)
def test_still_water_sleeps_until_something_changes(disturb):
    scene = boxed((160, 160))
    scene.add_body(jn.rectangle((40, 60)), position=(140, 130), kind="static")
    water = scene.add_liquid(jn.rectangle((120, 40)), position=(60, 140))
    scene.advance(2)
    before = water.positions
    scene.advance(1)
    assert scene.at_rest
    assert (water.positions == before).all()
    disturb(scene, water)
    assert not scene.at_rest
    scene.advance(0.6)
    assert abs(water.positions[: len(before)] - before).max() > DROP


def test_liquid_is_let_go_only_when_it_cannot_come_back():
    scene = jn.Scene((200, 200))
    water = scene.add_liquid(jn.circle(20), position=(100, 100), velocity=(0, -1500))
    count = len(water)
    scene.advance(3)
    assert len(water) == count
    scene.advance(1)
    assert len(water) == 0
    assert scene.at_rest


@pytest.mark.parametrize("viscosity", [0.3, 0.9])
def test_viscosity_does_not_slow_a_rigid_turn(viscosity):
    def moment(viscosity):
        scene = jn.Scene(gravity=(0, 0))
        blob = scene.add_body(jn.circle(50), position=(200, 200), angular_velocity=90).melt(
            viscosity=viscosity
        )
        scene.advance(0.5)
        (x, y), (across, down) = (blob.positions - 200).T, blob.velocities.T
        return (x * down - y * across).sum()

    assert moment(viscosity) == pytest.approx(moment(0), rel=0.05)
