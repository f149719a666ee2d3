"""Many moments laid over each other in one frame."""

from __future__ import annotations

import itertools
from dataclasses import replace

import numpy as np

from jounce._frames.frame import Cast, Frame, Line, ParticleBatch

_FAINTEST, _STRONGEST = 0.15, 0.6  # The opacities of the first flash and of the last but one.
_STILL = 0.5  # In px and degrees. A body that moves less before the next flash is left to that one.


class Strobe:
    def __init__(self) -> None:
        self._frames: list[Frame] = []

    def flash(self, frame: Frame) -> None:
        self._frames.append(frame)

    def picture(self) -> Frame:
        """All the flashes, through the last one's camera."""
        last = self._frames[-1]
        strengths = np.linspace(_FAINTEST, _STRONGEST, len(self._frames) - 1).tolist()
        pairs = itertools.pairwise(self._frames)
        frames = [_ghost(*pair, strength) for pair, strength in zip(pairs, strengths, strict=True)] + [last]
        state = np.concatenate([frame._state for frame in frames])
        cast = Cast(
            np.arange(len(state)),
            tuple(art for frame in frames for art in frame._cast.arts),
            tuple(name for frame in frames for name in frame._cast.names),
            np.zeros(len(state)),
            np.zeros(len(state)),
        )
        lines = (line for frame in frames for line in frame._lines)
        batches = (batch for frame in frames for batch in frame._particles)
        return replace(
            last,
            _cast=cast,
            _state=state,
            _lines=tuple(line._replace(id=number) for number, line in enumerate(lines)),
            _particles=tuple(batch._replace(id=number) for number, batch in enumerate(batches)),
        )


def _ghost(frame: Frame, later: Frame, strength: float) -> Frame:
    """What has moved or gone by the later frame, faded."""
    _, here, there = np.intersect1d(frame._cast.ids, later._cast.ids, return_indices=True)
    moved = np.ones(len(frame._state), bool)
    moved[here] = (abs(frame._state[here, :4] - later._state[there, :4]) > (*[_STILL] * 3, 0.01)).any(axis=1)
    state = frame._state[moved]
    state[:, 4] *= strength
    cast = frame._cast._replace(
        arts=tuple(itertools.compress(frame._cast.arts, moved)),
        names=tuple(itertools.compress(frame._cast.names, moved)),
    )
    staying = {line.id: line.points for line in later._lines}
    lines = [line for line in frame._lines if not np.array_equal(line.points, staying.get(line.id, ()))]
    return replace(
        frame,
        _cast=cast,
        _state=state,
        _lines=tuple(_faded_line(line, strength) for line in lines),
        _particles=tuple(_faded_batch(batch, strength) for batch in frame._particles),
    )


def _faded_line(line: Line, strength: float) -> Line:
    return line._replace(color=line.color._replace(alpha=round(line.color.alpha * strength)))


def _faded_batch(batch: ParticleBatch, strength: float) -> ParticleBatch:
    return batch._replace(colors=(batch.colors * np.array([1, 1, 1, strength])).astype(np.uint8))
