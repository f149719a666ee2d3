"""SVG's fills, strokes and gradients as Lottie's."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping, Sequence

import numpy as np

from jounce._art.markup import Element
from jounce._art.picture import Matrix
from jounce._art.svg.layout import Place
from jounce._art.svg.values import LOCAL_URL, SVG, UnknownValue, kind, length, linked, transform
from jounce._base.color import Color, parse_color
from jounce._geometry import affine, paths
from jounce._geometry.paths import Segment
from jounce._output.vector.lottie.shapes import Json, Piece, Space, fixed, mapped, painted, pair, rgb, solid

_CAPS = {"butt": 1, "round": 2, "square": 3}
_JOINS = {"miter": 1, "round": 2, "bevel": 3}


class Inexpressible(UnknownValue):
    """Lottie has no such thing. The message names it."""


def fraction(text: str) -> float:
    return min(1, max(0, length(text, 1)))


def own_box(segments: Sequence[Segment]) -> Matrix:
    """From the unit square to the box round a path."""
    tolerance = max(affine.extent(paths.control_bounds(segments)), 1e-9) / 1e4
    points = np.concatenate([subpath.points for subpath in paths.flatten(segments, tolerance)])
    (left, top), (width, height) = points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist()
    return width, 0, 0, height, left, top


def paint_piece(
    role: str, segments: Sequence[Segment], place: Place, ids: Mapping[str, Element]
) -> Piece | None:
    """A path's "fill" or "stroke", if it has one."""
    value = place.style.get(role, "black" if role == "fill" else "none")
    if value == "none" or (role == "stroke" and not place.stroke_width):
        return None
    opacity = fraction(place.style.get(f"{role}-opacity", "1"))
    space, plain = (Space(), "fl") if role == "fill" else (Space.of(place.matrix), "st")
    if (address := LOCAL_URL.match(value)) is None:
        paint = solid(plain, _color(value, place.style.get("color", "black")), opacity)
    elif address[1] not in ids:
        raise Inexpressible("a missing paint")
    else:
        gradient = _Gradient(list(linked(ids[address[1]], ids)), segments, place)
        if role == "fill" and gradient.is_radial:
            space = Space.of(affine.multiply(place.matrix, gradient.matrix))
        paint = {"ty": f"g{plain[0]}", "o": fixed(round(100 * opacity, 2)), **gradient.json(space)}
    if role == "fill":
        rule = 2 if place.style.get("fill-rule") == "evenodd" else 1
        return painted(segments, place.matrix, space, paint | {"r": rule})
    return painted(segments, place.matrix, space, paint | _pen(place), 2 * place.stroke_width)


