"""A layer of particles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._frames.layers.matching import Later, mix, shared_rows

_CHANGING = ("positions", "sizes", "colors", "tails", "angles")


class ParticleLayer(NamedTuple):
    """The live particles of one kind."""

    id: int  # Names the kind, within a scene.
    look: Literal["dot", "streak", "art"]
    additive: bool  # Adds light, with a glow, rather than covering what is behind.
    art: Artwork | None
    serials: NDArray[np.uint32]  # Names each particle, within its kind.
    positions: NDArray[np.float32]  # (n, 2)
    sizes: NDArray[np.float32]  # The diameter of a dot, the width of a streak or the longer side of art.
    colors: NDArray[np.uint8]  # (n, 4), straight alpha. Multiplies the colours of art.
    tails: NDArray[np.float32] | None = None  # (n, 2): where each streak fades out.
    angles: NDArray[np.float32] | None = None  # For art.

    def blend(self, later: Later, share: float) -> ParticleLayer:
        target = later.gathered(ParticleLayer, _by_id).get(self.id)
        if target is None:
            return self
        rows = shared_rows(self.serials, target.serials)
        changes: dict[str, Any] = {
            field: mix(getattr(self, field), getattr(target, field), rows, share)
            for field in _CHANGING
            if getattr(self, field) is not None
        }
        return self._replace(**changes)

    def travel(self, later: Later) -> float:
        return float(abs(self.blend(later, 1).positions - self.positions).max(initial=0))

    def looks_same(self, other: object) -> bool:
        return (
            isinstance(other, ParticleLayer)
            and (self.additive, self.art) == (other.additive, other.art)
            and all(np.array_equal(getattr(self, field), getattr(other, field)) for field in _CHANGING)
        )

    def backwards(self) -> ParticleLayer:
        return self if self.tails is None else self._replace(tails=2 * self.positions - self.tails)

    def ghost(self, later: Later, strength: float) -> ParticleLayer:
        return self._replace(colors=(self.colors * np.array([1, 1, 1, strength])).astype(np.uint8))

    @staticmethod
    def overlay(layers: Sequence[ParticleLayer]) -> list[ParticleLayer]:
        return [layer._replace(id=number) for number, layer in enumerate(layers)]

    @staticmethod
    def pack(layers: Sequence[ParticleLayer]) -> Sequence[ParticleLayer]:
        return layers

    def unpack(self) -> ParticleLayer:
        return self


def _by_id(layers: list[ParticleLayer]) -> dict[int, ParticleLayer]:
    return {layer.id: layer for layer in layers}
