"""Many machines on top of each other, and machines under a pile."""

import copy
import itertools
import random
import string

import numpy as np
import pytest
from scenes import boxed, energy, overlap, track

import jounce as jn


def add_worm(scene, position, angle):
    """A heavy middle with two light links on each side."""
    along = jn.Vec2.from_polar(1, angle)
    sizes = [(22, 7), (22, 7), (22, 24), (22, 7), (22, 7)]
    links = [
        scene.add_body(jn.rectangle(size), position=along * 22 * (i - 2) + position, angle=angle)
        for i, size in enumerate(sizes)
    ]
    return [
        scene.add_joint(jn.Hinge(a, b, anchor=a.position.lerp(b.position, 0.5), limits=(-50, 50)))
        for a, b in itertools.pairwise(links)
    ]


@pytest.mark.parametrize("seed", range(2))
def test_a_heap_of_jointed_figures_holds_together_and_grows_still(seed):
    scene, dice = boxed((370, 600), sleep=False), random.Random(seed)
    places = [(65 + 120 * (i % 3), 530 - 120 * (i // 3)) for i in range(36)]
    hinges = [hinge for place in places for hinge in add_worm(scene, place, dice.uniform(0, 360))]

    def read():
        return energy(scene, floor=600), max((each.anchor_a - each.anchor_b).length for each in hinges)

    energies, gaps = track(scene, 3, read).T
    assert (energies - np.minimum.accumulate(energies)).max() < 0.01 * energies[0]
    assert gaps.max() < 0.5
    for body in scene.bodies:
        body.drag = body.angular_drag = 2
    scene.advance(4)
    assert np.percentile(np.hypot(*scene.velocities.T), 90) < 0.2


@pytest.mark.parametrize("seed", [1, 3])
def test_heavy_letters_that_rain_on_a_light_chain_do_not_fling_it(seed):
    scene, dice = boxed((800, 700), sleep=False), random.Random(seed)
    links = [scene.add_body(jn.rectangle((20, 6)), position=(110 + 20 * i, 300)) for i in range(28)]
    scene.add_chain(links)
    letters = [jn.text(letter, font_size=32) for letter in string.ascii_uppercase]
    for i in range(400):
        art, position = dice.choice(letters), (130 + 42 * (i % 14), 150 - 42 * (i // 14))
        scene.add_body(art, position=position, angle=dice.uniform(0, 360), density=dice.choice([1, 1, 30]))
    fastest_fall = np.sqrt(2 * 980 * (700 - scene.positions[:, 1].min()))
    assert track(scene, 2, lambda: np.hypot(*scene.velocities.T).max()).max() < 1.5 * fastest_fall
    assert overlap(scene.bodies) < 0.05


@pytest.mark.parametrize("count", [20, 55])
def test_a_box_on_a_long_chain_that_grows_heavy_is_borne_and_a_copy_goes_on_alike(count):
    scene = boxed((3000, 400), sleep=False)
    scene.add_chain(
        [scene.add_body(jn.rectangle((40, 10)), position=(100 + 40 * i, 395)) for i in range(count)]
    )
    box = scene.add_body(jn.rectangle((20, 20)), position=(140, 380))
    scene.advance(0.5)
    box.density = 1000
    twin = copy.deepcopy(scene)
    for each in (scene, twin):
        each.advance(0.2)
    assert box.position.y == pytest.approx(380, abs=0.3)
    assert np.array_equal(scene.positions, twin.positions)
