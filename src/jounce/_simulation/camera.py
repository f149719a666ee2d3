"""What part of a scene is seen. It is all kept in the core."""

from __future__ import annotations

from jounce._base.curves import for_core
from jounce._base.vec2 import Vec2
from jounce._core import edits
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Entity
from jounce.easing import Easing, linear


class CameraEntity(Entity):
    has_followed = False  # A body, so where it is may tell where that was.

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation

    @property
    def position(self) -> Vec2:
        if self.has_followed:
            self.simulation.note_look()
        return Vec2(*self.simulation.engine.view(self.simulation.time)[0])

    @position.setter
    def position(self, position: Vec2) -> None:
        self.glide(position, None, 0, linear)

    @property
    def zoom(self) -> float:
        return self.simulation.engine.view(self.simulation.time)[1]

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        self.glide(None, zoom, 0, linear)

    def glide(self, position: Vec2 | None, zoom: float | None, seconds: float, easing: Easing) -> None:
        curve = for_core(easing, seconds * self.simulation.step_rate)
        if position is not None:
            self.simulation.edit(edits.pan(position, seconds, curve))
        if zoom is not None:
            self.simulation.edit(edits.zoom(zoom, seconds, curve))
