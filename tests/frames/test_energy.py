import math

import numpy as np
import pytest

import jounce as jn


def test_a_thrown_disc_has_the_textbook_energy_and_keeps_it():
    scene = jn.Scene(size=(800, 450))
    scene.add_body(jn.circle(10), position=(100, 400), velocity=(200, -600), angular_velocity=720, density=2)
    recording = jn.record(scene, duration=1)
    mass = 2 * math.pi * 10**2
    kinetic = mass * (200**2 + 600**2) / 2 + mass * 10**2 / 2 * (4 * math.pi) ** 2 / 2
    assert recording.kinetic_energies[0, 0] == pytest.approx(kinetic, rel=1e-3)
    assert recording.potential_energies[0, 0] == pytest.approx(mass * 980 * 50, rel=1e-3)
    total = recording.kinetic_energies + recording.potential_energies
    assert total == pytest.approx(np.full_like(total, total[0, 0]), rel=1e-3)
    assert recording.momenta[-1, 0] == pytest.approx((200 * mass, 380 * mass), rel=1e-3)


def test_a_glancing_collision_keeps_momentum_and_angular_momentum():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.text("L"), position=(100, 20), velocity=(300, 0))
    scene.add_body(jn.rectangle((20, 90)), position=(250, 70))
    recording = jn.record(scene, duration=1)
    assert abs(recording.angular_velocities[-1]).min() > 10
    momentum, angular = recording.momenta.sum(axis=1), recording.angular_momenta.sum(axis=1)
    assert momentum[-1] == pytest.approx(momentum[0], abs=1e-3 * momentum[0, 0])
    assert angular[-1] == pytest.approx(angular[0], rel=0.02)


@pytest.mark.parametrize("fps", [25, 100])
def test_between_steps_a_velocity_is_that_of_its_moment(fps):
    scene = jn.Scene()
    scene.add_walls()
    scene.add_body(jn.circle(5), position=(100, 445), velocity=(100, -490), restitution=1, friction=0)
    clip = jn.record(scene, duration=1.9, fps=fps)
    flight = clip.times < 0.98
    assert clip.velocities[flight, 0, 1] == pytest.approx(980 * clip.times[flight] - 490, abs=0.01)
    energies = (clip.kinetic_energies + clip.potential_energies)[:, 0]
    assert energies == pytest.approx(energies[0], rel=0.04)


def test_no_velocity_lies_between_those_before_and_after_a_rope_snaps_taut():
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(5), position=(100, 100), velocity=(600, 0))
    scene.add_joint(jn.Rope(ball, anchor_b=(90, 100), length=105))
    speeds = jn.record(scene, duration=0.3, fps=240).velocities[:, 0, 0]
    assert set(np.round(speeds, -1)) == {600, 0}
