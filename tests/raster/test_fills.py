import math
import threading
import time

import numpy as np
import pytest
import shapely
from art.measures import load_svg
from raster.made_frames import frame

import jounce as jn
from jounce._art import rasterize, resvg
from jounce._frames.frame import still_of
from jounce._geometry import strokes
from jounce._output.painter import Painter

STOPS = '<stop stop-color="red"/><stop offset=".6" stop-color="#0af" stop-opacity=".5"/>'
BOX = '<rect x="25" y="25" width="50" height="40" rx="9" fill="teal" filter="url(#f)"/>'
WIDE = 'id="f" x="0" y="0" width="100" height="100" filterUnits="userSpaceOnUse"'
FIGMA = f"""<filter {WIDE} color-interpolation-filters="sRGB"><feFlood flood-opacity="0" result="a"/>
<feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hard"/>
<feOffset dy="6"/><feGaussianBlur stdDeviation="4"/><feComposite in2="hard" operator="out"/>
<feColorMatrix values="0 0 0 0 .5 0 0 0 0 0 0 0 0 0 .2 0 0 0 .6 0"/><feBlend in2="a" result="b"/>
<feBlend mode="normal" in="SourceGraphic" in2="b"/></filter>"""
PLAIN = {
    "strokes": '<path d="M10 80 30 20 50 70Q90 90 80 10" fill="gold" stroke="#008a" stroke-width="7"/>'
    '<circle cx="50" cy="50" r="40" fill="none" stroke="red" stroke-dasharray="9 4"/>',
    "dash round a corner": '<path d="M10 10H90V90H10Z" fill="none" stroke="red" stroke-width="10" '
    'stroke-dasharray="40 40" stroke-dashoffset="20"/>',
    "unclosed square": '<path d="M20 20H80V80H20V20" fill="none" stroke="red" stroke-width="14"/>',
    "shallow roof": '<path d="M10 30 50 22 90 30V90H10Z" fill="none" stroke="red" stroke-width="4"/>',
    "holes": '<path d="M50 5 78 90 5 37H95L22 90Z" fill-rule="evenodd"/>',
    "faded groups": '<g opacity=".5"><circle cx="40" cy="40" r="30"/><path d="M30 30H90V90Z" fill="red"/></g>'
    '<g opacity=".7"><circle cx="40" cy="70" r="20" fill="lime" stroke="blue" stroke-width="8"/></g>',
    "clip": '<clipPath id="c"><circle cx="50" cy="50" r="35"/></clipPath>'
    '<g clip-path="url(#c)"><path d="M0 0H99L0 99Z"/><path d="M0 40H99V60H0Z" fill="red"/></g>',
    "linear": f'<linearGradient id="g" x1=".2" y2=".7">{STOPS}</linearGradient>'
    '<rect x="5" y="20" width="90" height="50" fill="url(#g)"/>',
    "stops beyond the end": '<linearGradient id="g"><stop offset="2" stop-color="red"/><stop offset="3"/>'
    '</linearGradient><rect x="5" y="20" width="90" height="50" fill="url(#g)"/>',
    "radial": f'<radialGradient id="g" cx=".4">{STOPS}</radialGradient>'
    '<rect x="5" y="20" width="90" height="50" fill="url(#g)"/>',
    "drop shadow": f'<filter id="f"><feDropShadow stdDeviation="4" dx="-3"/></filter>{BOX}',
    "Figma's shadow": FIGMA + BOX,
    "merged shadow": f'<filter {WIDE}><feGaussianBlur in="SourceAlpha" stdDeviation="3"/><feOffset dx="5"/>'
    f'<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge></filter>{BOX}',
    "blur": f'<filter {WIDE}><feGaussianBlur stdDeviation="5"/></filter>{BOX}',
}
INTRICATE = {
    "pie": '<circle cx="50" cy="50" r="25" fill="none" stroke="red" stroke-width="50" '
    'stroke-dasharray="39 200"/>',
    "leaf": '<path d="M20 50Q50 42 80 50Q50 58 20 50Z" fill="none" stroke="#000" stroke-width="4"/>',
    "repeats": f'<linearGradient id="g" x2=".3" spreadMethod="reflect">{STOPS}</linearGradient>'
    '<rect x="5" y="20" width="90" height="50" fill="url(#g)"/>',
    "shadow of glass": FIGMA + BOX.replace("teal", "#0888"),
    "goo": f'<filter {WIDE}><feGaussianBlur stdDeviation="5"/>'
    f'<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 9 0"/></filter>{BOX}',
}


