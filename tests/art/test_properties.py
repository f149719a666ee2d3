"""What changes the picture in a browser is drawn or else warned of, and what changes nothing is silent."""

import io
import warnings
from urllib.parse import quote

import numpy as np
import pytest
from art.measures import drawn, load_svg, svg
from PIL import Image

from jounce._art.fonts.catalog import family_faces

SIDE = 60
ROOT = f'width="{SIDE}" height="{SIDE}"'
BOX = '<rect id="it" x="15" y="20" width="30" height="14" fill="teal" stroke="red" stroke-width="4" {}/>'
TEXT = '<text id="it" x="4" y="30" font-size="14" font-family="DejaVu Sans" {}>fi  1/2 a</text>'
TURNED = BOX.format('transform="rotate(40 3 2)" {}')
ZOOMED = f'<g transform="scale(.5)">{BOX}</g>'
GROUP = f'<g transform="scale(.6 1.2)" {{}}>{BOX.format("")}<path d="M9 9Q30 -9 40 9z"/></g>'
USE = f'<defs>{BOX.format("")}</defs><use href="#it" x="5" y="-5" transform="rotate(30)" {{}}/>'
PAINTED = (
    '<g fill="red" stroke="yellow" stroke-width="6"><rect id="it" x="9" y="9" width="30" height="30" {}/></g>'
)
MASKED = '<mask id="m"><rect width="30" height="60" fill="#222"/></mask>' + BOX.format('mask="url(#m)" {}')
STYLES = {
    PAINTED: "fill:unset; stroke:UNSET; stroke-width:revert; fill:initial; stroke:initial",
    MASKED: "mask-mode:alpha; mask-mode:match-source; mask:unset",
    BOX: (
        "fill:NONE; fill:rebeccapurple; color:blue/fill:currentcolor; stroke-width:9PX;"
        "stroke-width:.5rem; stroke-width:calc(3px + 6px); stroke-width:9vw; stroke-linejoin:ROUND;"
        "visibility:Hidden; x:3px; x:15px; width:9px; rx:7px; rotate:20deg; scale:.5; translate:9px;"
        "transform:ROTATE(9deg); transform:skew(20deg); transform:translate(9%); transform:rotateZ(9deg);"
        "clip-path:circle(9px); clip-path:inset(4px); zoom:1; mask-image:linear-gradient(red,transparent);"
        "offset-path:path('M9 9H20'); filter:BLUR(2px); vector-effect:non-scaling-stroke; cursor:pointer;"
        "transition:fill 1s; font-variant:small-caps; rotate:0deg; text-transform:uppercase;"
        "enable-background:new; background:red; -inkscape-stroke:none; marker:none;"
        "transform-box:fill-box; solid-color:red; stop-color:red; paint-order:STROKE; animation:none;"
        "all:initial; outline:4px solid blue; outline:red none 3px; display:contents;"
        "filter:drop-shadow(0 15px 0 #0000ff); filter:drop-shadow(rgb(0,0,255) 9px 2px); filter:invert(1)"
    ),
    TURNED: (
        "transform-box:fill-box; transform-box:fill-box/transform-origin:center;"
        "transform-box:stroke-box/transform-origin:right bottom;"
        "transform-box:FILL-BOX/transform-origin:9px 25%; transform-box:view-box/transform-origin:center"
    ),
    GROUP: "transform-box:fill-box/transform-origin:100% 100%; text-shadow:2px 2px red; stroke-linecap:butt",
    USE: "transform-box:fill-box/transform-origin:center",
    ZOOMED: "vector-effect:non-scaling-stroke; vector-effect:non-scaling-stroke/stroke:none",
    TEXT: (
        "text-transform:uppercase; text-shadow:2px 2px red; font-variant:small-caps; white-space:pre;"
        "direction:rtl; text-decoration-line:underline; font-size-adjust:.9; font-weight:650;"
        "font-weight:BOLD; text-anchor:MIDDLE; font-variant-ligatures:normal; line-height:2;"
        "text-align:center; font-feature-settings:normal; direction:ltr; writing-mode:sideways-lr;"
        "font:caption; font:small-caps 14px DejaVu Sans; font:2rem DejaVu Sans; -webkit-text-security:disc"
    ),
}
MORE = [
    BOX.format('pathLength="20" stroke-dasharray="2"'),
    BOX.format('pathLength="20"'),
    '<path id="it" d="M9 9H50V50z" style="d:path(\'M9 9V50H50z\')"/>',
]


