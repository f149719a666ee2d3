"""A scene, with what the checks need to know about it."""

from typing import NamedTuple

import numpy as np

import jounce as jn

WIDTH, HEIGHT = 1000, 700


class Barrier(NamedTuple):
    """A line through solid matter with no gap in it. Each point is fixed to the body beside it."""

    bodies: list
    points: list  # In the scene, at the start.


class Machine:
    def __init__(self):
        self.scene = jn.Scene((WIDTH, HEIGHT), background="#fdf6ec", threads=1)
        self.walls = self.scene.add_walls()
        self.barriers = []
        self.rails = {}  # The angle of each slider and wheel, which the joint itself does not tell.

    def add_rail(self, joint_type, a, b=None, *, angle, **options):
        joint = self.scene.add_joint(joint_type(a, b, angle=angle, **options))
        self.rails[joint] = angle
        return joint

    @property
    def motors(self):
        return [joint for joint in self.scene.joints if getattr(joint, "motor_speed", None) is not None]

    def colliding(self):
        """For each two of the scene's bodies, whether they collide."""
        bodies = self.scene.bodies
        moving = np.array([body.kind == "dynamic" for body in bodies])
        table = moving[:, None] | moving
        groups = [body.group for body in bodies]
        for group in set(groups) - {None}:
            members = np.array([each == group for each in groups])
            table[np.ix_(members, members)] = False
        for joint in self.scene.joints:
            if joint.b and not joint.collide:
                a, b = bodies.index(joint.a), bodies.index(joint.b)
                table[a, b] = table[b, a] = False
        np.fill_diagonal(table, False)
        return table
