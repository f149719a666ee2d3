"""Machines that pass motion on: hoists over pulleys, and trains of gears."""

import jounce as jn
from machines import parts, shapes
from machines.machine import WIDTH


def hoist(machine, dice):
    """Either weight reaches the floor before the other reaches its pulley."""
    scene, ratio = machine.scene, dice.choice([1, 1, 2, 3, dice.uniform(0.5, 1)])
    over = jn.Vec2(dice.uniform(250, 400), 20), jn.Vec2(dice.uniform(600, 750), 20)
    tray = parts.add_bar(
        machine, over[0] + jn.Vec2(-50, 520), over[0] + jn.Vec2(50, 520), 10, **parts.material(dice)
    )
    weight = scene.add_body(
        shapes.any_shape(dice, (12, 18, 25)),
        position=over[1] + jn.Vec2(dice.uniform(-90, 90), 560),
        mass=tray.mass * parts.spread(dice, 0.1, 30),
        **parts.surface(dice),
    )
    anchor = tray.position + jn.Vec2(dice.choice([0, dice.uniform(-50, 50)]), -5)
    pulley = scene.add_joint(jn.Pulley(tray, weight, over, ratio, anchor_a=anchor))
    pulley.length += dice.choice([0, dice.uniform(0, 60)])
    parts.drop_loads(machine, dice, dice.randint(0, 3), over[0].x - 40, over[0].x + 40, 500)


def clockwork(machine, dice):
    """A paddle, or a falling rack, drives a row of wheels."""
    scene, x, wheels = machine.scene, WIDTH / 2 - 250, []
    for _ in range(dice.randint(2, 5)):
        radius = dice.choice([12, 18, 25])
        x += radius + 1
        wheel = scene.add_body(
            shapes.disc(radius), position=(x, 400), density=parts.spread(dice, 0.5, 8), group=1
        )
        extras = [
            {"friction": wheel.inertia * dice.uniform(1, 30)},
            {"frequency": dice.uniform(0.5, 4), "damping": dice.choice([0, 0.3])},
            {"ratchet": parts.either_way(dice, 5, 45)},
        ]
        scene.add_joint(jn.Hinge(wheel, **dice.choice([{}, {}, *extras])))
        if wheels:
            scene.add_joint(jn.Gear(wheels[-1], wheel, wheels[-1].art.size.x / (2 * radius)))
        wheels.append(wheel)
        x += radius
    first = wheels[0]
    left = first.position.x - first.art.size.x / 2 - 6
    if dice.random() < 0.5:
        bar = parts.add_bar(
            machine, jn.Vec2(left, 250), jn.Vec2(left, 420), 8, group=1, **parts.material(dice)
        )
        machine.add_rail(jn.Slider, bar, angle=90, limits=(-100, 140))
        scene.add_joint(jn.Rack(first, bar, angle=90))
    else:
        paddle = parts.add_bar(machine, first.position, first.position - jn.Vec2(120, 0), 8, group=1)
        scene.add_joint(jn.Weld(paddle, first))
    parts.drop_loads(machine, dice, dice.randint(1, 3), left - 100, x, 240)
