"""What becomes of a scene when its walls follow the container."""

import numpy as np
import pytest
from liquid.baths import cup
from page.twins import in_page
from scenes import boxed

import jounce as jn

THERE_AND_BACK = [("resize", 300, 200), ("wait", 1), ("resize", 800, 400), ("wait", 1)]


def places(scene, moves):
    _, bodies, _, drops, _ = in_page(scene, moves, duration=0.1)
    return np.array(bodies)[:, :2], np.array(drops)


def test_what_waits_or_has_no_weight_comes_back_to_its_place():
    scene = boxed((800, 400))
    scene.add_body(jn.circle(20), position=(100, 100), gravity_scale=0)
    scene.add_body(jn.circle(20), position=(700, 300), waiting=True)
    assert places(scene, THERE_AND_BACK)[0] == pytest.approx(scene.positions)


def test_bodies_that_wait_rise_together_over_the_floor():
    scene = boxed((800, 400))
    for place in (100, 380), (700, 340):
        scene.add_body(jn.circle(20), position=place, waiting=True)
    assert places(scene, THERE_AND_BACK[:2])[0] == pytest.approx(np.array([(100, 180), (700, 140)]))


def test_a_title_that_lands_in_a_low_container_is_in_its_place_when_that_grows():
    scene = boxed((800, 400))
    jn.effects.land(scene, jn.text("Hi"), duration=1)
    found, _ = places(scene, [("resize", 800, 150), ("wait", 1.5), ("resize", 800, 400)])
    scene.advance(1.5)
    assert np.sort(found, axis=0) == pytest.approx(np.sort(scene.positions, axis=0))


def test_bodies_spread_beside_a_puddle_and_over_the_ground():
    scene = boxed((800, 400))
    scene.add_body(jn.rectangle((800, 20)), position=(400, 390), kind="static")
    scene.add_body(jn.circle(20), position=(100, 100))
    scene.add_liquid(jn.rectangle((20, 20)), position=(400, 100))
    assert places(scene, [("resize", 1600, 400)])[0][0] == pytest.approx([200, 100])


def test_a_sign_that_breaks_off_comes_back_between_the_walls():
    scene = boxed((800, 400))
    sign = scene.add_body(jn.rectangle((80, 30)), position=(420, 150))
    scene.add_joint(jn.Rope(sign, anchor_b=(420, 0), breaking_force=1))
    [place], _ = places(scene, [("resize", 400, 400), ("wait", 3)])
    assert place == pytest.approx([360, 385], abs=30)


@pytest.mark.parametrize("size", [(1900, 400), (400, 300)])
def test_a_body_stays_on_its_shelf(size):
    scene = boxed((800, 400))
    scene.add_body(jn.rectangle((200, 10)), position=(200, 205), kind="static")
    scene.add_body(jn.rectangle((40, 20)), position=(260, 190))
    assert places(scene, [("resize", *size), ("wait", 0.5)])[0] == pytest.approx(scene.positions, abs=0.1)


@pytest.mark.parametrize("link", [jn.Rope, jn.Rod])
def test_a_sign_that_is_cut_off_hangs_still(link):
    scene = boxed((800, 400))
    upper, lower = (scene.add_body(jn.rectangle((80, 30)), position=(650, y)) for y in (150, 250))
    scene.add_joint(link(upper, anchor_b=(650, 0)))
    scene.add_joint(link(lower, upper))
    found, _ = places(scene, [("resize", 300, 400), ("wait", 1), ("resize", 800, 400)])
    assert np.sort(found, axis=0) == pytest.approx(scene.positions, abs=0.1)


@pytest.mark.parametrize("size", [(200, 300), (500, 500)])
def test_a_cork_stays_at_the_surface(size):
    scene = boxed((400, 200))
    scene.add_liquid(jn.rectangle((400, 60)), position=(200, 170))
    scene.add_body(jn.circle(10), position=(300, 135), density=0.3)
    [cork], drops = places(scene, [("resize", *size)])
    assert cork[1] == pytest.approx(drops[:, 1].min() - 5, abs=4)


@pytest.mark.parametrize("size", [(900, 400), (300, 250)])
def test_a_cup_keeps_its_water(size):
    scene = boxed((800, 400))
    scene.add_body(cup(80, 76, 4), position=(600, 360))
    scene.add_liquid(jn.rectangle((80, 40)), position=(600, 376))
    [place], drops = places(scene, [("resize", *size), ("wait", 0.5)])
    assert abs(drops[:, :2] - place).max() < 41
