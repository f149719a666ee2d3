"""A soft body's bending paths as Lottie shapes."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from jounce._art.picture import IDENTITY, Matrix
from jounce._geometry import affine
from jounce._output.vector.clip import Bent, Fill, Fills
from jounce._output.vector.lottie.compositions import Assets
from jounce._output.vector.lottie.paints import painted
from jounce._output.vector.lottie.properties import animated
from jounce._output.vector.lottie.shapes import Json, Piece

_NONZERO = 1  # A fill rule.


def bent_pieces(bent: Bent, layer: Fill | Fills, anchor: list[float], assets: Assets) -> list[Piece]:
    """With the art's origin at `anchor`."""
    if isinstance(layer, Fills):
        pieces = [piece for each in layer.layers for piece in bent_pieces(bent, each, anchor, assets)]
        return assets.together(pieces, layer.opacity)
    space, paint = painted("fl", layer.paint, layer.opacity, (), affine.scaling(1 / bent.unit, 1 / bent.unit))
    outline = [_path(bent, ring, space.local(IDENTITY)) for ring in layer.rings]
    placed = space.group([*outline, paint | {"r": _NONZERO}], 100 * bent.unit, p=anchor)
    return [Piece(placed, affine.map_bounds(affine.translation(*anchor), bent.bounds(layer)))]


def _path(bent: Bent, ring: NDArray[np.int32], matrix: Matrix) -> Json:
    def bezier(numbers: list[float]) -> list[Json]:
        vertices, leaving, arriving = np.reshape(numbers, (-1, 3, 2)).swapaxes(0, 1)
        handles = {"i": np.roll(arriving, 1, axis=0) - vertices, "o": leaving - vertices}
        return [
            {"c": True, "v": vertices.tolist(), **{name: each.tolist() for name, each in handles.items()}}
        ]

    points = (ring @ np.reshape(matrix[:4], (2, 2))).round().astype(int)
    return {"ty": "sh", "ks": animated(bent.keys(points), bezier)}
