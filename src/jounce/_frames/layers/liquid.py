"""A layer of liquid."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._frames.layers.matching import Later, mix, shared_rows
from jounce._geometry.liquid import Drops

_ARRAYS = ("serials", "positions", "colors")
_DENSEST = 0.99  # The opacity that stands for 1 in a cross-fade. Any nearer, and the fade would be a cut.


class LiquidLayer(NamedTuple):
    """The drops of one liquid, in any order. Neighbouring layers of liquid are drawn as one surface."""

    id: int  # Names the liquid, within a scene.
    drop_size: float  # Each drop stands for a square of this side.
    serials: NDArray[np.uint32]  # Names each drop.
    positions: NDArray[np.float32]  # (n, 2)
    colors: NDArray[np.uint8]  # (n, 4), straight alpha.
    moment: float = 0  # Where several moments are laid over each other, each is a surface of its own.

    @property
    def drops(self) -> Drops:
        return np.ascontiguousarray(self.positions), np.ascontiguousarray(self.colors), self.drop_size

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
            and (self.drop_size, self.moment) == (other.drop_size, other.moment)
            and np.array_equal(self.positions, other.positions)
            and np.array_equal(self.colors, other.colors)
        )

    def backwards(self) -> LiquidLayer:
        return self

    def ghost(self, later: Later, strength: float) -> LiquidLayer:
        if self.looks_same(later.gathered(LiquidLayer, _by_id).get(self.id)):
            return self._replace(
                serials=self.serials[:0], positions=self.positions[:0], colors=self.colors[:0]
            )
        colors = (self.colors * np.array([1, 1, 1, strength])).astype(np.uint8)
        return self._replace(colors=colors, moment=self.moment + strength)

    def thinned(self, share: float) -> LiquidLayer:
        """As if it had that share of its thickness, so that two shares which make a whole look like one."""
        colors, dense = self.colors.copy(), np.minimum(self.colors[:, 3] / 255, _DENSEST)
        colors[:, 3] = (colors[:, 3] * (1 - (1 - dense) ** share) / np.maximum(dense, 1e-9)).round()
        return self._replace(colors=colors)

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


def surfaces(neighbours: Iterable[LiquidLayer]) -> list[list[LiquidLayer]]:
    """The layers that have drops, in the runs that are each drawn as one."""
    wet = (layer for layer in neighbours if len(layer.serials))
    return [list(run) for _, run in itertools.groupby(wet, lambda layer: layer.moment)]


def _by_id(layers: list[LiquidLayer]) -> dict[int, LiquidLayer]:
    return {layer.id: layer for layer in layers}
