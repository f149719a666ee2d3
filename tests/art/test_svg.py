import base64
import io
import math
import warnings

import numpy as np
import pytest
import resvg_py
import shapely
from art.measures import color_at, drawn, load_svg, overlap_ratio, svg
from PIL import Image

import jounce as jn
from jounce._art.art import art_of, artwork_of
from jounce._art.artwork import combine
from jounce._art.svg.objects import read_drawing

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
SQUARE = '<rect x="20" y="20" width="40" height="40"/>'
INKSCAPE = 'width="100" height="100" xmlns:i="http://www.inkscape.org/namespaces/inkscape"'

FEATURES = {
    "transforms": f'<g transform="rotate(20 50 50) skewX(10)"><g transform="scale(1.2,.8)">{SQUARE}</g></g>',
    "origin": '<rect x="30" y="40" width="40%" height="1em" transform="rotate(45)" '
    'transform-origin="center"/>',
    "mitre": '<path d="M20 80 50 30 80 80" fill="none" stroke="red" stroke-width="12" '
    'stroke-linecap="square"/>',
    "long mitre": '<path d="M40 90 50 40 60 90z" stroke="red" stroke-width="12"/>',
    "bevel": '<rect x="20" y="20" width="50" height="50" stroke="red" stroke-width="20" '
    'stroke-linejoin="bevel"/>',
    "tight curve": '<path d="M30 50a8 8 0 1 1 16 0" fill="none" stroke="red" stroke-width="30"/>',
    "dashes": '<circle cx="50" cy="50" r="30" fill="none" stroke="red" stroke-width="12" '
    'stroke-dasharray="20"/>',
    "use": f'<defs><g id="a">{SQUARE}</g></defs><use href="#a" x="30" fill="red"/>',
    "symbol": '<symbol id="a" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>'
    '<use href="#a" x="10" y="30" width="80" height="40"/>',
    "nested": '<svg x="10" y="10" width="50" height="50" viewBox="0 0 5 5"><circle r="6"/></svg>',
    "clip": '<clipPath id="c"><circle cx="20" cy="20" '
    f'r="40"/></clipPath><g clip-path="url(#c)">{SQUARE}</g>',
    "mask": f'<mask id="m"><circle cx="20" cy="20" r="40" fill="#fff"/></mask><g mask="url(#m)">{SQUARE}</g>',
    "gradient": '<linearGradient id="a"><stop/><stop offset="1" stop-opacity="0"/></linearGradient>'
    '<linearGradient id="b" href="#a"/><rect width="90" height="90" fill="url(#b)"/>',
    "pattern": '<pattern id="p" width="20" height="20" '
    'patternUnits="userSpaceOnUse"><rect width="9" height="9"/>'
    '</pattern><rect width="90" height="90" fill="url(#p)"/>',
    "filter": '<filter id="f" x="-1" y="-1" width="3" height="3"><feOffset dx="30"/></filter>'
    f'<g filter="url(#f)">{SQUARE}</g>',
    "marker": '<marker id="m" overflow="visible" orient="auto"><path d="M0-5 6 0 0 5z"/></marker>'
    '<path d="M10 50H50" stroke="red" stroke-width="6" marker-end="url(#m)"/>',
    "switch": f'<switch><circle r="90" systemLanguage="xx"/>{SQUARE}<circle r="90"/></switch>',
}


@pytest.mark.parametrize("body", FEATURES.values(), ids=FEATURES)
def test_a_feature_looks_and_collides_as_resvg_draws_it_whole_or_as_a_part(body):
    dot = '<rect x="97" y="97" width="3" height="3" id="dot"/>'
    png = resvg_py.svg_to_bytes(svg_string=svg(body), zoom=3)
    expected = np.asarray(Image.open(io.BytesIO(png)).convert("RGBa"))
    part, _ = load_svg(body + dot, width=300).parts
    for art in (load_svg(body, width=300), part):
        assert overlap_ratio(art.outline, expected[..., 3]) > 0.98
        assert abs(drawn(art, (300, 300)) - expected).mean() < 0.3


