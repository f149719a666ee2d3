"""How much energy a run creates."""

import math

import numpy as np

import jounce as jn

LEAST_DROP = 20  # In px. A machine that barely moves is judged as if all of it had fallen this far.


def _stiffness(joint):
    """A wheel's spring is tuned to its chassis, and any other to the reduced mass of its two bodies."""
    bodies = [joint.b or joint.a] if isinstance(joint, jn.Wheel) else [joint.a, joint.b]
    mass = 1 / sum(1 / body.mass for body in bodies if body and body.kind == "dynamic")
    return mass * (2 * math.pi * joint.frequency) ** 2


def energies(motion):
    """The kinetic and the potential energy at each step."""
    gravity = complex(*motion.scene.gravity)
    kinetic, potential = np.zeros((2, len(motion.positions)))
    for body, column in motion.columns.items():
        if body.kind == "dynamic":
            kinetic += body.mass * abs(motion.velocities[:, column]) ** 2 / 2
            inertia = body.inertia if motion.inertias is None else motion.inertias[:, column]
            kinetic += inertia * motion.spins[:, column] ** 2 / 2
            potential -= body.mass * (motion.follow(body, motion.centers[column]) * gravity.conjugate()).real
    for joint in motion.anchors:
        if isinstance(joint, jn.Spring):
            potential += _stiffness(joint) * (abs(motion.span(joint)) - joint.length) ** 2 / 2
        elif isinstance(joint, jn.Wheel):
            potential += _stiffness(joint) * motion.travel(joint).real ** 2 / 2
        elif isinstance(joint, jn.Hinge) and joint.frequency:  # Of a wheel on its axle.
            potential += joint.a.inertia * (2 * math.pi * joint.frequency * motion.turned(joint.a)) ** 2 / 2
    return kinetic + (0 if motion.inner is None else motion.inner), potential


def measure(motion):
    """In percent of the energy that the run sets free, which depends on no choice of a zero height."""
    kinetic, potential = energies(motion)
    total = kinetic + potential
    mass = sum(body.mass for body in motion.columns if body.kind == "dynamic")
    scale = max(total[0] - potential.min(), mass * motion.scene.gravity.length * LEAST_DROP)
    return {
        "energy above start": motion.worst(100 * (total - total[0]) / scale),
        "energy regained": motion.worst(100 * (total - np.minimum.accumulate(total)) / scale),
    }
