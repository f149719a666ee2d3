"""The pixels of shards and islands, which are cut from one picture. resvg would draw it all for each."""

from __future__ import annotations

import weakref
from dataclasses import replace
from functools import lru_cache
from typing import cast

import numpy as np
import shapely
from PIL import Image

from jounce._art.picture import IDENTITY, Layer, Picture, Primitive, Shape
from jounce._art.rasterize import Sprite, rasterize
from jounce._base.color import Color
from jounce._geometry import affine, paths

# The whole may be this many pixels long, and this many times as long as the piece. Or that is drawn alone.
_LONGEST, _MOST_LENGTHS = 2048, 32
_FAINTEST = 4  # Of 255. Less would not be missed.


def whole_of(picture: Picture) -> tuple[Picture, list[Picture]]:
    """What it is cut from, or else itself; and the pictures that cut it, from the outside in."""
    chain = [picture]
    while chain[-1].matrix == IDENTITY and len(layers := chain[-1].layers) == 1:
        if not isinstance(layers[0], Picture):
            break
        chain.append(layers[0])
    while len(chain) > 1 and chain[-2].clip is None:
        chain.pop()
    is_speck = affine.extent(chain[-1].bounds) > _MOST_LENGTHS * affine.extent(picture.bounds)
    return (picture, []) if is_speck else (chain[-1], chain[:-1])


def rasterize_piece(picture: Picture, scale: float) -> Sprite:
    """As `rasterize`, for any picture whose fellow pieces may soon be wanted at the same scale."""
    whole, cuts = whole_of(picture)
    if not cuts or affine.extent(whole.bounds) * scale > _LONGEST:
        return rasterize(picture, scale)
    box = paths.box_segments(affine.grow(picture.bounds, 1 / scale), (0, 0))
    stencil: Layer = Shape(Primitive("rect", box), Color(0, 0, 0))
    for cut in reversed(cuts):
        stencil = replace(cut, layers=(stencil,))
    mask, sheet = rasterize(Picture((stencil,), picture.bounds), scale), _whole(weakref.ref(whole), scale)
    x, y = round((mask.left - sheet.left) * scale), round((mask.top - sheet.top) * scale)
    height, width = mask.pixels.shape[:2]
    pixels = np.asarray(Image.fromarray(sheet.pixels).crop((x, y, x + width, y + height)), np.uint16)
    return mask._replace(pixels=((pixels * mask.pixels[..., 3:] + 127) // 255).astype(np.uint8))


def glance_at(picture: Picture, density: float, sides: tuple[int, int]) -> Sprite:
    """To read colours from. At this density, unless its whole would be shorter or longer than `sides`."""
    extent = affine.extent(whole_of(picture)[0].bounds)
    scale = float(np.clip(density * extent, *sides)) / extent
    least = min(1, sides[1] / affine.extent(picture.bounds))  # For a small piece of a large whole.
    return rasterize_piece(picture, max(scale, least))


def lies_beyond(sprite: Sprite, region: shapely.Geometry) -> bool:
    """Whether some of its paint does, as a shadow or a faint shape may."""
    y, x = (np.array(np.nonzero(sprite.pixels[..., 3] >= _FAINTEST)) + 0.5) / sprite.scale
    near = shapely.buffer(region, 1 / sprite.scale, join_style="mitre")
    return not shapely.contains_xy(near, x + sprite.left, y + sprite.top).all()


@lru_cache(maxsize=3)
def _whole(picture: weakref.ref[Picture], scale: float) -> Sprite:
    return rasterize(cast(Picture, picture()), scale)
