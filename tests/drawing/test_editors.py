"""Artboards, frames, layers, names and text, in the shapes in which editors write them."""

import re

import pytest

import jounce as jn

pytestmark = pytest.mark.filterwarnings("error")

SIZE = 'width="300" height="200"'
A, B, C = (
    f'<circle id="{name}" cx="{x}" cy="50" r="9" fill="red"/>'
    for name, x in (("a", 40), ("b", 90), ("c", 140))
)
CAT = '<g id="cat" fill="red"><circle cx="200" cy="50" r="9"/><circle cx="210" cy="50" r="9"/></g>'
SKY = f'<rect {SIZE} fill="navy"/>'
CANVAS = f'<rect {SIZE} fill="#F5F5F5"/>'
CLIP = f'<clipPath id="clip"><rect {SIZE}/></clipPath>'
FIGMA = 'fill="none"'
FONT = 'font-family="Archivo Black" font-size="12" fill="black"'
BOB = '<circle cx="99" cy="110" r="20"/>'
CORD = '<path d="M99 9V90" stroke="red" stroke-width="2"/>'
PILL = '<rect x="20" y="20" width="200" height="40" rx="20" fill="pink"/>'


def moved(content):
    return f'<g transform="matrix(1,0,0,1,5,0)">{content}</g>'


def artboard(name, content):
    """Affinity gives the id to the rectangle, and keeps the name for the group."""
    frame = f'<rect id="{name}" x="0" y="0" {SIZE} style="fill:none;"/>'
    return f'{frame}<g id="{name}1" serif:id="{name}">{content}</g>'


def names(scene):
    return " ".join(str(body.name) for body in scene.bodies)


