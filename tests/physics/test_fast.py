"""Fast bodies neither cross what they hit nor feel what they miss."""

import numpy as np
import pytest
import shapely
from scenes import boxed, track

import jounce as jn
from jounce._art.art import artwork_of

MISSILES = {
    "ball": (jn.circle(5), 0),
    "pellet": (jn.circle(1), 0),
    "letter": (jn.text("S", font_size=32), 300),
    "bar": (jn.rectangle((60, 2)), 3000),
    "whirling bar": (jn.rectangle((100, 4)), 20_000),
}


@pytest.mark.parametrize("speed", [600, 1000, 3000])
def test_no_ball_crosses_a_thin_wall(speed):
    for offset in range(100):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_body(jn.rectangle((2, 400)), position=(300, 200), kind="static")
        ball = scene.add_body(jn.circle(5), position=(150 + offset * speed / 6000, 200), velocity=(speed, 0))
        assert track(scene, 0.4, lambda ball=ball: ball.position.x).max() < 294.1


@pytest.mark.parametrize("restitution", [0, 0.1, 1])
@pytest.mark.parametrize("kind", ["static", "dynamic"])
@pytest.mark.parametrize("speed", [2000, 7000, 20_000])
@pytest.mark.parametrize("missile", MISSILES)
def test_nothing_crosses_a_two_pixel_body(missile, speed, kind, restitution):
    art, spin = MISSILES[missile]
    random = np.random.default_rng(speed)
    for _ in range(12):
        scene = jn.Scene(gravity=(0, 0))
        wall = scene.add_body(jn.rectangle((2, 8000)), position=(0, 0), kind=kind, restitution=0)
        body = scene.add_body(
            art,
            position=(-random.uniform(60, 60 + speed / 60), random.uniform(-20, 20)),
            angle=random.uniform(0, 360),
            velocity=jn.Vec2.from_polar(speed, random.uniform(-30, 30)),
            angular_velocity=spin * random.uniform(-1, 1),
            restitution=restitution,
        )
        for _ in range(8):
            scene.step()
            assert (body.center_of_mass - wall.position).rotated(-wall.angle).x < 0


@pytest.mark.parametrize("restitution", [0, 0.1, 1])
@pytest.mark.parametrize("missile", MISSILES)
def test_a_missile_stays_in_a_small_thin_cage(missile, restitution):
    art, spin = MISSILES[missile]
    cage = jn.polygon(shapely.box(-72, -72, 72, 72) - shapely.box(-70, -70, 70, 70))
    for angle in range(0, 90, 11):
        scene = jn.Scene()
        scene.add_body(cage, kind="static", restitution=0)
        velocity = jn.Vec2.from_polar(20_000, angle)
        body = scene.add_body(
            art, position=(3, 5), velocity=velocity, angular_velocity=spin, restitution=restitution
        )
        assert np.abs(track(scene, 0.3, lambda body=body: body.position)).max() < 70


@pytest.mark.parametrize("speed", [3000, 20_000])
@pytest.mark.parametrize("gap", [0, 3, 40])
@pytest.mark.parametrize("radius", [5, 20])
def test_a_bullet_does_not_drive_a_plank_through_a_thin_wall(speed, gap, radius):
    for offset in range(10):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_body(jn.rectangle((2, 600)), position=(0, 0), kind="static")
        plank = scene.add_body(jn.rectangle((2, 100)), position=(-2 - gap, 0))
        ball = scene.add_body(
            jn.circle(radius), position=(-100 - offset * speed / 600, offset), velocity=(speed, 0)
        )
        scene.advance(5 / 60)
        assert plank.position.x < 0
        assert (ball.position - plank.position).rotated(-plank.angle).x < 0


