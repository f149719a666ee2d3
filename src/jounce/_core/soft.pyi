import numpy as np
from numpy.typing import NDArray

from .engine import Engine

# Whether it has ever had a soft body.
def is_used(engine: Engine, /) -> bool: ...

# Those of the soft ones among these bodies, one after another, or None if there is none.
def bends(engine: Engine, slots: NDArray[np.int32], lag: float, /) -> NDArray[np.float32] | None: ...

# Between a point of the art at rest and where a joint there now holds, both in the art's axes.
def bent(engine: Engine, slot: int, point: tuple[float, float], /) -> tuple[float, float]: ...
def unbent(engine: Engine, slot: int, point: tuple[float, float], /) -> tuple[float, float]: ...

# Elastic, and of its motion within its bulk.
def inner_energy(engine: Engine, slot: int, /) -> float: ...
