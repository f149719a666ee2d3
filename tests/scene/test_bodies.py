import math

import numpy as np
import pytest
import shapely
from scenes import boxed, track

import jounce as jn

BOX = jn.rectangle((40, 40))
ELL = jn.polygon([(0, 0), (20, 0), (20, 80), (60, 80), (60, 100), (0, 100)])


def test_values_read_back_as_they_were_written():
    body = jn.Scene().add_body(
        ELL, position=(400.1, 100.7), angle=750, velocity=(0.1, 3), angular_velocity=33.3
    )
    assert (body.position, body.angle) == ((400.1, 100.7), 750)
    assert (body.velocity, body.angular_velocity) == ((0.1, 3), 33.3)
    assert (body.kind, body.density, body.friction, body.restitution) == ("dynamic", 1, 0.5, 0.1)


def test_mass_and_inertia_come_from_the_outline():
    body = jn.Scene().add_body(jn.rectangle((30, 10)), density=2, scale=2)
    assert body.mass == pytest.approx(2400)
    assert body.inertia == pytest.approx(2400 * (60**2 + 20**2) / 12)


def test_art_stays_where_it_was_drawn_and_turns_about_its_position():
    body = jn.Scene().add_body(ELL)
    assert body.position == (30, 50)
    assert body.outline.symmetric_difference(ELL.outline).area < 1e-6
    body.angle = 90
    assert body.outline.bounds == pytest.approx((-20, 20, 80, 80))
    assert body.center_of_mass == pytest.approx(body.outline.centroid.coords[0])
    assert body.collider.symmetric_difference(body.outline).area < 1


def test_parts_keep_their_layout():
    word = jn.text("Hi!")
    whole = jn.Scene().add_body(word, position=(300, 200), angle=30, scale=1.5)
    parts = jn.Scene().add_parts(word, position=(300, 200), angle=30, scale=1.5)
    assert [part.name for part in parts] == ["H", "i", "!"]
    assert shapely.union_all([part.outline for part in parts]).symmetric_difference(whole.outline).area < 0.01


def test_forces_impulses_and_torques_obey_newton():
    scene = jn.Scene(gravity=(0, 0))
    pushed, struck, turned = (scene.add_body(BOX, position=(200 * i, 0)) for i in range(3))
    scene.on("step", lambda _: (pushed.apply_force((0, 1600 * 50)), turned.apply_torque(turned.inertia)))
    struck.apply_impulse((0, 1600 * 10), point=(220, 0))
    scene.advance(61 / 60)
    assert pushed.velocity == pytest.approx((0, 50))
    assert pushed.position == pytest.approx((0, 25))
    assert turned.angular_velocity == pytest.approx(math.degrees(1))
    assert struck.velocity == pytest.approx((0, 10))
    assert struck.angular_velocity == pytest.approx(math.degrees(16000 * 20 / struck.inertia))


def test_gravity_scale_and_fixed_rotation():
    scene = boxed()
    balloon = scene.add_body(BOX, position=(100, 400), gravity_scale=-0.5)
    upright = scene.add_body(BOX, position=(300, 300), angle=30, fixed_rotation=True)
    scene.advance(1)
    assert balloon.position.y == pytest.approx(400 - 245)
    assert upright.angle == 30


def test_a_waiting_word_stays_until_it_is_hit():
    scene = boxed()
    first, second = (scene.add_body(BOX, position=(x, 200), waiting=True) for x in (200, 239))
    far = scene.add_body(BOX, position=(600, 440), waiting=True)
    scene.add_body(jn.circle(5), position=(250, 100), velocity=(0, -2000))
    scene.advance(1)
    assert (first.position, second.position) == ((200, 200), (239, 200))
    scene.advance(5)
    assert not second.waiting
    assert second.position.y > 400
    assert (far.position, far.waiting) == ((600, 440), True)


@pytest.mark.parametrize(
    ("below", "above", "passes"),
    [
        ({}, {}, False),
        ({"group": "a"}, {"group": "a"}, True),
        ({"group": "a"}, {"group": 1}, False),
        ({"sensor": True}, {}, True),
        ({"solid": False}, {}, True),
    ],
)
def test_what_passes_through_what(below, above, passes):
    scene = jn.Scene()
    shelf = scene.add_body(BOX, position=(0, 100), kind="static", **below)
    box = scene.add_body(BOX, position=(0, 0), **above)
    scene.advance(1)
    assert (box.position.y > 100) == passes
    assert shelf.group == below.get("group")


