"""The outline of drops of liquid, from the field that pixels are drawn from."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._core import raster
from jounce._geometry.outlines import Outline, gather, islands, repair, unite
from jounce._geometry.stack import simplified

Drops = tuple[NDArray[np.float32], NDArray[np.uint8], float]  # Positions, straight colours and the drop size.

TOLERANCE = 0.025  # In drops: how far an outline may stray from the field's.
_BLOCK = 512  # In drops. A wider liquid is traced in squares of this side, so the gaps in it cost nothing.
_REACH = 4  # In drops: no outline is farther from one.
_OVERLAP = 0.06  # Of the way between two tints. Without it, the background would show along their border.
# The cubic B-spline's weights, in 162nds, at each third of a cell.
_THIRDS = np.array([[27, 108, 27, 0], [8, 93, 60, 1], [1, 60, 93, 8]], np.float32) / 162


class _Block(NamedTuple):
    field: raster.Field
    outline: Outline


def liquid_outline(positions: NDArray[Any], drop_size: float) -> Outline:
    """The area that drops at these (n, 2) positions are drawn over."""
    drops = np.ascontiguousarray(positions, np.float32), np.zeros((len(positions), 4), np.uint8), drop_size
    return _joined([block.outline for block in _blocks([drops])], drop_size)


def tinted_outlines(liquids: Sequence[Drops], tints: NDArray[np.float64]) -> list[Outline]:
    """For each tint, the part of one surface that is nearest to it. Tints are premultiplied, from 0 to 1."""
    parts: list[list[Outline]] = [[] for _ in tints]
    for field, outline in _blocks(liquids):
        # Each takes its share of what those before it have left, so no place goes without a tint.
        for own, lead in zip(parts, _leads(field.colors, tints), strict=False):
            own.append(repair(outline & _traced(lead, -_OVERLAP, field.corner, field.cell)))
            outline = repair(outline - _traced(lead, _OVERLAP, field.corner, field.cell))
        parts[-1].append(outline)
    return [_joined(own, min(size for *_, size in liquids)) for own in parts]


def _leads(colors: NDArray[np.float32], tints: NDArray[np.float64]) -> Iterator[NDArray[np.float64]]:
    """For each tint but the last, how far each colour is on its side of the nearest border with a later one.

    That is a half at the tint itself.
    """
    if len(tints) == 1:
        return
    wet = colors[..., 3] > 0
    distances = np.square(np.vstack([np.zeros(4), colors[wet]]) - tints[:, None]).sum(axis=2)  # Clear first.
    for own, tint in enumerate(tints[:-1]):
        gaps = np.square(tints[own + 1 :] - tint).sum(axis=1, keepdims=True)
        leads = ((distances[own + 1 :] - distances[own]) / (2 * gaps + 1e-12)).min(axis=0)
        lead = np.full(wet.shape, leads[0])
        lead[wet] = leads[1:]
        yield lead


def _blocks(liquids: Sequence[Drops]) -> Iterator[_Block]:
    points = np.concatenate([positions for positions, *_ in liquids]).astype(float)
    if not len(points := points[np.isfinite(points).all(axis=1)]):
        return
    sizes = [size for *_, size in liquids]
    reach = _REACH * max(sizes)
    first, side = points.min(axis=0) - reach, max(_BLOCK * min(sizes), 2 * reach)
    places = np.zeros((1, 2))
    if (points.max(axis=0) + reach - first).max() >= side:
        corners = (points + way - first for way in itertools.product((-reach, reach), repeat=2))
        places = np.unique(np.concatenate([np.unique(each // side, axis=0) for each in corners]), axis=0)
    for place in places:
        window = [*(first + place * side), *(first + (place + 1) * side)]
        field = raster.Field(liquids, window)
        if field.densities.size:
            fine = _refined(_refined(field.densities).T).T
            outline = _traced(fine, raster.SURFACE, np.add(field.corner, field.cell), field.cell / 3)
            yield _Block(field, repair(outline & shapely.box(*window)) if len(places) > 1 else outline)


def _refined(nodes: NDArray[np.float32]) -> NDArray[np.float32]:
    """The spline down each column, in thirds of a cell from the second row on."""
    taps = [nodes[tap : len(nodes) - 3 + tap] for tap in range(4)]
    thirds = [sum(weight * rows for weight, rows in zip(weights, taps, strict=True)) for weights in _THIRDS]
    return np.stack(thirds, axis=1).reshape(-1, nodes.shape[1])


def _traced(values: NDArray[Any], level: float, corner: Any, spacing: float) -> Outline:
    """Where the values are above the level."""
    import contourpy

    generator = contourpy.contour_generator(
        z=values, fill_type="ChunkCombinedOffsetOffset", corner_mask=False
    )
    (points,), (rings,), (shells,) = generator.filled(level, np.inf)  # type: ignore[misc]
    if points is None or rings is None or shells is None:
        return gather([])
    offsets = rings.astype(np.int64), shells.astype(np.int64)
    polygons = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points * spacing + corner, offsets)
    return repair(gather(list(polygons)))


def _joined(parts: Sequence[Outline], drop_size: float) -> Outline:
    whole = gather(islands(parts)) if len(parts) < 2 else unite(parts)
    return repair(simplified(whole, TOLERANCE * drop_size))
