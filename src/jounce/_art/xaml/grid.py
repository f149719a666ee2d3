"""The Grid, with fixed, Auto and star rows and columns."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from jounce._art.xaml.figures import Point
from jounce._art.xaml.layout import Box, pair
from jounce._art.xaml.node import LARGEST, Node
from jounce._art.xaml.panels import Panel
from jounce._geometry.affine import Bounds

MAX_TRACKS = 200  # Rows, or columns. Each child may span them all.


@dataclass
class _Track:
    """A row or column. Only a star one has a `weight`; a fixed one has no room to grow."""

    least: float = 0
    most: float = math.inf
    weight: float = 0
    content: float = 0

    @property
    def is_auto(self) -> bool:
        return not self.weight and self.least < self.most

    @property
    def wanted(self) -> float:
        return max(self.least, min(self.content, self.most))


class _Axis:
    def __init__(self, grid: Node, track: str, length: str) -> None:
        definitions = grid.items(f"{track}Definitions") if grid.has(f"{track}Definitions") else []
        if len(definitions) > MAX_TRACKS:
            raise grid.error(f"has more than {MAX_TRACKS} {track.lower()}s")
        self._name = f"Grid.{track}"
        self.tracks = [_track(node, length) for node in definitions] or [_Track(weight=1)]
        self.endless = False

    def span(self, child: Box) -> slice:
        first = min(max(0, int(child.node.number(self._name))), len(self.tracks) - 1)
        count = max(1, int(child.node.number(f"{self._name}Span", 1)))
        return slice(first, min(first + count, len(self.tracks)))

    def sizes_to(self, child: Box) -> bool:
        """Whether the child sets the size of its tracks, and not they its."""
        tracks = self.tracks[self.span(child)]
        return self.endless if any(t.weight for t in tracks) else any(t.is_auto for t in tracks)

    def room_for(self, child: Box, total: float) -> float:
        return math.inf if self.sizes_to(child) else sum(self.lengths(total)[self.span(child)])

    def hold(self, child: Box, length: float) -> None:
        tracks = self.tracks[self.span(child)]
        growing = [t for t in tracks if t.weight] or [t for t in tracks if t.is_auto]
        lacking = max(0, length - sum(track.wanted for track in tracks))
        for track in growing:
            track.content = track.wanted + lacking / len(growing)

    def lengths(self, total: float) -> list[float]:
        """Star tracks share what the others leave; one that meets a limit drops out of the sharing."""
        lengths = [track.wanted for track in self.tracks]
        sharing = {i: track for i, track in enumerate(self.tracks) if track.weight and total < math.inf}
        while sharing:
            left = total - sum(length for i, length in enumerate(lengths) if i not in sharing)
            unit = max(0, left) / sum(track.weight for track in sharing.values())
            for i, track in sharing.items():
                least = track.wanted if self.endless else track.least
                lengths[i] = max(least, min(unit * track.weight, track.most))
            free = {i: track for i, track in sharing.items() if lengths[i] == unit * track.weight}
            sharing = free if len(free) < len(sharing) else {}
        return lengths


def _track(node: Node, length: str) -> _Track:
    least, most = node.number(f"Min{length}"), node.number(f"Max{length}", math.inf)
    text = node.text(length) or "*"
    if text.lower() == "auto":
        return _Track(least, most)
    if not text.endswith("*"):
        fixed = max(least, min(node.number(length), most))
        return _Track(fixed, fixed)
    weight = node.parse_number(length, text[:-1] or "1")
    return _Track(least, most, max(weight, 1 / LARGEST)) if weight > 0 else _Track(least, least)


class Grid(Panel):
    def __init__(self, node: Node, children: Sequence[Box]) -> None:
        super().__init__(node, children)
        self._axes = _Axis(node, "Column", "Width"), _Axis(node, "Row", "Height")

    def measure_content(self, room: Point) -> Point:
        for axis, total in zip(self._axes, room, strict=True):
            axis.endless = total == math.inf
        # Each child is measured once: first those that size a track, which the star tracks depend on.
        for child in sorted(self.children, key=lambda child: -sum(a.sizes_to(child) for a in self._axes)):
            offer = pair(axis.room_for(child, total) for axis, total in zip(self._axes, room, strict=True))
            for axis, length in zip(self._axes, child.measure(offer), strict=True):
                axis.hold(child, length)
        return pair(sum(track.wanted for track in axis.tracks) for axis in self._axes)

    def slots(self, size: Point) -> Iterable[Bounds]:
        xs, ys = (
            [0, *itertools.accumulate(axis.lengths(total))]
            for axis, total in zip(self._axes, size, strict=True)
        )
        for child in self.children:
            columns, rows = (axis.span(child) for axis in self._axes)
            yield xs[columns.start], ys[rows.start], xs[columns.stop], ys[rows.stop]