LAYOUTS = {
    "Affinity artboard": (moved(artboard("Artboard1", moved(A) + moved(B) + moved(C))), "", "a b c"),
    "Affinity renamed artboard": (artboard("Level", moved(A) + B), "", "a b"),
    "Affinity group alone on an artboard": (artboard("Level", moved(CAT)), "", "cat"),
    "Affinity clipped artboard": (
        f'<rect {SIZE} fill="none"/>{CLIP}<g clip-path="url(#clip)">{A}{B}</g>',
        "",
        "a b",
    ),
    "Affinity group alone in a clip": (
        f'<rect {SIZE} fill="none"/>{CLIP}<g clip-path="url(#clip)">{CAT}</g>',
        "",
        "cat",
    ),
    "Affinity minified": (
        f'<path fill="none" d="M0 0h300v200H0z"/><g serif:id="Level">{A}{B}</g>',
        "",
        "a b",
    ),
    "Affinity wrappers": (
        moved(CAT) + moved(moved(A)) + moved(f'<g id="Layer1">{B}{C}</g>'),
        "",
        "cat a b c",
    ),
    "Affinity artboards": (f'<g id="Artboard1">{A}{B}</g><g id="Artboard2">{C}{CAT}</g>', "", "a b c cat"),
    "Figma frame with no fill": (f'<rect {SIZE} fill="#1E1E1E"/><g id="Frame 1">{A}{B}</g>', "", "a b"),
    "Figma renamed frame": (f'{CANVAS}<g id="Desktop - 1">{A}{B}</g>', FIGMA, "a b"),
    "Figma without ids": (f'{CANVAS}<g clip-path="url(#clip)">{A}{B}</g><defs>{CLIP}</defs>', FIGMA, "a b"),
    "Figma group alone in a frame": (f'{CANVAS}<g id="Level">{CAT}</g>', FIGMA, "cat"),
    "Figma group on a frame's fill": (
        f'<g id="Frame 1">{SKY}{CAT.replace("cat", "Frame 2")}</g>',
        FIGMA,
        "Frame 2",
    ),
    "Sketch": (
        f'<g id="Page-1" fill="none" fill-rule="evenodd"><g id="Level">{SKY}{A}{CAT}</g></g>',
        "",
        "a cat",
    ),
    "Illustrator": (
        f'<g id="_レイヤー_1" data-name="レイヤー 1">{A}{B}</g><g id="_레이어_2-2">{C}{CAT}</g>',
        "",
        "a b c cat",
    ),
    "Inkscape group by a guide": (f'<g i:groupmode="layer"><rect {SIZE} fill="none"/>{CAT}</g>', "", "cat"),
    "a group with a role on a canvas": (CANVAS + CAT.replace("cat", "cat bouncy"), FIGMA, "cat bouncy"),
    "a group with a role by a guide": (
        '<rect width="9" height="9" fill="none"/>' + CAT.replace("cat", "cat static"),
        "",
        "cat static",
    ),
    "a ball with a role": (CAT.replace("cat", "шар 1 bouncy") + A, "", "шар 1 bouncy a"),
    "a frame with a role": (f'{CANVAS}<g id="Frame 1 bouncy">{A}{B}</g>', FIGMA, "a b"),
    "a group on a background": (SKY + CAT, "", "cat"),
    "a group by an unpainted marker": (
        f'{CAT}<rect id="hinge" x="199" y="49" width="2" height="2" fill="none"/>',
        "",
        "cat",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_editors_put_round_the_objects_is_looked_through(load, layout):
    content, root, expected = LAYOUTS[layout]
    assert names(load(content, root=root)) == expected


@pytest.mark.parametrize(
    "name",
    ["Warstwa_1", "Vrstva1", "Re\u0301teg_2", "1. réteg", "Katman 1 kopya", "圖層_1", "Lager_1-2", "Шар_1"],
)
def test_a_new_layer_s_name_counts_in_other_languages(load, name):
    assert names(load(f'<g id="{name}">{A}{B}</g>{C}')) == "a b c"


@pytest.mark.parametrize("name", ["Шар 1", "lager", "warstwa tortu"])
def test_a_thing_with_a_name_like_a_layer_s_stays_whole(load, name):
    assert (
        names(load(f'<g id="{name}">{A}<circle cx="42" cy="48" r="2" fill="white"/></g>{C}')) == f"{name} c"
    )


def test_figma_s_names_keep_their_letters(load):
    def named(name, content):
        return f'<g id="{"".join(f"&#{byte};" for byte in name.encode())}">{content}</g>'

    scene = load(
        named("café", A) + named("мяч 🏀", B) + named("Слой 2", C + CAT) + A.replace('"a"', '"Ärmel"')
    )
    assert names(scene) == "café мяч 🏀 c cat Ärmel"


@pytest.mark.parametrize(
    "frame",
    [
        f'<rect {SIZE} rx="16" fill="navy"/>',
        '<path d="M0 40Q0 0 40 0H300V200H0z" fill="navy"/>',
    ],
)
def test_a_rounded_frame_is_the_background(load, frame):
    scene = load(frame + A)
    scene.advance(2)
    assert (names(scene), scene.background) == ("a", jn.Scene(background="navy").background)
    assert scene.body("a").position == pytest.approx((40, 191), abs=0.5)


@pytest.mark.parametrize(("width", "radius"), [(1, 0), (8, 0), (2, 16)])
@pytest.mark.parametrize("clip", ["", 'clip-path="url(#clip)"'])
def test_the_stroke_of_a_figma_frame_is_drawn_and_lets_things_fall_in(load, width, radius, clip):
    box = f'x="{width / 2}" y="{width / 2}" width="{300 - width}" height="{200 - width}" rx="{radius}"'
    border = f'<rect {box} stroke="black" stroke-width="{width}"/>'
    content = SKY + A + B.replace('cy="50"', 'cy="-50"')
    scene = load(f'<g id="Frame 1"><g {clip}>{content}</g>{border}</g><defs>{CLIP}</defs>', root=FIGMA)
    scene.advance(2)
    assert [body.solid for body in scene.bodies] == [True, True, False]
    assert scene.positions[:, 1] == pytest.approx([191, 191, 100], abs=0.5)


def test_a_box_with_a_name_is_no_frame_s_stroke(load):
    assert load(f'<rect id="box" {SIZE} fill="none" stroke="black"/>').body("box").kind == "dynamic"


def test_a_rounded_frame_named_decor_keeps_its_corners_and_a_large_disc_is_a_body(load):
    scene = load(f'<rect id="decor" {SIZE} rx="16"/><ellipse id="egg" cx="150" cy="100" rx="150" ry="100"/>')
    assert (scene.background, scene.body("decor").solid, scene.body("egg").kind) == (None, False, "dynamic")


@pytest.mark.parametrize(
    ("content", "top"),
    [
        (f'{CANVAS}<g id="Frame 1" clip-path="url(#clip)">{SKY}{A}{{}}/></g><defs>{CLIP}</defs>', -7),
        (f'<g clip-path="url(#c)">{A}{{}}/></g><clipPath id="c"><rect {SIZE} rx="20"/></clipPath>', -7),
        (
            f'<defs><rect id="SVGID_1_" {SIZE}/></defs>'
            '<clipPath id="c"><use xlink:href="#SVGID_1_"/></clipPath>{} style="clip-path:url(#c)"/>',
            -7,
        ),
        ('<clipPath id="c"><rect width="300" height="90"/></clipPath>{} clip-path="url(#c)"/>', 0),
    ],
    ids=["Figma", "rounded", "Illustrator", "not the page"],
)
def test_the_page_s_clip_cuts_no_body(load, content, top):
    scene = load(content.format('<circle id="above" cx="140" cy="5" r="12"'))
    assert scene.body("above").outline.bounds == pytest.approx((128, top, 152, 17), abs=0.1)


def test_what_the_page_s_clip_hides_stays_out_unless_it_will_fall_in(load):
    places = {"left": (-40, 50), "right": (340, 50), "below": (99, 240), "above": (99, -40)}
    spares = "".join(f'<circle id="{name}" cx="{x}" cy="{y}" r="9"/>' for name, (x, y) in places.items())
    assert names(load(f'{CLIP}<g clip-path="url(#clip)">{A}{spares}</g>')) == "a above"


def test_a_marker_that_the_page_s_clip_hides_still_joins(load):
    lever = (
        '<rect id="lever" x="-40" y="50" width="140" height="12"/><circle id="hinge" cx="-30" cy="56" r="4"/>'
    )
    assert len(load(f'{CLIP}<g clip-path="url(#clip)">{lever}</g>').joints) == 1


def test_a_role_that_the_page_s_clip_hides_is_warned_of(load):
    floor = '<rect id="floor static" y="200" width="300" height="20"/>'
    with pytest.warns(jn.ArtWarning, match="'floor static' is left out, since a clip to the page hides it"):
        assert names(load(f'{CLIP}<g clip-path="url(#clip)">{A}{floor}</g>')) == "a"


@pytest.mark.parametrize(
    "text",
    [
        f'<text id="Static sites" xml:space="preserve" style="white-space: pre" {FONT}>'
        '<tspan x="40" y="45">Static sites&#10;</tspan></text>',
        f'<text id="Heavy metal_2" x="40" y="45" {FONT}>HEAVY METAL</text>',
        f'<text id="Home-decor-for-every" x="40" y="45" {FONT}>Home decor for everyone</text>',
        f'<g id="Go speed300" {FONT}><text x="70" y="45">speed300</text><text x="40" y="45">Go </text></g>',
    ],
    ids=["Figma", "a copy", "Sketch", "two styles"],
)
def test_a_text_that_is_named_after_its_words_has_no_role(load, text):
    scene = load(f'<g id="Tag">{PILL}{text}</g>{C.replace("50", "150")}')
    assert (names(scene), scene.body("Tag").kind) == ("Tag c", "dynamic")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Title static", "Title"),
        ("Wall static", "STATIC WALL"),
        ("wall-static", "<tspan>STATIC</tspan><tspan>WALL</tspan>"),
        *(("static-wall", words) for words in ("Static wall", "Static Wall", "static wall")),
    ],
)
def test_a_text_that_was_given_a_role_keeps_it(load, name, words):
    assert load(f'<text id="{name}" y="45" {FONT}>{words}</text>').body(name).kind == "static"


