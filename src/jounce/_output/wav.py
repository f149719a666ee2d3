"""WAV: the sound alone."""

from __future__ import annotations

import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jounce._frames.still import Still
from jounce._output.formats import Settings
from jounce._sound.design import RULES


class WavSink:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path

    def add(self, still: Still, shut: Still | None) -> None:
        pass

    def finish(self, end: Still | None) -> None:
        pass

    def close(self) -> None:
        pass

    def dub(self, blocks: Iterable[NDArray[np.int16]]) -> None:
        with self._path.open("wb") as file, wave.open(file, "wb") as writer:
            writer.setparams((2, 2, RULES.rate, 0, "NONE", ""))
            for block in blocks:
                writer.writeframes(block.tobytes())
