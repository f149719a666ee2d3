"""The system of liquids."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._base.color import Color
from jounce._base.notice import notice
from jounce._base.vec2 import Vec2
from jounce._core import liquid as native
from jounce._frames.layers import LiquidLayer
from jounce._simulation.body import BodyEntity
from jounce._simulation.liquid.portions import Portion, portion_of
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Canvas, Entity, System

WATER = Color(104, 208, 240)  # Paler than the default fill, so that such a body shows in it.
DROP_SIZE = 4.0
_DROP_LIMIT = 250_000
_SIZE_RATIO = 2  # All liquids share one grid, whose cells suit the largest drops.
_LEAST_SCALE = 1e-3  # A portion cannot be made for a body that has shrunk to nothing.


@dataclass(eq=False)
class LiquidEntity(Entity):
    density: float
    viscosity: float
    drop_size: float
    z_order: float
    color: Color | None = None  # What its taps pour, once that is known.
    name: str | None = None
    is_molten: bool = False  # A body that melted made it, and others may join it.

    def apply(self) -> None:
        self.simulation.edit(native.put(self.id, self.density, self.viscosity, self.drop_size, self.z_order))

    def is_like(self, other: LiquidEntity) -> bool:
        names = ("density", "viscosity", "drop_size", "z_order", "is_molten")
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def count(self) -> int:
        self._look()
        return native.count_of(self.simulation.engine, self.id)

    def drops(self) -> LiquidLayer:
        """From the oldest to the newest."""
        layer = self._layer()
        order = np.argsort(layer.serials)
        return layer._replace(
            serials=layer.serials[order], positions=layer.positions[order], colors=layer.colors[order]
        )

    def velocities(self) -> NDArray[np.float32]:
        """In the same order."""
        order = np.argsort(self._layer().serials)
        return native.velocities(self.simulation.engine, self.id)[order]

    def fill(self, portion: Portion, position: Vec2, velocity: Vec2) -> None:
        self.simulation.edit(native.fill(self.id, portion.sites, position, velocity))
        self.color = self.color or portion.color

    def _look(self) -> None:
        self.require()
        self.simulation.note_look()

    def _layer(self) -> LiquidLayer:
        """Its drops, in the core's order."""
        self._look()
        found = (layer for layer in self.simulation[Liquids].layers(0) if layer.id == self.id)
        none = np.empty(0, np.uint32), np.empty((0, 2), np.float32), np.empty((0, 4), np.uint8)
        return next(found, LiquidLayer(self.id, self.drop_size, *none))


class Liquids(System[LiquidEntity]):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.limit = _DROP_LIMIT
        self._warned = False

    @property
    def usual_drop_size(self) -> float:
        return next((each.drop_size for each in self.members.values()), DROP_SIZE)

    @property
    def room(self) -> int:
        return max(self.limit - native.count(self.simulation.engine), 0)

    def set_limit(self, limit: int) -> None:
        """The core hears of it only once there is liquid, so that a page without any needs no code for it."""
        if self.members:
            self.simulation.edit(native.limit(limit))
        self.limit = limit

    def add(self, entity: LiquidEntity, id_: int = 0) -> None:
        for other in self.members.values():
            if max(entity.drop_size, other.drop_size) > _SIZE_RATIO * min(entity.drop_size, other.drop_size):
                raise ValueError(
                    f"drop_size must be within a factor of {_SIZE_RATIO} of the other liquids', "
                    f"but it is {entity.drop_size:g} and one has {other.drop_size:g}"
                )
        super().add(entity, id_)
        self.set_limit(self.limit)

    def portion_of(
        self, art: Artwork, drop_size: float, color: Color | None = None, scale: float = 1
    ) -> Portion:
        """One that the scene has room for."""
        return portion_of(art, drop_size, self.room, color, scale)

    def melt(self, body: BodyEntity, liquid: LiquidEntity) -> None:
        """`liquid` is added, if it is new. Nothing changes if the body cannot melt."""
        scale = max(body.settings.scale, _LEAST_SCALE)
        portion = self.portion_of(body.drawn, liquid.drop_size, scale=scale)
        if liquid.system is None:
            self.add(liquid)
        self.simulation.edit(native.melt(liquid.id, body.id, portion.sites, scale))
        liquid.color = liquid.color or portion.color

    def stir(self, start: Vec2, end: Vec2) -> None:
        if self.members:
            self.simulation.edit(native.stir(start, end))

    def drain(self, body: BodyEntity) -> None:
        if self.members:
            self.simulation.edit(native.drain(body.id))

    def layers(self, lag: float) -> list[LiquidLayer]:
        """Of those that have drops, from back to front."""
        portraits = native.portraits(self.simulation.engine, lag) if self.members else []
        return [
            LiquidLayer(id_, self.members[id_].drop_size, serials.ravel(), positions, colors)
            for id_, serials, positions, colors in portraits
        ]

    def after_step(self) -> None:
        if not self._warned and native.has_overflowed(self.simulation.engine):
            self._warned = True
            notice(
                f"The scene has reached its limit of {self.limit:,} drops, so no more liquid is added. "
                "Pour less, give a larger drop_size, or raise scene.drop_limit."
            )

    def draw(self, canvas: Canvas) -> None:
        canvas.among_bodies += [(self.members[layer.id].z_order, layer) for layer in self.layers(canvas.lag)]

    def save(self) -> Any:
        return super().save(), self.limit

    def load(self, saved: Any) -> None:
        liquids, self.limit = saved
        super().load(liquids)
