"""Drawing frames on the caller's thread while another thread encodes them."""

from __future__ import annotations

import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from jounce._frames.still import Still
from jounce._output.formats import Encoder, Settings
from jounce._output.painter import Painter

_AHEAD = 3  # Pictures that may wait for the encoder.
_AHEAD_BYTES = 32 << 20  # The most that they may take, if there is more than one.
_MAX_EXPOSURES = 32  # For one blurred frame. Up to that, there is one for each pixel of travel.


class Pipeline:
    def __init__(self, encoder: Encoder, settings: Settings) -> None:
        self._encoder, self._settings = encoder, settings
        self._painter = Painter(settings.scale)
        self._thread = ThreadPoolExecutor(1, "jounce-encoder")
        self._jobs: deque[Future[None]] = deque()
        self._drawn: tuple[Still, NDArray[np.uint8]] | None = None

    def add(self, still: Still, shut: Still | None) -> None:
        distance = 0 if shut is None else still.travel(shut) * self._settings.scale
        if shut is not None and distance > 1:
            pixels = self._blurred(still, shut, min(_MAX_EXPOSURES, math.ceil(distance)))
        else:
            if self._drawn is None or not still.looks_same(self._drawn[0]):
                self._drawn = still, self._painter.render(still)
            pixels = self._drawn[1]
        self._jobs.append(self._thread.submit(self._encoder.add, pixels))
        self._wait(min(_AHEAD, max(1, _AHEAD_BYTES // pixels.nbytes)))

    def finish(self, end: Still | None) -> None:
        self._wait(0)
        self._encoder.finish()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._encoder.close()

    def _wait(self, most: int) -> None:
        while len(self._jobs) > most:
            self._jobs.popleft().result()

    def _blurred(self, still: Still, shut: Still, count: int) -> NDArray[np.uint8]:
        """The mean of `count` exposures, with each colour weighted by its alpha."""
        exposures = (self._painter.render(still.blend(shut, (i + 0.5) / count)) for i in range(count))
        total = self._weighted(next(exposures))
        for pixels in exposures:
            total += self._weighted(pixels)
        if self._settings.alpha:
            weights = np.maximum(total[..., 3:], 1)
            total[..., :3] = (total[..., :3] + weights // 2) // weights * count
        return ((total + count // 2) // count).astype(np.uint8)

    def _weighted(self, pixels: NDArray[np.uint8]) -> NDArray[np.unsignedinteger]:
        if not self._settings.alpha:
            return pixels.astype(np.uint16)
        wide = pixels.astype(np.uint32)
        wide[..., :3] *= wide[..., 3:]
        return wide
