"""One moment of a scene."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from jounce._base.color import Color
from jounce._base.vec2 import Vec2

if TYPE_CHECKING:
    from jounce._art.art import Art


class View(NamedTuple):
    """What the camera sees: the scene point `center` is in the middle, enlarged `zoom` times."""

    center: Vec2
    zoom: float


class Cast(NamedTuple):
    """What seldom changes about a frame's bodies. Frames share one object until it does."""

    ids: NDArray[np.int64]  # Unique within a scene, and never reused.
    arts: tuple[Art, ...]
    names: tuple[str | None, ...]
    masses: NDArray[np.float64]  # 0 for static and kinematic bodies.
    inertias: NDArray[np.float64]


class Line(NamedTuple):
    """A rope, rod, spring, pointer line or guide: a polyline with round caps and joins."""

    id: int  # The same, and with as many points, for as long as it is shown.
    points: NDArray[np.float64]
    color: Color
    width: float
    front: bool = False  # Drawn over the bodies rather than behind them.
    dotted: bool = False  # A dot of diameter `width` at each point, with no line between.


class ParticleBatch(NamedTuple):
    """The live particles of one kind."""

    id: int  # Names the kind, within a scene.
    look: Literal["dot", "streak", "art"]
    additive: bool  # Adds light, with a glow, rather than covering what is behind.
    art: Art | None
    serials: NDArray[np.uint32]  # Names each particle, within its kind.
    positions: NDArray[np.float32]  # (n, 2)
    sizes: NDArray[np.float32]  # The diameter of a dot, the width of a streak or the longer side of art.
    colors: NDArray[np.uint8]  # (n, 4), straight alpha. Multiplies the colours of art.
    tails: NDArray[np.float32] | None = None  # (n, 2): where each streak fades out.
    angles: NDArray[np.float32] | None = None  # For art.


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """An immutable picture of a scene, with no reference to the simulation.

    The arrays have a row for each body, from back to front.
    """

    time: float
    """Seconds since the scene began."""
    size: Vec2
    """The scene's width and height."""
    _background: Color | None
    _view: View
    _gravity: Vec2
    _cast: Cast
    # A row is x, y (of the art's origin), angle, scale, opacity, velocity x and y, angular velocity, and
    # x and y of the centre of mass.
    _state: NDArray[np.float64]
    _lines: tuple[Line, ...] = ()
    _particles: tuple[ParticleBatch, ...] = ()

    def __post_init__(self) -> None:
        self._state.flags.writeable = False

    @property
    def names(self) -> tuple[str | None, ...]:
        """The name of each body."""
        return self._cast.names

    @property
    def positions(self) -> NDArray[np.float64]:
        """Where each body's origin is, as an (n, 2) array."""
        return self._state[:, 0:2]

    @property
    def angles(self) -> NDArray[np.float64]:
        """Each body's angle, in degrees."""
        return self._state[:, 2]

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each body's centre of mass, as an (n, 2) array."""
        return self._state[:, 5:7]

    @property
    def angular_velocities(self) -> NDArray[np.float64]:
        """Each body's spin, in degrees a second."""
        return self._state[:, 7]

    def __repr__(self) -> str:
        return f"<Frame at {self.time:g} s with {len(self._state)} bodies>"


@runtime_checkable
class Simulation(Protocol):
    """What recording and exporting need of a scene."""

    @property
    def step_rate(self) -> float: ...

    @property
    def at_rest(self) -> bool: ...

    def advance(self, seconds: float) -> None: ...

    def frame(self) -> Frame: ...
