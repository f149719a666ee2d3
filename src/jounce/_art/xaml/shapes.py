"""XAML's six shapes. Stretching one moves its points, and keeps the width of its stroke."""

from __future__ import annotations

import math

from jounce._art.markup import Element
from jounce._art.xaml.drawn import Drawn, rectangle, svg
from jounce._art.xaml.figures import Geometry, Point
from jounce._art.xaml.geometry import fill_rule, polyline, read_geometry
from jounce._art.xaml.layout import Box, pair, size_of
from jounce._art.xaml.node import Node
from jounce._art.xaml.painting import paint
from jounce._art.xaml.pens import read_pen
from jounce._art.xaml.transforms import STRETCHES


class _Shape(Box):
    default_stretch: str

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.pen = read_pen(node)
        self.stroke = self.pen.width if self.pen else 0
        self.stretch = node.choice("Stretch", STRETCHES, self.default_stretch)

    def inside_stroke(self, size: Point) -> Point:
        return pair(max(0, side - self.stroke) for side in size)

    def painted(self, geometry: Geometry, shape: Element | None = None) -> Drawn | None:
        return paint(self.node, geometry, self.node.value("Fill", missing="Black"), self.pen, shape)


class Figure(_Shape):
    """A shape with coordinates of its own."""

    default_stretch = "None"

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        if node.kind == "Path":
            self._geometry = read_geometry(node, "Data")
        else:
            ends = [(node.number(f"X{end}"), node.number(f"Y{end}")) for end in "12"]
            points = ends if node.kind == "Line" else node.points("Points")
            self._geometry = Geometry.of(polyline(points, closed=node.kind == "Polygon"), fill_rule(node))

    def measure_content(self, room: Point) -> Point:
        if self.stretch != "None":
            return self._stretched(room)[1]
        _, _, right, bottom = self.pen.bounds(self._geometry) if self.pen else self._geometry.bounds
        return max(0, right), max(0, bottom)

    def draw_content(self, size: Point) -> tuple[Drawn | None, Point]:
        if self.stretch == "None":
            return self.painted(self._geometry), size
        (x, y), taken = self._stretched(size)
        left, top, _, _ = self._geometry.bounds
        matrix = (x, 0, 0, y, self.stroke / 2 - x * left, self.stroke / 2 - y * top)
        return self.painted(self._geometry.mapped(matrix)), taken

    def _stretched(self, room: Point) -> tuple[Point, Point]:
        """The scales that fit the geometry and its stroke into `room`, and the size that results."""
        width, height = natural = size_of(self._geometry.bounds)
        x, y = (
            space / side if side > 1e-9 and space < math.inf else 1
            for side, space in zip(natural, self.inside_stroke(room), strict=True)
        )
        if self.stretch != "Fill" and min(natural) > 1e-9:
            x = y = min(x, y) if self.stretch == "Uniform" else max(x, y)
        return (x, y), (x * width + self.stroke, y * height + self.stroke)


class Filler(_Shape):
    """A rectangle or ellipse, which fills its size, stroke included."""

    default_stretch = "Fill"

    def measure_content(self, room: Point) -> Point:
        sides = [side for side in room if side < math.inf]
        side = max(sides) if sides and self.stretch == "UniformToFill" else self.stroke
        return side, side

    def draw_content(self, size: Point) -> tuple[Drawn | None, Point]:
        width, height = self.inside_stroke(size)
        if self.stretch != "Fill":
            width = height = {"None": 0, "Uniform": min(width, height)}.get(self.stretch, max(width, height))
        inset = self.stroke / 2
        box = (inset, inset, inset + width, inset + height)
        shape: Element | None
        if self.node.kind == "Ellipse":
            rx, ry = width / 2, height / 2
            centre = {"cx": inset + rx, "cy": inset + ry}
            shape = svg("circle", r=rx, **centre) if rx == ry else svg("ellipse", rx=rx, ry=ry, **centre)
        else:
            rx, ry = abs(self.node.number("RadiusX")), abs(self.node.number("RadiusY"))
            shape = rectangle(box, rx=rx, ry=ry) if rx and ry else rectangle(box)
            if rx and ry and self.pen and self.pen.dashes:
                shape = None  # SVG's dashes start after the first corner, and XAML's before it.
        geometry = Geometry.rounded(box, (rx, ry))
        if min(width, height) > 0:
            return self.painted(geometry, shape), size
        return self.painted(geometry) if self.pen else None, size  # SVG strokes no shape that lacks an area.
