"""Making liquid, reading it, and saving it."""

import math
import pickle
import tracemalloc

import numpy as np
import pytest
import shapely

import jounce as jn
from jounce._frames.frame import still_of
from jounce._frames.layers import LiquidLayer

BLOCK = jn.rectangle((40, 24), fill="red")


def drawn(scene):
    """From back to front: each body's name, and each liquid's number of drops."""
    layers = still_of(scene.frame()).layers
    return [
        x
        for each in layers
        for x in ([len(each.serials)] if isinstance(each, LiquidLayer) else each.cast.names)
    ]


def test_a_block_is_a_lattice_at_its_position():
    water = jn.Scene().add_liquid(BLOCK, position=(100, 50), velocity=(3, -4))
    assert water.positions.tolist() == [[x, y] for y in range(40, 62, 4) for x in range(82, 120, 4)]
    assert water.velocities.tolist() == [[3, -4]] * len(water)


@pytest.mark.parametrize(
    "art", [jn.text("B8i", font_size=300), jn.circle(90, fill=None, stroke="red", stroke_width=30)]
)
def test_drops_fill_the_outline_where_it_was_drawn(art):
    water = jn.Scene().add_liquid(art, drop_size=3)
    assert len(water) * 9 == pytest.approx(art.outline.area, rel=0.02)
    assert shapely.contains_xy(art.outline.buffer(1e-3), *water.positions.T).all()


def test_art_that_is_smaller_than_a_drop_gives_one():
    ring = jn.circle(2, fill=None, stroke="red", stroke_width=0.5)
    assert len(jn.Scene().add_liquid(ring, drop_size=20)) == 1


def test_drops_take_the_colours_of_the_art_unless_one_is_given():
    art = jn.group(BLOCK, jn.polygon([(20, -12), (60, -12), (60, 12), (20, 12)], fill="#0000ff80"))
    water = jn.Scene().add_liquid(art)
    assert water.colors.tolist() == [
        [255, 0, 0, 255] if x < 20 else [0, 0, 255, 128] for x, _ in water.positions
    ]
    assert jn.Scene().add_liquid(art, color="#10203040").colors.tolist() == [[16, 32, 48, 64]] * len(water)


def test_it_is_drawn_behind_the_bodies_of_its_z_order():
    scene = jn.Scene()
    for z_order in (1, 0, -1):
        scene.add_body(jn.circle(5), name=f"z{z_order}", z_order=z_order)
    water = scene.add_liquid(BLOCK)
    assert drawn(scene) == ["z-1", 60, "z0", "z1"]
    water.z_order = 2
    scene.add_liquid(jn.rectangle((8, 8)), z_order=-5)
    assert drawn(scene) == [4, "z-1", "z0", "z1", 60]
    water.remove()
    assert drawn(scene) == [4, "z-1", "z0", "z1"]
    with pytest.raises(jn.RemovedError):
        len(water)


def test_a_frame_between_steps_shows_drops_between_their_places():
    scene = jn.Scene(gravity=(0, 0))
    water = scene.add_liquid(jn.circle(2), position=(100, 100), velocity=(600, 0))
    scene.advance(1.25 / 60)
    assert water.positions[0] == pytest.approx((120, 100), abs=0.1)
    assert still_of(scene.frame()).layers[0].positions[0] == pytest.approx((112.5, 100), abs=0.1)


def test_a_snapshot_and_a_pickle_go_on_with_the_same_bits():
    scene = jn.Scene((100, 100))
    scene.add_walls()
    water = scene.add_liquid(BLOCK, position=(30, 80))
    tap = water.pour(color="blue", duration=0.5)
    scene.advance(0.25)
    snapshot, twin = scene.snapshot(), pickle.loads(pickle.dumps(scene))
    scene.advance(0.5)
    positions, colors = water.positions, water.colors
    water.remove()
    scene.restore(snapshot)
    assert not tap.removed
    for each in (scene, twin):
        each.advance(0.5)
        assert np.array_equal(each.liquids[0].positions, positions)
        assert np.array_equal(each.liquids[0].colors, colors)


