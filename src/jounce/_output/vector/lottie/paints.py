"""A shape's fill and stroke as Lottie's."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from jounce._art.picture import Matrix, Paint, Pen, Primitive, Ramp, Shape, Stop, Unresolved
from jounce._base.color import Color
from jounce._geometry import affine, outlines, paths
from jounce._geometry.affine import map_point
from jounce._geometry.paths import Segment
from jounce._output.areas import Inexpressible, ramp_matrix, stroke_area
from jounce._output.vector.lottie.shapes import (
    ROUND,
    Json,
    Piece,
    Space,
    fixed,
    pair,
    path_items,
    rgb,
    solid,
)

_CAPS = {"butt": 1, "round": 2, "square": 3}
_JOINS = {"miter": 1, "round": 2, "bevel": 3}
_LONGEST_MITRE = 20  # In half widths of the stroke, as far as a drawing's own bounds allow for one.


def shape_pieces(shape: Shape, around: Matrix) -> list[Piece]:
    if len(shape.segments) < 2:
        return []
    matrix, segments, pieces = affine.multiply(around, shape.matrix), shape.from_first_dash, []
    if shape.fill:
        space, paint = painted("fl", shape.fill, shape.fill_opacity, segments, matrix)
        pieces.append(
            _piece(segments, matrix, space, paint | {"r": 2 if shape.fill_rule == "evenodd" else 1}, 0)
        )
    if shape.stroke and shape.stroke_width and _is_stretched_apart(shape):
        pieces += shape_pieces(_stroke_as_fill(shape, affine.magnification(matrix)), around)
    elif shape.stroke and shape.stroke_width:
        space, paint = painted("st", shape.stroke, shape.stroke_opacity, segments, matrix)
        paint |= _pen(shape, affine.magnification(matrix))
        pieces.append(_piece(segments, matrix, space, paint, _reach(shape)))
    return pieces[::-1] if shape.is_fill_on_top else pieces


def _piece(segments: Sequence[Segment], matrix: Matrix, space: Space, paint: Json, reach: float) -> Piece:
    """A path with one fill or stroke, which is given in `space`. A stroke adds `reach` to the bounds."""
    items = [*path_items(segments, space.local(matrix)), paint]
    bounds = affine.map_bounds(matrix, affine.grow(paths.control_bounds(segments), reach))
    return Piece(space.group(items), bounds)


def _reach(shape: Shape) -> float:
    """How far a stroke may stick out from its path. A composition cuts off what lies beyond."""
    if not isinstance(shape.pen, Pen):
        return shape.stroke_width / 2
    mitre = shape.pen.mitre_limit if shape.pen.join.startswith("miter") else 0
    return shape.stroke_width / 2 * min(max(mitre, math.sqrt(2)), _LONGEST_MITRE)


def _is_stretched_apart(shape: Shape) -> bool:
    """Whether a round pen draws an oval gradient. A group can only stretch both alike."""
    ramp = shape.stroke
    return not shape.pen and isinstance(ramp, Ramp) and bool(ramp.radii) and Space.of(ramp.matrix) != Space()


def _stroke_as_fill(shape: Shape, zoom: float) -> Shape:
    tolerance = outlines.curve_tolerance(affine.extent(shape.bounds), zoom)
    area, _ = stroke_area(shape, tolerance)
    return Shape(Primitive("polygon", outlines.outline_segments(area)), shape.stroke, "evenodd")


def _pen(shape: Shape, zoom: float) -> Json:
    pen, width = shape.pen, {"w": fixed(round(shape.stroke_width * zoom, 4))}
    if pen is None:
        return ROUND | width
    if isinstance(pen, Unresolved):
        raise Inexpressible(pen.what)
    json: Json = width | {"lc": _CAPS.get(pen.cap, 1), "lj": _JOINS.get(pen.join, 1), "ml": pen.mitre_limit}
    dashes = [dash * zoom for dash in pen.dashes]
    if sum(dashes) > 0 and min(dashes) >= 0:
        names, offset = "dg" * (len(dashes) // 2) + "o", pen.dash_offset * zoom % sum(dashes)
        json["d"] = [
            {"n": name, "nm": f"{name}{number}", "v": fixed(round(value, 4))}
            for number, (name, value) in enumerate(zip(names, [*dashes, offset], strict=True))
        ]
    return json


def painted(
    kind: str, paint: Paint, opacity: float, segments: Sequence[Segment], matrix: Matrix
) -> tuple[Space, Json]:
    """`kind` is "fl" for a fill and "st" for a stroke."""
    space = Space() if kind == "fl" else Space.of(matrix)
    if isinstance(paint, Unresolved):
        raise Inexpressible(paint.what)
    if isinstance(paint, Color):
        return space, solid(kind, paint, opacity)
    if paint.spread != "pad":
        raise Inexpressible("a repeating gradient")
    matrix = affine.multiply(matrix, ramp_matrix(paint, segments))
    if kind == "fl" and paint.radii:
        space = Space.of(matrix)
    a, b, c, d, _, _ = local = space.local(matrix)
    if abs(a * d - b * c) < 1e-18 or not paint.stops or (paint.start == paint.end and not paint.radii):
        raise Inexpressible("an empty gradient")
    course = _circle(paint, *paint.radii, local) if paint.radii else _axis(paint.start, paint.end, local)
    return space, {
        "ty": f"g{kind[0]}",
        "o": fixed(round(100 * opacity, 2)),
        **course,
        "g": _ramp(paint.stops),
    }


def _axis(start: complex, end: complex, matrix: Matrix) -> Json:
    """A skewed linear gradient is still one, along the normal of its skewed lines of equal colour."""
    origin = map_point(matrix, start)
    normal = (map_point(matrix, start + 1j * (end - start)) - origin) * 1j
    reach = ((map_point(matrix, end) - origin) / normal).real
    return {"t": 1, "s": fixed(pair(origin)), "e": fixed(pair(origin + reach * normal))}


def _circle(gradient: Ramp, inner: float, radius: float, matrix: Matrix) -> Json:
    focus, center = gradient.start, gradient.end
    if radius <= 0 or inner > 0 or abs(focus - center) > radius or Space.of(matrix) != Space():
        raise Inexpressible("an unusual radial gradient")
    start = map_point(matrix, center)
    return {
        "t": 2,
        "s": fixed(pair(start)),
        "e": fixed(pair(start + radius * affine.magnification(matrix))),
        "h": fixed(round(min(99, 100 * abs(focus - center) / radius), 2)),
        "a": fixed(round(math.degrees(cmath.phase(map_point(matrix, focus) - start)), 2)),
    }


def _ramp(given: Sequence[Stop]) -> Json:
    stops = [(round(at, 4), rgb(color), round(color.opacity * opacity, 3)) for at, color, opacity in given]
    first, last = stops[0], stops[-1]
    stops = [(0.0, *first[1:])] * (first[0] > 0) + stops + [(1.0, *last[1:])] * (last[0] < 1)
    numbers = [number for at, channels, _ in stops for number in (at, *channels)]
    if any(alpha < 1 for _, _, alpha in stops):
        numbers += [number for at, _, alpha in stops for number in (at, alpha)]
    return {"p": len(stops), "k": fixed(numbers)}
