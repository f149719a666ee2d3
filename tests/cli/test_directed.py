import itertools
import json
from pathlib import Path

import coloraide
import numpy as np
import pytest
import shapely
from PIL import Image, ImageColor

import jounce as jn
from jounce._art.fonts.catalog import family_faces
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


@pytest.mark.parametrize(
    "options",
    [
        ["--leave", "shatter"],
        ["--leave", "fall", "--duration", "2"],
        ["--leave", "fall", "--duration", "1"],
        ["--leave", "Fall", "--style", "Gather"],
    ],
)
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


@pytest.mark.parametrize(("size", "other"), [("728x90", "Type"), ("390x844", "A very long label " * 4)])
def test_tags_stay_readable_on_a_banner_and_beside_a_long_one(size, other, jounce, played):
    jounce("tags", "Design", "Motion", "Web", other, "--size", size)
    assert played.scene.bodies[0].art.size.y >= jn.tag("Design", font_size=13).size.y


def test_a_shape_fills_with_icons_in_the_colours_of_a_picture(jounce, played, drawing):
    Image.new("RGB", (9, 9), "red").save("red.png")
    assert jounce("fill", "o", "--with", drawing, "--picture", "red.png", "--item-size", 40).status == 0
    played.scene.advance(4.5)
    assert {body.tint for body in played.scene.bodies} == {"#ff0000"}
    assert margins(played.scene).min() > 0.06


@pytest.mark.parametrize("item", ["x", "dot.svg"])
def test_one_item_fills_a_shape_in_every_colour(item, jounce, played):
    Path("dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle r="9" cx="9" cy="9"/></svg>')
    assert jounce("fill", "o", "--with", item, "--color", "red,lime,blue", "--item-size", 40).status == 0
    played.scene.advance(4.5)
    pixels = jn.Renderer().render(played.scene.frame())[..., :3]
    assert all((pixels == color).all(axis=2).sum() > 500 for color in 255 * np.eye(3))


def test_a_thin_outline_gets_items_that_are_not_too_small(jounce, played):
    ring = '<circle r="90" cx="99" cy="99" fill="none" stroke="red" stroke-width="2"/>'
    Path("ring.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{ring}</svg>')
    assert jounce("fill", "ring.svg").status == 0
    assert len(played.scene.bodies) > 300
    Path("ring.svg").write_text(Path("ring.svg").read_text().replace('width="2"', 'width="0.3"'))
    assert "too thin to fill" in jounce("fill", "ring.svg").err


def test_a_shape_fills_with_liquid_of_the_given_colour_and_drops(jounce, played):
    assert jounce("fill", "l", "--liquid", "--color", "red", "--item-size", 8).status == 0
    played.scene.advance(1)
    (liquid,) = played.scene.liquids
    assert (liquid.drop_size, {*map(tuple, liquid.colors.tolist())}) == (8, {(255, 0, 0, 255)})


def test_a_black_icon_is_poured_in_a_colour_that_shows_on_black(jounce, played, tmp_path):
    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h20v20H0z"/></svg>')
    jounce("fill", tmp_path / "a.svg", "--liquid", "--background", "black", "--item-size", 12)
    played.scene.advance(1)
    assert played.scene.liquids[0].colors[:, :3].max(axis=1).min() > 150


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("command", [["title", "I"], ["demo", "ball"]])
def test_a_theme_and_a_sound_reach_every_kind_of_command(theme, command, jounce, played):
    assert theme in jounce(command[0], "--help").out
    jounce(*command, "--theme", theme.upper(), "--sound", "glass")
    [body] = played.scene.bodies
    assert (body.shadow.color, body.sound) == (THEMES[theme].shade, "glass")
    corner = jn.Renderer(scale=0.1).render(played.scene.frame())[0, 0, :3]
    assert corner == pytest.approx(ImageColor.getrgb(THEMES[theme].background[0]), abs=6)


def test_a_sound_reaches_the_bodies_that_come_later(jounce, played, tmp_path):
    (tmp_path / "late.py").write_text("""
import jounce as jn

def build():
    scene = jn.Scene()
    scene.at(0.1, lambda scene: scene.add_body(jn.circle(9), kind="static"))
    scene.at(0.2, lambda scene: scene.add_body(jn.circle(9)))
    scene.at(0.3, jn.actions.add_body(jn.circle(9), position=(50, 50)))
    return scene
""")
    jounce("play", "late.py", "--sound", "wood")
    played.scene.advance(0.4)
    assert [body.sound for body in played.scene.bodies] == [None, "wood", "wood"]
    played.scene.bodies[0].kind = "dynamic"
    assert played.scene.bodies[0].sound == "wood"
    assert jn.Scene().add_body(jn.circle(9)).sound is None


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
        (["fill", "o", "--item-size", "40", "--duration", "0.1"], "Give a longer --duration"),
        (["title", "a", "--duration", "0.01"], "Give a longer --duration"),
    ],
)
def test_bad_input_is_named(arguments, words, jounce, tmp_path):
    result = jounce(*arguments, "-o", "a.gif")
    assert (result.status, list(tmp_path.iterdir())) == (1, [])
    assert words in result.err.replace("one of ", "")


