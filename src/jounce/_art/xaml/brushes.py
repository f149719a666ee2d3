"""Brushes as SVG paint. A brush depends on the box round what it paints."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from jounce._art.markup import Element
from jounce._art.xaml.colors import color_of, read_color
from jounce._art.xaml.drawn import Drawn, clipped, lies_within, moved, rectangle, svg, with_attribute
from jounce._art.xaml.figures import Point
from jounce._art.xaml.node import Node
from jounce._art.xaml.transforms import STRETCHES, about, in_order, read_transform, stretch_scales
from jounce._geometry import affine
from jounce._geometry.affine import Bounds, Matrix, scaling, translation

TILE_BRUSHES = {"DrawingBrush": "Drawing", "VisualBrush": "Visual", "ImageBrush": "ImageSource"}

_UNITS = ("RelativeToBoundingBox", "Absolute")
_TILE_MODES = ("None", "Tile", "FlipX", "FlipY", "FlipXY")
_SHARES = {"Center": 0.5, "Left": 0, "Top": 0, "Right": 1, "Bottom": 1}


class Paint(NamedTuple):
    """The value of SVG's `fill` or `stroke`, and its opacity."""

    value: str = "none"
    opacity: float = 1

    def attributes(self, name: str) -> dict[str, str | float]:
        return (
            {name: self.value} if self.opacity == 1 else {name: self.value, f"{name}_opacity": self.opacity}
        )


def read_paint(owner: Node, brush: str | Node | None, box: Bounds) -> Paint:
    if brush is None:
        return Paint()
    if isinstance(brush, str) or brush.content or brush.kind == "Color":
        color = color_of(owner, brush)
        return Paint(color.hex, color.opacity * (1 if isinstance(brush, str) else opacity_of(brush)))
    if brush.kind == "SolidColorBrush":
        color = read_color(brush, "Color")
        return Paint(color.hex, color.opacity * opacity_of(brush))
    if brush.kind in ("LinearGradientBrush", "RadialGradientBrush"):
        server = _gradient(brush, box)
    elif brush.kind in TILE_BRUSHES:
        server = _pattern(brush, box)
    else:
        brush.skip(f"the brush {brush}")
        server = None
    return Paint() if server is None else Paint(brush.document.define(server), opacity_of(brush))


def opacity_of(node: Node) -> float:
    return min(1, max(0, node.number("Opacity", 1)))


def faded(drawn: Drawn, node: Node) -> Drawn:
    opacity = opacity_of(node)
    return drawn if opacity == 1 else with_attribute(drawn, "opacity", f"{opacity:.6g}")


def is_single_tile(brush: Node) -> bool:
    return brush.kind in TILE_BRUSHES and brush.choice("TileMode", _TILE_MODES) == "None"


def single_tile(brush: Node, box: Bounds) -> Drawn | None:
    """What a brush that does not repeat paints. As shapes it stays sharp, where a pattern is resampled."""
    tile = _tile(brush, box)
    return tile and faded(moved(tile, _brush_transform(brush, box)), brush)


def brush_content(brush: Node) -> Drawn | None:
    """The drawing or element that a tile brush paints with."""
    return brush.document.read_content(brush, TILE_BRUSHES[brush.kind])


def _from_unit_square(box: Bounds) -> Matrix:
    left, top, right, bottom = box
    return max(right - left, 1e-9), 0, 0, max(bottom - top, 1e-9), left, top


def _brush_transform(brush: Node, box: Bounds) -> Matrix:
    absolute = read_transform(brush, "Transform")
    if not brush.has("RelativeTransform"):
        return absolute
    width, _, _, height, left, top = outward = _from_unit_square(box)
    inward = in_order(translation(-left, -top), scaling(1 / width, 1 / height))
    return in_order(inward, read_transform(brush, "RelativeTransform"), outward, absolute)


