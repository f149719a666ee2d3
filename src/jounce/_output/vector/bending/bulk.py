"""The stretch, turn and shift that best fit a soft body's bends. Points are complex numbers."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from jounce._frames.layers.bodies import STRAIN
from jounce._output.vector.keyframes import Places, Samples

# These keep the map from flattening or mirroring the art, even in a body that is turned inside out.
_LEAST_SIZE, _MOST_STRAIN = 0.1, 0.8


class Bulk(NamedTuple):
    """In each frame, z goes to `turn` z + `strain` z̄ + `shift`."""

    turn: Places
    strain: Places
    shift: Places

    @classmethod
    def of(cls, rest: Places, bent: Places) -> Bulk:
        """By least squares. `bent` has a row for each frame."""
        turn, strain, _ = np.linalg.pinv(np.column_stack([rest, rest.conj(), np.ones(len(rest))])) @ bent.T
        turn = np.where(abs(turn) < _LEAST_SIZE, _LEAST_SIZE * np.exp(1j * np.angle(turn)), turn)
        strain /= np.maximum(abs(strain / turn) / _MOST_STRAIN, 1)
        return cls(turn, strain, bent.mean(axis=1) - turn * rest.mean() - strain * rest.mean().conj())

    @property
    def magnification(self) -> float:
        return float((abs(self.turn) + abs(self.strain)).max())

    def undone(self, bent: Places) -> Places:
        """The places that it takes to these."""
        turn, strain, shift = (each[:, None] for each in self)
        offsets = bent - shift
        places: Places = (turn.conj() * offsets - strain * offsets.conj()) / (
            abs(turn) ** 2 - abs(strain) ** 2
        )
        return places

    def added_to(self, appearances: Samples, guises: Samples) -> tuple[Samples, Samples]:
        """The poses and strains that do this, and then what the given ones do."""
        x, y, angle, scale, opacity = appearances.T
        spin, squash = np.exp(1j * np.radians(angle)), guises[:, STRAIN] @ (1, 1j)
        even = np.sqrt(1 + abs(squash) ** 2)
        turn, strain, shift = (
            even * spin * own + squash * (spin * other).conj()
            for own, other in ((self.turn, self.strain), (self.strain, self.turn), (self.shift, self.shift))
        )
        size, extra = np.sqrt(abs(turn) ** 2 - abs(strain) ** 2), np.unwrap(np.angle(turn / spin))
        place, squash = x + 1j * y + scale * shift, strain * turn / abs(turn) / size
        guises = guises.copy()
        guises[:, STRAIN] = np.column_stack([squash.real, squash.imag])
        return np.column_stack(
            [place.real, place.imag, angle + np.degrees(extra), scale * size, opacity]
        ), guises
