"""Handles behave as ordinary Python objects."""

import copy
import pickle
import sys
import threading

import pytest

import jounce as jn


class Level(jn.Scene):
    def __getstate__(self):
        state = super().__getstate__()
        del state["on_win"]
        return state


class Tagged(jn.Particle):
    def __init__(self, tag):
        super().__init__()
        self.tag = tag


def test_a_copy_of_a_field_that_is_in_no_scene_is_independent():
    scene, breeze = jn.Scene(), jn.Wind((10, 0))
    gale = copy.copy(breeze)
    gale.strength = 5
    scene.add_field(breeze)
    scene.add_field(gale).remove()
    assert (breeze.strength, breeze.removed) == (1, False)


def test_a_copy_of_a_joint_that_is_in_no_scene_joins_the_same_bodies():
    scene = jn.Scene()
    ball = scene.add_body(jn.circle(5))
    free = jn.Hinge(ball)
    driven = scene.add_joint(copy.copy(free))
    driven.motor_speed = 90
    assert (scene.joints, driven.a, free.motor_speed) == ((driven,), ball, None)


def test_a_subclass_of_scene_can_leave_an_attribute_out_of_its_pickle():
    level = Level()
    level.score, level.on_win = 3, lambda: None
    level.add_body(jn.circle(5))
    twin = pickle.loads(pickle.dumps(level))
    assert (twin.score, len(twin.bodies), hasattr(twin, "on_win")) == (3, 1, False)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_particle_is_pickled_and_compared_with_its_own_attributes(protocol):
    twin = pickle.loads(pickle.dumps(Tagged("spark"), protocol))
    assert twin == Tagged("spark")
    assert twin != Tagged("ember")


def test_a_body_never_looks_removed_while_another_thread_restores_its_scene():
    scene, dot = jn.Scene(), jn.circle(3)
    last = [scene.add_body(dot, position=(8 * i, 0)) for i in range(300)][-1]
    state, seen = scene.snapshot(), {last.removed}
    thread = threading.Thread(target=lambda: [scene.restore(state) for _ in range(100)])
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        thread.start()
        while thread.is_alive():
            seen.add(last.removed)
    finally:
        sys.setswitchinterval(interval)
    assert seen == {False}


@pytest.mark.filterwarnings("error")
def test_a_joint_that_breaks_in_a_step_that_fails_is_removed_and_reported():
    scene, broken = jn.Scene(), []
    ball = scene.add_body(jn.circle(10), position=(100, 100))
    rod = scene.add_joint(jn.Rod(ball, anchor_b=(100, 0), breaking_force=1))
    scene.on("break", broken.append)
    scene.particles.limit = 1
    scene.add_emitter(jn.Particle(), rate=1000)
    with pytest.raises(Warning, match="limit"):
        scene.step()
    assert rod.removed
    ball.remove()
    scene.step()
    assert broken == [rod]
