"""A GIF palette that grows as colours appear, so that nothing need be known of later frames."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Packed: TypeAlias = NDArray[np.integer]

CLEAR = 255  # The index of the transparent colour; those below it are for real colours.
_SMOOTH_WEIGHT = 16  # How many times more an error shows in a smooth area than on an edge.
_MAX_CANDIDATES = 6000  # Colours that compete for new entries, at most.
# An area is so many smooth pixels of one colour, within this squared distance of their entry.
_LEAST_AREA, _AREA_ERROR = 32, 48
_MOST_KEPT = 128  # Entries that a palette hands on to the next.


class Palette:
    """Up to 255 colours. An entry never changes, so what has been drawn with it does not flicker.

    Colours are packed, with red in the lowest byte. They are looked up by cells of 4 × 4 × 4 levels.
    The cell of an area keeps its entry, or a backdrop would change its shade where something had passed.
    """

    def __init__(self, quality: int) -> None:
        self.colors = np.zeros(256, "<u4")
        self._count = 0
        loss = 100 - quality
        self._edge_error = (
            4 + 0.4 * loss + 0.01 * loss**2
        ) ** 2  # The squared distance that any pixel may be off.
        self._area_error = 20 + 0.5 * loss**2  # The same, summed over a colour's smooth pixels.
        self._table = np.full(1 << 18, CLEAR, np.uint8)  # CLEAR marks a cell that has not been looked up.
        self._is_area = np.zeros(1 << 18, bool)

    def take_over(self, earlier: Palette, showing: Packed) -> None:
        """Begin with its entries for the largest areas among these pixels."""
        counts = np.bincount(_cells(showing), minlength=len(self._table)) * earlier._is_area
        cells = np.flatnonzero(counts >= _LEAST_AREA)
        cells = cells[np.argsort(-counts[cells], kind="stable")[:_MOST_KEPT]]
        entries, self._table[cells] = np.unique(earlier._table[cells], return_inverse=True)
        self._is_area[cells] = True
        self._count = len(entries)
        self.colors[: self._count] = earlier.colors[entries]

    @property
    def is_full(self) -> bool:
        return self._count == CLEAR

    def rgb(self) -> bytes:
        return _channels(self.colors).astype(np.uint8).tobytes()

    def indices(self, pixels: Packed) -> NDArray[np.uint8]:
        """The entry for each pixel that `learn` has just seen."""
        return self._table.take(_cells(pixels))

    def learn(self, pixels: Packed, smooth: NDArray[np.bool_]) -> float:
        """Add the entries that these pixels need, while there is room. Returns the mean error left."""
        keys, counts = np.unique(pixels << 8 | smooth, return_counts=True)
        colors, in_area = keys >> 8, (keys & 1).astype(bool)
        weights = np.where(in_area, counts * _SMOOTH_WEIGHT, counts)
        errors = self._errors(colors)
        allowed = np.where(in_area, np.minimum(self._area_error / counts, self._edge_error), self._edge_error)
        cells = _cells(colors)
        wanting = np.flatnonzero((errors > allowed) & ~self._is_area.take(cells))
        if len(wanting) and not self.is_full:
            if len(wanting) > _MAX_CANDIDATES:
                # The heaviest half by weight, and an even spread of the rest for the rare hues.
                heavy = wanting[np.argsort(-weights[wanting], kind="stable")[: _MAX_CANDIDATES // 2]]
                wanting = np.union1d(heavy, wanting[:: 2 * len(wanting) // _MAX_CANDIDATES])
            if self._grow(colors[wanting], weights[wanting], errors[wanting], allowed[wanting]):
                errors = self._errors(colors)
        self._is_area[cells[in_area & (counts >= _LEAST_AREA) & (errors <= _AREA_ERROR)]] = True
        return float((errors * weights).sum() / max(1, weights.sum()))

    def _grow(
        self,
        colors: Packed,
        weights: NDArray[np.int64],
        errors: NDArray[np.float32],
        allowed: NDArray[np.float64],
    ) -> bool:
        """Greedily add the colour whose error weighs most. Each entry owns its cell."""
        before, cells = self._count, _cells(colors)
        channels = _channels(colors).T.copy()
        if before:
            errors[_cells(self.colors.take(self._table.take(cells))) == cells] = 0
        while not self.is_full:
            costs = np.where(errors > allowed, errors * weights, 0)
            best = costs.argmax()
            if not costs[best]:
                break
            self.colors[self._count] = colors[best]
            self._count += 1
            np.minimum(errors, ((channels - channels[:, best, None]) ** 2).sum(axis=0), out=errors)
            errors[cells == cells[best]] = 0
        if self._count > before:
            table = np.full_like(self._table, CLEAR)
            table[_cells(self.colors[: self._count])] = np.arange(self._count)
            self._table = np.where(self._is_area, self._table, table)
        return self._count > before

    def _errors(self, colors: Packed) -> NDArray[np.float32]:
        """The squared distance from each colour to its entry."""
        if not self._count:
            return np.full(len(colors), 1e6, np.float32)
        cells, entries = _cells(colors), _channels(self.colors[: self._count])
        unknown = np.flatnonzero(self._table.take(cells) == CLEAR)
        for start in range(0, len(unknown), 4096):
            rows = unknown[start : start + 4096]
            # |c − e|² without its |c|² term. The products are whole numbers, and exact.
            distances = _channels(colors[rows] & 0xFCFCFC | 0x020202) @ (-2 * entries.T) + (entries**2).sum(
                axis=1
            )
            self._table[cells[rows]] = distances.argmin(axis=1)
        difference = _channels(colors) - entries.take(self._table.take(cells), axis=0)
        errors: NDArray[np.float32] = np.einsum("ij,ij->i", difference, difference)
        return errors


def _cells(colors: Packed) -> Packed:
    return (colors >> 2 & 0x3F) | (colors >> 4 & 0xFC0) | (colors >> 6 & 0x3F000)


def _channels(colors: Packed) -> NDArray[np.float32]:
    return np.ascontiguousarray(colors, "<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
