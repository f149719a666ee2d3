import collections
import math
import string

import numpy as np
import pytest
import shapely
from art.measures import collider_error, pieces
from hypothesis import given, settings
from hypothesis import strategies as st

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.fonts.catalog import family_faces

CUP = [(0, 0), (30, 0), (30, 70), (70, 70), (70, 0), (100, 0), (100, 100), (0, 100)]


def assert_sound(art):
    """Convex pieces of at most eight corners that do not overlap, and meet corner to corner."""
    shapes = pieces(art)
    whole = shapely.union_all(shapes)
    assert sum(shapely.area(shapes)) == pytest.approx(whole.area)
    edges = collections.Counter()
    for shape, radius in zip(shapes, artwork_of(art).collider.radii, strict=True):
        assert shape.area == pytest.approx(shape.convex_hull.area)
        if not radius:
            corners = list(shape.exterior.coords)
            assert 4 <= len(corners) <= 9
            assert shape.exterior.is_ccw
            edges.update(map(frozenset, zip(corners, corners[1:], strict=False)))  # noqa: RUF007
    outside = sum(math.dist(*edge) for edge, count in edges.items() if count == 1)
    discs = sum(
        shape.length for shape, radius in zip(shapes, artwork_of(art).collider.radii, strict=True) if radius
    )
    assert outside + discs == pytest.approx(whole.length)
    assert collider_error(art) <= 0.5


@pytest.mark.parametrize("font", [None, "DejaVu Serif", "Liberation Sans"])
def test_letters_and_digits_collide_as_they_look(font, need):
    need(font is None or family_faces(font), font)
    for letter in jn.text(string.ascii_letters + string.digits, font=font, font_size=100).parts:
        assert_sound(letter)


@pytest.mark.parametrize("size", [10, 32])
def test_capitals_have_few_pieces_that_lie_evenly_about_the_outline(size):
    capitals = jn.text(string.ascii_uppercase, font_size=size)
    shapes = [piece for letter in capitals.parts for piece in pieces(letter)]
    assert len(shapes) <= 140
    assert sum(shapely.area(shapes)) == pytest.approx(capitals.outline.area, rel=0.005)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=3, max_size=12), st.booleans())
def test_any_polygon_is_tiled(corners, stroked):
    if shapely.make_valid(shapely.Polygon(corners)).area > 1:
        assert_sound(jn.polygon(np.array(corners) * 5, stroke="red" if stroked else None))


def test_a_large_outline_with_many_holes_is_tiled():
    holes = [shapely.box(x, y, x + 5, y + 6) for x in range(5, 200, 10) for y in range(5, 200, 10)]
    assert_sound(jn.polygon(shapely.box(0, 0, 205, 205) - shapely.MultiPolygon(holes)))


@pytest.mark.parametrize("points", [CUP, CUP[::-1], [*CUP, CUP[0]], [CUP[0], *CUP[::-1]]])
def test_the_order_of_corners_does_not_matter(points):
    art = jn.polygon(points)
    solid = shapely.union_all(pieces(art))
    assert art.outline.area == solid.area == 7200
    assert not solid.intersects(shapely.Point(50, 30))


def test_a_tiny_shape_is_kept_and_a_flat_one_is_refused():
    assert shapely.union_all(pieces(jn.polygon(np.array(CUP) * 0.02))).area == pytest.approx(2.88)
    with pytest.raises(jn.ArtError, match="no area"):
        jn.polygon([(0, 0), (10, 0), (20, 0)])


def test_a_thin_stroke_gets_a_finer_collider():
    assert collider_error(jn.circle(50, fill=None, stroke="red", stroke_width=1)) < 0.11


@pytest.mark.parametrize(
    ("art", "area", "moment"),
    [
        (lambda: jn.circle(10), math.pi * 100, math.pi * 10**4 / 2),
        (lambda: jn.rectangle((30, 40)), 1200, 1200 * 2500 / 12),
        (lambda: jn.ellipse((60, 20)), math.pi * 300, math.pi * 300 * 1000 / 4),
        (lambda: jn.circle(15, fill=None, stroke="red", stroke_width=10), math.pi * 300, math.pi * 75000),
    ],
)
def test_mass_properties_match_closed_forms(art, area, moment):
    collider = artwork_of(art()).collider
    assert (collider.area, collider.moment) == pytest.approx((area, moment), rel=1e-3)
    assert collider.centroid == (0, 0)


def test_a_ring_has_a_smooth_rim_to_roll_on():
    ring = jn.circle(26, fill=None, stroke="red", stroke_width=8)
    assert_sound(ring)
    rim = shapely.union_all(pieces(ring)).exterior
    assert shapely.hausdorff_distance(rim, shapely.Point(0, 0).buffer(30, 256).exterior) < 0.02


def test_circles_stay_true_circles_and_polygons_do_not_become_them():
    assert artwork_of(jn.circle(7, stroke="red", stroke_width=2)).collider.radii.tolist() == [8]
    assert artwork_of(jn.circle(7).scaled(3)).collider.radii.tolist() == [21]
    assert not artwork_of(jn.polygon([jn.Vec2.from_polar(3, 45 * i) for i in range(8)])).collider.radii.any()
    assert not artwork_of(jn.ellipse((100, 96))).collider.radii.any()


def test_repeated_and_collinear_points_leave_a_side_whole():
    square = jn.polygon([(0, 0), (4, 0), (32, 0), (32, 0), (32, 32), (0, 32), (0, 0)])
    for art in (square, jn.text("l", font_size=300)):
        plain = artwork_of(art).collider.arcs.plain
        assert (len(plain), plain.all()) == (8, True)
