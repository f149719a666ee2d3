"""A visitor plays the demos with mouse and keys, in both browsers."""

import math

import numpy as np
import pytest

import jounce as jn


@pytest.fixture
def visit(tab, exported):
    def opened(name):
        demo = getattr(jn.demos, name)
        width, height = demo.build().size
        tab.hold(exported(demo.build, duration=2), (max(width, 640), height))
        if width < 640:  # No window is so narrow.
            tab.run(f"scene.style.width = '{width}px';")
            tab.step(0)
        return tab

    return opened


@pytest.mark.parametrize("name", ["ball", "balls", "machine"])
def test_a_body_can_be_dragged(name, visit):
    bodies = getattr(jn.demos, name).build().bodies
    loose = [
        body for body in bodies if body.kind == "dynamic" and (name != "machine" or "marble" in body.name)
    ]
    index, start = bodies.index(loose[0]), loose[0].position
    target = start + jn.Vec2(*{"machine": (0, -70)}.get(name, (60, 20)))
    tab = visit(name)
    tab.move(*start)
    tab.press()
    tab.move(*target)
    held = tab.step(1)[index]
    tab.release()
    assert math.dist((held["x"], held["y"]), target) < 15


def test_the_sprite_comes_when_called_and_the_arrows_steer_it(visit):
    tab = visit("sprite")
    tab.click(400, 250)
    [ball] = tab.step(0.6)
    assert (ball["x"], ball["y"]) == pytest.approx((400, 250), abs=2)
    tab.key_down("ArrowLeft")
    assert tab.step(0.1)[0]["velocity"] == pytest.approx([ball["velocity"][0] - 50, ball["velocity"][1]])
    tab.key_up("ArrowLeft")


def test_typed_letters_drop(visit):
    tab = visit("letters")
    tab.step(3)
    tab.type("Hi 5!")
    typed = tab.step(2)[-4:]
    assert [(body["name"], 100 < body["y"] < 450) for body in typed] == [(each, True) for each in "Hi5!"]


def particles(tab):
    return np.reshape(tab.ask("[...scene.particles]"), (-1, 2))


def test_a_click_moves_the_fountain(visit):
    tab = visit("fountain")
    tab.click(700, 400)
    tab.step(0.1)
    assert np.median(particles(tab)[:, 0]) == pytest.approx(700, abs=15)


def test_a_click_launches_a_rocket(visit):
    tab = visit("fireworks")
    tab.click(100, 100)
    tab.step(1.6)
    assert (np.hypot(*(particles(tab) - 100).T) < 90).sum() > 50


def test_a_click_blows_up_the_word_and_it_comes_back(visit):
    tab = visit("explosion")
    tab.click(110, 400)
    names = [body["name"] for body in tab.step(2)]
    assert names[:4] == list("BOOM")
    assert len(names) > 15
    assert "".join(body["name"] for body in tab.step(jn.demos.explosion.PAUSE - 1.9)) == "KABOOM"


def test_the_cannon_is_aimed_by_dragging(visit):
    tab = visit("cannon")
    tab.move(200, 300)
    tab.press()
    tab.move(400, 100)
    tab.release()
    shot = tab.step(jn.demos.cannon.FLIGHT)[-1]
    assert (shot["x"], shot["y"]) == pytest.approx((400, 100), abs=1)
