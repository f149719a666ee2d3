"""The window's sound."""

from __future__ import annotations

import time
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from jounce._sound.design import RULES
from jounce._sound.impacts import Impact
from jounce._sound.waves import sixteen_bits, voice_of

_BUFFER = 512  # In samples: 11 ms of delay.
_DOUBT = 0.03  # Seconds by which a voice may start later than it was told to.
_SHARE = 0.8  # Of the room that is left, the most that a new voice takes.
_LEAST_SCALE = 0.1  # A voice that would have to be turned down further is dropped.


class Speaker:
    """It opens the device only for a scene that has sound. With no device, it is silent."""

    def __init__(self) -> None:
        self.muted = False
        self._has_tried = self._is_open = False
        self._playing: list[tuple[float, NDArray[np.float64]]] = []  # Each start, and its peaks to come.

    def toggle(self) -> None:
        self.muted = not self.muted
        if self._is_open:
            pygame.mixer.stop()

    def play(self, impacts: Sequence[Impact], span: float) -> None:
        """They fell in the last `span` seconds. All are that late, so that they keep their rhythm."""
        if not self._has_tried:
            self._has_tried, self._is_open = True, _open()
        if self._is_open and not self.muted:
            for impact in impacts:
                delay = max(0, round((span + impact.time) * RULES.rate))
                self._start(np.pad(voice_of(impact), [(delay, 0), (0, 0)]))

    def close(self) -> None:
        if self._is_open:
            pygame.mixer.quit()

    def _start(self, voice: NDArray[np.float64]) -> None:
        """SDL clips the sum of its channels, so a voice is turned down until all their peaks fit."""
        now = time.monotonic()
        ages = [max(0, round((now - start - _DOUBT) * RULES.rate)) for start, _ in self._playing]
        live = [(each, age) for each, age in zip(self._playing, ages, strict=True) if age < len(each[1])]
        self._playing = [each for each, _ in live]
        room = 1 - sum(peaks[age] for (_, peaks), age in live)
        peaks = np.maximum.accumulate(np.maximum(*abs(voice).T)[::-1])[::-1]
        scale = min(1, _SHARE * room / max(peaks[0], 1e-9))
        if scale >= _LEAST_SCALE:
            self._playing.append((now, peaks * scale))
            channel = pygame.mixer.find_channel(force=True)
            channel.play(pygame.mixer.Sound(buffer=sixteen_bits(voice * scale).tobytes()))


def _open() -> bool:
    """A mixer that the program has opened is the program's own, and may have any format."""
    try:
        if pygame.mixer.get_init():
            return False
        pygame.mixer.init(RULES.rate, -16, 2, _BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # The second is a pygame with no mixer.
        return False
    pygame.mixer.set_num_channels(RULES.voices)
    return True