DISTURBANCES = {
    "remove": lambda scene, shelf: shelf.remove(),
    "move": lambda scene, shelf: setattr(shelf, "position", (100, 300)),
    "drop": lambda scene, shelf: setattr(shelf, "kind", "dynamic"),
    "ghost": lambda scene, shelf: setattr(shelf, "solid", False),
    "shrink": lambda scene, shelf: setattr(shelf, "scale", 0.5),
    "grow": lambda scene, shelf: setattr(shelf, "scale", 1.5),
    "lift": lambda scene, shelf: (setattr(shelf, "kind", "kinematic"), setattr(shelf, "velocity", (0, -8))),
    "gravity": lambda scene, shelf: setattr(scene, "gravity", (0, -100)),
    "size": lambda scene, shelf: setattr(scene, "size", (410, 450)),
    "wind": lambda scene, shelf: scene.add_field(jn.Wind((2000, 0))),
    "explosion": lambda scene, shelf: scene.explode((350, 300)),
    "intruder": lambda scene, shelf: scene.add_body(BOX, position=(430, 220), kind="static"),
    "force": lambda scene, shelf: scene.bodies[1].apply_force((0, -1e9)),
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_sleepers_wake_when_they_should(disturbance):
    scene = boxed()
    shelf = scene.add_body(BOX, position=(400, 300), kind="static")
    top = [scene.add_body(BOX, position=(400, y)) for y in (260, 220)][-1]
    scene.advance(2)
    assert top.sleeping
    assert scene.at_rest
    DISTURBANCES[disturbance](scene, shelf)
    assert track(scene, 1, lambda: (top.position - (400, 220)).length).max() > 5


def test_an_explosion_weakens_with_distance():
    scene = jn.Scene(gravity=(0, 0))
    near, far, beyond = (scene.add_body(jn.circle(10), position=(x, 0)) for x in (-60, 160, 211))
    scene.explode((0, 0), speed=400, radius=200)
    assert [*near.velocity, *far.velocity, *beyond.velocity] == pytest.approx(
        [-300, 0, 100, 0, 0, 0], abs=1e-3
    )


def test_wind_blows_within_its_region_and_moves_dense_bodies_less():
    scene = jn.Scene(gravity=(0, 0))
    light, dense, outside = (
        scene.add_body(BOX, position=(0, y), density=d) for y, d in [(0, 1), (99, 4), (999, 1)]
    )
    wind = scene.add_field(jn.Wind((100, 0), strength=2, region=(-500, -500, 500, 500)))
    scene.advance(1)
    assert light.velocity.x == pytest.approx(100 * (1 - math.exp(-2)), rel=0.005)
    assert dense.velocity.x == pytest.approx(100 * (1 - math.exp(-0.5)), rel=0.005)
    assert outside.velocity == (0, 0)
    wind.remove()
    speed = light.velocity
    scene.advance(1)
    assert light.velocity == speed


def test_a_moon_keeps_its_orbit():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_field(jn.Attractor((0, 0), strength=1600, radius=100))
    moon = scene.add_body(jn.circle(3), position=(200, 0), velocity=(0, math.sqrt(400 * 200)))
    assert track(scene, 60, lambda: moon.position.length) == pytest.approx(200, rel=0.005)


def test_arrays_read_and_write_every_body():
    scene = jn.Scene(gravity=(0, 0))
    bodies = [scene.add_body(BOX, position=(100 * i, 0)) for i in range(3)]
    scene.positions += (1, 2)
    scene.angles = [10, 20, 30]
    scene.velocities = np.eye(3, 2) * 60
    scene.angular_velocities = [0, 0, 60]
    scene.step()
    assert scene.positions == pytest.approx(np.array([(2, 2), (101, 3), (201, 2)]))
    assert [body.angle for body in bodies] == pytest.approx([10, 20, 31])
    for bad in ([(1, 2)], [(1, 2), (3, 4), (5, math.nan)], "abc"):
        with pytest.raises((ValueError, TypeError), match="positions"):
            scene.positions = bad
    assert bodies[0].position == pytest.approx((2, 2))
    assert jn.Scene().positions.shape == (0, 2)


def test_queries_see_true_outlines():
    scene = boxed()
    ell = scene.add_body(ELL, kind="static", z_order=1)
    disc = scene.add_body(jn.circle(10), position=(20, 20), kind="static")
    assert (scene.bodies_at((15, 20)), scene.bodies_at((40, 40))) == ([ell, disc], [])
    assert (scene.bodies_in((35, 0, 60, 70)), scene.bodies_in(shapely.Point(50, 75).buffer(6))) == ([], [ell])
    hit = scene.cast_ray((50, 0), (50, 1000))
    assert (hit.body, hit.point, hit.normal, hit.distance) == (ell, (50, 80), (0, -1), 80)
    assert scene.cast_ray((100, 20), (0, 20)).point == pytest.approx((30, 20))
    assert scene.cast_ray((100, 0), (100, 1000)).body is None
    assert scene.cast_ray((100, 0), (200, 0)) is None


def test_frames_are_ordered_interpolated_and_apart_from_the_scene():
    scene = jn.Scene(gravity=(0, 0))
    mover = scene.add_body(ELL, position=(0, 0), velocity=(600, 0), name="mover")
    scene.add_body(BOX, position=(0, 500), name="back", z_order=-1)
    scene.advance(0.025)
    frame = scene.frame()
    mover.remove()
    assert (frame.names, frame.time) == (("back", "mover"), pytest.approx(0.025))
    assert frame.positions[1] == pytest.approx((15, 0))


def test_a_removed_body_says_so():
    scene = jn.Scene()
    body = scene.add_body(BOX, name="crate")
    body.remove()
    body.remove()
    scene.add_body(BOX)
    for use in (
        lambda: body.position,
        lambda: body.outline,
        lambda: body.apply_force((1, 1)),
        lambda: body.z_order,
    ):
        with pytest.raises(jn.RemovedError, match="crate"):
            use()
    with pytest.raises(KeyError, match="crate"):
        scene.body("crate")


@pytest.mark.parametrize(
    "options",
    [
        {"position": (math.nan, 0)},
        {"position": 5},
        {"velocity": (1e300, 0)},
        {"angle": math.inf},
        {"density": 0},
        {"friction": -1},
        {"restitution": 1.5},
        {"kind": "solid"},
        {"opacity": "1"},
        {"group": 1.5},
        {"name": 3},
        {"frction": 1},
    ],
)
def test_a_bad_option_is_named_and_nothing_is_added(options):
    scene = jn.Scene()
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        scene.add_parts(jn.text("ab"), **options)
    assert scene.bodies == ()


@pytest.mark.parametrize(
    "options",
    [{"size": (0, 5)}, {"gravity": 980}, {"background": "blurple"}, {"step_rate": 0}, {"threads": 0}],
)
def test_a_bad_scene_option_is_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        jn.Scene(**options)
