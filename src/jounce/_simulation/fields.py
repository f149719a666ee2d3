"""Fields, and the user's own laws of force."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce._base import checks
from jounce._base.vec2 import Vec2
from jounce._core import edits, physics
from jounce._simulation.bodies import Bodies
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Entity, System

Law: TypeAlias = Callable[[NDArray[np.float64], NDArray[np.float64], float], ArrayLike]


class FieldEntity(Entity):
    strength: float

    def field(self) -> physics.Field:
        raise NotImplementedError

    def apply(self) -> None:
        fields = self.simulation[Fields].members.values()
        self.simulation.edit(edits.set_fields([each.field() for each in fields]))

    leave = apply


class WindEntity(FieldEntity):
    velocity: Vec2
    region: tuple[float, float, float, float] | None

    def field(self) -> physics.Field:
        return physics.Field.wind(self.velocity, self.strength, self.region)


class AttractorEntity(FieldEntity):
    position: Vec2
    radius: float

    def field(self) -> physics.Field:
        return physics.Field.attractor(self.position, self.strength, self.radius)


class VortexEntity(FieldEntity):
    position: Vec2
    radius: float
    speed: float
    inflow: float

    def field(self) -> physics.Field:
        return physics.Field.vortex(self.position, self.strength, self.radius, self.inflow, self.speed)


class AttractionEntity(FieldEntity):
    def field(self) -> physics.Field:
        return physics.Field.attraction(self.strength)


class ForceEntity(FieldEntity):
    function: Law

    def field(self) -> physics.Field:
        return physics.Field.force()


class Fields(System[FieldEntity]):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._law: Callable[[NDArray[np.float64], float], NDArray[np.float64]] | None = None
        self._failures: dict[ForceEntity, BaseException] = {}

    @property
    def forces(self) -> list[ForceEntity]:
        return [each for each in self.members.values() if isinstance(each, ForceEntity)]

    def before_step(self) -> None:
        if self._law or self.forces:
            self._law = self._accelerations if self.forces else None
            self.simulation.world.set_law(self._law, self.simulation[Bodies].slots.tolist())

    def after_step(self) -> None:
        failures, self._failures = self._failures, {}
        for force in failures:
            force.remove()  # It would otherwise block every later step.
        for error in failures.values():
            error.add_note("The Force was removed from its scene.")
            raise error

    def _accelerations(self, states: NDArray[np.float64], seconds: float) -> NDArray[np.float64]:
        """It runs within a step, which must go on whatever happens."""
        simulation, total = self.simulation, np.zeros(states.shape[1:])
        simulation.is_in_step = True
        for force in self.forces:
            if force not in self._failures and len(total):
                positions, velocities = states.copy()
                try:
                    result = force.function(positions, velocities, simulation.time + seconds)
                    total += self._checked(result, total.shape)
                except BaseException as error:
                    self._failures[force] = error
        simulation.is_in_step = False
        return total

    def _checked(self, result: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
        is_table = isinstance(result, np.ndarray) and result.shape == shape and result.dtype.kind == "f"
        if is_table and not np.isfinite(result).all():
            # A law about a fixed sun divides by 0 in the sun's own row, which is never used.
            moves = [[body.is_dynamic] for body in self.simulation[Bodies].members.values()]
            result = np.where(moves, result, 0)
        return checks.array("the result of a Force, with a row for each body,", result, shape, limit=1e30)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_law": None}
