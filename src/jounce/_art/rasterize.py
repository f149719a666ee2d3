"""Turning a picture into pixels."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._art.picture import Bitmap, Bounds, Layer, Matrix, Picture, Shape, SvgDocument
from jounce._art.resvg import draw_png
from jounce._art.svg.writing import picture_svg
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._geometry import affine

MAX_SIDE = 8192
MAX_PIXELS = 40_000_000
MAX_TRACED_PIXELS = 6_000_000  # Tracing takes about 30 bytes for each.

_FILTER_REACH = 0.5  # Of a drawing's length: how far beyond it the layer of a shadow may begin.
_LAYERED = re.compile(r" (?:opacity|mask|clip-path|filter)=|mix-blend-mode|isolation")


class Sprite(NamedTuple):
    """A (height, width, 4) array with premultiplied alpha and a transparent border one pixel wide."""

    pixels: NDArray[np.uint8]
    left: float  # Where the array's top left corner lies in the art.
    top: float
    scale: float  # Pixels for each unit of the art.


class _Grid(NamedTuple):
    """The pixels that a picture touches at some scale."""

    left: int
    top: int
    width: int
    height: int
    scale: float

    @classmethod
    def over(cls, picture: Picture, scale: float) -> _Grid:
        left, top, right, bottom = picture.bounds
        width, height = max(right - left, 1e-9), max(bottom - top, 1e-9)
        scale = min(scale, (MAX_SIDE - 4) / max(width, height), math.sqrt(MAX_PIXELS / (width * height)))
        x0, y0 = (math.floor(value * scale + 1e-6) for value in (left, top))
        x1, y1 = (math.ceil(value * scale - 1e-6) for value in (right, bottom))
        return cls(x0, y0, max(1, x1 - x0), max(1, y1 - y0), scale)

    @property
    def matrix(self) -> Matrix:
        return (self.scale, 0, 0, self.scale, -self.left, -self.top)


def rasterize(picture: Picture, scale: float) -> Sprite:
    """Draw a picture at `scale`, or at the largest scale that keeps within `MAX_SIDE` and `MAX_PIXELS`."""
    grid = _Grid.over(picture, scale)
    pixels = np.zeros((grid.height + 2, grid.width + 2, 4), np.uint8)
    drawn = _draw_lone_bitmap(picture, grid)
    pixels[1:-1, 1:-1] = np.asarray(_draw_picture(picture, grid).convert("RGBa")) if drawn is None else drawn
    return Sprite(pixels, (grid.left - 1) / grid.scale, (grid.top - 1) / grid.scale, grid.scale)


def draw_alpha(picture: Picture, scale: float) -> tuple[NDArray[np.uint8], Matrix]:
    """A picture's opacity, and the map from those pixels to the art."""
    grid = _Grid.over(picture, scale)
    step = 1 / grid.scale
    alpha = np.asarray(_draw_picture(picture, grid).getchannel("A"))
    return alpha, (step, 0, 0, step, grid.left * step, grid.top * step)


def visible_box(alpha: NDArray[np.uint8], margin: int) -> tuple[int, int, int, int] | None:
    """The left, top, right and bottom round the pixels that show. The margin may pass the far edges."""
    rows, columns = (np.flatnonzero(alpha.any(axis=axis)).tolist() for axis in (1, 0))
    if not rows:
        return None
    left, top = max(columns[0] - margin, 0), max(rows[0] - margin, 0)
    return left, top, columns[-1] + 1 + margin, rows[-1] + 1 + margin


def may_need_fonts(svg: str) -> bool:
    return "<text" in svg or "image/svg+xml" in svg


def render_svg(text: str) -> Image.Image:
    """Draw a sanitised SVG file at its own size, with straight alpha."""
    fonts = {}
    if may_need_fonts(text):
        from jounce._art.fonts.for_svg import font_options

        fonts = font_options(text)
    try:
        png = draw_png(svg_string=text, dpi=96, skip_system_fonts=True, **fonts)
    except BaseException as error:
        # A panic in Rust arrives as an exception that `except Exception` lets through.
        if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
            raise
        raise ArtError(f"The SVG cannot be drawn: {error}.") from None
    return Image.open(io.BytesIO(png), formats=["PNG"])


def _draw_picture(picture: Picture, grid: _Grid) -> Image.Image:
    """A lone document is cut to its size here: to clip it, resvg would draw up to 25 times the pixels."""
    chain, layer, matrix = _lone_layer(picture, grid)
    if not isinstance(layer, SvgDocument) or matrix[1] or matrix[2] or any(link.clip for link in chain):
        return _draw(picture_svg(picture), _roomy(picture, grid)).crop((0, 0, grid.width, grid.height))
    image = _draw(picture_svg(picture).replace("<svg ", '<svg overflow="visible" ', 1), grid)
    left, top, right, bottom = affine.map_bounds(matrix, (0, 0, *layer.size))
    alpha = np.array(image.getchannel("A"))
    for lines, low, high in ((alpha, top, bottom), (alpha.T, left, right)):
        shares = np.diff(np.arange(len(lines) + 1).clip(low, high))
        cut = shares < 1
        lines[cut] = np.rint(lines[cut] * shares[cut, None])
    image.putalpha(Image.fromarray(alpha))
    return image


