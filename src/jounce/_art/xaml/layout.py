"""The layout that every element shares: size, margin, alignment, clipping and transforms.

As in WPF it takes two passes. `measure` asks how much room an element wants, and `place` gives it a slot.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from jounce._art.picture import IDENTITY
from jounce._art.xaml.drawn import Drawn, clipped, lies_within, moved, rectangle
from jounce._art.xaml.figures import Point
from jounce._art.xaml.node import Node
from jounce._art.xaml.painting import finish, named
from jounce._art.xaml.transforms import about, in_order, read_transform
from jounce._geometry import affine
from jounce._geometry.affine import Bounds, Matrix

ENDLESS = (math.inf, math.inf)

_ALIGNMENTS = {
    "Horizontal": ("Stretch", "Left", "Center", "Right"),
    "Vertical": ("Stretch", "Top", "Center", "Bottom"),
}
_SHARES = {"Left": 0, "Top": 0, "Center": 0.5, "Stretch": 0.5, "Right": 1, "Bottom": 1}
_SLACK = 1e-6  # In px: an overflow that is only rounding clips nothing.
_NOTHING = 1e-14  # A cell of a matrix that is only rounding.


class Box:
    """An element that takes up its stated size and draws nothing. Each kind that draws is a subclass."""

    clips_overflow = True

    def __init__(self, node: Node) -> None:
        self.node = node
        self.wanted: Point = (0, 0)  # With the margin, once it is measured.
        self.is_mirrored = False  # Whether its FlowDirection differs from its parent's.
        self._natural: Point = (0, 0)
        self._visibility = visibility_of(node)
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
            inner = _room_before(self._turn, shrink(room, self._margin))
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
        alignments = alignments_of(node, "Alignment")
        drawn, size = self.draw_content(self._offer(room, alignments))
        drawn = finish(drawn, node, "Clip")
        footprint = self._turned(pair(map(min, size, self._highs)))
        x, y = aligned(size_of(footprint), room, alignments)
        clips = node.flag("ClipToBounds")

        matrix = (-1, 0, 0, 1, size[0], 0) if self.is_mirrored else IDENTITY
        limit = pair(high if high < math.inf else side for side, high in zip(size, self._highs, strict=True))
        if drawn and (clips or (self.clips_overflow and _exceeds(size, limit))):
            drawn, matrix = self._cut(moved(drawn, matrix), (0, 0, *limit)), IDENTITY

        matrix = in_order(matrix, self._turn, affine.translation(-footprint[0], -footprint[1]))
        if drawn and self.clips_overflow and (clips or _exceeds(size_of(footprint), room)):
            drawn, matrix, window = moved(drawn, matrix), IDENTITY, (-x, -y, room[0] - x, room[1] - y)
            drawn = drawn if lies_within(drawn, window) else self._cut(drawn, window)
        if drawn is None:
            return None

        across, down = node.point("RenderTransformOrigin")
        render = about((across * size[0], down * size[1]), read_transform(node, "RenderTransform"))
        offset = affine.translation(x + slot[0] + self._margin[0], y + slot[1] + self._margin[1])
        return named(moved(drawn, in_order(matrix, render, offset)), node)

    def _offer(self, room: Point, alignments: Sequence[str]) -> Point:
        """The size to lay the content out in, which is never less than it asked for."""
        natural = self._natural
        sides = zip(alignments, size_of(self._turned(natural)), room, strict=True)
        outer = pair(max(own, space) if alignment == "Stretch" else own for alignment, own, space in sides)
        offer = _room_before(self._turn, outer)
        if min(offer) > 0 and _exceeds(natural, offer):
            return natural
        return pair(map(max, natural, map(min, offer, self._highs)))

    def _cut(self, drawn: Drawn, window: Bounds) -> Drawn | None:
        return clipped(drawn, rectangle(window), window, self.node.document.define)

    def _turned(self, size: Point) -> Bounds:
        return affine.map_bounds(self._turn, (0, 0, *size))


def _room_before(turn: Matrix, room: Point) -> Point:
    """The large size that WPF picks among those that fit `room` after a LayoutTransform."""
    if turn == IDENTITY or room == ENDLESS:
        return room
    a, b, c, d = (abs(cell) if abs(cell) > _NOTHING else 0 for cell in turn[:4])
    if min(room) <= _SLACK or abs(turn[0] * turn[3] - turn[1] * turn[2]) <= _NOTHING or not (a * d or b * c):
        return 0, 0
    if not (b or c):
        return room[0] / a, room[1] / d
    across, down = (min(room) if side == math.inf else side for side in room)
    if not (a or d):
        return down / b, across / c
    # Each limit is: per_width * width + per_height * height <= total. The one with no zero comes first.
    (per_width, per_height, total), (other_width, other_height, other_total) = sorted(
        [(a, c, across), (b, d, down)], key=lambda limit: not all(limit)
    )
    if not other_width:
        height = min(total / per_height / 2, other_total / other_height)
        return (total - per_height * height) / per_width, height
    if not other_height:
        width = min(total / per_width / 2, other_total / other_width)
        return width, (total - per_width * width) / per_height
    width, height = min(across / a, down / b), min(across / c, down / d)
    scale = min(across / (a * width + c * height), down / (b * width + d * height))
    return scale * width, scale * height


def _exceeds(size: Point, room: Point) -> bool:
    return size[0] > room[0] + _SLACK or size[1] > room[1] + _SLACK


def visibility_of(node: Node) -> str:
    return node.choice("Visibility", ("Visible", "Hidden", "Collapsed"))


def alignments_of(node: Node, name: str) -> list[str]:
    """The horizontal and the vertical `Alignment` or `ContentAlignment`."""
    return [node.choice(axis + name, options) for axis, options in _ALIGNMENTS.items()]


def aligned(size: Point, room: Point, alignments: Sequence[str]) -> Point:
    """Where the corner of something of that size goes. What is too large to stretch starts at 0."""
    return pair(
        0 if alignment == "Stretch" and own > space else (space - own) * _SHARES[alignment]
        for own, space, alignment in zip(size, room, alignments, strict=True)
    )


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
