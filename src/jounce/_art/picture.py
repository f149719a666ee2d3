"""How an artwork looks. Every coordinate here is in the art's own pixels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jounce._base.color import Color

Bounds: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
Matrix: TypeAlias = tuple[float, float, float, float, float, float]  # As SVG's matrix(a b c d e f).
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


@dataclass(frozen=True)
class Shape:
    """One filled or stroked path; `data` has only the absolute commands M, L, Q, C and Z."""

    data: str
    fill: Color | None
    fill_rule: str = "nonzero"
    stroke: Color | None = None
    stroke_width: float = 0  # Strokes have round caps and joins.


@dataclass(frozen=True, eq=False)
class SvgDocument:
    """A whole SVG file with no script, event handler or outside reference, drawn at (0, 0) at `size`."""

    text: str
    size: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A (height, width, 4) array with straight alpha, drawn at (0, 0) at one unit a pixel."""

    pixels: NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Picture:
    """Layers from back to front, moved by `matrix`, then cut to the even-odd path `clip` if there is one.

    `bounds` holds all that is drawn, shadows too.
    """

    layers: tuple[Shape | SvgDocument | Bitmap | Picture, ...]
    bounds: Bounds
    matrix: Matrix = IDENTITY
    clip: str | None = None
