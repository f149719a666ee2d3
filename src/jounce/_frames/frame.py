"""The public front of a still."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from jounce._base.vec2 import Vec2
from jounce._frames.still import Still
from jounce._sound.impacts import Heard


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """An immutable picture of a scene, with no reference to the simulation.

    The arrays have a row for each body, from back to front.
    """

    time: float
    """Seconds since the scene began."""
    size: Vec2
    """The scene's width and height."""
    _still: Still
    _heard: Heard | None = None

    @property
    def names(self) -> tuple[str | None, ...]:
        """The name of each body."""
        return self._still.bodies.cast.names

    @property
    def positions(self) -> NDArray[np.float64]:
        """Where each body's origin is, as an (n, 2) array."""
        return self._still.bodies.states["position"]

    @property
    def angles(self) -> NDArray[np.float64]:
        """Each body's angle, in degrees."""
        return self._still.bodies.states["angle"]

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each body's centre of mass, as an (n, 2) array."""
        return self._still.bodies.states["velocity"]

    @property
    def angular_velocities(self) -> NDArray[np.float64]:
        """Each body's spin, in degrees a second."""
        return self._still.bodies.states["angular_velocity"]

    def __repr__(self) -> str:
        return f"<Frame at {self.time:g} s with {len(self.names)} bodies>"


def frame_of(still: Still, heard: Heard | None = None) -> Frame:
    return Frame(still.time, still.size, still, heard)


def heard_in(frame: Frame) -> Heard | None:
    """None if its scene has no sound."""
    return frame._heard  # noqa: SLF001


def still_of(frame: Frame) -> Still:
    """The frame's own time and size count, since `dataclasses.replace` can change them."""
    still = frame._still  # noqa: SLF001
    unchanged = frame.time is still.time and frame.size is still.size
    return still if unchanged else replace(still, time=frame.time, size=frame.size)
