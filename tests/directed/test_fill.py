import re

import numpy as np
import pytest
import shapely

import jounce as jn

SHAPES = {
    "holes": (lambda: jn.text("B", font_size=400), 11),
    "islands": (lambda: jn.text("i%!", font_size=260), 7),
    "overhangs": (lambda: jn.text("E", font_size=400).flipped(horizontal=True), 14),
    "ring": (lambda: jn.circle(150, fill=None, stroke="black", stroke_width=34), 8),
    "spike": (lambda: jn.polygon([(0, 0), (300, 0), (150, 350)]), 12),
}


def halves():
    pixels = np.full((40, 40, 4), (255, 0, 0, 255), np.uint8)
    pixels[:, 20:] = (0, 0, 255, 255)
    return jn.load_art(pixels)


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_filled_and_nothing_is_outside(name):
    shape, radius = SHAPES[name][0](), SHAPES[name][1]
    scene = jn.Scene(seed=len(name))
    bodies = jn.effects.fill(scene, shape, jn.circle(radius), duration=4)
    assert scene.bodies == tuple(bodies)
    assert scene.positions[:, 1].max() < -radius
    scene.advance(4)
    middle = shapely.box(*shape.bounds).centroid
    outline = shapely.affinity.translate(shape.outline, 400 - middle.x, 225 - middle.y)
    discs = [body.outline for body in bodies]
    covered = shapely.union_all(discs)
    assert covered.area > 0.65 * outline.area
    assert outline.buffer(0.1).contains(covered)
    assert covered.area > 0.99 * sum(disc.area for disc in discs)
    for island in shapely.get_parts(outline):
        assert (covered & island).area > 0.55 * island.area
    places = scene.positions
    scene.advance(1)
    assert scene.at_rest
    assert np.array_equal(scene.positions, places)


@pytest.mark.parametrize("crumb", [jn.circle(3), jn.circle(7), jn.rectangle((30, 8))])
@pytest.mark.parametrize("y", [-130, 0, 130])
def test_an_island_that_no_item_fits_gets_smaller_ones(crumb, y):
    scene, shape = jn.Scene(), jn.group(jn.circle(100), crumb.moved((130, y)))
    outlines = [body.outline for body in jn.Scene().add_parts(shape, position=(400, 225))]
    bodies = jn.effects.fill(scene, shape, jn.circle(20), duration=3)
    assert max(body.outline.bounds[3] for body in bodies) < 0
    scene.advance(3)
    covered = shapely.union_all([body.outline for body in bodies])
    assert shapely.union_all(outlines).buffer(0.1).contains(covered)
    assert (covered & outlines[1]).area > 0.4 * outlines[1].area


@pytest.mark.parametrize("seed", range(3))
def test_what_falls_to_small_islands_far_below_starts_out_of_sight(seed):
    scene = jn.Scene((720, 1280), seed=seed)
    dots = [jn.circle(4).moved((x, 500)) for x in range(-100, 101, 25)]
    jn.effects.fill(scene, jn.group(jn.circle(90).moved((0, -450)), *dots), jn.circle(14))
    assert scene.positions[:, 1].max() < -14


@pytest.mark.parametrize("item", [jn.rectangle((90, 90)), jn.polygon([(0, 0), (150, 0), (0, 60)])])
def test_the_scale_that_is_advised_will_do(item):
    shape = jn.text("B", font_size=300)
    with pytest.raises(ValueError, match="too large") as caught:
        jn.effects.fill(jn.Scene(), shape, item)
    factor = float(re.search(r"scaling them by (.*),", str(caught.value))[1])
    assert len(jn.effects.fill(jn.Scene(), shape, item.scaled(factor))) > 5


@pytest.mark.parametrize("colors", [["white"], ["#e11", "#22d", "gold"]])
def test_the_items_form_the_picture_and_move_as_without_it(colors):
    def poured(picture):
        scene = jn.Scene((300, 300), background="black")
        items = [jn.circle(8 + index, fill=color) for index, color in enumerate(colors)]
        jn.effects.fill(scene, jn.circle(100), items, picture=picture, duration=3)
        return scene, jn.record(scene, duration=3).positions

    (scene, motion), (_, plain) = poured(halves()), poured(None)
    assert np.array_equal(motion, plain)
    pixels = jn.Renderer().render(scene.frame())
    for x, y in scene.positions.round().astype(int):
        if abs(x - 150) > 10:
            assert pixels[y, x, 0 if x < 150 else 2] > 200 > 60 > pixels[y, x, 2 if x < 150 else 0]


def test_a_knock_brings_them_down():
    scene = jn.Scene()
    scene.add_walls()
    jn.effects.fill(scene, jn.circle(60), jn.circle(9), duration=3)
    scene.advance(3)
    scene.explode((400, 225))
    scene.advance(3)
    assert scene.positions[:, 1].min() > 380


@pytest.mark.parametrize(
    ("items", "options", "error", "words"),
    [
        (jn.circle(90), {}, ValueError, r"too large for the shape.*at most \d"),
        (jn.circle(0.3), {}, ValueError, r"too small.*at least \d"),
        (jn.circle(9), {"duration": 0.5}, ValueError, "duration of at least"),
        (jn.circle(9), {"picture": "cat.png"}, TypeError, "picture must"),
        (jn.circle(9), {"frction": 1}, TypeError, "friction"),
        ([], {}, ValueError, "items must not be empty"),
    ],
)
def test_bad_input_is_named(items, options, error, words):
    scene = jn.Scene()
    with pytest.raises(error, match=words):
        jn.effects.fill(scene, jn.text("B", font_size=300), items, **options)
    assert scene.bodies == ()
