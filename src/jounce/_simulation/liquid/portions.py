"""The drops that fill an artwork."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._base.color import Color
from jounce._core.particles import Sites
from jounce._simulation.particles.sites import Points, colors_at

_MOST_CROSSINGS = 4_000_000  # Of an outline with the lattice's rows. Each takes about 60 bytes for a moment.


class Portion(NamedTuple):
    sites: Sites  # About the art's origin.
    color: Color  # The commonest.


def portion_of(
    art: Artwork, drop_size: float, room: int, color: Color | None = None, scale: float = 1
) -> Portion:
    """Drops on a square lattice that is centred on the art: at least one, and it raises past `room`."""
    spacing = drop_size / scale
    if (estimate := round(art.outline.area / (spacing * spacing))) > 2 * room:
        require_room(estimate, room)
    across = np.maximum(np.rint(np.divide(art.size, spacing)), 1)
    first = np.array(art.origin) - (across - 1) / 2 * spacing
    rows, starts, lengths = _runs(art.outline, first, spacing)
    count = max(int(lengths.sum()), 1)
    require_room(count, room)
    cells = np.column_stack([_ranges(starts, lengths), np.repeat(rows, lengths)])
    points = (
        first + cells * spacing if len(cells) else shapely.get_coordinates(art.outline.point_on_surface())
    )
    colors = colors_at(art, points) if color is None else np.full((count, 4), color, np.uint8)
    kinds, counts = np.unique(colors.view(np.uint32), return_counts=True)
    commonest = Color(*kinds[[counts.argmax()]].view(np.uint8).tolist())
    return Portion(Sites(((points - art.origin) * scale).astype(np.float32), colors), commonest)


def require_room(count: int, room: int) -> None:
    if count > room:
        raise ValueError(
            f"The art would be {count:,} drops, but the scene has room for {room:,} more. "
            "Give a larger drop_size, or raise scene.drop_limit."
        )


def _runs(outline: shapely.Geometry, first: Points, spacing: float) -> tuple[NDArray[np.int64], ...]:
    """The row, first column and length of each run of lattice points inside, as a scanline fill finds them.

    So the cost follows the outline, and not the box round it.
    """
    corners, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(outline)), return_index=True)
    corners, is_edge = (corners - first) / spacing, np.diff(ring) == 0
    starts, ends = corners[:-1][is_edge], corners[1:][is_edge]
    low, high = np.sort(np.ceil([starts[:, 1], ends[:, 1]]).astype(np.int64), axis=0)
    if (high - low).sum() > _MOST_CROSSINGS:
        raise ValueError("The art is too large for drops of this size. Give a larger drop_size.")
    rows = _ranges(low, high - low)
    (x, y), (across, down) = (np.repeat(each, high - low, axis=0).T for each in (starts, ends - starts))
    columns = np.ceil(x + (rows - y) / down * across).astype(np.int64)
    order = np.lexsort((columns, rows))
    entries, exits = columns[order].reshape(-1, 2).T
    return rows[order][::2], entries, exits - entries


def _ranges(starts: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """Runs of consecutive numbers, end to end."""
    numbers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return np.asarray(numbers + np.arange(len(numbers)), np.int64)
