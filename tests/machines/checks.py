"""What must hold for every machine: each measure, and its bound."""

from typing import NamedTuple

import numpy as np

from machines import crossings, energy, joints, overlaps, rest
from machines.motion import Reading, record

SECONDS = 5


class Bound(NamedTuple):
    most: float
    unit: str


BOUNDS = {
    "energy above start": Bound(1, "%"),
    "energy regained": Bound(1, "%"),  # Above the lowest total so far.
    "gap": Bound(1, " px"),  # Between the anchors of a hinge or a weld, or off a rail.
    "stretch": Bound(2, "%"),
    "twist": Bound(1, "°"),  # Of a weld or a slider.
    "turn past limit": Bound(2, "°"),
    "slide past limit": Bound(1, " px"),
    "overlap": Bound(2.5, " px"),  # Of which 1 px can be the two colliders' distance from their outlines.
    "depth in wall": Bound(2, " px"),
    "soft gap": Bound(3, " px"),  # Of any joint, in a machine with soft bodies.
    "soft overlap": Bound(5, " px"),
    "crossings": Bound(0, ""),
    "time to rest": Bound(rest.PATIENCE, " s"),
    "numbers not finite": Bound(0, ""),
}


def count_not_finite(motion):
    arrays = [motion.positions, motion.angles, motion.velocities, motion.spins]
    counts = (~np.isfinite(np.hstack(arrays))).sum(axis=1)
    return Reading(int(counts.sum()), np.argmax(counts > 0) / motion.scene.step_rate)


def examine(machine, seconds=SECONDS, rests=True):
    """Runs a new machine, and gives a reading for each measure that applies to it."""
    motion = record(machine, seconds)
    readings = {"numbers not finite": count_not_finite(motion)}
    if readings["numbers not finite"].value:
        return readings
    if not machine.motors:
        readings |= energy.measure(motion)
    colliding = machine.colliding()
    if motion.outlines:
        readings |= joints.measure_soft(motion) | overlaps.measure_soft(motion, colliding)
    else:
        readings |= joints.measure(motion) | overlaps.measure(motion, colliding)
        readings |= crossings.measure(motion, colliding, machine.barriers)
    if rests:
        readings |= rest.measure(machine)
    at_end = count_not_finite(record(machine, 0))
    return readings | {"numbers not finite": at_end._replace(time=machine.scene.time)}


def failures(readings):
    """A line for each reading that is past its bound, by the name of its measure."""
    lines = {}
    for name, (value, time, where) in readings.items():
        most, unit = BOUNDS[name]
        if not value <= most:
            lines[name] = f"{name} {value:.3g}{unit} (at most {most:g}) at {time:.2f} s"
            lines[name] += f": {where}" if where else ""
    return lines
