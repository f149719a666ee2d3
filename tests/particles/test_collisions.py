import numpy as np
import pytest
import shapely

import jounce as jn


def inside(scene, bodies):
    x, y = scene.particles.positions.T
    return sum(shapely.contains_xy(body.collider.buffer(-0.01), x, y).sum() for body in bodies)


@pytest.mark.parametrize("restitution", [0.5, 1])
def test_a_bounce_returns_the_square_of_the_restitution_of_the_height(restitution):
    scene = jn.Scene()
    scene.add_walls()
    kind = jn.Particle(speed=0, lifetime=9, collision="bounce", restitution=restitution)
    scene.add_burst(kind, count=1, position=(100, 150))
    scene.advance(0.8)
    heights = []
    for _ in range(400):
        scene.step()
        heights.append(450 - scene.particles.positions[0, 1])
    assert max(heights) == pytest.approx(300 * restitution**2, rel=0.005)


def test_a_particle_slides_to_rest_as_coulomb_says():
    scene = jn.Scene()
    scene.add_walls()
    kind = jn.Particle(speed=300, lifetime=9, collision="bounce", restitution=0, friction=0.25)
    scene.add_burst(kind, count=1, position=(100, 449.98), angle=0, spread=0)
    scene.advance(2)
    assert scene.particles.positions[0] == pytest.approx((100 + 300**2 / (2 * 0.25 * 980), 450), abs=1)
    assert not scene.particles.velocities.any()


@pytest.mark.parametrize("angle", [0, 27])
def test_nothing_gets_out_of_a_box_with_walls_two_pixels_thick(angle):
    scene = jn.Scene()
    box = jn.path("M0 0H204V204H0Z M2 2H202V202H2Z", fill_rule="evenodd")
    scene.add_body(box, position=(0, 0), angle=angle, kind="static")
    kind = jn.Particle(
        speed=jn.Between(0, 30_000), lifetime=9, collision="bounce", restitution=0.8, flutter=30
    )
    scene.add_burst(kind, count=2000, position=(0, 0))
    scene.advance(3)
    assert len(scene.particles) == 2000
    assert max(max(map(abs, jn.Vec2(*each).rotated(-angle))) for each in scene.particles.positions) < 100


def test_none_ends_up_inside_tumbling_letters_or_beyond_the_walls():
    scene = jn.Scene(size=(400, 300))
    scene.add_walls()
    letters = scene.add_parts(jn.text("SWaB&", font_size=90), position=(200, 120), angular_velocity=400)
    rain = jn.Particle(speed=jn.Between(0, 900), lifetime=9, collision="bounce")
    scene.add_emitter(rain, position=(0, 0), end=(400, 200), rate=1500)
    for _ in range(120):
        scene.step()
        x, y = scene.particles.positions.T
        assert inside(scene, letters) == 0
        assert 0 <= x.min() <= x.max() <= 400
        assert y.max() <= 300
    assert len(scene.particles) > 0.9 * 3000  # Some are crushed.


def test_a_fast_thin_paddle_bats_particles_and_never_pushes_them_through_a_wall():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.rectangle((2, 400)), position=(0, 0), kind="kinematic", velocity=(1200, 0))
    scene.add_body(jn.rectangle((2, 400)), position=(305, 0), kind="static")
    kind = jn.Particle(speed=0, lifetime=9, collision="bounce", restitution=0.5)
    scene.add_burst(kind, count=200, position=(10, -50), end=(50, 50))
    scene.advance(0.05)
    assert scene.particles.velocities[:, 0] == pytest.approx([1800] * 200, rel=1e-3)
    for _ in range(30):
        scene.step()
        assert (scene.particles.positions[:, 0] < 304).all()


def test_a_body_that_is_put_on_top_of_particles_pushes_them_out():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_burst(jn.Particle(speed=0, lifetime=9, collision="bounce"), count=500, art=jn.circle(60))
    body = scene.add_body(jn.text("G", font_size=150), position=scene.size / 2, kind="static")
    assert inside(scene, [body]) > 100
    scene.step()
    assert (inside(scene, [body]), len(scene.particles)) == (0, 500)


def test_a_particle_dies_and_bursts_on_the_true_outline():
    scene = jn.Scene()
    cup = scene.add_body(jn.text("U", font_size=200), position=(200, 300), kind="static")
    mark = jn.Particle(speed=0, lifetime=9, gravity_scale=0)
    drop = jn.Particle(speed=0, lifetime=9, collision="die", burst={mark: 1})
    scene.add_burst(drop, count=300, position=(145, 0), end=(255, 0))
    scene.advance(1.5)
    assert len(scene.particles) == 300
    assert shapely.distance(cup.outline.boundary, shapely.points(scene.particles.positions)).max() < 0.6
    assert np.ptp(scene.particles.positions[:, 1]) > 90  # Some fell into the cup.


def test_sensors_and_scenery_stop_nothing():
    scene = jn.Scene()
    scene.add_body(jn.circle(50), position=(0, 100), kind="static", sensor=True)
    scene.add_body(jn.circle(50), position=(0, 250), kind="static", solid=False)
    scene.add_burst(jn.Particle(speed=0, lifetime=9, collision="die"), count=1, position=(0, 0))
    scene.advance(1)
    assert scene.particles.positions[0] == pytest.approx((0, 490), abs=0.05)


@pytest.mark.parametrize(
    "change", [{"position": (400, 0)}, {"position": (20, 0)}, {"angle": 700}, {"scale": 0.4, "duration": 0.1}]
)
@pytest.mark.parametrize("tip", [(0, 90), (50, 240)])
def test_a_thin_vessel_takes_along_what_lies_in_its_sharp_corner(change, tip):
    scene = jn.Scene()
    corners = [tip, (70, -70), (-70, -70)]
    vessel = scene.add_body(jn.polygon(corners, fill=None, stroke="gray", stroke_width=2), kind="kinematic")
    scene.add_burst(jn.Particle(collision="bounce", lifetime=99), count=100, position=(0, 0))
    scene.advance(2)
    vessel.animate(**{"duration": 2, **change})
    scene.advance(2.5)
    assert shapely.contains_xy(vessel.collider.convex_hull, *scene.particles.positions.T).sum() == 100
