"""The search for what is near, against trying everything."""

import random

import pytest
import shapely

import jounce as jn


@pytest.mark.parametrize("seed", range(3))
def test_a_region_finds_each_body_once_as_bodies_of_all_sizes_move_and_go(seed):
    dice = random.Random(seed)
    scene = jn.Scene(gravity=(0, 0))
    arts = [jn.rectangle((size, size * 0.7)) for size in (1, 3, 9, 15, 17, 60, 70, 300, 2000)]

    def anywhere():
        return dice.gauss(0, 300), dice.gauss(0, 300)

    bodies = [
        scene.add_body(art, position=anywhere(), kind="kinematic", velocity=anywhere())
        for art in dice.choices(arts, (20, 20, 20, 20, 20, 10, 10, 2, 1), k=400)
    ]
    for _ in range(12):
        scene.step()
        bodies.pop(dice.randrange(len(bodies))).remove()
        dice.choice(bodies).position = anywhere()
        outlines = [body.outline for body in bodies]
        for size in (2, 40, 500):
            x, y = anywhere()
            region = shapely.box(x, y, x + size, y + size * dice.random())
            found = scene.bodies_in(region)
            touched = shapely.intersects(outlines, region)
            assert len(found) == touched.sum()
            assert set(found) == {body for body, touches in zip(bodies, touched, strict=True) if touches}
