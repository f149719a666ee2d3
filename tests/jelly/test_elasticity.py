"""Soft bodies against the theory of elasticity, with the modulus that the manual gives."""

import math

import numpy as np
import pytest
import shapely
from machines.softness import inner_energy

import jounce as jn


def modulus(softness, size):
    return 980 * size * 1000 * 0.01**softness


def settle(scene, seconds=15):
    while not scene.at_rest:
        scene.step()
        assert scene.time < seconds


def departure(body):
    """How far its outline is from its art's."""
    scene = jn.Scene()
    twin = scene.add_body(body.art, position=body.position, angle=body.angle)
    return shapely.hausdorff_distance(body.outline, twin.outline, densify=0.2)


def frequency(values, step_rate):
    """From the first and the last of its first passages through zero."""
    values = np.asarray(values)
    steps = np.flatnonzero(values[:-1] * values[1:] < 0)[:5]
    times = (steps + values[steps] / (values[steps] - values[steps + 1])) / step_rate
    assert len(times) >= 3
    return (len(times) - 1) / (times[-1] - times[0]) / 2


@pytest.mark.parametrize(("letter", "softness"), [("R", 0.5), ("i", 1), ("%", 0.1)])
def test_in_flight_it_follows_the_parabola_and_keeps_its_angular_momentum(letter, softness):
    scene = jn.Scene()
    art = jn.text(letter, font_size=100)
    body = scene.add_body(art, velocity=(100, -300), angular_velocity=720, softness=softness)
    start, momentum = body.center_of_mass, body.inertia * 720
    scene.advance(4)
    assert tuple(body.center_of_mass - start) == pytest.approx((400, -1200 + 490 * 16), abs=0.01)
    assert body.inertia * body.angular_velocity == pytest.approx(momentum, rel=0.002)
    assert 720 * 4 * 0.5 < body.angle < 720 * 4  # It has spread, and so turns more slowly.


def squeeze(softness, side, step_rate):
    """How far the centre of a block sinks, over what theory says."""
    scene = jn.Scene((1000, 1000), step_rate=step_rate)
    scene.add_walls(friction=0)
    block = scene.add_body(jn.rectangle((side, side)), position=(500, 1000 - side / 2), softness=softness)
    settle(scene)
    return (block.center_of_mass.y - (1000 - side / 2)) / (980 * side * side / 3 / modulus(softness, side))


@pytest.mark.parametrize(("softness", "side"), [(0.1, 100), (0.5, 30), (0.5, 100), (0.5, 400), (1, 100)])
def test_a_block_sinks_under_its_own_weight_by_the_same_share_at_any_size(softness, side):
    usual = squeeze(softness, side, 60)
    assert usual == pytest.approx(1, abs=0.1)
    assert squeeze(softness, side, 240) == pytest.approx(usual, rel=0.02)


def ringing(softness, step_rate, *, across):
    """A free bar is pulled, and let go. Its frequency, over that of theory."""
    length, depth = 400, 50
    scene = jn.Scene((1000, 1000), gravity=(0, 0), step_rate=step_rate, sleep=False)
    bar = scene.add_body(jn.rectangle((length, depth)), position=(500, 500), softness=softness)
    speed = math.sqrt(modulus(softness, length))
    if across:  # Free at both ends: Euler and Bernoulli's first mode, less 5% for Timoshenko's shear.
        pulls = [((310, 500), (0, -30)), ((690, 500), (0, -30)), ((500, 500), (0, 30))]
        theory = 0.95 * 4.73**2 / math.tau * depth / math.sqrt(12) * speed / length**2
    else:
        pulls = [((310, 500), (-30, 0)), ((690, 500), (30, 0))]
        theory = speed / 2 / length
    hands = [jn.Pointer(scene) for _ in pulls]
    for hand, (point, way) in zip(hands, pulls, strict=True):
        hand.press(point)
        hand.move(jn.Vec2(*point) + way)
    scene.advance(1)
    for hand in hands:
        hand.release()
    values = []
    for _ in range(round(2 / theory * step_rate)):
        scene.step()
        left, _, right, _ = bar.collider.bounds
        middle = bar.collider & shapely.box(bar.position.x - 20, 0, bar.position.x + 20, 1000)
        values.append(middle.centroid.y - bar.center_of_mass.y if across else right - left - length)
    return frequency(values, step_rate) / theory


