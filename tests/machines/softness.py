"""Making some of a machine soft, and reading what only soft bodies have."""

import math

import numpy as np
import shapely

import jounce as jn
from jounce._core import soft
from jounce._scene.front import inside_of


def soften(machine, dice):
    """Its loads, some of all its bodies, or every one. A wheel on a torsion spring stays rigid, since the
    spring's energy could not be read."""
    joints = machine.scene.joints
    jointed = {body for joint in joints for body in (joint.a, joint.b)}
    sprung = {body for j in joints if isinstance(j, jn.Hinge) and j.frequency for body in (j.a, j.b)}
    bodies = [body for body in machine.scene.bodies if body.kind == "dynamic" and body not in sprung]
    share, of_links = dice.choice([(1, 0), (1, 0), (0.5, 0.3), (1, 1)])
    chosen = [body for body in bodies if dice.random() < (of_links if body in jointed else share)]
    for body in chosen or bodies[-1:]:
        body.softness = dice.choice([0.5, dice.uniform(0.01, 1)])


def inner_energy(body):
    """Elastic, and of its motion within its bulk."""
    entity = inside_of(body)
    return soft.inner_energy(entity.simulation.engine, entity.slot)


def whole_energy(scene):
    """Of its dynamic bodies, from the height of the floor."""
    return sum(
        body.mass * (body.velocity.length**2 / 2 + scene.gravity.y * (scene.size.y - body.center_of_mass.y))
        + body.inertia * math.radians(body.angular_velocity) ** 2 / 2
        + inner_energy(body)
        for body in scene.bodies
        if body.kind == "dynamic"
    )


def deepest_overlap(outlines, colliding):
    """In px, as the width of the widest disc that two share; and which two."""
    pairs = [(a, b) for a, b in shapely.STRtree(outlines).query(outlines).T if a < b and colliding[a, b]]
    shared = [outlines[a] & outlines[b] for a, b in pairs]
    widths = [
        2 * shapely.maximum_inscribed_circle(each, 0.1).length if each.area > 1 else 0
        for each in (shapely.buffer(each, 0) for each in shared)
    ]
    return (max(widths), "bodies {} and {}".format(*pairs[np.argmax(widths)])) if pairs else (0, "")
