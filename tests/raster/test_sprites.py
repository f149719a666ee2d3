import itertools
import threading

import numpy as np
import pytest
import shapely
from raster.made_frames import frame

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.rasterize import render_svg
from jounce._art.svg.writing import picture_svg
from jounce._frames.frame import still_of
from jounce._output import painter
from jounce._output.painter import Painter


@pytest.fixture(params=["filled", "from sprites"], autouse=True)
def both_ways(request):
    if request.param == "from sprites":
        request.getfixturevalue("sprites_only")


def render(*arguments, scale=1, **options):
    return jn.Renderer(scale=scale).render(frame(*arguments, **options))


def coverage(pixels):
    return pixels[..., 3] / 255


def test_an_empty_frame_is_its_background_exactly():
    for level in range(0, 256, 5):
        pixels = render(size=(67, 33), background=(level, 255 - level, 1))
        assert pixels.shape == (33, 67, 4)
        assert (pixels == (level, 255 - level, 1, 255)).all()
    assert not render().any()
    assert (render(size=(300, 40), background=(200, 100, 50, 128)) == (200, 100, 50, 128)).all()


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_a_box_on_whole_pixels_has_hard_edges_and_its_exact_colour(scale):
    pixels = render([(jn.rectangle((31, 20), fill="#c83205"), 60.5, 30)], background="white", scale=scale)
    expected = np.full_like(pixels, 255)
    expected[20 * scale : 40 * scale, 45 * scale : 76 * scale, :3] = (0xC8, 0x32, 0x05)
    assert (pixels == expected).all()


@pytest.mark.parametrize("shift", [0.1, 0.25, 0.5, 0.8])
def test_positions_between_pixels_move_the_picture_by_as_much(shift):
    cover = coverage(render([(jn.circle(9), 60 + shift, 30 - shift)]))
    y, x = np.indices(cover.shape) + 0.5
    assert np.average(x, weights=cover) == pytest.approx(60 + shift, abs=0.03)
    assert np.average(y, weights=cover) == pytest.approx(30 - shift, abs=0.03)


def test_angles_turn_clockwise():
    cover = coverage(render([(jn.rectangle((80, 4)), 50, 50, 45)]))
    assert (cover[70, 70], cover[30, 70]) == (1, 0)


def test_soft_edges_keep_the_colour_of_the_art():
    pixels = render([(jn.circle(20, fill=(255, 200, 40)), 50.3, 50.6, 33)])
    edge = pixels[(pixels[..., 3] > 60) & (pixels[..., 3] < 255)]
    assert len(edge) > 60
    assert abs(edge[:, :3].astype(int) - (255, 200, 40)).max() <= 3
    assert (render([(jn.circle(20, fill="white"), 50.3, 50.6, 33)], background="white") == 255).all()


def test_later_bodies_are_laid_over_earlier_ones_by_their_opacity():
    red, blue = jn.circle(20, fill="red"), jn.circle(20, fill="blue")
    pixels = render([(red, 50, 50), (blue, 50, 50, 0, 1, 0.25)])
    assert pixels[50, 50].tolist() == pytest.approx((191, 0, 64, 255), abs=1)


@pytest.mark.parametrize(
    ("scale", "zoom", "size"),
    [(8, 1, 1), (1, 11, 1), (1, 1, 13), (0.5, 3, 4.4), (1, 0.02, 90), (1, 90, 0.01)],
)
def test_edges_are_a_pixel_wide_at_any_scale(scale, zoom, size):
    cover = coverage(render([(jn.circle(3), 50, 50, 20, size)], scale=scale, zoom=zoom))
    radius = 3 * scale * zoom * size
    assert cover.sum() == pytest.approx(np.pi * radius**2, rel=0.04)
    assert ((cover > 0.1) & (cover < 0.9)).sum() < 1.3 * 2 * np.pi * radius


def test_turned_letters_match_a_vector_drawing_at_four_times_the_size():
    letters = jn.text("AgRQ&sWe", font_size=32, fill="navy").parts
    places = np.random.default_rng(0).uniform(0, (200, 200, 360), (40, 3))
    bodies = [(art, *place) for art, place in zip(itertools.cycle(letters), places)]
    drawing = "".join(
        f'<g transform="translate({x} {y}) rotate({angle}) '
        f'translate({-artwork_of(art).origin.x} {-artwork_of(art).origin.y})">'
        f"{picture_svg(artwork_of(art).picture)}</g>"
        for art, x, y, angle in bodies
    )
    reference = render_svg(
        '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="800" viewBox="0 0 200 200">'
        f'<rect width="200" height="200" fill="white"/>{drawing}</svg>'
    )
    expected = np.asarray(reference.convert("RGB").reduce(4), float)
    error = np.mean((render(bodies, size=(200, 200), background="white")[..., :3] - expected) ** 2)
    assert 10 * np.log10(255**2 / error) > 35