@pytest.mark.parametrize(
    ("root", "bounds"),
    [
        ('width="1in" height="72pt" viewBox="0 0 80 80"', (24, 24, 72, 72)),
        ('width="25.4mm" viewBox="20 20 48 48"', (0, 0, 80, 80)),
        ('width="100%" height="100%" viewBox="10,10,80,80"', (10, 10, 50, 50)),
        ('width="200" height="100" viewBox="0 0 100 100"', (70, 20, 110, 60)),
        ('width="200" height="100" viewBox="0 0 100 100" preserveAspectRatio="none"', (40, 20, 120, 60)),
        ('width="50" height="50"', (20, 20, 50, 50)),
        ("", (20, 20, 60, 60)),
    ],
)
def test_coordinates_are_the_pages_pixels(root, bounds):
    assert load_svg(SQUARE, root).bounds == pytest.approx(bounds)


@pytest.mark.parametrize(
    ("sheet", "attributes"),
    [
        ("rect{fill:blue}", 'fill="red"'),
        (".b{fill:blue} rect{fill:red}", 'class="a b"'),
        ("#x{fill:blue} g .a.b{fill:red}", 'class="a b" id="x"'),
        ("svg > g rect:first-child{fill:blue} svg > rect{fill:red}", ""),
        ("[x='20'], circle{fill:blue !important}", 'style="fill:red"'),
        ("#x{fill:red}", 'id="x" style="/* c */ FILL : blue;"'),
        ("@media screen{rect{fill:blue}} @media print{rect{fill:red}}", ""),
        ("", 'fill="hwb(240 0% 0%)"'),
        ("", 'style="fill:rgb(0 0 255 / 100%);fill:color(display-p3 0 0 1)"'),
        (":root{--ink:blue}", 'style="fill:var(--ink, red)"'),
        ("<![CDATA[g{color:blue}]]>", 'fill="currentColor"'),
    ],
)
def test_the_cascade(sheet, attributes):
    art = load_svg(f'<style>{sheet}</style><g><rect x="20" width="9" height="9" {attributes}/></g>')
    assert color_at(art, 25, 5) == BLUE


@pytest.mark.parametrize(
    "body",
    [
        '<circle cx="50" cy="50" r="18" stroke="red" stroke-width="4"/>',
        '<ellipse rx="10" ry="10" transform="translate(50 50) rotate(10) scale(2)"/>',
        '<path d="M30 50a20 20 0 0 0 40 0a20 20 0 0 0-40 0"/>',
        '<g><circle cx="50" cy="50" r="20"/><rect x="45" y="45" width="9" height="9" fill="red"/></g>',
    ],
)
def test_a_circle_is_a_true_circle(body):
    assert artwork_of(load_svg(body)).collider.radii.tolist() == [pytest.approx(20, abs=0.05)]


@pytest.mark.parametrize(
    "shape", ['<path d="M0 0H50V50L1 Z M60 60h9v9z"/>', '<polygon points="0,0 50,0 50,50 9"/>']
)
def test_broken_path_data_is_drawn_up_to_its_fault_with_a_warning(shape):
    with pytest.warns(jn.ArtWarning, match="a path's data from"):
        assert load_svg(shape).outline.area == 1250


@pytest.mark.parametrize(
    "steps",
    [
        '<feDropShadow dx="15" dy="15" flood-opacity=".4"/>',
        '<feDropShadow dx="15" dy="15"/>',
        '<feGaussianBlur in="SourceAlpha" stdDeviation="2"/><feOffset dx="15" dy="15"/>'
        '<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>',
        '<feOffset in="SourceAlpha" dx="15" dy="15" result="e"/><feBlend in="SourceGraphic" in2="e"/>',
    ],
)
def test_a_shadow_is_drawn_but_is_not_solid(steps):
    art = load_svg(f'<filter id="f" width="2" height="2">{steps}</filter><g filter="url(#f)">{SQUARE}</g>')
    assert shapely.hausdorff_distance(art.outline, shapely.box(20, 20, 60, 60)) < 1e-9
    assert art.scaled(3).size == pytest.approx((120, 120))
    assert color_at(art, 67, 67)[3] > 90


