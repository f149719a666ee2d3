"""Where an element lies on the page, and what it inherits there."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from jounce._art.markup import Element
from jounce._art.picture import Bounds, Matrix, Primitive, Shape
from jounce._art.svg.document import Document
from jounce._art.svg.values import (
    DRAWN,
    MARKERS,
    SHAPES,
    UnknownValue,
    fit_view,
    kind,
    length,
    numbers,
    references,
    transform,
    view_box,
)
from jounce._base.errors import ArtError
from jounce._geometry import affine, paths
from jounce._geometry.paths import Segment

_INHERITED = (
    "fill",
    "stroke",
    "marker-",
    "color",
    "visibility",
    "clip-rule",
    "paint-order",
    "letter-",
    "word-",
)
_ORIGINS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


class Place(NamedTuple):
    """The coordinates and inherited properties that hold at some point of the tree."""

    matrix: Matrix  # To the page's px.
    viewport: tuple[float, float]
    style: dict[str, str]
    font_size: float = 16

    @classmethod
    def around(cls, document: Document, element: Element) -> Place:
        """What the element's parent hands down."""
        place = cls(document.matrix, document.viewport, {})
        for ancestor in reversed(list(element.iterancestors())):
            place = place.enter(ancestor)
        return place

    def enter(self, element: Element) -> Place:
        """What holds for the element's own geometry and its children."""
        own = {k: v.strip() for k, v in element.items() if k.startswith(_INHERITED) and v != "inherit"}
        place = self._replace(style=self.style | own) if own else self
        with contextlib.suppress(UnknownValue):
            if size := element.get("font-size"):
                place = place._replace(font_size=length(size, self.font_size, self.font_size))
        with contextlib.suppress(UnknownValue):
            if steps := element.get("transform"):
                x, y = origin(element.get("transform-origin", "0 0"), place)
                place = place.moved(affine.translation(x, y), transform(steps), affine.translation(-x, -y))
            if kind(element) in ("use", "svg"):
                place = place.moved(affine.translation(place.size(element, "x"), place.size(element, "y")))
            if kind(element) in ("svg", "symbol"):
                width, height = (place.size(element, side, "100%") for side in ("width", "height"))
                box = view_box(element) or [0, 0, width, height]
                place = place.moved(fit_view(element, width, height))._replace(viewport=(box[2], box[3]))
        return place

    def moved(self, *steps: Matrix) -> Place:
        matrix = self.matrix
        for step in steps:
            matrix = affine.multiply(matrix, step)
        return self._replace(matrix=matrix)

    def size(self, element: Element, attribute: str, default: str = "0") -> float:
        """A length or coordinate, in user units."""
        whole = self.viewport[1 if "y" in attribute or attribute == "height" else 0]
        return length(
            element.get(attribute, default), self.diagonal if attribute == "r" else whole, self.font_size
        )

    @property
    def diagonal(self) -> float:
        return math.hypot(*self.viewport) / math.sqrt(2)

    @property
    def stroke_width(self) -> float:
        if self.style.get("stroke", "none") == "none":
            return 0
        return max(0, length(self.style.get("stroke-width", "1"), self.diagonal, self.font_size))

    @property
    def is_visible(self) -> bool:
        return self.style.get("visibility", "visible") == "visible"


def shown_children(element: Element) -> Iterator[Element]:
    if kind(element) in ("g", "svg", "symbol", "clipPath", "marker"):
        yield from (child for child in element if kind(child) in DRAWN and child.get("display") != "none")


def targets(document: Document, element: Element, *attributes: str) -> list[Element]:
    """What the element refers to in these attributes."""
    return [document.ids[to] for name, to in references(element) if name in attributes and to in document.ids]


def shape_data(element: Element, place: Place) -> str | Primitive:
    """The path of a basic shape in its own coordinates; empty if it draws nothing."""
    name = kind(element)
    if name == "path":
        return element.get("d", "")
    if name == "line":
        x1, y1, x2, y2 = (place.size(element, each) for each in ("x1", "y1", "x2", "y2"))
        return Primitive(name, [("M", (complex(x1, y1),)), ("L", (complex(x2, y2),))])
    if name in ("polygon", "polyline"):
        values = numbers(element.get("points", ""))
        corners = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        segments: list[Segment] = [("L" if index else "M", (each,)) for index, each in enumerate(corners)]
        return (
            Primitive(name, [*segments, ("Z", ())] if name == "polygon" else segments) if corners[1:] else ""
        )
    if name == "rect":
        x, y, width, height = (place.size(element, each) for each in ("x", "y", "width", "height"))
        rx, ry = _radii(element, place)
        radii = (min(rx, width / 2), min(ry, height / 2)) if min(rx, ry) > 0 else (0.0, 0.0)
        box = x, y, x + width, y + height
        return Primitive(name, paths.box_segments(box, radii)) if min(width, height) > 0 else ""
    x, y = place.size(element, "cx"), place.size(element, "cy")
    rx, ry = (place.size(element, "r"),) * 2 if name == "circle" else _radii(element, place)
    box = x - rx, y - ry, x + rx, y + ry
    return Primitive(name, paths.box_segments(box, (rx, ry)), (x, y, rx, ry)) if min(rx, ry) > 0 else ""


def estimate_bounds(document: Document, element: Element, around: Place) -> Bounds | None:
    """A box on the page that holds all that the element draws, often with room to spare."""
    place = around.enter(element)
    try:
        boxes = [estimate_bounds(document, child, place) for child in shown_children(element)]
        if kind(element) == "use":
            boxes += [
                _used_bounds(document, element, used, place) for used in targets(document, element, "href")
            ]
        elif local := _own_bounds(document, element, place):
            boxes.append(affine.map_bounds(place.matrix, local))
        found = [box for box in boxes if box]
        bounds = filtered_bounds(document, element, place, affine.enclose(found)) if found else None
    except (UnknownValue, ArtError):
        return document.page
    return bounds if bounds is None or np.isfinite(bounds).all() else document.page


