"""Scenes and measures that several test files use."""

import math
import pickle
import string

import numpy as np
import shapely

import jounce as jn


def boxed(size=(800, 450), *, top=False, **options):
    scene = jn.Scene(size, **options)
    scene.add_walls(top=top)
    return scene


def track(scene, seconds, read):
    """What `read` returns after each step."""
    values = []
    for _ in range(round(seconds * scene.step_rate)):
        scene.step()
        values.append(read())
    return np.array(values)


def energy(scene, floor=0):
    """Kinetic energy, and potential energy above the height `floor`."""
    return sum(
        body.mass * (body.velocity.length**2 / 2 + scene.gravity.y * (floor - body.center_of_mass.y))
        + body.inertia * math.radians(body.angular_velocity) ** 2 / 2
        for body in scene.bodies
        if body.kind == "dynamic"
    )


def overlap(bodies):
    """The share of the drawn area that is covered twice."""
    outlines = [body.outline for body in bodies]
    return 1 - shapely.union_all(outlines).area / shapely.area(outlines).sum()


def letter_pile(count, *, font_size=32, columns=10, seed=0, **options):
    """Capitals at random angles on a grid, above the floor of a box."""
    pitch = font_size * 42 / 32
    height = pitch * (count // columns + 2)
    scene = boxed((pitch * (columns + 0.7), height), **options)
    random = np.random.default_rng(seed)
    arts = [jn.text(letter, font_size=font_size) for letter in string.ascii_uppercase]
    for i in range(count):
        position = (pitch * (i % columns + 0.85), height - pitch * (i // columns + 1))
        angle = random.uniform(0, 360)
        scene.add_body(arts[random.integers(26)], position=position, angle=angle, friction=0.6, restitution=0)
    return scene


def state_of(scene):
    return np.column_stack(
        [scene.positions, scene.angles, scene.velocities, scene.angular_velocities]
    ).tobytes()


def futures(scene, seconds):
    """Its state after that time: as it goes on, once more from a snapshot, and in a pickled copy."""

    def run(each):
        each.advance(seconds)
        return state_of(each)

    snapshot, copy = scene.snapshot(), pickle.loads(pickle.dumps(scene))
    expected = run(scene)
    scene.restore(snapshot)
    return expected, run(scene), run(copy)
