"""The pixels of shards and islands, which are cut from one picture. resvg would draw it all for each."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from jounce._art.picture import IDENTITY, Layer, Picture, Primitive, Shape
from jounce._art.rasterize import Sprite, rasterize
from jounce._base.color import Color
from jounce._geometry import affine, paths

# The whole may be this many pixels long, and this many times as long as the piece. Or that is drawn alone.
_LONGEST, _MOST_LENGTHS = 2048, 32

_whole = lru_cache(maxsize=3)(rasterize)


def rasterize_piece(picture: Picture, scale: float) -> Sprite:
    """As `rasterize`, for any picture whose fellow pieces may soon be wanted at the same scale."""
    cuts: list[Picture] = []
    whole: Layer = picture
    while isinstance(whole, Picture) and len(whole.layers) == 1 and whole.matrix == IDENTITY:
        cuts.append(whole)
        whole = whole.layers[0]
    while cuts and cuts[-1].clip is None:
        whole = cuts.pop()
    longest = min(_LONGEST / scale, _MOST_LENGTHS * affine.extent(picture.bounds))
    if not cuts or not isinstance(whole, Picture) or affine.extent(whole.bounds) > longest:
        return rasterize(picture, scale)

    box = paths.box_segments(affine.grow(picture.bounds, 1 / scale), (0, 0))
    stencil: Layer = Shape(Primitive("rect", box), Color(0, 0, 0))
    for cut in reversed(cuts):
        stencil = replace(cut, layers=(stencil,))
    mask, sheet = rasterize(Picture((stencil,), picture.bounds), scale), _whole(whole, scale)
    x, y = round((mask.left - sheet.left) * scale), round((mask.top - sheet.top) * scale)
    height, width = mask.pixels.shape[:2]
    pixels = np.asarray(Image.fromarray(sheet.pixels).crop((x, y, x + width, y + height)), np.uint16)
    return mask._replace(pixels=((pixels * mask.pixels[..., 3:] + 127) // 255).astype(np.uint8))
