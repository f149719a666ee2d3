"""Soft bodies against each other, and against all else."""

import random
import string

import numpy as np
import pytest
import shapely
from machines.softness import deepest_overlap, whole_energy

import jounce as jn


def boxed(size=(600, 400), **options):
    scene = jn.Scene(size, **options)
    scene.add_walls()
    return scene


def rest(scene, seconds):
    end = scene.time + seconds
    while not scene.at_rest and scene.time < end:
        scene.step()
    return scene.at_rest


def shared(scene):
    """In per cent of their area."""
    outlines = [body.outline for body in scene.bodies]
    return 100 * (1 - shapely.union_all(outlines).area / shapely.area(outlines).sum())


def test_a_pile_of_letters_keeps_their_areas_and_comes_to_rest():
    scene, dice = boxed((1280, 720), threads=1), random.Random(3)
    arts = [jn.text(letter, font_size=100) for letter in string.ascii_uppercase]
    for i in range(100):
        place = 70 + 125 * (i % 10), 650 - 125 * (i // 10)
        scene.add_body(dice.choice(arts), position=place, angle=dice.uniform(0, 360), softness=0.5)
    assert rest(scene, 15)
    outlines = [body.outline for body in scene.bodies]
    assert shapely.area(outlines) / [body.art.outline.area for body in scene.bodies] == pytest.approx(
        1, abs=0.03
    )
    assert shared(scene) < 0.5
    assert deepest_overlap(outlines, np.ones((100, 100), bool))[0] < 2
    scene.advance(0.2)
    assert all(body.sleeping for body in scene.bodies)


@pytest.mark.parametrize("seed", range(12))
def test_thrown_hard_at_a_thin_wall_it_does_not_pass(seed):
    scene, dice = jn.Scene(gravity=(0, 0)), random.Random(seed)
    scene.add_body(jn.rectangle((2, 20_000)), position=(400, 0), kind="static")
    art = dice.choice(
        [jn.circle(8), jn.rectangle((80, 4)), *jn.text("WiS", font_size=dice.choice([30, 100])).parts]
    )
    body = scene.add_body(
        art,
        position=(dice.uniform(100, 300), 0),
        angle=dice.uniform(0, 360),
        velocity=jn.Vec2.from_polar(5000, dice.uniform(-45, 45)),
        softness=dice.choice([0.1, 0.5, 1]),
    )
    for _ in range(30):
        scene.step()
        assert body.collider.bounds[2] < 399.5
    assert body.velocity.x <= 0


@pytest.mark.parametrize("softness", [0, 0.5])
def test_a_collision_keeps_momentum_and_gains_no_energy(softness):
    scene = jn.Scene(gravity=(0, 0))
    a = scene.add_body(jn.text("K", font_size=100), position=(200, 200), velocity=(600, 0), softness=0.5)
    b = scene.add_body(jn.circle(20), position=(400, 215), softness=softness)
    energy = whole_energy(scene)
    scene.advance(1)
    assert b.velocity.x > 100
    assert tuple(a.velocity * a.mass + b.velocity * b.mass) == pytest.approx(
        (600 * a.mass, 0), abs=0.1 * a.mass
    )
    assert whole_energy(scene) < energy


@pytest.mark.parametrize(("friction", "slides"), [(0.2, True), (0.6, False)])
def test_on_a_slope_it_obeys_coulomb(friction, slides):
    scene = jn.Scene((5000, 400), gravity=jn.Vec2.from_polar(980, 70))
    scene.add_walls(friction=friction)
    block = scene.add_body(jn.rectangle((100, 40)), position=(200, 380), softness=0.4, friction=friction)
    scene.advance(2)
    theory = scene.gravity.x - friction * scene.gravity.y
    assert block.velocity.x == pytest.approx(2 * theory * slides, rel=0.03, abs=0.01)
    assert block.sleeping != slides


def test_its_arms_meet_each_other():
    scene = jn.Scene(gravity=(0, 0))
    tongs = jn.path("M0 0H200V20H20V40H200V60H0Z")
    body, hands = scene.add_body(tongs, softness=0.5), [jn.Pointer(scene), jn.Pointer(scene)]
    for hand, y in zip(hands, [10, 50], strict=True):
        hand.press((190, y))
        hand.move((190, 30))
    scene.advance(1)
    assert body.collider.area == pytest.approx(tongs.outline.area, rel=0.01)
    assert (body.collider & shapely.box(180, 0, 195, 60)).bounds[1] > 8


@pytest.mark.parametrize("density", [0.05, 1, 20])
def test_it_bears_a_rigid_body_and_reports_the_weight(density):
    scene = boxed()
    bed = scene.add_body(jn.rectangle((200, 60)), position=(300, 370), softness=0.4)
    load = scene.add_body(jn.rectangle((60, 30)), position=(300, 300), density=density)
    assert rest(scene, 8)
    assert shared(scene) < 0.2
    assert {contact.other for contact in load.contacts} == {bed}
    assert sum(contact.force.y for contact in load.contacts) == pytest.approx(-980 * load.mass, rel=0.02)
    on_floor = sum(contact.force.y for contact in bed.contacts if contact.other is None)
    assert on_floor == pytest.approx(-980 * (load.mass + bed.mass), rel=0.02)


def test_it_wakes_when_it_is_hit_and_when_its_shelf_goes():
    scene = boxed()
    shelf = scene.add_body(jn.rectangle((300, 10)), position=(300, 205), kind="static")
    jelly = scene.add_body(jn.rectangle((80, 40)), position=(300, 180), softness=0.7)
    scene.advance(3)
    assert jelly.sleeping
    ball = scene.add_body(jn.rectangle((20, 20)), position=(300, 100))
    scene.advance(0.4)
    assert not jelly.sleeping
    scene.advance(5)
    assert jelly.sleeping
    assert ball.sleeping
    shelf.remove()
    scene.advance(3)
    assert jelly.position.y > 350
    assert ball.position.y > 330


def test_it_raises_events():
    scene, heard = boxed(), []
    jelly = scene.add_body(jn.circle(30), position=(300, 174), softness=0.3)
    gate = scene.add_body(jn.rectangle((200, 10)), position=(300, 260), kind="static", sensor=True)
    for kind in ("collision", "separation", "enter", "leave"):
        scene.on(kind, lambda event, kind=kind: heard.append((kind, event)))
    scene.advance(0.8)
    assert [kind for kind, _ in heard] == ["enter", "leave", "collision", "separation"]
    hit = heard[2][1]
    assert (heard[0][1].a, hit.a, hit.b) == (gate, jelly, None)
    assert hit.speed == pytest.approx((2 * 980 * 196) ** 0.5, rel=0.02)
    assert (*hit.point, *hit.normal) == pytest.approx((300, 400, 0, 1), abs=5)


@pytest.mark.parametrize("count", [2, 12])
def test_bodies_that_are_put_in_one_spot_come_apart(count):
    scene = boxed((1000, 400))
    for index in range(count):
        scene.add_body(jn.text("OX"[index % 2], font_size=80), position=(500, 200), softness=0.5)
    scene.advance(6)
    assert shared(scene) < 0.5


def test_it_passes_up_through_a_one_way_platform_and_rides_it_as_a_belt():
    scene = boxed((2000, 400))
    scene.add_body(
        jn.rectangle((1900, 10)), position=(1000, 205), kind="static", one_way=-90, surface_speed=100
    )
    jelly = scene.add_body(jn.rectangle((60, 40)), position=(300, 300), velocity=(0, -600), softness=0.5)
    scene.advance(4)
    assert jelly.outline.bounds[3] == pytest.approx(200, abs=0.5)
    assert jelly.velocity.x == pytest.approx(100, abs=2)


def test_particles_and_rays_meet_its_bent_outline():
    scene = boxed()
    jelly = scene.add_body(jn.rectangle((200, 200)), position=(300, 300), softness=1)
    assert rest(scene, 10)
    top = (jelly.outline & shapely.box(299, 0, 301, 400)).bounds[1]
    assert top > 205
    assert scene.cast_ray((300, 0), (300, 400)).point.y == pytest.approx(top, abs=0.3)
    dot = jn.Particle(speed=0, lifetime=10, collision="bounce", restitution=0)
    scene.add_burst(dot, position=(300, 100), count=1)
    scene.advance(2)
    assert scene.particles.positions[0, 1] == pytest.approx(top, abs=1)


def test_it_floats_as_archimedes_says_and_a_heavy_one_rests_on_the_bottom():
    scene = boxed((400, 300))
    scene.add_liquid(jn.rectangle((400, 120)), position=(200, 240), drop_size=5)
    raft = scene.add_body(jn.rectangle((120, 40)), position=(100, 155), density=0.5, softness=0.5)
    stone = scene.add_body(jn.rectangle((60, 40)), position=(300, 155), density=3, softness=0.5)
    scene.advance(8)
    assert raft.position.y == pytest.approx(180 - (2400 + 2400) / 400, abs=3)
    assert stone.outline.bounds[3] == pytest.approx(300, abs=0.5)


def test_a_soft_cup_holds_water():
    scene = boxed((400, 300))
    cup = scene.add_body(jn.path("M100 180H125V275H275V180H300V300H100Z"), softness=0.3)
    water = scene.add_liquid(jn.rectangle((150, 60)), position=(200, 245), drop_size=5)
    scene.advance(4)
    x, y = water.positions.T
    assert not shapely.contains_xy(cup.outline.buffer(-1), x, y).any()
    assert shapely.contains_xy(cup.outline.convex_hull, x, y).all()
    assert y.mean() == pytest.approx(245, abs=2)


@pytest.mark.parametrize("art", [jn.rectangle((50, 50)), jn.circle(25)])
@pytest.mark.parametrize("depth", [1, 4, 7, 10, 14, 18, 26, 45])
def test_put_into_a_platform_it_comes_out_on_top(art, depth):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((600, 100)), position=(400, 350), kind="static")
    jelly = scene.add_body(art, position=(400, 275 + depth), softness=0.7)
    scene.advance(2)
    assert jelly.outline.bounds[3] == pytest.approx(300, abs=1)


