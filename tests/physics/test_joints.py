import math

import numpy as np
import pytest
from raster.made_frames import lines_of
from scenes import boxed, energy, track

import jounce as jn


def period_of(values, rate=60):
    """From the upward zero crossings."""
    at = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0))
    times = (at - values[at] / (values[at + 1] - values[at])) / rate
    return (times[-1] - times[0]) / (len(times) - 1)


def mean_of(a, b):
    """The arithmetic-geometric mean, which gives a pendulum's exact period."""
    for _ in range(10):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return a


@pytest.mark.parametrize("amplitude", [5, 30, 80])
@pytest.mark.parametrize("length", [50, 200])
@pytest.mark.parametrize("kind", ["Hinge", "Rod", "Rope"])
def test_a_pendulum_keeps_its_period_and_its_energy(kind, length, amplitude):
    scene = jn.Scene()
    bob = scene.add_body(jn.circle(10), position=jn.Vec2.from_polar(length, 90 - amplitude))
    scene.add_joint(
        jn.Hinge(bob, anchor=(0, 0)) if kind == "Hinge" else getattr(jn, kind)(bob, anchor_b=(0, 0))
    )
    reduced = length + (50 / length if kind == "Hinge" else 0)
    period = 2 * math.pi * math.sqrt(reduced / 980) / mean_of(1, math.cos(math.radians(amplitude / 2)))
    start = energy(scene, floor=length)
    swings = track(scene, 10 * period, lambda: bob.position.x)
    assert period_of(swings) == pytest.approx(period, rel=0.005)
    assert energy(scene, floor=length) == pytest.approx(start, rel=0.01)


@pytest.mark.parametrize(("radius", "length"), [(1, 100), (2, 400)])
def test_a_point_mass_on_a_hinge_keeps_its_swing(radius, length):
    scene = jn.Scene()
    scene.add_joint(jn.Hinge(scene.add_body(jn.circle(radius), position=(length, 0)), anchor=(0, 0)))
    start = energy(scene, floor=length)
    scene.advance(30)
    assert energy(scene, floor=length) == pytest.approx(start, rel=0.01)


@pytest.mark.parametrize("frequency", [0.5, 2, 10])
@pytest.mark.parametrize("pinned", [True, False])
def test_a_spring_has_its_frequency_and_keeps_its_swing(frequency, pinned):
    scene = jn.Scene(gravity=(0, 0))
    a = scene.add_body(jn.circle(10), position=(130, 0))
    b = scene.add_body(jn.circle(20), position=(0, 0), kind="static" if pinned else "dynamic")
    scene.add_joint(jn.Spring(a, b, length=100, frequency=frequency, damping=0))
    stretch = track(scene, 10, lambda: a.position.x - b.position.x - 100)
    assert 1 / period_of(stretch) == pytest.approx(frequency, rel=0.01)
    assert stretch[-240:].std() * math.sqrt(2) == pytest.approx(30, rel=0.02)


def test_a_damped_spring_dies_away_at_its_rate():
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(10), position=(130, 0))
    scene.add_joint(jn.Spring(ball, anchor_b=(0, 0), length=100, frequency=1, damping=0.1))
    scene.advance(2)
    assert ball.position.x - 100 == pytest.approx(30 * math.exp(-0.4 * math.pi), rel=0.02)


@pytest.mark.parametrize("size", [(10, 3), (20, 6)])
@pytest.mark.parametrize("angle", [90, 45, 0])
def test_a_chain_of_fifty_with_a_weight_of_twenty_hardly_stretches(angle, size):
    scene = jn.Scene(sleep=False)
    step = jn.Vec2.from_polar(size[0], angle)
    links = [scene.add_body(jn.rectangle(size), position=step * (i + 0.5), angle=angle) for i in range(50)]
    weight = scene.add_body(jn.circle(size[0]), position=step * 51)
    weight.density = 20 * links[0].mass / weight.mass
    joints = scene.add_chain([*links, weight], start=(0, 0))
    assert [type(joint) for joint in joints] == [jn.Hinge] * 51
    start = energy(scene, floor=51 * size[0])
    gaps = track(scene, 5, lambda: sum((joint.anchor_a - joint.anchor_b).length for joint in joints))
    assert gaps.max() < 0.02 * 50 * size[0]
    assert energy(scene, floor=51 * size[0]) < 1.01 * start


def test_a_chain_across_gaps_is_made_of_ropes():
    scene = jn.Scene()
    beads = [scene.add_body(jn.circle(10), position=(100 + 50 * i, 100)) for i in range(5)]
    joints = scene.add_chain(beads, start=(50, 100), end=(350, 100))
    assert [joint.length for joint in joints] == pytest.approx([40, 30, 30, 30, 30, 40], abs=0.05)
    scene.advance(2)
    assert len(lines_of(scene.frame())) == 6
    assert max((joint.anchor_a - joint.anchor_b).length - joint.length for joint in joints) < 0.5