@pytest.mark.parametrize("across", [False, True])
@pytest.mark.parametrize("softness", [0.5, 0.8])
def test_a_bar_rings_at_the_frequency_of_theory(softness, across):
    usual = ringing(softness, 60, across=across)
    assert usual == pytest.approx(1, abs=0.1)
    assert ringing(softness, 240, across=across) == pytest.approx(usual, rel=0.05)


ARTS = {
    "block": lambda: jn.rectangle((100, 100)),
    "ring": lambda: jn.text("O", font_size=140),
    "arms": lambda: jn.text("E", font_size=140),
    "islands": lambda: jn.text("%", font_size=140),
}


@pytest.mark.parametrize("softness", [0.2, 0.5, 1])
@pytest.mark.parametrize("name", ARTS)
def test_pressed_to_a_fifth_it_regains_its_outline(name, softness):
    scene, art = jn.Scene((800, 400), gravity=(0, 0)), ARTS[name]()
    scene.add_walls()
    height = art.size.y
    body = scene.add_body(art, position=(400, 400 - height / 2), softness=softness)
    press = scene.add_body(jn.rectangle((780, 40)), position=(400, 379 - height), kind="kinematic")
    press.animate(position=(400, 380 - height / 5), duration=0.5)
    scene.advance(1)
    assert body.collider.bounds[1] > 400 - height / 5 - 1
    press.remove()
    body.drag = body.angular_drag = 3
    scene.advance(5)
    assert departure(body) < 1


@pytest.mark.parametrize("softness", [0.5, 1])
@pytest.mark.parametrize("name", ARTS)
def test_turned_inside_out_it_regains_its_outline(name, softness):
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(ARTS[name](), position=(400, 200), softness=softness, solid=False)
    corners = shapely.get_coordinates(body.outline)
    points = [corners[np.argmax(corners @ way)] for way in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
    rods = [scene.add_joint(jn.Rod(body, anchor_a=(x, y), anchor_b=(800 - x, y + 1))) for x, y in points]
    for rod in rods:
        rod.length = 1
    scene.advance(1)
    assert not shapely.LinearRing([rod.anchor_a for rod in rods]).is_ccw  # Its corners are mirrored.
    for rod in rods:
        rod.remove()
    body.solid = True
    body.drag = body.angular_drag = 3
    scene.advance(5)
    assert departure(body) < 1


@pytest.mark.parametrize("softness", [0.1, 0.5, 1])
def test_a_strip_under_a_great_load_grows_thinner_and_holds_the_work_that_stretched_it(softness):
    scene = jn.Scene(sleep=False)
    strip = scene.add_body(jn.rectangle((16, 80)), position=(0, 0), softness=softness)
    weight = scene.add_body(jn.circle(5), position=(0, 36), mass=1, drag=20, solid=False)
    scene.add_joint(jn.Hinge(strip, anchor=(0, -36)))
    scene.add_joint(jn.Hinge(strip, weight, anchor=(0, 36)))
    work, speed = 0, 0
    for step in range(1, 361):
        weight.mass = 1200 * strip.mass * min(step / 240, 1) ** 2
        height = weight.position.y
        scene.step()
        pull = 980 - 20 * weight.velocity.y - 60 * (weight.velocity.y - speed)
        work, speed = work + weight.mass * pull * (weight.position.y - height), weight.velocity.y
    left, top, right, bottom = strip.outline.bounds
    assert bottom - top > 2.5 * 80
    assert right - left < 16
    assert inner_energy(strip) == pytest.approx(work, rel=0.03)


def test_softness_can_change_while_it_lies_there():
    scene = jn.Scene((400, 400))
    scene.add_walls(friction=0)
    block = scene.add_body(jn.rectangle((100, 100)), position=(200, 350))
    for softness in [1, 0.6, 0, 0.8]:
        block.softness = softness
        settle(scene, scene.time + 10)
        theory = 980 * 100 * 100 / 3 / modulus(softness, 100) if softness else 0
        assert block.center_of_mass.y - 350 == pytest.approx(theory, rel=0.1, abs=0.05)
        assert (inner_energy(block) > 0) == (softness > 0)
