"""The same inputs give the same bits."""

import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading

import busy_scene
import numpy as np
import pytest
from scenes import boxed, letter_pile, state_of

import jounce as jn


@pytest.fixture(scope="module")
def reference():
    return busy_scene.digest(1)


@pytest.mark.parametrize("threads", [2, 4])
def test_the_number_of_threads_changes_nothing(reference, threads):
    assert busy_scene.digest(threads) == reference


def test_a_new_process_on_the_portable_vector_path_gives_the_same_state_pixels_and_events(reference):
    environment = {**os.environ, "JOUNCE_VECTOR": "portable", "PYTHONHASHSEED": "7"}
    output = subprocess.check_output([sys.executable, busy_scene.__file__, "2"], env=environment, text=True)
    assert output.strip() == reference


def pile_on_two_threads():
    return run_on(letter_pile(400, columns=40, threads=2))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_survive_a_fork():
    expected = pile_on_two_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(pile_on_two_threads).get(120) == expected


def lively():
    scene = letter_pile(30)
    for body in scene.bodies[::3]:
        body.restitution = 0.6
    first, second, third = scene.bodies[-3:]
    scene.add_joint(jn.Rope(first, anchor_b=(100, -50)))
    scene.add_joint(jn.Spring(second, third, breaking_force=second.mass * 2000))
    scene.add_field(jn.Wind((50, 0), region=(0, 0, 200, 100)))
    scene.at(1.5, blow_up)
    return scene


def blow_up(scene):
    scene.explode((200, 200), speed=400)
    scene.bodies[0].remove()
    scene.add_body(jn.circle(9), position=(50, 0), name="late")


def log_of(scene):
    log = []
    for event in ("collision", "separation"):
        scene.on(
            event, lambda hit, event=event: log.append((event, scene.time, hit.a.name, hit.point, hit.speed))
        )
    return log


@pytest.mark.parametrize("moment", [0, 0.31, 1.6, 6])
def test_a_restored_scene_goes_on_bit_for_bit(moment):
    scene = lively()
    log = log_of(scene)
    scene.advance(moment)
    state, runs = scene.snapshot(), []
    for _ in range(3):
        log.clear()
        scene.at(moment + 0.5, lambda scene: scene.explode((300, 200)))
        scene.advance(2)
        runs.append((state_of(scene), list(log), scene.time))
        scene.restore(state)
    assert runs[0][1]
    assert runs[0] == runs[1] == runs[2]


def test_listening_and_taking_snapshots_do_not_change_the_motion():
    plain, watched = lively(), lively()
    log_of(watched)
    watched.on("step", lambda scene: scene.restore(scene.snapshot()))
    plain.advance(3)
    watched.advance(3)
    assert state_of(plain) == state_of(watched)


@pytest.mark.parametrize(
    "pieces", [[1 / 24] * 48, [1 / 60] * 120, [1 / 144] * 288, [0.013, 0.4, 0, 0.087] * 4]
)
def test_how_advance_is_split_changes_nothing(pieces):
    whole, split = lively(), lively()
    logs = log_of(whole), log_of(split)
    whole.advance(2)
    for seconds in pieces:
        split.advance(seconds)
    assert (split.time, split.frame().time) == (2, 2)
    assert state_of(split) == state_of(whole)
    assert logs[0] == logs[1]


def run_on(scene):
    scene.advance(2)
    return state_of(scene)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda scene: pickle.loads(pickle.dumps(scene))])
def test_a_copy_is_independent_and_goes_on_alike(clone):
    scene = lively()
    scene.advance(0.7)
    before, twin = state_of(scene), clone(scene)
    result = run_on(twin)
    assert state_of(scene) == before
    assert run_on(scene) == result
    assert twin.body("late") is not scene.body("late")


def test_a_scene_runs_in_a_process_pool():
    scene = letter_pile(20)
    scene.advance(0.5)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        recording = pool.apply_async(jn.record, (scene,), {"duration": 1}).get(120)
    assert (recording.positions == jn.record(scene, duration=1).positions).all()


def test_restoring_brings_back_handles_and_settings():
    scene = boxed()
    old = scene.add_body(jn.circle(5), position=(100, 100))
    rod = scene.add_joint(jn.Rod(old, anchor_b=(100, 0)))
    state = scene.snapshot()
    rod.length, scene.gravity, scene.size = 30, (5, 5), (300, 300)
    old.remove()
    new = scene.add_body(jn.circle(5))
    scene.restore(state)
    assert (scene.bodies, scene.joints, rod.length) == ((old,), (rod,), 100)
    assert (scene.gravity, scene.size) == ((0, 980), (800, 450))
    with pytest.raises(jn.RemovedError):
        new.position = (1, 1)
    with pytest.raises(ValueError, match="another scene"):
        jn.Scene().restore(state)


def test_a_listener_can_restart_its_scene():
    scene = boxed()
    ball = scene.add_body(jn.circle(5), position=(100, 400))
    state, landings = scene.snapshot(), []
    scene.on("collision", lambda _: (landings.append(scene.time), scene.restore(state)))
    scene.advance(1)
    assert landings == [landings[0]] * 3
    assert ball.position.y < 440


def test_two_threads_can_use_one_scene():
    scene, failures = letter_pile(60), []

    def meddle():
        try:
            for i in range(300):
                body = scene.add_body(jn.circle(4), position=(20 + i, 0))
                scene.frame()
                scene.step()
                body.remove()
        except Exception as error:
            failures.append(error)

    threads = [threading.Thread(target=meddle) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (failures, scene.time, len(scene.bodies)) == ([], 10, 60)
    assert np.isfinite(scene.positions).all()