def _roomy(picture: Picture, grid: _Grid) -> _Grid:
    """A grid with room to its right and below, for a small piece of a large drawing.

    resvg cuts a nested layer off at three times the canvas's size from the corner of the layer round it.
    The drawing gets two of the three, since its layers can reach beyond it.
    """
    left, top, _, _ = affine.enclose([(0, 0, 0, 0), *_layered_boxes(picture, grid.matrix)])
    width, height = (
        max(side, min(math.ceil((side - start) / 2), MAX_SIDE // 2))
        for side, start in ((grid.width, left), (grid.height, top))
    )
    return grid._replace(width=width, height=height)


def _layered_boxes(layer: Layer, matrix: Matrix) -> Iterator[Bounds]:
    if isinstance(layer, Picture):
        for inner in layer.layers:
            yield from _layered_boxes(inner, affine.multiply(matrix, layer.matrix))
    elif isinstance(layer, SvgDocument) and _LAYERED.search(layer.text):
        reach = _FILTER_REACH * max(layer.size) if " filter=" in layer.text else 0
        yield affine.map_bounds(matrix, affine.grow((0, 0, *layer.size), reach))


def _lone_layer(picture: Picture, grid: _Grid) -> tuple[list[Picture], Layer, Matrix]:
    """The pictures that hold one layer each, what the innermost holds, and the map from that to the grid."""
    chain: list[Picture] = []
    layer: Layer = picture
    matrix = grid.matrix
    while isinstance(layer, Picture) and len(layer.layers) == 1:
        chain.append(layer)
        matrix, layer = affine.multiply(matrix, layer.matrix), layer.layers[0]
    return chain, layer, matrix


def _draw(fragment: str, grid: _Grid) -> Image.Image:
    return render_svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{grid.width}" height="{grid.height}">'
        f'<g transform="{affine.matrix_text(grid.matrix)}">{fragment}</g></svg>'
    )


def _draw_lone_bitmap(picture: Picture, grid: _Grid) -> NDArray[np.uint8] | None:
    """Pillow resamples an upright image better than resvg does, and needs only the part that shows."""
    chain, layer, matrix = _lone_layer(picture, grid)
    if not isinstance(layer, Bitmap) or matrix[1] or matrix[2]:
        return None
    pixels = _resample(layer.pixels, matrix, grid)
    height, width = layer.pixels.shape[:2]
    edges = affine.map_bounds(matrix, (0, 0, width, height))
    if np.allclose(edges, (0, 0, grid.width, grid.height), atol=1e-3, rtol=0) and not any(
        p.clip for p in chain
    ):
        return pixels
    stencil: Shape | Picture = Shape(f"M0 0L{width} 0L{width} {height}L0 {height}Z", Color(0, 0, 0))
    for link in reversed(chain):
        stencil = Picture((stencil,), link.bounds, link.matrix, link.clip)
    coverage = np.asarray(
        _draw(picture_svg(Picture((stencil,), picture.bounds)), grid).getchannel("A"), np.uint16
    )
    return ((pixels * coverage[..., None] + 127) // 255).astype(np.uint8)


def _resample(pixels: NDArray[np.uint8], matrix: Matrix, grid: _Grid) -> NDArray[np.uint8]:
    """The image over the whole grid, premultiplied, with its edge pixels carried on outwards."""
    box = []
    for axis, zoom, shift, count in (
        (1, matrix[0], matrix[4], grid.width),
        (0, matrix[3], matrix[5], grid.height),
    ):
        size = pixels.shape[axis]
        if zoom < 0:
            pixels, zoom, shift = np.flip(pixels, axis), -zoom, shift + zoom * size
        start, end = round(-shift / zoom, 6), round((count - shift) / zoom, 6)
        start, end = max(start, -size - 1), min(end, 2 * size + 1)
        reach = math.ceil(min(2 / min(zoom, 1), size + 1))  # Of the bicubic kernel, in the image's pixels.
        first = math.floor(start) - reach
        pixels = pixels.take(np.arange(first, math.ceil(end) + reach).clip(0, size - 1), axis)
        box.append((start - first, end - first))
    (left, right), (top, bottom) = box
    image = Image.fromarray(pixels).convert("RGBa")
    result = np.array(
        image.resize((grid.width, grid.height), Image.Resampling.BICUBIC, (left, top, right, bottom))
    )
    np.minimum(result, result[..., 3:], out=result)  # The kernel overshoots at sharp edges.
    return result