def test_a_body_melts_into_its_own_shape_colours_and_motion():
    scene = jn.Scene()
    options = {"position": (200, 100), "angle": 30, "scale": 2, "velocity": (50, 0), "angular_velocity": 90}
    body = scene.add_body(BLOCK, tint="#0000ff80", opacity=0.4, z_order=3, **options)
    outline, liquid = body.outline, body.melt(viscosity=0.5)
    assert body.removed
    assert (len(liquid) * 16, liquid.viscosity, liquid.z_order) == (round(outline.area), 0.5, 3)
    assert shapely.contains_xy(outline, *liquid.positions.T).all()
    x, y = (liquid.positions - (200, 100)).T * math.pi / 2
    assert liquid.velocities == pytest.approx(np.column_stack([50 - y, x]), abs=1e-3)
    assert liquid.colors.tolist() == [[127, 0, 128, 102]] * len(liquid)


def test_bodies_that_melt_alike_share_a_liquid():
    scene = jn.Scene()
    water = scene.add_liquid(drop_size=2)
    a, b, c, d = (scene.add_body(BLOCK, position=(50 * turn, 0)) for turn in range(4))
    liquids = [a.melt(), b.melt(), c.melt(density=2), d.melt(water)]
    assert liquids[0] is liquids[1]
    assert scene.liquids == (water, liquids[0], liquids[2])
    assert [len(each) for each in scene.liquids] == [240, 480, 240]


@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_the_action_melts_as_much_as_the_body_covers(scale):
    scene = jn.Scene(gravity=(0, 0))
    water, body = scene.add_liquid(), scene.add_body(BLOCK, position=(200, 200), scale=scale)
    scene.at(0, jn.actions.melt(body, into=water))
    scene.step()
    assert body.removed
    assert len(water) == 60 * scale * scale


def test_a_pointer_stirs_only_while_it_is_pressed():
    def pace(presses):
        scene = jn.Scene(gravity=(0, 0))
        water, pointer = scene.add_liquid(BLOCK, position=(400, 225)), jn.Pointer(scene)
        pointer.press((395, 225))
        if not presses:
            pointer.release()
        pointer.move((400, 225))
        scene.step()
        return water.velocities[:, 0].mean()

    assert 50 < pace(True) <= 300
    assert abs(pace(False)) < 1


@pytest.mark.parametrize("art", [jn.rectangle((1e6, 1e6)), jn.rectangle((0.1, 1e7))])
def test_a_vast_block_is_refused_without_being_made(art):
    scene = jn.Scene()
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="larger drop_size"):
            scene.add_liquid(art, drop_size=4)
        assert tracemalloc.get_traced_memory()[1] < 2e6
    finally:
        tracemalloc.stop()
    assert scene.liquids == ()


def test_the_limit_counts_all_liquids_and_can_be_raised():
    scene = jn.Scene()
    scene.drop_limit = 100
    water, body = scene.add_liquid(BLOCK), scene.add_body(BLOCK)
    for add in (body.melt, lambda: water.add(BLOCK), lambda: scene.add_liquid(BLOCK)):
        with pytest.raises(ValueError, match="60 drops, but the scene has room for 40"):
            add()
    assert (scene.liquids, scene.bodies) == ((water,), (body,))
    scene.drop_limit = 120
    assert len(body.melt(water)) == 120


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"drop_size": 0.4}, ValueError, "drop_size must be at least 0.5"),
        ({"drop_size": 65}, ValueError, "drop_size must be at most 64"),
        ({"drop_size": 8.1}, ValueError, "within a factor of 2"),
        ({"density": 0}, ValueError, "density must be at least 0.1"),
        ({"density": math.nan}, ValueError, "density must be finite"),
        ({"viscosity": 2}, ValueError, "viscosity must be at most 1"),
        ({"color": "watr"}, ValueError, "unknown colour"),
        ({"art": "water.svg"}, TypeError, "art must"),
        ({"art": BLOCK, "position": (0, math.inf)}, ValueError, "position must be finite"),
        ({"position": (1, 2)}, TypeError, "Liquid.pour"),
    ],
)
def test_bad_input_is_named_and_adds_nothing(options, error, words):
    scene = jn.Scene()
    water = scene.add_liquid()
    with pytest.raises(error, match=words):
        scene.add_liquid(**options)
    assert scene.liquids == (water,)


def test_art_with_no_fill_takes_the_liquids_colour_and_differs_from_a_body():
    scene, art = jn.Scene(), jn.rectangle((20, 20))
    water, honey = scene.add_liquid(art), scene.add_liquid(color="orange")
    honey.add(art)
    molten = scene.add_body(art).melt()
    assert (honey.colors == (255, 165, 0, 255)).all()
    assert (molten.colors == (0x3D, 0x85, 0xF0, 255)).all()
    assert (water.colors[:, 1] > molten.colors[:, 1] + 60).all()
