"""Machines that roll: carts on slopes and hills, and loose bodies on tracks."""

import math

import jounce as jn
from machines import curves, parts, shapes


def _add_axle(machine, dice, wheel, chassis, sprung):
    if not sprung:
        return machine.scene.add_joint(jn.Hinge(wheel, chassis))
    options = {"frequency": dice.uniform(2, 5), "damping": dice.choice([0.7, dice.random()])}
    return machine.add_rail(
        jn.Wheel, wheel, chassis, angle=90, limits=dice.choice([None, (-8, 8)]), **options
    )


def cart(machine, dice):
    scene, ground = machine.scene, dice.choice([curves.slope, curves.hills])(dice)
    ground.add_to(machine, dice, dice.choice([6, 10, 20]))
    radius, count = dice.choice([12, 18, 25]), dice.choice([2, 2, 3])
    pitch = 2 * radius + dice.choice([10, 30])
    length, x = pitch * (count - 1) + 30, dice.uniform(150, 300)
    highest = min(point.y for point in ground.points if abs(point.x - x) < length / 2 + 70)
    axle_y = highest - 11 - radius - dice.choice([0, dice.uniform(0, 120)])
    options = {**parts.material(dice), "group": "cart"}
    chassis = scene.add_body(shapes.box(length, 14, 4, shapes.LINK), position=(x, axle_y - 6), **options)
    art, sprung = shapes.any_wheel(dice, radius), dice.random() < 0.6
    options = {**parts.material(dice), "group": "cart"}
    places = [(x + pitch * (i - (count - 1) / 2), axle_y) for i in range(count)]
    wheels = [scene.add_body(art, position=place, **options) for place in places]
    axles = [_add_axle(machine, dice, wheel, chassis, sprung) for wheel in wheels]
    if loads := dice.randint(0, 3):
        for side in (-1, 1):
            foot = chassis.position + jn.Vec2(side * (length / 2 - 3), 0)
            post = parts.add_bar(machine, foot, foot - (0, 45), 6, group="cart")
            scene.add_joint(jn.Weld(post, chassis, anchor=foot))
        parts.drop_loads(machine, dice, loads, x - length / 3, x + length / 3, axle_y, radii=(8, 12, 18))
    if dice.random() < 0.35:
        speed = dice.uniform(180, 900)
        for axle in axles[: dice.randint(1, count)]:
            axle.motor_speed = speed
            if loads:  # A motor of unstated strength would crush a load that jams it.
                axle.motor_torque = parts.weight(machine) * radius * dice.uniform(0.1, 1)


def track(machine, dice):
    curve = dice.choice([curves.half_pipe, curves.valley, curves.dome, curves.ring, curves.loop])(dice)
    width = dice.choice([3, 6, 10])
    rail = curve.add_to(machine, dice, width)
    if dice.random() < 0.4:
        rail.friction = 0
    wanted = len(machine.scene.bodies) + dice.choice([1, 1, 2, 4])
    while len(machine.scene.bodies) < wanted:
        radius = dice.choice([8, 12, 18])
        art = dice.choice(
            [shapes.disc(radius), shapes.any_wheel(dice, radius), shapes.box(2 * radius, radius)]
        )
        i = dice.randrange(1, len(curve.points) - 1)
        along = curve.points[i + 1] - curve.points[i - 1]
        along /= along.length
        lift = (width + art.size.y) / 2 + dice.uniform(0.6, 3)
        parts.add_if_clear(
            machine,
            art,
            position=curve.points[i] + along.rotated(-90) * lift,
            angle=math.degrees(math.atan2(along.y, along.x)),
            velocity=along * dice.choice([0, parts.either_way(dice, 100, 1200)]),
            density=parts.spread(dice, 1, 30),
            **parts.surface(dice),
        )
