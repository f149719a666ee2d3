import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from jounce._geometry.paths import Subpath
from jounce._geometry.strokes import Nib, stroke_outline

TOLERANCE = 0.01


def stroked(points, width, closed=False, **nib):
    return stroke_outline([Subpath(np.array(points, float), closed)], width, TOLERANCE, Nib(**nib))


def assert_is_all_within_reach(points, width, closed):
    line = shapely.LineString([*points, points[0]] if closed else points)
    outline = stroked(points, width, closed)
    probes = shapely.points(np.random.default_rng(1).uniform(-width, 20 + width, (400, 2)))
    distances = shapely.distance(probes, line) - width / 2
    assert outline.is_valid
    assert (shapely.contains(outline, probes) == (distances < 0))[abs(distances) > 3 * TOLERANCE].all()
    corners = shapely.points(shapely.get_coordinates(outline))
    assert shapely.distance(corners, line) == pytest.approx(width / 2, abs=3 * TOLERANCE)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), min_size=2, max_size=9),
    st.sampled_from([0.5, 2, 7, 40]),
    st.booleans(),
)
def test_a_round_stroke_is_all_that_lies_within_reach_of_its_path(points, width, closed):
    assert_is_all_within_reach(points, width, closed)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("count", [256, 257, 258, 259, 600])
def test_a_long_stroke_has_no_gap(count, closed):
    turns = np.arange(count) * 6 / count
    assert_is_all_within_reach((10 + 9 * np.column_stack([np.cos(turns), np.sin(turns)])).tolist(), 3, closed)


@pytest.mark.parametrize("cap", ["butt", "square", "round"])
def test_subpaths_are_widened_as_each_would_be_alone(cap):
    dot, bend = [(3, 3), (3, 3)], [(0, 0), (8, 6), (2, 14)]
    kinds = enumerate([(dot, False), (bend, False), (dot, True), (dot, False), (bend, True)])
    subpaths = [Subpath(np.array(points, float) + 30 * place, closed) for place, (points, closed) in kinds]
    alone = shapely.union_all([stroked(points, 2, closed, cap=cap) for points, closed in subpaths])
    assert stroke_outline(subpaths, 2, TOLERANCE, Nib(cap)).equals(alone)


@pytest.mark.parametrize(("cap", "ends"), [("butt", 0), ("square", 16), ("round", 4 * math.pi)])
@pytest.mark.parametrize(
    ("join", "limit", "corner"),
    [("miter", 1.42, 4), ("miter", 1.41, 2), ("bevel", 4, 2), ("round", 4, math.pi)],
)
def test_caps_and_joins_have_their_areas(cap, ends, join, limit, corner):
    nib = {"cap": cap, "join": join, "mitre_limit": limit}
    assert stroked([(0, 0), (8, 6), (2, 14)], 4, **nib).area == pytest.approx(76 + corner + ends, abs=0.11)
    square = [(0, 0), (8, 6), (2, 14), (-6, 8)]
    assert stroked(square, 4, True, **nib).area == pytest.approx(144 + 4 * corner, abs=0.11)
    assert stroked([(3, 3), (3, 3)], 4, **nib).area == pytest.approx(ends, abs=0.11)
