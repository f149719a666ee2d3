import numpy as np
import pytest
import shapely
from raster.made_frames import particles_of

import jounce as jn

STILL = jn.Particle(speed=0, lifetime=9, gravity_scale=0, opacity_over_life=1)


def directions(scene):
    return np.degrees(np.arctan2(*scene.particles.velocities.T[::-1]))


def test_a_burst_fills_its_ranges_evenly():
    scene = jn.Scene()
    scene.add_burst(
        jn.Particle(speed=jn.Between(80, 260), size=jn.Between(1, 5)), count=20_000, angle=30, spread=40
    )
    quantiles = np.linspace(0, 1, 5)
    speeds = np.hypot(*scene.particles.velocities.T)
    assert (scene.particles.positions == scene.size / 2).all()
    assert np.quantile(speeds, quantiles) == pytest.approx(np.linspace(80, 260, 5), abs=2)
    assert np.quantile(directions(scene), quantiles) == pytest.approx(np.linspace(10, 50, 5), abs=0.5)
    assert np.quantile(particles_of(scene.frame())[0].sizes, quantiles) == pytest.approx(
        [1, 2, 3, 4, 5], abs=0.05
    )
    assert abs(np.corrcoef(speeds, directions(scene))[0, 1]) < 0.03


@pytest.mark.parametrize("rate", [7, 500, 6001])
def test_births_are_spread_within_steps_so_a_stream_has_no_bands(rate):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_emitter(jn.Particle(speed=600, lifetime=9), position=(0, 0), angle=0, spread=0, rate=rate)
    scene.advance(1)
    assert len(scene.particles) == rate
    assert np.diff(np.sort(scene.particles.positions[:, 0])) == pytest.approx(600 / rate, abs=0.005)


def test_delay_and_duration_need_not_be_whole_steps():
    scene = jn.Scene(gravity=(0, 0))
    kind = jn.Particle(speed=100, lifetime=9)
    emitter = scene.add_emitter(
        kind, position=(0, 0), angle=0, spread=0, rate=1000, delay=0.205, duration=0.1
    )
    burst = scene.add_burst(kind, count=1, position=(0, 0), angle=180, spread=0, delay=0.505)
    scene.advance(0.2)
    assert (len(scene.particles), scene.at_rest, scene.particles.emitters) == (0, False, (emitter, burst))
    scene.advance(0.8)
    across = np.sort(scene.particles.positions[:, 0])
    assert len(across) == 101
    assert across[[0, 1, -1]] == pytest.approx([-49.5, 69.55, 79.45], abs=0.01)
    assert emitter.removed
    assert burst.removed


def test_an_emitter_can_be_steered_paused_and_removed():
    scene = jn.Scene(gravity=(0, 0))
    emitter = scene.add_emitter(jn.Particle(lifetime=0.5), rate=600, angle=350)
    emitter.angle, emitter.spread = 10, 0
    scene.step()
    assert directions(scene) == pytest.approx(range(-9, 10, 2), abs=1e-3)
    emitter.rate = 0
    scene.advance(1)
    assert scene.at_rest
    emitter.remove()
    emitter.remove()
    with pytest.raises(jn.RemovedError):
        emitter.rate = 1


def test_a_moved_emitter_leaves_an_unbroken_line():
    scene = jn.Scene()
    scene.add_emitter(STILL, position=(0, 0), rate=6000).position = (100, 0)
    scene.step()
    assert np.sort(scene.particles.positions[:, 0]) == pytest.approx(np.arange(100) + 0.5, abs=0.01)


def test_a_line_is_filled_from_end_to_end():
    scene = jn.Scene()
    scene.add_burst(STILL, count=5000, position=(10, 20), end=(110, 220))
    x, y = scene.particles.positions.T
    assert y == pytest.approx(2 * x, abs=1e-3)
    assert np.quantile(x, [0, 0.5, 1]) == pytest.approx([10, 60, 110], abs=2)


def test_an_emitter_rides_its_body_and_ends_with_it():
    scene = jn.Scene(gravity=(0, 0))
    wheel = scene.add_body(jn.circle(20), position=(100, 100), velocity=(60, 0), angular_velocity=90)
    emitter = scene.add_emitter(STILL, body=wheel, position=(120, 100), angle=0, rate=0)
    scene.advance(1)
    assert (*emitter.position, emitter.angle) == pytest.approx((160, 120, 90), abs=0.01)
    scene.add_burst(jn.Particle(speed=0, inherit=0.5), count=1, body=wheel, position=(160, 120))
    assert scene.particles.velocities[0] == pytest.approx(((60 - 10 * np.pi) / 2, 0), abs=0.01)
    wheel.remove()
    assert emitter.removed
    scene.step()
    assert scene.particles.emitters == ()


