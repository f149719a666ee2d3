"""Mechanisms of bars. Their parts share a group, as if each lay in a plane of its own."""

import math
from itertools import pairwise

import jounce as jn
from machines import parts, shapes
from machines.machine import HEIGHT, WIDTH, Barrier

_GROUP = "linkage"
_ORIGIN = jn.Vec2(WIDTH / 2 - 100, 330)


def _bar(machine, dice, start, end):
    bar = parts.add_bar(machine, start, end, dice.choice([4, 6, 10]), group=_GROUP, **parts.material(dice))
    machine.barriers.append(Barrier([bar, bar], [start, end]))
    return bar


def _block(machine, dice, position):
    art = shapes.box(24, 16, 0, shapes.LINK)
    return machine.scene.add_body(art, position=position, group=_GROUP, **parts.material(dice))


def _weight(machine, dice, position):
    options = {"angle": dice.uniform(0, 360), "density": parts.spread(dice, 1, 30), **parts.surface(dice)}
    return machine.scene.add_body(shapes.any_shape(dice), position=position, group=_GROUP, **options)


def _hinge(machine, a, b, anchor):
    return machine.scene.add_joint(jn.Hinge(a, b, anchor=anchor))


def _load(machine, dice):
    places = machine.scene.positions
    (left, top), right = places.min(axis=0), places[:, 0].max()
    parts.drop_loads(machine, dice, dice.randint(0, 3), left - 20, right + 20, top)


def _drive_or_load(machine, dice, crank):
    """A motor of unstated strength would crush a load that jams it, so it gets none."""
    chance = dice.random()
    if chance < 0.4:
        crank.motor_speed = parts.either_way(dice, 45, 540)
    if chance < 0.2:
        return
    _load(machine, dice)
    if chance < 0.4:
        crank.motor_torque = parts.weight(machine) * dice.uniform(10, 100)


def _four_bar(machine, dice):
    """The lengths meet Grashof's condition, so the crank can go all the way round."""
    pivot = _ORIGIN + jn.Vec2(dice.uniform(150, 200), 0)
    elbow = _ORIGIN + jn.Vec2.from_polar(dice.uniform(25, 55), dice.uniform(0, 360))
    coupler_length, rocker_length = dice.uniform(135, 200), dice.uniform(135, 200)
    span = pivot - elbow
    cosine = (coupler_length**2 + span.length**2 - rocker_length**2) / (2 * coupler_length * span.length)
    turn = dice.choice([-1, 1]) * math.degrees(math.acos(cosine))
    knee = elbow + span.rotated(turn) * coupler_length / span.length
    points = [_ORIGIN, elbow, knee, pivot]
    bars = [_bar(machine, dice, *ends) for ends in pairwise(points)]
    crank = _hinge(machine, bars[0], None, _ORIGIN)
    for bar, other, point in zip(bars, [*bars[1:], None], points[1:], strict=True):
        _hinge(machine, bar, other, point)
    _drive_or_load(machine, dice, crank)


def _parallelogram(machine, dice):
    """Every crank after the second is redundant, and all are singular when they lie level."""
    arm = jn.Vec2.from_polar(
        dice.uniform(40, 120), dice.choice([0, *(dice.uniform(0, 360) for _ in range(3))])
    )
    pitch = dice.uniform(50, 90)
    pivots = [_ORIGIN + jn.Vec2(pitch * i, 0) for i in range(dice.randint(3, 5))]
    coupler = _bar(machine, dice, pivots[0] + arm, pivots[-1] + arm)
    for pivot in pivots:
        bar = _bar(machine, dice, pivot, pivot + arm)
        _hinge(machine, bar, coupler, pivot + arm)
        crank = _hinge(machine, bar, None, pivot)
    _drive_or_load(machine, dice, crank)


def _slider_crank(machine, dice):
    scene, heading = machine.scene, dice.choice([0, -90, dice.uniform(0, 360)])
    arm = jn.Vec2.from_polar(dice.uniform(25, 60), dice.uniform(0, 360))
    reach = arm.x + math.sqrt((arm.length * dice.uniform(1.5, 3.5)) ** 2 - arm.y**2)
    elbow, wrist = _ORIGIN + arm.rotated(heading), _ORIGIN + jn.Vec2.from_polar(reach, heading)
    bar, piston = _bar(machine, dice, _ORIGIN, elbow), _block(machine, dice, wrist)
    crank = _hinge(machine, bar, None, _ORIGIN)
    machine.add_rail(jn.Slider, piston, angle=heading)
    if dice.random() < 0.3:
        scene.add_joint(jn.Rod(bar, piston, anchor_a=elbow))
    else:
        rod = _bar(machine, dice, elbow, wrist)
        _hinge(machine, rod, bar, elbow)
        _hinge(machine, rod, piston, wrist)
    if dice.random() < 0.3:
        parts.add_spring(machine, dice, piston, anchor_b=wrist + jn.Vec2.from_polar(200, heading))
    _drive_or_load(machine, dice, crank)


