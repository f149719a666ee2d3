"""The outline of a picture, found by drawing it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.picture import Bounds, Matrix, Picture
from jounce._art.rasterize import MAX_TRACED_PIXELS, draw_alpha, visible_box
from jounce._geometry import affine
from jounce._geometry.outlines import Outline
from jounce._geometry.trace import trace

_OVERSAMPLING = 2  # resvg places an edge to a quarter of a pixel.
_LEAST_SIDE = 384  # In pixels. Small art is magnified to about this size.
_BEYOND, _FAINTEST = 0.15, 40  # Of its extent, and of 255. What is nearer or fainter may be a shadow.


class Survey(NamedTuple):
    outline: Outline
    bounds: Bounds  # Of all that is drawn.
    is_faint: bool  # Nothing is half opaque.


def survey(picture: Picture, most: float, zoom: float = 1) -> Survey | None:
    """None if nothing is drawn. Small art is magnified by at most `most`."""
    alpha, matrix = draw_alpha(picture, _scale(picture.bounds, most, zoom))
    box = visible_box(alpha, 1)
    if box is None or (bounds := affine.overlap(affine.map_bounds(matrix, box), picture.bounds)) is None:
        return None
    # A very long picture is drawn more coarsely than asked, however often it is cropped.
    if _scale(bounds, most, zoom) * matrix[0] > 2 and _area(bounds) < _area(picture.bounds) / 2:
        return survey(Picture((picture,), bounds), most, zoom)
    left, top, right, bottom = box
    alpha = alpha[top:bottom, left:right]
    outline = _outline(alpha, affine.multiply(matrix, affine.translation(left, top)))
    return None if outline.is_empty else Survey(outline, bounds, int(alpha.max()) < 128)


def seen_bounds(picture: Picture, solid: Bounds) -> Bounds:
    """For fitting art into a room: round what is solid, and any faint shapes that lie well beyond it."""
    near = affine.grow(solid, _BEYOND * affine.extent(solid))
    if affine.enclose([near, picture.bounds]) == near:
        return solid
    alpha, matrix = draw_alpha(picture, _LEAST_SIDE / affine.extent(picture.bounds))
    box = visible_box((alpha > _FAINTEST).view(np.uint8), 0)
    seen = affine.map_bounds(matrix, box) if box else solid
    return solid if affine.enclose([near, seen]) == near else seen


def traced_outline(picture: Picture, most: float, zoom: float) -> Outline:
    return _outline(*draw_alpha(picture, _scale(picture.bounds, most, zoom)))


def _outline(alpha: NDArray[np.uint8], matrix: Matrix) -> Outline:
    return affine.map_geometry(matrix, trace(alpha, tolerance=0.15, speck=1.5))


def _scale(bounds: Bounds, most: float, zoom: float) -> float:
    wanted = max(_OVERSAMPLING * zoom, min(_LEAST_SIDE / affine.extent(bounds), most))
    # A whole number keeps edges that lie on whole units sharp.
    return min(math.ceil(wanted), math.sqrt(MAX_TRACED_PIXELS / _area(bounds)))


def _area(bounds: Bounds) -> float:
    left, top, right, bottom = bounds
    return (right - left) * (bottom - top)
