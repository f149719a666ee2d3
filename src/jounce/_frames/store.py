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
        self._shells: list[tuple[float, Vec2, Color | None, View, Vec2]] = []  # Stills without their layers.
        self._layers: list[tuple[_Packed, ...]] = []
        self._open: list[tuple[Layer, ...]] = []

    def __len__(self) -> int:
        return len(self._shells)

    def append(self, still: Still) -> None:
        self._shells.append((still.time, still.size, still.background, still.view, still.gravity))
        self._open.append(still.layers)
        if len(self._open) == _RUN:
            self.pack()

    def __getitem__(self, index: int) -> Still:
        return Still(*self._shells[index], tuple(layer.unpack() for layer in self._layers[index]))

    def pack(self) -> None:
        """Call it after the last `append`."""
        kinds: dict[type[Layer], list[Any]] = {}
        for layers in self._open:
            for layer in layers:
                kinds.setdefault(type(layer), []).append(layer)
        packed: dict[type, Iterator[_Packed]] = {kind: iter(kind.pack(each)) for kind, each in kinds.items()}
        self._layers += [tuple(next(packed[type(layer)]) for layer in layers) for layers in self._open]
        self._open = []