def test_sketch_s_shadow_is_not_solid_but_a_border_by_a_filter_is():
    sketch = load_svg(
        '<defs><path id="p" d="M20 20h40v40H20z"/><filter id="f" width="2" height="2">'
        '<feOffset in="SourceAlpha" dx="15" dy="15"/><feGaussianBlur stdDeviation="2"/></filter></defs>'
        '<g><use href="#p" filter="url(#f)"/><use href="#p" fill="none" stroke="red" stroke-width="2"/></g>'
    )
    assert sketch.outline.area == pytest.approx(42 * 42 - 38 * 38, rel=0.01)
    bordered = load_svg(
        '<filter id="f"><feMorphology in="SourceAlpha" operator="dilate" radius="3"/><feOffset dx="0.1"/>'
        f'<feBlend in="SourceGraphic"/></filter><g filter="url(#f)">{SQUARE}</g>'
    )
    assert bordered.bounds == pytest.approx((17, 17, 63, 63), abs=0.3)


@pytest.mark.parametrize(
    ("name", "value"),
    [("clip-path", "circle()"), ("vector-effect", "non-scaling-stroke"), ("pathLength", "1")],
)
def test_what_is_left_out_does_not_come_back_in_a_browser(tmp_path, name, value):
    with pytest.warns(jn.ArtWarning, match=name):
        art = load_svg(
            f'<path d="M9 9h20v20z" stroke="red" stroke-dasharray="2" transform="scale(2)" {name}="{value}"/>'
        )
    scene = jn.Scene()
    scene.add_body(art)
    jn.export(scene.frame(), tmp_path / "still.svg")
    assert f'{name}="{value}"' not in (tmp_path / "still.svg").read_text()


def test_parts_keep_their_order_names_and_shadows():
    art = load_svg(
        '<g id="wrapper"><rect x="5" y="5" width="30" height="30" opacity=".2"/>'
        '<rect id="back" width="30" height="30" fill="red"/>'
        '<rect id="front_x20_one" x="20" width="30" height="20" fill="blue"/><rect display="none"/></g>'
    )
    back, front = art.parts
    assert (back.name, front.name) == ("back", "front one")
    assert (back.bounds, front.bounds) == ((0, 0, 30, 30), (20, 0, 50, 20))
    assert (color_at(back, 25, 10), color_at(back, 33, 33)[3]) == (RED, 51)


def test_name_picks_an_element_or_a_symbol():
    body = (
        '<g transform="translate(10)" display="none"><rect id="r1" i:label="box" width="9" height="9"/></g>'
        '<symbol id="icon" viewBox="0 0 24 24"><rect width="12" height="24"/></symbol>'
    )
    assert (
        load_svg(body, INKSCAPE, name="box").bounds
        == load_svg(body, INKSCAPE, name="r1").bounds
        == (10, 0, 19, 9)
    )
    assert load_svg(body, INKSCAPE, name="icon", width=48).bounds == (0, 0, 24, 48)
    with pytest.raises(jn.ArtError, match=r"Nothing is named 'bax'\. Try 'box'"):
        load_svg(body, INKSCAPE, name="bax")


def test_text_is_drawn_and_a_missing_font_is_named():
    body = '<text x="10" y="80" font-size="80" font-family="{}">O</text>'
    expected = jn.text("O", font_size=80).outline.area
    assert load_svg(body.format("ArchivoBlack")).outline.area == pytest.approx(expected, rel=0.01)
    with pytest.warns(jn.ArtWarning, match="the font 'Nonesuch'"):
        assert load_svg(body.format("Nonesuch")).outline.interiors


def test_embedded_and_neighbouring_images_are_drawn(tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "röd bild.png")
    inner = base64.b64encode(svg('<rect width="100" height="100" fill="blue"/>').encode()).decode()
    images = (
        '<image href="r%C3%B6d%20bild.png" width="40" height="40"/>'
        f'<image href="data:image/svg+xml;base64,{inner}" x="50" width="40" height="40"/>'
    )
    (file := tmp_path / "a.svg").write_text(svg(images))
    art = jn.load_art(file)
    assert (color_at(art, 20, 20), color_at(art, 70, 20)) == (RED, BLUE)
    assert art.outline.area == pytest.approx(3200, rel=0.01)


