import math

import numpy as np
import pytest
from raster.made_frames import lines_of

import jounce as jn
from jounce._scene.input import emit


def click(scene, point):
    emit(scene, "pointer", jn.PointerEvent(jn.Vec2(*point), "press", pressed=True))
    for event in ("pointer", "click"):
        emit(scene, event, jn.PointerEvent(jn.Vec2(*point), "release"))


def type_in(scene, text):
    for character in text:
        emit(scene, "text", character)


def heights(scene, body, seconds):
    """The height of each apex above the place where the body touches the floor."""
    ys = []
    for _ in range(round(seconds * scene.step_rate)):
        scene.step()
        ys.append(scene.size.y - body.art.size.y / 2 - body.position.y)
    return [b for a, b, c in zip(ys, ys[1:], ys[2:], strict=False) if a < b >= c]


def test_the_ball_keeps_four_fifths_of_its_speed_and_can_be_thrown():
    scene = jn.demos.ball.build()
    ball = scene.body("ball")
    fall = 470 - 100 + 120**2 / (2 * 900)
    assert heights(scene, ball, 4.5)[:3] == pytest.approx([fall * 0.64**n for n in (1, 2, 3)], rel=0.01)
    pointer = jn.Pointer(scene)
    assert pointer.press(ball.position) is ball
    pointer.move((320, -2000))
    scene.advance(1)
    assert ball.position.y == pytest.approx(10, abs=1)


def test_the_sprite_bounces_for_ever_and_comes_when_called():
    scene = jn.demos.sprite.build()
    ball = scene.body("ball")
    assert ball.art.size == pytest.approx((40, 40), abs=0.3)
    apexes = heights(scene, ball, 12)
    assert apexes == pytest.approx([380 - 100 + 175**2 / (2 * 500)] * 5, rel=0.01)
    scene = jn.demos.sprite.build()
    click(scene, (400, 250))
    scene.advance(0.6)
    assert math.dist(scene.body("ball").position, (400, 250)) < 5


def test_typed_letters_drop_in_apart_and_stay_in_the_box():
    scene = jn.demos.letters.build()
    scene.advance(4)
    type_in(scene, "o é\U0010fffd")
    scene.advance(4)
    letters = [body for body in scene.bodies if body.name != "polygon"]
    assert "".join(body.name for body in letters) == "TYPEHEREoé"
    assert len(letters[-2].collider.interiors) == 1
    assert all(100 < body.position.y < 450 and 0 < body.position.x < 800 for body in scene.bodies)
    assert not letters[-1].outline.buffer(-1).intersects(letters[-2].outline)


def test_typing_for_long_removes_the_oldest_letters():
    scene = jn.demos.letters.build()
    for _ in range(3):
        type_in(scene, "i" * 30)
        scene.step()
    assert len(scene.bodies) == 4 + jn.demos.letters.MOST_LETTERS


def test_the_dots_follow_their_curves_and_the_chain_follows_the_pointer():
    scene = jn.demos.springs.build()
    scene.advance(0.5)
    for name, curve in jn.demos.springs.EASINGS.items():
        assert scene.body(name).position.y == pytest.approx(170 - 100 * curve(1 / 3), abs=0.01)
    emit(scene, "pointer", jn.PointerEvent(jn.Vec2(100, 300)))
    scene.advance(0.25)
    head, tail = scene.body("bead 0"), scene.body("bead 11")
    assert head.position.x < 150 < 300 < tail.position.x
    scene.advance(4)
    assert (*head.position, tail.position.x) == pytest.approx((100, 300, 100), abs=0.1)


def test_the_cannon_knocks_the_word_down_by_itself():
    scene = jn.demos.cannon.build()
    letters = [body for body in scene.bodies if body.name in list("BANG")]
    assert len(letters) == 4
    start = np.array([letter.position for letter in letters])
    scene.advance(1.5)
    assert np.array([letter.position for letter in letters]) == pytest.approx(start, abs=2)
    scene.advance(jn.demos.cannon.DURATION - 1.5)
    moves = np.array([letter.position for letter in letters]) - start
    assert np.hypot(*moves.T).min() > 40
    assert moves[:, 1].mean() > 50


def test_a_click_takes_over_the_cannon_and_the_shot_follows_the_dotted_line():
    scene = jn.demos.cannon.build()
    click(scene, (400, 100))
    scene.advance(jn.demos.cannon.FLIGHT)
    [line] = lines_of(scene.frame())
    assert line.points[-1] == pytest.approx((400, 100))
    assert math.dist(scene.body("shot").position, (400, 100)) < 0.5
    scene.advance(4)
    assert scene.frame().names.count("shot") == 1
