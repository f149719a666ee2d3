"""Ragdolls, thrown or dropped on to pegs and each other."""

import math

import jounce as jn
from machines import parts, shapes
from machines.machine import HEIGHT, WIDTH

# For the right side: where a limb starts, bends and ends, and the limits at its root and at its bend.
_LIMBS = [
    ((9, -18), (31, -12), (53, -6), (-80, 60), (-130, 5)),
    ((6, 22), (13, 48), (20, 74), (-70, 20), (-5, 120)),
]
_REACH = 85  # From a doll's middle to its farthest point, at size 1.


def _add_doll(machine, dice, middle, size, group):
    scene, angle = machine.scene, dice.uniform(0, 360)
    options = {**parts.material(dice), "group": group}

    def at(x, y):
        return middle + (jn.Vec2(x, y) * size).rotated(angle)

    torso = parts.add_bar(machine, at(0, -16), at(0, 16), 16 * size, **options)
    head = scene.add_body(shapes.disc(10 * size), position=at(0, -36), **options)
    scene.add_joint(jn.Hinge(head, torso, anchor=at(0, -25), limits=(-35, 35)))
    bodies, thickness = [torso, head], dice.choice([5, 7]) * size
    for side in (-1, 1):
        for *points, root_limits, bend_limits in _LIMBS:
            root, bend, tip = (at(side * x, y) for x, y in points)
            parent = torso
            for start, end, limits in [(root, bend, root_limits), (bend, tip, bend_limits)]:
                bone = parts.add_bar(machine, start, end, thickness, **options)
                limits = sorted(side * limit for limit in limits)
                scene.add_joint(jn.Hinge(bone, parent, anchor=start, limits=limits))
                bodies.append(parent := bone)
    return bodies


def _throw(bodies, velocity, spin):
    """As one rigid thing, so that no joint is strained. `spin` is in rad/s."""
    middle = bodies[0].center_of_mass
    for body in bodies:
        body.velocity = velocity + (body.center_of_mass - middle).rotated(90) * spin
        body.angular_velocity = math.degrees(spin)


def ragdoll(machine, dice):
    size, x = dice.choice([0.75, 1, 1.25]), dice.uniform(300, WIDTH - 300)
    y = 300
    for number in range(dice.randint(1, 3)):
        middle = jn.Vec2(x + dice.uniform(-40, 40), y)
        bodies = _add_doll(machine, dice, middle, size, dice.choice([None, number]))
        if dice.random() < 0.5:
            velocity = jn.Vec2.from_polar(dice.uniform(100, 900), dice.uniform(-20, 200))
            _throw(bodies, velocity, dice.uniform(-8, 8))
        y -= 2 * _REACH * size
    for _ in range(dice.choice([0, 4, 10])):
        art = dice.choice(
            [shapes.disc(dice.choice([4, 12]), shapes.FIXED), shapes.box(60, 4, 0, shapes.FIXED)]
        )
        place = x + dice.uniform(-200, 200), dice.uniform(450, HEIGHT - 60)
        options = {"angle": dice.uniform(-45, 45), **parts.surface(dice)}
        parts.add_if_clear(machine, art, position=place, kind="static", **options)
    parts.drop_loads(machine, dice, dice.choice([0, 0, 1, 2]), x - 50, x + 50, y + _REACH * size)
