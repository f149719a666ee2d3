"""Layers, one-way platforms, conveyors, contacts, casts and mass."""

import dataclasses
import math
import pickle
import random

import numpy as np
import pytest
import shapely

import jounce as jn

G = 980
MOVERS = {
    "ball": jn.circle(15),
    "box": jn.rectangle((30, 40)),
    "E": jn.text("E", font_size=70),
    "i": jn.text("i", font_size=90),
    "cup": jn.path("M0 0H8V40H42V0H50V48H0Z"),
}


def shelf(art=None, **options):
    """Its top is at y = 0."""
    scene = jn.Scene()
    art = art or jn.rectangle((600, 4))
    scene.add_body(art, position=(0, art.size.y / 2), kind="static", one_way=-90, **options)
    return scene


@pytest.mark.parametrize("name", MOVERS)
@pytest.mark.parametrize(("speed", "size"), [(700, (600, 4)), (5000, (600, 2)), (900, (24, 60))])
def test_it_passes_from_below_and_lands_from_above(name, speed, size):
    scene = shelf(jn.rectangle(size) if name != "cup" or size[0] > 50 else None)
    body = scene.add_body(
        MOVERS[name], position=(0, 130), velocity=(0, -speed), fixed_rotation=True, restitution=0
    )
    scene.advance(0.5)
    assert body.velocity == pytest.approx((0, G / 2 - speed), abs=0.01)
    scene.advance(2 * speed / G + 1)
    assert body.outline.bounds[3] == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize("name", MOVERS)
@pytest.mark.parametrize("short", [-2, 2, 10, 25, 45, 55])
def test_it_lands_only_if_all_of_it_got_clear(name, short):
    scene, art = shelf(), MOVERS[name]
    speed = math.sqrt(2 * G * (100 + art.size.y / 2 - short))
    body = scene.add_body(art, position=(0, 100), velocity=(0, -speed), fixed_rotation=True)
    scene.advance(1.5)
    assert body.velocity.y == pytest.approx(0 if short < 0 else 1.5 * G - speed, abs=0.01)


def test_spinning_letters_land_and_stay_until_they_are_dropped_through():
    scene, chance = shelf(jn.rectangle((4000, 6))), random.Random(1)
    letters = scene.add_parts(jn.text("Sphinx&Co", font_size=60, letter_spacing=60), position=(0, 100))
    for letter in letters:
        letter.velocity, letter.angular_velocity = (0, -chance.uniform(700, 1500)), chance.uniform(-400, 400)
    scene.advance(7)
    assert max(letter.outline.bounds[3] for letter in letters) < 0.5
    letters[0].drop_through = True
    scene.step()
    letters[0].drop_through = False
    scene.advance(1)
    assert [letter.position.y > 100 for letter in letters] == [True] + [False] * 8


def test_a_platform_that_rises_carries_and_its_side_turns_with_it():
    scene = jn.Scene()
    lift = scene.add_body(jn.rectangle((6, 200)), position=(0, 3), angle=90, kind="kinematic", one_way=180)
    box = scene.add_body(jn.rectangle((20, 20)), position=(0, -30))
    lift.velocity = (0, -100)
    scene.advance(2)
    assert box.position.y == pytest.approx(-210, abs=0.3)
    assert (scene.cast_ray((50, 0), (50, -400)), scene.cast_ray((50, -400), (50, 0)).body) == (None, lift)


@pytest.mark.parametrize(
    ("friction", "speed", "is_jointed"), [(0.5, 300, False), (0.1, -80, False), (0.3, 200, True)]
)
def test_a_box_reaches_a_belts_speed_at_the_rate_that_friction_gives(friction, speed, is_jointed):
    scene = jn.Scene()
    scene.add_body(
        jn.rectangle((3000, 20)), position=(0, 10), kind="static", surface_speed=speed, friction=friction
    )
    box = scene.add_body(jn.rectangle((60, 20)), position=(0, -10), friction=friction)
    if is_jointed:
        scene.add_joint(jn.Weld(box, scene.add_body(jn.circle(4), position=(0, -24))))
    scene.advance(0.5)
    assert box.velocity.x == pytest.approx(math.copysign(friction * G / 2, speed), rel=0.01)
    scene.advance(1)
    assert box.velocity == pytest.approx((speed, 0), abs=0.1)


