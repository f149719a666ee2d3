"""What many kinds of machine are made of: materials, bars, planks, loads and joints."""

import math
from itertools import pairwise

import shapely

import jounce as jn
from machines import shapes
from machines.machine import HEIGHT, WIDTH, Barrier

CLEARANCE = 0.5  # In px. A collider may stand this far out of its outline.


def spread(dice, low, high):
    """Between two numbers, with each doubling as likely as any other."""
    return low * (high / low) ** dice.random()


def surface(dice):
    return {
        "friction": dice.choice([0, 0.5, 0.5, dice.random()]),
        "restitution": dice.choice([0.1] * 7 + [0, dice.random(), 1]),
    }


def material(dice):
    """For links, which are lighter than most loads."""
    return {"density": dice.choice([1, spread(dice, 0.5, 4)]), **surface(dice)}


def weight(machine):
    scene = machine.scene
    return scene.gravity.y * sum(body.mass for body in scene.bodies if body.kind == "dynamic")


def add_bar(machine, start, end, thickness, *, rounded=True, **options):
    """A rounded bar reaches round its two points, and a square one stops at them."""
    span = end - start
    length = math.ceil(span.length) + thickness if rounded else round(span.length, 1)
    art = shapes.box(length, thickness, thickness / 2 if rounded else 0, shapes.LINK)
    angle = math.degrees(math.atan2(span.y, span.x))
    return machine.scene.add_body(art, position=start.lerp(end, 0.5), angle=angle, **options)


def add_planks(machine, dice, points):
    """A plank from each point to the next, hinged to its neighbours."""
    thickness, options = dice.randint(3, 10), material(dice)
    rounded = dice.random() < 0.25 and (points[1] - points[0]).length > thickness + 4
    uneven = dice.random() < 0.25
    planks = []
    for start, end in pairwise(points):
        if uneven:
            options["density"] = spread(dice, 0.5, 4)
        planks.append(add_bar(machine, start, end, thickness, rounded=rounded, **options))
    for (first, second), point in zip(pairwise(planks), points[1:-1], strict=True):
        machine.scene.add_joint(jn.Hinge(second, first, anchor=point))
    machine.barriers.append(Barrier([*planks, planks[-1]], points))
    return planks


def add_if_clear(machine, art, **options):
    """The new body; or None where it would touch a wall, or touch or enclose another body."""
    others = machine.scene.bodies
    body = machine.scene.add_body(art, **options)
    room = body.outline.convex_hull
    left, _, right, bottom = room.bounds
    near = [
        other.outline
        for other in others
        if (other.position - body.position).length < (other.art.size.length + art.size.length) / 2 + 1
    ]
    inside = left > CLEARANCE and right < WIDTH - CLEARANCE and bottom < HEIGHT - CLEARANCE
    if inside and not shapely.dwithin(room, near, CLEARANCE).any():
        return body
    body.remove()
    return None


def drop_loads(machine, dice, count, left, right, top, *, radii=(8, 12, 18, 25)):
    """From up to 150 px above `top`, or from higher where there is no room."""
    for _ in range(count):
        art = shapes.any_shape(dice, radii)
        options = {"density": dice.choice([1, 30, spread(dice, 1, 30), spread(dice, 1, 30)]), **surface(dice)}
        if dice.random() < 0.25:
            options["velocity"] = dice.uniform(-150, 150), dice.uniform(0, 500)
            options["angular_velocity"] = dice.uniform(-720, 720)
        x, y = min(max(dice.uniform(left, right), 60), WIDTH - 60), top - dice.uniform(10, 150)
        while not add_if_clear(machine, art, position=(x, y), angle=dice.uniform(0, 360), **options):
            y -= 20


def add_spring(machine, dice, a, b=None, **anchors):
    """Sometimes stretched or squeezed at the start."""
    damping = dice.choice([0, 0.1, dice.random()])
    spring = jn.Spring(a, b, frequency=spread(dice, 0.7, 4), damping=damping, **anchors)
    spring.length *= dice.choice([1, dice.uniform(0.7, 1.2)])
    return machine.scene.add_joint(spring)


def either_way(dice, low, high):
    return dice.choice([-1, 1]) * dice.uniform(low, high)