def _pen(place: Place) -> Json:
    style, zoom = place.style, affine.magnification(place.matrix)
    pen: Json = {
        "w": fixed(round(place.stroke_width * zoom, 4)),
        "lc": _CAPS.get(style.get("stroke-linecap", ""), 1),
        "lj": _JOINS.get(style.get("stroke-linejoin", ""), 1),
        "ml": max(1, length(style.get("stroke-miterlimit", "4"), 0)),
    }
    if (pattern := style.get("stroke-dasharray", "none")) == "none":
        return pen
    words = pattern.replace(",", " ").split()
    words = [*words * (1 + len(words) % 2), style.get("stroke-dashoffset", "0")]
    *dashes, offset = (length(word, place.diagonal, place.font_size) * zoom for word in words)
    if sum(dashes) > 0 and min(dashes) >= 0:
        names = "dg" * (len(dashes) // 2) + "o"
        pen["d"] = [
            {"n": name, "nm": f"{name}{number}", "v": fixed(round(value, 4))}
            for number, (name, value) in enumerate(zip(names, [*dashes, offset % sum(dashes)], strict=True))
        ]
    return pen


def _color(value: str, current: str) -> Color:
    try:
        return parse_color("color", current if value.lower() == "currentcolor" else value)
    except ValueError:
        raise Inexpressible("an unusual colour") from None


class _Gradient:
    """`chain` is the gradient and its templates."""

    def __init__(self, chain: list[Element], segments: Sequence[Segment], place: Place) -> None:
        if not kind(chain[0]).endswith("Gradient"):
            raise Inexpressible("a pattern")
        self.is_radial = kind(chain[0]) == "radialGradient"
        self._values = {name: value for element in reversed(chain) for name, value in element.items()}
        self._stops = next(filter(None, (element.findall(f"{SVG}stop") for element in chain)), [])
        self._place = place
        if self._values.get("spreadMethod", "pad") != "pad":
            raise Inexpressible("a repeating gradient")
        self.matrix = transform(self._values.get("gradientTransform", ""))
        if self._values.get("gradientUnits") != "userSpaceOnUse":
            self.matrix = affine.multiply(own_box(segments), self.matrix)
            self._place = place._replace(viewport=(1, 1))

    def json(self, space: Space) -> Json:
        matrix = space.local(affine.multiply(self._place.matrix, self.matrix))
        a, b, c, d, _, _ = matrix
        if abs(a * d - b * c) < 1e-18 or not self._stops:
            raise Inexpressible("an empty gradient")
        return (self._circle(matrix) if self.is_radial else self._axis(matrix)) | {"g": self._ramp()}

    def _axis(self, matrix: Matrix) -> Json:
        """A skewed linear gradient is still one, along the normal of its skewed lines of equal colour."""
        start, end = self._point("x1", "y1", "0", "0"), self._point("x2", "y2", "100%", "0")
        if start == end:
            raise Inexpressible("an empty gradient")
        origin = mapped(matrix, start)
        normal = (mapped(matrix, start + 1j * (end - start)) - origin) * 1j
        reach = ((mapped(matrix, end) - origin) / normal).real
        return {"t": 1, "s": fixed(pair(origin)), "e": fixed(pair(origin + reach * normal))}

    def _circle(self, matrix: Matrix) -> Json:
        center = self._point("cx", "cy", "50%", "50%")
        focus = self._point("fx", "fy", self._values.get("cx", "50%"), self._values.get("cy", "50%"))
        radius = length(self._values.get("r", "50%"), self._place.diagonal, self._place.font_size)
        has_ring = length(self._values.get("fr", "0"), 1, 1) > 0
        if radius <= 0 or has_ring or abs(focus - center) > radius or Space.of(matrix) != Space():
            raise Inexpressible("an unusual radial gradient")
        start = mapped(matrix, center)
        return {
            "t": 2,
            "s": fixed(pair(start)),
            "e": fixed(pair(start + radius * affine.magnification(matrix))),
            "h": fixed(round(min(99, 100 * abs(focus - center) / radius), 2)),
            "a": fixed(round(math.degrees(cmath.phase(mapped(matrix, focus) - start)), 2)),
        }

    def _point(self, x: str, y: str, default_x: str, default_y: str) -> complex:
        (width, height), size = self._place.viewport, self._place.font_size
        return complex(
            length(self._values.get(x, default_x), width, size),
            length(self._values.get(y, default_y), height, size),
        )

    def _ramp(self) -> Json:
        stops, offset = [], 0.0
        for stop in self._stops:
            offset = max(offset, round(fraction(stop.get("offset", "0")), 4))
            current = next(filter(None, (e.get("color") for e in (stop, *stop.iterancestors()))), "black")
            color = _color(stop.get("stop-color", "black"), current)
            stops.append(
                (offset, rgb(color), round(color.opacity * fraction(stop.get("stop-opacity", "1")), 3))
            )
        stops = [(0.0, *stops[0][1:])] * (stops[0][0] > 0) + stops + [(1.0, *stops[-1][1:])] * (offset < 1)
        numbers = [number for at, channels, _ in stops for number in (at, *channels)]
        if any(alpha < 1 for _, _, alpha in stops):
            numbers += [number for at, _, alpha in stops for number in (at, alpha)]
        return {"p": len(stops), "k": fixed(numbers)}
