from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

MAX_SIDE: int
MAX_SHADE_SIDE: int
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

class Figure:
    def __init__(self) -> None: ...
    def add_flat(self, edges: NDArray[np.float64], color: Sequence[int], /) -> None: ...
    def add_shaded(
        self,
        edges: NDArray[np.float64],
        texels: NDArray[np.uint8],
        matrix: Sequence[float],
        is_radial: bool,
        /,
    ) -> None: ...
    def veil(self, opacity: float, /) -> None: ...

class Drape:
    def __init__(
        self,
        nodes: int,
        points: NDArray[np.float64],
        triangles: NDArray[np.int32],
        sloped: NDArray[np.int32],
        slopes: NDArray[np.float64],
        tied: NDArray[np.int32],
        shares: NDArray[np.float64],
        is_loose: bool,
        /,
    ) -> None: ...

class Layers:
    def add_sprites(
        self,
        looks: Sequence[Texture | Figure],
        indices: NDArray[np.int32],
        poses: NDArray[np.float64],
        tints: NDArray[np.uint8],
        additive: bool,
        guises: NDArray[np.float64] | None = None,
    ) -> None: ...
    def bend_sprites(
        self, drapes: Sequence[Drape | None], starts: NDArray[np.intp], bends: NDArray[np.float32], /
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