def test_enlarged_where_it_lies_it_does_not_sink_in():
    scene = jn.Scene()
    scene.add_body(jn.rectangle((600, 100)), position=(400, 350), kind="static")
    jelly = scene.add_body(jn.circle(30), position=(400, 270), softness=0.5)
    scene.advance(1)
    jelly.scale = 1.3
    scene.advance(2)
    assert jelly.outline.bounds[3] == pytest.approx(300, abs=1)


@pytest.mark.parametrize("softness", [0.1, 0.5])
def test_it_does_not_press_a_small_ball_into_the_floor(softness):
    scene = boxed()
    ball = scene.add_body(jn.circle(4), position=(300, 396))
    scene.add_body(jn.rectangle((200, 100)), position=(300, 292), softness=softness)
    scene.advance(1)
    assert ball.position.y == pytest.approx(396, abs=0.5)


@pytest.mark.parametrize("softness", [0.2, 0.6])
@pytest.mark.parametrize("side", [40, 150])
def test_the_shortest_tap_drops_jelly_through_a_platform(softness, side):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((300, 8)), position=(200, 204), kind="static", one_way=-90)
    jelly = scene.add_body(jn.rectangle((side, side)), position=(200, 200 - side / 2), softness=softness)
    scene.advance(2)
    assert jelly.position.y < 200
    jelly.drop_through = True
    scene.step()
    jelly.drop_through = False
    scene.advance(1)
    assert jelly.position.y > 400