def _scissor_lift(machine, dice):
    stages = dice.randint(1, 4)
    width, rise = diagonal = jn.Vec2.from_polar(dice.uniform(90, 140), dice.uniform(30, 55))
    lefts = [jn.Vec2(_ORIGIN.x, HEIGHT - 60 - rise * i) for i in range(stages + 1)]
    rights = [left + jn.Vec2(width, 0) for left in lefts]
    foot = _block(machine, dice, rights[0])
    slider = machine.add_rail(jn.Slider, foot, angle=0, limits=(-0.3 * width, 0.96 * diagonal.length - width))
    on_left, on_right = None, foot
    for i in range(stages):
        rising, falling = (
            _bar(machine, dice, lefts[i], rights[i + 1]),
            _bar(machine, dice, rights[i], lefts[i + 1]),
        )
        _hinge(machine, rising, falling, rising.position)
        _hinge(machine, rising, on_left, lefts[i])
        _hinge(machine, falling, on_right, rights[i])
        on_left, on_right = falling, rising
    deck = _bar(machine, dice, lefts[-1] - (20, 0), lefts[-1] + (diagonal.length + 20, 0))
    runner = _block(machine, dice, rights[-1])
    _hinge(machine, deck, on_left, lefts[-1])
    _hinge(machine, runner, on_right, rights[-1])
    machine.add_rail(jn.Slider, runner, deck, angle=0)
    _load(machine, dice)
    chance = dice.random()
    if chance < 0.3:
        slider.motor_speed = -dice.uniform(5, 40)
        slider.motor_force = parts.weight(machine) * stages * dice.uniform(0.5, 4)
    elif chance < 0.6:
        parts.add_spring(machine, dice, deck, anchor_b=(deck.position.x, HEIGHT))


def _pendulum(machine, dice):
    count, point, parent = dice.randint(2, 5), _ORIGIN, None
    for _ in range(count):
        end = point + jn.Vec2.from_polar(dice.uniform(150, 300) / count, dice.uniform(0, 360))
        link = dice.choice([jn.Hinge, jn.Hinge, jn.Rod, jn.Rope])
        if link is jn.Hinge:
            body = _bar(machine, dice, point, end)
            hinge = _hinge(machine, body, parent, point)
            if dice.random() < 0.2:
                hinge.limits = -dice.uniform(0, 90), dice.uniform(0, 90)
        else:
            body = _weight(machine, dice, end)
            machine.scene.add_joint(link(body, parent, anchor_b=point))
        point, parent = end, body


def _welded(machine, dice):
    """A bent arm with a weight at its tip: fixed, swinging, loose, or carried by a motor on a rail."""
    scene, points = machine.scene, [_ORIGIN]
    for _ in range(dice.randint(1, 5)):
        points.append(points[-1] + jn.Vec2.from_polar(dice.uniform(25, 55), dice.uniform(-50, 50)))
    bodies = [*(_bar(machine, dice, *ends) for ends in pairwise(points)), _weight(machine, dice, points[-1])]
    for (first, second), point in zip(pairwise(bodies), points[1:], strict=True):
        scene.add_joint(jn.Weld(second, first, anchor=point))
    mount = dice.choice([jn.Weld, jn.Hinge, jn.Slider, None])
    if mount is jn.Slider:
        machine.add_rail(
            jn.Slider, bodies[0], angle=dice.uniform(-135, -45), motor_speed=dice.uniform(10, 50)
        )
    elif mount:
        scene.add_joint(mount(bodies[0], anchor=_ORIGIN))
    _load(machine, dice)


def _sprung(machine, dice):
    """A deck on two springs, with a string of weights on more springs below it."""
    ends = [_ORIGIN, _ORIGIN + jn.Vec2(dice.uniform(100, 250), 0)]
    parent = deck = _bar(machine, dice, *ends)
    for end in ends:
        hook = end + jn.Vec2.from_polar(dice.uniform(80, 150), dice.uniform(-130, -50))
        parts.add_spring(machine, dice, deck, anchor_a=end, anchor_b=hook)
    for _ in range(dice.randint(0, 3)):
        body = _weight(machine, dice, parent.position + jn.Vec2.from_polar(80, dice.uniform(30, 150)))
        parts.add_spring(machine, dice, body, parent)
        parent = body
    _load(machine, dice)


def linkage(machine, dice):
    builders = [_four_bar, _parallelogram, _slider_crank, _scissor_lift, _pendulum, _welded, _sprung]
    dice.choice(builders)(machine, dice)
