"""Artwork with no sharp edge, which is drawn coarsely however large it shows."""

from __future__ import annotations

import math
from typing import NamedTuple

from jounce._art.artwork import Artwork
from jounce._art.picture import Bounds, Picture
from jounce._base.color import Color


class Blur(NamedTuple):
    """A picture's silhouette in one colour, under a Gaussian blur."""

    picture: Picture
    color: Color
    deviation: float
    bounds: Bounds  # Of all that shows.
    finest: float  # The most texels that it needs for each px. A vast one's bitmap has fewer.


class Soft(Artwork):
    """`finest` is the most texels that it needs for each px. `blur` is how vectors can draw the same."""

    def __init__(self, picture: Picture, bounds: Bounds, finest: float, blur: Blur | None = None) -> None:
        super().__init__(picture, bounds)
        self.finest, self.blur = finest, blur


def finest_of(art: Artwork) -> float:
    return art.finest if isinstance(art, Soft) else math.inf


def blur_of(art: Artwork) -> Blur | None:
    return art.blur if isinstance(art, Soft) else None