@pytest.mark.parametrize(
    ("content", "message", "bodies"),
    [
        (f'<g id="Balls">{A}{B}</g><g id="Layer_2">{C}</g>', "'Balls' is one body in 2 pieces", 2),
        (f"{SKY}<g>{A}{B}{C}</g>", "<g> on line 1 is one body in 3 pieces", 1),
        (
            f'<text id="Static" y="45" {FONT}>Static</text>',
            "The text 'Static' has the role that its words name",
            1,
        ),
        (
            f'<g id="Tag">{PILL}<path id="Home decor" d="M40 30h9v9z"/></g>{CAT}',
            "rename it if it is a label",
            3,
        ),
        (
            '<text id="Hi" font-family="No Such Sans"><tspan y="40">Hi</tspan></text>',
            "the font 'No Such Sans' in 'Hi'",
            1,
        ),
        (f'{A}<g id="tint" style="mix-blend-mode:multiply">{B}</g>', "'tint' blends with nothing", 2),
        (f'<rect id="sky" x="2" {SIZE}/>{A}', "'sky' is solid, and throws", 2),
        (
            f'{BOB}<g id="rope">{CORD}<circle id="Oval" cx="99" cy="90" r="5"/></g>',
            "'rope' holds the mark on its",
            2,
        ),
        (f'{BOB}<g id="rod">{CORD}<path d="M95 9l4-8 4 8z"/></g>', "'rod' holds the mark on its", 2),
        (f'{BOB}<g id="spring">{CORD}{CORD}</g>', "'spring' is two joints", 1),
        (f'{BOB}<g id="rod"><g transform="translate(4 4)">{CORD}</g>{CORD}</g>', "'rod' is two joints", 1),
        (f'{A}<circle id="spare" cx="-40" r="9"/>', "'spare' lies beside or below the page", 2),
        *(
            (A.replace('"a"', f'"{name}"'), message, 1)
            for name, message in {
                "bounce.8": "The number in 'bounce.8' is not read; write 'bounce0.8'",
                "frequency3": "The frequency in 'frequency3' has no effect on a body that moves",
                "decor bounce05": "The bounce in 'decor bounce05' has no effect on decor",
                "static density2": "has no effect on a static body",
                "heading270": "has no effect without a speed",
            }.items()
        ),
    ],
)
def test_what_cannot_be_told_keeps_its_reading_with_a_warning(load, content, message, bodies):
    with pytest.warns(jn.ArtWarning, match=re.escape(message)):
        assert len(load(content).bodies) == bodies


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("content", "bodies"),
    [
        (BOB + CORD.replace("M99 9V90", "M60 9L99 90"), 1),
        (
            '<circle cx="99" cy="94" r="4"/><circle cx="105" cy="114" r="4"/>'
            + CORD.replace("M99 9V90", "M99 94l6 20"),
            2,
        ),
        ('<circle cx="96" cy="93" r="3"/><circle cx="107" cy="93" r="3"/>' + CORD.replace("M99", "M106"), 2),
    ],
)
def test_a_group_of_lines_may_hold_their_loads(load, content, bodies):
    scene = load(f'<g id="ropes">{CORD}{content}</g>')
    assert (len(scene.bodies), len(scene.joints)) == (bodies, 2)


