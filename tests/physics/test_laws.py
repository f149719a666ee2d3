"""A user's own force, attraction and the vortex."""

import copy
import math

import numpy as np
import pytest

import jounce as jn


def hooke(positions, velocities, time):
    return -40 * (positions - (400, 200))


@pytest.mark.parametrize("is_held", [False, True])
def test_hookes_law_keeps_its_amplitude_for_a_minute(is_held):
    scene = jn.Scene(gravity=(0, 980 * is_held))
    if is_held:
        scene.add_body(jn.rectangle((400, 20)), position=(400, 220), kind="static", friction=0)
    bob = scene.add_body(jn.rectangle((20, 20)), position=(450, 200))
    scene.add_field(jn.Force(hooke))
    scene.advance(59)
    xs = jn.record(scene, duration=1).positions[:, -1, 0]
    assert (xs.min(), xs.max()) == pytest.approx((350, 450), abs=0.2)
    assert bob.position.x - 400 == pytest.approx(50 * math.cos(60 * math.sqrt(40)), abs=0.5)


def newton(positions, velocities, time):
    apart = positions[::-1] - positions
    return 2000 * np.array([[3000], [1000]]) * apart / np.hypot(*apart.T)[:, None] ** 3


@pytest.mark.parametrize("field", [lambda: jn.Attraction(2000), lambda: jn.Force(newton)])
def test_two_bodies_stay_in_orbit_for_a_minute(field):
    scene, speed = jn.Scene(gravity=(0, 0)), math.sqrt(2000 * 4000 / 100)
    scene.add_body(jn.circle(5), position=(75, 0), velocity=(0, 0.75 * speed), mass=1000)
    scene.add_body(jn.circle(9), position=(-25, 0), velocity=(0, -0.25 * speed), mass=3000)
    scene.add_field(field())
    radii = np.hypot(*jn.record(scene, duration=60, fps=5).positions.T)
    assert pytest.approx(np.tile((75, 25), (301, 1)), rel=0.001) == radii.T


def test_a_force_is_given_velocities_and_the_time_and_wakes_what_sleeps():
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(5), position=(0, 0))
    scene.add_field(jn.Force(lambda positions, velocities, time: (time > 2) * ((100, 0) - 3 * velocities)))
    scene.advance(3)
    assert ball.velocity == pytest.approx((100 / 3 * (1 - math.exp(-3)), 0), rel=0.002)


def test_a_copy_and_a_restored_scene_go_on_alike():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.circle(5), position=(0, 0))
    scene.add_field(jn.Force(hooke))
    scene.advance(0.3)
    twin, snapshot = copy.deepcopy(scene), scene.snapshot()
    scene.advance(1)
    scene.restore(snapshot)
    for each in scene, twin:
        each.advance(1)
    assert np.array_equal(scene.positions, twin.positions)


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda scene, p: p[:, 0], ValueError, r"shape \(1, 2\), not \(1,\)"),
        (lambda scene, p: p * math.nan, ValueError, "finite"),
        (lambda scene, p: None, TypeError, "array of numbers"),
        (lambda scene, p: 1 / 0, ZeroDivisionError, "was removed"),
        (lambda scene, p: scene.bodies[0].remove(), jn.JounceError, "within a step"),
        (lambda scene, p: scene.add_body(jn.circle(1)), jn.JounceError, "within a step"),
        (lambda scene, p: scene.step(), jn.JounceError, "within a step"),
    ],
)
def test_a_force_that_fails_is_removed_and_the_scene_goes_on(function, error, words):
    scene = jn.Scene()
    ball = scene.add_body(jn.circle(5), position=(0, 0))
    force = scene.add_field(jn.Force(lambda positions, *_: function(scene, positions)))
    with pytest.raises(error, match=words):
        scene.step()
    scene.advance(59 / 60)
    assert (force.removed, scene.bodies, ball.position.y) == (True, (ball,), pytest.approx(490, abs=0.01))


def test_a_page_names_a_force(tmp_path):
    scene = jn.Scene()
    scene.add_field(jn.Force(hooke))
    with pytest.warns(jn.JounceWarning, match="hooke .* is a Force"):
        jn.export(scene, tmp_path / "a.js")


def test_a_vortex_carries_what_is_light_at_the_speed_of_its_air():
    scene = jn.Scene(gravity=(0, 0))
    mote = scene.add_body(jn.circle(2), position=(75, 0), density=1e-4)
    scene.add_burst(jn.Particle(speed=0, lifetime=9), count=1, position=(0, 100))
    vortex = scene.add_field(jn.Vortex((0, 0), speed=150 * math.pi, inflow=0))
    scene.advance(0.5)
    assert mote.position == pytest.approx((0, 75), abs=1)
    assert scene.particles.positions[0, 0] < -50
    vortex.inflow = 150
    scene.advance(1)
    assert mote.position.length == pytest.approx(75 / math.e, rel=0.03)


@pytest.mark.parametrize("kind", ["static", "kinematic"])
def test_a_law_may_divide_by_zero_at_a_fixed_sun(kind):
    def newton(positions, velocities, time):
        with np.errstate(invalid="ignore"):
            return -1e6 * positions / np.linalg.norm(positions, axis=1, keepdims=True) ** 3

    scene = jn.Scene(gravity=(0, 0))
    sun = scene.add_body(jn.circle(20), position=(0, 0), kind=kind)
    planet = scene.add_body(jn.circle(5), position=(100, 0), velocity=(0, 100))
    scene.add_field(jn.Force(newton))
    scene.advance(1)
    assert planet.position == pytest.approx((100 * math.cos(1), 100 * math.sin(1)), abs=0.1)
    sun.kind = "dynamic"
    with pytest.raises(ValueError, match="finite"):
        scene.step()


def test_a_narrow_orbit_round_an_attractor_keeps_its_energy():
    scene, pull = jn.Scene(gravity=(0, 0)), 9.8e6
    scene.add_body(jn.circle(3), position=(200, 0), velocity=(0, 0.5 * math.sqrt(pull / 200)), mass=1)
    scene.add_field(jn.Attractor((0, 0), strength=pull / 100, radius=10))
    clip = jn.record(scene, duration=5)
    energies = clip.kinetic_energies[:, 0] - pull / np.linalg.norm(clip.positions[:, 0], axis=1)
    assert energies == pytest.approx(energies[0], rel=0.003)


@pytest.mark.parametrize("drag", [5, 50, 1e6])
def test_the_terminal_speed_is_gravity_over_drag(drag):
    scene = jn.Scene(sleep=False)
    body = scene.add_body(jn.circle(3), drag=drag)
    scene.advance(3)
    start = body.position.y
    scene.advance(1)
    assert (body.velocity.y, body.position.y - start) == pytest.approx((980 / drag,) * 2, abs=0.05)
