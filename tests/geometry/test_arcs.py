"""The smooth outline that bodies slide on, and the outlines of hard-edged images."""

import numpy as np
import pytest
import shapely
from PIL import Image

import jounce as jn
from jounce._art.art import artwork_of

STROKE = {"fill": None, "stroke": "red", "stroke_width": 6}


def complexes(points):
    return points[:, 0] + 1j * points[:, 1]


def points_along(arcs, origin):
    """The start and the middle of each arc."""
    starts = complexes(arcs.starts + origin)
    chords = starts[arcs.following] - starts
    sine = np.clip(arcs.curvatures * abs(chords) / 2, -1, 1)
    middles = starts + chords / 2 * (1 - 1j * np.tan(np.arcsin(sine) / 2))
    points = np.concatenate([starts, middles])
    return shapely.points(points.real, points.imag)


def corners(arcs):
    return (arcs.end_normals != arcs.start_normals[arcs.following]).any(axis=1)


@pytest.mark.parametrize(
    "art",
    [
        jn.ellipse((120, 50)),
        jn.rectangle((100, 60), corner_radius=15),
        jn.circle(150, **STROKE),
        jn.path("M200 200C200 480 600 480 600 200", **STROKE),
        jn.path("M0 0C100 -150 200 150 300 0V120H0Z"),
        *(jn.text(letter, font_size=size) for letter in "SBg&" for size in (32, 300)),
    ],
)
def test_arcs_stay_close_to_the_outline(art):
    arcs = artwork_of(art).collider.arcs
    assert shapely.distance(points_along(arcs, artwork_of(art).origin), art.outline.boundary).max() < 0.5
    assert sorted(arcs.following) == list(range(len(arcs.starts)))
    assert abs(complexes(arcs.start_normals)) == pytest.approx(1)
    assert abs(complexes(arcs.end_normals)) == pytest.approx(1)


@pytest.mark.parametrize("radius", [10, 18, 150, 600])
def test_the_stroke_of_a_circle_has_its_two_curvatures_and_no_corner(radius):
    arcs = artwork_of(jn.circle(radius, **STROKE)).collider.arcs
    is_outer = abs(complexes(arcs.starts)) > radius
    assert 0 < is_outer.sum() < len(is_outer)
    assert arcs.curvatures[is_outer] == pytest.approx(1 / (radius + 3), rel=0.02)
    assert arcs.curvatures[~is_outer] == pytest.approx(-1 / (radius - 3), rel=0.02)
    assert not corners(arcs).any()


@pytest.mark.parametrize("radius", [15, 100])
@pytest.mark.parametrize("sides", [3, 4, 6, 12])
def test_a_polygon_has_straight_sides_and_no_smooth_join(sides, radius):
    art = jn.polygon([jn.Vec2.from_polar(radius, 360 * i / sides) for i in range(sides)])
    arcs = artwork_of(art).collider.arcs
    turns = np.angle(complexes(arcs.start_normals[arcs.following]) / complexes(arcs.end_normals))
    assert not arcs.curvatures.any()
    assert turns[abs(turns) > 1e-9] == pytest.approx([2 * np.pi / sides] * sides)


def traced(folder, shape):
    """The outline of `shape` after it is drawn in whole pixels, with their centroids put together."""
    y, x = np.mgrid[:300, :300] + 0.5
    pixels = np.zeros((300, 300, 4), np.uint8)
    pixels[shapely.contains_xy(shape, x, y)] = (255, 0, 0, 255)
    Image.fromarray(pixels).save(folder / "shape.png")
    outline = jn.load_art(folder / "shape.png").outline
    shift = shapely.get_coordinates(shape.centroid) - shapely.get_coordinates(outline.centroid)
    return shapely.transform(outline, lambda points: points + shift)


@pytest.mark.parametrize(("width", "height"), [(12, 12), (60, 30), (280, 200), (280, 6)])
def test_a_hard_edged_rectangle_keeps_its_corners(tmp_path, width, height):
    box = shapely.box(10, 10, 10 + width, 10 + height)
    outline = traced(tmp_path, box)
    assert shapely.distance(shapely.points(box.exterior.coords), outline).max() < 0.75
    assert outline.bounds == pytest.approx(box.bounds, abs=0.25)


@pytest.mark.parametrize(
    "shape",
    [
        shapely.Point(150, 150).buffer(140, 64),
        shapely.Point(150.3, 149.6).buffer(15, 64),
        shapely.Point(150, 150).buffer(120, 64).exterior.buffer(4),
        shapely.Polygon([(150, 20), (280, 130), (170, 260), (40, 150)]),
        shapely.Polygon([(20, 20), (280, 20), (280, 90), (90, 90), (90, 280), (20, 280)]),
        shapely.Polygon([(10, 100), (290, 112), (290, 200), (10, 200)]),
    ],
    ids=["disc", "dot", "ring", "tilted", "ell", "gentle slope"],
)
def test_a_hard_edged_image_is_traced_within_a_pixel(tmp_path, shape):
    assert shapely.hausdorff_distance(traced(tmp_path, shape).boundary, shape.boundary) <= 1