@pytest.fixture
def drawing(tmp_path):
    """Gives a frame of these elements on a page of 100 px, and the file's text at some scale."""

    def load(elements, scale=1, **view):
        text = (
            '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}" viewBox="0 0 100 100">{1}</svg>'
        )
        (file := tmp_path / "drawing.svg").write_text(text.format(100, elements))
        art = jn.load_art(file)
        left, top, right, bottom = art.bounds
        shown = frame([(art, (left + right) / 2, (top + bottom) / 2)], background="white", **view)
        return shown, text.format(100 * scale, f'<path d="M0 0H100V100H0Z" fill="white"/>{elements}')

    return load


@pytest.mark.parametrize("name", PLAIN | INTRICATE)
def test_a_drawing_looks_as_resvg_draws_it_and_a_plain_one_needs_no_sprite(name, drawing, monkeypatch):
    shown, text = drawing((PLAIN | INTRICATE)[name], 3)
    expected = np.asarray(rasterize.render_svg(text).convert("RGB").reduce(3), float)
    if name in PLAIN:
        monkeypatch.delattr("jounce._output.textures.rasterize_piece")
    error = jn.Renderer().render(shown)[..., :3] - expected
    assert np.mean(error**2) < 255**2 / 10**4.2  # 42 dB.


def test_no_hairline_shows_between_tiles_of_one_colour(drawing):
    shown, _ = drawing("".join(f'<path d="M{10 + 9.7 * i} 10h9.7v80h-9.7Z"/>' for i in range(8)), 1)
    assert not jn.Renderer().render(shown)[12:88, 12:86, :3].any()


@pytest.mark.parametrize("angle", [0, 0.3, 37, 90])
def test_each_pixel_is_as_opaque_as_the_share_of_it_that_is_covered(angle):
    star = shapely.Polygon([jn.Vec2.from_polar(30 + 65 * (i % 2), 36 * i) for i in range(10)])
    star = star.difference(shapely.box(-9, -7, 8, 11))
    art = jn.polygon(star)
    shown = frame([(art, 80.3, 40.6, angle)], size=(150, 80))
    centred = shapely.affinity.translate(star, *-np.add(star.bounds[:2], star.bounds[2:]) / 2)
    placed = shapely.affinity.translate(shapely.affinity.rotate(centred, angle, origin=(0, 0)), 80.3, 40.6)
    y, x = np.indices((80, 150))[:, 1::3]
    shares = shapely.area(shapely.intersection(shapely.box(x, y, x + 1, y + 1), placed))
    assert abs(jn.Renderer().render(shown)[1::3, :, 3] - 255 * shares).max() < 1


@pytest.mark.parametrize("color", ["black", "blue"])
def test_less_shows_through_where_two_shapes_meet_than_in_resvg(color, drawing):
    shown, text = drawing(f'<path d="M10 10H40L43 90H10Z"/><path d="M90 10H40L43 90H90Z" fill="{color}"/>')
    ours, theirs = jn.Renderer().render(shown), np.asarray(rasterize.render_svg(text))
    assert ours[12:88, 12:88, :2].max() <= 255 / 8 + 1 < theirs[12:88, 12:88, :2].max()


@pytest.mark.parametrize("fill", ["navy", ["red", "#00f8"]])
def test_a_new_line_of_known_letters_needs_no_outlining_and_looks_as_they_do_apart(fill, monkeypatch):
    jn.Renderer().render(frame([(jn.text("Sauce Sauce", font_size=23, fill=fill), 50, 50)]))
    art, whole, apart = jn.text("Sauce Sauce Sauce", font_size=23, fill=fill), jn.Scene(), jn.Scene()
    whole.add_body(art, position=(300, 200), angle=20)
    apart.add_parts(art, position=(300, 200), angle=20)
    expected = jn.Renderer().render(apart.frame())[..., 3].astype(int)
    monkeypatch.delattr("jounce._output.fills.layers_of")
    monkeypatch.delattr("jounce._output.textures.rasterize_piece")
    assert expected.max() == 255
    assert abs(jn.Renderer().render(whole.frame())[..., 3] - expected).max() <= 2


