"""A gradient as a scene's background."""

from __future__ import annotations

import functools
from typing import Any, Self

import numpy as np
import shapely

from jounce._art.artwork import Artwork
from jounce._art.gradient import Gradient, colors_of, ramp_over, stops_of
from jounce._art.picture import Picture, Shape
from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.soft import Soft
from jounce._geometry import affine

_TEXELS = 512  # Along the longer side.
_OVERHANG = 0.01  # Of the longer side, as in _page/sprites.js. It keeps the sprite's soft edge out of sight.


class Backdrop(Color):
    """To whatever needs one colour it is the gradient's mean, which is opaque only if all of it is."""

    gradient: Gradient

    @classmethod
    def of(cls, gradient: Gradient) -> Self:
        colors = np.array([stop.color for stop in stops_of(gradient)], float)
        alphas = colors[:, 3]
        backdrop = cls._make([*map(round, alphas @ colors[:, :3] / max(alphas.sum(), 1)), int(alphas.mean())])
        backdrop.gradient = gradient
        return backdrop

    def on_white(self) -> Color:
        if self.alpha == 255:
            return self
        angle, radial = self.gradient.angle, self.gradient.radial
        return Backdrop.of(Gradient([each.on_white() for each in colors_of(self.gradient)], angle, radial))

    def artwork(self, size: Vec2) -> Artwork:
        """It covers a picture of this size, about (0, 0)."""
        return _artwork(self.gradient, size)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Backdrop) and self.gradient == other.gradient

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.gradient)


@functools.lru_cache(maxsize=32)
def _artwork(gradient: Gradient, size: Vec2) -> Artwork:
    x, y = size / 2
    left, top, right, bottom = bounds = affine.grow((-x, -y, x, y), _OVERHANG * max(size))
    shape = Shape(f"M{left} {top}H{right}V{bottom}H{left}Z", ramp_over(gradient, [shapely.box(-x, -y, x, y)]))
    return Soft(Picture((shape,), bounds), bounds, _TEXELS / max(size))
