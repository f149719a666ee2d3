import math

import numpy as np
import pytest
from raster.made_frames import particles_of

import jounce as jn

# The second is moved one particle at a time, and the first eight at once.
PATHS = pytest.mark.parametrize("collision", [None, "bounce"])


def shot(scene, *, angle=-60, position=(100, 400), **options):
    particle = jn.Particle(**{"speed": 500, "lifetime": 9} | options)
    scene.add_burst(particle, count=1, position=position, angle=angle, spread=0)
    return jn.Vec2.from_polar(500, angle)


@PATHS
@pytest.mark.parametrize("step_rate", [24, 60, 1000])
def test_without_drag_a_particle_follows_the_parabola(step_rate, collision):
    scene = jn.Scene(gravity=(30, 980), step_rate=step_rate)
    velocity = shot(scene, collision=collision, gravity_scale=0.5)
    scene.advance(1)
    assert scene.particles.positions[0] == pytest.approx(velocity + jn.Vec2(100 + 7.5, 400 + 245), abs=0.05)
    assert scene.particles.velocities[0] == pytest.approx(velocity + jn.Vec2(15, 490), abs=0.05)


@PATHS
@pytest.mark.parametrize("drag", [1e-6, 0.3, 4, 7, 500])
def test_with_drag_it_follows_the_closed_form(drag, collision):
    scene = jn.Scene()
    velocity = shot(scene, drag=drag, position=(0, 0), collision=collision)
    scene.advance(1)
    terminal = scene.gravity / drag
    expected = terminal + (velocity - terminal) * (-math.expm1(-drag) / drag)
    assert (expected - scene.particles.positions[0]).length < 1e-4 * expected.length


@PATHS
def test_wind_carries_particles_up_to_its_own_speed(collision):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_field(jn.Wind((200, -40)))
    shot(scene, collision=collision, lifetime=99)
    scene.advance(30)
    assert scene.particles.velocities[0] == pytest.approx((200, -40), abs=0.5)


@PATHS
def test_an_attractor_holds_a_particle_in_orbit(collision):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_field(jn.Attractor((0, 0), strength=1600, radius=50))
    shot(scene, position=(100, 0), angle=90, speed=200, collision=collision)  # v² = 1600 × 50² / 100
    for _ in range(20):
        scene.advance(0.3)
        assert np.hypot(*scene.particles.positions[0]) == pytest.approx(100, rel=0.03)


def test_flutter_sways_a_particle_without_carrying_it_off():
    scene = jn.Scene(gravity=(0, 0))
    shot(scene, position=(0, 0), speed=0, flutter=50)
    across = []
    for _ in range(480):
        scene.step()
        across.append(scene.particles.positions[0, 0])
    assert 15 < np.ptp(across) < 60


def test_the_frame_rate_changes_nothing():
    def play(intervals):
        scene = jn.Scene(seed=7)
        box = scene.add_body(jn.rectangle((20, 20)), position=(50, 0))
        scene.add_burst(jn.Particle(drag=1.2, lifetime=2), count=50)
        for interval in intervals:
            scene.advance(interval)
            scene.frame()
        positions = np.vstack([scene.particles.positions, box.position])
        for interval in intervals:
            scene.advance(interval)
        assert len(scene.particles) == 0
        assert particles_of(scene.frame()) == ()
        return positions

    uneven = np.random.default_rng(0).dirichlet(np.ones(37))
    first, *others = (play(each) for each in ([1 / 24] * 24, [1 / 60] * 60, [1 / 144] * 144, uneven))
    assert first.shape == (51, 2)
    assert all((first == other).all() for other in others)


@PATHS
def test_frames_between_steps_move_evenly(collision):
    scene = jn.Scene(gravity=(0, 0))
    shot(scene, position=(0, 0), angle=0, collision=collision)
    for number in range(1, 30):
        scene.advance(1 / 144)
        assert particles_of(scene.frame())[0].positions[0] == pytest.approx((500 * number / 144, 0), abs=1e-3)


@pytest.mark.parametrize("glow", [True, False])
def test_each_particle_keeps_its_own_state_while_others_die(glow):
    scene = jn.Scene(gravity=(0, 0))
    kind = jn.Particle(lifetime=jn.Between(0, 1), glow=glow, color=["red", "blue"], opacity_over_life=1)
    scene.add_burst(kind, count=40_000, position=(0, 0))
    first, velocities = particles_of(scene.frame())[0], scene.particles.velocities
    scene.advance(0.5)
    later = particles_of(scene.frame())[0]
    assert len(set(later.serials)) == len(later.serials) == pytest.approx(20_000, rel=0.03)
    rows = np.argsort(first.serials)[later.serials - first.serials.min()]
    assert np.allclose(later.positions, velocities[rows] / 2, atol=1e-3)
    assert (later.sizes == first.sizes[rows]).all()
    assert (later.colors == first.colors[rows]).all()
    assert glow or (np.diff(rows) > 0).all()
