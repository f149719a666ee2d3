"""The floor, sides and top of a scene."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from jounce._base import checks
from jounce._base.vec2 import Vec2
from jounce._scene.body_settings import check_friction
from jounce._scene.front import Handle, Setting
from jounce._simulation.walls import WallsEntity

Inset: TypeAlias = float | Sequence[float]


def read_inset(inset: Inset, size: Vec2, top: bool) -> tuple[float, float, float, float]:
    sides = list(inset) if isinstance(inset, list | tuple | np.ndarray) else [inset]
    if len(sides) not in (1, 2, 4):
        raise TypeError(
            f"inset must be a number, (x, y) or (left, top, right, bottom), not {len(sides)} numbers"
        )
    left, above, right, bottom = [checks.number("inset", side) for side in sides] * (4 // len(sides))
    if left + right >= size.x or (top and above + bottom >= size.y):
        raise ValueError(
            f"inset leaves no room between the walls of a {size.x:g} × {size.y:g} scene. Make it smaller."
        )
    return left, above, right, bottom


class Walls(Handle[WallsEntity]):
    """The edges of a scene, from `Scene.add_walls`. They are endless and solid, and follow its size."""

    __slots__ = ()

    top = Setting(checks.flag)
    """Whether the box is closed."""
    friction = Setting(check_friction)
    """As for a body."""

    @property
    def inset(self) -> tuple[float, float, float, float]:
        """How far the left, top, right and bottom are set in. It takes what `add_walls` does."""
        self._inside.require()
        return self._inside.inset

    @inset.setter
    def inset(self, inset: Inset) -> None:
        with self._inside.lock:
            self._inside.change("inset", read_inset(inset, self._inside.simulation.size, self.top))

    def __init__(self) -> None:
        raise TypeError("Make walls with Scene.add_walls.")
