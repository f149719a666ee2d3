"""Recolouring, moving and grouping."""

import io
import pickle

import numpy as np
import pytest
from art.measures import color_at, drawn, load_svg

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.recolor import is_one_color

PAGE = 100, 100
SUNSET = jn.Gradient(["gold", "crimson"], 30)
BOX = '<rect x="10" y="10" width="70" height="60" {}/>'
FADE = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-opacity="0"/></linearGradient>'
DRAWINGS = {
    "objects": '<circle cx="25" cy="25" r="20" fill="red"/><g opacity=".6" transform="rotate(9)">'
    '<rect x="55" width="30" height="50"/><rect x="65" y="9" width="30" height="50" fill="blue"/></g>',
    "pens": BOX.format('fill="none" stroke="red" stroke-width="8" stroke-dasharray="20 9" rx="5"')
    + '<path d="M30 50L45 25L60 50" fill="#0004" stroke="blue" stroke-width="7" stroke-linecap="square"/>',
    "degenerate": '<circle cx="40" cy="40" r="30"/><rect x="1e308" width="1e308" height="4"/>'
    '<path transform="scale(0)" d="M0 0h5v5z"/>',
    "fade": FADE + BOX.format('fill="url(#g)"'),
    "clips": '<clipPath id="a"><circle cx="50" cy="40" r="30"/></clipPath>'
    '<clipPath id="b" clip-path="url(#a)">'
    '<rect width="45" height="99"/><rect x="55" width="45" height="99" clip-path="url(#c)"/></clipPath>'
    '<clipPath id="c"><rect width="99" height="40"/></clipPath>' + BOX.format('clip-path="url(#b)"'),
    "shadow": '<filter id="f"><feDropShadow dx="4" dy="4"/></filter>' + BOX.format('filter="url(#f)"'),
    "pattern": '<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">'
    '<circle cx="9" cy="9" r="8"/></pattern>' + BOX.format('fill="url(#p)"'),
    "mask": '<mask id="m"><circle cx="40" cy="40" r="25" fill="white"/></mask>'
    + BOX.format('mask="url(#m)"'),
    "words": '<text y="60" font-size="60" font-family="Archivo Black" fill="green">Hi</text>',
}
XAML = """<Canvas xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" Width="100" Height="100">
<Ellipse Width="60" Height="40" Fill="Red" Stroke="#800000FF" StrokeThickness="6"/></Canvas>"""


def image():
    pixels = np.random.default_rng(1).integers(0, 256, (50, 50, 4), np.uint8)
    pixels[..., 3] = 0
    pixels[5:45, 5:20, 3], pixels[5:45, 30:45, 3] = 255, 160
    return jn.load_art(pixels, width=100)


ARTS = {name: lambda body=body: load_svg(body) for name, body in DRAWINGS.items()} | {
    "shape": lambda: jn.circle(30, fill="#f008", stroke="blue", stroke_width=8).moved((50, 50)),
    "faded shape": lambda: jn.circle(40, fill=jn.Gradient(["red", "transparent"])).moved((50, 50)),
    "text": lambda: jn.text("oo\nio", font_size=40, fill=SUNSET),
    "xaml": lambda: jn.load_art(io.StringIO(XAML)),
    "image": image,
    "part": lambda: image().parts[1],
    "group": lambda: jn.group(
        load_svg(DRAWINGS["pens"]).scaled((0.5, 1)), image().scaled(0.4).moved((25, 0))
    ),
}


def assert_dyed(art, original, expected, has_image=False):
    """`expected` is the opaque colour of each pixel. Resampling gives an image's hard edge a lighter rim."""
    pixels, alpha = drawn(art, PAGE), drawn(original, PAGE)[..., 3]
    assert abs(pixels[..., 3] - alpha).sum() < 0.01 * alpha.sum()
    errors = abs(pixels[..., :3] - expected * pixels[..., 3:] / 255)[alpha > 0]
    assert errors.mean() < 3 if has_image else errors.max() < 6


