"""Making pictures ready for a vector format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from lxml import etree
from PIL import Image

from jounce._art.markup import Element
from jounce._art.picture import Bitmap, Paint, Picture, Ramp, Shape, SvgDocument
from jounce._art.rasterize import rasterize
from jounce._base.color import Color
from jounce._geometry import affine
from jounce._output.vector.clip import Figure

_TINTED_SIDE = 96  # Pixels along a tinted copy of art that is not plain shapes. Particles are small.


def figure_picture(figure: Figure) -> Picture:
    """The tinted picture, with the origin of the art at (0, 0)."""
    picture, shift = figure.art.picture, affine.translation(*-figure.art.origin)
    if figure.tint is not None:
        picture = _tinted(picture, figure.tint)
    return Picture((picture,), affine.map_bounds(shift, picture.bounds), shift)


def tinted_channels(channels: Sequence[float], tint: Sequence[float]) -> list[float]:
    """Red, green and blue from 0 to 255, under a body's tint."""
    return [own * (1 - tint[3]) + 255 * level for own, level in zip(channels[:3], tint[:3], strict=True)]


def bitmap_of(picture: Picture, scale: float, tint: Color | None = None) -> Picture:
    """The picture as pixels, in the same place."""
    sprite = rasterize(picture, scale)
    image = Image.frombytes("RGBa", sprite.pixels.shape[1::-1], sprite.pixels.tobytes()).convert("RGBA")
    pixels = np.asarray(image) if tint is None else (np.asarray(image) * (np.array(tint) / 255)).round()
    matrix = (1 / sprite.scale, 0, 0, 1 / sprite.scale, sprite.left, sprite.top)
    return Picture((Bitmap(pixels.astype(np.uint8)),), picture.bounds, matrix)


def _tinted(picture: Picture, tint: Color) -> Picture:
    def product(color: Color) -> Color:
        return Color(*(round(a * b / 255) for a, b in zip(color, tint, strict=True)))

    def times(paint: Paint | None) -> Paint | None:
        if isinstance(paint, Ramp):
            return paint._replace(stops=tuple(s._replace(color=product(s.color)) for s in paint.stops))
        return product(paint) if isinstance(paint, Color) else paint

    layers: list[Shape | Picture] = []
    for layer in picture.layers:
        if isinstance(layer, Shape):
            layers.append(replace(layer, fill=times(layer.fill), stroke=times(layer.stroke)))
        elif isinstance(layer, Picture):
            layers.append(_tinted(layer, tint))
        else:
            return bitmap_of(picture, _TINTED_SIDE / affine.extent(picture.bounds), tint)
    return replace(picture, layers=tuple(layers))


def unwrapped(picture: Picture) -> Picture:
    """The same picture without the layers that only move another."""
    while len(picture.layers) == 1 and isinstance(inner := picture.layers[0], Picture) and inner.clip is None:
        picture = replace(picture, layers=inner.layers, matrix=affine.multiply(picture.matrix, inner.matrix))
    return picture


def parse_document(document: SvgDocument) -> Element:
    return etree.fromstring(document.text, etree.XMLParser(huge_tree=True, resolve_entities=False))