def test_the_ground_stops_a_puck_as_coulomb_says_and_holds_it_against_a_weak_spring():
    scene = jn.Scene(gravity=(0, 0), sleep=False)
    puck = scene.add_body(jn.circle(10), position=(0, 0), velocity=(180, 240), ground_friction=200, mass=1)
    scene.advance(2)
    assert (puck.position, puck.velocity) == (pytest.approx((135, 180), rel=0.005), (0, 0))
    place = puck.position
    scene.add_joint(jn.Spring(puck, anchor_b=place + jn.Vec2(100, 0), length=0, stiffness=1.9))
    scene.advance(5)
    assert puck.position == pytest.approx(place, abs=1e-3)


@pytest.mark.parametrize("slope", [0, 10, 25])
@pytest.mark.parametrize("seconds", [0.4, 3])
def test_a_slope_bears_a_block(slope, seconds):
    scene = jn.Scene()
    ramp = scene.add_body(jn.rectangle((600, 20)), position=(0, 0), angle=slope, kind="static", friction=0.8)
    normal = jn.Vec2.from_polar(1, slope - 90)
    block = scene.add_body(jn.rectangle((60, 30)), position=normal * 25, angle=slope, mass=2, friction=0.8)
    scene.advance(seconds)
    [contact], [opposite] = block.contacts, ramp.contacts
    assert (contact.other, contact.normal) == (ramp, pytest.approx(normal, abs=1e-3))
    along = contact.force.dot(normal), contact.force.cross(normal)
    assert along == pytest.approx(jn.Vec2.from_polar(2 * G, slope), rel=0.01, abs=0.1)
    assert contact.point.x == pytest.approx(block.position.x, abs=0.1)
    assert (opposite.other, opposite.force) == (block, -contact.force)
    block.position += (0, -1)
    assert block.contacts == []


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
@pytest.mark.parametrize("art", ["ball", "box"])
def test_a_collision_tells_its_impulse(restitution, art):
    scene, hits = jn.Scene(gravity=(0, 0)), []
    for x, mass in (0, 2), (100, 6):
        scene.add_body(
            MOVERS[art], position=(x, 0), velocity=(300 - 3 * x, 0), mass=mass, restitution=restitution
        )
    scene.on("collision", hits.append)
    scene.advance(0.5)
    assert [hit.impulse for hit in hits] == pytest.approx([(1 + restitution) * 1.5 * 300], rel=0.01)
    assert hits[0] == dataclasses.replace(hits[0], impulse=0)


@pytest.mark.parametrize(
    ("first", "second", "meet"),
    [
        ({"layer": "a"}, {"layer": "b"}, True),
        ({"layer": "a", "hits": "b"}, {"layer": "b", "hits": ["a", "c"]}, True),
        ({"layer": "a", "hits": "b"}, {"layer": "b", "hits": "b"}, False),
        ({"hits": ["b"]}, {}, False),
        ({"hits": ["b", None]}, {}, True),
        ({"hits": []}, {"layer": "b"}, False),
    ],
)
def test_two_meet_if_each_hits_the_others_layer_and_walls_stop_all(first, second, meet):
    scene = jn.Scene()
    scene.add_walls()
    scene.add_body(jn.rectangle((90, 40)), position=(100, 430), **first)
    upper = scene.add_body(jn.rectangle((40, 40)), position=(100, 300), **second)
    scene = pickle.loads(pickle.dumps(scene))
    scene.advance(2)
    assert scene.positions[:, 1] == pytest.approx([430, 390 if meet else 430], abs=0.2)
    assert upper.layer == second.get("layer")


