"""Holes, hollows and gaps are as open to other bodies as they look."""

import numpy as np
import pytest
import shapely

import jounce as jn


def ball_after_falling_on(art, start, velocity=(0, 0), radius=5):
    scene = jn.Scene()
    scene.add_body(art, kind="static")
    ball = scene.add_body(jn.circle(radius), position=start, velocity=velocity)
    scene.advance(6)
    return ball


def test_a_ball_rests_at_the_bottom_of_a_hole():
    frame = jn.path("M0 0H100V100H0Z M10 10H50V50H10Z", fill_rule="evenodd")
    assert ball_after_falling_on(frame, (30, 30)).position == pytest.approx((30, 45), abs=0.1)


def test_a_ball_rests_inside_a_u():
    letter = jn.text("U", font_size=100)
    left, top, right, bottom = letter.bounds
    middle = (left + right) / 2
    floor = letter.outline.intersection(shapely.LineString([(middle, top), (middle, bottom)])).bounds[1]
    ball = ball_after_falling_on(letter, (middle + 2, top - 20))
    assert ball.position.y == pytest.approx(floor - 5, abs=1)
    assert ball.velocity.length < 0.5


def test_a_thrown_ball_stays_inside_an_o():
    letter = jn.text("O", font_size=100)
    hole = shapely.Polygon(letter.outline.interiors[0])
    ball = ball_after_falling_on(letter, hole.centroid.coords[0], velocity=(900, -400), radius=3)
    assert hole.buffer(0.6).contains(ball.outline)


def test_a_ball_falls_between_the_blobs_of_one_image():
    mask = np.zeros((40, 100), bool)
    mask[10:30, 5:25] = mask[10:30, 75:95] = True
    art = jn.load_art(mask)
    assert ball_after_falling_on(art, (50, 0)).position.y > 1000
    assert ball_after_falling_on(art, (15, 0)).position.y == pytest.approx(5, abs=0.1)


def test_a_tiny_concave_shape_makes_a_body():
    cup = np.array([(0, 0), (30, 0), (30, 70), (70, 70), (70, 0), (100, 0), (100, 100), (0, 100)]) * 0.02
    assert jn.Scene().add_body(jn.polygon(cup)).mass == pytest.approx(2.88)
