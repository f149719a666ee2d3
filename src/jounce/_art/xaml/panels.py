"""The elements that hold others."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from jounce._art.markup import Element
from jounce._art.xaml.drawn import SVG, Drawn, clipped, group, lies_within, moved, rectangle
from jounce._art.xaml.figures import Geometry, Point, rounded_box
from jounce._art.xaml.layout import ENDLESS, Box, aligned, alignments_of, expand, pair, shrink, size_of
from jounce._art.xaml.node import Node
from jounce._art.xaml.painting import paint
from jounce._art.xaml.transforms import STRETCHES, stretch_scales
from jounce._geometry import affine
from jounce._geometry.affine import Bounds

# What the standard template of each holder of one child shows. It takes no notice of the rest.
_SHOWN = {
    "Border": ("Background", "BorderThickness", "Padding", "CornerRadius"),
    "UserControl": ("Background", "BorderThickness", "Padding", "ContentAlignment"),
    "Window": ("Background", "BorderThickness"),
    "ScrollViewer": ("Background", "Padding"),
    "Page": ("Background",),
    "ContentControl": (),
}


class Panel(Box):
    """Draws its background, then its children by their ZIndex."""

    def __init__(self, node: Node, children: Sequence[Box]) -> None:
        super().__init__(node)
        self.children = children

    def slots(self, size: Point) -> Iterable[Bounds]:
        """Where each child goes."""
        raise NotImplementedError

    def draw_content(self, size: Point) -> tuple[Drawn | None, Point]:
        placed = sorted(zip(self.children, self.slots(size), strict=True), key=_z_index)
        background, drawn = self.background(size), [child.place(slot) for child, slot in placed]
        if background and len(drawn) == 1 and drawn[0] and self.node.kind != "Canvas":
            _mark_as_layer(drawn[0].element)
        return group([background, *drawn]), size

    def background(self, size: Point) -> Drawn | None:
        box = (0, 0, *size)
        brush = self.node.value("Background")
        if brush is None or min(size) <= 0 or self.node.element in self.node.document.around_picked:
            return None
        return paint(self.node, Geometry.rounded(box), brush, None, rectangle(box))


def _mark_as_layer(element: Element) -> None:
    """A window's one panel is no object, though the window's background keeps it from being a lone group."""
    if element.tag == f"{{{SVG}}}g":
        element.set("data-layer", "")
        if len(element) == 1:
            _mark_as_layer(element[0])


def _z_index(placed: tuple[Box, Bounds]) -> float:
    return placed[0].node.number("ZIndex")


class Canvas(Panel):
    clips_overflow = False

    def measure_content(self, room: Point) -> Point:
        for child in self.children:
            child.measure(ENDLESS)
        return 0, 0

    def slots(self, size: Point) -> Iterable[Bounds]:
        for child in self.children:
            width, height = child.wanted
            x = _offset(child.node, "Canvas.Left", "Canvas.Right", size[0] - width)
            y = _offset(child.node, "Canvas.Top", "Canvas.Bottom", size[1] - height)
            yield x, y, x + width, y + height


def _offset(node: Node, near: str, far: str, spare: float) -> float:
    return node.number(near, spare - node.number(far, spare))


class Dock(Panel):
    """A DockPanel; or a StackPanel, which is one with every child on one side and no end to its length."""

    def measure_content(self, room: Point) -> Point:
        used, wanted = [0.0, 0.0], [0.0, 0.0]
        for child in self.children:
            axis = self._side(child) % 2
            left = [max(0, space - taken) for space, taken in zip(room, used, strict=True)]
            if self.node.kind == "StackPanel":
                left[axis] = math.inf
            size = child.measure(pair(left))
            wanted[1 - axis] = max(wanted[1 - axis], used[1 - axis] + size[1 - axis])
            used[axis] += size[axis]
        return pair(map(max, used, wanted))

    def slots(self, size: Point) -> Iterable[Bounds]:
        free = [0, 0, *size]
        last_fills = self.node.kind == "DockPanel" and self.node.flag("LastChildFill", True)
        for child in self.children:
            slot = free.copy()
            if not (last_fills and child is self.children[-1]):
                side = self._side(child)
                free[side] += child.wanted[side % 2] * (1 if side < 2 else -1)
                slot[(side + 2) % 4] = free[side]
            yield slot[0], slot[1], slot[2], slot[3]

    def _side(self, child: Box) -> int:
        sides = ("Left", "Top", "Right", "Bottom")
        if self.node.kind == "StackPanel":
            return self.node.choice("Orientation", ("Vertical", "Horizontal")) == "Vertical"
        return sides.index(child.node.choice("DockPanel.Dock", sides))


class Frame(Panel):
    """A Border or a control: one child inside a border and padding."""

    def __init__(self, node: Node, children: Sequence[Box]) -> None:
        super().__init__(node, children)
        self._shown = _SHOWN[node.kind]
        self._border, padding = (
            node.sides(name) if name in self._shown else (0, 0, 0, 0)
            for name in ("BorderThickness", "Padding")
        )
        left, top, right, bottom = map(sum, zip(self._border, padding, strict=True))
        self._inset = left, top, right, bottom

    def measure_content(self, room: Point) -> Point:
        sizes = [child.measure(shrink(room, self._inset)) for child in self.children]
        return expand(pair(map(max, zip((0, 0), *sizes, strict=True))), self._inset)

    def slots(self, size: Point) -> Iterable[Bounds]:
        inner = _inside(size, self._inset)
        if "ContentAlignment" not in self._shown:
            return [inner] * len(self.children)
        alignments = alignments_of(self.node, "ContentAlignment")
        return [_aligned_slot(child.wanted, inner, alignments) for child in self.children]

    def background(self, size: Point) -> Drawn | None:
        node = self.node
        if "Background" not in self._shown:
            return None
        radii = (node.numbers("CornerRadius", 1, 4) * 4)[:4] if "CornerRadius" in self._shown else []
        if not any([*radii, *self._border]) or node.element in node.document.around_picked:
            return super().background(size)
        left, top, right, bottom = self._border
        beside = ((left, top), (right, top), (right, bottom), (left, bottom))

        def corners(share: float) -> list[Point]:
            """A corner's radius is that of the middle of the border."""
            return [
                (max(0, radius + share * x), max(0, radius + share * y)) if radius else (0, 0)
                for radius, (x, y) in zip(radii or [0] * 4, beside, strict=True)
            ]

        inner = rounded_box(_inside(size, self._border), corners(-0.5))
        ring = Geometry.of(rounded_box((0, 0, *size), corners(0.5)) + inner)
        edge = paint(node, ring, node.value("BorderBrush"), None) if any(self._border) else None
        return group([paint(node, Geometry.of(inner), node.value("Background"), None), edge])


