"""From a seed to a machine that starts in good order."""

import random

import shapely

from machines import drives, hanging, joints, linkages, ragdolls, rolling, softness
from machines.machine import HEIGHT, WIDTH, Machine
from machines.motion import record

KINDS = {
    "bridge": hanging.bridge,
    "chain": hanging.chain,
    "hammock": hanging.hammock,
    "net": hanging.net,
    "ragdoll": ragdolls.ragdoll,
    "linkage": linkages.linkage,
    "cart": rolling.cart,
    "track": rolling.track,
    "hoist": drives.hoist,
    "clockwork": drives.clockwork,
}
_ROUNDING = 1e-3  # In the unit of each of the joints' errors.


class BadStartError(Exception):
    """A fault of the generator, not of the solver."""


def kind_of(seed):
    """The kinds take turns."""
    return list(KINDS)[seed % len(KINDS)]


def build(kind, seed, soft=False):
    machine, dice = Machine(), random.Random(seed)
    machine.walls.friction = dice.choice([0, 0.5, 0.5, 1])
    KINDS[kind](machine, dice)
    try:
        check_start(machine)
    except BadStartError as error:
        error.add_note(f"In {kind} {seed}.")
        raise
    if soft:
        softness.soften(machine, dice)
    return machine


def check_start(machine):
    bodies, colliding = machine.scene.bodies, machine.colliding()
    outlines = [body.outline for body in bodies]
    for a, b in shapely.STRtree(outlines).query(outlines, "intersects").T:
        if colliding[a, b]:
            raise BadStartError(f"Bodies {a} and {b} overlap.")
    for i, (left, _, right, bottom) in enumerate(shapely.bounds(outlines)):
        if bodies[i].kind == "dynamic" and (left < 0 or right > WIDTH or bottom > HEIGHT):
            raise BadStartError(f"Body {i} is in a wall.")
    for name, reading in joints.measure(record(machine, 0)).items():
        if reading.value > _ROUNDING:
            raise BadStartError(f"The {name} of {reading.where} is {reading.value:g}.")
