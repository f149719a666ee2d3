import copy
import math
import pickle

import numpy as np
import pytest
import shapely
from art.measures import collider_error, color_at, drawn, load_svg

import jounce as jn
from jounce._art.art import art_of, artwork_of
from jounce._geometry.territories import territories

WEDGE = [(0, 0), (40, 0), (0, 20)]


def test_shapes_are_centred_and_include_their_stroke():
    assert jn.rectangle((40, 20)).bounds == (-20, -10, 20, 10)
    assert jn.ellipse((40, 20), stroke="red", stroke_width=4).size == pytest.approx((44, 24), abs=0.01)
    rounded = jn.rectangle((40, 20), corner_radius=5)
    assert rounded.outline.area == pytest.approx(800 - (4 - math.pi) * 25, rel=1e-3)


def test_a_faint_fill_is_solid_only_when_nothing_is_stronger():
    assert jn.rectangle((20, 20), fill="#0003").outline.area == 400
    assert len(jn.rectangle((20, 20), fill="#0003", stroke="red").outline.interiors) == 1


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: jn.circle(-1), ValueError, "radius"),
        (lambda: jn.circle(math.nan), ValueError, "radius"),
        (lambda: jn.rectangle((1, math.inf)), ValueError, "size"),
        (lambda: jn.circle(1, fill=None), jn.ArtError, "invisible"),
        (lambda: jn.circle(1e-9), jn.ArtError, "across"),
        (lambda: jn.polygon([(0, 0), (1, 1)]), jn.ArtError, "3 points"),
        (lambda: jn.polygon([(0, 0), (1, 1), (math.nan, 0)]), ValueError, "finite"),
        (lambda: jn.polygon(shapely.Polygon()), jn.ArtError, "no area"),
        (lambda: jn.circle(1).scaled(0), ValueError, "factor"),
        (lambda: jn.circle(1).flipped(), ValueError, "which way"),
        (lambda: jn.Art(), TypeError, "load_art"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_flipping_mirrors_the_outline_and_the_picture():
    art = jn.polygon(WEDGE, fill="red")
    flipped = art.flipped(horizontal=True)
    assert flipped.outline.equals(shapely.Polygon([(40, 0), (0, 0), (40, 20)]))
    assert abs(drawn(flipped, (40, 20)) - drawn(art, (40, 20))[:, ::-1]).mean() < 1


def test_art_can_be_flipped_any_number_of_times():
    flipped = art = jn.polygon(WEDGE)
    for _ in range(1000):
        flipped = flipped.flipped(horizontal=True)
    assert (drawn(flipped, (40, 20)) == drawn(art, (40, 20))).all()


def test_enlarged_art_is_as_accurate_as_art_that_was_made_large():
    large = load_svg('<circle cx="50" cy="50" r="20"/><circle cx="70" cy="50" r="20"/>').scaled(10)
    exact = shapely.Point(-40, 50).buffer(200, 256) | shapely.Point(160, 50).buffer(200, 256)
    assert shapely.hausdorff_distance(large.outline, exact) < 0.6
    assert collider_error(large) <= 0.5


def test_scaling_keeps_the_layout_of_parts():
    word = jn.text("lol")
    wide = word.scaled((2, 1))
    assert wide.size == pytest.approx((2 * word.size.x, word.size.y))
    assert (
        shapely.union_all([part.outline for part in wide.parts]).symmetric_difference(wide.outline).area < 0.1
    )
    assert artwork_of(wide.parts[0]).collider is artwork_of(wide.parts[2]).collider


def test_islands_are_parts_with_only_their_own_picture():
    left, right = jn.path("M0 0H10V10H0Z M12 0H22V10H12Z", fill="red").parts
    assert (left.bounds, right.bounds) == ((0, 0, 10, 10), (12, 0, 22, 10))
    assert (color_at(left, 9, 5), color_at(left, 12, 5)) == ((255, 0, 0, 255), (0, 0, 0, 0))
    assert left.parts == (left,)


BARS = '<path d="M10 20h15v40H10zM30 20h12v40H30zM47 20h15v40H47zM67 20h12v40H67z" {}/>'


@pytest.mark.parametrize(
    "markup",
    [
        BARS.format('style="filter: drop-shadow(0 6px 5px #0008)"'),
        '<linearGradient id="g" x2="0" y2="1"><stop/><stop offset="1" stop-opacity=".1"/></linearGradient>'
        + BARS.format('fill="url(#g)"'),
        '<path d="M9 9h80v60H9z" fill-opacity=".3" stroke="red" stroke-width="3" stroke-dasharray="9 5"/>',
    ],
)
def test_islands_share_out_faint_paint_once(markup):
    art = load_svg(markup)
    alphas = []
    for add in jn.Scene.add_body, jn.Scene.add_parts:
        scene = jn.Scene(size=(100, 100))
        add(scene, art)
        alphas.append(np.asarray(jn.Renderer().render(scene.frame()))[..., 3].astype(int))
    assert len(art.parts) > 3
    assert abs(alphas[0] - alphas[1]).max() < 16


@pytest.mark.parametrize("seed", range(4))
def test_territories_cover_their_islands_and_the_window_once(seed):
    cells = np.argwhere(np.random.default_rng(seed).random((9, 9)) < 0.4)
    pieces = shapely.get_parts(shapely.union_all(shapely.box(*cells.T, *cells.T + 1 - seed / 50)))
    regions = territories(pieces, (-5, -5, 15, 15))
    assert shapely.covers(regions, pieces).all()
    assert shapely.area(regions).sum() == pytest.approx(400)
    assert shapely.union_all(regions).area == pytest.approx(400)


def test_a_cut_keeps_its_piece_of_the_outline_and_the_picture():
    piece = art_of(artwork_of(jn.polygon(WEDGE, fill="red")).cut(shapely.box(-5, -5, 20, 30)))
    assert piece.outline.area == 300
    assert (color_at(piece, 19, 2)[3], color_at(piece, 20, 2)[3]) == (255, 0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: jn.text("Hi").scaled(2),
        lambda: jn.circle(5).flipped(vertical=True),
        lambda: jn.load_art(np.eye(9, dtype=bool)),
        lambda: load_svg(
            '<rect width="9" height="9"/><g><circle cx="50" cy="50" r="9"/><path d="M0 50h9v9z"/></g>'
        ),
    ],
)
def test_art_survives_pickling(make):
    art = make()
    again = pickle.loads(pickle.dumps(art))
    assert [part.outline for part in again.parts] == [part.outline for part in art.parts]
    assert (drawn(again, (99, 99)) == drawn(art, (99, 99))).all()
    assert pickle.loads(pickle.dumps(again)).outline == art.outline
    assert copy.deepcopy(art) is art
