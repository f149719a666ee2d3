"""The parts of a text in a drawing are its letters."""

import pickle

import numpy as np
import pytest
import shapely
from art.measures import drawn, load_svg

import jounce as jn
from jounce._art.fonts.catalog import family_faces

pytestmark = pytest.mark.filterwarnings("error")

PAGE = 'width="160" height="70" font-family="Archivo Black" font-size="30"'


def names(art):
    return [part.name for part in art.parts]


def test_letters_are_those_of_the_same_text_in_python():
    art, expected = load_svg('<text x="5" y="40">Mix it</text>', PAGE), jn.text("Mix it", font_size=30)
    assert names(art) == names(expected) == list("Mixit")
    shift = np.tile(np.subtract(art.bounds[:2], expected.bounds[:2]), 2)
    for part, model in zip(art.parts, expected.parts, strict=True):
        assert part.bounds == pytest.approx(model.bounds + shift, abs=0.3)
    assert names(pickle.loads(pickle.dumps(art))) == list("Mixit")


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ('<text y="30"><tspan x="5" fill="red">é</tspan>j <tspan x="5" y="60">i</tspan>!</text>', "éji!"),
        ('<text x="5 60" y="40" rotate="20" transform="skewX(9)" stroke="red">ij</text>', "ij"),
        (
            '<text x="80" y="30" text-anchor="middle" dominant-baseline="middle"><tspan>ij</tspan></text>',
            "ij",
        ),
        ('<path id="p" d="M9 60 150 30"/><text><textPath href="#p">ij</textPath></text>', "ij"),
        ('<text y="40">i<tspan visibility="hidden">x</tspan>j<title>no</title></text>', "ij"),
        ('<text y="40" x="5 30 170">ijk</text>', "ij"),
    ],
)
def test_the_letters_make_up_the_picture_and_the_outline(text, letters):
    art = load_svg(text, PAGE)
    assert names(art) == list(letters)
    assert abs(drawn(jn.group(*art.parts), (160, 70)) - drawn(art, (160, 70))).max() < 70
    whole = shapely.union_all([part.outline for part in art.parts])
    assert whole.symmetric_difference(art.outline).area < 0.05 * art.outline.area


def test_a_text_among_other_objects_is_one_part_made_of_letters():
    _, text = load_svg('<circle r="9"/><text id="title" x="30" y="40">Hi</text>', PAGE).parts
    assert (text.name, names(text)) == ("title", ["H", "i"])


def test_a_ligature_is_one_part(need):
    need(family_faces("DejaVu Sans"), "DejaVu Sans")
    assert names(load_svg('<text x="5" y="40" font-family="DejaVu Sans">fin</text>', PAGE)) == ["fi", "n"]


def test_letter_spacing_that_a_ligature_ignores_is_warned_of(need):
    need(family_faces("DejaVu Sans"), "DejaVu Sans")
    text = '<text id="t" y="40" font-family="DejaVu Sans" letter-spacing="5">{}</text>'
    load_svg(text.format("fan"), PAGE)
    with pytest.warns(jn.ArtWarning, match="within ligatures in 't'"):
        load_svg(text.format("fin"), PAGE)