def test_queries_and_particles_pick_layers():
    scene = jn.Scene(gravity=(0, 0))
    glass, rock = (
        scene.add_body(jn.rectangle((10, 200)), position=(x, 0), kind="static", layer=layer)
        for x, layer in [(50, "glass"), (100, "rock")]
    )
    assert [scene.cast_ray((0, 0), (200, 0), hits=hits).body for hits in (None, "rock")] == [glass, rock]
    assert scene.cast_shape(jn.circle(5), (0, 0), (200, 0), hits=["rock"]).distance == pytest.approx(
        90, abs=0.02
    )
    assert (scene.bodies_in((0, 0, 200, 9), hits="glass"), scene.bodies_at((50, 0), hits="rock")) == (
        [glass],
        [],
    )
    spark = jn.Particle(speed=200, lifetime=9, collision="bounce", restitution=0, hits="rock")
    scene.add_burst(spark, count=1, position=(0, 0), angle=0, spread=0)
    scene.advance(1)
    assert scene.particles.positions[0, 0] == pytest.approx(95, abs=0.1)


@pytest.mark.parametrize("seed", range(40))
def test_a_cast_shape_stops_where_shapely_says_that_it_first_touches(seed):
    chance, scene = random.Random(seed), jn.Scene()
    fixed, art = (chance.choice(list(MOVERS.values())) for _ in range(2))
    target = scene.add_body(fixed, position=(0, 0), angle=chance.uniform(0, 360), scale=2)
    start, angle = jn.Vec2.from_polar(200, chance.uniform(0, 360)), chance.uniform(0, 360)
    way = (-start).rotated(chance.uniform(-20, 20)) * 2
    hit = scene.cast_shape(art, start, start + way, angle=angle)
    moving, solid = scene.add_body(art, position=start, angle=angle).collider, target.collider

    def gap(distance):
        return shapely.affinity.translate(moving, *way.normalized() * distance).buffer(-0.03).distance(solid)

    assert min(map(gap, np.linspace(0, hit.distance if hit else 400, 60))) > 0
    if hit:
        assert max(gap(hit.distance), solid.distance(shapely.Point(hit.point))) < 0.2
        assert hit.normal.dot(way) < 0


def test_a_body_that_stands_can_cast_its_own_art():
    scene = jn.Scene()
    scene.add_walls()
    player = scene.add_body(jn.rectangle((20, 40)), position=(100, 430))
    scene.advance(1)
    down, right, up = (
        scene.cast_shape(player.art, player.position, player.position + way)
        for way in [(0, 5), (900, 0), (0, -90)]
    )
    assert (down.body, down.distance, down.normal, up) == (None, 0, (0, -1), None)
    assert right.distance == pytest.approx(690, abs=0.05)


def test_a_loaded_disc_swings_as_a_compound_pendulum():
    scene = jn.Scene()
    disc = scene.add_body(jn.circle(40), position=(0, 0), mass=3, data={"lives": 3})
    disc.center_of_mass, disc.inertia = jn.Vec2.from_polar(20, 87), 900
    assert (disc.position, disc.mass, disc.inertia, disc.data) == (
        (0, 0),
        pytest.approx(3),
        pytest.approx(900),
        {"lives": 3},
    )
    scene.add_joint(jn.Hinge(disc))
    scene.advance(math.pi * math.sqrt((900 + 3 * 400) / (3 * G * 20)))
    assert disc.angle == pytest.approx(6, rel=0.01)


def test_a_loaded_disc_rolls_until_its_load_is_below():
    scene = jn.Scene()
    scene.add_walls()
    disc = scene.add_body(jn.circle(40), position=(300, 410), angular_drag=2)
    disc.center_of_mass = (325, 410)
    scene.advance(12)
    assert (disc.angle, *disc.position) == pytest.approx((90, 300 + 20 * math.pi, 410), abs=1.5)


def test_queries_use_up_no_layers():
    scene = jn.Scene()
    assert not any(scene.bodies_at((0, 0), hits=f"team {number}") for number in range(100))
    body = scene.add_body(jn.circle(5), position=(0, 0), layer="team 99")
    assert scene.bodies_at((0, 0), hits=["team 98", "team 99"]) == [body]


