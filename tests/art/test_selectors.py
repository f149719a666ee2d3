"""Style sheets pick the same elements, with the same winners, as in a browser."""

import io
from urllib.parse import quote

import pytest
from art.measures import color_at, load_svg, svg

import jounce as jn

SQUARES = """
<g id="top" class="row">
  <rect x="0" {0} id="a,b"/><rect x="10" {0} class="a" data-k="en-GB"/><rect x="20" {0} class="a b" id="c"/>
  <g><title>t</title><rect x="30" {0} class="b" data-k="x y"/><g><rect x="40" {0} id="d:e"/></g></g>
  <rect x="50" {0} class="c"/>
</g><rect x="60" {0} class="a" style="stroke-width:0;font-family:'a;fill:red'"/>
""".format('width="10" height="10"')
SELECTORS = [
    *(":not(.a)", "rect:not(.a, .b)", "rect:not(.row > *)", "rect:not(:not(.b))", "rect:not(:hover)"),
    *("rect:nth-child(2)", "rect:nth-child(odd)", "rect:nth-child(-n + 2)", "rect:nth-last-child(2n)"),
    *("rect:nth-of-type(4)", "rect:first-of-type", "rect:last-of-type", "rect:only-of-type", ":only-child"),
    *(":is(.b,.c)", ":is(#top, circle) > :is(.a, g)", ":where(.a, .c)", "rect:is(:not(.a):last-child)"),
    *('[id="a,b"]', '[id="a,b"], .c', "[data-k|=en]", "[data-k~='y']", "[data-k='EN-gb' i]", r"#d\:e"),
    *(".a + .b", ".a ~ rect", ".row g rect", ".absent, .a/**/.b", ":root > rect", "rect:empty"),
]
SHEETS = [
    *(f"{selector}{{fill:blue}}" for selector in SELECTORS),
    ":is(#c, .a){fill:blue} .row .a.a.a{fill:red}",
    "rect:not(#c){fill:blue} .a.a.a{fill:red}",
    "rect{fill:blue} :where(#c, .a){fill:red}",
    "rect:nth-child(2){fill:blue} .a{fill:red} g rect{fill:lime}",
    '.row > *{fill:red} [id="a,b"]{fill:blue} g > rect{fill:lime}',
    ":is(rect, circle){fill:blue ! IMPORTANT} #c{fill:red}",
    ".a{fill:red; nonsense; fill:/* ; */blue}",
]
FILLS = """markup => {
    const parsed = new DOMParser().parseFromString(markup, "image/svg+xml");
    document.documentElement.replaceWith(parsed.documentElement);
    return [...document.querySelectorAll("rect")].map((each) => getComputedStyle(each).fill);
}"""


@pytest.mark.filterwarnings("error")
def test_a_sheet_colours_what_it_colours_in_a_browser(chromium):
    page = chromium.new_page()
    page.goto(f"data:image/svg+xml,{quote(svg(''))}")
    for sheet in SHEETS:
        markup = svg(f"<style>{sheet}</style>{SQUARES}")
        expected = page.evaluate(FILLS, markup)
        art = jn.load_art(io.StringIO(markup))
        assert "rgb(0, 0, 255)" in expected, sheet
        assert [f"rgb{color_at(art, x, 5)[:3]}" for x in range(5, 70, 10)] == expected, sheet


@pytest.mark.parametrize(
    "selector", ["rect::before", "rect:odd", "svg:has(rect)", ":nth-child(1 of rect)", "[*|x]", "* " * 40]
)
def test_a_selector_that_is_left_out_is_named_and_spares_the_others(selector):
    with pytest.warns(jn.ArtWarning, match="the style rule"):
        art = load_svg(f'<style>{selector}, rect{{fill:blue}}</style><rect width="9" height="9"/>')
    assert color_at(art, 5, 5) == (0, 0, 255, 255)


def test_numbers_that_touch_in_a_style_stay_numbers():
    art = load_svg('<rect x="5" y="9" width="9" height="9" style="transform:translate(10-5)"/>')
    assert art.bounds == (15, 4, 24, 13)
