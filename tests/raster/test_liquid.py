import numpy as np
import pytest
import shapely
from raster.made_frames import block, layered, liquid

import jounce as jn
from jounce._geometry.liquid import liquid_outline


def render(*layers, scale=1, **options):
    return jn.Renderer(scale=scale).render(layered(layers, **{"size": (400, 160)} | options)).astype(int)


def coverage(positions, size=4, **options):
    return render(liquid(positions, size=size), **options)[..., 3] / 255


@pytest.mark.parametrize(
    ("scale", "zoom", "size"), [(1, 1, 4), (3, 1, 4), (1, 0.25, 4), (2, 0.6, 7), (1, 1, 1)]
)
def test_the_area_is_that_of_the_drops(scale, zoom, size):
    drops = block(20, 20, 320 // size, 120 // size, size)
    area = coverage(drops, size, scale=scale, zoom=zoom).sum() / (scale * zoom) ** 2
    assert area == pytest.approx(len(drops) * size**2, rel=0.04)


@pytest.mark.parametrize("density", [0.8, 1, 1.2])
def test_the_inside_has_its_own_colour_and_no_mottling(density):
    inside = render(liquid(block(-90, -90, 180, 110, 4 / density**0.5), (30, 130, 230, 160)))
    assert abs(inside - (30, 130, 230, 160)).max() <= 4


@pytest.mark.parametrize("slope", [0, 0.3])
def test_a_calm_surface_is_far_flatter_than_its_drops(slope):
    drops = (block(-40, 0, 130, 50) @ (1, 1j)) * np.exp(1j * np.arctan(slope)) + 20j
    heights = 160 - coverage(np.column_stack([drops.real, drops.imag])).sum(axis=0)
    bumps = heights - 20 - slope * (np.arange(400) + 0.5)
    assert bumps.std() < 0.35  # The drops stray by 0.77.
    assert abs(np.diff(bumps)).max() < 0.12


def test_it_meets_a_wall_and_stays_within_one_of_2_px():
    for gap in (0.3, 0.5):
        drops = block(98 + 4 * gap, -20, 30, 50, jitter=0.1)
        shown = coverage(drops, scale=4)
        assert shown[:, 400].min() > 0.99
        assert shown[:, :391].max() == 0


@pytest.mark.parametrize("place", [(200, 80), (202, 82), (202, 80), (201.3, 80.4)])
def test_a_lone_drop_is_a_bead_of_its_own_area(place):
    shown = coverage([place], zoom=8, center=place)
    away = np.hypot(*(np.indices(shown.shape).T + 0.5 - (80, 200)).T) / 8
    assert shown.sum() / 64 == pytest.approx(16, rel=0.25)
    assert shown[away < 2].min() == 1
    assert shown[away > 2.8].max() == 0


@pytest.mark.parametrize("zoom", [1, 30, 300])
def test_the_edge_is_one_pixel_wide_at_any_zoom(zoom):
    drops = block(0, 80, 100, 20, jitter=0)
    top = liquid_outline(drops, 4).bounds[1]
    rows = coverage(drops, zoom=zoom, center=(200, top))[:, 200]
    assert rows.sum() == pytest.approx(80, abs=1 + 0.1 * zoom)
    assert np.count_nonzero((rows > 0.05) & (rows < 0.95)) <= 1


@pytest.mark.parametrize(("columns", "stretch"), [(1, 1), (1, 1.4), (2, 1)])
def test_a_thin_stream_is_whole(columns, stretch):
    drops = block(200, -20, columns, 50, jitter=0.25) * (1, stretch)
    assert coverage(drops).sum(axis=1).min() > 2.5 * columns
    assert liquid_outline(drops, 4).geom_type == "Polygon"


@pytest.mark.parametrize("size", [4, 10])
def test_neighbouring_liquids_are_one_surface_and_keep_their_colours(size):
    oil = liquid(block(-100, -120, 600 // size, 200 // size, size), (255, 160, 0, 128), size, id_=1)
    shown = render(liquid(block(-100, 80, 150, 30), (0, 0, 255, 128)), oil)
    assert abs(shown[..., 3] - 128).max() <= 8
    assert np.median(shown[:60], axis=(0, 1)) == pytest.approx((255, 160, 0, 128), abs=1)
    assert np.median(shown[100:], axis=(0, 1)) == pytest.approx((0, 0, 255, 128), abs=1)
    assert abs(np.diff(shown[..., 2], axis=0)).max() < 50


def test_it_shines_on_top_and_clear_liquid_does_not_show():
    drops = block(100, 40, 50, 20)
    reds = render(liquid(drops), background="black")[:, 200, 0]
    assert reds[38:46].max() > 120
    assert reds[110:].max() < 50
    assert not render(liquid(drops, (255, 255, 255, 0))).any()


def test_the_picture_does_not_depend_on_what_is_out_of_sight():
    drops = np.random.default_rng(1).uniform((-200, -200), (600, 360), (16_000, 2))
    colors = np.random.default_rng(2).integers(0, 256, (len(drops) + 3, 4))
    whole = render(liquid(drops, colors[3:]), size=(800, 560), center=(200, 80), background="white")
    far = [(np.nan, 0), (np.inf, 5), (1e30, -1e9)]
    part = render(liquid([*far, *drops], colors), background="white")
    assert abs(part - whole[200:360, 200:600]).max() <= 1


def test_the_outline_is_what_is_drawn():
    drops = np.random.default_rng(1).uniform((20, 20), (380, 140), (1500, 2))
    shown, outline = coverage(drops, scale=3), liquid_outline(drops, 4)
    y, x = (np.indices(shown.shape) + 0.5) / 3
    inside = shapely.contains_xy(outline, x, y)
    assert outline.is_valid
    assert np.mean(inside[shown > 0.9]) > 0.999
    assert np.mean(inside[shown < 0.1]) < 0.001


def test_an_outline_may_be_long_scattered_or_empty():
    canal = liquid_outline(block(0, 0, 1500, 10, jitter=0), 4)
    assert (canal.geom_type, len(canal.interiors)) == ("Polygon", 0)
    assert canal.bounds == pytest.approx((-0.9, -0.9, 6000.9, 40.9), abs=0.3)
    beads = liquid_outline(np.array([(0, 0), (1e7, -1e7), (np.nan, 0)]), 4)
    assert [bead.area for bead in beads.geoms] == pytest.approx([16, 16], rel=0.25)
    assert liquid_outline(np.empty((0, 2)), 4).is_empty
