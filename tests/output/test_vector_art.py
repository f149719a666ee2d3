import base64
import io
import json
import re
import warnings

import numpy as np
import pytest
from lxml import etree
from output.readers import RlottiePlayer, count_in, difference, drawn, screenshot
from PIL import Image
from raster.made_frames import frame

import jounce as jn

STOPS = '<stop stop-color="red"/><stop offset=".6" stop-color="gold"/><stop offset="1" stop-color="blue"/>'
BOX = '<rect x="10" y="10" width="60" height="60" {}/>'
ORDINARY = [
    '<path d="M5 5H75V75H5ZM20 20Q60 10 60 60A20 30 10 0 1 20 20Z" fill="teal" fill-rule="evenodd"/>',
    f'<linearGradient id="g" gradientTransform="rotate(30) skewX(20)">{STOPS}</linearGradient>'
    '<rect y="20" width="80" height="40" rx="9" fill="url(#g)"/>',
    f'<radialGradient id="g" fx=".3" fy=".4">{STOPS}</radialGradient>'
    '<ellipse cx="40" cy="40" rx="38" ry="20" fill="url(#g)" transform="rotate(20 40 40)"/>',
    f'<linearGradient id="a">{STOPS}</linearGradient>'
    '<linearGradient id="g" href="#a" gradientUnits="userSpaceOnUse" x2="80" y2="80"/>'
    + BOX.format('fill="none" stroke="url(#g)" stroke-width="12" stroke-linejoin="bevel"'),
    '<linearGradient id="g"><stop stop-color="navy"/><stop offset="1" stop-color="navy" stop-opacity=".2"/>'
    "</linearGradient>" + BOX.format('fill="url(#g)"'),
    '<clipPath id="c"><path d="M40 0L80 40L40 80L0 40ZM30 30H50V50H30Z" clip-rule="evenodd"/></clipPath>'
    + BOX.format('fill="purple" clip-path="url(#c)"'),
    "<style>.a{fill:currentColor}</style>"
    '<symbol id="s" viewBox="0 0 50 50"><circle class="a" r="50"/></symbol>'
    '<use href="#s" width="40" height="40" color="red"/>'
    '<use href="#s" x="45" y="40" width="30" height="30"/>',
    '<g opacity=".6"><rect width="30" height="70" fill="green"/><rect x="40" width="30" height="70"/></g>',
    BOX.format('fill="gold" stroke="navy" stroke-width="16" paint-order="stroke"'),
]
# rlottie cannot stretch a stroke, and ThorVG cannot turn such a one.
STRETCHED = (
    '<circle cx="20" cy="40" r="14" fill="none" stroke="navy" stroke-width="8" transform="scale(2 1)"/>'
)
# rlottie puts dashes in other places than Chromium and resvg do.
DASHED = (
    '<circle cx="40" cy="40" r="30" fill="none" stroke="navy" stroke-width="9" stroke-dasharray="30 12"/>'
)
# How far a picture may differ. rlottie does not smooth one, and ThorVG puts it up to a pixel out.
PICTURE_ERRORS = {"rlottie": 60, "thorvg": 70}


def drawing(folder, content, name="art.svg"):
    (folder / name).write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">{content}</svg>'
    )
    return jn.load_art(folder / name)


