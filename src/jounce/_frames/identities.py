"""Changing which things of a still count as the same as those of another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, assert_never

import numpy as np

from jounce._art.artwork import Artwork
from jounce._frames.layers import BodyLayer, LabelLayer, Layer, LineLayer, LiquidLayer, ParticleLayer
from jounce._frames.layers.bodies import Cast, states_of
from jounce._frames.layers.matching import shared_rows
from jounce._frames.still import Still


class Role(NamedTuple):
    name: str | None
    art: Artwork


class Census:
    """All that appears in some stills."""

    def __init__(self, stills: Iterable[Still]) -> None:
        self.bodies: dict[int, Role] = {}  # As each is at first,
        self.latest: dict[int, Role] = {}  # and at last.
        self.span = 1  # The ids of lines, labels, particles and liquids are all nearer to 0 than this.
        cast = None
        for still in stills:
            for layer in still.layers:
                match layer:
                    case BodyLayer() if layer.cast is not cast:
                        cast = layer.cast
                        for id_, name, art in zip(cast.ids.tolist(), cast.names, cast.arts, strict=True):
                            self.latest[id_] = Role(name, art)
                            self.bodies.setdefault(id_, self.latest[id_])
                    case LineLayer():
                        self.span = max([self.span, *(abs(line.id) + 1 for line in layer.lines)])
                    case LabelLayer():
                        self.span = max([self.span, *(each.id + 1 for each in layer.captions)])
                    case ParticleLayer() | LiquidLayer():
                        self.span = max(self.span, abs(layer.id) + 1)


def whole_turns(wanted: BodyLayer, given: BodyLayer) -> dict[int, float]:
    """By id: the degrees that bring each given angle nearest to the wanted one, with no change to see."""
    here, there = shared_rows(wanted.cast.ids, given.cast.ids)
    turns = 360 * ((wanted.states["angle"][here] - given.states["angle"][there]) / 360).round()
    return {
        id_: turn for id_, turn in zip(given.cast.ids[there].tolist(), turns.tolist(), strict=True) if turn
    }


class Renumbering:
    """Gives bodies other ids, and adds `offset` to those of all else. `turns` go by the new ids."""

    def __init__(self, bodies: Mapping[int, int], offset: int, turns: Mapping[int, float] = {}) -> None:
        self._bodies, self._offset, self._turns = bodies, offset, turns
        self._casts: dict[Cast, Cast] = {}  # Frames that shared one still do, so they pack as well.

    def __call__(self, still: Still) -> Still:
        return replace(still, layers=tuple(map(self._layer, still.layers)))

    def _layer(self, layer: Layer) -> Layer:
        match layer:
            case BodyLayer():
                if (cast := layer.cast) not in self._casts:
                    ids = np.array([self._bodies[id_] for id_ in cast.ids.tolist()], np.int64)
                    self._casts[cast] = replace(cast, ids=ids)
                cast, states = self._casts[cast], layer.states
                if self._turns:
                    states = states_of(layer.numbers.copy())
                    states["angle"] += [self._turns.get(id_, 0) for id_ in cast.ids.tolist()]
                return replace(layer, cast=cast, states=states)
            case LineLayer():
                return LineLayer(tuple(line._replace(id=line.id + self._offset) for line in layer.lines))
            case LabelLayer():
                return LabelLayer(tuple(x._replace(id=x.id + self._offset) for x in layer.captions))
            case ParticleLayer() | LiquidLayer():
                return layer._replace(id=layer.id + self._offset)
            case _:
                assert_never(layer)
