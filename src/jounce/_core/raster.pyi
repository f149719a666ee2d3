from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

MAX_SIDE: int
SURFACE: float

_Liquids = Sequence[tuple[NDArray[np.float32], NDArray[np.uint8], float]]

class Field:
    def __init__(self, liquids: _Liquids, window: Sequence[float], /) -> None: ...
    @property
    def cell(self) -> float: ...
    @property
    def corner(self) -> tuple[float, float]: ...
    @property
    def densities(self) -> NDArray[np.float32]: ...
    @property
    def colors(self) -> NDArray[np.float32]: ...

class Texture:
    def __init__(
        self, texels: NDArray[np.uint8], corner: Sequence[int], origin: Sequence[float], density: float, /
    ) -> None: ...

class Layers:
    def add_sprites(
        self,
        textures: Sequence[Texture],
        indices: NDArray[np.int32],
        poses: NDArray[np.float64],
        tints: NDArray[np.uint8],
        additive: bool,
        guises: NDArray[np.float64] | None = None,
    ) -> None: ...
    def add_particles(
        self,
        positions: NDArray[np.float32],
        tails: NDArray[np.float32] | None,
        sizes: NDArray[np.float32],
        colors: NDArray[np.uint8],
        glows: bool,
        additive: bool,
    ) -> None: ...
    def add_liquid(self, liquids: _Liquids, /) -> None: ...
    def add_line(
        self, points: NDArray[np.float64], width: float, color: Sequence[int], dotted: bool, /
    ) -> None: ...

class Compositor:
    def draw(
        self,
        pixels: NDArray[np.uint8],
        blue_first: bool,
        view: Sequence[float],
        background: Sequence[int],
        layers: Layers,
        threads: int,
    ) -> None: ...
