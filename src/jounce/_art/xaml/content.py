"""Picks the reader for each kind of element and drawing."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from jounce._art.xaml.drawn import Drawn, group, moved
from jounce._art.xaml.geometry import read_geometry
from jounce._art.xaml.grid import Grid
from jounce._art.xaml.layout import ENDLESS, Box, size_of
from jounce._art.xaml.node import Node
from jounce._art.xaml.painting import finish, named, paint
from jounce._art.xaml.panels import Canvas, Dock, Frame, Scaler, Viewbox
from jounce._art.xaml.pens import read_pen
from jounce._art.xaml.shapes import Figure, Filler
from jounce._art.xaml.transforms import read_transform, stretch_scales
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


# Each holder's class, and the property that has its children.
_HOLDERS: dict[str, tuple[Callable[[Node, Sequence[Box]], Box], str]] = {
    "Canvas": (Canvas, "Children"),
    "Grid": (Grid, "Children"),
    "StackPanel": (Dock, "Children"),
    "DockPanel": (Dock, "Children"),
    "Viewbox": (Viewbox, "Child"),
    "Border": (Frame, "Child"),
    **dict.fromkeys(("Window", "Page", "UserControl", "ContentControl", "ScrollViewer"), (Frame, "Content")),
}
_LEAVES: dict[str, Callable[[Node], Box]] = {
    **dict.fromkeys(("Path", "Line", "Polyline", "Polygon"), Figure),
    **dict.fromkeys(("Rectangle", "Ellipse"), Filler),
    "Image": _Image,
}
ELEMENTS = frozenset([*_HOLDERS, *_LEAVES])


def box_of(node: Node, kind: str | None = None) -> Box:
    """The element, ready to be measured. `kind` reads it as another kind than its own."""
    kind = kind or node.kind
    if kind not in ELEMENTS:
        if not node.document.is_beside_picked(node.element):
            node.skip(str(node))
        return Box(node)
    for unread in ("Triggers", "Template", "Projection"):
        if node.has(unread):
            node.skip(f"the {unread} of {node}")
    if kind in _LEAVES:
        return _LEAVES[kind](node)
    holder, name = _HOLDERS[kind]
    if isinstance(text := node.value(name) if name == "Content" else None, str):
        node.skip(f"the text {text[:40]!r} of {node}")
        return holder(node, [])
    return holder(node, [box_of(child) for child in node.items(name)])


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
            drawn = finish(group([draw(child) for child in node.items("Children")]), node, "ClipGeometry")
            drawn = drawn and moved(drawn, read_transform(node, "Transform"))
        case _:
            node.skip(str(node))
            return None
    return drawn and named(drawn, node)


def _fit(content: affine.Bounds, box: affine.Bounds) -> affine.Matrix:
    x, y = stretch_scales("Fill", size_of(content), size_of(box))
    return x, 0, 0, y, box[0] - x * content[0], box[1] - y * content[1]
