import numpy as np
import pytest
import shapely
from PIL import Image, ImageColor

import jounce as jn
from jounce._cli.themes import THEMES

TWELVE = [
    "Design",
    "Branding",
    "Motion",
    "3D",
    "Web",
    "Illustration",
    "Strategy",
    "Type",
    "UX",
    "Packaging",
    "Film",
    "Sound",
]


def margins(scene):
    left, top, right, bottom = shapely.total_bounds([body.outline for body in scene.bodies])
    return np.array([left, top, scene.size.x - right, scene.size.y - bottom]) / min(scene.size)


@pytest.mark.parametrize(
    ("style", "size"),
    [("drop", "1080x1920"), ("toss", "1920x1080"), ("swing", "600x600"), ("gather", "64x36")],
)
def test_a_title_lands_large_centred_and_apart(style, size, jounce, played):
    assert jounce("title", r"Summer sale\n50% off", "--style", style, "--size", size).status == 0
    scene = played.scene
    scene.advance(3.5)
    assert "".join(body.name for body in scene.bodies) == "Summersale50%off"
    assert scene.angles == pytest.approx(0, abs=0.01)
    left, top, right, bottom = margins(scene)
    assert (left, top) == pytest.approx((right, bottom), abs=0.04)
    assert 0.07 < min(left, top, right, bottom) < 0.2
    outlines = [body.outline for body in scene.bodies]
    assert shapely.union_all(outlines).area == pytest.approx(sum(shapely.area(outlines)))


@pytest.mark.parametrize("options", [["--leave", "shatter"], ["--leave", "fall", "--duration", "2"]])
def test_a_title_that_leaves_loops(options, jounce, drawing):
    assert (
        jounce("title", drawing, "Hi", "--size", "160x90", "--fps", "10", *options, "-o", "%02d.png").status
        == 0
    )
    first, *between, last = (np.array(Image.open(file)) for file in sorted(drawing.parent.glob("*.png")))
    assert np.array_equal(first, last)
    assert not np.array_equal(first, between[len(between) // 2])


def test_a_logo_of_one_piece_gathers_from_shards(jounce, played, drawing):
    jounce("title", drawing, "--style", "gather")
    played.scene.advance(4)
    whole = shapely.union_all([body.outline.buffer(0.01) for body in played.scene.bodies])
    assert (len(played.scene.bodies) > 8, len(whole.interiors)) == (True, 1)


@pytest.mark.parametrize("size", ["800x450", "1080x1920"])
def test_tags_end_in_sight_with_their_labels_the_right_way_up(size, jounce, played, drawing):
    jounce("tags", *TWELVE, "[Write to us](mailto:a@b)", drawing, "--size", size)
    scene = played.scene
    assert scene.positions[:, 1].max() < 0
    scene.advance(7)
    assert scene.at_rest
    assert [(body.name, body.link) for body in scene.bodies[-2:]] == [
        ("Write to us", "mailto:a@b"),
        ("Café ring", None),
    ]
    assert abs(scene.angles).max() < 45
    assert margins(scene).min() > 0.06


def test_a_shape_fills_with_icons_in_the_colours_of_a_picture(jounce, played, drawing):
    Image.new("RGB", (9, 9), "red").save("red.png")
    assert jounce("fill", "o", "--with", drawing, "--picture", "red.png", "--item-size", 40).status == 0
    played.scene.advance(4.5)
    assert {body.tint for body in played.scene.bodies} == {"#ff0000"}
    assert margins(played.scene).min() > 0.06


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("command", [["title", "I"], ["demo", "ball"]])
def test_a_theme_and_a_sound_reach_every_kind_of_command(theme, command, jounce, played):
    assert theme in jounce(command[0], "--help").out
    jounce(*command, "--theme", theme.upper(), "--sound", "glass")
    [body] = played.scene.bodies
    assert (body.shadow.color, body.sound) == (THEMES[theme].shade, "glass")
    corner = jn.Renderer(scale=0.1).render(played.scene.frame())[0, 0, :3]
    assert corner == pytest.approx(ImageColor.getrgb(THEMES[theme].background[0]), abs=6)


def test_a_colour_reaches_a_plain_icon(jounce, played, drawing):
    jounce("drop", drawing, "--color", "red", "--background", "white")
    pixels = jn.Renderer(scale=0.25).render(played.scene.frame())[..., :3]
    assert (pixels == (255, 0, 0)).all(axis=2).sum() > 500


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["title", "a", "--style", "slide"], "--style must be 'drop', 'toss'"),
        (["title", "a", "--theme", "neon"], "--theme must be 'paper', "),
        (["title", "a", "--sound", "cheese"], "wood"),
        (["tags", "[a](javascript:x)"], "The link of 'a' must be an http"),
        (["fill", "i", "--item-size", "400"], "too large for the shape"),
        (["fill", "i", "--picture", "none.png"], "none.png"),
    ],
)
def test_bad_input_is_named(arguments, words, jounce, tmp_path):
    result = jounce(*arguments, "-o", "a.gif")
    assert (result.status, list(tmp_path.iterdir())) == (1, [])
    assert words in result.err.replace("one of ", "")
