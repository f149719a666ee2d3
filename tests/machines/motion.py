"""A run as arrays, with a row for each step and a column for each body. Points are complex numbers."""

from typing import NamedTuple

import numpy as np

import jounce as jn
from machines.softness import inner_energy

_STEPS_BETWEEN_OUTLINES = 10


class Reading(NamedTuple):
    """The worst value of a measure in a run."""

    value: float = 0
    time: float = 0
    where: str = ""


class Motion(NamedTuple):
    scene: jn.Scene
    columns: dict  # By body.
    anchors: dict  # By joint: its two anchors at the start.
    axes: dict  # By slider or wheel: the direction of its rail at the start.
    centers: np.ndarray  # Of mass, at the start.
    positions: np.ndarray
    angles: np.ndarray  # In radians.
    velocities: np.ndarray
    spins: np.ndarray  # In rad/s.
    # Only for a machine with soft bodies.
    inertias: np.ndarray | None = None
    inner: np.ndarray | None = None  # Their inner energy, at each step.
    spans: dict | None = None  # By joint.
    outlines: dict | None = None  # By some of the steps.

    def turned(self, body):
        """Since the start. None is the scene."""
        if body is None:
            return np.zeros(len(self.angles))
        angles = self.angles[:, self.columns[body]]
        return angles - angles[0]

    def follow(self, body, point):
        """The path of the point of a body that was at `point` at the start. None is the scene."""
        if body is None:
            return np.full(len(self.angles), point)
        path = self.positions[:, self.columns[body]]
        return path + (point - path[0]) * np.exp(1j * self.turned(body))

    def span(self, joint):
        """From its anchor on `b` to its anchor on `a`."""
        if self.spans:
            return self.spans[joint]
        on_a, on_b = self.anchors[joint]
        return self.follow(joint.a, on_a) - self.follow(joint.b, on_b)

    def travel(self, joint):
        """The span of a slider or a wheel: real along its rail, and imaginary across it."""
        return self.span(joint) / (self.axes[joint] * np.exp(1j * self.turned(joint.b)))

    def worst(self, values, where=""):
        """Of a value for each step."""
        step = int(np.argmax(values))
        return Reading(float(values[step]), step / self.scene.step_rate, where)


def record(machine, seconds):
    """Steps a machine that has just been built."""
    scene = machine.scene
    bodies, joints = scene.bodies, scene.joints
    axes = {joint: complex(*jn.Vec2.from_polar(1, angle)) for joint, angle in machine.rails.items()}
    anchors = {joint: (complex(*joint.anchor_a), complex(*joint.anchor_b)) for joint in joints}
    centers = np.array([complex(*body.center_of_mass) for body in bodies])
    states, bent, outlines = [], [], {}
    soft = [body for body in bodies if body.softness]
    for step in range(round(seconds * scene.step_rate) + 1):
        if step:
            scene.step()
        states.append((scene.positions, scene.angles, scene.velocities, scene.angular_velocities))
        if soft:
            spans = [complex(*joint.anchor_a - joint.anchor_b) for joint in joints]
            bent.append(([body.inertia for body in bodies], sum(map(inner_energy, soft)), spans))
            if step % _STEPS_BETWEEN_OUTLINES == 0:
                outlines[step] = [body.outline for body in bodies]
    positions, angles, velocities, spins = map(np.array, zip(*states, strict=True))
    columns = {body: column for column, body in enumerate(bodies)}
    motion = Motion(
        scene,
        columns,
        anchors,
        axes,
        centers,
        positions @ (1, 1j),
        np.radians(angles),
        velocities @ (1, 1j),
        np.radians(spins),
    )
    if not soft:
        return motion
    inertias, inner, spans = map(np.array, zip(*bent, strict=True))
    by_joint = dict(zip(joints, spans.T, strict=True))
    return motion._replace(inertias=inertias, inner=inner, spans=by_joint, outlines=outlines)