def test_what_lies_on_later_pages_stays_out(load):
    pages = f'<sodipodi:namedview><i:page {SIZE}/><i:page x="320" {SIZE}/></sodipodi:namedview>'
    later = f'<rect x="320" {SIZE}/><path d="M325 9h50" stroke="red" stroke-width="9"/>'
    floor = '<rect id="static" y="200" width="700" height="9"/><circle id="speed300" cx="-40" r="9"/>'
    with pytest.warns(jn.ArtWarning, match=r"the pages after the first \(export each page alone\)\.$"):
        assert names(load(pages + A + later + floor, walls=False)) == "a static speed300"


def test_with_no_walls_a_body_may_start_beside_the_page(load):
    assert names(load(f'{A}<circle id="speed300" cx="-40" r="9"/>', walls=False)) == "a speed300"


def test_static_scenery_stays_solid_within_a_further_group(load):
    scene = load(f'<g id="scenery-static"><g>{SKY}<rect y="150" width="300" height="50"/></g></g>{A}')
    scene.advance(2)
    assert scene.body("a").position.y == pytest.approx(141, abs=0.1)


BAR = '<rect id="{}" width="50" height="9" fill="{}"/>'
CLONE = '<use href="#{}" x="99"/>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BAR.format("static", "red") + CLONE.format("static"), "is a clone"),
        (
            f'<g id="g">{BAR.format("a", "red")}<circle id="motor" r="3"/></g>{CLONE.format("g")}',
            "is a clone",
        ),
        (BAR.format("static", "none") + '<circle cx="99" cy="50" r="9"/>', "draws nothing"),
    ],
)
def test_a_role_that_is_lost_is_warned_of(load, content, message):
    with pytest.warns(jn.ArtWarning, match=message):
        load(content)


def test_a_role_in_the_name_of_the_whole_drawing_is_warned_of(load):
    with pytest.warns(jn.ArtWarning, match="whole drawing, 'static', gives no role"):
        assert load(A, root='id="static"').body("a").kind == "dynamic"


@pytest.mark.parametrize("name", ["heavy door static", "heading2", "Frame 427", "ball 2.0", "path1234-5"])
def test_ordinary_names_are_silent(load, name):
    assert names(load(A.replace('"a"', f'"{name}"'))) == name
