"""Points spread over artwork, from which particles start or towards which they fly.

The points follow a low-discrepancy sequence, so any run of them covers the whole shape evenly.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._base.arithmetic import hypot, power
from jounce._core import elementary
from jounce._core import particles as native
from jounce._geometry.outlines import mean_width

StartOn: TypeAlias = Literal["area", "outline"]
# A pattern is an area too. Its points lie in rows, so that a few can be read as a shape.
_Spreading: TypeAlias = StartOn | Literal["pattern"]
Points: TypeAlias = NDArray[np.float64]

_FEWEST, _MOST = 1 << 13, 1 << 18  # Sites for one artwork. More particles than that share them.
_MOST_TRIES = 1 << 20
_HAIRLINE = 1 / 400  # Art whose mean thickness is a smaller share of its size is all outline.
_GOLDEN = (math.sqrt(5) - 1) / 2
_PLASTIC = 1.324717957244746  # The root of x³ = x + 1, which gives Roberts's R2 sequence.
# Colours are read from a picture with so many pixels for each px, but within these along its longer side.
_COLOR_DENSITY, _COLOR_PIXELS = 3, (128, 512)
_LEAST_WIDTH = 2  # In those pixels. Thinner art covers none whole, so its opacity cannot be read.


class _Spread(NamedTuple):
    points: NDArray[np.float32]
    colors: NDArray[np.uint8]
    sites: native.Sites


_known: WeakKeyDictionary[Artwork, dict[tuple[_Spreading, int], _Spread]] = WeakKeyDictionary()


def sites_on(art: Artwork, start_on: _Spreading, count: int = 0, tint: Sequence[float] = ()) -> native.Sites:
    """Sites about the art's origin, with its colours: at least `count` of them, within reason.

    `tint` is as a body's: premultiplied, from 0 to 1.
    """
    count = min(max(_FEWEST, 1 << count.bit_length()), _MOST)
    known = _known.setdefault(art, {})
    if (start_on, count) not in known:
        in_square = _in_rows if start_on == "pattern" else _scattered
        places = _along(art, count) if start_on == "outline" else _inside(art, count, in_square)
        points, colors = (places - art.origin).astype(np.float32), colors_at(art, places)
        known[start_on, count] = _Spread(points, colors, native.Sites(points, colors))
    points, colors, sites = known[start_on, count]
    if not any(tint):
        return sites
    tinted = colors.copy()
    tinted[:, :3] = np.rint(colors[:, :3] * (1 - tint[3]) + np.multiply(tint[:3], 255)).clip(0, 255)
    return native.Sites(points, tinted)


@functools.cache
def sphere_sites() -> native.Sites:
    """The surface of a ball of radius 1, seen from afar: Archimedes' projection."""
    # Shaken a little, or the eye finds the sequence's spirals.
    shake = np.random.RandomState(0).uniform(-0.03, 0.03, (_FEWEST, 2))
    height, turn = ((_in_rows(_FEWEST) + shake * (1, 0.3)) % 1).T
    radius = np.sqrt(1 - height**2)
    points = radius[:, np.newaxis] * list(map(elementary.cos_sin, (math.tau * turn).tolist()))
    return native.Sites(points.astype(np.float32), np.empty((0, 4), np.uint8))


def _in_rows(count: int) -> Points:
    strides = [1 / _PLASTIC, 1 / power(_PLASTIC, 2)]
    return np.asarray(0.5 + np.outer(np.arange(count), strides), np.float64) % 1


def _scattered(count: int) -> Points:
    """Sobol's sequence, with Owen's scrambling: the halves of each interval may change places."""
    bits, random = (count - 1).bit_length(), np.random.RandomState(0)
    cells, shuffled, ways = np.zeros((1, 2), np.intp), np.zeros((1, 2), np.intp), np.full(2, (1 << bits) // 2)
    for _ in range(bits):
        cells = np.concatenate([cells, cells ^ ways])
        ways = ways // 2 ^ ways * (0, 1)
        first = 2 * shuffled + random.randint(2, size=shuffled.shape, dtype=np.int32)
        shuffled = np.stack([first, first ^ 1], axis=1).reshape(-1, 2)
    corners = np.take_along_axis(shuffled, cells[:count], axis=0)
    return np.asarray((corners + random.random_sample(corners.shape)) / (1 << bits), np.float64)


def _inside(art: Artwork, count: int, in_square: Callable[[int], Points]) -> Points:
    outline = art.outline
    left, top, right, bottom = art.bounds
    width, height = right - left, bottom - top
    if mean_width(outline) < _HAIRLINE * max(width, height):
        return _along(art, count)
    # A long box is filled from a square that is cut into strips and laid end to end, to stay even both ways.
    strips = np.array([max(1, round(math.sqrt(width / height))), max(1, round(math.sqrt(height / width)))])
    share = in_square(min(math.ceil(count * width * height / outline.area), _MOST_TRIES))
    strip, within = np.divmod(share * strips[::-1], 1)
    points = (within + strip[:, ::-1]) / strips * (width, height) + (left, top)
    shapely.prepare(outline)
    points = points[shapely.contains_xy(outline, *points.T)]
    return points if len(points) >= _FEWEST // 8 else _along(art, count)


def _along(art: Artwork, count: int) -> Points:
    rings = shapely.get_rings(shapely.get_parts(art.outline))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    lengths = hypot(*np.diff(corners, axis=0).T) * (np.diff(ring) == 0)
    travelled = np.concatenate([[0], np.cumsum(lengths)])
    wanted = (0.5 + np.arange(count) * _GOLDEN) % 1 * travelled[-1]
    return np.stack([np.interp(wanted, travelled, along) for along in corners.T], axis=1)


def colors_at(art: Artwork, points: Points) -> NDArray[np.uint8]:
    from jounce._art.pieces import glance_at

    sprite = glance_at(art.picture, _COLOR_DENSITY, _COLOR_PIXELS)
    height, width = sprite.pixels.shape[:2]
    x, y = ((points - (sprite.left, sprite.top)) * sprite.scale - 0.5).astype(int).T
    x, y = x.clip(0, width - 2), y.clip(0, height - 2)
    # Of the four pixels round a point on the outline, some are inside.
    sums = np.sum([sprite.pixels[y + down, x + across] for down in (0, 1) for across in (0, 1)], axis=0)
    sums[sums[:, 3] == 0] = sums.sum(axis=0)
    colors: NDArray[np.uint8] = (sums * 255 / np.maximum(sums[:, 3:], 1) + 0.5).clip(0, 255).astype(np.uint8)
    if mean_width(art.outline) * sprite.scale < _LEAST_WIDTH:
        colors[:, 3] = 255
        return colors
    # The most that is near, since the pixels along an outline are only partly covered.
    alpha, near = np.pad(sprite.pixels[..., 3], 1), range(4)
    most = np.max([alpha[y + down, x + across] for down in near for across in near], axis=0)
    colors[:, 3] = np.where(most > 0, most, alpha.max())
    return colors
