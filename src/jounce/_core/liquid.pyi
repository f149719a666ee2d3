"""The records of native/engine/liquids.hpp and of `liquid_deeds`, and readings of an engine's liquid."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .deeds import Deed
from .engine import Edit, Engine
from .particles import Sites

_XY: TypeAlias = Sequence[float]

class Spout: ...
class Recipe: ...

def spout(
    liquid: int,
    body: int,
    offset: _XY,
    velocity: _XY,
    width: float,
    delay: float,
    duration: float,
    color: int,
    /,
) -> Spout: ...
def recipe(look: int, portion: Sites, /) -> Recipe: ...
def put(liquid: int, density: float, viscosity: float, drop_size: float, z_order: float, /) -> Edit: ...
def limit(drops: int, /) -> Edit: ...
def fill(liquid: int, portion: Sites, position: _XY, velocity: _XY, /) -> Edit: ...
def melt(liquid: int, body: int, portion: Sites, scale: float, /) -> Edit: ...
def pour(tap: int, spout: Spout, /) -> Edit: ...
def steer(
    tap: int, position: _XY | None, velocity: _XY | None, width: float | None, color: int | None, /
) -> Edit: ...
def stir(start: _XY, end: _XY, /) -> Edit: ...
def drain(body: int, /) -> Edit: ...
def melting(liquid: int, bodies: Sequence[int], recipes: Sequence[Recipe], /) -> Deed: ...
def pouring(maker: int, choices: Sequence[Spout], position: _XY | None, /) -> Deed: ...
def portraits(
    engine: Engine, lag: float, /
) -> list[tuple[int, NDArray[np.uint32], NDArray[np.float32], NDArray[np.uint8]]]:
    """From back to front, each liquid that has drops: its id, and their serials, positions and colours."""

def velocities(engine: Engine, liquid: int, /) -> NDArray[np.float32]:
    """In the order of its portrait."""

def mouth(engine: Engine, tap: int, /) -> tuple[tuple[float, float], tuple[float, float]]:
    """The position and the velocity."""

def count(engine: Engine, /) -> int: ...
def count_of(engine: Engine, liquid: int, /) -> int: ...
def has_overflowed(engine: Engine, /) -> bool: ...
def is_used(engine: Engine, /) -> bool:
    """Whether it has ever had a liquid, and so needs a page's full engine."""
