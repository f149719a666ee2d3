"""Many stills in little memory."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Protocol

from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.layers import Layer
from jounce._frames.still import Still, View

_RUN = 120  # Frames that are packed together. A number that changes at all in a run is stored for each.


class _Packed(Protocol):
    def unpack(self) -> Layer: ...


class StillStore:
    """A list of stills, whose layers are packed each in its kind's own way."""

    def __init__(self) -> None:
        # One flat tuple for each: a still's other fields, and then its layers.
        self._rows: list[tuple[float, Vec2, Color | None, View, Vec2, *tuple[_Packed, ...]]] = []
        self._open: list[Still] = []

    def __len__(self) -> int:
        return len(self._rows)

    def append(self, still: Still) -> None:
        """It can be read after the next `pack`."""
        self._open.append(still)
        if len(self._open) == _RUN:
            self.pack()

    def __getitem__(self, index: int) -> Still:
        time, size, background, view, gravity, *layers = self._rows[index]
        return Still(time, size, background, view, gravity, tuple(layer.unpack() for layer in layers))

    def pack(self) -> None:
        kinds: dict[type[Layer], list[Any]] = {}
        for still in self._open:
            for layer in still.layers:
                kinds.setdefault(type(layer), []).append(layer)
        packed: dict[type, Iterator[_Packed]] = {kind: iter(kind.pack(each)) for kind, each in kinds.items()}
        for still in self._open:
            layers = [next(packed[type(layer)]) for layer in still.layers]
            self._rows.append((still.time, still.size, still.background, still.view, still.gravity, *layers))
        self._open = []
