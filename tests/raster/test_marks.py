"""Lines, dots and streaks."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapely
from raster.made_frames import batch, bent, body_layer, curled, frame, line, liquid

import jounce as jn


def render(*arguments, **options):
    return jn.Renderer().render(frame(*arguments, **options))


@pytest.mark.parametrize("width", [0.3, 1, 2.5, 14])
def test_a_line_covers_the_area_of_its_stroke(width):
    points = [(12, 15), (180, 40.5), (30, 80), (30.5, 130), (150, 131)]
    cover = render(size=(200, 150), lines=[line(points, width=width)])[..., 3] / 255
    stroke = shapely.LineString(points).buffer(width / 2)
    assert cover.sum() == pytest.approx(stroke.area, rel=0.02)
    y, x = np.indices(cover.shape) + 0.5
    assert not cover[~shapely.contains_xy(stroke.buffer(1), x, y)].any()


def test_a_translucent_line_is_no_darker_at_its_joins():
    pixels = render(lines=[line([(10, 10), (64, 64), (90, 10), (10, 40)], (0, 0, 0, 100), 9)])
    assert pixels[..., 3].max() == 100


def test_a_line_from_far_away_passes_through_the_right_pixels():
    cover = render(lines=[line([(-1e7, -1e7), (1e7, 1e7)], width=3)])[..., 3]
    assert (np.diag(cover) == 255).all()
    assert not np.triu(cover, 4).any()


def test_lines_lie_behind_bodies_unless_they_are_in_front():
    behind, front = line([(0, 40), (100, 40)], "red", 4), line([(0, 60), (100, 60)], "lime", 4)
    pixels = render([(jn.circle(30, fill="blue"), 50, 50)], lines=[behind], front=[front])
    assert [tuple(pixels[y, 50, :3]) for y in (40, 60)] == [(0, 0, 255), (0, 255, 0)]


def test_a_dotted_line_has_gaps():
    cover = render(lines=[line([(20, 50), (50, 50), (80, 50)], width=8, dotted=True)])[..., 3] / 255
    assert cover.sum() == pytest.approx(3 * np.pi * 16, rel=0.02)


@pytest.mark.parametrize("size", [0.5, 1, 2, 3.5, 8, 13.9, 14.2, 40])
def test_a_dot_has_its_area_and_its_place(size):
    for place in np.random.default_rng(1).uniform((122, 58), (134, 70), (8, 2)):  # Where four tiles meet.
        cover = render(size=(170, 100), particles=[batch([place], size, "red")])[..., 3] / 255
        y, x = np.indices(cover.shape) + 0.5
        assert cover.sum() == pytest.approx(np.pi * size**2 / 4, rel=0.15 if size < 3 else 0.03)
        assert (np.average(x, weights=cover), np.average(y, weights=cover)) == pytest.approx(place, abs=0.2)


@pytest.mark.parametrize("glow", [False, True])
def test_dots_at_the_border_are_cut_off_and_not_changed(glow):
    random = np.random.default_rng(2)
    places, sizes = random.integers(-80, 480, (300, 2)) / 4, random.uniform(1, 16, 300)
    small = render(
        size=(101, 99), particles=[batch(places, sizes, "#ff800040", glow=glow)], background="navy"
    )
    large = render(
        size=(200, 200), particles=[batch(places + 50, sizes, "#ff800040", glow=glow)], background="navy"
    )
    assert abs(small.astype(int) - large[50:149, 50:151]).max() <= 1


def test_light_adds_up_even_where_each_share_is_too_faint_to_show():
    def middle(count, color):
        dots = batch([(50.5, 50.5)] * count, 4, color, glow=True)
        return tuple(render(background="black", particles=[dots])[50, 50].tolist())

    assert middle(2, (100, 20, 0, 255)) == (200, 40, 0, 255)
    assert middle(20, (100, 20, 0, 255)) == (255, 255, 0, 255)
    assert middle(200, (100, 0, 0, 1)) == pytest.approx((200 * 100 / 255, 0, 0, 255), abs=2)


def test_dense_light_is_the_same_as_its_sparse_parts_and_keeps_its_depth():
    random = np.random.default_rng(4)
    places, sizes = random.uniform(-10, (310, 210), (6000, 2)), random.uniform(0, 9, 6000)
    colors = random.integers(0, (256, 256, 256, 30), (6000, 4))
    cover = batch(places[:20], 30, "teal")

    def glowing(parts):
        return [batch(places[i::parts], sizes[i::parts], colors[i::parts], glow=True) for i in range(parts)]

    dense, sparse = (
        render(size=(300, 200), background="black", particles=[*glowing(parts), cover, *glowing(parts)])
        for parts in (1, 60)
    )
    assert np.array_equal(dense, sparse)


@pytest.mark.parametrize("size", np.array([6, 8, 11, 12, 19, 26, 27, 33, 40, 47, 54, 55]) / 8)
def test_a_halo_fades_out_before_the_edge_of_its_stamp(size):
    for place in np.random.default_rng(5).integers((488, 232), (536, 280), (16, 2)) / 4:
        dot, streak = (
            render(size=(170, 100), particles=[batch([place], size, "white", glow=True, tails=tails)])[..., 3]
            for tails in (None, [place])
        )
        assert not (streak[dot == 0] > 1).any()
        assert int(dot.sum()) == pytest.approx(int(streak.sum()), rel=0.01)


@pytest.mark.parametrize("background", ["white", "ivory", None])
def test_a_glow_keeps_its_colour_where_light_cannot_be_added(background):
    pixels = render(
        background=background, particles=[batch([(50.5, 50.5)], 10, (255, 80, 0, 255), glow=True)]
    )
    assert tuple(pixels[50, 50]) == (255, 80, 0, 255)
    if background is None:
        assert 0 < pixels[50, 58, 3] < 128
        assert pixels[50, 58, :3].tolist() == pytest.approx((255, 80, 0), abs=2)


def test_later_dots_cover_earlier_ones_however_many_there_are():
    colors = np.full((20_000, 4), (255, 0, 0, 255))
    colors[-1] = (0, 0, 255, 255)
    assert tuple(render(particles=[batch([(64, 32)] * 20_000, 6, colors)])[32, 64]) == (0, 0, 255, 255)


def test_a_streak_fades_evenly_to_its_tail():
    cover = render(particles=[batch([(90.5, 50.5)], 3, "red", tails=[(10.5, 50.5)])])[50, 10:91, 3]
    assert cover == pytest.approx(np.linspace(0, 255, 81), abs=1.5)


def test_art_is_sized_turned_and_tinted():
    bar = jn.rectangle((200, 40), fill=(255, 255, 100))
    pixels = render(particles=[batch([(50, 50)], 50, (255, 0, 255, 255), art=bar, angles=90)])
    assert (pixels[25:75, 45:55] == (255, 0, 100, 255)).all()
    assert pixels[..., 3].sum() / 255 == pytest.approx(500, rel=0.02)


def test_wild_particles_draw_nothing():
    places = [(np.nan, 5), (np.inf, 5), (5, -np.inf), (1e30, 1e30), (5, 5), (5, 5)]
    sizes = [3, 30, 3, 3, np.nan, -4]
    assert not render(
        particles=[batch(places, sizes, "red"), batch(places, sizes, "red", tails=places)]
    ).any()


def busy_digest(threads):
    random = np.random.default_rng(3)
    letters = jn.text("Busy", font_size=40, fill="gold").parts
    bodies = [(letters[i % 4], *random.uniform(0, (700, 500, 360, 2, 1))) for i in range(100)]
    places = random.uniform(-10, 700, (20_000, 2))
    colors, sizes = random.integers(0, 256, (20_000, 4)), random.uniform(0, 7, 20_000)
    particles = [
        batch(places, sizes, colors, glow=True),
        batch(places[:999] * 0.9, sizes[:999] * 3, colors[:999]),
        batch(places[:300], 2, colors[:300], glow=True, tails=places[:300] * 0.9),
        batch(places[:99], 20, colors[:99], glow=True, art=letters[0], angles=10),
    ]
    particles += [liquid(places[:6000] * 0.5, colors[:6000]), liquid(places[:99], colors[:99], size=9, id_=1)]
    particles.append(bent(body_layer(bodies[:30]), *(curled(radius) for radius in range(10, 100, 3))))
    shown = frame(bodies, size=(701, 499), particles=particles, lines=[line(places[:9], "#0f08", 5)])
    return hashlib.sha256(jn.Renderer(threads=threads).render(shown)).hexdigest()


def test_the_pixels_are_the_same_for_any_threads_and_vector_path():
    portable = subprocess.run(
        [sys.executable, "-c", "from raster.test_marks import busy_digest; print(busy_digest(2))"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"JOUNCE_VECTOR": "portable"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert {busy_digest(threads) for threads in (1, 2, 4)} == {portable.stdout.strip()}
