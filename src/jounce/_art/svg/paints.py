"""What SVG's fill and stroke properties mean."""

from __future__ import annotations

from collections.abc import Mapping

from jounce._art.markup import Element
from jounce._art.picture import Paint, Pen, Primitive, Ramp, Shape, Stop, Unresolved
from jounce._art.svg.layout import Place
from jounce._art.svg.values import LOCAL_URL, SVG, UnknownValue, fraction, kind, length, linked, transform
from jounce._base.color import Color, parse_color


def painted_shape(data: str | Primitive, place: Place, ids: Mapping[str, Element]) -> Shape:
    fill, fill_opacity = _paint("fill", place, ids)
    stroke, stroke_opacity = _paint("stroke", place, ids)
    pen: Pen | Unresolved
    width = 1.0
    try:
        width = place.stroke_width
        pen = _pen(place)
    except UnknownValue:
        pen = Unresolved()
    rule = place.style.get("fill-rule", "nonzero")
    is_fill_on_top = "stroke" in place.style.get("paint-order", "").split("fill")[0]
    return Shape(
        data, fill, rule, stroke, width, pen, fill_opacity, stroke_opacity, is_fill_on_top, place.matrix
    )


def _paint(role: str, place: Place, ids: Mapping[str, Element]) -> tuple[Paint | None, float]:
    """The "fill" or "stroke", and its opacity."""
    value = place.style.get(role, "black" if role == "fill" else "none")
    if value == "none" or not place.is_visible:
        return None, 1
    try:
        opacity = fraction(place.style.get(f"{role}-opacity", "1"))
        if (address := LOCAL_URL.match(value)) is None:
            return svg_color(value, place.style.get("color", "black")), opacity
        if address[1] not in ids:
            raise UnknownValue(value, "a missing paint")
        return _gradient(list(linked(ids[address[1]], ids)), place), opacity
    except UnknownValue as error:
        return error.unresolved, 1


def _pen(place: Place) -> Pen:
    style = place.style
    limit = max(1, length(style.get("stroke-miterlimit", "4"), 0))
    pen = Pen(style.get("stroke-linecap", "butt"), style.get("stroke-linejoin", "miter"), limit)
    if (pattern := style.get("stroke-dasharray", "none")) == "none":
        return pen
    words = pattern.replace(",", " ").split()
    words = [*words * (1 + len(words) % 2), style.get("stroke-dashoffset", "0")]
    *dashes, offset = (length(word, place.diagonal, place.font_size) for word in words)
    return pen._replace(dashes=tuple(dashes), dash_offset=offset)


def svg_color(value: str, current: str) -> Color:
    try:
        return parse_color("color", current if value.lower() == "currentcolor" else value)
    except ValueError:
        raise UnknownValue(value, "an unusual colour") from None


def _gradient(chain: list[Element], place: Place) -> Ramp:
    """`chain` is the gradient and its templates."""
    if not kind(chain[0]).endswith("Gradient"):
        raise UnknownValue(kind(chain[0]), "a pattern")
    values = {name: value for element in reversed(chain) for name, value in element.items()}
    if is_relative := values.get("gradientUnits") != "userSpaceOnUse":
        place = place._replace(viewport=(1, 1))

    def point(x: str, y: str, default_x: str, default_y: str) -> complex:
        (width, height), size = place.viewport, place.font_size
        return complex(
            length(values.get(x, default_x), width, size), length(values.get(y, default_y), height, size)
        )

    if kind(chain[0]) == "radialGradient":
        start = point("fx", "fy", values.get("cx", "50%"), values.get("cy", "50%"))
        end = point("cx", "cy", "50%", "50%")
        inner, outer = values.get("fr", "0"), values.get("r", "50%")
        radii = length(inner, place.diagonal, place.font_size), length(outer, place.diagonal, place.font_size)
    else:
        start, end, radii = point("x1", "y1", "0", "0"), point("x2", "y2", "100%", "0"), None
    stops, offset = [], 0.0
    for stop in next(filter(None, (element.findall(f"{SVG}stop") for element in chain)), []):
        offset = max(offset, fraction(stop.get("offset", "0")))
        current = next(filter(None, (each.get("color") for each in (stop, *stop.iterancestors()))), "black")
        color = svg_color(stop.get("stop-color", "black"), current)
        stops.append(Stop(offset, color, fraction(stop.get("stop-opacity", "1"))))
    matrix = transform(values.get("gradientTransform", ""))
    return Ramp(tuple(stops), start, end, radii, values.get("spreadMethod", "pad"), matrix, is_relative)
