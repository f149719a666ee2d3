"""A soft body as a `Body`: its mesh, its errors, and its state."""

import pickle
import random

import numpy as np
import pytest
import shapely

import jounce as jn
from jounce._art.art import artwork_of


def scribble(seed):
    dice = random.Random(seed)
    corners = (f"{dice.randint(0, 140)} {dice.randint(0, 140)}" for _ in range(dice.randint(3, 12)))
    return jn.path(f"M{'L'.join(corners)}Z")


@pytest.mark.parametrize("seed", range(1, 16))
def test_any_outline_is_meshed_closely_and_in_one_piece(seed):
    art = scribble(seed) if seed % 2 else jn.text("i%&g?:B8"[seed // 2], font_size=20 * seed)
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(art, angular_velocity=20, softness=0.3)
    assert body.mass == scene.add_body(art, solid=False).mass
    assert body.collider.buffer(2.5).contains(art.outline)
    assert art.outline.buffer(4).contains(body.collider)
    scene.advance(2)
    assert body.outline.convex_hull.area == pytest.approx(art.outline.convex_hull.area, rel=0.03)


def test_equal_letters_share_one_mesh():
    first, second = jn.text("AA").parts
    assert artwork_of(first).mesh is artwork_of(second).mesh


def test_a_hairline_is_widened_and_holds():
    scene = jn.Scene((400, 300))
    scene.add_walls()
    thread = scene.add_body(jn.rectangle((300, 0.5)), position=(200, 100), angle=10, softness=0.5)
    scene.advance(5)
    assert thread.sleeping
    assert 295 < thread.position.y < 300


def test_a_spur_does_not_make_a_shard_too_fine():
    chance = np.random.default_rng(1)
    corners = np.array([(23.9, 2.5), (1, -20), (-26, -1), (-4, 20), (25.3, 1.7), (25.6, 1.2), (25.5, 0.9)])
    for _ in range(30):
        shard = jn.polygon((corners + chance.normal(0, 0.25, corners.shape)) * chance.uniform(0.5, 4))
        assert artwork_of(shard).mesh.coarseness <= 2


def test_art_that_is_too_fine_is_meshed_coarsely_with_a_warning():
    page = jn.text("The quick brown fox jumps over the lazy dog. " * 6, font_size=20, width=400)
    with pytest.warns(jn.JounceWarning, match="too fine for one soft body"):
        body = jn.Scene().add_body(page, softness=0.5)
    assert len(artwork_of(page).mesh.elements) <= 800
    assert body.collider.buffer(8).contains(page.outline)


@pytest.mark.parametrize("softness", [-0.1, 1.1, float("nan")])
def test_softness_is_from_0_to_1(softness):
    with pytest.raises(ValueError, match="softness"):
        jn.Scene().add_body(jn.circle(9), softness=softness)


@pytest.mark.parametrize(("name", "value"), [("one_way", -90), ("center_of_mass", (1, 1)), ("inertia", 1e5)])
def test_what_a_soft_body_cannot_have_is_refused_either_way_round(name, value):
    scene = jn.Scene()
    soft, rigid = scene.add_body(jn.circle(9), softness=0.5), scene.add_body(jn.circle(9))
    with pytest.raises(ValueError, match=f"soft body cannot have its .*{name}"):
        setattr(soft, name, value)
    setattr(rigid, name, value)
    with pytest.raises(ValueError, match=f"soft body cannot have its .*{name}"):
        rigid.softness = 0.5
    assert (soft.softness, rigid.softness) == (0.5, 0)


def busy(threads):
    scene = jn.Scene((700, 400), threads=threads)
    scene.add_walls()
    for row, word in enumerate(["WOBBLING", "jellies", "QUIVERED"]):
        scene.add_parts(
            jn.text(word, font_size=80), position=(350, 300 - 100 * row), softness=0.3 * (row + 1)
        )
    ball = scene.add_body(jn.circle(20), position=(350, 0))
    scene.add_joint(jn.Rope(ball, scene.bodies[-3]))
    return scene


def shapes(scene):
    return shapely.get_coordinates([body.outline for body in scene.bodies])


def test_the_bits_are_the_same_on_any_threads_and_after_a_restore():
    scene, other = busy(1), busy(2)
    scene.advance(0.7)
    snapshot, copy = scene.snapshot(), pickle.loads(pickle.dumps(scene))
    assert copy.cast_ray((0, 380), (700, 380)).point == scene.cast_ray((0, 380), (700, 380)).point
    scene.advance(0.5)
    expected = shapes(scene)
    scene.restore(snapshot)
    for each, seconds in [(scene, 0.5), (copy, 0.5), (other, 1.2)]:
        each.advance(seconds)
        assert np.array_equal(shapes(each), expected)


def test_its_fragments_are_soft_and_its_art_can_change():
    scene = jn.Scene((400, 300))
    scene.add_walls()
    body = scene.add_body(jn.circle(30), position=(200, 200), softness=0.6)
    scene.advance(0.5)
    body.art = jn.rectangle((40, 40))
    scene.advance(0.5)
    assert body.outline.area == pytest.approx(1600, rel=0.03)
    fragments = body.shatter(count=4)
    scene.advance(1)
    assert {each.softness for each in fragments} == {0.6}
    assert sum(each.outline.area for each in fragments) == pytest.approx(1600, rel=0.03)


@pytest.mark.parametrize("word", ["Jelly", "fji!", "To.Vy"])
def test_a_word_that_is_one_body_springs_back_whole(word):
    scene, art = jn.Scene((800, 400), gravity=(0, 0)), jn.text(word, font_size=100)
    scene.add_walls(top=True)
    body = scene.add_body(
        art, position=(400, 200), angle=20, velocity=(300, 1500), softness=0.5, drag=2, angular_drag=2
    )
    scene.advance(5)
    twin = scene.add_body(art, position=body.position, angle=body.angle)
    assert shapely.hausdorff_distance(body.outline, twin.outline) < 1
