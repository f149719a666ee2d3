"""XAML's geometries, from path text or from elements."""

from __future__ import annotations

import cmath
from collections.abc import Sequence

import shapely

from jounce._art.xaml.figures import Geometry, Point
from jounce._art.xaml.node import LARGEST, Node
from jounce._art.xaml.transforms import read_transform
from jounce._base.errors import ArtError
from jounce._geometry import affine, outlines, paths
from jounce._geometry.paths import Segment

MAX_COMBINED_POINTS = 50_000  # In each of the two geometries, with curves as short lines.

_SLIGHT_TURN = 0.05  # In radians. Every kind of join looks the same below it.
_COMBINATIONS = {
    "Union": shapely.union,
    "Intersect": shapely.intersection,
    "Xor": shapely.symmetric_difference,
    "Exclude": shapely.difference,
}
# A segment's command, and the properties that hold its points.
_SEGMENTS = {
    "LineSegment": ("L", ("Point",)),
    "QuadraticBezierSegment": ("Q", ("Point1", "Point2")),
    "BezierSegment": ("C", ("Point1", "Point2", "Point3")),
}


def read_geometry(owner: Node, name: str) -> Geometry:
    """The geometry in a property, which is empty if there is none."""
    value = owner.value(name)
    return geometry_of(value) if isinstance(value, Node) else _parse(owner, value or "")


def geometry_of(node: Node) -> Geometry:
    known = node.document.geometries
    if node.element not in known:
        geometry = _untransformed(node).mapped(read_transform(node, "Transform"))
        if not max(map(abs, geometry.bounds)) <= LARGEST:
            raise node.error(f"reaches beyond ±{LARGEST:g}")
        known[node.element] = geometry
    return known[node.element]


def fill_rule(node: Node) -> str:
    return node.choice("FillRule", ("EvenOdd", "Nonzero")).lower()


def polyline(points: Sequence[Point], *, closed: bool) -> list[Segment]:
    lines: list[Segment] = [("L" if index else "M", (complex(*p),)) for index, p in enumerate(points)]
    return [*lines, ("Z", ())] if closed and lines else lines


def _parse(owner: Node, data: str) -> Geometry:
    known = owner.document.geometries
    if data not in known:
        rule, start = paths.split_fill_rule(data)
        try:
            known[data] = Geometry.of(paths.parse_path(data, start), rule or "evenodd")
        except ArtError as error:
            raise owner.error(f"cannot be drawn. {str(error).removesuffix('.')}") from None
    return known[data]


def _parse_with_rule(node: Node, data: str) -> Geometry:
    parsed = _parse(node, data)
    return Geometry.of(parsed.filled, fill_rule(node)) if node.has("FillRule") else parsed


def _untransformed(node: Node) -> Geometry:
    if node.content:
        return _parse_with_rule(node, node.content)
    radii = node.number("RadiusX"), node.number("RadiusY")
    match node.kind:
        case "LineGeometry":
            return Geometry.of(polyline([node.point("StartPoint"), node.point("EndPoint")], closed=False))
        case "RectangleGeometry":
            box = node.rectangle("Rect")
            return Geometry.rounded(box, radii) if box else Geometry.of([])
        case "EllipseGeometry":
            (x, y), (rx, ry) = node.point("Center"), map(abs, radii)
            return Geometry.ellipse((x - rx, y - ry, x + rx, y + ry))
        case "PathGeometry":
            text = node.value("Figures")
            if isinstance(text, Node) and text.content:
                text = text.content
            if isinstance(text, str):
                return _parse_with_rule(node, text)
            return _joined(node, [_figure(figure) for figure in node.items("Figures")])
        case "GeometryGroup":
            return _joined(node, [geometry_of(child) for child in node.items("Children")])
        case "CombinedGeometry":
            return _combined(node)
    node.skip(f"the geometry {node}")
    return Geometry.of([])


def _joined(node: Node, parts: Sequence[Geometry]) -> Geometry:
    if sum(max(len(part.filled), len(part.stroked)) for part in parts) > paths.MAX_NODES:
        raise node.error(f"has more than {paths.MAX_NODES:,} nodes. Simplify it")
    filled = [segment for part in parts for segment in part.filled]
    stroked = [segment for part in parts for segment in part.stroked]
    smoothed = any(part.has_smoothed_corner for part in parts)
    return Geometry(filled, filled if filled == stroked else stroked, fill_rule(node), None, smoothed)


def _combined(node: Node) -> Geometry:
    combine = _COMBINATIONS[node.choice("GeometryCombineMode", list(_COMBINATIONS))]
    areas = []
    for geometry in (read_geometry(node, "Geometry1"), read_geometry(node, "Geometry2")):
        subpaths = paths.flatten(geometry.filled, max(1e-9, affine.extent(geometry.bounds) / 20_000))
        if sum(len(subpath.points) for subpath in subpaths) > MAX_COMBINED_POINTS:
            raise node.error(f"combines a geometry of more than {MAX_COMBINED_POINTS:,} points. Simplify it")
        try:
            areas.append(outlines.fill_outline(subpaths, geometry.rule))
        except ArtError as error:
            raise node.error(f"cannot be drawn. {str(error).removesuffix('.')}") from None
    # Holes wind against their shells, so that the result also holds inside a Nonzero group.
    area = shapely.orient_polygons(outlines.repair(combine(areas[0], areas[1])))
    return Geometry.of(outlines.outline_segments(area))


def _figure(figure: Node) -> Geometry:
    start = complex(*figure.point("StartPoint"))
    whole: list[Segment] = [("M", (start,))]
    stroked = whole.copy()
    smoothed = False
    for node in figure.items("Segments"):
        segments = _segments(node, whole[-1][1][-1])
        if node.flag("IsSmoothJoin"):
            smoothed |= _has_corner(
                [start, *(point for _, points in whole[-2:] for point in points)], segments
            )
        whole += segments
        stroked += segments if node.flag("IsStroked", True) else [("M", whole[-1][1][-1:])]
    if figure.flag("IsClosed"):
        stroked.append(("Z", ()) if stroked == whole else ("L", (start,)))
        whole.append(("Z", ()))
    return Geometry(whole if figure.flag("IsFilled", True) else [], stroked, has_smoothed_corner=smoothed)


def _has_corner(before: Sequence[complex], segments: Sequence[Segment]) -> bool:
    """Whether the way turns anywhere at the start of any segment, having come through the points `before`."""
    last, here = before[-2:]
    for _, points in segments:
        turn = (points[0] - here) * (here - last).conjugate()
        if turn and abs(cmath.phase(turn)) > _SLIGHT_TURN:
            return True
        last, here = (here, *points)[-2:]
    return False


def _segments(node: Node, here: complex) -> list[Segment]:
    if node.kind == "ArcSegment":
        clockwise = node.choice("SweepDirection", ("Counterclockwise", "Clockwise")) == "Clockwise"
        end, angle = complex(*node.point("Point")), node.number("RotationAngle")
        return paths.arc(here, end, node.point("Size"), angle, node.flag("IsLargeArc"), clockwise)
    if node.kind.removeprefix("Poly") not in _SEGMENTS:
        node.skip(f"the segment {node}")
        return []
    command, names = _SEGMENTS[node.kind.removeprefix("Poly")]
    pairs = node.points("Points") if node.kind.startswith("Poly") else [node.point(name) for name in names]
    points, step = [complex(*pair) for pair in pairs], len(names)
    return [(command, tuple(points[i : i + step])) for i in range(0, len(points) - step + 1, step)]
