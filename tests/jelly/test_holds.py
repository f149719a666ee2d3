"""Soft bodies on joints, in the hand and under tweens."""

import math

import pytest
from machines import checks
from machines.kinds import build, kind_of

import jounce as jn


@pytest.mark.parametrize("joint_type", [jn.Hinge, jn.Weld, jn.Rod, jn.Rope, jn.Spring])
def test_a_joint_holds_its_point_and_bears_the_weight(joint_type):
    scene = jn.Scene()
    body = scene.add_body(jn.rectangle((40, 160)), position=(400, 200), softness=0.8, drag=3)
    spans = joint_type in (jn.Rod, jn.Rope, jn.Spring)
    anchors = {"anchor_a": (400, 125), "anchor_b": (400, 50)} if spans else {"anchor": (400, 125)}
    joint = scene.add_joint(joint_type(body, **anchors))
    scene.advance(6)
    sag = 980 / (math.tau * joint.frequency) ** 2 if joint_type is jn.Spring else 0
    assert tuple(joint.anchor_a) == pytest.approx((400, 125 + sag), abs=0.2)
    assert tuple(joint.reaction_force) == pytest.approx((0, -980 * body.mass), abs=10 * body.mass)
    _, top, _, bottom = body.outline.bounds
    assert top == pytest.approx(120 + sag, abs=1)
    assert bottom - top - 160 == pytest.approx(980 * 155**2 / 2 / (980 * 160 * 1000 * 0.01**0.8), rel=0.25)
    assert body.sleeping


def test_a_welded_plank_droops_as_a_cantilever():
    scene = jn.Scene()
    plank = scene.add_body(jn.rectangle((200, 50)), position=(300, 200), softness=0.1, drag=2)
    scene.add_joint(jn.Weld(plank, anchor=(200, 200)))
    scene.advance(6)
    modulus = 980 * 200 * 1000 * 0.01**0.1
    least, most = (
        1.5 * 980 * free**4 / (modulus * 50**2) for free in (160, 200)
    )  # The weld holds some of it.
    assert least < plank.outline.bounds[3] - 225 < most


def test_a_motor_drives_a_cart_on_soft_wheels():
    scene = jn.Scene((4000, 300))
    scene.add_walls(friction=1)
    chassis = scene.add_body(jn.rectangle((140, 20)), position=(200, 260))
    for x in (140, 260):
        wheel = scene.add_body(jn.circle(30), position=(x, 270), softness=0.4, friction=1)
        scene.add_joint(jn.Hinge(wheel, chassis, motor_speed=360))
    scene.advance(3)
    assert chassis.velocity.x == pytest.approx(math.tau * 30, rel=0.08)


def test_a_joint_breaks_under_too_much():
    scene = jn.Scene()
    body = scene.add_body(jn.circle(30), position=(400, 200), softness=0.5)
    hinge = scene.add_joint(jn.Hinge(body, anchor=(400, 175), breaking_force=500 * body.mass))
    scene.advance(0.5)
    assert hinge.removed
    assert body.velocity.y > 300


def test_two_hands_stretch_it_and_one_throws_it():
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(jn.rectangle((100, 40)), position=(400, 200), softness=0.8)
    left, right = jn.Pointer(scene), jn.Pointer(scene)
    for hand, way in [(left, -1), (right, 1)]:
        assert hand.press((400 + 45 * way, 200)) is body
        hand.move((400 + 100 * way, 200))
    scene.advance(1)
    assert body.outline.bounds[2] - body.outline.bounds[0] > 130
    assert body.outline.area == pytest.approx(4000, rel=0.08)
    left.release()
    for _ in range(60):
        right.move(right.position + jn.Vec2(10, 0))
        scene.step()
    right.release()
    assert body.velocity.x == pytest.approx(600, rel=0.05)


@pytest.mark.parametrize("kind", ["static", "kinematic"])
def test_one_that_is_not_dynamic_stands_on_its_foot_and_gives_way(kind):
    scene = jn.Scene()
    pad = scene.add_body(jn.rectangle((200, 80)), position=(400, 300), kind=kind, softness=0.9)
    scene.add_body(jn.rectangle((60, 40)), position=(400, 238), density=8)
    scene.advance(8)
    assert tuple(pad.position) == (400, 300)
    assert pad.outline.bounds[3] == pytest.approx(340, abs=0.2)
    assert scene.bodies[1].position.y > 241.5
    assert scene.at_rest


def test_a_tween_makes_it_wobble_and_leaves_it_as_it_was():
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(jn.rectangle((40, 120)), position=(100, 200), softness=0.6)
    body.animate(position=(500, 200), scale=2, duration=0.5).hold()
    scene.advance(0.1)
    assert body.outline.envelope.area > 1.2 * body.outline.area
    scene.advance(6)
    assert body.outline.bounds == pytest.approx((460, 80, 540, 320), abs=0.5)


def test_with_fixed_rotation_it_bends_but_keeps_its_angle():
    scene = jn.Scene((400, 300))
    scene.add_walls()
    body = scene.add_body(
        jn.rectangle((30, 90)), position=(200, 200), angle=30, softness=0.5, fixed_rotation=True
    )
    scene.advance(5)
    assert body.angle == 30
    assert body.sleeping
    assert body.outline.bounds[3] == pytest.approx(300, abs=0.5)


@pytest.mark.parametrize("seed", [0, 1, 4, 5, 6, 7, 8, 9, 10])
def test_a_random_machine_with_soft_bodies_obeys_the_laws(seed):
    assert (
        checks.failures(checks.examine(build(kind_of(seed), seed, soft=True), seconds=2, rests=False)) == {}
    )


def test_a_knotted_body_that_is_squeezed_into_a_corner_is_not_shot_out():
    readings = checks.examine(build("linkage", 1025, soft=True), rests=False)
    assert readings["energy regained"].value < 15


@pytest.mark.parametrize("is_wet", [False, True])
@pytest.mark.parametrize("arm", [180, 220])
def test_swung_into_the_floor_on_an_arm_that_cannot_stop_it_does_not_burst(arm, is_wet):
    scene = jn.Scene((320, 240))
    scene.add_walls(top=True)
    if is_wet:
        scene.add_liquid(jn.rectangle((320, 24)), position=(160, 228))
    hub = scene.add_body(jn.circle(12), position=(60, 120), kind="kinematic")
    paddle = scene.add_body(jn.rectangle((30, 16)), position=(60 + arm, 120), softness=0.5)
    scene.add_joint(jn.Weld(hub, paddle))
    hub.animate(angle=200, duration=0.6)
    fastest = hardest = 0
    for _ in range(50):
        scene.step()
        hardest = max(hardest, math.radians(hub.angular_velocity) * arm)
        fastest = max(fastest, paddle.velocity.length)
        assert paddle.outline.area < 2 * 30 * 16
    assert fastest < 1.5 * hardest


def test_a_tiny_soft_knot_bears_a_heavy_load():
    scene = jn.Scene()
    knot = scene.add_body(jn.circle(3), position=(0, 0), softness=1)
    load = scene.add_body(jn.rectangle((40, 40)), position=(0, 100), mass=1500 * knot.mass, drag=3)
    hinge = scene.add_joint(jn.Hinge(knot, anchor=(0, -1.8)))
    scene.add_joint(jn.Rope(knot, load, anchor_a=(0, 1.8)))
    scene.advance(2)
    assert (hinge.anchor_a - hinge.anchor_b).length < 1
