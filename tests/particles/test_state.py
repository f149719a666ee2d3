"""Repeatability, snapshots, limits and bad input."""

import copy
import hashlib
import os
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from raster.made_frames import particles_of

import jounce as jn
from jounce._scene.front import inside_of


def busy(**options):
    scene = jn.Scene(**options)
    scene.add_walls()
    letter = scene.add_body(jn.text("Q"), position=(400, 100))
    jn.effects.fountain(scene)
    jn.effects.sparks(scene, body=letter)
    jn.effects.fireworks(scene, rate=4, styles=["ring", jn.text("A")])
    scene.add_emitter(jn.Particle(drag=1, lifetime=jn.Between(0.2, 1)), rate=70_000)
    scene.advance(0.6)
    return scene


def digest(scene):
    scene.advance(0.7)
    arrays = [each for batch in particles_of(scene.frame()) for each in batch if isinstance(each, np.ndarray)]
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


def test_the_state_is_the_same_for_any_threads_vector_path_and_process():
    portable = subprocess.run(
        [sys.executable, "-c", "from particles.test_state import *; print(digest(busy()))"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"JOUNCE_VECTOR": "portable"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert {digest(busy(threads=threads)) for threads in (1, 2, 4)} == {portable.stdout.strip()}
    assert digest(busy(seed=1)) != portable.stdout.strip()


def test_snapshots_copies_and_pickles_go_on_alike():
    scene = busy()
    emitters = scene.particles.emitters
    snapshot, twins = scene.snapshot(), [copy.deepcopy(scene), pickle.loads(pickle.dumps(scene))]
    expected = digest(scene)
    emitters[0].remove()
    newcomer = scene.add_emitter(jn.Particle())
    for _ in range(2):
        scene.restore(snapshot)
        assert scene.particles.emitters == emitters
        assert newcomer.removed
        assert digest(scene) == expected
    assert [digest(twin) for twin in twins] == [expected] * 2


@pytest.mark.parametrize("others", ["before", "after"])
def test_another_emitter_does_not_change_this_ones_numbers(others):
    kind = jn.Particle(lifetime=9, burst={jn.Particle(): 2})
    alone, together = jn.Scene(), jn.Scene()
    alone.add_emitter(kind, position=(5, 5))
    for position in [(9, 9), (5, 5)][:: 1 if others == "before" else -1]:
        together.add_emitter(kind, position=position)
    for scene in (alone, together):
        scene.advance(1)
    assert set(map(tuple, alone.particles.positions)) < set(map(tuple, together.particles.positions))


def test_equal_bursts_differ():
    scene = jn.Scene(gravity=(0, 0))
    for _ in range(2):
        scene.add_burst(jn.Particle())
        scene.add_burst(jn.Particle())
        scene.step()
    assert len(np.unique(scene.particles.velocities, axis=0)) == 400
    assert len(particles_of(scene.frame())) == 1


@pytest.mark.parametrize("lifetime", [1e-6, 0.05])
def test_a_runaway_stops_at_the_limit_with_one_warning(lifetime):
    kind = jn.Particle(lifetime=9)
    for _ in range(8):
        kind = jn.Particle(lifetime=lifetime, burst={kind: 1000}, trail={kind: 1e7})
    scene = jn.Scene()
    scene.particles.limit = 2000
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        scene.add_emitter(kind, rate=1e7)
        for _ in range(30):
            scene.step()
            assert len(scene.particles) <= 2000
        scene.add_burst(jn.Particle(), count=2**31 - 1)
    assert len(scene.particles) == 2000
    assert [warning.category for warning in caught] == [jn.JounceWarning]
    assert "2,000" in str(caught[0].message)
    assert caught[0].filename == __file__


def test_kinds_that_are_spent_are_let_go():
    scene = jn.Scene()
    for size in range(1, 100):
        scene.add_burst(jn.Particle(size=size, lifetime=0.1, burst={jn.Particle(size=size, lifetime=0.1): 1}))
        scene.advance(0.1)
        assert len(inside_of(scene).engine.swarms) <= 16
    scene.advance(1)
    assert not [*scene.particles.emitters, *inside_of(scene).engine.swarms]


def test_clearing_removes_particles_but_not_emitters():
    scene = jn.Scene()
    scene.add_emitter(jn.Particle(), rate=600)
    scene.advance(0.5)
    scene.particles.clear()
    assert scene.particles.positions.shape == (0, 2)
    scene.step()
    assert len(scene.particles) == 10


def nested(depth):
    return jn.Particle(burst={nested(depth - 1): 1} if depth else None)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: jn.Between(5, 1), ValueError, r"reversed: write Between\(1, 5\)"),
        (lambda: jn.Between(0, np.inf), ValueError, "finite"),
        (lambda: jn.Particle(lifetime=-1), ValueError, "lifetime"),
        (lambda: jn.Particle(lifetime=0), ValueError, "lifetime must be positive"),
        (lambda: jn.Particle(lifetime=jn.Between(-1, 1)), ValueError, "lifetime"),
        (lambda: jn.Particle(speed=(1, 2)), TypeError, "Between"),
        (lambda: jn.Particle(size=np.nan), ValueError, "size must be finite"),
        (lambda: jn.Particle(color=["red", "bleu"]), ValueError, "unknown colour"),
        (lambda: jn.Particle(color=[]), ValueError, "color must not be empty"),
        (lambda: jn.Particle(color_over_life="red"), TypeError, "list of colours"),
        (lambda: jn.Particle(opacity_over_life=[1, 2]), ValueError, "at most 1"),
        (lambda: jn.Particle(size_over_life=lambda life: None), TypeError, "result of size_over_life"),
        (lambda: jn.Particle(collision=True), ValueError, "'bounce', 'die'"),
        (lambda: jn.Particle(pattern="cube"), ValueError, "'sphere'"),
        (lambda: jn.Particle(art=jn.circle(3), streak=1), ValueError, "only one"),
        (lambda: jn.Particle(burst=jn.Particle()), TypeError, "spark: 40"),
        (lambda: jn.Particle(burst={jn.Particle(): -1}), ValueError, "burst"),
        (lambda: nested(16), ValueError, "16 deep"),
    ],
)
def test_a_bad_particle_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.parametrize(
    ("method", "options", "error", "words"),
    [
        ("add_burst", {"count": -1}, ValueError, "count"),
        ("add_burst", {"count": 2.5}, TypeError, "whole number"),
        ("add_burst", {"position": (np.nan, 0)}, ValueError, "position"),
        ("add_burst", {"start_on": "outline"}, ValueError, "needs art"),
        ("add_burst", {"art": "Hello"}, TypeError, "Art"),
        ("add_burst", {"delay": -1}, ValueError, "delay"),
        ("add_emitter", {"rate": -5}, ValueError, "rate"),
        ("add_emitter", {"spread": 400}, ValueError, "spread"),
        ("add_emitter", {"duration": -1}, ValueError, "duration"),
    ],
)
def test_a_bad_source_is_named_and_adds_nothing(method, options, error, words):
    scene = jn.Scene()
    with pytest.raises(error, match=words):
        getattr(scene, method)(jn.Particle(), **options)
    assert not [*scene.particles.emitters, *inside_of(scene).engine.swarms]


def test_a_body_must_be_in_the_scene_and_survives_a_bad_dissolve():
    scene = jn.Scene()
    body = scene.add_body(jn.circle(5))
    with pytest.raises(ValueError, match="another scene"):
        jn.Scene().add_emitter(jn.Particle(), body=body)
    with pytest.raises(ValueError, match="count"):
        body.dissolve(count=-1)
    body.dissolve()
    with pytest.raises(jn.RemovedError):
        body.dissolve()
    with pytest.raises(jn.RemovedError):
        scene.add_emitter(jn.Particle(), body=body)
