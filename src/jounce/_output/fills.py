"""Plain art as areas that the compositor fills directly, with no sprite."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from jounce._art.artwork import Artwork
from jounce._art.picture import Matrix, Ramp
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._base.vec2 import Vec2
from jounce._core import raster
from jounce._geometry import affine
from jounce._geometry.outlines import Outline, unite
from jounce._output.areas import Inexpressible
from jounce._output.patches import Patch, Veil, layers_of, patches_in
from jounce._output.sprites import intricacy_of, shared_parts
from jounce._output.stock import Order

_STRAY = 0.04  # In pixels: the most that an area's lines stray from its curves.
_STEP = 8  # Areas are found again when art shows this many times larger. Their lines grow by its root.
# Art that takes more characters to write than this, or than its pixels allow for, is quicker as a sprite.
_FEW_CHARACTERS, _PIXELS_A_CHARACTER, _MOST_CHARACTERS = 4000, 64, 100_000
_LARGE = 512  # In pixels. A sprite of such art takes over a tenth of a second to make.
_MOST_WORK = 4e6  # Characters times pixels of length, of smaller art. It is filled in a few milliseconds.
_HAZE_TEXELS = 3  # For each deviation. Straight lines between them then stray by under 0.5% of the opacity.
_HAZE_REACH = 3  # In deviations. Beyond it, black is fainter than half a level.
_MOST_HAZE, _FEWEST_HAZE_TEXELS = 1 << 22, 2  # Texels in all, and for each deviation of so large a blur.

NOT_PLAIN = raster.Figure()  # It is kept in place of a figure, so that the art is not tried in each frame.


class _Shade(NamedTuple):
    texels: NDArray[np.uint8]
    matrix: Matrix  # From the art to them.
    is_radial: bool


class _Coat(NamedTuple):
    """Areas that are faded as one."""

    opacity: float
    areas: list[tuple[NDArray[np.float64], Color | _Shade]]  # The edges and the ink of each.


_of_parts: WeakKeyDictionary[Artwork, dict[float, list[_Coat] | None]] = WeakKeyDictionary()  # By zoom.


def worth_filling(characters: NDArray[np.float64], lengths: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which of a layer's items are better filled than drawn from sprites, given their lengths in pixels.

    Filling costs more in each frame than a sprite does, but next to nothing when the zoom changes.
    """
    allowed = np.minimum(_FEW_CHARACTERS + lengths**2 / _PIXELS_A_CHARACTER, _MOST_CHARACTERS)
    are_simple, are_large = characters <= allowed, lengths >= _LARGE
    is_crowd = (characters * lengths)[are_simple & ~are_large].sum() > _MOST_WORK
    return are_simple & are_large if is_crowd else are_simple


def figure_order(art: Artwork, zoom: float) -> Order:
    is_quick = intricacy_of(art) <= _FEW_CHARACTERS
    if shared_parts(art):
        return Order(_assembled, (art, zoom), is_quick)
    return Order(_figure, (art, _finest(art, zoom)), is_quick)


def _finest(art: Artwork, zoom: float) -> float:
    """Steps are counted from the art's length, so a zoom does not reach those of all art in one frame."""
    extent = affine.extent(art.picture.bounds)
    return math.pow(_STEP, math.ceil(math.log(extent * zoom, _STEP))) / extent


def _figure(art: Artwork, zoom: float) -> tuple[raster.Figure, int]:
    """One that is true up to this magnification, and its bytes."""
    return _placed([(_coats(art, zoom), Vec2(0, 0))])


def _assembled(art: Artwork, zoom: float) -> tuple[raster.Figure, int]:
    """From the coats of its parts, so that a new line of known letters needs no geometry."""
    found = []
    for part in shared_parts(art):
        model = part.model
        known, finest = _of_parts.setdefault(model, {}), _finest(model, zoom)
        if finest not in known:
            known[finest] = _coats(model, finest)
        found.append((known[finest], part.origin - art.origin))
    return _placed(found)


def _placed(parts: list[tuple[list[_Coat] | None, Vec2]]) -> tuple[raster.Figure, int]:
    figure, size = raster.Figure(), 0
    for coats, (x, y) in parts:
        if coats is None:
            return NOT_PLAIN, 0
        for opacity, areas in coats:
            figure.veil(opacity)
            for edges, ink in areas:
                moved = (edges.view(complex) + complex(x, y)).view(float)
                size += moved.nbytes
                if isinstance(ink, Color):
                    figure.add_flat(moved, ink)
                else:
                    matrix = affine.multiply(ink.matrix, affine.translation(-x, -y))
                    figure.add_shaded(moved, ink.texels, matrix, ink.is_radial)
                    size += ink.texels.nbytes
    return figure, size


def _coats(art: Artwork, zoom: float) -> list[_Coat] | None:
    """About its origin, from back to front. None if it is not plain."""
    try:
        layers = layers_of(art.picture, affine.translation(*-art.origin), None, _STRAY / zoom)
        if any(patch.is_rough for patch in patches_in(layers)):
            return None
        veils = (
            each if isinstance(each, Veil) else Veil([each], 1)
            for each in _merged(layers)
            if each.opacity > 0
        )
        return [_Coat(veil.opacity, [_area(patch, zoom) for patch in veil.layers]) for veil in veils]
    except (Inexpressible, ArtError, ArithmeticError, ValueError, shapely.errors.GEOSException):
        return None  # resvg copes with numbers that are too wild for the geometry too.


