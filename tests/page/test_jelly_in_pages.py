"""Soft bodies move in the page's engine as they do in Python, to the bit, and are drawn alike."""

import shutil

import pytest
from live.drivers import until
from output.readers import difference, drawn
from page.test_body_looks_in_pages import NO_WEBGL, canvas_of
from page.twins import in_page, in_python

import jounce as jn
from jounce import actions
from jounce._page.script import engine_for
from jounce._scene.describe import describe

pytestmark = pytest.mark.filterwarnings("error::jounce.JounceWarning")


def dessert():
    scene = jn.Scene((300, 200), background="white")
    scene.add_walls()
    letter, block = jn.text("E", font_size=90, fill="crimson"), jn.rectangle((50, 30), fill="teal")
    falling = {"angle": 25, "velocity": (0, 400)}
    scene.add_body(letter, position=(80, 130), softness=0.9, shadow=jn.Shadow((8, 0)), name="E", **falling)
    scene.add_body(block, position=(220, 185), name="block")
    scene.add_body(
        block, position=(215, 120), softness=0.7, z_order=-1, picture=jn.ellipse((64, 40)), **falling
    )
    return scene


def with_callbacks():
    scene = dessert()
    scene.at(0.1, lambda _: setattr(scene.body("block"), "softness", 0.5))
    scene.at(0.2, lambda _: scene.add_body(jn.circle(15), position=(150, 160), softness=1))
    scene.at(0.3, lambda _: setattr(scene.body("E"), "softness", 0))
    return scene, [("wait", 0.5)]


def with_actions():
    scene = dessert()
    scene.on("key", actions.shatter(scene.body("E"), count=3))
    return scene, [("wait", 0.25), ("key", "m"), ("wait", 0.25)]


def soft_only_after_a_click():
    scene = jn.Scene((300, 200))
    scene.add_walls()
    scene.on("click", actions.add_body(jn.circle(20), softness=0.8))
    return scene, [("click", 100, 170), ("wait", 0.25)]


def dragged():
    (ahead := dessert()).advance(0.25)
    (spot,) = ahead.body("E").outline.buffer(-3).point_on_surface().coords
    return dessert(), [("wait", 0.25), ("press", 0, *spot, 0), ("move", 0, 150, 80), ("wait", 0.25)]


@pytest.mark.parametrize("make", [with_callbacks, with_actions, soft_only_after_a_click, dragged])
def test_a_page_gives_the_same_bits(make, need):
    need(shutil.which("node"), "node")
    scene, visit = make()
    played = in_page(scene, visit, duration=0.5)
    assert played == in_python(scene, visit)
    assert any(played[4])


def test_a_scene_that_has_had_a_soft_body_needs_the_larger_engine():
    scene = jn.Scene()
    body = scene.add_body(jn.circle(9))
    plain = engine_for(describe(scene, 0.1))
    body.softness = 0.5
    body.softness = 0
    assert len(engine_for(describe(scene, 0.1))) > len(plain)


@pytest.mark.parametrize("has_webgl", [True, False])
def test_a_page_bends_pictures_as_the_renderer_does(new_tab, exported, has_webgl):
    tab, scene = new_tab(), dessert()
    if not has_webgl:
        tab.page.add_init_script(NO_WEBGL)
    tab.hold(exported(dessert, duration=0.5), scene.size)
    for seconds in (0.1, 0.15):
        tab.step(seconds)
        scene.advance(seconds)
        until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 24)
