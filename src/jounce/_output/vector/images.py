"""The images in a vector file or a page, with no more pixels than it can show."""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._art.artwork import Artwork
from jounce._art.picture import Bitmap, Layer, Picture
from jounce._art.svg.writing import png_uri
from jounce._frames.soft import blur_of
from jounce._geometry import affine

DETAIL = 2  # Pixels of an embedded picture for each pixel of a vector file, as on a dense screen.
_WORTH_REDUCING = 0.75  # Of a side. Less of a saving does not pay for the softer edges.
_PHOTO = 3  # A photo's PNG is this many times as large as its lossy file. That of flat art is not.
_QUALITY = 92  # Of a lossy file, out of 100.
_STEP = 4  # In levels, between the colours of a photo that must stay a PNG. It saves a third.


class Embedded(NamedTuple):
    uri: str
    width: int
    height: int


class Images:
    """Is first told how large each artwork shows.

    `lossy` is the format for a photo that it reduces, and `least` the pixels that a longer side keeps.
    """

    def __init__(self, lossy: Literal["jpeg", "webp"], least: int = 1) -> None:
        self._lossy, self._least = lossy, least
        self._needs: dict[Picture | Bitmap, float] = {}

    def show(self, art: Artwork, density: float) -> None:
        """With this many pixels for each of its px."""
        self._need(art.picture, density)
        if blur := blur_of(art):
            self._need(blur.picture, density)

    def density(self, layer: Picture | Bitmap) -> float:
        """The most pixels that it needs for each unit of the space that holds it."""
        return self._needs.get(layer, math.inf)

    def embedded(self, bitmap: Bitmap, tint: Sequence[float] = ()) -> Embedded:
        """`tint` is a body's."""
        image = Image.fromarray(bitmap.pixels)
        share = max(self.density(bitmap), self._least / max(image.size))
        if is_reduced := share <= _WORTH_REDUCING:
            width, height = (math.ceil(side * share) for side in image.size)
            image = image.resize((width, height), Image.Resampling.BICUBIC)
        if tint:
            image = _recolored(image, np.arange(256) * (1 - tint[3]) + 255 * np.array(tint)[:3, None])
        return Embedded(self._compact(image) if is_reduced else png_uri(image), *image.size)

    def _need(self, layer: Layer, density: float) -> None:
        if isinstance(layer, Picture | Bitmap) and density > self._needs.get(layer, -1):
            self._needs[layer] = density
            if isinstance(layer, Picture):
                for inner in layer.layers:
                    self._need(inner, density * affine.magnification(layer.matrix))

    def _compact(self, image: Image.Image) -> str:
        is_jpeg, exact = self._lossy == "jpeg", png_uri(image)
        lossy = _uri(image.convert("RGB") if is_jpeg else image, self._lossy, quality=_QUALITY, subsampling=0)
        if len(exact) < _PHOTO * len(lossy):
            return exact
        if is_jpeg and image.getchannel("A").getextrema() != (255, 255):
            return _uri(_recolored(image, np.tile((np.arange(256) / _STEP).round() * _STEP, (3, 1))), "png")
        return lossy


def _recolored(image: Image.Image, levels: NDArray[np.float64]) -> Image.Image:
    """`levels` has a row for each of red, green and blue, with what each level becomes."""
    return image.point([*levels.round().clip(0, 255).astype(int).ravel().tolist(), *range(256)])


def _uri(image: Image.Image, kind: str, **options: Any) -> str:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