def _merged(layers: list[Patch | Veil]) -> Iterator[Patch | Veil]:
    """Neighbours of one opaque colour become one, or a hairline would show where they meet."""

    def color_of(layer: Patch | Veil) -> Color | None:
        paint = layer.paint if isinstance(layer, Patch) and layer.opacity == 1 and not layer.haze else None
        return paint if isinstance(paint, Color) and paint.alpha == 255 else None

    for color, run in itertools.groupby(layers, color_of):
        alike = list(run)
        if color is None or len(alike) == 1:
            yield from alike
        else:
            yield Patch(shapely.orient_polygons(unite([each.area for each in patches_in(alike)])), color, 1)


def _area(patch: Patch | Veil, zoom: float) -> tuple[NDArray[np.float64], Color | _Shade]:
    if isinstance(patch, Veil):
        raise Inexpressible("a faded group in another")
    edges, paint = _edges(patch.area), patch.paint
    if isinstance(paint, Ramp):
        return edges, _Shade(*_ramp(paint, patch.opacity, zoom), paint.radii is not None)
    color = _faded(paint, patch.opacity)
    return edges, _Shade(*_haze(*patch.haze, color), False) if patch.haze else color


def _faded(color: Color, opacity: float) -> Color:
    return color._replace(alpha=round(color.alpha * opacity))


def _edges(area: Outline) -> NDArray[np.float64]:
    if isinstance(area, shapely.Polygon) and not shapely.get_num_interior_rings(area):
        points = shapely.get_coordinates(area)
        return np.concatenate([points[:-1], points[1:]], axis=1)
    points, rings = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(area)), return_index=True)
    edges: NDArray[np.float64] = np.hstack([points[:-1], points[1:]])[rings[:-1] == rings[1:]]
    return edges


def _ramp(ramp: Ramp, opacity: float, zoom: float) -> tuple[NDArray[np.uint8], Matrix]:
    """Its colours in a row, and the map from the art to them."""
    inner, length = ramp.radii or (0, abs(ramp.end - ramp.start))
    a, b, c, d, _, _ = ramp.matrix
    is_focused = ramp.radii is not None and (inner != 0 or ramp.start != ramp.end)
    if ramp.spread != "pad" or is_focused or not ramp.stops or not length > 0 or not abs(a * d - b * c) > 0:
        raise Inexpressible("an unusual gradient")
    pixels = length * affine.magnification(ramp.matrix) * zoom
    if pixels > _STEP * raster.MAX_SHADE_SIDE:
        raise Inexpressible("a very long gradient")
    last = math.ceil(min(pixels + 255, raster.MAX_SHADE_SIDE - 1))
    offsets = np.array([stop.offset for stop in ramp.stops])
    # Of stops in one place, the first must hold before it and the last after it, also at the ramp's ends.
    offsets += np.linspace(1e-9, 2e-9, len(offsets)) - 3e-9 * offsets
    stops = np.array([(*stop.color[:3], stop.color.opacity * stop.opacity * opacity) for stop in ramp.stops])
    colors = np.column_stack([np.interp(np.linspace(0, 1, last + 1), offsets, each) for each in stops.T])
    alpha = colors[:, 3:]
    row = np.rint(np.hstack([colors[:, :3] * alpha, 255 * alpha])).astype(np.uint8)
    way = (1 if ramp.radii else (ramp.end - ramp.start) / length) * length / last
    along = way.real, way.imag, -way.imag, way.real, ramp.start.real, ramp.start.imag
    return np.stack([row, row]), affine.invert(affine.multiply(ramp.matrix, along))


def _haze(outline: Outline, deviation: float, color: Color) -> tuple[NDArray[np.uint8], Matrix]:
    """The outline, filled and blurred on as few texels as that needs; and the map from the art to them."""
    left, top, right, bottom = affine.grow(outline.bounds, _HAZE_REACH * deviation + deviation / _HAZE_TEXELS)
    width, height = right - left, bottom - top
    affordable = min(math.sqrt(_MOST_HAZE / (width * height)), (raster.MAX_SIDE - 1) / max(width, height))
    density = min(_HAZE_TEXELS / deviation, affordable)
    if density * deviation < _FEWEST_HAZE_TEXELS:
        raise Inexpressible("a slight blur")
    figure, layers = raster.Figure(), raster.Layers()
    figure.add_flat(_edges(outline), color)
    layers.add_sprites(
        [figure], np.zeros(1, np.int32), np.array([[0.0, 0, 0, 1]]), np.full((1, 4), 255, np.uint8), False
    )
    pixels = np.empty((math.ceil(height * density), math.ceil(width * density), 4), np.uint8)
    x, y = -left * density, -top * density
    raster.Compositor().draw(pixels, False, (density, x, y), (0, 0, 0, 0), layers, 1)
    alpha = np.asarray(Image.fromarray(pixels[..., 3]).filter(ImageFilter.GaussianBlur(density * deviation)))
    shades = np.rint(np.outer(np.arange(256) / 255, (*color[:3], 255))).astype(np.uint8)
    return shades[alpha], (density, 0, 0, density, x - 0.5, y - 0.5)
