"""The particles of a vector file: all of them, or a sample if there are too many."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._frames.layers import ParticleLayer

MAX_PARTICLES = 2000


class Kind(NamedTuple):
    id: int
    look: str
    glows: bool
    art: Artwork | None


class Lottery:
    """Each particle draws a lot, and those with the lowest of their kind are kept for their whole life.

    The kinds take turns, so that the few stars of a firework are not lost among its dust.
    """

    def __init__(self) -> None:
        self._lots, self._kinds = np.empty(0, np.uint64), np.empty(0, np.int64)
        self._bars: dict[int, np.uint64] = {}  # For each kind: the lowest lot that has lost.

    @property
    def overflows(self) -> bool:
        return bool(self._bars)

    def enter(self, kind: int, lots: NDArray[np.uint64]) -> None:
        if not len(new := np.setdiff1d(lots[self.wins(kind, lots)], self._lots, assume_unique=True)):
            return
        lots, kinds = np.append(self._lots, new), np.append(self._kinds, np.full(len(new), kind))
        order = np.lexsort((lots, kinds))
        lots, kinds = lots[order], kinds[order]
        turns = np.argsort(np.arange(len(kinds)) - kinds.searchsorted(kinds), kind="stable")
        kept, lost = turns[:MAX_PARTICLES], turns[MAX_PARTICLES:]
        losers, firsts = np.unique(kinds[lost], return_index=True)
        self._bars.update(zip(losers.tolist(), lots[lost[firsts]], strict=True))
        self._lots, self._kinds = lots[kept], kinds[kept]

    def wins(self, kind: int, lots: NDArray[np.uint64]) -> NDArray[np.bool_]:
        return lots < self._bars[kind] if kind in self._bars else np.ones(len(lots), bool)

    def count(self, kind: int) -> int:
        return int(np.count_nonzero(self._kinds == kind))

    def share(self, kind: int) -> float:
        """About how much of the kind is kept."""
        return float(self._bars.get(kind, 2**64)) / 2**64


class Swarm:
    """The particles at one depth. Their kinds lie in the order in which they first appear."""

    def __init__(self, lottery: Lottery) -> None:
        self.lottery = lottery
        self._rows: dict[Kind, list[NDArray[np.float64]]] = {}

    def add(self, layers: list[ParticleLayer], frame: int) -> None:
        for layer in layers:
            self._add(layer, frame)

    def _add(self, layer: ParticleLayer, frame: int) -> None:
        self.lottery.enter(layer.id, lots := _draw_lots(layer.id, layer.serials))
        kept = np.flatnonzero(self.lottery.wins(layer.id, lots))
        rows = np.zeros((len(kept), 11))
        rows[:, 0], rows[:, 1] = layer.serials[kept], frame
        rows[:, 2:4], rows[:, 5:7] = layer.positions[kept], layer.sizes[kept, None]
        rows[:, 7], rows[:, 8:] = layer.colors[kept, 3] / 255, layer.colors[kept, :3]
        if layer.art is not None:
            rows[:, 4] = 0 if layer.angles is None else layer.angles[kept]
            rows[:, 5:7] /= max(layer.art.size)
        elif layer.tails is not None:
            x, y = (rows[:, 2:4] - layer.tails[kept]).T
            rows[:, 4], rows[:, 5] = np.degrees(np.arctan2(y, x)), np.hypot(x, y) + rows[:, 6]
        self._rows.setdefault(Kind(layer.id, layer.look, layer.additive, layer.art), []).append(rows)

    def lives(self) -> Iterator[tuple[Kind, int, NDArray[np.float64]]]:
        """Each particle's first frame, and its rows of x, y, angle, two scales, opacity and colour."""
        for kind, parts in self._rows.items():
            rows = np.concatenate(parts)
            rows = rows[self.lottery.wins(kind.id, _draw_lots(kind.id, rows[:, 0]))]
            rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
            breaks = np.flatnonzero((np.diff(rows[:, :2], axis=0) != (0, 1)).any(axis=1)) + 1
            for life in np.split(rows, breaks) if len(rows) else ():
                if kind.look == "streak":
                    life[:, 4] = np.unwrap(life[:, 4], period=360)
                yield kind, int(life[0, 1]), life[:, 2:]


def _draw_lots(kind: int, serials: NDArray[np.generic]) -> NDArray[np.uint64]:
    """SplitMix64's mixing function, which gives no two particles the same lot."""
    lots = serials.astype(np.uint64) | np.uint64((kind & 0xFFFFFFFF) << 32)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        lots = (lots ^ lots >> np.uint64(shift)) * np.uint64(factor)
    return lots