def test_the_area_of_art_is_covered_evenly_and_in_its_colours():
    word = jn.text("OX", font_size=120, fill=["red", "blue"])
    scene = jn.Scene()
    scene.add_burst(STILL, count=1500, art=word, position=shapely.box(*word.bounds).centroid.coords[0])
    points, colors = shapely.points(scene.particles.positions), particles_of(scene.frame())[0].colors
    assert shapely.distance(word.outline, points).max() < 1e-3
    assert shapely.multipoints(points).buffer(3.5).covers(word.outline.buffer(-1))
    on_first = shapely.dwithin(word.parts[0].outline, points, 0.01)
    assert (colors[on_first] == (255, 0, 0, 255)).all()
    assert (colors[~on_first] == (0, 0, 255, 255)).all()


@pytest.mark.parametrize("first_scale", [0, 0.5, 1])
def test_an_emitter_keeps_its_place_on_a_body_that_grows(first_scale):
    scene, size = jn.Scene(gravity=(0, 0)), first_scale or 1
    rocket = scene.add_body(jn.rectangle((20, 80)), position=(300, 200), scale=first_scale)
    tail = {"position": (300 - 10 * size, 200 + 40 * size), "end": (300 + 10 * size, 200 + 40 * size)}
    flame = scene.add_emitter(STILL, body=rocket, rate=0, **tail)
    rocket.scale = 2
    scene.step()
    flame.rate = 60_000
    scene.step()
    places = scene.particles.positions
    assert [*places.min(axis=0), *places.max(axis=0)] == pytest.approx([280, 280, 320, 280], abs=0.5)
    flame.position = (300, 120)
    assert flame.position == pytest.approx((300, 120))
    rocket.scale = 1
    assert flame.position == pytest.approx((300, 160))


def test_a_body_that_grows_leaves_no_rings():
    scene = jn.Scene(gravity=(0, 0))
    disc = scene.add_body(jn.circle(25), position=(0, 0))
    scene.add_emitter(STILL, body=disc, art=disc.art, start_on="outline", rate=20_000)
    disc.animate(scale=4, duration=0.25, easing=jn.easing.linear)
    scene.advance(0.25)
    counts, _ = np.histogram(np.hypot(*scene.particles.positions.T), np.arange(26, 99))
    assert counts == pytest.approx(20_000 * 0.25 / 75, rel=0.15)


@pytest.mark.parametrize("count", [300, 2000, 10_000])
@pytest.mark.parametrize("seed", range(3))
def test_particles_on_art_are_even_but_lie_in_no_rows(count, seed):
    scene = jn.Scene(seed=seed)
    scene.add_burst(STILL, count=count, art=jn.rectangle(scene.size))
    cells, _, _ = np.histogram2d(*(scene.particles.positions / scene.size).T, 512, [(0, 1)] * 2)
    # Rows would make one wave as strong as the count. Pure chance gives each about 1, and clumps.
    waves = abs(np.fft.fft2(cells - cells.mean())) ** 2 / count
    assert waves.max() < 25
    assert waves[:3, :3].mean() < 0.3


@pytest.mark.parametrize("alpha", [0, 60, 127, 128, 255])
def test_dust_has_the_colour_of_its_tinted_body(alpha):
    scene = jn.Scene()
    body = scene.add_body(jn.circle(40, fill="blue"), position=(99, 99), tint=(255, 0, 0, alpha))
    shown = jn.Renderer().render(scene.frame())[99, 99].astype(int)
    body.dissolve()
    assert abs(particles_of(scene.frame())[0].colors - shown).max() <= 1


def test_the_outline_of_a_body_includes_its_holes():
    scene = jn.Scene()
    body = scene.add_body(jn.text("B", font_size=150, fill="teal"), position=(200, 100), angle=40, scale=1.5)
    scene.add_burst(STILL, count=1000, art=body.art, body=body, start_on="outline")
    points = shapely.points(scene.particles.positions)
    assert shapely.distance(body.outline.boundary, points).max() < 0.1
    assert shapely.multipoints(points).buffer(3).covers(body.outline.boundary)
    assert abs(particles_of(scene.frame())[0].colors.astype(int) - (0, 128, 128, 255)).max() <= 4


def test_a_pattern_grows_into_its_art():
    cross = jn.polygon([(-50, -5), (50, -5), (50, 5), (5, 5), (5, 30), (-5, 30), (-5, 5), (-50, 5)])
    scene = jn.Scene(gravity=(0, 0))
    scene.add_burst(jn.Particle(pattern=cross, speed=100, lifetime=9), count=400, position=(0, 12.5))
    scene.advance(0.5)
    points = shapely.multipoints(scene.particles.positions)
    assert cross.outline.buffer(0.01).covers(points)
    assert points.buffer(4).covers(cross.outline)


