"""Making the items of a filled shape form a picture."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.picture import Bounds
from jounce._art.rasterize import rasterize
from jounce._base.color import Color

_TEXELS = 6  # Across a disc, when its colour is taken from the picture.
_WEIGHTS = np.sqrt([3, 4, 2])  # Of red, green and blue, in how different two colours look.


def mean_color(art: jn.Art) -> NDArray[np.float64]:
    pixels = rasterize(artwork_of(art).picture, 32 / max(art.size)).pixels.reshape(-1, 4).sum(axis=0)
    return np.asarray(255 * pixels[:3] / max(pixels[3], 1))


def colors_under(
    picture: jn.Art, bounds: Bounds, places: NDArray[np.float64], radii: Sequence[float]
) -> NDArray[np.float64]:
    """The mean RGBA at each disc, with the picture enlarged about its middle until it covers the bounds."""
    size, middle = np.subtract(bounds[2:], bounds[:2]), np.add(bounds[2:], bounds[:2]) / 2
    zoom = max(size / picture.size)
    wanted = min(_TEXELS / (2 * max(radii)) * zoom, 2000 / max(picture.size))
    pixels, left, top, density = rasterize(artwork_of(picture).picture, wanted)
    image = Image.fromarray(pixels, "CMYK")  # Four plain channels: they are premultiplied already.
    spots = ((places - middle) / zoom + artwork_of(picture).origin - (left, top)) * density
    colors = []
    for spot, radius in zip(spots, radii, strict=True):
        half = max(0.7 * radius / zoom * density, 0.5)
        box = np.clip([spot - half, spot + half], 0, image.size).ravel().tolist()
        colors.append(image.resize((1, 1), Image.Resampling.BOX, box).getpixel((0, 0)))
    found = np.array(colors, float)
    return np.column_stack([255 * found[:, :3] / np.maximum(found[:, 3:], 1), found[:, 3]])


def tint_of(color: ArrayLike) -> str:
    return Color(*np.clip(color, 0, 255).round().astype(int).tolist()).css


def nearest(colors: NDArray[np.float64], choices: NDArray[np.float64]) -> list[int]:
    """For each colour, the number of the choice that looks most like it."""
    gaps = (colors[:, None, :3] - choices) * _WEIGHTS
    return list((gaps * gaps).sum(axis=2).argmin(axis=1).tolist())