def _gradient(brush: Node, box: Bounds) -> Element | None:
    stops = _stops(brush)
    if not stops:
        return None
    relative = brush.choice("MappingMode", _UNITS) != "Absolute"
    width, _, _, height, left, top = _from_unit_square(box if relative else (0, 0, 1, 1))

    def place(name: str, default: Point) -> Point:
        x, y = brush.point(name, default)
        return left + x * width, top + y * height

    matrix = _brush_transform(brush, box)
    if brush.kind == "LinearGradientBrush":
        # Unlike SVG's, the bands stay square to the gradient's line in a box that is not square.
        (x1, y1), (x2, y2) = place("StartPoint", (0, 0)), place("EndPoint", (1, 1))
        gradient = svg("linearGradient", *stops, x1=x1, y1=y1, x2=x2, y2=y2)
    else:
        (x, y), (focus_x, focus_y) = place("Center", (0.5, 0.5)), place("GradientOrigin", (0.5, 0.5))
        rx = max(1e-6, abs(brush.number("RadiusX", 0.5)) * width)
        squash = max(1e-6, abs(brush.number("RadiusY", 0.5)) * height) / rx
        gradient = svg("radialGradient", *stops, cx=x, cy=y, r=rx, fx=focus_x, fy=y + (focus_y - y) / squash)
        matrix = in_order(about((x, y), scaling(1, squash)), matrix)
    gradient.set("gradientUnits", "userSpaceOnUse")
    gradient.set("gradientTransform", affine.matrix_text(matrix))
    gradient.set("spreadMethod", brush.choice("SpreadMethod", ("Pad", "Reflect", "Repeat")).lower())
    return gradient


def _stops(brush: Node) -> list[Element]:
    """XAML's stops come in any order and may lie outside 0 to 1; SVG's may not."""
    read = (
        (stop.number("Offset"), tuple(read_color(stop, "Color"))) for stop in brush.items("GradientStops")
    )
    stops = sorted(read, key=lambda stop: stop[0])
    if not stops:
        return []
    offsets, colors = zip(*stops, strict=True)

    def at(end: float) -> tuple[float, tuple[int, ...]]:
        return end, tuple(round(np.interp(end, offsets, channel)) for channel in zip(*colors, strict=True))

    inside = [stop for stop in stops if 0 <= stop[0] <= 1]
    return [
        svg("stop", offset=offset, stop_color=f"#{bytes(color[:3]).hex()}", stop_opacity=color[3] / 255)
        for offset, color in [at(0)] * (offsets[0] < 0) + inside + [at(1)] * (offsets[-1] > 1)
    ]


def tile_window(brush: Node, name: str, box: Bounds) -> Bounds:
    """The brush's Viewbox or Viewport, which may be given as a share of `box`."""
    window = brush.rectangle(name) or (0, 0, 1, 1)
    if brush.choice(f"{name}Units", _UNITS) == "Absolute":
        return window
    return affine.map_bounds(_from_unit_square(box), window)


def _tile(brush: Node, box: Bounds) -> Drawn | None:
    """The brush's content, with its Viewbox fitted into the Viewport."""
    content = brush_content(brush)
    if content is None:
        return None
    width, _, _, height, left, top = _from_unit_square(tile_window(brush, "Viewbox", content.bounds))
    port = tile_window(brush, "Viewport", box)
    room = port[2] - port[0], port[3] - port[1]
    x, y = stretch_scales(brush.choice("Stretch", STRETCHES, "Fill"), (width, height), room)
    across = _SHARES[brush.choice("AlignmentX", ("Center", "Left", "Right"))] * (room[0] - x * width)
    down = _SHARES[brush.choice("AlignmentY", ("Center", "Top", "Bottom"))] * (room[1] - y * height)
    fitted = moved(content, (x, 0, 0, y, port[0] + across - x * left, port[1] + down - y * top))
    if lies_within(fitted, port):
        return fitted
    return clipped(fitted, rectangle(port), port, brush.document.define)


def _pattern(brush: Node, box: Bounds) -> Element | None:
    tile = _tile(brush, box)
    if tile is None:
        return None
    left, top, right, bottom = port = tile_window(brush, "Viewport", box)
    mode = brush.choice("TileMode", _TILE_MODES)
    columns, rows = (1, -1) if "X" in mode else (1,), (1, -1) if "Y" in mode else (1,)
    width, height = (right - left) * len(columns), (bottom - top) * len(rows)
    if mode == "None":  # A period so long that no second tile reaches the box.
        whole = affine.enclose([box, port])
        width = height = math.dist(whole[:2], whole[2:]) + 2
    reference = brush.document.define(svg("g", tile.element)).removeprefix("url(").removesuffix(")")
    mirrors = (
        in_order(about((right, bottom), scaling(x, y)), translation(-left, -top))
        for x in columns
        for y in rows
    )
    return svg(
        "pattern",
        *(svg("use", href=reference, transform=affine.matrix_text(mirror)) for mirror in mirrors),
        x=left,
        y=top,
        width=width,
        height=height,
        patternUnits="userSpaceOnUse",
        patternTransform=affine.matrix_text(_brush_transform(brush, box)),
    )
