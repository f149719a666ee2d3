from collections.abc import Sequence

from .physics import World

class Pick:
    slot: int
    local: tuple[float, float]
    distance: float

def pick(
    world: World, drawn: Sequence[tuple[int, Sequence[float]]], point: Sequence[float], reach: float, /
) -> Pick | None: ...
