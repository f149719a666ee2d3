"""The layout that every element shares: size, margin, alignment, clipping and transforms.

As in WPF it takes two passes. `measure` asks how much room an element wants, and `place` gives it a slot.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

from jounce._art.xaml.drawn import Drawn, clipped, moved, rectangle
from jounce._art.xaml.figures import Point
from jounce._art.xaml.node import Node
from jounce._art.xaml.painting import finish, named
from jounce._art.xaml.transforms import about, in_order, read_transform
from jounce._geometry import affine
from jounce._geometry.affine import Bounds

ENDLESS = (math.inf, math.inf)

_ALIGNMENTS = (
    ("HorizontalAlignment", ("Stretch", "Left", "Center", "Right")),
    ("VerticalAlignment", ("Stretch", "Top", "Center", "Bottom")),
)
_SHARES = {"Left": 0, "Top": 0, "Center": 0.5, "Stretch": 0.5, "Right": 1, "Bottom": 1}
_SLACK = 1e-6  # In px: an overflow that is only rounding clips nothing.


class Box:
    """An element that takes up its stated size and draws nothing. Each kind that draws is a subclass."""

    clips_overflow = True

    def __init__(self, node: Node) -> None:
        self.node = node
        self.wanted: Point = (0, 0)  # With the margin, once it is measured.
        self._natural: Point = (0, 0)
        self._visibility = node.choice("Visibility", ("Visible", "Hidden", "Collapsed"))
        self._margin = node.sides("Margin")
        self._lows, self._highs = zip(size_range(node, "Width"), size_range(node, "Height"), strict=True)
        self._turn = read_transform(node, "LayoutTransform")

    def measure_content(self, room: Point) -> Point:
        """The size that the content wants."""
        return 0, 0

    def draw_content(self, size: Point) -> tuple[Drawn | None, Point]:
        """The content laid out in `size`, and the size that it took."""
        return None, size

    def measure(self, room: Point) -> Point:
        if self._visibility != "Collapsed":
            inner = self._unturned(shrink(room, self._margin))
            content = self.measure_content(pair(map(max, self._lows, map(min, inner, self._highs))))
            self._natural = pair(map(max, content, self._lows))
            outer = expand(size_of(self._turned(pair(map(min, self._natural, self._highs)))), self._margin)
            self.wanted = pair(map(min, outer, room))
        return self.wanted

    def place(self, slot: Bounds) -> Drawn | None:
        node = self.node
        if self._visibility != "Visible" or node.document.is_beside_picked(node.element):
            return None
        room = shrink(size_of(slot), self._margin)
        alignments = [node.choice(*alignment) for alignment in _ALIGNMENTS]
        offers = zip(alignments, self._natural, map(min, self._unturned(room), self._highs), strict=True)
        drawn, size = self.draw_content(
            pair(
                max(natural, offer) if alignment == "Stretch" and offer < math.inf else natural
                for alignment, natural, offer in offers
            )
        )
        kept = pair(map(min, size, self._highs))
        footprint = self._turned(kept)
        spare = pair(space - taken for space, taken in zip(room, size_of(footprint), strict=True))
        x, y = (
            0 if alignment == "Stretch" and gap < 0 else gap * _SHARES[alignment]
            for alignment, gap in zip(alignments, spare, strict=True)
        )
        window = None
        if node.flag("ClipToBounds") or (self.clips_overflow and math.dist(kept, size) > _SLACK):
            window = (0.0, 0.0, *kept)
        if self.clips_overflow and min(spare) < -_SLACK and not node.has("LayoutTransform"):
            visible = (-x, -y, room[0] - x, room[1] - y)
            window = affine.overlap(visible, window or visible) or (0, 0, 0, 0)
        if drawn and window:
            drawn = clipped(drawn, rectangle(window), window, node.document.define)
        drawn = finish(drawn, node, "Clip")
        if drawn is None:
            return None
        across, down = node.point("RenderTransformOrigin")
        render = about((across * size[0], down * size[1]), read_transform(node, "RenderTransform"))
        x, y = x + slot[0] + self._margin[0] - footprint[0], y + slot[1] + self._margin[1] - footprint[1]
        return named(moved(drawn, in_order(self._turn, render, affine.translation(x, y))), node)

    def _turned(self, size: Point) -> Bounds:
        return affine.map_bounds(self._turn, (0, 0, *size))

    def _unturned(self, room: Point) -> Point:
        """The room before the LayoutTransform. A slanted element is left its natural size."""
        a, b, c, d = map(abs, self._turn[:4])
        if a and d and not (b or c):
            return room[0] / a, room[1] / d
        return (room[1] / b, room[0] / c) if b and c and not (a or d) else ENDLESS


def size_range(node: Node, name: str) -> Point:
    """The least and the most that a Width or Height may be. The minimum outranks the others."""
    low, high = node.number(f"Min{name}"), node.number(f"Max{name}", math.inf)
    stated = node.number(name, math.inf)
    if min(low, high, stated) < 0:
        raise node.error(f"has a negative {name}")
    high = max(low, min(stated, high))
    return (low if stated == math.inf else high), high


def pair(values: Iterable[float]) -> Point:
    x, y = values
    return x, y


def size_of(bounds: Bounds) -> Point:
    return bounds[2] - bounds[0], bounds[3] - bounds[1]


def expand(size: Point, sides: Bounds) -> Point:
    left, top, right, bottom = sides
    return max(0, size[0] + left + right), max(0, size[1] + top + bottom)


def shrink(size: Point, sides: Bounds) -> Point:
    left, top, right, bottom = sides
    return expand(size, (-left, -top, -right, -bottom))