@pytest.mark.parametrize("kind", ["Hinge", "Weld", "Slider", "Wheel", "Rod", "Rope", "Spring"])
def test_an_anchor_far_outside_a_small_body_stays_finite(kind):
    scene = jn.Scene()
    body = scene.add_body(jn.rectangle((2, 2)), position=(0, 0), angular_velocity=50)
    far = (
        {"anchor_a": (5000, 0), "anchor_b": (5000, -100)}
        if kind in ("Rod", "Rope", "Spring")
        else {"anchor": (5000, 0)}
    )
    scene.add_joint(getattr(jn, kind)(body, **far))
    scene.advance(10)
    assert np.isfinite([*body.position, *body.velocity, body.angle]).all()
    if kind == "Hinge":
        assert (body.position - (5000, 0)).length == pytest.approx(5000, abs=1)


def test_a_hinge_stops_at_its_limits_and_they_can_change():
    scene = jn.Scene()
    arm = scene.add_body(jn.rectangle((100, 10)), position=(50, 0))
    hinge = scene.add_joint(jn.Hinge(arm, anchor=(0, 0), limits=(-10, 30)))
    assert track(scene, 2, lambda: hinge.angle).max() == pytest.approx(30, abs=0.1)
    assert arm.sleeping
    hinge.limits = (-10, 60)
    scene.advance(2)
    assert hinge.angle == pytest.approx(60, abs=0.1)


def test_a_motor_turns_at_its_speed_and_no_harder_than_its_torque():
    scene = jn.Scene(gravity=(0, 0))
    disc = scene.add_body(jn.circle(30), position=(0, 0))
    hinge = scene.add_joint(jn.Hinge(disc, motor_speed=720, motor_torque=disc.inertia * math.pi))
    scene.advance(1)
    assert disc.angular_velocity == pytest.approx(180, rel=1e-3)
    assert hinge.reaction_torque == pytest.approx(hinge.motor_torque, rel=1e-3)
    scene.advance(4)
    assert disc.angular_velocity == pytest.approx(720, rel=1e-3)


def test_neither_a_slow_motor_nor_a_slow_pendulum_falls_asleep():
    scene = jn.Scene(gravity=(0, 3))
    hand, bob = (scene.add_body(jn.circle(20), position=(x, 0)) for x in (0, 500))
    scene.add_joint(jn.Hinge(hand, motor_speed=1))
    scene.add_joint(jn.Rod(bob, anchor_b=(400, 0)))
    scene.advance(10)
    assert hand.angle == pytest.approx(10, abs=0.01)
    assert bob.position.y > 90


def test_a_slider_keeps_to_its_rail():
    scene = jn.Scene()
    box = scene.add_body(jn.rectangle((20, 20)), position=(0, 0), angular_velocity=100)
    slider = scene.add_joint(jn.Slider(box, angle=30, limits=(-50, 300)))
    scene.advance(1)
    assert box.position == pytest.approx(jn.Vec2.from_polar(245, 30), rel=0.005)
    assert box.angle == pytest.approx(0, abs=0.01)
    scene.advance(1)
    assert slider.offset == pytest.approx(300, abs=0.05)
    slider.motor_speed = -100
    scene.advance(1)
    assert slider.offset == pytest.approx(200, abs=0.5)


def test_a_weld_carries_weight_and_moment():
    scene = jn.Scene()
    beam = scene.add_body(jn.rectangle((200, 10)), position=(100, 0))
    weld = scene.add_joint(jn.Weld(beam, anchor=(0, 0)))
    scene.advance(2)
    assert beam.position == pytest.approx((100, 0), abs=0.05)
    assert weld.reaction_force == pytest.approx((0, -980 * beam.mass), abs=beam.mass)
    assert weld.reaction_torque == pytest.approx(-980 * beam.mass * 100, rel=1e-3)


def test_a_cart_drives_on_sprung_wheels():
    scene = boxed((3000, 450))
    chassis = scene.add_body(jn.rectangle((120, 20)), position=(200, 410))
    wheels = [scene.add_body(jn.circle(20), position=(x, 430), friction=2) for x in (160, 240)]
    joints = [scene.add_joint(jn.Wheel(wheel, chassis, motor_speed=360)) for wheel in wheels]
    scene.advance(4)
    assert chassis.velocity.x == pytest.approx(2 * math.pi * 20, rel=0.01)
    assert joints[0].offset == pytest.approx(-980 / (2 * (2 * math.pi * 3) ** 2), rel=0.05)


