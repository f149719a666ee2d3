"""The Grid, with fixed, Auto and star rows and columns."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from jounce._art.xaml.figures import Point
from jounce._art.xaml.layout import Box, pair
from jounce._art.xaml.node import LARGEST, Node, words
from jounce._art.xaml.panels import Panel
from jounce._geometry.affine import Bounds

MAX_TRACKS = 200  # Rows, or columns. Each child may span them all.


@dataclass
class _Track:
    """A row or column. Only a star one has a `weight`."""

    least: float = 0
    most: float = math.inf
    weight: float = 0
    is_auto: bool = False
    content: float = 0
    offered: float = 0  # The length that its children are measured in.

    @property
    def wanted(self) -> float:
        return max(self.least, min(self.content, self.most))


class _Axis:
    def __init__(self, grid: Node, track: str, length: str) -> None:
        name = f"{track}Definitions"
        value = grid.value(name)
        definitions = words(value) if isinstance(value, str) else grid.items(name) if value else []
        if len(definitions) > MAX_TRACKS:
            raise grid.error(f"has more than {MAX_TRACKS} {track.lower()}s")
        self._name = f"Grid.{track}"
        self.tracks = [
            _track(grid, name, each) if isinstance(each, str) else _defined_track(each, length)
            for each in definitions
        ] or [_Track(weight=1)]
        self.total = math.inf  # The room while measuring. If it is endless, star tracks size to content.

    def span(self, child: Box) -> slice:
        first = min(max(0, int(child.node.number(self._name))), len(self.tracks) - 1)
        count = max(1, int(child.node.number(f"{self._name}Span", 1)))
        return slice(first, min(first + count, len(self.tracks)))

    def is_shared_out(self, tracks: Sequence[_Track]) -> bool:
        """Whether their length depends on what the other tracks leave."""
        return self.total < math.inf and any(track.weight for track in tracks)

    def offer(self) -> None:
        """Settle each track's length, as far as the children that are measured so far tell."""
        lengths = self.lengths(self.total, holds_content=False)
        for track, length in zip(self.tracks, lengths, strict=True):
            track.offered = length

    def room_in(self, tracks: Sequence[_Track]) -> float:
        if not self.is_shared_out(tracks) and any(track.is_auto or track.weight for track in tracks):
            return math.inf
        return sum(track.offered for track in tracks)

    def lengths(self, total: float, *, holds_content: bool = True) -> list[float]:
        """Star tracks share what the others leave; one that meets a limit drops out of the sharing."""
        lengths = [track.wanted for track in self.tracks]
        sharing = {i: track for i, track in enumerate(self.tracks) if track.weight and total < math.inf}
        while sharing:
            left = total - sum(length for i, length in enumerate(lengths) if i not in sharing)
            unit = max(0, left) / sum(track.weight for track in sharing.values())
            for i, track in sharing.items():
                least = track.wanted if holds_content else track.least
                lengths[i] = max(least, min(unit * track.weight, track.most))
            # Only the limits that push the way of the sum are sure to bind.
            pushes = {i: lengths[i] - unit * track.weight for i, track in sharing.items()}
            push = sum(pushes.values())
            free = {i: track for i, track in sharing.items() if pushes[i] * push <= 0}
            sharing = free if len(free) < len(sharing) else {}
        return lengths


def _hold(tracks: Sequence[_Track], length: float) -> None:
    """Make the tracks hold that length between them. As in WPF, Auto ones are the last to grow."""
    if length <= sum(track.wanted for track in tracks):
        return
    autos, others = ([track for track in tracks if track.is_auto == is_auto] for is_auto in (True, False))
    left = length - sum(track.wanted for track in autos)
    for index, track in enumerate(sorted(others, key=lambda track: track.offered)):
        share = min(left / (len(others) - index), max(track.offered, track.wanted))
        track.content, left = max(track.content, share), left - share
    for growing in (others, autos):
        left = max(0, length - sum(track.wanted for track in tracks))
        for index, track in enumerate(sorted(growing, key=lambda track: track.most)):
            before = track.wanted
            track.content = before + left / (len(growing) - index)
            left -= track.wanted - before


def _defined_track(node: Node, length: str) -> _Track:
    least, most = node.number(f"Min{length}"), node.number(f"Max{length}", math.inf)
    return _track(node, length, node.text(length) or "*", least, most)


def _track(node: Node, name: str, text: str, least: float = 0, most: float = math.inf) -> _Track:
    if text.lower() == "auto":
        return _Track(least, most, is_auto=True)
    if not text.endswith("*"):
        return _Track(max(least, min(node.parse_number(name, text), most)), most)
    weight = node.parse_number(name, text[:-1].strip() or "1")
    return _Track(least, most, max(weight, 1 / LARGEST)) if weight > 0 else _Track(least, least)


class Grid(Panel):
    def __init__(self, node: Node, children: Sequence[Box]) -> None:
        super().__init__(node, children)
        self._axes = _Axis(node, "Column", "Width"), _Axis(node, "Row", "Height")

    def measure_content(self, room: Point) -> Point:
        for axis, total in zip(self._axes, room, strict=True):
            axis.total = total
        columns, rows = self._axes
        cells = [(child, [axis.tracks[axis.span(child)] for axis in self._axes]) for child in self.children]

        def turn(cell: tuple[Box, list[list[_Track]]]) -> int:
            """Each child is measured once: first those that size a track, which star tracks depend on."""
            across, down = cell[1]
            if not rows.is_shared_out(down):
                return 2 if columns.is_shared_out(across) else 0
            return 1 if columns.room_in(across) == math.inf else 3

        for _, group in itertools.groupby(sorted(cells, key=turn), key=turn):
            for axis in self._axes:
                axis.offer()
            needs: list[tuple[list[_Track], float]] = []
            for child, (across, down) in group:
                wanted = child.measure((columns.room_in(across), rows.room_in(down)))
                needs += zip((across, down), wanted, strict=True)
            for tracks, length in sorted(needs, key=lambda need: len(need[0])):
                _hold(tracks, length)
        rows.offer()  # A star row that was measured before the Auto rows gives back what they took.
        for track in rows.tracks:
            track.content = min(track.content, track.offered)
        return pair(sum(track.wanted for track in axis.tracks) for axis in self._axes)

    def slots(self, size: Point) -> Iterable[Bounds]:
        xs, ys = (
            [0, *itertools.accumulate(axis.lengths(total))]
            for axis, total in zip(self._axes, size, strict=True)
        )
        for child in self.children:
            columns, rows = (axis.span(child) for axis in self._axes)
            yield xs[columns.start], ys[rows.start], xs[columns.stop], ys[rows.stop]
