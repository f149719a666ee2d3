"""A layer of liquid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._frames.layers.matching import Later, mix, shared_rows

_ARRAYS = ("serials", "positions", "colors")


class LiquidLayer(NamedTuple):
    """The drops of one liquid, in any order. Neighbouring layers of liquid are drawn as one surface."""

    id: int  # Names the liquid, within a scene.
    drop_size: float  # Each drop stands for a square of this side.
    serials: NDArray[np.uint32]  # Names each drop.
    positions: NDArray[np.float32]  # (n, 2)
    colors: NDArray[np.uint8]  # (n, 4), straight alpha.

    def blend(self, later: Later, share: float) -> LiquidLayer:
        target = later.gathered(LiquidLayer, _by_id).get(self.id)
        if target is None:
            return self
        rows = shared_rows(self.serials, target.serials)
        return self._replace(
            positions=mix(self.positions, target.positions, rows, share),
            colors=mix(self.colors, target.colors, rows, share),
        )

    def travel(self, later: Later) -> float:
        return float(abs(self.blend(later, 1).positions - self.positions).max(initial=0))

    def looks_same(self, other: object) -> bool:
        return (
            isinstance(other, LiquidLayer)
            and self.drop_size == other.drop_size
            and np.array_equal(self.positions, other.positions)
            and np.array_equal(self.colors, other.colors)
        )

    def backwards(self) -> LiquidLayer:
        return self

    def ghost(self, later: Later, strength: float) -> LiquidLayer:
        return self._replace(colors=(self.colors * np.array([1, 1, 1, strength])).astype(np.uint8))

    @staticmethod
    def overlay(layers: Sequence[LiquidLayer]) -> list[LiquidLayer]:
        return [layer._replace(id=number) for number, layer in enumerate(layers)]

    @staticmethod
    def pack(layers: Sequence[LiquidLayer]) -> Sequence[LiquidLayer]:
        """With its drops in order, a liquid shares whatever has not changed since the frame before."""
        packed: list[LiquidLayer] = []
        last: dict[int, LiquidLayer] = {}
        for layer in layers:
            order, arrays = np.argsort(layer.serials), dict[str, Any]()
            for name in _ARRAYS:
                new, old = getattr(layer, name)[order], getattr(last.get(layer.id, layer), name)
                arrays[name] = old if np.array_equal(new, old) else new
            last[layer.id] = layer._replace(**arrays)
            packed.append(last[layer.id])
        return packed

    def unpack(self) -> LiquidLayer:
        return self


def _by_id(layers: list[LiquidLayer]) -> dict[int, LiquidLayer]:
    return {layer.id: layer for layer in layers}
