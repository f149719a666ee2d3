"""`Shadow`, and the artwork that draws one."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from jounce._art.artwork import Artwork
from jounce._art.picture import Bitmap, Picture
from jounce._base import checks
from jounce._base.color import Color, ColorLike, parse_color
from jounce._base.vec2 import Pair, Vec2
from jounce._frames.soft import Blur, Soft
from jounce._geometry import affine

_MOST_BLUR = 1000  # In px.
_REACH = 3  # In deviations. Beyond it, black is fainter than half a level.
_TEXELS = 2  # For each deviation. Straight lines between them then stray by under 1% of the opacity.
_FINEST, _MOST_TEXELS = 4, 4e6  # For each px, and in all.
_KEPT = 16  # Shadows of one artwork. A blur that changes in every step would otherwise fill the memory.

_known: WeakKeyDictionary[Artwork, dict[tuple[float, Color], Artwork]] = WeakKeyDictionary()
_silhouettes: WeakValueDictionary[tuple[Picture, Color], Picture] = WeakValueDictionary()


@dataclass(frozen=True, init=False)
class Shadow:
    """A body's drop shadow. It falls by `offset` however the body turns, and `blur` is as in CSS.

    >>> Shadow(blur=0, color="navy").color
    '#000080'

    Attributes:
        color: As `#rrggbb` or `#rrggbbaa`.
    """

    offset: Vec2
    blur: float
    color: str

    def __init__(self, offset: Pair = (0, 10), blur: float = 12, color: ColorLike = "#0006") -> None:
        object.__setattr__(self, "offset", checks.pair("offset", offset))
        object.__setattr__(self, "blur", checks.number("blur", blur, low=0, high=_MOST_BLUR))
        object.__setattr__(self, "color", parse_color("color", color).css)


def cast_by(art: Artwork, shadow: Shadow) -> tuple[Artwork, float, float, float]:
    """The artwork of this art's shadow, and the x, y and opacity that it is drawn with."""
    art, color = art.model, parse_color("color", shadow.color)
    known, key = _known.setdefault(art, {}), (shadow.blur, color._replace(alpha=255))
    if (drawn := known.get(key)) is None:
        if len(known) >= _KEPT:
            known.clear()
        drawn = known[key] = _blurred(art, *key) if shadow.blur else _sharp(art, key[1])
    return drawn, shadow.offset.x, shadow.offset.y, color.opacity


def _sharp(art: Artwork, color: Color) -> Artwork:
    return Artwork(_silhouette(art.picture, color), art.bounds)


def _silhouette(picture: Picture, color: Color) -> Picture:
    """Shards share that of their whole picture."""
    from jounce._art.recolor import recolored

    if len(picture.layers) == 1 and isinstance(inner := picture.layers[0], Picture):
        return replace(picture, layers=(_silhouette(inner, color),))
    if (dyed := _silhouettes.get((picture, color))) is None:
        dyed = _silhouettes[picture, color] = recolored(Artwork(picture, (0, 0, 1, 1)), color).picture
    return dyed


def _blurred(art: Artwork, blur: float, color: Color) -> Artwork:
    from PIL import Image, ImageFilter

    from jounce._art.rasterize import rasterize

    shift, deviation = affine.translation(*-art.origin), blur / 2
    centred = Picture((art.picture,), affine.map_bounds(shift, art.picture.bounds), shift)
    bounds = affine.grow(centred.bounds, _REACH * deviation)
    finest = min(_TEXELS / deviation, _FINEST)
    density = min(finest, math.sqrt(_MOST_TEXELS / ((bounds[2] - bounds[0]) * (bounds[3] - bounds[1]))))
    pixels, left, top, density = rasterize(Picture((centred,), bounds), density)
    alpha = Image.fromarray(pixels[..., 3]).filter(ImageFilter.GaussianBlur(deviation * density))
    pixels[..., :3], pixels[..., 3] = color[:3], np.asarray(alpha)
    picture = Picture((Bitmap(pixels),), bounds, (1 / density, 0, 0, 1 / density, left, top))
    return Soft(
        picture,
        affine.map_bounds(shift, art.bounds),
        density,
        Blur(centred, color, deviation, bounds, finest),
    )