def test_two_drawings_with_the_same_ids_keep_their_own_paint():
    body = '<linearGradient id="a"><stop stop-color="{}"/></linearGradient>'
    body += '<rect x="{}" width="9" height="9" fill="url(#a)"/>'
    halves = [artwork_of(load_svg(body.format(color, x))) for color, x in (("red", 0), ("blue", 20))]
    both = art_of(combine(halves, None))
    assert (color_at(both, 4, 4), color_at(both, 24, 4)) == (RED, BLUE)


def test_objects_are_found_through_layers_with_their_lines(tmp_path):
    body = (
        '<g i:groupmode="layer" i:label="static" transform="translate(5)">'
        '<line id="rope" x2="30" y2="40"/><circle id="above" cy="-50" r="10"/></g>'
        f'<g i:groupmode="layer" style="display:none">{SQUARE}</g><g id="cart">{SQUARE}{SQUARE}</g>'
    )
    (file := tmp_path / "a.svg").write_text(svg(body, INKSCAPE))
    size, (rope, above, cart), *_ = read_drawing(file)
    assert (size, rope.name, rope.holders[0].name, rope.art) == ((100, 100), "rope", "static", None)
    assert rope.lines[0].points.tolist() == [[5, 0], [35, 40]]
    assert above.art.outline.area == pytest.approx(math.pi * 100, rel=0.001)
    assert [child.holders for child in cart.children] == [[cart]] * 2


def test_a_drawing_too_long_to_be_drawn_finely_is_traced_once():
    size = 'width="200" height="100000"'
    art = load_svg(f'<mask id="m"><rect {size} fill="white"/></mask><rect {size} mask="url(#m)"/>', size)
    assert art.outline.area == pytest.approx(200 * 100_000, rel=0.05)


@pytest.mark.parametrize(("mode", "orientation"), [("CMYK", 1), ("RGB", 3)])
def test_a_photo_in_a_drawing_looks_as_it_does_alone(tmp_path, mode, orientation):
    photo, exif = Image.new("RGB", (96, 96), "red"), Image.Exif()
    photo.paste("blue", (0, 0, 96, 32))
    exif[0x0112] = orientation
    photo.convert(mode).save(tmp_path / "a.jpg", exif=exif, quality=95)
    (file := tmp_path / "a.svg").write_text(svg('<image href="a.jpg" width="96" height="96"/>'))
    drawing, alone = jn.load_art(file), jn.load_art(tmp_path / "a.jpg")
    for y in (16, 48, 80):
        assert color_at(drawing, 70, y) == pytest.approx(color_at(alone, 70, y), abs=4)


@pytest.mark.parametrize(("words", "lost"), [("In 🇩🇪", "an emoji"), ("Да किला", "Indic script")])
def test_text_that_resvg_cannot_shape_is_warned_of(words, lost):
    with pytest.warns(jn.ArtWarning, match=lost):
        load_svg(f'<text y="50" font-size="20">{words}</text>')
    with warnings.catch_warnings(record=True, action="always") as caught:
        load_svg('<text y="50">{}<tspan x="0" y="80">{}</tspan></text>'.format(*words.split()))
    assert not any(lost in str(each.message) for each in caught)


@pytest.mark.parametrize("suffix", ["png", "webp"])
def test_damaged_exif_data_is_passed_over(tmp_path, suffix):
    Image.new("RGB", (4, 4), "red").save(tmp_path / f"a.{suffix}", exif=b"Exif\0\0nonsense", lossless=True)
    (file := tmp_path / "a.svg").write_text(svg(f'<image href="a.{suffix}" width="40" height="40"/>'))
    assert color_at(jn.load_art(file), 20, 20) == RED


def test_a_gradient_with_its_focus_outside_is_solid_only_in_its_cone():
    ramp = (
        '<radialGradient id="g" fx="-.5" fy=".5"><stop/><stop offset="1" stop-color="red"/></radialGradient>'
    )
    art = load_svg(f'{ramp}<rect width="60" height="60" fill="url(#g)"/>')
    corners = 2 * (30 - 30 * math.tan(math.pi / 6)) ** 2 / 2 / math.tan(math.pi / 6)
    assert art.outline.area == pytest.approx(3600 - corners, rel=0.005)
