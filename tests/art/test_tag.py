import io
import pickle

import numpy as np
import pytest
import shapely
from art.measures import drawn, svg
from PIL import Image

import jounce as jn
from jounce._art.art import artwork_of


def pixels_of(tag):
    return drawn(tag.moved((200, 40)), (400, 80))


def box_of(mask):
    """Relative to the centre of the tag."""
    return np.subtract(Image.fromarray(mask).getbbox(), (200, 40, 200, 40))


def where(tag, color):
    return (pixels_of(tag) == (*color, 255)).all(axis=2)


@pytest.mark.parametrize(
    "string",
    ["Design", "gjpq", "ÉÅ", "i", "two\nlines", "🎉", "Hot 🔥", "設計", "تصميم", "ที่นี่", "a" + "\u0301" * 6],
)
def test_any_label_is_centred_within_a_capsule_of_the_same_height(string, need):
    try:
        tag = jn.tag(string, fill="black")
    except jn.ArtError:
        need(False, "fonts for many scripts")
    assert (tag.name, tag.parts, tag.size.y) == (string, (tag,), pytest.approx(56))
    half = tag.size.x / 2 - 28
    capsule = shapely.LineString([(-half, 0), (half, 0)]).buffer(28, 64)
    assert tag.outline.hausdorff_distance(capsule) < 0.05
    label = pixels_of(pickle.loads(pickle.dumps(tag)))[..., :3].max(axis=2) > 40
    left, _, right, _ = box_of(label)
    assert abs(left + right) <= 2
    y, x = np.nonzero(label)
    assert shapely.contains_xy(capsule.buffer(-2), x - 199.5, y - 39.5).all()


def test_capitals_are_centred_and_all_labels_stand_on_their_baseline():
    _, top, _, bottom = box_of(where(jn.tag("HIT"), (255, 255, 255)))
    assert top == -bottom
    assert box_of(where(jn.tag("mini"), (255, 255, 255)))[3] == bottom


def test_it_rolls_on_true_half_circles_with_few_pieces():
    collider = artwork_of(jn.tag("A long label")).collider
    assert len(collider.radii) <= 3
    assert 1 / collider.arcs.curvatures[collider.arcs.curvatures != 0] == pytest.approx(28, rel=0.01)


def test_a_pile_comes_to_rest_without_overlap():
    scene = jn.Scene(size=(500, 500))
    scene.add_walls()
    for number, word in enumerate(["Art", "Motion", "UX", "Branding", "A"] * 2):
        scene.add_body(jn.tag(word), position=(130 + 240 * (number % 2), 440 - 45 * number), angle=number)
    scene.advance(8)
    outlines = [body.outline for body in scene.bodies]
    assert scene.at_rest
    assert shapely.union_all(outlines).area > 0.999 * sum(outline.area for outline in outlines)


def test_the_label_is_readable_on_any_fill():
    def luminance(color):
        share = np.divide(color, 255)
        return np.where(share < 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4) @ (
            0.2126,
            0.7152,
            0.0722,
        )

    for fill in np.random.default_rng(0).integers(0, 256, (30, 3)):
        darker, lighter = sorted([luminance(fill), luminance(pixels_of(jn.tag("I", fill=fill))[40, 200, :3])])
        assert (lighter + 0.05) / (darker + 0.05) > 2.99


def test_an_outlined_tag_is_as_large_and_as_solid_and_its_label_matches():
    tag = jn.tag("I", fill=None, stroke="red", stroke_width=4)
    assert tag.outline.equals(jn.tag("I").outline)
    assert box_of(pixels_of(tag)[..., 3] > 127).tolist() == [-28, -28, 28, 28]
    assert pixels_of(tag)[40, [173, 185, 200]].tolist() == [[255, 0, 0, 255], [0] * 4, [255, 0, 0, 255]]


def test_an_icon_of_one_colour_takes_the_labels_and_others_keep_theirs(tmp_path):
    (file := tmp_path / "icon.svg").write_text(svg('<rect width="99" height="99"/>'))
    assert where(jn.tag("", icon=file, color="red"), (255, 0, 0)).sum() == pytest.approx(29.4**2, rel=0.1)
    icon = jn.circle(99, fill="lime", stroke="black")
    left, top, right, bottom = box_of(where(tag := jn.tag("Go", icon=icon), (0, 255, 0)))
    assert -tag.size.x / 2 + 12 < left < right < box_of(where(tag, (255, 255, 255)))[0] - 8
    assert top == -bottom


def test_the_icon_comes_first_in_reading_order(need):
    try:
        tag = jn.tag("שלום", icon=jn.circle(9, fill="lime", stroke="black"))
    except jn.ArtError:
        need(False, "a Hebrew font")
    assert box_of(where(tag, (0, 255, 0)))[0] > 0


@pytest.mark.parametrize(
    ("string", "options", "error", "words"),
    [
        (" ", {}, jn.ArtError, "a label or an icon"),
        (7, {}, TypeError, "string"),
        ("a", {"font_size": 0}, ValueError, "font_size"),
        ("a", {"color": "bleu"}, ValueError, "color"),
        ("a", {"fill": None}, jn.ArtError, "invisible"),
        ("a", {"stroke": "red", "stroke_width": 99}, ValueError, "stroke_width"),
        ("a", {"icon": "missing.svg"}, jn.ArtError, "missing.svg"),
        ("a", {"icon": 3}, TypeError, "icon"),
    ],
)
def test_bad_input_is_named(string, options, error, words):
    with pytest.raises(error, match=words):
        jn.tag(string, **options)


def test_the_faint_shapes_of_an_icon_stay_within_the_pill():
    shapes = '<circle cx="50" cy="50" r="50" fill="red" opacity=".3"/><circle cx="50" cy="50" r="10"/>'
    icon = jn.load_art(io.StringIO(f'<svg viewBox="0 0 100 100">{shapes}</svg>'))
    tag = jn.tag("Hi", icon=icon)
    assert artwork_of(tag).picture.bounds == pytest.approx(tag.bounds, abs=2)