def sheet(arts):
    bodies = [(art, 60 + 120 * (i % 5), 60 + 120 * (i // 5), 15) for i, art in enumerate(arts)]
    return frame(bodies, size=(600, 360), background="white")


def test_ordinary_art_becomes_shapes_that_look_the_same(play, tmp_path):
    arts = [drawing(tmp_path, content) for content in ORDINARY]
    ringed = jn.circle(25, fill="gold", stroke="#00008080", stroke_width=10)
    if play.player != "rlottie":
        arts.append(drawing(tmp_path, DASHED))
    if play.player not in ("rlottie", "thorvg"):
        arts += [drawing(tmp_path, STRETCHED), ringed.scaled((1.6, 0.8))]
    arts += [jn.text("g8", font_size=70, fill="crimson"), ringed, arts[0].flipped(horizontal=True)]
    with warnings.catch_warnings():
        warnings.simplefilter("error", jn.JounceWarning)
        player = play(sheet(arts))
    assert count_in(play.file, "data:image") == 0
    assert difference(player.at(0), drawn(sheet(arts))) < 48  # An edge that is 0.75 px out.


OVERLAPPING = [
    '<g opacity=".5"><circle cx="30" cy="40" r="28" fill="red"/><circle cx="50" cy="40" r="28"/></g>',
    BOX.format('fill="gold" stroke="navy" stroke-width="16" opacity=".5"'),
    '<g opacity=".7"><g opacity=".7">' + BOX.format("") + '<circle r="50" fill="red"/></g></g>',
    '<g opacity=".5"><g opacity=".9">' + BOX.format("") + '</g><circle r="50" fill="red"/></g>',
    '<defs><g id="two">' + BOX.format("") + '<circle r="50" fill="red"/></g></defs>'
    '<use href="#two" opacity=".5" transform="rotate(180 40 40)"/>',
]


def test_overlapping_shapes_fade_as_one(play, tmp_path):
    arts = [drawing(tmp_path, content) for content in OVERLAPPING]
    scene = jn.Scene(size=(600, 240), background="white")
    for number, art in enumerate(arts):
        scene.add_body(art, position=(60 + 120 * number, 60))
    ringed = jn.circle(30, fill="gold", stroke="navy", stroke_width=20)
    scene.add_body(ringed, position=(60, 180), opacity=0.5)
    scene.add_body(jn.group(ringed, ringed.moved((30, 0))), position=(200, 180), opacity=0.5)
    assert difference(play(scene.frame()).at(0), drawn(scene.frame())) < 30
    assert count_in(play.file, "data:image") == 0


@pytest.fixture(scope="module")
def styled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    sunset, glow = jn.Gradient(["gold", "crimson", "navy"], 30), jn.Gradient(["red", "#00f0"], radial=True)
    ring = jn.circle(24, fill=None, stroke="black", stroke_width=14)
    word = jn.text("abc", font_size=52, fill=sunset)
    return [
        word,
        word.parts[2].scaled(2),
        jn.circle(40, fill=glow, stroke=sunset, stroke_width=8),
        jn.rectangle((60, 60), fill=jn.Gradient(["red", "transparent", "blue"], 0)).scaled((1.5, 0.7)),
        ring.scaled((1.6, 1)).recolored(jn.Gradient(["lime", "navy"], radial=True)),
        jn.group(ring, ring.moved((30, 20)).recolored("teal")).flipped(vertical=True),
        jn.tag("Go", fill=sunset, icon=drawing(folder, ORDINARY[0]), font_size=22),
        jn.tag("Edge", fill=None, stroke=sunset, stroke_width=4, font_size=22),
        *(drawing(folder, ORDINARY[number]).recolored(sunset) for number in (2, 3, 5, 6, 7)),
        drawing(folder, ORDINARY[4]).recolored("crimson"),
        jn.text("to be or", font_size=30, width=100, split="words", fill=[sunset, "teal"]),
    ]


def test_gradients_groups_tags_and_recoloured_art_stay_shapes_that_look_the_same(play, styled):
    still = sheet(styled)
    assert difference(play(still).at(0), drawn(still)) < 48
    assert count_in(play.file, "data:image|<text|<mask") == 0
    if play.player == "chromium":
        ids = etree.parse(play.file).xpath("//@id")
        assert len(ids) == len(set(ids))


def test_a_gradient_has_the_same_colours_in_every_player(play):
    art = jn.rectangle((600, 360), fill=jn.Gradient(["blue", "yellow", "transparent", "crimson"], 20))
    still = frame([(art, 300, 180)], size=(600, 360), background="white")
    assert difference(play(still).at(0), drawn(still)) <= 6


def test_shards_and_particles_keep_their_gradients(play):
    art = jn.tag("Hi", fill=jn.Gradient(["gold", "crimson"], 0), font_size=50)
    scene = jn.Scene(size=(400, 200), background="white", gravity=(0, 0))
    scene.add_body(art, position=(100, 100)).shatter(count=5, speed=100)
    scene.add_burst(
        jn.Particle(art=art, color="cyan", size=120, speed=0, lifetime=9), count=1, position=(300, 100)
    )
    scene.advance(0.2)
    assert difference(play(scene.frame()).at(0), drawn(scene.frame())) < 48
    assert count_in(play.file, "data:image") == 0


def test_what_no_plain_paint_can_recolour_is_a_stencil_in_svg_and_a_picture_in_lottie(play, tmp_path):
    blurred = '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>' + BOX.format('filter="url(#f)"')
    fade = jn.circle(40, fill=jn.Gradient(["black", "transparent"]))
    still = sheet(
        [art.recolored(jn.Gradient(["red", "blue"], 0)) for art in (drawing(tmp_path, blurred), fade)]
    )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        player = play(still)
    assert difference(player.at(0), drawn(still)) < PICTURE_ERRORS.get(play.player, 30)
    said = "".join(str(warning.message) for warning in caught)
    is_lottie = play.player != "chromium"
    assert ("a filter" in said, "a gradient over a fade" in said) == (is_lottie, is_lottie)
    assert count_in(play.file, "data:image") == 2 * is_lottie


def test_a_page_draws_styled_art_from_vectors(page, styled, tmp_path):
    scene = jn.Scene(size=(600, 360), background="white")
    for number, art in enumerate(styled):
        scene.add_body(art, position=(60 + 120 * (number % 5), 60 + 120 * (number // 5)), kind="static")
    expected = drawn(scene.frame())
    jn.export(scene, script := tmp_path / "scene.js")
    (host := tmp_path / "host.html").write_text(
        f'<!doctype html><script src="{script.name}"></script>'
        '<body style="margin:0;width:600px"><jounce-scene name="scene">'
    )
    page.goto(host.as_uri())
    page.evaluate(
        "document.querySelector('jounce-scene').ready.then(() => new Promise(requestAnimationFrame))"
    )
    assert difference(screenshot(page, (600, 360)), expected) < 48


def test_only_what_lottie_cannot_express_becomes_a_picture(play, tmp_path):
    art = drawing(
        tmp_path,
        '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><g opacity=".7">'
        '<circle cx="25" cy="55" r="20" filter="url(#f)" fill="red"/>'
        '<rect x="50" width="30" height="30"/></g>',
    )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        player = play(sheet([art]))
    assert difference(player.at(0), drawn(sheet([art]))) < PICTURE_ERRORS.get(play.player, 30)
    if play.player != "chromium":
        assert ["a filter" in str(warning.message) for warning in caught] == [True]
        (picture,) = (asset for asset in json.loads(play.file.read_text())["assets"] if "p" in asset)
        assert picture["w"] < 2 * 52


def test_the_parts_of_an_image_share_one_copy_of_it(play, tmp_path):
    pixels = np.zeros((40, 100, 4), np.uint8)
    pixels[5:35, 5:35], pixels[5:35, 60:95] = (255, 0, 0, 255), (0, 0, 255, 255)
    Image.fromarray(pixels).save(tmp_path / "art.png")
    apart = sheet(jn.load_art(tmp_path / "art.png").parts)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", jn.JounceWarning)
        player = play(apart)
    assert count_in(play.file, "data:image") == 1
    # Hard edges at the image's own size show those faults most.
    assert difference(player.at(0), drawn(apart)) < (100 if play.player in PICTURE_ERRORS else 30)


@pytest.fixture(scope="module")
def breaking(tmp_path_factory):
    """A drawing with a shadow while it is whole; that and then its shards; and the last picture."""
    art = drawing(tmp_path_factory.mktemp("art"), BOX.format('fill="gold"') + ORDINARY[0] + ORDINARY[5])
    scene = jn.Scene(size=(300, 240), background="white", gravity=(0, 0))
    body = scene.add_body(art.scaled((2, 1.5)), position=(150, 120), angle=10, shadow=jn.Shadow(blur=0))
    whole = jn.record(scene, duration=0.05)
    first, second, *_ = body.shatter(count=5, speed=150)
    first.shatter(count=3, speed=60)
    second.opacity = 0.5
    clip = whole + jn.record(scene, duration=0.25)
    return whole, clip, drawn(clip.frame(0.25))


def test_shards_and_their_shadows_share_the_whole_drawing(play, breaking):
    whole, clip, expected = breaking
    jn.export(whole, play.file)
    before = count_in(play.file, paints := '"ty":"fl"| fill="')
    assert difference(play(clip).at(0.25), expected) < 30
    assert count_in(play.file, paints) == before


def photo(is_cut_out):
    """Smooth colours with grain, 600 × 400."""
    y, x = np.mgrid[-1:1:400j, -1:1:600j]
    colors = np.dstack([x, y, x * y]) * 90 + np.random.default_rng(0).integers(110, 146, (400, 600, 1))
    alpha = np.where(is_cut_out & (np.hypot(x, y) > 1), 0, 255)
    return jn.load_art(np.dstack([colors, alpha]).astype(np.uint8))


def embedded(file):
    found = re.findall(r'data:image/\w+;base64,([^"]+)', file.read_text())
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


@pytest.mark.filterwarnings("ignore:Lottie has no shapes")
def test_a_photo_has_twice_the_pixels_that_show(play):
    bodies = [(photo(False).scaled(0.25), 100, 80, 0), (photo(True), 300, 80, 15, 0.25)]
    still = frame(bodies, size=(400, 160), background="white")
    assert difference(play(still).at(0), drawn(still)) < PICTURE_ERRORS.get(play.player, 30)
    found = [(image.format, image.size) for image in embedded(play.file)]
    assert found == [("JPEG", (300, 200)), ("PNG", (300, 200))]


@pytest.mark.filterwarnings("ignore:Lottie has no shapes")
@pytest.mark.parametrize("suffix", ["svg", "json"])
@pytest.mark.parametrize(("zoom", "width"), [(1, 150), (2, 300), (9, 600)])
def test_flat_art_keeps_its_colour_and_the_pixels_of_its_largest_moment(tmp_path, suffix, zoom, width):
    scene = jn.Scene(gravity=(0, 0))
    art = jn.load_art(np.full((400, 600, 3), (201, 33, 7), np.uint8))
    scene.add_body(art, position=(99, 99), scale=0.01).animate(scale=0.25, duration=0.1)
    scene.camera.animate(zoom=zoom, duration=0.1)
    jn.export(scene, file := tmp_path / f"clip.{suffix}", duration=0.2, scale=0.5)
    (image,) = embedded(file)
    assert image.width == pytest.approx(width, abs=1)
    assert (np.asarray(image) == (201, 33, 7, 255)).all()


@pytest.mark.filterwarnings("ignore:Lottie has no shapes")
@pytest.mark.parametrize("scale", [0, 0.25])
def test_a_small_body_makes_a_small_picture_of_a_filter(tmp_path, scale):
    art = drawing(tmp_path, '<filter id="f"><feGaussianBlur/></filter>' + BOX.format('filter="url(#f)"'))
    jn.export(frame([(art, 50, 50, 0, scale)]), file := tmp_path / "still.json")
    assert max((image.width for image in embedded(file)), default=0) == pytest.approx(120 * scale, abs=4)


@pytest.mark.parametrize(("suffix", "path"), [("svg", "<path"), ("json", '"ty":"fl"')])
def test_equal_letters_stand_once(tmp_path, suffix, path):
    letters = jn.text("lollol", fill="navy").parts
    jn.export(frame([(letter, 10 * i, 50) for i, letter in enumerate(letters)]), tmp_path / f"still.{suffix}")
    assert count_in(tmp_path / f"still.{suffix}", path) == 2


def test_drawings_with_the_same_ids_and_classes_keep_their_own_looks(play, tmp_path):
    content = (
        '<style>.a{{fill:url(#g)}} circle{{fill:{0}}}</style><linearGradient id="g"><stop stop-color="{0}"/>'
        '<stop offset="1"/></linearGradient><rect class="a" width="80" height="30"/>'
        '<rect class="a" y="35" width="30" height="40"/><circle cx="60" cy="60" r="18"/>'
    )
    red, blue = (drawing(tmp_path, content.format(color)) for color in ("red", "blue"))
    both = sheet([red, blue, *red.parts, jn.circle(20, fill="lime")])
    assert difference(play(both).at(0), drawn(both)) < 30
    if play.player == "chromium":
        ids = etree.parse(play.file).xpath("//@id")
        assert len(ids) == len(set(ids))


@pytest.mark.parametrize("suffix", ["svg", "json"])
def test_nothing_active_gets_from_a_drawing_into_a_file(tmp_path, suffix):
    with pytest.warns(jn.ArtWarning):
        art = drawing(
            tmp_path,
            "<script>marker()</script><style>@import url(marker.css); rect{cursor:url(marker.png)}</style>"
            '<a href="javascript:marker()"><rect width="80" height="40" onclick="marker()" ONLOAD="marker()">'
            '<set attributeName="onclick" to="marker()"/></rect></a><use href="marker.svg#a"/>'
            '<image href="marker.png" width="9" height="9"/><circle r="9" fill="url(marker.svg#g)"/>'
            '<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="marker.html"/></foreignObject>',
        )
    jn.export(sheet([art]), file := tmp_path / f"still.{suffix}")
    assert count_in(file, "(?i)marker|script|onclick|onload|iframe|foreignObject|@import") == 0
    assert count_in(file, r'href="(?!#)|url\((?!#)') == 0
    assert count_in(file, '<rect width="80"|"ty":"sh"') >= 1


def test_real_drawings_become_lottie_shapes(artwork, tmp_path):
    for name in ["feather", "figma", "illustrator", "inkscape-tango", "noto", "twemoji"]:
        art = jn.load_art(min(artwork.glob(f"svg/{name}*.svg")))
        still = frame([(art, 60, 60, 20, 80 / max(art.size))], size=(120, 120), background="white")
        jn.export(still, file := tmp_path / "still.json")
        assert count_in(file, "data:image") == 0, name
        assert difference(RlottiePlayer(file).at(0), drawn(still)) < 30, name


@pytest.mark.parametrize("opacity", [1, 0.8])
def test_a_long_mitre_keeps_its_tip(opacity, play, tmp_path):
    pen = 'stroke="navy" stroke-width="12" stroke-miterlimit="10"'
    art = drawing(tmp_path, f'<path d="M2 32L22 35L2 38" fill="red" {pen} opacity="{opacity}"/>').scaled(3)
    picture = frame([(art, 130, 60, 0)], size=(260, 120), background="white")
    assert difference(play(picture).at(0), drawn(picture)) < 48
