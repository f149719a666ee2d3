"""A saved state."""

from __future__ import annotations

from jounce._scene.front import Front
from jounce._simulation.simulation import Saved


class Snapshot(Front[Saved]):
    """A scene's whole state at one moment, from `Scene.snapshot`. It can be restored any number of times."""

    def __init__(self) -> None:
        raise TypeError("Make a snapshot with Scene.snapshot.")

    @property
    def time(self) -> float:
        """The scene's time when it was taken."""
        return self._inside.time

    def __repr__(self) -> str:
        return f"<Snapshot at {self.time:g} s>"