def loaded(body, root=ROOT):
    """The pixels, and the warning if there is one."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        art = load_svg(body + '<rect width="1" height="1"/>', root)
    return drawn(art, (SIDE, SIDE)), " ".join(str(each.message) for each in caught)


def in_browser(chromium, bodies):
    page = chromium.new_page(viewport={"width": SIDE, "height": SIDE * len(bodies)})
    images = "".join(f'<img src="data:image/svg+xml,{quote(svg(body, ROOT))}">' for body in bodies)
    page.set_content(f"<style>body{{margin:0}}img{{display:block}}</style>{images}")
    pixels = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA").convert("RGBa")
    return np.asarray(pixels).astype(int).reshape(-1, SIDE, SIDE, 4)


def differing(first, second):
    return int((abs(first - second).max(axis=2) > 110).sum())


def test_a_property_is_drawn_as_in_a_browser_or_else_warned_of(chromium, need):
    need(family_faces("DejaVu Sans"), "DejaVu Sans")
    bodies = MORE + [
        template.format(f'style="{style.replace("/", ";")}"')
        for template, styles in STYLES.items()
        for style in styles.split(";")
    ]
    wrong = {}
    for body, expected in zip(bodies, in_browser(chromium, bodies), strict=True):
        pixels, warning = loaded(body)
        if (differing(pixels, expected) > 20) != ("'it'" in warning):
            wrong[body[-110:]] = differing(pixels, expected), warning
    assert not wrong, "\n".join(map(str, wrong.items()))


@pytest.mark.parametrize(
    ("template", "style", "attributes"),
    [
        (BOX, "transform:ROTATE(20DEG)", 'transform="rotate(20)"'),
        (
            BOX,
            "transform:TranslateY(9PX) SCALEX(.5) SKEWX(9Deg)",
            'transform="translate(0 9) scale(.5 1) skewX(9)"',
        ),
        (BOX, "-webkit-transform:rotate(20deg);-webkit-opacity:.3", 'transform="rotate(20)" opacity=".3"'),
        (TURNED, "shape-rendering:crispedges", 'shape-rendering="crispEdges"'),
        (PAINTED, "stroke:unset;fill:blue", 'stroke="unset" fill="blue"'),
        (TEXT, "dominant-baseline:HANGING", 'dominant-baseline="hanging"'),
        (TEXT, "writing-mode:VERTICAL-RL", 'writing-mode="tb"'),
        (TEXT, "font:BOLD 14PX/2 'DejaVu Sans',serif", 'font-weight="bold"'),
        (TEXT, "font:9px DejaVu Sans;font-size:14px;font-weight:700", 'font-weight="bold"'),
        (TEXT, "font-size:9px;font:700 30px DejaVu Sans;font-size:14px", 'font-weight="bold"'),
        (TEXT, "--f:bold 14px DejaVu Sans;font-size:9px;font:var(--f)", 'font-weight="bold"'),
    ],
)
def test_a_style_in_any_spelling_is_drawn_as_its_attributes(template, style, attributes, need):
    need(template != TEXT or family_faces("DejaVu Sans"), "DejaVu Sans")
    styled, plain, bare = (loaded(template.format(each)) for each in (f'style="{style}"', attributes, ""))
    assert styled[1] == ""
    assert np.array_equal(styled[0], plain[0])
    assert not np.array_equal(styled[0], bare[0])


@pytest.mark.parametrize(
    ("attribute", "cause"),
    [
        ('r="9,5"', "not a length"),
        ('r="-4"', "negative"),
        ('cx="abc"', "not a length"),
        ('cy="9 px"', "not a length"),
        ('fill="#ef47zz"', "not a colour"),
        ('fill="ef476f"', "not a colour"),
        ('style="stroke:gren"', "not a colour"),
        ('opacity="0,5"', "not a number"),
        ('transform="rotate(9"', "an unknown transform"),
        ('fill-rule="even-odd"', "an unknown value"),
        ('fillOpacity=".5"', "write fill-opacity"),
        ('style="animation:spin 1s"', "not supported"),
        ('style="fill:var(--ink)"', "not defined"),
        ('clip-path="url(#gone)"', "does not define"),
    ],
)
def test_a_faulty_value_is_named_with_its_object(attribute, cause):
    radius = "" if attribute.startswith("r=") else 'r="9"'
    assert all(
        each in loaded(f'<circle id="ball" {radius} {attribute}/>')[1] for each in ("in 'ball'", cause)
    )


@pytest.mark.parametrize(
    ("body", "root", "words"),
    [
        ('<g id="cart">\n<circle r="x"/></g>', ROOT, "in <circle> on line 2 of 'cart'"),
        ('<circle r="x"/>' * 9, ROOT, "and 6 more (not a length"),
        ("", f'{ROOT} style="background-color:navy"', "background-color='navy' in <svg>"),
        ("", f'{ROOT} viewbox="0 0 9 9"', "write viewBox"),
        ("", f'{ROOT} viewBox="0 0 9"', "not four numbers"),
        ("<style>@media (min-width:1px){rect{fill:red}}</style>", ROOT, "the rules in '@media (min-width"),
        ("<style>svg{rect{fill:red}}</style>", ROOT, "the rules nested in 'svg'"),
        ('<?xml-stylesheet href="a.css"?>', ROOT, "a linked style sheet"),
        (
            TEXT.format('transform="scale(2)" transform-box="fill-box"'),
            ROOT,
            "transform-box='fill-box' in 'it'",
        ),
        (
            '<linearGradient id="a"><stop stop-color="bleu"/></linearGradient><circle r="9" fill="url(#a)"/>',
            ROOT,
            "stop-color='bleu' in <stop> on line 1 of 'a'",
        ),
        (
            '<g id="g" stroke-width="wide"><use href="#a"/></g><path id="a" d="M0 0 9 9" stroke="red"/>',
            ROOT,
            "in 'g'",
        ),
        (
            '<text id="t" style="font:9px Nonesuch"><tspan y="20">a</tspan></text>',
            ROOT,
            "font 'Nonesuch' in 't'",
        ),
    ],
)
def test_other_things_that_are_left_out_are_named(body, root, words):
    assert words in loaded(body, root)[1]


@pytest.mark.parametrize(
    "body",
    [
        '<circle r="9,5" display="none"/>',
        '<defs><circle r="9,5"/></defs>',
        '<circle r="9" stroke-width="wide" font-size="huge" transform="" p-id="7"/>',
        '<g stroke-width="wide" stroke="red"><circle r="9" stroke-width="2"/></g>',
        "<style>@media print{rect{fill:red}} @keyframes a{to{opacity:0}} a:hover{rotate:9deg}</style>",
        '<text xml:space="preserve" style="white-space:pre;shape-inside:url(#a)">'
        '<tspan y="20">a  b</tspan></text>',
    ],
)
def test_a_fault_that_changes_nothing_is_silent(body):
    assert loaded(body)[1] == ""


def test_a_shape_turns_about_the_middle_of_its_own_box():
    style = "transform-box:fill-box;transform-origin:50% 50%"
    art = load_svg(f'<rect x="30" y="50" width="80" height="20" style="{style}" transform="rotate(90)"/>')
    assert art.bounds == pytest.approx((60, 20, 80, 100))