@pytest.mark.parametrize(("scale", "seconds"), [(1.03, 0.01), (1.1, 0.5)])
def test_jelly_that_grows_a_little_stays_on_its_platform(scale, seconds):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((2000, 8)), position=(400, 404), kind="static", one_way=-90)
    jelly = scene.add_body(jn.circle(50), position=(400, 350), softness=0.3)
    scene.advance(1)
    jelly.animate(scale=scale, duration=seconds)
    scene.advance(1.5)
    assert jelly.position.y < 400


@pytest.mark.parametrize(("floor", "box"), [(0.1, 0), (0.5, 0), (0, 0.1)])
def test_a_square_corner_does_not_trip_in_the_middle_of_a_floor(floor, box):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((300, 40)), position=(150, 40), kind="static", softness=floor, friction=0)
    slider = scene.add_body(jn.rectangle((40, 20)), position=(50, 10), softness=box, friction=0)
    scene.advance(0.3)
    slider.velocity = (300, 0)
    scene.advance(0.6)
    assert slider.position.x == pytest.approx(230, abs=5)


@pytest.mark.parametrize("softness", [0.3, 0.6])
def test_its_rebound_does_not_depend_on_the_moment_within_a_step(softness):
    def rebound(gap):
        scene = boxed(gravity=(0, 0))
        ball = scene.add_body(jn.circle(30), position=(200, 370 - gap), velocity=(0, 600), softness=softness)
        scene.advance(0.5)
        return ball.velocity.y

    rebounds = [rebound(gap) for gap in range(20, 30, 2)]
    assert rebounds == pytest.approx([np.mean(rebounds)] * 5, rel=0.03)