def test_a_sphere_is_densest_at_its_rim():
    scene = jn.Scene()
    scene.add_burst(jn.Particle(pattern="sphere", speed=1), count=2000)
    assert np.median(np.hypot(*scene.particles.velocities.T)) == pytest.approx(np.sqrt(3) / 2, abs=0.02)


def test_a_trail_is_even_and_a_burst_happens_where_and_when_its_parent_dies():
    scene = jn.Scene(gravity=(0, 0))
    fragment = jn.Particle(speed=0, lifetime=9, inherit=0.5)
    rocket = jn.Particle(color="red", speed=1000, lifetime=0.505, trail={STILL: 200}, burst={fragment: 7})
    scene.add_burst(rocket, count=1, position=(0, 0), angle=0, spread=0)
    scene.advance(1)
    trail, burst = particles_of(scene.frame())
    assert np.diff(np.sort(trail.positions[:, 0])) == pytest.approx([5] * 100, abs=0.01)
    assert burst.positions[:, 0] == pytest.approx([505 + 500 * 0.495] * 7, abs=0.01)
    assert (burst.colors == (255, 0, 0, 255)).all()


@pytest.mark.parametrize("lifetime", [1e-4, 0.1])
def test_bursts_nest_even_within_one_step(lifetime):
    kind = STILL
    for _ in range(6):
        kind = jn.Particle(lifetime=lifetime, burst={kind: 3})
    scene = jn.Scene()
    scene.add_burst(kind, count=1)
    scene.advance(1)
    assert len(np.unique(particles_of(scene.frame())[0].serials)) == len(scene.particles) == 3**6


def test_the_dust_of_pale_art_is_pale():
    scene = jn.Scene()
    scene.add_body(jn.circle(40, fill="#ff000020"), position=(99, 99)).dissolve()
    assert 20 < jn.Renderer().render(scene.frame())[80:120, 80:120, 3].mean() < 100


@pytest.mark.parametrize("height", [0.5, 2])
def test_the_dust_of_thin_art_is_not_pale(height):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((1200, height)), position=(400, 99)).dissolve()
    assert jn.Renderer().render(scene.frame())[..., 3].max() > 200


def test_a_dissolved_body_leaves_its_picture_and_its_motion():
    scene = jn.Scene(background="white")
    body = scene.add_body(
        jn.text("R", font_size=200, fill="crimson"), position=(300, 200), angle=20, velocity=(90, 0)
    )
    renderer = jn.Renderer()
    before = renderer.render(scene.frame()).astype(int)
    body.dissolve()
    changed = abs(renderer.render(scene.frame()) - before).max(axis=2) > 100
    assert body.removed
    assert changed.sum() < 0.08 * (before[..., 1] < 128).sum()
    assert scene.particles.velocities.mean(axis=0) == pytest.approx((90, 0), abs=3)
    scene.advance(2)
    assert scene.at_rest


def test_a_body_that_jumps_leaves_no_particles_on_the_way():
    scene = jn.Scene(gravity=(0, 0))
    ship = scene.add_body(jn.circle(10), position=(790, 200))
    scene.add_emitter(jn.Particle(speed=0), body=ship, rate=600)
    ship.position = (10, 200)
    scene.step()
    assert scene.particles.positions[:, 0].tolist() == [10] * 10


def test_what_inherits_all_of_a_fall_stays_with_its_source():
    scene = jn.Scene(step_rate=30)
    ball = scene.add_body(jn.circle(5), position=(0, 0))
    scene.add_emitter(jn.Particle(speed=0, inherit=1, lifetime=9), body=ball, rate=600)
    scene.advance(2)
    assert abs(scene.particles.positions - ball.position).max() < 0.5


def test_between_steps_a_stream_does_not_show_ahead_of_its_source():
    scene = jn.Scene((300, 20), gravity=(0, 0))
    source = scene.add_body(jn.circle(1), position=(0, 10), velocity=(1500, 0), opacity=0)
    scene.add_emitter(jn.Particle(speed=0, size=2, glow=False), body=source, rate=3000)
    scene.advance(0.12)
    assert np.flatnonzero(jn.Renderer().render(scene.frame())[10, :, 3]).max() == pytest.approx(180, abs=2)


@pytest.mark.parametrize("opacity", [0.004, 0.01, 0.05, 0.5])
def test_a_faint_particle_has_the_nearest_level_of_opacity(opacity):
    scene = jn.Scene()
    scene.add_burst(jn.Particle(opacity_over_life=opacity), count=1)
    assert np.ravel(particles_of(scene.frame())[0].colors.view(np.uint8))[3] == round(255 * opacity)
