"""Picks the reader for each kind of element and drawing."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from jounce._art.picture import IDENTITY
from jounce._art.xaml.drawn import Drawn, group, moved
from jounce._art.xaml.geometry import read_geometry
from jounce._art.xaml.grid import Grid
from jounce._art.xaml.layout import ENDLESS, Box, size_of, visibility_of
from jounce._art.xaml.node import LARGEST, Node
from jounce._art.xaml.painting import finish, named, paint
from jounce._art.xaml.panels import Canvas, Dock, Frame, Scaler, Scroller, Viewbox
from jounce._art.xaml.pens import read_pen
from jounce._art.xaml.shapes import Figure, Filler
from jounce._art.xaml.transforms import read_transform, stretch_scales
from jounce._art.xaml.vocabulary import CONTENT
from jounce._geometry import affine

DRAWINGS = ("DrawingImage", "DrawingGroup", "GeometryDrawing", "ImageDrawing")


class _Image(Scaler):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._drawn = read_content(node, "Source")
        if self._drawn:
            self.content_size = size_of(self._drawn.bounds)

    def content(self) -> Drawn | None:
        drawn = self._drawn
        return drawn and moved(drawn, affine.translation(-drawn.bounds[0], -drawn.bounds[1]))


_HOLDERS: dict[str, Callable[[Node, Sequence[Box]], Box]] = {
    "Canvas": Canvas,
    "Grid": Grid,
    "StackPanel": Dock,
    "DockPanel": Dock,
    "Viewbox": Viewbox,
    "ScrollViewer": Scroller,
    **dict.fromkeys(("Border", "Window", "Page", "UserControl", "ContentControl"), Frame),
}
_LEAVES: dict[str, Callable[[Node], Box]] = {
    **dict.fromkeys(("Path", "Line", "Polyline", "Polygon"), Figure),
    **dict.fromkeys(("Rectangle", "Ellipse"), Filler),
    "Image": _Image,
}
ELEMENTS = frozenset([*_HOLDERS, *_LEAVES])


def box_of(node: Node, outer_flow: str = "LeftToRight") -> Box:
    """The element, ready to be measured. `outer_flow` is its parent's FlowDirection."""
    if visibility_of(node) == "Collapsed":
        return Box(node)
    if node.kind not in ELEMENTS:
        node.skip(str(node))
        return Box(node)
    inherited = "LeftToRight" if node.kind == "Image" else outer_flow
    flow = node.choice("FlowDirection", ("LeftToRight", "RightToLeft"), inherited)
    if node.kind in _LEAVES:
        box = _LEAVES[node.kind](node)
    else:
        box = _HOLDERS[node.kind](node, [box_of(child, flow) for child in _children(node)])
    box.is_mirrored = flow != outer_flow
    return box


def _children(holder: Node) -> list[Node]:
    name = CONTENT[holder.kind]
    if name == "Content" and isinstance(text := holder.value(name), str):
        holder.skip(f"the text {text[:40]!r} of {holder}")
        return []
    return holder.items(name)


def read_content(owner: Node, name: str) -> Drawn | None:
    """The drawing or element in a property, at its natural size."""
    value = owner.value(name)
    if isinstance(value, str):
        owner.skip(f"the bitmap {value[:80]!r} of {owner}")
        return None
    if value is None or value.kind not in ELEMENTS:
        return draw(value) if value else None
    box = box_of(value)
    return box.place((0, 0, *box.measure(ENDLESS)))


def draw(node: Node) -> Drawn | None:
    """A drawing, which has no layout. Its bounds count the transparent parts that icons use as a frame."""
    drawn = _draw(node)
    return drawn and Drawn(drawn.element, _tight_bounds(node, IDENTITY) or drawn.bounds)


def _draw(node: Node) -> Drawn | None:
    match node.kind:
        case "DrawingImage":
            drawn = read_content(node, "Drawing")
        case "ImageDrawing":
            drawn, box = read_content(node, "ImageSource"), node.rectangle("Rect")
            drawn = moved(drawn, _fit(drawn.bounds, box)) if drawn and box else None
        case "GeometryDrawing":
            fill, pen = node.value("Brush", missing="Black"), read_pen(node.object("Pen"))
            drawn = paint(node, read_geometry(node, "Geometry"), fill, pen)
        case "DrawingGroup":
            drawn = finish(group([_draw(child) for child in node.items("Children")]), node, "ClipGeometry")
            drawn = drawn and moved(drawn, read_transform(node, "Transform"))
        case _:
            node.skip(str(node))
            return None
    return drawn and named(drawn, node)


def _tight_bounds(node: Node, matrix: affine.Matrix) -> affine.Bounds | None:
    """WPF measures a drawing's curves after all transforms, so that a turned disc is no wider."""
    match node.kind:
        case "ImageDrawing":
            box = node.rectangle("Rect")
            return box and affine.map_bounds(matrix, box)
        case "GeometryDrawing":
            geometry, pen = read_geometry(node, "Geometry"), read_pen(node.object("Pen"))
            if not geometry or not (pen or node.value("Brush", missing="Black")):
                return None
            if pen is None:
                return geometry.mapped(matrix).bounds
            upright = affine.map_bounds(matrix, pen.bounds(geometry))
            if not (matrix[1] or matrix[2]):
                return upright
            widened = pen._replace(width=pen.width * affine.magnification(matrix))
            return affine.overlap(upright, widened.bounds(geometry.mapped(matrix)))
        case "DrawingGroup":
            matrix = affine.multiply(matrix, read_transform(node, "Transform"))
            if not all(abs(cell) <= LARGEST for cell in matrix):
                raise node.error(f"scales or moves by more than {LARGEST:g}")
            boxes = [_tight_bounds(child, matrix) for child in node.items("Children")]
            if node.value("ClipGeometry") is not None:
                clip = read_geometry(node, "ClipGeometry").mapped(matrix).bounds
                boxes = [box and affine.overlap(box, clip) for box in boxes]
            return affine.enclose(filter(None, boxes)) if any(boxes) else None
    return None


def _fit(content: affine.Bounds, box: affine.Bounds) -> affine.Matrix:
    x, y = stretch_scales("Fill", size_of(content), size_of(box))
    return x, 0, 0, y, box[0] - x * content[0], box[1] - y * content[1]
