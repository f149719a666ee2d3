"""Scenes that are large enough to be divided among cores."""

import random

import pytest
from scenes import boxed, futures, state_of

import jounce as jn

BOX = jn.rectangle((10, 10))


def wall(columns, rows, **options):
    """Bricks that are added in no order, so that neighbours in space are not neighbours in memory."""
    scene = boxed((1000, 600), **options)
    places = [(100 + 10.5 * x + 5 * (y % 2), 595 - 10 * y) for x in range(columns) for y in range(rows)]
    random.Random(columns).shuffle(places)
    for place in places:
        scene.add_body(BOX, position=place, restitution=0)
    return scene


@pytest.mark.parametrize(("columns", "rows"), [(70, 10), (60, 36)])
def test_the_floor_bears_a_wall_whichever_way_it_is_divided(columns, rows):
    scene = wall(columns, rows, sleep=False)
    start = scene.positions
    scene.advance(2)
    inner = abs(start[:, 0] - start[:, 0].mean()) < 5 * columns - 5 * rows / 2
    assert abs(scene.positions - start)[inner].max() < 1


def meddled(threads):
    """Its bodies sleep, wake, come and go, so that it has four districts, none, four, two and none."""
    scene = wall(80, 26, threads=threads)
    scene.advance(5)
    assert all(body.sleeping for body in scene.bodies)
    scene.explode((400, 600), speed=500)
    states = []
    for _ in range(3):
        scene.advance(0.21)
        states.append(state_of(scene))
        for body in scene.bodies[:600]:
            body.remove()
        scene.bodies[0].kind = "static"
        scene.add_body(BOX, position=(400, 100), velocity=(0, 900))
    scene.advance(0.2)
    return [*states, state_of(scene)]


def test_threads_change_nothing_while_districts_come_and_go():
    assert meddled(1) == meddled(3)


def test_a_divided_scene_goes_on_alike_from_a_pickle_and_from_a_snapshot():
    scene = wall(70, 10)
    scene.explode((400, 600), speed=500)
    scene.advance(0.4)
    expected, restored, pickled = futures(scene, 0.5)
    assert restored == pickled == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_no_body_is_lost_or_stepped_twice_as_others_leave_their_districts(threads):
    dice = random.Random(1)
    scene = jn.Scene((1000, 1000), gravity=(0, 0), threads=threads)
    bodies = [
        scene.add_body(BOX, position=(30 * (i % 50), 30 * (i // 50)), velocity=(0, 60)) for i in range(2200)
    ]
    start = {body: body.position.y for body in bodies}
    for _ in range(40):
        scene.step()
        dice.shuffle(bodies)
        bodies.pop().remove()
        for body in bodies[:5]:
            body.kind = "kinematic" if body.kind == "dynamic" else "dynamic"
    assert [body.position.y - start[body] for body in bodies] == pytest.approx([40] * len(bodies), abs=1e-3)
