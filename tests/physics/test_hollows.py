"""Sharp tips in the hollow corners of other bodies."""

import itertools
import math

import numpy as np
import pytest
import shapely
from scenes import boxed

import jounce as jn

BOTTOM = jn.Vec2(330, 330)


def groove(half_angle, is_bent):
    """A bent strip has one seam from its bottom, and a block may have several."""
    x, y = jn.Vec2(0, -50).rotated(half_angle)
    drop = 10 / math.sin(math.radians(half_angle))
    outside = [(x, y + drop), (0, drop), (-x, y + drop)]
    outside = outside if is_bent else [(x + 9, y), (x + 9, 20), (-x - 9, 20), (-x - 9, y)]
    return jn.polygon([BOTTOM + corner for corner in [(-x, y), (0, 0), (x, y), *outside]])


@pytest.mark.parametrize("is_bent", [False, True])
@pytest.mark.parametrize("opening", [20, 45, 75])
@pytest.mark.parametrize("sharpness", [2, 5, 15])
def test_a_spike_stops_at_the_bottom_of_a_groove(is_bent, opening, sharpness):
    width = 40 * math.tan(math.radians(sharpness))
    spike, ground = jn.polygon([(-width, -20), (width, -20), (0, 20)]), groove(opening, is_bent)
    for share, gravity, speed in itertools.product((-0.8, 0, 0.4), (980, 20_000), (0, 1500)):
        scene, lean = jn.Scene(gravity=(0, gravity)), share * (opening - sharpness)
        scene.add_body(ground, kind="static", restitution=0)
        tip = jn.Vec2(0, 20).rotated(lean)
        start = BOTTOM - tip - (0, 5)
        body = scene.add_body(spike, position=start, angle=lean, velocity=(0, speed), fixed_rotation=True)
        body.restitution = 0
        scene.advance(0.5)
        assert (body.position + tip - BOTTOM).length < 2, (lean, gravity, speed)
        assert not ground.outline.buffer(-0.6).intersects(body.outline), (lean, gravity, speed)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    "ground",
    [
        [(-200, 0), (900, 0), (900, 4), (-200, 4), (0, 2)],
        [(-200, 0), (900, 0), (900, 10), (-200, 10), (0, 5)],
        [(-200, 0), (-0.25, 0), (5, 5), (0.25, 0), (900, 0), (900, 60), (-200, 60)],
        [(-200, 0), (-1, 0), (-5, 10), (1, 0), (900, 0), (900, 60), (-200, 60)],
    ],
    ids=["thin fork", "fork", "crack", "crack that leans back"],
)
def test_a_notch_under_flat_ground_is_not_felt(ground, way):
    slider = jn.polygon([(-30, 10), (30, 10), (0, -10)])
    for start, speed in itertools.product(np.linspace(-90, -60, 7), (300, 600, 2000)):
        scene = jn.Scene()
        scene.add_body(jn.polygon(np.multiply(ground, (way, 1))), kind="static", friction=0)
        body = scene.add_body(slider, position=(way * start, -10), velocity=(way * speed, 0))
        scene.advance(200 / speed)
        assert body.velocity == pytest.approx((way * speed, 0), abs=0.02 * speed)


def star(points, waist):
    return jn.polygon([jn.Vec2.from_polar((20, waist)[i % 2], 180 * i / points) for i in range(2 * points)])


@pytest.mark.parametrize("kind", ["letters", "stars"])
def test_tips_are_not_left_in_their_neighbours_in_a_heap(kind):
    letters = [jn.text(letter, font_size=36) for letter in "KXYVWAZxkyQR"]
    arts = letters if kind == "letters" else [star(points, waist) for points in (3, 5, 7) for waist in (4, 8)]
    scene, dice = boxed((600, 600)), np.random.default_rng(2)
    for _ in range(60):
        for x in range(200, 450, 50):
            art, angle = arts[dice.integers(len(arts))], dice.uniform(0, 360)
            scene.add_body(art, position=(x, -100), velocity=(0, 500), angle=angle)
        scene.advance(0.1)
    scene.advance(3)
    cores = shapely.buffer([body.outline for body in scene.bodies], -0.4)
    first, second = shapely.STRtree(cores).query(cores, "intersects")
    assert (first < second).sum() <= 1  # Now and then one is pinched.


@pytest.mark.parametrize("restitution", [0.1, 0.6])
@pytest.mark.parametrize("height", [30, 350])
def test_a_box_that_falls_flush_into_a_square_corner_bounces_straight_up(restitution, height):
    scene = jn.Scene()
    scene.add_body(
        jn.polygon([(-10, -500), (0, -500), (0, 0), (300, 0), (300, 10), (-10, 10)]), kind="static"
    )
    box = scene.add_body(
        jn.rectangle((48, 48)), position=(24, -24 - height), fixed_rotation=True, restitution=restitution
    )
    scene.advance(3)
    assert box.position.x == pytest.approx(24, abs=0.1)


def test_a_box_that_lands_by_the_foot_of_a_ramp_meets_no_wall():
    scene, art = jn.Scene(), jn.rectangle((16, 16))
    scene.add_body(
        jn.polygon([(0, 400), (176, 400), (208, 384), (400, 384), (400, 416), (0, 416)]), kind="static"
    )
    normals = []
    scene.on("collision", lambda collision: normals.append(abs(collision.normal.x)))
    for x in np.arange(70, 110, 0.4):
        box = scene.add_body(art, position=(x, 336), velocity=(210, 0), friction=0, fixed_rotation=True)
        scene.advance(0.5)
        box.remove()
    assert max(normals) == pytest.approx(math.sqrt(0.2), abs=0.01)