@pytest.mark.parametrize("name", MOVERS)
@pytest.mark.parametrize("angle", [20, 130])
def test_a_floor_holds_the_least_inertia_and_less_is_refused(name, angle):
    scene = jn.Scene()
    scene.add_walls()
    body = scene.add_body(MOVERS[name], position=(400, 300), angle=angle, mass=2)
    body.inertia = least = body.inertia * 0.0101
    with pytest.raises(ValueError, match="1% of what this shape"):
        body.inertia = least / 2
    scene.advance(2)
    assert (body.inertia, body.outline.bounds[3]) == (pytest.approx(least), pytest.approx(450, abs=1))


def test_fragments_share_a_set_mass():
    body = jn.Scene().add_body(MOVERS["cup"], position=(0, 0), mass=2)
    body.center_of_mass, body.scale = (10, 0), 2
    assert sum(fragment.mass for fragment in body.shatter()) == pytest.approx(8, rel=0.01)


def test_a_standing_body_stays_with_a_taller_picture_and_rises_for_taller_art():
    scene = shelf()
    drawn, raised = (scene.add_body(MOVERS["box"], position=(x, -20)) for x in (-99, 99))
    scene.advance(0.3)
    drawn.picture = raised.art = jn.rectangle((30, 60))
    scene.advance(1)
    assert (drawn.position.y, raised.position.y) == pytest.approx((-20, -30), abs=0.2)


@pytest.mark.parametrize("step_rate", [30, 60, 240])
@pytest.mark.parametrize("acceleration", [(0, -490), (0, 490), (400, 0), (-200, -3000)])
def test_a_lift_bears_the_apparent_weight_of_a_stack(step_rate, acceleration):
    scene, acceleration = jn.Scene(step_rate=step_rate), jn.Vec2(*acceleration)
    lift = scene.add_body(jn.rectangle((300, 10)), position=(0, 0), kind="kinematic", friction=1)
    low, _ = (scene.add_body(jn.rectangle((60, 10)), position=(0, y), mass=1, friction=1) for y in (-10, -20))
    scene.advance(0.2)
    lift.animate(position=acceleration * 2, duration=2, easing=jn.easing.in_quad)
    scene.advance(1)
    [floor] = (each for each in low.contacts if each.other is lift)
    assert floor.force == pytest.approx(tuple((acceleration - (0, G)) * 2), abs=10)
    assert low.position - lift.position == pytest.approx((0, -10), abs=0.5)


@pytest.mark.parametrize("speeds", [[600], [300, 600], [90, 0, 90], [50, 100, 150, 200]])
def test_a_bat_that_speeds_up_hits_no_harder_than_it_moves(speeds):
    scene = jn.Scene(gravity=(0, 0))
    bat = scene.add_body(jn.rectangle((10, 60)), position=(0, 0), kind="kinematic", restitution=0)
    ball = scene.add_body(jn.circle(10), position=(15, 0), restitution=0)
    for speed in speeds + speeds[-1:] * 10:
        bat.velocity = (speed, 0)
        scene.step()
    assert ball.velocity.x == pytest.approx(max(speeds), rel=0.01)


@pytest.mark.parametrize("art", [jn.circle(20), jn.text("O"), jn.rectangle((20, 40))])
def test_a_shape_is_cast_along_tiles_as_far_as_a_step(art):
    scene = jn.Scene()
    for place in [*((32 * column, 416) for column in range(12)), (336, 384)]:
        scene.add_body(jn.rectangle((32, 32)), position=place, kind="static")
    step = scene.bodies[-1]
    player = scene.add_body(art, position=(100, 400 - art.size.y / 2), fixed_rotation=True)
    scene.advance(1)
    y = player.position.y
    player.remove()
    assert {scene.cast_shape(art, (x, y), (x + 250, y)).body for x in range(100, 164)} == {step}
    assert {scene.cast_shape(art, (x, y), (x - 60, y)) for x in range(100, 164)} == {None}