@pytest.mark.parametrize("restitution", [0, 1])
@pytest.mark.parametrize("heading", [0, 10, 45, 80])
@pytest.mark.parametrize("obstacle", [jn.rectangle((60, 60)), jn.circle(30)], ids=["corner", "disc"])
@pytest.mark.parametrize(
    "art", [jn.circle(5), jn.circle(20), jn.rectangle((20, 20))], ids=["pea", "ball", "box"]
)
def test_a_near_miss_is_not_deflected(art, obstacle, heading, restitution):
    along = jn.Vec2.from_polar(1, heading)
    aside = along.rotated(-90)
    room = sum((shapely.get_coordinates(each.outline) @ aside).max() for each in (art, obstacle)) + 1
    for offset in range(0, 50, 3):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_body(obstacle, position=(0, 0), kind="static")
        start = aside * room - along * (150 + offset)
        body = scene.add_body(art, position=start, velocity=along * 3000, restitution=restitution)
        scene.advance(0.1)
        assert body.velocity == pytest.approx(along * 3000, abs=1e-2)
        assert body.angular_velocity == 0


@pytest.mark.parametrize("speed", [30, 300, 1500])
@pytest.mark.parametrize("tiles", [False, True])
@pytest.mark.parametrize("art", [jn.rectangle((30, 30)), jn.circle(15)], ids=["box", "ball"])
def test_a_body_slides_over_seams_without_a_bump(art, tiles, speed):
    scene = jn.Scene()
    if tiles:
        for x in range(0, 2000, 25):
            scene.add_body(jn.rectangle((25, 20)), position=(x, 10), kind="static")
    else:
        teeth = [(x, 20 + 30 * (x // 25 % 2)) for x in range(2000, -1, -25)]
        comb = jn.polygon([(0, 0), (2000, 0), *teeth])
        assert len(artwork_of(comb).collider.radii) > 20
        scene.add_body(comb, kind="static")
    body = scene.add_body(art, position=(30, -15), velocity=(speed, 0), friction=0)
    states = track(scene, min(4, 1800 / speed), lambda: (*body.velocity, body.position.y, body.angle))
    assert (np.abs(states - (speed, 0, -15, 0)).max(axis=0) < (0.002 * speed, 1, 0.01, 0.01)).all()


@pytest.mark.parametrize("gap", [0.01, 0.2, 0.6])
def test_a_box_that_rests_just_before_a_seam_can_be_pushed_over_it(gap):
    scene = jn.Scene()
    for x in (-25, 25):
        scene.add_body(jn.rectangle((50, 20)), position=(x, 10), kind="static")
    box = scene.add_body(jn.rectangle((30, 30)), position=(-15 - gap, -15), friction=0)
    scene.advance(1)
    box.velocity = (5, 0)
    scene.advance(2)
    assert box.velocity == pytest.approx((5, 0), abs=0.01)


@pytest.mark.parametrize("speed", [100, 20_000])
def test_two_corners_meet_head_on(speed):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.rectangle((4, 4)), position=(0, 0), kind="static")
    box = scene.add_body(jn.rectangle((4, 4)), position=(-50, -50), velocity=(speed * 0.7, speed * 0.7))
    scene.advance(100 / speed)
    assert box.velocity.length < 0.8 * speed


def test_two_bullets_meet_head_on():
    for offset in range(20):
        scene = jn.Scene(gravity=(0, 0))
        a = scene.add_body(
            jn.circle(1), position=(-500 - 17 * offset, 0), velocity=(20_000, 0), restitution=1
        )
        b = scene.add_body(jn.circle(1), position=(500, 0), velocity=(-20_000, 0))
        scene.advance(0.1)
        assert (a.velocity.x, b.velocity.x) == pytest.approx((-20_000, 20_000), rel=1e-4)


def test_a_fast_body_wakes_a_sleeper_in_time():
    scene = boxed()
    box = scene.add_body(jn.rectangle((4, 60)), position=(600, 420))
    scene.advance(1)
    assert box.sleeping
    ball = scene.add_body(jn.circle(5), position=(20, 420), velocity=(15_000, 0))
    scene.advance(3 / 60)
    assert ball.position.x < box.position.x
    assert box.position.x > 610