@pytest.mark.parametrize("style", ["drop", "toss", "swing", "gather"])
@pytest.mark.parametrize("shape", [(30, 40), (200, 40)])
def test_a_photograph_lands_in_time(style, shape, jounce, played):
    Image.new("RGB", shape, "red").save("photo.jpg")
    assert jounce("title", "photo.jpg", "--style", style).status == 0
    played.scene.advance(3.5)
    left, top, right, bottom = margins(played.scene)
    assert (left, top) == pytest.approx((right, bottom), abs=0.04)
    assert played.scene.angles == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("theme", "background"),
    [("paper", "black"), ("midnight", "white"), ("paper", "#f0481f"), ("forest", "gray")],
)
def test_words_and_plain_icons_stand_out_from_a_given_background(theme, background, jounce, played, drawing):
    drawing.write_text(drawing.read_text().replace("teal", "white" if background == "white" else "black"))
    jounce("title", drawing, r"I\nI", "--theme", theme, "--background", background)
    played.scene.advance(3)
    pixels = jn.Renderer().render(played.scene.frame())
    assert len(played.scene.bodies) == 3
    for body in played.scene.bodies:
        x, y = map(round, body.outline.point_on_surface().coords[0])
        assert coloraide.Color("srgb", pixels[y, x, :3] / 255).contrast(background) > 2.5


def lines_in(scene):
    scene.advance(4)
    lines = [""]
    for last, body in zip([None, *scene.bodies], scene.bodies, strict=False):
        lines += [""] * (last is not None and body.position.x < last.position.x + 1)
        lines[-1] += body.name
    return lines


@pytest.mark.parametrize(
    ("words", "font", "units"),
    [
        ("👨‍👩‍👧‍👦👍🏽🇫🇷🎉👩🏿‍🚀🇯🇵👋🏻🍓", "Noto Color Emoji", "👨‍👩‍👧‍👦 👍🏽 🇫🇷 🎉 👩🏿‍🚀 🇯🇵 👋🏻 🍓"),
        ("今日は、天気。ありがとう！", None, "今日 は、 天気。 ありがとう！"),
        ("Bonjour magnifique !", None, "Bonjour magnifique!"),
        ("Tickets at www.riversidesummerfestival.com", None, "Tickets at www.riversidesummerfestival.com"),
        (
            "https://riverside-festival.example/tickets/saturday",
            None,
            "https:// riverside- festival .example/ tickets/ saturday",
        ),
    ],
)
def test_lines_break_only_where_a_reader_expects(words, font, units, jounce, played, need):
    need(font is None or family_faces(font), font)
    result = jounce("title", words, "--size", "450x800")
    need(not result.err, "a font for " + words)
    lines = lines_in(played.scene)
    assert len(lines) > 1
    assert set(itertools.accumulate(lines)) <= set(itertools.accumulate(units.split()))


@pytest.mark.parametrize(
    ("name", "leave"), [("a.html", "shatter"), ("a.html", "fall"), ("a.json", "shatter")]
)
def test_a_title_is_saved_whole_with_no_notice(name, leave, jounce, tmp_path):
    result = jounce("title", "Sale", "--style", "swing", "--leave", leave, "-o", name)
    assert (result.status, result.err) == (0, "")
    if name == "a.json":
        assert not any("p" in asset for asset in json.loads((tmp_path / name).read_text())["assets"])


def test_a_title_that_cannot_loop_says_so(jounce, played):
    assert "--leave fall" in jounce("title", "Sale", "--style", "gather", "--leave", "shatter").err


@pytest.mark.parametrize("count", range(2, 9))
def test_a_tag_does_not_fall_on_the_last_of_its_colour(count, jounce, played):
    jounce("tags", *"O" * 16, "--color", ",".join(f"#{each}0f" for each in range(count)))
    across = played.scene.positions[:, 0]
    assert np.median(abs(across[count:] - across[:-count])) > 1.2 * played.scene.bodies[0].art.size.x


@pytest.mark.parametrize("options", [["--style", "jelly"], ["--softness", "0.5"]])
def test_a_title_can_be_soft(options, jounce, played):
    assert jounce("title", "I", *options).status == 0
    played.scene.advance(2.5)
    assert played.scene.bodies[0].softness > 0


def test_a_still_of_a_title_that_leaves_shows_the_title(jounce, tmp_path):
    assert "no effect" in jounce("title", "Hi", "--leave", "fall", "--size", "160x90", "-o", "a.png").err
    jounce("title", "Hi", "--size", "160x90", "-o", "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_a_link_to_a_site_without_its_scheme_is_noticed(jounce, played):
    assert "https://" in jounce("tags", "[Docs](www.example.com)").err
