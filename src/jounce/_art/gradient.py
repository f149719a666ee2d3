"""`Gradient`, and the ramp that it becomes when it is laid over an outline."""

from __future__ import annotations

import functools
import itertools
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import shapely

from jounce._art.picture import IDENTITY, Ramp, Stop
from jounce._base import checks
from jounce._base.color import Color, ColorLike, parse_color
from jounce._base.vec2 import Vec2

MAX_COLORS = 64

# From one colour to the next. SVG and Lottie mix only in sRGB, so the better mix is given to them as stops.
_STEPS = 20
_NO_CHROMA = 1e-4  # In Oklch. Grey has no hue to mix.


@dataclass(frozen=True, init=False, repr=False)
class Gradient:
    """Evenly spaced colours that run from one side of some art to the other, as its fill or stroke.

    `angle` is the direction in which they run: 0 to the right, and 90 down. If `radial`, they run in circles
    from the centre outwards instead.

    >>> Gradient(["gold", (255, 0, 0, 128)], angle=0)
    Gradient(['#ffd700', '#ff000080'], angle=0)

    Attributes:
        colors: Each as `#rrggbb` or `#rrggbbaa`.
    """

    colors: tuple[str, ...]
    angle: float
    radial: bool

    def __init__(self, colors: Sequence[ColorLike], angle: float = 90, radial: bool = False) -> None:
        if isinstance(colors, str | bytes | set | dict) or not hasattr(colors, "__len__"):
            raise TypeError(f'colors must be a list such as ["gold", "red"], not {reprlib.repr(colors)}')
        if not 2 <= len(colors) <= MAX_COLORS:
            raise ValueError(f"A gradient needs from 2 to {MAX_COLORS} colours, not {len(colors)}")
        object.__setattr__(self, "colors", tuple(parse_color("each of colors", each).css for each in colors))
        object.__setattr__(self, "angle", checks.number("angle", angle))
        object.__setattr__(self, "radial", checks.flag("radial", radial))

    def __repr__(self) -> str:
        angle = "" if self.angle == 90 else f", angle={self.angle!r}".removesuffix(".0")
        return f"Gradient({list(self.colors)}{angle}{', radial=True' * self.radial})"


PaintLike: TypeAlias = ColorLike | Gradient


def read_paint(name: str, value: Any) -> Color | Gradient:
    return value if isinstance(value, Gradient) else parse_color(name, value)


def colors_of(paint: Color | Gradient) -> list[Color]:
    return [parse_color("color", each) for each in paint.colors] if isinstance(paint, Gradient) else [paint]


def densest(paint: Color | Gradient) -> Color:
    """The first of its most opaque colours, which decides whether it is solid."""
    return max(colors_of(paint), key=lambda color: color.alpha)


def ramp_over(gradient: Gradient, outlines: Iterable[shapely.Geometry]) -> Ramp:
    """It ends on the outlines, and not on the box round them, so that a disc shows all of the colours too."""
    points = shapely.get_coordinates(list(outlines))
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    centre, (x, y), stops = complex(*middle), (points - middle).T, stops_of(gradient)
    if gradient.radial:
        return Ramp(stops, centre, centre, (0, float(np.hypot(x, y).max())), "pad", IDENTITY, False)
    way = complex(*Vec2.from_polar(1, gradient.angle))
    along = x * way.real + y * way.imag
    start, end = (centre + way * float(reach) for reach in (along.min(), along.max()))
    return Ramp(stops, start, end, None, "pad", IDENTITY, False)


@functools.lru_cache(maxsize=256)
def stops_of(gradient: Gradient) -> tuple[Stop, ...]:
    """Each lies on a whole percent, to which lottie-web would round it."""
    colors = colors_of(gradient)
    places = np.linspace(0, 100, len(colors)).round()
    stops = []
    for (first, last), (start, end) in zip(
        itertools.pairwise(colors), itertools.pairwise(places), strict=True
    ):
        percents = np.unique(np.linspace(start, end, _STEPS + 1).round())
        mixes = _mixes(first, last, ((percents - start) / (end - start)).tolist())
        stops += [Stop(at / 100, color, 1) for at, color in zip(percents.tolist(), mixes, strict=True)]
    return tuple(dict.fromkeys(stops))


def _mixes(first: Color, last: Color, places: Iterable[float]) -> Iterator[Color]:
    """In Oklch, which keeps the middle as vivid and as light as the ends.

    A colour counts by its opacity, so "transparent" does not darken its neighbour. Its hue also counts by its
    chroma, so the trace of a tint in a near white leads no detour through other hues.
    """
    import coloraide

    ends = (coloraide.Color(color.hex).convert("oklch").coords(nans=False) for color in (first, last))
    (light0, chroma0, hue0), (light1, chroma1, hue1) = ends
    turn = (hue1 - hue0 + 180) % 360 - 180
    for place in places:
        alpha = first.alpha + (last.alpha - first.alpha) * place
        share = last.alpha * place / alpha if alpha else float(last.alpha > 0)
        chroma = chroma0 + (chroma1 - chroma0) * share
        hue = hue0 + turn * (chroma1 * share / chroma if chroma > _NO_CHROMA else 0)
        mix = coloraide.Color("oklch", [light0 + (light1 - light0) * share, chroma, hue])
        red, green, blue = (round(255 * each) for each in mix.convert("srgb").clip().coords())
        yield Color(red, green, blue, round(alpha))
