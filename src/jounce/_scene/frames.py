"""Makes a frame of a scene."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from jounce._base.vec2 import Vec2
from jounce._frames.frame import Frame, frame_of
from jounce._frames.layers import BodyLayer, Layer, LineLayer
from jounce._frames.layers.bodies import states_of
from jounce._frames.layers.lines import Line
from jounce._frames.still import Still
from jounce._scene.body import Body
from jounce._scene.bulk import read_rows

if TYPE_CHECKING:
    from jounce._scene.scene import Scene


class Poses:
    """Where the bodies are in one frame, for the lines that are tied to them."""

    def __init__(self, bodies: list[Body], rows: NDArray[np.float64]) -> None:
        self._bodies, self._rows = bodies, rows

    @cached_property
    def _row_of(self) -> dict[Body, int]:
        return {body: row for row, body in enumerate(self._bodies)}

    def point(self, body: Body | None, local: Vec2) -> Vec2:
        if body is None:
            return local
        x, y, angle, scale = self._rows[self._row_of[body], :4].tolist()
        return Vec2(x, y) + local.rotated(angle) * float(scale)


def make_frame(scene: Scene, lag: float) -> Frame:
    """`lag` is the fraction of a step before the scene's time."""
    order, seconds = scene._bodies.order(), lag / scene.step_rate
    rows = read_rows(scene, order.slots, lag)
    poses = Poses(order.bodies, rows)
    behind: list[Line] = []
    in_front: list[Line] = []
    for handle in scene._handles.values():
        if line := handle._line(poses):
            (in_front if getattr(handle, "in_front", True) else behind).append(line)
    particles = scene._particles._batches(seconds) if scene._particles is not None else ()
    time = scene.time - seconds
    layers: list[Layer] = [LineLayer(tuple(behind))] if behind else []
    layers += [BodyLayer(order.cast, states_of(rows)), *particles]
    layers += [LineLayer(tuple(in_front))] if in_front else []
    view = scene.camera._view(time)
    return frame_of(Still(time, scene.size, scene._background, view, scene.gravity, tuple(layers)))
