"""Which artworks need sprites, and keeping those that have been made."""

from __future__ import annotations

import math
import operator
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar, TypeVarTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.picture import Layer, Picture, Shape, SvgDocument

_OVERHEAD = 16 << 10  # Bytes that a sprite is charged for keeping its art alive.
_SHAPE_CHARACTERS = 200  # Besides its path data.
_MOST_SHARED = 200  # Parts. More would take over a millisecond to fill in each frame.

S = TypeVar("S")
Key = TypeVarTuple("Key")


class Models(NamedTuple):
    """The distinct artworks among some items, in which twins count once."""

    arts: list[Artwork]
    indices: NDArray[np.intp]  # Each item's place in `arts`.
    radii: NDArray[np.float64]  # For each item: how far from its origin it draws.
    characters: NDArray[np.float64]  # For each item: how intricate it is.

    @classmethod
    def of(cls, arts: Sequence[Artwork]) -> Models:
        places: dict[Artwork, int] = {}
        indices = np.array([places.setdefault(art.model, len(places)) for art in arts], np.intp)
        measures = np.array([(radius_of(art), intricacy_of(art)) for art in places], float)
        return cls(list(places), indices, *measures.reshape(-1, 2)[indices].T)


class SpriteCache(Generic[S]):
    """Sprites in whatever form an output draws them. Those unused for longest are dropped first."""

    def __init__(self, budget: int) -> None:
        self.bytes = 0
        self._budget = budget
        self._sprites: OrderedDict[Hashable, tuple[S, int]] = OrderedDict()

    def get(self, make: Callable[[*Key], tuple[S, int]], *key: *Key) -> S:
        """`make(*key)` gives the sprite and its bytes. It is called only if the sprite is not kept."""
        if key not in self:
            self.keep(key, *make(*key))
        self._sprites.move_to_end(key)
        return self._sprites[key][0]

    def keep(self, key: Hashable, sprite: S, size: int) -> None:
        if key not in self:
            self._sprites[key] = sprite, size + _OVERHEAD
            self.bytes += size + _OVERHEAD

    def __contains__(self, key: Hashable) -> bool:
        return key in self._sprites

    def trim(self, in_use: Collection[S] = ()) -> list[S]:
        """Drop and return what is over the budget, to which those `in_use` do not count."""
        excess, keys = self.bytes - self._budget, []
        if in_use and excess > 0:
            excess -= sum(cost for sprite, cost in self._sprites.values() if sprite in in_use)
        for key, (sprite, cost) in self._sprites.items():
            if excess <= 0:
                break
            if sprite not in in_use:
                keys.append(key)
                excess, self.bytes = excess - cost, self.bytes - cost
        return [self._sprites.pop(key)[0] for key in keys]


def shared_parts(art: Artwork) -> tuple[Artwork, ...]:
    """Those of art that is made of a few copies which lie apart, as a line of text is. Otherwise none."""
    parts = art.members
    return parts if len(parts) <= _MOST_SHARED and all(p.twin for p in parts) and art.lies_apart else ()


def intricacy_of(art: Artwork) -> float:
    """Its characters. Shared parts are outlined only once, so they add up by their shares of its length."""
    if not (parts := shared_parts(art)):
        return _characters_of(art.picture)
    characters = [_characters_of(part.model.picture) for part in parts]
    return max(*characters, sum(map(operator.mul, characters, map(radius_of, parts))) / radius_of(art))


def _characters_of(layer: Layer) -> float:
    """About how long it is as SVG; infinite if it is more than shapes with smooth edges."""
    match layer:
        case Picture():
            return len(layer.clip or "") + sum(map(_characters_of, layer.layers))
        case Shape():
            return _SHAPE_CHARACTERS + (len(layer.data) if isinstance(layer.data, str) else 0)
        case SvgDocument() if layer.is_smooth:
            return len(layer.text)
    return math.inf


def radius_of(art: Artwork) -> float:
    left, top, right, bottom = art.picture.bounds
    x, y = art.origin
    return math.hypot(max(x - left, right - x), max(y - top, bottom - y))
