import io
import math

import numpy as np
import pytest
import resvg_py
import shapely
from art.measures import overlap_ratio, svg
from PIL import Image

import jounce as jn
from jounce._art.art import artwork_of
from jounce._geometry.outlines import fill_outline
from jounce._geometry.paths import flatten, parse_path

TWO_SQUARES = "M0 0H100V100H0Z M10 10H50V50H10Z"


def test_a_hole_keeps_its_place():
    art = jn.path(TWO_SQUARES, fill_rule="evenodd")
    assert art.outline.area == artwork_of(art).collider.area == 8400
    assert artwork_of(art).origin + artwork_of(art).collider.centroid == pytest.approx(
        (53.81, 53.81), abs=0.005
    )


@pytest.mark.parametrize(
    ("prefix", "rule", "area"), [("", "nonzero", 10000), ("F0 ", "nonzero", 8400), ("F1", "evenodd", 10000)]
)
def test_a_prefix_overrides_the_fill_rule(prefix, rule, area):
    assert jn.path(prefix + TWO_SQUARES, fill_rule=rule).outline.area == area


@pytest.mark.parametrize("rule", ["nonzero", "evenodd"])
@pytest.mark.parametrize(
    "data",
    [
        "M50 5 76 90 7 36H93L24 90z",
        "m10 10 80 0 0 80-80 0zm20 20h40v40h-40z",
        "M10 80C10 10 40 10 50 50S90 90 90 20L95 95z",
        "M5 50q20-60 45 0t45 0V95H5",
        "M20 50a30 20 30 1160 0A40 40 0 0 0 20 50",
        "M10 50A1 1 0 0 0 90 50z",
        "M.5.5l.9e2.5-.5 9e1-45-45.5zl5 90 20 0",
        "M10 10 90 90 90 10 10 90",
    ],
)
def test_outlines_agree_with_resvg(data, rule):
    png = resvg_py.svg_to_bytes(svg_string=svg(f'<path d="{data}" fill-rule="{rule}"/>'), zoom=4)
    alpha = np.asarray(Image.open(io.BytesIO(png)))[..., 3]
    outline = jn.path(data, fill_rule=rule).outline
    assert overlap_ratio(shapely.transform(outline, lambda points: 4 * points), alpha) > 0.99


@pytest.mark.parametrize("rule", ["nonzero", "evenodd"])
@pytest.mark.parametrize("seed", range(60))
def test_squares_within_squares_are_filled_by_their_windings(seed, rule):
    chance = np.random.default_rng(seed)
    windings, data = np.zeros((40, 80), int), ""
    for _ in range(chance.integers(2, 7)):
        # Most are concentric. The rest may touch or cross.
        x, y = (chance.choice([20, 60]), 20) + chance.integers(-4, 5, 2) * (chance.random() < 0.2)
        half, turn = chance.integers(1, 17), chance.choice([-1, 1])
        windings[y - half : y + half, x - half : x + half] += turn
        data += f"M{x - half * turn} {y - half}h{2 * half * turn}v{2 * half}h{-2 * half * turn}z"
    filled = windings != 0 if rule == "nonzero" else windings % 2 == 1
    outline = fill_outline(flatten(parse_path(data), 0.02), rule)
    assert outline.is_valid
    assert outline.area == filled.sum()
    assert (shapely.contains_xy(outline, np.arange(80) + 0.5, np.arange(40)[:, None] + 0.5) == filled).all()


def test_an_open_stroke_is_a_capsule():
    art = jn.path("M0 0H100", fill=None, stroke="red", stroke_width=10)
    assert art.outline.area == pytest.approx(1000 + math.pi * 25, rel=1e-3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("M0 0L10 x", "character 9: expected a number for L, found 'x'"),
        ("L1 1", "character 1: expected M or m"),
        ("M0 0A1 1 0 2 0 5 5", "character 12: expected 0 or 1"),
        ("M0 0 L1", "found the end"),
        ("M0 0L1e999 0", "a number within"),
        (" ", "empty"),
    ],
)
def test_broken_data_says_where(data, message):
    with pytest.raises(jn.ArtError, match=message):
        jn.path(data)


def test_a_scribble_is_refused():
    points = np.random.default_rng(0).uniform(0, 100, (2000, 2))
    with pytest.raises(jn.ArtError, match="crosses itself"):
        jn.polygon(points)
