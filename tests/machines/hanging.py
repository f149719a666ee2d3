"""Machines that hang from pins: bridges, chains, hammocks and nets."""

import math
from itertools import pairwise, product

import jounce as jn
from machines import parts, shapes
from machines.machine import HEIGHT, WIDTH, Barrier


def _sagging(middle, count, length, bend, tilt=0):
    """The ends of `count` equal planks along an arc that turns through `bend` degrees."""
    points = [jn.Vec2(0, 0)]
    for i in range(count):
        points.append(points[-1] + jn.Vec2.from_polar(length, tilt + bend * (0.5 - (i + 0.5) / count)))
    return [point + middle - points[-1] / 2 for point in points]


def bridge(machine, dice):
    count, length = dice.randint(8, 36), dice.choice([14, 20, 24])
    bend = dice.choice([0, dice.uniform(0, 10), dice.uniform(10, 60), dice.uniform(60, 120)])
    tilt = dice.choice([0, 0, dice.uniform(-15, 15)])
    points = _sagging(jn.Vec2(WIDTH / 2, 300), count, length, bend, tilt)
    planks = parts.add_planks(machine, dice, points)
    machine.scene.add_joint(jn.Hinge(planks[0], anchor=points[0]))
    machine.scene.add_joint(jn.Hinge(planks[-1], anchor=points[-1]))
    parts.drop_loads(machine, dice, dice.randint(1, 4), points[1].x, points[-2].x, 300)


def chain(machine, dice):
    scene, count = machine.scene, dice.randint(8, 36)
    length = min(dice.choice([12, 16, 20, 30]), 432 // count)
    direction = jn.Vec2.from_polar(1, dice.choice([0, 90, dice.uniform(0, 360), dice.uniform(0, 360)]))
    lowest = HEIGHT - 60 - max(0, direction.y) * count * length
    pin = jn.Vec2(WIDTH / 2, min(lowest, dice.choice([200, 200, 450])))
    points = [pin + direction * length * i for i in range(count + 1)]
    links = parts.add_planks(machine, dice, points)
    hinge = scene.add_joint(jn.Hinge(links[0], anchor=pin))
    if dice.random() < 0.5:
        radius = dice.choice([12, 18, 25])
        art = dice.choice([shapes.disc(radius), shapes.box(radius, radius)])
        position = points[-1] + direction * art.size.x / 2
        bob = scene.add_body(art, position=position, density=parts.spread(dice, 1, 30), **parts.surface(dice))
        scene.add_joint(dice.choice([jn.Hinge, jn.Weld])(bob, links[-1], anchor=points[-1]))
    if dice.random() < 0.15:
        hinge.motor_speed = parts.either_way(dice, 30, 180)
        hinge.motor_torque = parts.weight(machine) * length * dice.uniform(0.2, 2)
    left, right = sorted([pin.x, points[-1].x])
    parts.drop_loads(machine, dice, dice.randint(0, 3), left - 20, right + 20, min(pin.y, points[-1].y))


def _add_slats(machine, dice, points):
    """Planks with gaps between them, and a rope or a rod across each gap."""
    thickness, options, link = dice.randint(3, 10), parts.material(dice), dice.choice([jn.Rope, jn.Rod])
    ends = list(zip(points[::3], points[2::3], strict=True))
    slats = [parts.add_bar(machine, *pair, thickness, rounded=False, **options) for pair in ends]
    machine.barriers += [Barrier([slat, slat], list(pair)) for slat, pair in zip(slats, ends, strict=True)]
    for (first, (_, start)), (second, (end, _)) in pairwise(zip(slats, ends, strict=True)):
        machine.scene.add_joint(link(first, second, anchor_a=start, anchor_b=end))
    return slats


def hammock(machine, dice):
    middle, bend = jn.Vec2(WIDTH / 2, 330), dice.uniform(20, 130)
    if dice.random() < 0.5:
        points = _sagging(middle, dice.randint(4, 14), dice.choice([20, 30]), bend)
        planks = parts.add_planks(machine, dice, points)
    else:
        points = _sagging(middle, 3 * dice.randint(3, 10) - 1, 15, bend)
        planks = _add_slats(machine, dice, points)
    for plank, end, side in [(planks[0], points[0], -1), (planks[-1], points[-1], 1)]:
        hook = end + jn.Vec2.from_polar(dice.uniform(40, 160), -90 + side * dice.uniform(10, 80))
        link = dice.choice([jn.Rope, jn.Rope, jn.Rod])
        machine.scene.add_joint(link(plank, anchor_a=end, anchor_b=hook))
    parts.drop_loads(machine, dice, dice.randint(1, 5), points[1].x, points[-2].x, middle.y)


def net(machine, dice):
    scene, columns, rows = machine.scene, dice.randint(3, 9), dice.randint(2, 7)
    pitch, art = dice.choice([20, 30, 40]), shapes.disc(dice.choice([3, 4, 7]), shapes.LINK)
    links = dice.choice([[jn.Rod], [jn.Rope], [jn.Rod, jn.Rope]])
    corner, options = jn.Vec2((WIDTH - pitch * columns) / 2, 250), parts.material(dice)
    tilt = dice.choice([0, dice.uniform(-30, 30)])
    knots = {
        place: scene.add_body(art, position=corner + (jn.Vec2(*place) * pitch).rotated(tilt), **options)
        for place in product(range(columns), range(rows))
    }
    steps = [(1, 0), (0, 1), (1, 1)] if dice.random() < 0.2 else [(1, 0), (0, 1)]
    for ((column, row), knot), (across, down) in product(knots.items(), steps):
        if neighbour := knots.get((column + across, row + down)):
            scene.add_joint(dice.choice(links)(knot, neighbour))
    for column in dice.choice([[0], [0, columns - 1], [0, columns - 1], range(columns)]):
        scene.add_joint(jn.Hinge(knots[column, 0]))
    right = corner.x + pitch * (columns - 1) * math.cos(math.radians(tilt))
    parts.drop_loads(machine, dice, dice.randint(0, 3), corner.x, right, corner.y, radii=(12, 18, 25))