@pytest.mark.parametrize("kind", ARTS)
@pytest.mark.parametrize("paint", ["teal", SUNSET])
def test_any_art_and_its_parts_take_the_paint_and_keep_all_else(kind, paint):
    original = ARTS[kind]()
    art = original.recolored(paint)
    assert art.outline is original.outline
    assert artwork_of(art).collider is artwork_of(original).collider
    expected = np.array([0, 128, 128])
    if paint is SUNSET:
        # A band that begins and ends where the outline does, seen along the gradient.
        way = jn.Vec2.from_polar(1, 30)
        along = np.array(original.outline.convex_hull.exterior.coords) @ way
        ramp = drawn(jn.rectangle((999, 2), fill=jn.Gradient(paint.colors, 0)).moved((499.5, 1)), (999, 1))[0]
        y, x = np.indices(PAGE) + 0.5
        shares = (x * way.x + y * way.y - along.min()) / np.ptp(along)
        expected = ramp[(998 * shares.clip(0, 1)).astype(int), :3]
    art = pickle.loads(pickle.dumps(art))
    for new, old in zip([art, *art.parts], [original, *original.parts], strict=True):
        assert (new.name, new.bounds) == (old.name, old.bounds)
        assert_dyed(new, old, expected, kind in ("image", "part", "group"))


def test_an_emoji_is_recoloured_but_a_gradient_fill_leaves_it(need):
    try:
        emoji = jn.text("🍉", font_size=60)
    except jn.ArtError:
        need(False, "a colour emoji font")
    assert_dyed(emoji.recolored("teal"), emoji, np.array([0, 128, 128]), has_image=True)
    assert (drawn(jn.text("🍉", font_size=60, fill=SUNSET), PAGE) == drawn(emoji, PAGE)).all()
    assert not is_one_color(artwork_of(emoji))


def test_real_drawings_keep_their_opacity(artwork):
    for name in ["feather", "figma", "illustrator", "inkscape-tango", "noto", "twemoji"]:
        art = jn.load_art(min(artwork.glob(f"svg/{name}*.svg")), width=100)
        assert_dyed(art.recolored("teal"), art, np.array([0, 128, 128]))


@pytest.mark.parametrize("kind", ["shape", "fade", "image"])
def test_a_faint_colour_multiplies_the_opacity(kind):
    art = ARTS[kind]()
    assert color_at(art.recolored("#f008"), 35, 50)[3] == pytest.approx(
        color_at(art, 35, 50)[3] * 8 / 15, abs=2
    )


def test_equal_letters_still_share_a_picture():
    first, second = jn.text("oo").recolored("red").parts
    assert artwork_of(first).twin is artwork_of(second).twin is not None


@pytest.mark.parametrize("change", [lambda art: art.recolored("red"), lambda art: art.moved((0.01, 0))])
def test_changing_art_in_every_frame_builds_no_chain(change):
    art = original = jn.circle(10, fill="red").scaled(2)
    for _ in range(2000):
        art = change(art)
    assert artwork_of(art).collider is artwork_of(original).collider
    assert color_at(pickle.loads(pickle.dumps(art)), 5, 5) == (255, 0, 0, 255)


@pytest.mark.parametrize("kind", ARTS)
def test_one_colour_is_told_from_several(kind):
    art = ARTS[kind]()
    single = {"degenerate", "clips", "shadow", "pattern", "mask", "words", "faded shape"}
    assert is_one_color(artwork_of(art)) == (kind in single)
    assert is_one_color(artwork_of(art.recolored("#3d85f0")))


def test_a_group_has_its_arts_as_parts_from_back_to_front():
    back, front = jn.rectangle((20, 20), fill="red"), jn.rectangle((20, 20), fill="blue").moved((15, 0))
    group = jn.group(back, front, name="pair")
    assert (group.parts, group.name, group.outline.area) == ((back, front), "pair", 700)
    assert [color_at(group, x, 0)[:3] for x in (2, 7)] == [(255, 0, 0), (0, 0, 255)]
    changed = jn.group(group, back.moved((0, 50))).moved((100, 0)).scaled(2).moved((0, 5))
    assert [part.name for part in changed.parts] == ["pair", None]
    assert changed.parts[0].parts[1].bounds == pytest.approx((102.5, -40, 142.5, 0))


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda art: jn.group(), ValueError, "at least one"),
        (lambda art: jn.group([art]), TypeError, r"group\(\*arts\)"),
        (lambda art: jn.group(art, "a.svg"), TypeError, "Art"),
        (lambda art: jn.group(art, name=1), TypeError, "name"),
        (lambda art: art.moved(3), TypeError, "offset"),
        (lambda art: art.moved((1e7, 0)), jn.ArtError, "beyond"),
        (lambda art: art.recolored(None), TypeError, "color"),
        (lambda art: art.recolored("transparent"), jn.ArtError, "invisible"),
    ],
)
def test_bad_input_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make(jn.circle(5))