def test_copies_in_a_group_keep_their_gradients():
    tile = jn.rectangle((30, 20), fill=jn.Gradient(["red", "blue"]))
    together = frame([(jn.group(tile.moved((-25, -9)), tile.moved((25, 9))), 50, 50)])
    apart = frame([(tile, 25, 41), (tile, 75, 59)])
    assert abs(jn.Renderer().render(together).astype(int) - jn.Renderer().render(apart)).max() <= 1


def test_copies_of_a_shape_are_outlined_once(drawing, monkeypatch):
    blade = '<path d="M50 9Q52 20 61.7 27" fill="none" stroke="red" transform="rotate({} 50 50)"/>'
    shown, _ = drawing("".join(map(blade.format, range(0, 360, 20))))
    widened, widen = [], strokes.stroke_outline
    monkeypatch.setattr(strokes, "stroke_outline", lambda *each: widened.append(each) or widen(*each))
    assert jn.Renderer().render(shown)[..., 1].min() < 99
    assert len(widened) == 1


def test_a_crowd_of_small_art_is_drawn_from_sprites_and_large_art_among_it_is_not():
    renderer, dot = jn.Renderer(), jn.circle(20)
    renderer.render(frame([(jn.circle(900), 50, 50)] + [(dot, 50, 50)] * 1000))
    kinds = [type(look).__name__ for look, _ in renderer._painter._sprites._sprites.values()]
    assert kinds == ["Figure", "Texture"]


def test_a_shadow_follows_the_error_function_and_takes_few_texels_at_any_zoom(drawing):
    effect = f'<filter {WIDE}><feDropShadow stdDeviation="3" dx="10.3" dy="0"/></filter>'
    shown, _ = drawing(effect + BOX, center=(85.3, 45), zoom=200)
    renderer = jn.Renderer(scale=6)
    row = renderer.render(shown)[300, :, 0]
    expected = [127.5 * (1 + math.erf((x - 299.5) / 1200 / 3 / math.sqrt(2))) for x in range(600)]
    assert abs(row - expected).max() < 2
    assert renderer._painter._sprites.bytes < 1e6


def test_the_shadow_of_a_tall_drawing_needs_no_sprite(monkeypatch):
    shadow = '<filter id="f"><feDropShadow stdDeviation="3" dx="20" dy="0"/></filter>'
    art = load_svg(f'{shadow}<path d="M0 0h400v20000H0z" filter="url(#f)"/>', 'width="480" height="20000"')
    scene = jn.Scene((30, 10), background="white")
    scene.add_body(art, kind="static")
    scene.camera.position = 420, 19_500
    monkeypatch.delattr(rasterize, "draw_png")
    expected = [127.5 * (1 + math.erf((x - 14.5) / 3 / math.sqrt(2))) for x in range(30)]
    assert jn.Renderer().render(scene.frame())[5, :, 0] == pytest.approx(expected, abs=8)


@pytest.mark.parametrize("zoom", [3, 40])
def test_a_live_view_does_not_wait_for_detail_and_ends_as_sharp_as_an_export(zoom, drawing, monkeypatch):
    shown, _ = drawing(INTRICATE["repeats"], zoom=zoom, center=(5.5, 21), size=(60, 40))
    expected, may_draw = jn.Renderer().render(shown), threading.Event()

    def held_back(**options):
        assert threading.current_thread() is threading.main_thread() or may_draw.wait(60)
        return resvg.draw_png(**options)

    monkeypatch.setattr(rasterize, "draw_png", held_back)
    painter = Painter(1, is_live=True)
    for _ in range(2):
        rough = painter.render(still_of(shown))
        assert not painter.is_sharp
    assert (rough != expected).any()
    assert rough[-1, -1].tolist() == pytest.approx(expected[-1, -1].tolist(), abs=8)
    may_draw.set()
    monkeypatch.delattr(resvg, "on_deep_stack")  # It would stop the view's thread too.
    while not painter.is_sharp:
        time.sleep(0.01)
        pixels = painter.render(still_of(shown))
    assert (pixels == expected).all()