def test_a_rope_is_slack_until_it_is_taut():
    scene = jn.Scene()
    ball = scene.add_body(jn.circle(5), position=(0, 20))
    rope = scene.add_joint(jn.Rope(ball, anchor_b=(0, 0), length=200))
    scene.advance(0.5)
    assert ball.position.y == pytest.approx(20 + 490 / 4, abs=0.01)
    assert rope.reaction_force == (0, 0)
    assert track(scene, 1, lambda: ball.position.y).max() == pytest.approx(200, abs=0.05)
    assert rope.reaction_force.y == pytest.approx(-980 * ball.mass, rel=1e-3)


@pytest.mark.parametrize(("strength", "breaks"), [(1.1, False), (0.9, True)])
def test_a_joint_breaks_past_its_breaking_force(strength, breaks):
    scene = jn.Scene()
    ball = scene.add_body(jn.circle(5), position=(0, 100))
    rod = scene.add_joint(jn.Rod(ball, anchor_b=(0, 0), breaking_force=strength * 980 * ball.mass))
    broken = []
    scene.on("break", broken.append)
    scene.advance(1)
    assert broken == [rod] * breaks
    assert rod.removed == breaks == (ball.position.y > 500)
    assert scene.joints == (rod,) * (not breaks)


def struck_brick(joint, speed, restitution, strength):
    scene = jn.Scene(gravity=(0, 0))
    brick = scene.add_body(jn.rectangle((20, 100)), position=(400, 0), restitution=restitution)
    ends = {"anchor_b": (300, 0), "collide": False} if joint is jn.Rope else {}
    joint = scene.add_joint(joint(brick, breaking_force=strength * brick.mass, **ends))
    ball = scene.add_body(jn.circle(40), position=(340, 0), velocity=(speed, 0), density=20, restitution=0)
    return scene, brick, joint, ball


@pytest.mark.parametrize("joint", [jn.Weld, jn.Hinge, jn.Rope])
@pytest.mark.parametrize("restitution", [0, 0.1, 0.8])
@pytest.mark.parametrize("speed", [100, 300, 2000])
def test_a_blow_breaks_a_joint_and_loses_only_what_that_took(joint, restitution, speed):
    scene, brick, joint, ball = struck_brick(joint, speed, restitution, strength=2000)
    scene.advance(0.3)
    assert joint.removed
    taken = ball.mass * (speed - ball.velocity.x) - brick.mass * brick.velocity.x
    assert 1 <= taken / (2000 * brick.mass / 60) < 2.1
    assert brick.velocity.x >= ball.velocity.x - 1


@pytest.mark.parametrize("restitution", [0, 0.1, 0.8])
def test_a_joint_s_reaction_counts_a_bounce(restitution):
    scene, _, weld, ball = struck_brick(jn.Weld, 1000, restitution, strength=1e8)
    impulse = track(scene, 0.2, lambda: weld.reaction_force.x).sum() / 60
    assert impulse == pytest.approx(-(1 + restitution) * 1000 * ball.mass, rel=0.01)


def test_a_body_that_is_torn_from_its_joint_flies_off():
    scene = jn.Scene(gravity=(0, 0))
    box = scene.add_body(jn.rectangle((40, 40)), position=(0, 0))
    scene.add_joint(jn.Weld(box, breaking_force=3000 * box.mass))
    box.velocity = (1500, 0)
    scene.advance(0.1)
    assert box.velocity == pytest.approx((1500 - 3000 / 60, 0), abs=1)


def test_a_new_length_flings_and_breaks_nothing():
    scene = jn.Scene()
    load = scene.add_body(jn.circle(20), position=(0, 400))
    rope = scene.add_joint(jn.Rope(load, anchor_b=(0, 0), breaking_force=2000 * load.mass))
    for rope.length in (350, 300, 250):
        scene.step()
    scene.advance(0.1)
    assert (load.position.y, load.velocity.y) == pytest.approx((250, 0), abs=0.1)


def test_a_kinematic_body_on_a_pulley_is_a_winch():
    scene = jn.Scene()
    load = scene.add_body(jn.circle(10), position=(0, 400))
    drum = scene.add_body(jn.circle(10), position=(200, 100), kind="kinematic", velocity=(0, 180))
    cable = scene.add_joint(jn.Pulley(load, drum, over=((0, 0), (200, 0))))
    scene.advance(1)
    assert (load.position.y, load.velocity.y) == pytest.approx((220, -180), abs=1)
    assert cable.reaction_force.y == pytest.approx(-980 * load.mass, rel=0.01)


