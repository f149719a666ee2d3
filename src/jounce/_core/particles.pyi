import enum
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

LIFE_MOMENTS: int

class Collision(enum.Enum):
    none = 0
    bounce = 1
    die = 2

class Sites:
    def __init__(self, points: NDArray[np.float32], colors: NDArray[np.uint8], /) -> None: ...

class Traits:
    def __init__(
        self,
        number: int,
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
        trails: Sequence[tuple[Traits, float]],
        bursts: Sequence[tuple[Traits, float]],
        hits: int,
    ) -> None: ...

class Swarm:
    number: int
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

def gather(swarms: Sequence[Swarm], velocities: bool) -> NDArray[np.float64]: ...