class Scroller(Frame):
    """A ScrollViewer at its start, without its bars. The content has endless room where it can scroll."""

    def __init__(self, node: Node, children: Sequence[Box]) -> None:
        super().__init__(node, children)
        options = ("Disabled", "Auto", "Hidden", "Visible")
        self._bars = (
            node.choice("HorizontalScrollBarVisibility", options),
            node.choice("VerticalScrollBarVisibility", options, "Visible"),
        )
        self._extent: Point = (0, 0)

    def measure_content(self, room: Point) -> Point:
        self._extent = super().measure_content(
            pair(side if bar == "Disabled" else math.inf for side, bar in zip(room, self._bars, strict=True))
        )
        return pair(map(min, self._extent, room))

    def slots(self, size: Point) -> Iterable[Bounds]:
        return super().slots(pair(map(max, size, self._extent)))

    def draw_content(self, size: Point) -> tuple[Drawn | None, Point]:
        overflows = [whole > side for whole, side in zip(self._extent, size, strict=True)]
        if "Visible" in self._bars or ("Auto", True) in zip(self._bars, overflows, strict=True):
            self.node.skip(f"the scroll bars of {self.node}")
        drawn, _ = super().draw_content(size)
        if drawn and not lies_within(drawn, window := (0, 0, *size)):
            drawn = clipped(drawn, rectangle(window), window, self.node.document.define)
        return drawn, size


def _aligned_slot(wanted: Point, inner: Bounds, alignments: Sequence[str]) -> Bounds:
    room = size_of(inner)
    sides = zip(alignments, wanted, room, strict=True)
    width, height = size = pair(space if alignment == "Stretch" else own for alignment, own, space in sides)
    x, y = aligned(size, room, alignments)
    return inner[0] + x, inner[1] + y, inner[0] + x + width, inner[1] + y + height


def _inside(size: Point, sides: Bounds) -> Bounds:
    width, height = shrink(size, sides)
    return sides[0], sides[1], sides[0] + width, sides[1] + height


class Scaler(Box):
    """An element that scales its content as a picture, strokes and all."""

    content_size: Point = (0, 0)

    def content(self) -> Drawn | None:
        """The content at (0, 0), in its own size."""
        raise NotImplementedError

    def measure_content(self, room: Point) -> Point:
        x, y = self._scales(room)
        return x * self.content_size[0], y * self.content_size[1]

    def draw_content(self, size: Point) -> tuple[Drawn | None, Point]:
        drawn = self.content()
        return drawn and moved(drawn, affine.scaling(*self._scales(size))), Scaler.measure_content(self, size)

    def _scales(self, room: Point) -> Point:
        scales = stretch_scales(self.node.choice("Stretch", STRETCHES, "Uniform"), self.content_size, room)
        direction = self.node.choice("StretchDirection", ("Both", "UpOnly", "DownOnly"))
        return (
            scales
            if direction == "Both"
            else pair(map(max if direction == "UpOnly" else min, scales, (1, 1)))
        )


class Viewbox(Scaler):
    def __init__(self, node: Node, children: Sequence[Box]) -> None:
        super().__init__(node)
        if len(children) > 1:
            raise node.error("holds more than one element; put them in a Canvas")
        self._child = children[0] if children else None

    def measure_content(self, room: Point) -> Point:
        if self._child:
            self.content_size = self._child.measure(ENDLESS)
        return super().measure_content(room)

    def content(self) -> Drawn | None:
        return self._child.place((0, 0, *self.content_size)) if self._child else None
