import numpy as np
import pytest
import shapely

import jounce as jn


def test_liquid_fills_each_island_stays_inside_and_spills_without_its_vessel():
    scene = jn.Scene((200, 200))
    shape, juice = jn.text("i", font_size=200), scene.add_liquid(drop_size=3)
    (vessel,) = jn.effects.fill(scene, shape, juice, duration=5)
    scene.advance(5)
    middle = shapely.box(*shape.bounds).centroid
    outline = shapely.affinity.translate(shape.outline, 100 - middle.x, 100 - middle.y)
    places = juice.positions
    assert shapely.contains_xy(outline.buffer(3), *places.T).all()
    for island in shapely.get_parts(outline):
        assert 9 * shapely.contains_xy(island, *places.T).sum() == pytest.approx(island.area, rel=0.1)
    vessel.remove()
    scene.advance(0.25)
    assert np.mean(juice.positions[:, 1] - places[:, 1]) == pytest.approx(980 * 0.25**2 / 2, rel=0.15)


def fill_block(size, gravity, drop_size, duration):
    scene = jn.Scene(size, gravity=(0, gravity))
    jn.effects.fill(scene, jn.rectangle(size), scene.add_liquid(drop_size=drop_size), duration=duration)
    return scene


def test_strong_gravity_does_not_make_a_stream_too_fast_for_a_tap():
    assert len(fill_block((300, 300), 2e5, 4, duration=1.2).bodies) == 1


def test_a_vast_shape_needs_more_time_rather_than_a_stream_too_wide_for_a_tap():
    with pytest.raises(ValueError, match=r"Give a duration of at least 3\d"):
        fill_block((60_000, 3000), 980, 64, duration=23)
    assert len(fill_block((60_000, 3000), 980, 64, duration=40).bodies) == 1


@pytest.mark.parametrize("shape", [jn.circle(80), jn.polygon([(0, 170), (90, 0), (180, 170)])])
def test_a_wide_shape_ends_full_and_still_with_the_liquid_as_thin_as_it_was(shape):
    scene = jn.Scene((200, 200))
    water = scene.add_liquid(drop_size=3)
    jn.effects.fill(scene, shape, water, duration=3)
    scene.advance(3.1)
    assert 9 * len(water) == pytest.approx(shape.outline.area, rel=0.02)
    assert (water.outline.geom_type, len(water.outline.interiors), water.viscosity) == ("Polygon", 0, 0)
    assert np.hypot(*water.velocities.T).mean() < 20


def test_an_island_takes_its_commonest_colour():
    scene, disc = jn.Scene((300, 200)), jn.circle(60, fill="red")
    liquid = scene.add_liquid(drop_size=4)
    jn.effects.fill(scene, disc, liquid, picture=jn.group(disc, jn.circle(20, fill="blue")), duration=3)
    scene.advance(1)
    assert {tuple(color[:3]) for color in liquid.colors.tolist()} == {(255, 0, 0)}


def test_small_drops_do_not_stay_packed_in_a_long_channel():
    scene = jn.Scene((200, 400))
    water, pipe = (
        scene.add_liquid(drop_size=1),
        jn.path("M0 0L60 60V380", fill=None, stroke="red", stroke_width=8),
    )
    jn.effects.fill(scene, pipe, water, duration=4)
    scene.advance(4)
    assert water.outline.area == pytest.approx(pipe.outline.area, rel=0.1)
    assert water.positions[:, 1].min() < 20
