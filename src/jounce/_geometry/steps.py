"""Takes the steps out of an outline that was traced from hard-edged pixels.

Each stretch is blurred as widely as it can be without leaving the pixels that it runs between. So curves and
slopes come out smooth, while corners, which no blur leaves in place, stay as they are.
"""

from __future__ import annotations

import numpy as np
import shapely

from jounce._base.arithmetic import hypot
from jounce._geometry.paths import Points

_REACHES = (5, 10, 20, 40)  # In points, which are about a pixel apart: half the width of each blur's box.
# In reaches: the shortest ring that a blur does not shrink, and how far from a corner it would still pull.
_SHORTEST_RING, _BERTH = 16, 4
_MOST_SHIFT = 0.7  # In pixels. Steps lie half a pixel to either side of the curve that they stand for.


def unstepped(polygon: shapely.Polygon) -> shapely.Polygon:
    shell, *holes = (_smoothed(shapely.get_coordinates(ring)[:-1]) for ring in shapely.get_rings(polygon))
    smooth = shapely.Polygon(shell, holes)
    return smooth if smooth.is_valid else polygon


def _smoothed(ring: Points) -> Points:
    result = ring
    for reach in _REACHES:
        if _SHORTEST_RING * reach > len(ring):
            break
        # Adding back the blur of what is left, twice, keeps curves from shrinking (Tukey's twicing).
        blurred = _blur(ring, reach)
        for _ in range(2):
            blurred = blurred + _blur(ring - blurred, reach)
        (x, y), (shift_x, shift_y) = (np.roll(blurred, -1, axis=0) - blurred).T, (blurred - ring).T
        strays = abs(x * shift_y - y * shift_x) > _MOST_SHIFT * hypot(x, y)
        is_clear = _box(strays[:, None].astype(float), _BERTH * reach) == 0
        trust = _box(_box(is_clear.astype(float), reach), reach)
        result = result + (blurred - result) * trust
    return result


def _blur(values: Points, reach: int) -> Points:
    return _box(_box(_box(values, reach), reach), reach)


def _box(values: Points, reach: int) -> Points:
    """The mean of the rows within `reach`, round the ring."""
    sums = np.cumsum(np.concatenate([values[-reach - 1 :], values, values[:reach]]), axis=0)
    means: Points = (sums[2 * reach + 1 :] - sums[: len(values)]) / (2 * reach + 1)
    return means
