"""Art from a few numbers, from points or from path data."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import shapely

from jounce._art.art import Art, art_of
from jounce._art.artwork import Artwork, Tracer
from jounce._art.gradient import Gradient, PaintLike, densest, ramp_over, read_paint
from jounce._art.picture import Picture, Shape
from jounce._art.repaint import RampPainter
from jounce._base import checks
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._base.vec2 import Pair
from jounce._core import elementary
from jounce._geometry import affine, outlines, paths, strokes
from jounce._geometry.outlines import Outline
from jounce._geometry.paths import Segment

DEFAULT_FILL = "#3d85f0"


def solid_paints(fill: float, stroke: float) -> tuple[bool, bool]:
    """Which of a fill and a stroke with these opacities are solid."""
    highest = max(fill, stroke)
    threshold = 0.5 if highest >= 0.5 else highest / 2
    return fill >= threshold, stroke >= threshold


class Style(NamedTuple):
    """Art is made in `flat` colours. Its gradients come afterwards, since they depend on its outline."""

    fill: Color | Gradient | None
    stroke: Color | Gradient | None
    stroke_width: float

    @classmethod
    def read(cls, fill: PaintLike | None, stroke: PaintLike | None, stroke_width: float) -> Style:
        width = checks.number("stroke_width", stroke_width, low=0)
        inside = None if fill is None else read_paint("fill", fill)
        edge = None if stroke is None else read_paint("stroke", stroke)
        if not width:
            edge = None
        if not any(paint and densest(paint).alpha for paint in (inside, edge)):
            raise ArtError("The art is invisible: give it a fill or a stroke that is not transparent.")
        return cls(inside, edge, width if edge else 0)

    @property
    def flat(self) -> tuple[Color | None, Color | None]:
        """The fill and the stroke, with a colour in place of a gradient."""
        return densest(self.fill) if self.fill else None, densest(self.stroke) if self.stroke else None

    @property
    def solid(self) -> tuple[bool, float]:
        """Whether the fill is solid, and the width of the stroke if that is."""
        filled, stroked = solid_paints(*(color.opacity if color else 0 for color in self.flat))
        return filled, self.stroke_width if stroked else 0

    def picture(self, segments: Sequence[Segment], fill_rule: str) -> Picture:
        bounds, (fill, stroke) = paths.control_bounds(segments), self.flat
        shape = Shape(
            paths.write_path(segments, affine.extent(bounds)), fill, fill_rule, stroke, self.stroke_width
        )
        return Picture((shape,), affine.grow(bounds, self.stroke_width / 2))

    def painter(self, whole: Sequence[Artwork]) -> Callable[[Artwork], Artwork]:
        """What gives any of these artworks its slice of the gradients, which span them all."""
        fill, stroke = (
            ramp_over(paint, (each.outline for each in whole)) if isinstance(paint, Gradient) else None
            for paint in (self.fill, self.stroke)
        )
        return RampPainter(fill, stroke).artwork if fill or stroke else lambda artwork: artwork

    def finish(self, artwork: Artwork) -> Art:
        return art_of(self.painter([artwork])(artwork))


def circle(
    radius: float,
    *,
    fill: PaintLike | None = DEFAULT_FILL,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
) -> Art:
    """A disc centred on (0, 0). It collides as a true circle; with `fill=None` and a stroke it is a ring."""
    diameter = 2 * checks.positive("radius", radius, high=checks.LIMIT / 2)
    return ellipse((diameter, diameter), fill=fill, stroke=stroke, stroke_width=stroke_width)


def ellipse(
    size: Pair,
    *,
    fill: PaintLike | None = DEFAULT_FILL,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
) -> Art:
    """An ellipse of this width and height, centred on (0, 0)."""
    rx, ry = checks.size("size", size) / 2
    style = Style.read(fill, stroke, stroke_width)
    segments = paths.box_segments((-rx, -ry, rx, ry), (rx, ry))
    return style.finish(
        _artwork(style.picture(segments, "nonzero"), partial(ellipse_outline, rx, ry, *style.solid))
    )


def rectangle(
    size: Pair,
    *,
    corner_radius: float = 0,
    fill: PaintLike | None = DEFAULT_FILL,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
) -> Art:
    """A rectangle centred on (0, 0). `corner_radius` stops at half the shorter side."""
    x, y = checks.size("size", size) / 2
    radius = min(checks.number("corner_radius", corner_radius, low=0), x, y)
    if radius == x == y:
        return circle(radius, fill=fill, stroke=stroke, stroke_width=stroke_width)
    segments = paths.box_segments((-x, -y, x, y), (radius, radius))
    return _path_art(segments, "nonzero", Style.read(fill, stroke, stroke_width))


def polygon(
    points: Iterable[Pair] | shapely.Polygon | shapely.MultiPolygon,
    *,
    fill: PaintLike | None = DEFAULT_FILL,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
) -> Art:
    """The shape with these corners, in either order and concave or not; or a shapely polygon."""
    style = Style.read(fill, stroke, stroke_width)
    if isinstance(points, shapely.Polygon | shapely.MultiPolygon):
        _corners(shapely.get_coordinates(points))
        return _path_art(outlines.outline_segments(outlines.repair(points)), "evenodd", style)
    return _path_art(paths.ring_segments(_corners(points)), "nonzero", style)


def path(
    data: str,
    *,
    fill_rule: str = "nonzero",
    fill: PaintLike | None = DEFAULT_FILL,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
) -> Art:
    """The shape that SVG or XAML path data describes, where it is drawn.

    `fill_rule` is "nonzero" or "evenodd"; XAML's prefix F0 or F1 overrides it. For an open line, such as a
    track, give `fill=None` and a `stroke`. Strokes have round caps and joins.
    """
    rule = checks.choice("fill_rule", fill_rule, ("nonzero", "evenodd"))
    prefix, start = paths.split_fill_rule(checks.instance("data", data, str))
    segments = paths.parse_path(data, start)
    if not segments:
        raise ArtError("The path data is empty.")
    return _path_art(segments, prefix or rule, Style.read(fill, stroke, stroke_width))


def _path_art(segments: Sequence[Segment], fill_rule: str, style: Style) -> Art:
    return style.finish(path_artwork(segments, fill_rule, style))


def path_artwork(segments: Sequence[Segment], fill_rule: str, style: Style) -> Artwork:
    return _artwork(
        style.picture(segments, fill_rule), partial(path_outline, segments, fill_rule, *style.solid)
    )


def path_outline(
    segments: Sequence[Segment], rule: str, filled: bool, stroke_width: float, zoom: float
) -> Outline:
    tolerance = outlines.curve_tolerance(affine.extent(paths.control_bounds(segments)) + stroke_width, zoom)
    return _painted(paths.flatten(segments, tolerance), rule, filled, stroke_width, tolerance)


def _painted(
    subpaths: list[paths.Subpath], rule: str, filled: bool, width: float, tolerance: float
) -> Outline:
    areas = [outlines.fill_outline(subpaths, rule)] if filled else []
    if width:
        areas.append(strokes.stroke_outline(subpaths, width, tolerance))
    return outlines.unite(areas)


def ellipse_outline(rx: float, ry: float, filled: bool, stroke_width: float, zoom: float) -> Outline:
    reach = max(rx, ry) + stroke_width / 2
    tolerance = outlines.curve_tolerance(2 * reach, zoom)
    count = max(48, math.ceil(math.pi / 4 * math.sqrt(2 * reach / tolerance)))
    quarter = np.array([complex(*elementary.cos_sin(t)) for t in np.arange(count) * (math.pi / 2 / count)])
    turn = np.concatenate([quarter, quarter * 1j, -quarter, quarter * -1j])
    unit = np.column_stack([turn.real, turn.imag])
    if rx != ry:
        return _painted([paths.Subpath(unit * (rx, ry), True)], "nonzero", filled, stroke_width, tolerance)
    hole = rx - stroke_width / 2
    return shapely.Polygon(unit * reach, [] if filled or hole <= 0 else [unit * hole])


def _artwork(picture: Picture, tracer: Tracer) -> Artwork:
    outline = tracer(1)
    if outline.is_empty or outline.area < 1e-12 * outline.length**2:
        raise ArtError(
            "The shape has no area: its points lie on one line. Give it a stroke to make it solid."
        )
    return Artwork(picture, outline, tracer=tracer)


def _corners(points: Any) -> paths.Points:
    if isinstance(points, str | bytes) or not isinstance(points, Iterable):
        raise TypeError(f"points must be pairs of numbers or a shapely polygon, not {reprlib.repr(points)}")
    corners: list[Pair] = []
    for point in points:
        corners.append(checks.pair("each point", point))
        if len(corners) > paths.MAX_NODES:
            raise ArtError(f"The polygon has more than {paths.MAX_NODES:,} points. Simplify it.")
    if len(corners) < 3:
        raise ArtError(f"The shape has no area: a polygon needs 3 points or more, not {len(corners)}.")
    return np.array(corners)
