"""Seeded closed scenes with liquid, and what must hold in all of them.

As a script, from the folder of the tests: `python -m liquid.baths FIRST END`.
"""

import random
import sys

import numpy as np
import shapely
from machines import parts, shapes
from scenes import boxed, energy

import jounce as jn

WIDTH, HEIGHT = 360, 300


def cup(width, height, wall=2):
    """With that room inside."""
    return jn.polygon(shapely.box(-wall, 0, width + wall, height + wall) - shapely.box(0, 0, width, height))


def tank(width, depth, **options):
    """With 100 px of air above the water."""
    scene = boxed((width, depth + 100), **options)
    return scene, scene.add_liquid(jn.rectangle((width, depth)), position=(width / 2, 100 + depth / 2))


def settle(scene):
    while not scene.at_rest:
        assert scene.time < 40, "It never comes to rest."
        scene.step()


def _add_thing(scene, dice):
    art = dice.choice(
        [shapes.any_shape(dice, (8, 18, 25, 40))] * 3
        + [cup(70, 50), shapes.hoop(40), shapes.box(120, 3), shapes.spoked_wheel(50, 5)]
    )
    body = scene.add_body(
        art,
        position=(dice.uniform(0, WIDTH), dice.uniform(0, HEIGHT)),
        angle=dice.choice([0, dice.uniform(0, 360)]),
        density=parts.spread(dice, 0.05, 20),
        kind=dice.choice(["dynamic"] * 4 + ["static"]),
        **parts.surface(dice),
    )
    others = [other.outline for other in scene.bodies if other is not body]
    if not shapely.box(0, 0, WIDTH, HEIGHT).contains(body.outline) or any(body.outline.intersects(others)):
        body.remove()
    elif body.kind == "dynamic" and dice.random() < 0.3:
        body.drag = body.angular_drag = 1
        top = body.position - (dice.uniform(-60, 60), 50)
        scene.add_joint(
            dice.choice([jn.Hinge(body), jn.Hinge(body, anchor=top), jn.Rope(body, anchor_b=top)])
        )


def build(seed):
    scene, dice = boxed((WIDTH, HEIGHT), top=True, background="white", threads=1), random.Random(seed)
    for _ in range(dice.choice([2, 6, 12, 30])):
        _add_thing(scene, dice)
    free = shapely.box(0, 0, WIDTH, HEIGHT) - shapely.union_all(
        [body.outline for body in scene.bodies]
    ).buffer(1)
    for _ in range(dice.choice([1, 1, 2])):
        # Whole numbers of drops, since liquid that is packed against a wall must rise.
        left, top = dice.choice([0, 12 * dice.randrange(20)]), 12 * dice.randrange(18)
        block = free & shapely.box(left, top, left + 12 * dice.randint(8, 50), top + 12 * dice.randint(7, 18))
        if block.area < 500:
            continue
        free -= block.buffer(2)
        scene.add_liquid(
            jn.polygon(block.buffer(0)),
            color=dice.choice(["#2f8ff0b0", "#f0a020b0", "#20b080b0"]),
            density=dice.choice([1, 1, 0.6, 3, 13]),
            viscosity=dice.choice([0, 0, 0, 0.3, 1]),
            drop_size=dice.choice([4, 4, 3, 6]),
            z_order=1,
        )
    return scene


def total_energy(scene):
    """Above the floor."""
    floor = scene.size.y
    return energy(scene, floor) + sum(
        liquid.density
        * liquid.drop_size**2
        * (np.square(liquid.velocities).sum() / 2 + scene.gravity.y * (floor - liquid.positions[:, 1]).sum())
        for liquid in scene.liquids
    )


def _rooms(scene, holder):
    """For each drop, whether it is in a hole of the body."""
    points = np.concatenate([liquid.positions for liquid in scene.liquids])
    holes = [shapely.Polygon(ring) for part in shapely.get_parts(holder.outline) for ring in part.interiors]
    return shapely.contains_xy(shapely.union_all(holes).buffer(0.5), *points.T)


def examine(scene, seconds=5):
    """Gains of energy, in percent of the first; and how many drops are lost or pass through a wall."""
    count, rooms = sum(map(len, scene.liquids)), [_rooms(scene, body) for body in scene.bodies]
    energies = [total_energy(scene)]
    for _ in range(seconds * 60):
        scene.step()
        energies.append(total_energy(scene))
    points = np.concatenate([liquid.positions for liquid in scene.liquids])
    return {
        "above start": 100 * (max(energies) / energies[0] - 1),
        "regained": 100 * (energies - np.minimum.accumulate(energies)).max() / energies[0],
        "lost": count - shapely.intersects_xy(shapely.box(0, 0, *scene.size), *points.T).sum(),
        "passed": sum(
            (_rooms(scene, body) != room).sum() for body, room in zip(scene.bodies, rooms, strict=True)
        ),
    }


if __name__ == "__main__":
    for number in range(*map(int, sys.argv[1:])):
        if (bath := build(number)).liquids:
            readings = examine(bath)
            while not bath.at_rest and bath.time < 60:
                bath.step()
            print(
                number,
                *(f"{name} {value:.2g}" for name, value in readings.items()),
                f"rest {bath.time:.0f} s",
            )