@pytest.mark.parametrize(
    ("word", "rigid", "shift"),
    [
        ("USEC", "", 0),
        ("USECOA", "", 0),
        *(("USECOA", "SO", 0.013 * step) for step in range(5)),
        *(("BRgeP8", "", 0.013 * step) for step in (0, 1, 12, 60)),
    ],
)
def test_letters_that_are_crushed_flat_together_come_apart(word, rigid, shift):
    scene = jn.Scene((200, 200))
    scene.add_walls(top=True)
    letters = [
        scene.add_body(
            jn.text(letter, font_size=44),
            position=(25 + i % 4 * 38 + shift, 180 - i // 4 * 36),
            softness=0 if letter in rigid else 0.5,
        )
        for i, letter in enumerate(word)
    ]
    press = scene.add_body(jn.rectangle((40, 400)), position=(220, 100), kind="kinematic")
    press.animate(position=(21, 100), duration=0.1)
    scene.advance(0.2)
    press.remove()
    scene.advance(4)
    assert deepest_overlap([letter.outline for letter in letters], np.ones((len(word),) * 2))[0] < 1
    for letter in letters:
        assert letter.outline.area == pytest.approx(letter.art.outline.area, rel=0.15)


def test_under_strong_gravity_a_body_made_inside_another_comes_out():
    scene = boxed(gravity=(0, 8000))
    block = scene.add_body(jn.rectangle((200, 60)), position=(300, 370), kind="static")
    sweet = scene.add_body(jn.rectangle((30, 30)), position=(300, 360), softness=0.2)
    scene.advance(2)
    assert (block.outline & sweet.outline).area < 10


def test_jelly_that_grows_tight_in_a_loose_frame_stays_in_it():
    scene = boxed()
    frame = jn.polygon(shapely.box(0, 0, 100, 100) - shapely.box(20, 20, 80, 80))
    holder = scene.add_body(frame, position=(300, 350))
    sweet = scene.add_body(jn.rectangle((58, 58)), position=(300, 350), softness=1)
    for step in range(1, 151):
        sweet.scale = 1 + 0.1 * min(step / 60, 1)
        scene.step()
    assert (sweet.position - holder.position).length < 1


@pytest.mark.parametrize("spin", [540, 1080])
@pytest.mark.parametrize("drum", [jn.rectangle, jn.ellipse])
def test_jelly_stays_in_a_drum_that_spins(drum, spin):
    scene, art = jn.Scene(), drum((200, 160), fill=None, stroke="black", stroke_width=4)
    wall = scene.add_body(art, kind="kinematic", angular_velocity=spin)
    ball = scene.add_body(jn.circle(10), position=(0, 40), softness=0.5)
    scene.advance(3)
    assert ball.position.length < 125
    assert ball.outline.intersection(wall.outline).area < 2