def test_new_art_that_stays_in_touch_raises_no_event():
    scene, log = jn.Scene(), []
    scene.add_walls()
    scene.add_body(jn.rectangle((100, 100)), position=(400, 400), kind="static", sensor=True)
    player = scene.add_body(jn.rectangle((24, 40)), position=(400, 430))
    scene.advance(1)
    for event in ("enter", "leave", "collision", "separation"):
        scene.on(event, log.append)
    player.art = jn.circle(20)
    scene.advance(0.5)
    assert log == []
    assert player.position == pytest.approx((400, 430), abs=0.05)


@pytest.mark.parametrize("is_held", [False, True])
def test_a_wall_that_is_of_one_body_with_the_floor_is_hit_once(is_held):
    scene, log = jn.Scene(), []
    level = jn.polygon([(0, 400), (500, 400), (500, 200), (520, 200), (520, 420), (0, 420)])
    scene.add_body(level, kind="static", restitution=0)
    ball = scene.add_body(jn.circle(10), position=(100, 390), friction=0, restitution=0)
    scene.advance(0.1)
    if is_held:
        scene.on("step", lambda _: setattr(ball, "velocity", (600, ball.velocity.y)))
    ball.velocity = 600, 0
    scene.on("collision", lambda event: log.append(event.speed))
    scene.advance(1)
    assert log == [pytest.approx(600, abs=1)]


def test_a_block_that_starts_slowly_down_a_slope_stays_awake():
    scene = jn.Scene(gravity=jn.Vec2.from_polar(980, 89.9))
    scene.add_walls(friction=0)
    block = scene.add_body(jn.rectangle((40, 20)), position=(100, 440))
    scene.advance(5)
    assert block.position.x - 100 == pytest.approx(scene.gravity.x * 25 / 2, rel=0.02)


@pytest.mark.parametrize(
    "art", [jn.ellipse((24, 16.8)), jn.text("O", font_size=36), jn.text("S", font_size=36)]
)
def test_a_curved_body_that_hops_in_a_one_way_bowl_stays_in_it(art):
    bowl = jn.path("M50 130Q250 290 450 130", fill=None, stroke="black", stroke_width=8)
    for x, y, angle in np.random.default_rng(0).uniform((150, -200, 0), (350, 50, 360), (30, 3)):
        scene = jn.Scene()
        scene.add_body(bowl, kind="static", one_way=-90)
        body = scene.add_body(art, position=(x, y), angle=angle)
        scene.advance(3)
        assert body.position.y < 210
        scene.advance(5)
        body.drop_through = True
        scene.step()
        body.drop_through = False
        scene.advance(1)
        assert body.position.y > 300


@pytest.mark.parametrize("art", [jn.rectangle((20, 40), corner_radius=10), jn.ellipse((24, 40))])
def test_a_cast_finds_the_curved_ground_under_a_curved_player(art):
    scene = jn.Scene(gravity=(0, 2000))
    scene.add_body(jn.path("M-400 100C-200 100 -200 0 0 0S200 100 400 100V300H-400Z"), kind="static")
    player = scene.add_body(art, position=(-300, -20), fixed_rotation=True, friction=0)
    scene.advance(0.5)
    for _ in range(500):
        player.velocity = (60, player.velocity.y)
        scene.step()
        assert scene.cast_shape(art, player.position, player.position + jn.Vec2(0, 5))


@pytest.mark.parametrize(("count", "density"), [(3, 0.2), (3, 0.3), (6, 0.5)])
@pytest.mark.parametrize("speed", [250, 400])
def test_a_player_who_is_driven_against_a_row_of_crates_stops(count, density, speed):
    scene = jn.Scene((400, 200))
    scene.add_walls()
    for number in range(count):
        scene.add_body(jn.rectangle((32, 32)), position=(382 - 33 * number, 184), density=density)
    player = scene.add_body(jn.rectangle((32, 60)), position=(370 - 33 * count, 170), fixed_rotation=True)
    for _ in range(180):
        player.velocity = (speed, player.velocity.y)
        scene.step()
    assert player.position.x == pytest.approx(384 - 32 * count, abs=1)
