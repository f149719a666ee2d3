import enum
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .physics import World

LIFE_MOMENTS: int

class Collision(enum.Enum):
    none = 0
    bounce = 1
    die = 2

class Sites:
    def __init__(self, points: NDArray[np.float32], colors: NDArray[np.uint8], /) -> None: ...

class Swarm:
    def __init__(
        self,
        ranges: Sequence[Sequence[float]],
        palette: Sequence[Sequence[int]],
        life: NDArray[np.float32],
        twinkle: float,
        streak: float,
        gravity_scale: float,
        drag: float,
        flutter: float,
        inherit: float,
        restitution: float,
        friction: float,
        glows: bool,
        collision: Collision,
        pattern: Sites | None,
        pattern_radius: float,
        trails: Sequence[tuple[Swarm, float]],
        bursts: Sequence[tuple[Swarm, float]],
    ) -> None: ...
    def __len__(self) -> int: ...
    def portray(
        self,
        step: float,
        lag: float,
        threads: int,
        serials: NDArray[np.uint32],
        positions: NDArray[np.float32],
        sizes: NDArray[np.float32],
        colors: NDArray[np.uint8],
        tails: NDArray[np.float32] | None,
        angles: NDArray[np.float32] | None,
    ) -> None: ...
    def save(self) -> bytes: ...
    def load(self, state: bytes, /) -> None: ...

class Emission:
    def __init__(
        self,
        key: int,
        first: int,
        count: int,
        age: float,
        interval: float,
        before: Sequence[float],
        after: Sequence[float],
        line: Sequence[float],
        sites: Sites | None,
        scale: float,
        spread: float,
        color: Sequence[int],
        velocity: Sequence[float],
        spin: float,
    ) -> None: ...

def step(world: World, swarms: Sequence[Swarm], limit: int, /) -> bool: ...
def emit(world: World, swarms: Sequence[Swarm], limit: int, swarm: Swarm, emission: Emission, /) -> bool: ...
def gather(swarms: Sequence[Swarm], velocities: bool) -> NDArray[np.float64]: ...
