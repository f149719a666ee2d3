"""How long a machine takes to stop, once everything in it loses energy."""

import math

import numpy as np

from machines.motion import Reading

PATIENCE = 300  # In s. Against the drag, a cart takes minutes to roll down a long, gentle slope.
_SPELL = 30  # In s. The drag alone takes the fastest body to a standstill in half of this.
_LEAST_DESCENT = 0.2  # In px. Where every body sinks less in a spell, there is no more to wait for.
_DRAG = 1.5  # In 1/s. Hinges have no friction of their own. With more, bodies creep down slopes for long.
_LEAST_FRICTION = 0.5
_MOST_RESTITUTION = 0.3


def measure(machine):
    """Brakes the machine, and steps it until it is at rest."""
    scene = machine.scene
    for joint in machine.motors:
        joint.motor_speed = 0
    machine.walls.friction = max(machine.walls.friction, _LEAST_FRICTION)
    for body in scene.bodies:
        body.friction = max(body.friction, _LEAST_FRICTION)
        body.restitution = min(body.restitution, _MOST_RESTITUTION)
        body.drag = body.angular_drag = _DRAG
    start = scene.time
    while scene.time - start < PATIENCE:
        before = scene.positions[:, 1]
        for _ in range(round(_SPELL * scene.step_rate)):
            scene.step()
            if scene.at_rest:
                return {"time to rest": Reading(scene.time - start, scene.time)}
        if not np.max(scene.positions[:, 1] - before) > _LEAST_DESCENT:
            break
    speeds = abs(scene.velocities @ (1, 1j))
    where = f"body {speeds.argmax()}, at {speeds.max():.3g} px/s"
    return {"time to rest": Reading(math.inf, scene.time, where)}
