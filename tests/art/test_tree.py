import gc
import pickle
import weakref

import pytest
from art.measures import load_svg

from jounce._art.art import art_of, artwork_of
from jounce._art.picture import Pen, Ramp, Stop, Unresolved
from jounce._base.color import Color

RED, BLUE = Color(255, 0, 0), Color(0, 0, 255)


def tree(art):
    (drawing,) = artwork_of(art).picture.layers
    return drawing.source.tree


def test_a_shape_holds_what_it_inherits():
    groups, shape = tree(
        load_svg(
            '<g transform="scale(2)" color="red" stroke="blue" stroke-dasharray="3" opacity=".5">'
            '<circle cx="20" cy="20" r="10" fill="currentColor" fill-opacity="80%" stroke-width="2"/></g>'
        )
    ).descent()
    assert [group.opacity for group in groups] == [1, 0.5, 1]
    assert (shape.fill, shape.fill_opacity, shape.stroke, shape.stroke_width) == (RED, 0.8, BLUE, 2)
    assert shape.pen == Pen("butt", "miter", 4, (3, 3))
    assert (shape.kind, shape.matrix) == ("circle", (2, 0, 0, 2, 0, 0))


def test_a_gradient_holds_what_its_template_gives():
    _, shape = tree(
        load_svg(
            '<linearGradient id="a" y2="1"><stop offset=".5" stop-color="red"/><stop stop-color="blue"/>'
            '</linearGradient><linearGradient id="b" href="#a" spreadMethod="repeat"/>'
            '<rect width="50" height="50" fill="url(#b)"/>'
        )
    ).descent()
    stops = Stop(0.5, RED, 1), Stop(0.5, BLUE, 1)
    assert shape.fill == Ramp(stops, 0, 1 + 1j, None, "repeat", (1, 0, 0, 1, 0, 0), True)


def test_a_part_keeps_the_effects_round_it_but_not_its_neighbours():
    art = load_svg(
        '<g filter="blur(1px)"><rect width="20" height="20"/>'
        '<rect x="50" width="20" height="20" fill="red"/></g>'
    )
    groups, shape = tree(pickle.loads(pickle.dumps(art.parts[1]))).descent()
    assert [group.effect for group in groups] == [None, Unresolved("a filter"), None]
    assert shape.fill == RED


def test_a_stroke_that_folds_only_when_magnified_can_be_scaled():
    art = load_svg(
        '<path d="M30 30T40 140Q80 180 170 30" fill="none" stroke="green" stroke-width="5"/>',
        'width="200" height="200"',
    )
    assert art.scaled(2).outline.area == pytest.approx(4 * art.outline.area, rel=0.001)


def test_an_artwork_has_one_art_and_neither_waits_for_the_collector():
    gc.disable()
    try:
        art = load_svg('<circle cx="20" cy="20" r="10"/>')
        assert art_of(artwork_of(art)) is art is art.parts[0]
        artwork = weakref.ref(artwork_of(art))
        del art
        assert artwork() is None
    finally:
        gc.enable()
