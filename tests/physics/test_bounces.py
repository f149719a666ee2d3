"""Elastic bounces keep energy, and each is reported."""

import math

import numpy as np
import pytest
from scenes import boxed, energy

import jounce as jn

ELASTIC = {"restitution": 1, "friction": 0}
SHAPES = {
    "box": jn.rectangle((20, 20)),
    "bar": jn.rectangle((50, 5)),
    "triangle": jn.polygon([(0, 0), (30, 0), (5, 25)]),
    "ellipse": jn.ellipse((40, 20)),
    "letter": jn.text("K", font_size=36),
}


def assert_keeps_energy(scene, seconds, floor=0):
    start = energy(scene, floor)
    for _ in range(2 * seconds):
        scene.advance(0.5)
        assert 0.95 <= energy(scene, floor) / start <= 1.01


@pytest.mark.parametrize(
    ("shape", "speed", "gravity"),
    [
        ("box", 1000, 0),
        ("box", 3000, 0),
        ("box", 200, 980),
        *((shape, 1000, 0) for shape in list(SHAPES)[1:]),
    ],
)
def test_a_gas_of_any_shape_keeps_its_energy(shape, speed, gravity):
    scene = boxed(top=True, gravity=(0, gravity))
    random = np.random.default_rng(1)
    for i in range(20):
        position = (100 + 140 * (i % 5), 60 + 100 * (i // 5))
        velocity = jn.Vec2.from_polar(speed, random.uniform(0, 360))
        scene.add_body(
            SHAPES[shape], position=position, angle=random.uniform(0, 90), velocity=velocity, **ELASTIC
        )
    assert_keeps_energy(scene, 10, floor=450)
    assert ((scene.positions > 0) & (scene.positions < (800, 450))).all()


def cradle(raised, gap):
    scene = jn.Scene()
    for i in range(5):
        pivot = jn.Vec2(300 + (50 + gap) * i, 50)
        position = pivot + jn.Vec2.from_polar(200, 130 if i < raised else 90)
        scene.add_joint(jn.Rod(scene.add_body(jn.circle(25), position=position, **ELASTIC), anchor_b=pivot))
    return scene


@pytest.mark.parametrize(("raised", "gap"), [(2, 1), (1, 1), (3, 0.2), (2, 0)])
def test_a_newtons_cradle_keeps_its_energy(raised, gap):
    assert_keeps_energy(cradle(raised, gap), 30, floor=250)


@pytest.mark.parametrize("raised", [1, 2, 3])
def test_a_newtons_cradle_sends_out_as_many_balls_as_came_in(raised):
    scene = cradle(raised, 1)
    scene.advance(1.45)  # Half a period.
    rise = 250 - scene.positions[:, 1]
    full = 200 * (1 - math.cos(math.radians(40)))
    assert (rise[-raised:] > 0.95 * full).all()
    assert (rise[:-raised] < 0.03 * full).all()


@pytest.mark.parametrize("density", [0.2, 1, 30])
@pytest.mark.parametrize(("reach", "speed"), [(90, 300), (40, 300), (70, 3000)])
def test_a_ball_bounces_off_a_hinged_bar_as_the_conservation_laws_say(reach, speed, density):
    scene = jn.Scene(gravity=(0, 0))
    bar = scene.add_body(jn.rectangle((100, 10)), position=(50, 0), **ELASTIC)
    scene.add_joint(jn.Hinge(bar, anchor=(0, 0)))
    ball = scene.add_body(
        jn.circle(8), position=(reach, -40), velocity=(0, speed), density=density, **ELASTIC
    )
    start = energy(scene)
    felt = (bar.inertia + bar.mass * 50**2) / reach**2  # The bar's mass, as the ball meets it.
    scene.advance(math.ceil(27 / speed * 60 + 0.1) / 60)
    assert ball.velocity.y == pytest.approx(speed * (ball.mass - felt) / (ball.mass + felt), abs=0.02 * speed)
    assert energy(scene) == pytest.approx(start, rel=0.01)
    assert_keeps_energy(scene, 1)


@pytest.mark.parametrize("art", [jn.circle(10), jn.rectangle((20, 20))], ids=["ball", "box"])
@pytest.mark.parametrize(("width", "speed"), [(220, 430), (60, 2030), (30, 3010)])
def test_every_bounce_between_two_walls_is_an_event(width, speed, art):
    scene = boxed((width, 400), gravity=(0, 0))
    scene.add_body(art, position=(width / 2, 200), velocity=(speed, 0), **ELASTIC)
    events = []
    scene.on("collision", events.append)
    scene.advance(2)
    assert len(events) == math.floor(2 * speed / (width - 20) + 0.5)
    assert [event.speed for event in events] == pytest.approx([speed] * len(events), rel=0.01)
    assert (np.diff(np.sign([event.normal.x for event in events])) != 0).all()


@pytest.mark.parametrize(("speed", "gap"), [(100, 100), (20, 50), (300, 30)])
@pytest.mark.parametrize(("ratio", "count"), [(1, 3), (100, 31), (10_000, 314)])
def test_two_blocks_and_a_wall_count_out_the_digits_of_pi(ratio, count, speed, gap):
    scene = boxed((100_000, 400), gravity=(0, 0))
    scene.add_body(jn.rectangle((20, 20)), position=(gap + 10, 200), **ELASTIC)
    scene.add_body(
        jn.rectangle((40, 40)), position=(gap + 80, 200), velocity=(-speed, 0), density=ratio / 4, **ELASTIC
    )
    start, events = energy(scene), []
    scene.on("collision", events.append)
    scene.advance(30)
    assert len(events) == count
    assert energy(scene) == pytest.approx(start, rel=0.01)


@pytest.mark.parametrize(("frequency", "anchor"), [(2, 600), (2, 450), (1, 600)])
def test_a_ball_that_a_spring_pulls_against_the_floor_keeps_its_energy(frequency, anchor):
    scene = jn.Scene((400, 400), gravity=(0, 0))
    scene.add_walls(friction=0)
    ball = scene.add_body(jn.circle(10), position=(100, 300), restitution=1, friction=0)
    scene.add_joint(jn.Spring(ball, anchor_b=(100, anchor), length=10, frequency=frequency, damping=0))

    def squared_landing_speed():
        stretch, least = anchor - 10 - ball.position.y, anchor - 400
        return ball.velocity.y**2 + (2 * math.pi * frequency) ** 2 * (stretch**2 - least**2)

    start = squared_landing_speed()
    scene.advance(20)
    assert squared_landing_speed() == pytest.approx(start, rel=0.005)


@pytest.mark.parametrize("size", [(60, 30), (30, 30), (10, 60)])
@pytest.mark.parametrize(("speed", "mass"), [(400, 1), (2000, 3), (1000, 20)])
def test_boxes_that_meet_head_on_with_no_bounce_go_on_together(size, speed, mass):
    scene, box = jn.Scene(gravity=(0, 0)), jn.rectangle(size)
    scene.add_body(box, position=(0, 0), velocity=(speed, 0), mass=1, restitution=0)
    scene.add_body(box, position=(81, 0), mass=mass, restitution=0)
    scene.advance(0.5)
    assert scene.velocities[:, 0] == pytest.approx(speed / (1 + mass), abs=speed / 2000)
    assert abs(scene.angular_velocities).max() < 1


@pytest.mark.parametrize("restitution", [0.5, 1])
@pytest.mark.parametrize("kind", ["dynamic", "static"])
def test_a_ball_that_hits_two_at_once_keeps_its_line(restitution, kind):
    scene, ball, options = (
        jn.Scene(gravity=(0, 0)),
        jn.circle(10),
        {"restitution": restitution, "friction": 0},
    )
    others = [scene.add_body(ball, position=(0, y), kind=kind, **options) for y in (-10, 10)]
    cue = scene.add_body(ball, position=(-100, 0), velocity=(1000, 0), **options)
    scene.advance(0.2)
    # Along normals at 30 degrees, it is stopped when two like balls have taken 3/5 of its momentum.
    lost = (1 + restitution) * (600 if kind == "dynamic" else 1000)
    assert cue.velocity == pytest.approx((1000 - lost, 0), abs=2)
    assert others[0].velocity == pytest.approx((others[1].velocity.x, -others[1].velocity.y), abs=2)


@pytest.mark.parametrize("half_angle", [3, 7, 14, 30])
def test_a_ball_comes_out_of_a_groove_as_fast_as_it_went_in(half_angle):
    scene = jn.Scene(gravity=(0, 0))
    for side in (-1, 1):
        tip = jn.Vec2(0, -600).rotated(side * half_angle)
        scene.add_body(jn.polygon([(0, 0), tip, (tip.x + side * 20, 0)]), kind="static")
    ball = scene.add_body(jn.circle(10), position=(0, -220), velocity=(0, 500), **ELASTIC)
    scene.advance(0.6)
    assert ball.velocity.length == pytest.approx(500, rel=0.01)


def test_a_ball_that_hits_a_floor_and_a_wall_at_once_takes_the_restitution_of_each():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.rectangle((200, 20)), position=(0, 20), kind="static", restitution=0)
    scene.add_body(jn.rectangle((20, 200)), position=(20, 0), kind="static", restitution=0.1)
    ball = scene.add_body(
        jn.circle(10), position=(-50, -50), velocity=(1000, 1000), restitution=0, friction=0
    )
    scene.advance(0.1)
    assert ball.velocity == pytest.approx((-100, 0), abs=2)


@pytest.mark.parametrize(("size", "radius"), [((20, 30), 10), ((24, 38), 12), ((16, 16), 4)])
def test_a_rounded_box_that_hits_a_wall_with_its_flat_side_does_not_spin(size, radius):
    scene = boxed(gravity=(0, 0))
    box = scene.add_body(
        jn.rectangle(size, corner_radius=radius), position=(50, 200), velocity=(-300, 0), **ELASTIC
    )
    scene.advance(0.3)
    assert (box.velocity.x, box.angular_velocity) == pytest.approx((300, 0), abs=3)
