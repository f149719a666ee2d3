"""Giving any art one colour or gradient, while it keeps its opacity."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.gradient import Gradient, colors_of, ramp_over
from jounce._art.picture import (
    Bitmap,
    Bounds,
    Group,
    Layer,
    Matrix,
    Paint,
    Picture,
    Ramp,
    Shape,
    Source,
    Stop,
    SvgDocument,
    Unresolved,
)
from jounce._art.rasterize import rasterize
from jounce._art.repaint import Painter, Repainted
from jounce._art.svg.document import framed, svg_file
from jounce._art.svg.writing import stencil_svg, tree_svg
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._geometry import affine

_SURVEY_SIDE = 256  # In pixels: how large art is drawn to see its colours.
_SAME_COLOR = 12  # In levels of a channel. Editors and compression leave differences this small.
_LEVELS = 1024  # Of a ramp over an image.


class _NeedsStencil(Exception):
    """No plain paint gives this opacity with the new colours. The message names what has it."""


def recolored(artwork: Artwork, paint: Color | Gradient) -> Artwork:
    if not any(color.alpha for color in colors_of(paint)):
        raise ArtError("The art would be invisible: give it a colour that is not transparent.")
    if isinstance(artwork, Repainted) and isinstance(artwork.painter, _Dye) and artwork.painter.is_opaque:
        artwork = artwork.original  # So that recolouring again and again builds no chain.
    dye = _Dye(ramp_over(paint, [artwork.outline]) if isinstance(paint, Gradient) else paint)
    return dye.artwork(artwork)


def is_one_color(artwork: Artwork) -> bool:
    """Whether all that shows has the same colour, at whatever opacity: a black icon, but not an emoji."""
    scale = _SURVEY_SIDE / affine.extent(artwork.picture.bounds)
    pixels = rasterize(artwork.picture, scale).pixels.astype(float)
    *sums, alpha = pixels.sum(axis=(0, 1))
    mean = np.minimum(np.divide(sums, max(alpha, 1)), 1)
    # Resampling gives an image a lighter rim, which a copy that does have one colour gets too.
    dye = _Dye(Color(*(round(255 * share) for share in mean)))
    change = pixels - rasterize(dye.picture(artwork.picture), scale).pixels
    stray = abs(change[..., :3] - mean * change[..., 3:]).max()
    return bool(stray <= _SAME_COLOR * max(pixels[..., 3].max() / 255, 0.25))


class _Dye(Painter):
    def __init__(self, paint: Color | Ramp) -> None:
        super().__init__()
        self._paint = paint
        self.is_even = isinstance(paint, Color)
        self.is_opaque = _opacities(paint) == {1}

    def leaf(self, leaf: Shape | SvgDocument | Bitmap, matrix: Matrix) -> Layer:
        paint = _within(self._paint, matrix)
        if isinstance(leaf, Bitmap):
            return _dyed_bitmap(leaf, paint)
        if isinstance(leaf, SvgDocument):
            return _dyed_document(leaf, paint)
        try:
            return _dyed_shape(leaf, paint)
        except _NeedsStencil as error:
            return _stencilled(Picture((leaf,), leaf.bounds), paint, str(error))


def _within(paint: Color | Ramp, matrix: Matrix) -> Color | Ramp:
    return paint.within(matrix) if isinstance(paint, Ramp) else paint


def _opacities(paint: Color | Ramp) -> set[float]:
    if isinstance(paint, Color):
        return {paint.opacity}
    return {stop.opacity * stop.color.opacity for stop in paint.stops}


def _dyed_paint(old: Paint | None, new: Color | Ramp) -> Paint | None:
    if old is None:
        return None
    if isinstance(old, Unresolved):
        raise _NeedsStencil(old.what)
    if len(opacities := _opacities(old)) <= 1:
        opacity = max(opacities, default=0)
        if isinstance(new, Color):
            return new._replace(alpha=round(new.alpha * opacity))
        return new._replace(stops=tuple(stop._replace(opacity=opacity) for stop in new.stops))
    if isinstance(old, Ramp) and isinstance(new, Color):
        return old._replace(stops=tuple(Stop(at, new, own * color.opacity) for at, color, own in old.stops))
    raise _NeedsStencil("a gradient over a fade")


def _dyed_shape(shape: Shape, paint: Color | Ramp) -> Shape:
    if shape.stroke and isinstance(shape.pen, Unresolved):
        raise _NeedsStencil(shape.pen.what)
    paint = _within(paint, shape.matrix)
    return replace(shape, fill=_dyed_paint(shape.fill, paint), stroke=_dyed_paint(shape.stroke, paint))


def _dyed_bitmap(bitmap: Bitmap, paint: Color | Ramp) -> Bitmap:
    pixels = np.empty_like(bitmap.pixels)
    pixels[:] = paint if isinstance(paint, Color) else _ramp_pixels(paint, *pixels.shape[:2])
    pixels[..., 3] = (pixels[..., 3].astype(np.uint16) * bitmap.pixels[..., 3] + 127) // 255
    return Bitmap(pixels)


def _ramp_pixels(ramp: Ramp, height: int, width: int) -> NDArray[np.uint8]:
    a, b, c, d, e, f = affine.invert(ramp.matrix)
    y, x = (np.arange(side, dtype=np.float32) + 0.5 for side in (height, width))
    x, y = a * x + c * y[:, None] + (e - ramp.start.real), b * x + d * y[:, None] + (f - ramp.start.imag)
    if ramp.radii:
        shares = np.hypot(x, y) / ramp.radii[1]
    else:
        way = 1 / (ramp.end - ramp.start)
        shares = x * way.real - y * way.imag
    offsets, colors, _ = zip(*ramp.stops, strict=True)
    levels = [np.interp(np.linspace(0, 1, _LEVELS), offsets, each) for each in zip(*colors, strict=True)]
    table = np.column_stack(levels).round().astype(np.uint8)
    return np.asarray(table[(shares.clip(0, 1) * (_LEVELS - 1)).round().astype(np.uint16)])


def _dyed_document(document: SvgDocument, paint: Color | Ramp) -> Layer:
    if document.source is None:
        return _stencilled(Picture((document,), (0, 0, *document.size)), paint, Unresolved().what)
    left, top, _, _ = window = document.window
    source = _DyedDrawing(document.source, _within(paint, affine.translation(-left, -top)))
    return SvgDocument(svg_file(tree_svg(source.tree, window), window), window, source)


@dataclass(eq=False)
class _DyedDrawing:
    source: Source
    paint: Color | Ramp  # In the page's px.

    @cached_property
    def tree(self) -> Group:
        return _dyed_group(self.source.tree, self.paint)

    def __reduce__(self) -> tuple[Any, ...]:
        return _DyedDrawing, (self.source, self.paint)  # A tree refers to XML, which cannot be pickled.


def _dyed_group(group: Group, paint: Color | Ramp) -> Group:
    original = partial(_dyed_original, group.original, paint) if group.original else None
    try:
        if group.effect:
            raise _NeedsStencil(group.effect.what)
        layers = [
            _dyed_shape(layer, paint) if isinstance(layer, Shape) else _dyed_group(layer, paint)
            for layer in group.layers
        ]
    except _NeedsStencil as error:
        if original is None:
            raise
        return Group((), effect=Unresolved(str(error)), original=original)
    return replace(group, layers=tuple(layers), original=original)


def _dyed_original(
    original: Callable[[Bounds], Picture | None], paint: Color | Ramp, window: Bounds
) -> Picture | None:
    picture = original(window)
    return picture and framed(stencil_svg(picture, paint), picture.bounds)


def _stencilled(picture: Picture, paint: Color | Ramp, what: str) -> Picture:
    markup = stencil_svg(picture, paint)
    return framed(markup, picture.bounds, _Stencil(markup, what))


@dataclass(eq=False)
class _Stencil:
    markup: str
    what: str

    @property
    def tree(self) -> Group:
        return Group((), effect=Unresolved(self.what), original=partial(framed, self.markup))
