"""What the solver knows of an artwork that is soft."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# An element's four plain triangles, by the places of their nodes in it.
QUARTERS = np.array([(0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5)])


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Mesh:
    """Quadratic triangles that cover an outline, at rest and relative to the art's origin.

    An element has three corners, with positive shoelace area, and then a node on each side: from the first
    corner to the second, the second to the third, and the third to the first.
    """

    nodes: NDArray[np.float64]
    elements: NDArray[np.int32]
    solid: int  # So many elements lie in the art. The rest are bridges between islands, which nothing meets.
    following: NDArray[np.int32]  # The next node along the surface, with the solid to the right, or -1.
    coarseness: int  # By this factor the surface may stray further than usual, since the art was too fine.
