"""What part of a scene is seen."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jounce._base.vec2 import Vec2
from jounce._core import elementary
from jounce._frames.still import View
from jounce._simulation.body import BodyEntity
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Canvas, Entity, System
from jounce._simulation.tweens.timeline import EARLY, STILL, Leg, Track
from jounce.easing import Easing, linear

LEAST_ZOOM, MOST_ZOOM = 1e-3, 1e3
_CAUGHT_UP = 0.25  # In px on screen.


class _Glide(NamedTuple):
    """A tween of one or two numbers."""

    track: Track
    begins: float
    ends: float

    @classmethod
    def of(
        cls, start: list[float], goal: list[float], begins: float, seconds: float, easing: Easing
    ) -> _Glide:
        leg = Leg(np.resize(goal, STILL.shape), None, False, 0, seconds, easing)
        return cls(leg.track(np.resize(start, STILL.shape), STILL), begins, begins + seconds)

    def at(self, time: float) -> list[float]:
        values: list[float] = self.track.at(time - self.begins).pose.tolist()
        return values


@dataclass(eq=False)
class CameraEntity(Entity):
    goal: Vec2 | None = None  # None is the middle of the scene, whatever its size.
    goal_zoom: float = 1
    pan: _Glide | None = None
    dolly: _Glide | None = None  # Of the zoom's logarithm: equal ratios in equal times look even.
    target: tuple[BodyEntity, Vec2, float] | None = None  # The body, the offset and the lag.

    @property
    def position(self) -> Vec2:
        return self.view(self.simulation.time).center

    @position.setter
    def position(self, position: Vec2) -> None:
        self.goal, self.pan, self.target = position, None, None

    @property
    def zoom(self) -> float:
        return self.view(self.simulation.time).zoom

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        self.goal_zoom, self.dolly = zoom, None

    def view(self, time: float) -> View:
        position, zoom = self.goal or self.simulation.size / 2, self.goal_zoom
        if self.pan:
            position = Vec2(*self.pan.at(time)[:2])
        if self.dolly and (level := self.dolly.at(time)[0]) != elementary.log(zoom):
            zoom = elementary.exp(min(max(level, elementary.log(LEAST_ZOOM)), elementary.log(MOST_ZOOM)))
        return View(position, zoom)

    def pan_to(self, position: Vec2, seconds: float, easing: Easing) -> None:
        self.pan = _Glide.of([*self.position], [*position], self.simulation.time, seconds, easing)
        self.goal, self.target = position, None

    def zoom_to(self, zoom: float, seconds: float, easing: Easing) -> None:
        levels = [elementary.log(self.zoom)], [elementary.log(zoom)]
        self.goal_zoom, self.dolly = zoom, _Glide.of(*levels, self.simulation.time, seconds, easing)

    def follow(self, body: BodyEntity | None, offset: Vec2, lag: float) -> None:
        self.position = body.position + offset if body and not lag else self.position
        self.target = (body, offset, lag) if body else None
        self.simulation.steps_systems = True

    def catch_up(self) -> None:
        if self.target is None:
            return
        body, offset, lag = self.target
        if body.removed:
            self.position = self.position
            return
        step, old = 1 / self.simulation.step_rate, self.goal or self.simulation.size / 2
        self.goal = old.lerp(body.position + offset, 1 - elementary.exp(-step / lag) if lag else 1)
        self.pan = _Glide.of([*old], [*self.goal], self.simulation.time - step, step, linear)

    def is_at_rest(self) -> bool:
        if self.target and not self.target[0].removed:
            body, offset, _ = self.target
            if (body.position + offset - self.position).length * self.zoom > _CAUGHT_UP:
                return False
        return all(glide.ends <= self.simulation.time + EARLY for glide in (self.pan, self.dolly) if glide)


class Cameras(System[CameraEntity]):
    hides_ids = True

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.camera = CameraEntity()
        self.add(self.camera)

    def after_step(self) -> None:
        self.camera.catch_up()

    def is_at_rest(self) -> bool:
        return self.camera.is_at_rest()

    def draw(self, canvas: Canvas) -> None:
        canvas.view = self.camera.view(canvas.time)