def test_a_part_that_has_shrunk_to_a_point_does_not_hold_its_machine_back():
    def swing(with_dot):
        scene = jn.Scene()
        arm = scene.add_body(jn.rectangle((100, 10)), position=(50, 0))
        scene.add_joint(jn.Hinge(arm, anchor=(0, 0)))
        if with_dot:
            dot = scene.add_body(jn.circle(5), position=(100, 0))
            scene.add_joint(jn.Weld(dot, arm))
            dot.scale = 0
        scene.advance(0.4)
        return arm.angle

    assert swing(True) == pytest.approx(swing(False), abs=0.1)


@pytest.mark.parametrize("joint", [jn.Weld, jn.Slider])
def test_whole_turns_that_are_set_do_not_twist_a_joint(joint):
    scene = jn.Scene(gravity=(0, 0))
    a, b = (scene.add_body(jn.rectangle((60, 24)), position=(x, 0), angle=720) for x in (0, 70))
    scene.add_joint(joint(a, b))
    a.angle = 0
    scene.advance(1)
    assert (a.angle, b.angle) == pytest.approx((0, 720), abs=1e-3)


def test_a_pointer_lifts_a_machine_by_a_small_part():
    scene = jn.Scene()
    scene.add_walls()
    trunk = scene.add_body(jn.rectangle((60, 100)), position=(400, 400))
    knob = scene.add_body(jn.circle(6), position=(400, 344))
    scene.add_joint(jn.Weld(knob, trunk))
    pointer = jn.Pointer(scene)
    pointer.press(knob.position)
    pointer.move((400, 100))
    assert track(scene, 0.7, lambda: knob.position.y).min() > 90
    assert track(scene, 2, lambda: knob.position.y) == pytest.approx(101, abs=1)


def test_a_pointer_takes_no_strength_from_a_machine_that_it_only_touches():
    scene = jn.Scene()
    floor = scene.add_body(jn.rectangle((4000, 40)), position=(0, 420))
    scene.add_joint(jn.Weld(floor))
    crate = scene.add_body(jn.rectangle((60, 60)), position=(330, 370), density=20)
    first, second = (scene.add_body(jn.circle(8), position=(x, 392)) for x in (280, 240))
    scene.add_joint(jn.Rod(first, second))
    pointer = jn.Pointer(scene)
    pointer.press(first.position)
    scene.advance(0.2)
    pointer.move((400, 392))
    scene.advance(2)
    assert crate.position.x == pytest.approx(330, abs=5)


def test_joined_bodies_collide_only_when_asked():
    scene = jn.Scene(gravity=(0, 0))
    a, b = (scene.add_body(jn.rectangle((40, 40)), position=(x, 0)) for x in (0, 10))
    slider = scene.add_joint(jn.Slider(a, b))
    scene.advance(1)
    assert b.position.x - a.position.x == 10
    slider.collide = True
    scene.advance(1)
    assert b.position.x - a.position.x > 39.9


def test_bad_joints_are_refused():
    scene, other = jn.Scene(), jn.Scene()
    a, b, stranger = scene.add_body(jn.circle(5)), scene.add_body(jn.circle(5)), other.add_body(jn.circle(5))
    with pytest.raises(ValueError, match="itself"):
        jn.Hinge(a, a)
    with pytest.raises(ValueError, match="another scene"):
        jn.Rod(a, stranger)
    with pytest.raises(ValueError, match="another scene"):
        scene.add_joint(jn.Hinge(stranger))
    with pytest.raises(ValueError, match=r"\(low, high\)"):
        jn.Hinge(a, limits=(10, -10))
    with pytest.raises(TypeError, match="anchor_b"):
        jn.Rope(a)
    joint = scene.add_joint(jn.Spring(a, b))
    with pytest.raises(ValueError, match="already"):
        scene.add_joint(joint)
    b.remove()
    joint.remove()
    with pytest.raises(jn.RemovedError):
        joint.length = 5
    with pytest.raises(jn.RemovedError):
        jn.Weld(a, b)
    scene.step()


@pytest.mark.parametrize("softness", [0, 0.3])
def test_a_wheel_with_no_spring_slides_freely_in_its_groove(softness):
    scene = jn.Scene()
    wheel = scene.add_body(jn.circle(10), position=(0, 0), softness=softness)
    groove = scene.add_joint(jn.Wheel(wheel, angle=30, frequency=0, limits=(0, 200)))
    scene.advance(0.5)
    assert groove.offset == pytest.approx(490 * 0.5**2 / 2, rel=0.02)
    scene.advance(1)
    assert groove.offset == pytest.approx(200, abs=10 * softness + 0.1)
