"""The floor, sides and top of a scene."""

from __future__ import annotations

from jounce._base import checks
from jounce._scene.body import check_friction
from jounce._scene.front import Handle, Setting
from jounce._simulation.walls import WallsEntity


class Walls(Handle[WallsEntity]):
    """The edges of a scene, from `Scene.add_walls`. They are endless and solid, and follow its size."""

    __slots__ = ()

    top = Setting(checks.flag)
    """Whether the box is closed."""
    friction = Setting(check_friction)
    """As for a body."""

    def __init__(self) -> None:
        raise TypeError("Make walls with Scene.add_walls.")
