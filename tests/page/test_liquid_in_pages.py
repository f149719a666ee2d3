"""Liquid moves in the page's engine as it does in Python, to the bit."""

import shutil

import pytest
from page.twins import in_page, in_python

import jounce as jn
from jounce import actions
from jounce._page.script import engine_for
from jounce._scene.describe import describe

pytestmark = pytest.mark.filterwarnings("error::jounce.JounceWarning")


def pond():
    scene = jn.Scene((240, 200))
    scene.add_walls()
    water = scene.add_liquid(jn.rectangle((240, 32), fill="blue"), position=(120, 184))
    scene.add_body(jn.rectangle((40, 16)), position=(60, 140), density=0.5, name="raft")
    scene.add_body(jn.circle(10, fill="red"), position=(180, 60), kind="static", name="ice")
    return scene, water


def with_callbacks():
    scene, water = pond()
    oil = scene.add_liquid(color="#fc08", density=0.7, viscosity=0.5, drop_size=5, z_order=1)
    oil.pour(position=(60, 120), velocity=(80, -200), body=scene.body("raft"), duration=0.4)
    scene.at(0.1, lambda _: scene.body("ice").melt(viscosity=1))
    scene.at(0.2, lambda _: water.add(jn.circle(12, fill="lime"), position=(120, 40)))
    scene.at(0.3, lambda _: setattr(water, "viscosity", 0.2))
    return scene, [("wait", 1)]


def with_actions():
    scene, water = pond()
    scene.body("ice").scale = 1.5
    scene.on("key", actions.melt(scene.body("ice"), into=water))
    scene.on("click", actions.pour(water, color=["white", "black"], duration=0.2))
    scene.on("pointer", actions.move(water.pour(width=8, duration=0.6)))
    visit = [("click", 100, 20), ("key", "m"), ("wait", 0.25), ("hover", 30, 30), ("click", 200, 20)]
    return scene, [*visit, ("wait", 0.75)]


def stirred():
    drag = [("press", 0, 150, 185, 0), ("move", 0, 160, 183), ("move", 0, 170, 180)]
    return pond()[0], [("wait", 0.25), *drag, ("wait", 0.25)]


def stirred_once_the_held_body_has_melted():
    scene, water = pond()
    scene.on("key", actions.melt(scene.body("raft"), into=water))
    return scene, [("press", 0, 60, 140, 0), ("key", "m"), ("move", 0, 70, 140), ("wait", 0.1)]


@pytest.mark.parametrize(
    "make", [with_callbacks, with_actions, stirred, stirred_once_the_held_body_has_melted]
)
def test_a_page_gives_the_same_bits(make, need):
    need(shutil.which("node"), "node")
    scene, visit = make()
    played = in_page(scene, visit, duration=1)
    assert played == in_python(scene, visit)
    assert len(played[3]) >= 480
    assert played[3] != in_python(pond()[0], [("wait", scene.time)])[3]


def test_only_a_scene_that_ever_has_liquid_carries_the_larger_engine():
    scene = jn.Scene()
    ice = scene.add_body(jn.circle(9), kind="static")
    scene.drop_limit = 1000
    plain = engine_for(describe(scene, 0.2))
    timer = scene.at(0.1, lambda _: ice.melt())
    assert len(engine_for(describe(scene, 0.2))) > len(plain)
    timer.remove()
    assert engine_for(describe(scene, 0.2)) == plain
