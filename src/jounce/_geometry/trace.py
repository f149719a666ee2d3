"""The outline of an alpha channel, to a fraction of a pixel."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import cross, moduli
from jounce._base.errors import ArtError
from jounce._geometry.outlines import Outline, drop_specks, gather, repair, unite
from jounce._geometry.stack import simplified
from jounce._geometry.steps import unstepped

MAX_EDGE = 1_000_000  # In pixels of outline.
MAX_RINGS = 20_000

# In pixels. Marching squares cuts a square corner off along a line of up to this length.
_CHAMFER = 1.9


def trace(alpha: NDArray[np.uint8], *, tolerance: float, speck: float) -> Outline:
    """What is at least half opaque or, if nothing is, at least half as opaque as the highest value.

    Pixel (i, j) covers the unit square at (j, i). Islands and holes smaller than `speck` are left out.
    """
    import contourpy

    peak = int(alpha.max())
    if not peak:
        return gather([])
    level = 127.5 if peak > 127 else (peak - 0.01) / 2
    # Repeating the border carries the outline out to the image's edge, where it is cut off square.
    field = np.pad(np.pad(alpha, 1, mode="edge"), 1)
    solid = field > level
    if np.count_nonzero(solid[1:] != solid[:-1]) + np.count_nonzero(solid[:, 1:] != solid[:, :-1]) > MAX_EDGE:
        raise ArtError(f"The outline is more than {MAX_EDGE:,} pixels long. Clean up its transparency.")
    generator = contourpy.contour_generator(z=field, fill_type="ChunkCombinedOffsetOffset", corner_mask=False)
    (points,), (rings,), (shells,) = generator.filled(level, 256)  # type: ignore[misc]
    assert points is not None and rings is not None and shells is not None  # noqa: PT018
    if len(rings) > MAX_RINGS:
        raise ArtError(
            f"The outline has more than {MAX_RINGS:,} islands and holes. Clean up its transparency."
        )
    offsets = rings.astype(np.int64), shells.astype(np.int64)
    polygons = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points - 1.5, offsets)
    kept = drop_specks(polygons, speck)
    is_hard_edged = not np.any((alpha > 0) & (alpha < peak))
    polygons = simplified(list(map(unstepped, kept)) if is_hard_edged else kept, tolerance)
    outline = unite(_sharpened(polygons))
    frame = shapely.box(0, 0, alpha.shape[1], alpha.shape[0])
    if not outline.is_empty and not frame.covers(outline):
        outline = repair(simplified(shapely.intersection(outline, frame), 1e-9))
    return outline


def _sharpened(polygons: Sequence[shapely.Polygon]) -> list[Outline]:
    """Wherever two long sides all but meet at an angle, carry them on until they do."""
    if not len(polygons):
        return []
    rings, polygon_of = shapely.get_rings(polygons, return_index=True)
    closed, ring_of = shapely.get_coordinates(rings, return_index=True)
    is_open = np.append(ring_of[1:] == ring_of[:-1], False)
    points, ring_of = (closed[:, 0] + 1j * closed[:, 1])[is_open], ring_of[is_open]
    following = _following(ring_of)
    edges = points[following] - points
    lengths = moduli(edges)
    first = np.flatnonzero(lengths > 1.5 * _CHAMFER)
    second, end = first[_following(ring_of[first])], following[first]
    incoming, outgoing = edges[first] / lengths[first], edges[second] / lengths[second]
    gap = points[second] - points[end]
    sine = cross(incoming, outgoing)
    between = (second - end) % np.bincount(ring_of)[ring_of[first]]
    cut = (between > 0) & (between < 4) & (moduli(gap) < _CHAMFER) & (abs(sine) > 0.6)
    reach = cross(gap, outgoing) / np.where(cut, sine, 1)
    cut &= (reach > 0) & (reach < _CHAMFER)
    points[end[cut]] += (reach * incoming)[cut]
    keep = np.ones(len(points), bool)
    for step in (1, 2, 3):
        end = following[end]
        keep[end[cut & (between >= step)]] = False
    rings = shapely.linearrings(points.real[keep], points.imag[keep], indices=ring_of[keep])
    sharp = np.asarray(shapely.polygons(rings, indices=polygon_of))
    return [new if new.is_valid else repair(old) for new, old in zip(sharp, polygons, strict=True)]


def _following(ring_of: NDArray[np.intp]) -> NDArray[np.intp]:
    """The index of the next item round each one's ring."""
    after = np.arange(1, len(ring_of) + 1)
    is_last = after == np.searchsorted(ring_of, ring_of, "right")
    return np.where(is_last, np.searchsorted(ring_of, ring_of), after)
