"""Choosing how each artwork is drawn, and rasterising those that need a sprite."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.picture import Bounds, Picture
from jounce._art.pieces import rasterize_piece, whole_of
from jounce._base.vec2 import Vec2
from jounce._core import raster
from jounce._frames.soft import Soft, finest_of
from jounce._geometry import affine
from jounce._output.fills import NOT_PLAIN, figure_order, worth_filling
from jounce._output.sprites import Models
from jounce._output.stock import Look, Order, Stock

# Texels for each pixel, for art that is neither scaled nor zoomed. Each level of detail is √2 times the last,
# so other art gets from 2 to 2.8.
OVERSAMPLING = 2
CELL = 1024  # In texels. A sprite over twice as long is drawn in square cells, and only where it shows.
_LONGEST_WHOLE = 4096  # In texels, of a sprite that is bent, and so cannot be drawn in cells.
_LEVELS = 128  # Half are enlargements and half reductions.
_SMALLEST = 2  # In texels: no sprite is made smaller.
_SKETCH = 256  # In texels: the longest sprite that a live view waits for.
_WAYS = _SPRITE, _BENT, _FILLED = range(3)  # Of drawing an item.
_AHEAD = 0.2  # Of the window's length.


class _Need(NamedTuple):
    """An artwork at one level of detail."""

    art: Artwork
    zoom: float  # Pixels for each of its px.
    way: int
    extent: float  # In its px.
    density: float  # Texels for each of them.

    @classmethod
    def of(cls, art: Artwork, zoom: float, way: int) -> _Need:
        extent = affine.extent(art.picture.bounds)
        most = min(finest_of(art), _LONGEST_WHOLE / extent if way == _BENT else math.inf)
        return cls(art, zoom, way, extent, max(min(OVERSAMPLING * zoom, most), _SMALLEST / extent))

    @property
    def sketch(self) -> Order:
        """Bent art has one of its own, so that a figure never stands in for it."""
        extent = max(affine.extent(whole_of(self.art.picture)[0].bounds), self.extent)  # Shards share one.
        return Order(_texture, (self.art, (_SKETCH - (self.way == _BENT)) / extent, None))


def place(
    stock: Stock,
    models: Models,
    poses: NDArray[np.float64],
    window: Bounds,
    scale: float,
    zoom: float,
    are_bent: NDArray[np.bool_] | None = None,
) -> tuple[list[Look], NDArray[np.int32], NDArray[np.intp]]:
    """The looks that show in `window`; and for each one to draw, its index and its row of `poses`.

    A pose is x, y, angle and scale.
    """
    left, top, right, bottom = window
    x, y, _, sizes = poses.T
    reach = models.radii * sizes + 1 / (scale * zoom)
    across, down = abs(x - (left + right) / 2), abs(y - (top + bottom) / 2)
    rows = np.flatnonzero(
        (sizes > 0) & (across - reach < (right - left) / 2) & (down - reach < (bottom - top) / 2)
    )
    levels = (2 * np.log2(sizes[rows] * zoom) + (_LEVELS / 2 + 1 - 1e-6)).clip(0, _LEVELS - 1).astype(np.intp)
    are_filled = worth_filling(models.characters[rows], math.sqrt(2) * scale * zoom * reach[rows])
    ways = np.where(are_filled, _FILLED, _SPRITE)
    if are_bent is not None:
        ways[are_bent[rows]] = _BENT
    kinds = len(_WAYS) * models.indices[rows] + ways
    keys, indices = np.unique(kinds * _LEVELS + levels, return_inverse=True)

    looks: list[Look] = []
    slots = np.empty(len(keys), np.int32)
    cells: list[tuple[int, int]] = []
    for index, key in enumerate(keys.tolist()):
        model, way = divmod(key // _LEVELS, len(_WAYS))
        need = _Need.of(models.arts[model], scale * 2 ** ((key % _LEVELS - _LEVELS / 2) / 2), way)
        if (look := _whole(stock, need)) is None:
            own = rows[indices == index]
            orders = list(_cell_orders(need, poses, own, window))
            if not stock.puts_off(order for _, order in orders):
                # Those round the window are made ahead, so that a moving view stays sharp.
                around = affine.grow(window, _AHEAD * affine.extent(window))
                stock.puts_off(order for _, order in _cell_orders(need, poses, own, around))
                slots[index] = -1
                for row, order in orders:
                    cells.append((len(looks), row))
                    looks.append(stock.look(order))
                continue
            look = stock.stand_in(need.sketch)
        slots[index] = len(looks)
        looks.append(look)
    chosen = slots[indices]
    if -1 in slots:
        more = np.array(cells, np.int32).reshape(-1, 2)
        rows, chosen = (
            np.append(rows[chosen >= 0], more[:, 1]),
            np.append(chosen[chosen >= 0], more[:, 0]),
        )
        by_row = np.argsort(rows, kind="stable")
        rows, chosen = rows[by_row], chosen[by_row]
    return looks, chosen, rows


def _whole(stock: Stock, need: _Need) -> Look | None:
    """None for art that is drawn in cells."""
    art, zoom, way, extent, density = need
    order = figure_order(art, zoom) if way == _FILLED and not isinstance(art, Soft) else None
    if order and (stock.puts_off([order]) or stock.look(order) is not NOT_PLAIN):
        return stock.show(order, need.sketch)
    if way == _BENT or extent * density <= 2 * CELL:
        return stock.show(Order(_texture, (art, density, None), extent * density <= _SKETCH), need.sketch)
    return None


def _cell_orders(
    need: _Need, poses: NDArray[np.float64], rows: NDArray[np.intp], window: Bounds
) -> Iterator[tuple[int, Order]]:
    """Lazy, since only a live stock reads those that lie ahead."""
    for row in rows.tolist():
        for cell in _cells_in(window, need.art, poses[row].tolist(), need.density):
            yield row, Order(_texture, (need.art, need.density, cell))


def _texture(art: Artwork, density: float, cell: tuple[int, int] | None) -> tuple[raster.Texture, int]:
    texels, corner = _draw(art.picture, density, cell)
    return raster.Texture(texels, corner, art.origin * density + (0.5, 0.5), density), texels.nbytes


def _cells_in(window: Bounds, art: Artwork, pose: list[float], density: float) -> list[tuple[int, int]]:
    x, y, angle, size = pose
    cos, sin = Vec2.from_polar(1 / size, angle)
    to_art = affine.multiply((cos, -sin, sin, cos, *art.origin), affine.translation(-x, -y))
    seen = affine.overlap(affine.map_bounds(to_art, window), affine.grow(art.picture.bounds, 1 / density))
    if seen is None:
        return []
    left, top, right, bottom = (math.floor(edge * density / CELL) for edge in seen)
    return list(itertools.product(range(left, right + 1), range(top, bottom + 1)))


def _draw(
    picture: Picture, density: float, cell: tuple[int, int] | None
) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """The texels of a picture or of one cell of it, and where the first of them lies."""
    if cell is None:
        sprite = rasterize_piece(picture, density)
        return _smoothed(sprite.pixels), (round(sprite.left * density), round(sprite.top * density))
    x, y = cell[0] * CELL, cell[1] * CELL
    # A cell shares its last texels with the next. The spare ones keep the drawing's cut edge out of it.
    area = (x - 3) / density, (y - 3) / density, (x + CELL + 3) / density, (y + CELL + 3) / density
    bounds = affine.overlap(area, picture.bounds)
    if bounds is not None:
        texels, (left, top) = _draw(Picture((picture,), bounds), density, None)
        texels = texels[max(y - top, 0) : y + CELL + 1 - top, max(x - left, 0) : x + CELL + 1 - left]
        if min(texels.shape[:2]) >= 2:
            return texels.copy(), (max(x, left), max(y, top))
    return np.zeros((2, 2, 4), np.uint8), (x, y)


def _smoothed(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The mean of the four pixels round each corner: the coverage of one whole pixel of the image.

    So turned edges do not alias, and an edge that lies between two of the image's pixels stays hard.
    """
    height, width = pixels.shape[:2]
    texels = np.zeros((height + 1, width + 1, 4), np.uint8)
    pairs = np.add(pixels[1:], pixels[:-1], dtype=np.uint16)
    texels[1:-1, 1:-1] = (pairs[:, 1:] + pairs[:, :-1] + 2) >> 2
    return texels