@pytest.mark.parametrize("angle", [0, 30, 90, 217])
def test_huge_art_is_drawn_only_where_it_shows_and_without_seams(angle):
    renderer = jn.Renderer()
    art = jn.rectangle((4000, 4000), fill=(0, 0, 255, 128))
    pixels = renderer.render(frame([(art, 0, 0, angle)], size=(90, 90), center=(0.01, 0), zoom=50))
    assert (pixels == (0, 0, 255, 128)).all()
    assert renderer._painter._sprites.bytes < 20e6


def test_the_edge_of_huge_art_is_sharp_and_in_place_at_deep_zoom():
    corner = jn.Vec2(2000, 1000).rotated(25)
    cover = coverage(render([(jn.rectangle((4000, 2000)), 0, 0, 25)], center=corner, zoom=40))
    y, x = np.indices(cover.shape) + 0.5
    exact = shapely.affinity.rotate(shapely.box(-200, -200, 50, 50), 25, origin=(50, 50))
    assert (cover[shapely.contains_xy(exact.buffer(-1), x, y)] == 1).all()
    assert (cover[~shapely.contains_xy(exact.buffer(1), x, y)] == 0).all()


def test_huge_art_keeps_its_place_in_the_order():
    wall = jn.rectangle((3000, 3000), fill="blue")
    pixels = render([(jn.circle(9, fill="red"), 20, 20), (wall, 0, 0), (jn.circle(9, fill="lime"), 70, 70)])
    assert (tuple(pixels[20, 20]), tuple(pixels[70, 70])) == ((0, 0, 255, 255), (0, 255, 0, 255))


def test_equal_letters_share_a_sprite_and_what_is_out_of_sight_has_none():
    renderer = jn.Renderer()
    renderer.render(frame([(art, 50, 50) for art in jn.text("oooo").parts] + [(jn.circle(5), 500, 50)]))
    assert len(renderer._painter._sprites._sprites) == 1


def test_the_cache_stays_within_its_budget(monkeypatch):
    monkeypatch.setattr(painter, "BUDGET", 200_000)
    renderer = jn.Renderer()
    for radius in range(20, 40):
        shown = frame([(jn.circle(radius), 50, 50)])
        assert (renderer.render(shown) == jn.Renderer().render(shown)).all()
        assert 0 < renderer._painter._sprites.bytes <= 200_000


def test_wild_poses_draw_nothing():
    dot = jn.circle(5)
    assert not render([(dot, 1e30, 0), (dot, np.nan, 0), (dot, 9, 9, np.nan), (dot, 9, 9, 0, 1e-9)]).any()


def test_drawing_into_part_of_an_array_leaves_the_rest():
    shown = frame([(jn.circle(30, fill="tomato"), 40, 20)], size=(71, 45), background="teal")
    canvas = np.full((50, 80, 4), 7, np.uint8)
    Painter(1).draw_into(still_of(shown), canvas[2:47, 3:74], blue_first=True)
    assert (canvas[2:47, 3:74, [2, 1, 0, 3]] == jn.Renderer().render(shown)).all()
    canvas[2:47, 3:74] = 7
    assert (canvas == 7).all()


def test_one_renderer_serves_several_threads():
    renderer, dot = jn.Renderer(), jn.circle(20)
    frames = [frame([(dot, 20 * i, 50)] * (i + 1), size=(400, 300)) for i in range(4)]
    results = {}

    def work(i):
        results[i] = [renderer.render(frames[i]) for _ in range(10)]

    threads = [threading.Thread(target=work, args=(i,)) for i in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for i, shown in enumerate(frames):
        assert (np.array(results[i]) == jn.Renderer().render(shown)).all()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: jn.Renderer(scale=0), ValueError, "scale must be positive"),
        (lambda: jn.Renderer(scale=np.nan), ValueError, "scale must be finite"),
        (lambda: jn.Renderer(threads=0), ValueError, "threads"),
        (lambda: jn.Renderer().render("scene"), TypeError, "Frame"),
        (lambda: render(scale=1000), ValueError, "100000 × 100000"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
