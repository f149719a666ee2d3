"""XAML's geometries, from path text or from elements."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import shapely
from fontTools.misc.bezierTools import calcCubicBounds, calcQuadraticBounds
from numpy.typing import NDArray

from jounce._art.picture import IDENTITY
from jounce._art.xaml.node import LARGEST, Node, Point
from jounce._art.xaml.transforms import read_transform
from jounce._base.errors import ArtError
from jounce._geometry import affine, outlines, paths
from jounce._geometry.affine import Bounds, Matrix
from jounce._geometry.paths import Segment

Chain: TypeAlias = NDArray[np.complex128]

MAX_COMBINED_POINTS = 50_000  # In each of the two geometries, with curves as short lines.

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


@dataclass(frozen=True)
class Geometry:
    """`filled` and `stroked` differ where a figure has IsFilled, or a segment IsStroked, turned off."""

    filled: Sequence[Segment]
    stroked: Sequence[Segment]
    rule: str = "evenodd"
    box: Bounds | None = None  # Set for an upright rectangle or ellipse, which needs no measuring.

    @classmethod
    def of(cls, segments: Sequence[Segment], rule: str = "evenodd") -> Geometry:
        return cls(segments, segments, rule)

    @classmethod
    def rounded(cls, box: Bounds, radii: Point = (0, 0)) -> Geometry:
        segments = rounded_box(box, [radii] * 4)
        return cls(segments, segments, box=box)

    def __bool__(self) -> bool:
        return bool(self.filled or self.stroked)

    @functools.cached_property
    def bounds(self) -> Bounds:
        """The tight box round the curves, which their control points may lie outside."""
        if self.box:
            return self.box
        boxes: list[Bounds] = []
        here = (0.0, 0.0)
        for command, points in self.filled if self.filled is self.stroked else [*self.filled, *self.stroked]:
            pairs = [(point.real, point.imag) for point in points]
            if command in "QC":
                boxes.append((calcCubicBounds if command == "C" else calcQuadraticBounds)(here, *pairs))
            elif pairs:
                boxes.append((*pairs[0], *pairs[0]))
            here = pairs[-1] if pairs else here
        return affine.enclose(boxes or [(0, 0, 0, 0)])

    @functools.cached_property
    def chains(self) -> list[tuple[Chain, bool]]:
        """Each stroked figure that has a length: its points, no two alike in a row, and whether it closes."""
        tolerance = outlines.curve_tolerance(affine.extent(self.bounds))
        chains = []
        for points, closed in paths.flatten(self.stroked, tolerance):
            chain = points[:, 0] + 1j * points[:, 1]
            chain = np.append(chain, chain[0]) if closed else chain
            chain = chain[np.append(True, abs(np.diff(chain)) > tolerance / 1000)]
            chain = chain[np.append(True, np.diff(chain) != 0)]  # Steps that were dropped may lead back.
            if len(chain) > 1:
                chains.append((chain, closed))
        return chains

    def mapped(self, matrix: Matrix) -> Geometry:
        if matrix == IDENTITY:
            return self
        along_x, along_y, shift = (complex(*matrix[i : i + 2]) for i in (0, 2, 4))

        def move(segments: Sequence[Segment]) -> list[Segment]:
            return [
                (command, tuple(p.real * along_x + p.imag * along_y + shift for p in points))
                for command, points in segments
            ]

        filled = move(self.filled)
        return Geometry(filled, filled if self.stroked is self.filled else move(self.stroked), self.rule)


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


def rounded_box(bounds: Bounds, radii: Sequence[Point]) -> list[Segment]:
    """A clockwise box, with radii for its corners from the top left. The largest radii make an ellipse."""
    left, top, right, bottom = bounds
    corners = (complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom))
    segments: list[Segment] = []
    for corner, heading, (x, y) in zip(corners, (-1j, 1, 1j, -1), radii, strict=True):
        x, y = (min(abs(x), (right - left) / 2), min(abs(y), (bottom - top) / 2)) if x and y else (0, 0)
        before, after = (complex(way.real * x, way.imag * y) for way in (heading, heading * 1j))
        if not segments or abs(segments[-1][1][-1] - (corner - before)) > 1e-9:
            segments.append(("L" if segments else "M", (corner - before,)))
        segments += paths.arc(corner - before, corner + after, (x, y), 0, False, True)
    return [*segments, ("Z", ())]


def _parse(owner: Node, data: str) -> Geometry:
    known = owner.document.geometries
    if data not in known:
        rule, start = paths.split_fill_rule(data)
        try:
            known[data] = Geometry.of(paths.parse_path(data, start), rule or "evenodd")
        except ArtError as error:
            raise owner.error(f"cannot be drawn. {str(error).removesuffix('.')}") from None
    return known[data]


def _untransformed(node: Node) -> Geometry:
    if node.content:
        parsed = _parse(node, node.content)
        return Geometry.of(parsed.filled, fill_rule(node)) if node.has("FillRule") else parsed
    radii = node.number("RadiusX"), node.number("RadiusY")
    match node.kind:
        case "LineGeometry":
            return Geometry.of(polyline([node.point("StartPoint"), node.point("EndPoint")], closed=False))
        case "RectangleGeometry":
            box = node.rectangle("Rect")
            return Geometry.rounded(box, radii) if box else Geometry.of([])
        case "EllipseGeometry":
            (x, y), (rx, ry) = node.point("Center"), map(abs, radii)
            return Geometry.rounded((x - rx, y - ry, x + rx, y + ry), radii)
        case "PathGeometry":
            text = node.value("Figures")
            if isinstance(text, Node) and text.content:
                text = text.content
            if isinstance(text, str):
                return Geometry.of(_parse(node, text).filled, fill_rule(node))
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
    return Geometry(filled, filled if filled == stroked else stroked, fill_rule(node))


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
    for node in figure.items("Segments"):
        segments = _segments(node, whole[-1][1][-1])
        whole += segments
        stroked += segments if node.flag("IsStroked", True) else [("M", whole[-1][1][-1:])]
    if figure.flag("IsClosed"):
        stroked.append(("Z", ()) if stroked == whole else ("L", (start,)))
        whole.append(("Z", ()))
    return Geometry(whole if figure.flag("IsFilled", True) else [], stroked)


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