def filtered_bounds(document: Document, element: Element, place: Place, bounds: Bounds) -> Bounds:
    """The bounds with the room that the element's filter may draw in."""
    if element.get("filter", "none") == "none":
        return bounds
    functions = re.sub(r"url\([^)]*\)|#\w+|(rgb|hsl)a?\([^)]*\)", "", element.get("filter", ""))
    boxes = [affine.grow(bounds, 4 * sum(map(abs, numbers(functions))) * affine.magnification(place.matrix))]
    for effect in targets(document, element, "filter"):
        region = (("x", "-10%"), ("y", "-10%"), ("width", "120%"), ("height", "120%"))
        if effect.get("filterUnits") == "userSpaceOnUse":
            x, y, width, height = (place.size(effect, *each) for each in region)
            boxes.append(affine.map_bounds(place.matrix, (x, y, x + width, y + height)))
        else:
            x, y, width, height = (length(effect.get(*each), 1) for each in region)
            boxes.append(
                affine.grow(bounds, 1.5 * max(-x, -y, x + width - 1, y + height - 1) * affine.extent(bounds))
            )
    return affine.enclose(boxes)


def _used_bounds(document: Document, use: Element, used: Element, place: Place) -> Bounds | None:
    if kind(used) not in ("symbol", "svg"):
        return estimate_bounds(document, used, place)
    width, height = (place.size(use, side, used.get(side, "100%")) for side in ("width", "height"))
    inner = place.moved(fit_view(used, width, height))
    boxes = [estimate_bounds(document, child, inner) for child in shown_children(used)]
    return affine.enclose(filter(None, boxes)) if any(boxes) else None


def _own_bounds(document: Document, element: Element, place: Place) -> Bounds | None:
    name = kind(element)
    if name == "image":
        x, y = place.size(element, "x"), place.size(element, "y")
        return x, y, x + place.size(element, "width", "auto"), y + place.size(element, "height", "auto")
    if name == "text":
        return _text_bounds(element, place)
    if name not in SHAPES or not (segments := Shape(shape_data(element, place), None).segments):
        return None
    is_mitred = place.style.get("stroke-linejoin", "miter").startswith("miter")
    mitre = length(place.style.get("stroke-miterlimit", "4"), 0) if is_mitred else 0
    reach = place.stroke_width / 2 * min(max(mitre, math.sqrt(2)), 20)
    for attribute in MARKERS:
        if (marker := document.ids.get(place.style.get(attribute, "")[5:-1])) is not None:
            reach = max(reach, _marker_reach(document, marker, place))
    return affine.grow(paths.control_bounds(segments), reach)


def _marker_reach(document: Document, marker: Element, place: Place) -> float:
    width, height = (place.size(marker, side, "3") for side in ("markerWidth", "markerHeight"))
    anchor = affine.translation(-place.size(marker, "refX"), -place.size(marker, "refY"))
    inner = Place(anchor, place.viewport, {}).enter(marker)
    boxes = filter(None, [estimate_bounds(document, child, inner) for child in shown_children(marker)])
    reach = 1.5 * max((abs(value) for box in boxes for value in box), default=0)
    unit = length(place.style.get("stroke-width", "1"), place.diagonal, place.font_size)
    unit = 1 if marker.get("markerUnits") == "userSpaceOnUse" else unit
    return reach * unit * affine.magnification(fit_view(marker, width, height))


def _text_bounds(text: Element, place: Place) -> Bounds:
    """No glyph is more than a few times as wide as the font's size, and few are wider than it."""
    xs: list[float] = []
    ys: list[float] = []
    size, shift = place.font_size, 0.0
    for span in text.iter():
        if kind(span) in ("textPath", "tref") or span.get("textLength"):
            raise UnknownValue(kind(span))
        size = max(size, length(span.get("font-size", "0"), size, size))
        x, y, dx, dy = (
            [length(each, whole, size) for each in span.get(name, "").replace(",", " ").split()]
            for name, whole in zip(("x", "y", "dx", "dy"), place.viewport * 2, strict=True)
        )
        xs, ys, shift = xs + x, ys + y, shift + sum(map(abs, dx + dy))
    spacing = sum(
        abs(n) for name in ("letter-spacing", "word-spacing") for n in numbers(place.style.get(name, ""))
    )
    run = len("".join(map(str, text.itertext()))) * (1.3 * size + spacing)
    upright = any(each.get("writing-mode", "")[:2] in ("tb", "ve") for each in (text, *text.iterancestors()))
    xs, ys, rise = xs or [0], ys or [0], run if upright else 0
    box = min(xs) - run, min(ys) - rise, max(xs) + run, max(ys) + rise
    return affine.grow(box, 2 * size + shift + 2 * place.stroke_width)


def origin(text: str, place: Place) -> tuple[float, float]:
    """The point that a `transform-origin` stands for."""
    x, y = [*text.split(), "center", "center"][:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    (width, height), size = place.viewport, place.font_size
    return length(_ORIGINS.get(x, x), width, size), length(_ORIGINS.get(y, y), height, size)


def _radii(element: Element, place: Place) -> tuple[float, float]:
    """Either radius stands in for a missing other."""
    rx, ry = (
        place.size(element, name) if element.get(name, "auto") != "auto" else None for name in ("rx", "ry")
    )
    if min(rx or 0, ry or 0) < 0:
        raise UnknownValue("radius")
    return (ry or 0) if rx is None else rx, (rx or 0) if ry is None else ry
