"""Fills, strokes, clips and effects, which shapes and drawings share."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence

from jounce._art.markup import Element
from jounce._art.xaml.brushes import Paint, faded, is_single_tile, opacity_of, read_paint, single_tile
from jounce._art.xaml.colors import read_color
from jounce._art.xaml.drawn import Drawn, clipped, group, rectangle, region, svg, with_attribute
from jounce._art.xaml.figures import Geometry
from jounce._art.xaml.geometry import read_geometry
from jounce._art.xaml.node import Node
from jounce._art.xaml.pens import Pen
from jounce._art.xaml.syntax import name_of
from jounce._base.color import Color
from jounce._geometry import affine, paths
from jounce._geometry.paths import Segment

_RADIUS_PER_DEVIATION = 3  # A blur's radius in XAML, over the standard deviation of its Gaussian.


def paint(
    owner: Node, geometry: Geometry, fill: str | Node | None, pen: Pen | None, shape: Element | None = None
) -> Drawn | None:
    """A geometry, filled and stroked. `shape` is the same as a plainer SVG element, such as a circle."""
    if not geometry:
        return None
    box = geometry.bounds

    def element(segments: Sequence[Segment], **attributes: str | float) -> Element:
        if shape is None or segments is not geometry.filled:
            data = paths.write_path(segments, affine.extent(box) / 10)
            return svg("path", d=data, **attributes)
        result = copy.copy(shape)
        result.attrib.update(svg("g", **attributes).attrib)
        return result

    parts: list[Drawn | None] = []
    inside: dict[str, str | float] = {}
    if isinstance(fill, Node) and is_single_tile(fill):
        tile = single_tile(fill, box)
        parts.append(
            tile
            and clipped(tile, element(geometry.filled, clip_rule=geometry.rule), box, owner.document.define)
        )
    elif fill is not None and geometry.filled:
        inside = {**read_paint(owner, fill, box).attributes("fill"), "fill_rule": geometry.rule}
    if inside and (pen is None or geometry.stroked is not geometry.filled):
        parts.append(Drawn(element(geometry.filled, **inside), box))
        inside = {}
    if pen and geometry.stroked:
        for part in pen.approximated(geometry):
            owner.skip(f"{part} of {owner}")
        reach = pen.bounds(geometry)
        ink = read_paint(owner, pen.brush, reach)
        attributes = (
            (inside or Paint().attributes("fill")) | ink.attributes("stroke") | pen.attributes(geometry)
        )
        parts.append(Drawn(element(geometry.stroked, **attributes), reach))
        if caps := pen.caps(geometry):
            parts.append(Drawn(element(caps, **ink.attributes("fill")), reach))
    return parts[0] if len(parts) == 1 else group(parts)


def finish(drawn: Drawn | None, node: Node, clip: str) -> Drawn | None:
    """Apply the node's opacity mask, opacity and effect, then the clip in its property `clip`."""
    if drawn is None:
        return None
    if brush := node.value("OpacityMask"):
        window = affine.grow(drawn.bounds, 1)
        cover = rectangle(window, **read_paint(node, brush, drawn.bounds).attributes("fill"))
        mask = svg("mask", cover, maskUnits="userSpaceOnUse", mask_type="alpha", **region(window))
        drawn = with_attribute(drawn, "mask", node.document.define(mask))
    drawn = faded(drawn, node)
    if effect := node.object("Effect") or node.object("BitmapEffect"):
        drawn = _with_effect(drawn, effect)
    return drawn if node.value(clip) is None else _clip_to(drawn, read_geometry(node, clip), node)


def named(drawn: Drawn, node: Node) -> Drawn:
    """Give the element the node's name, on a new group if it has a name already."""
    name = name_of(node.element)
    if not name:
        return drawn
    element = svg("g", drawn.element) if drawn.element.get("id") else drawn.element
    element.set("id", name)
    return Drawn(element, drawn.bounds)


def _clip_to(drawn: Drawn, area: Geometry, node: Node) -> Drawn | None:
    data = paths.write_path(area.filled, affine.extent(area.bounds) / 10)
    return clipped(drawn, svg("path", d=data, clip_rule=area.rule), area.bounds, node.document.define)


def _with_effect(drawn: Drawn, effect: Node) -> Drawn:
    if effect.kind == "BlurEffect":
        reach = max(0, effect.number("Radius", 5))
        step = svg("feGaussianBlur", stdDeviation=reach / _RADIUS_PER_DEVIATION)
    elif effect.kind == "DropShadowEffect":
        radius, depth = (max(0, effect.number(name, 5)) for name in ("BlurRadius", "ShadowDepth"))
        # Anticlockwise, unlike XAML's other angles.
        direction = math.radians(effect.number("Direction", 315))
        reach = radius + depth
        step = svg(
            "feDropShadow",
            dx=depth * math.cos(direction),
            dy=-depth * math.sin(direction),
            stdDeviation=radius / _RADIUS_PER_DEVIATION,
            flood_color=read_color(effect, "Color", Color(0, 0, 0)).hex,
            flood_opacity=opacity_of(effect),
        )
    else:
        effect.skip(f"the effect {effect}")
        return drawn
    bounds = affine.grow(drawn.bounds, reach + 1)
    definition = svg(
        "filter", step, filterUnits="userSpaceOnUse", color_interpolation_filters="sRGB", **region(bounds)
    )
    return with_attribute(Drawn(drawn.element, bounds), "filter", effect.document.define(definition))
