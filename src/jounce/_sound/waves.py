"""The samples of one impact. `speaker.js` makes the same in a browser."""

from __future__ import annotations

import functools
import math

import numpy as np
from numpy.typing import NDArray

from jounce._sound.choice import Sound
from jounce._sound.design import MATERIALS, RULES
from jounce._sound.impacts import Impact


@functools.lru_cache(32)
def wave_of(sound: Sound, hardness: int) -> NDArray[np.float64]:
    """A material is a sum of damped sines, which is modal synthesis. A soft blow stirs the high ones less."""
    if sound.samples:
        return np.asarray(np.frombuffer(sound.samples, "<i2") / 32768, np.float64)
    material = MATERIALS[sound.given]
    frequencies, strengths, decays = np.array(material["modes"]).T[..., None]
    time = np.arange(round(RULES.decays * decays.max() * RULES.rate)) / RULES.rate
    weights = strengths * frequencies ** -RULES.tilts[hardness]
    wave: NDArray[np.float64] = (
        weights * np.exp(-time / decays) * np.sin(math.tau * frequencies * time)
    ).sum(0)
    wave *= -np.expm1(-time / RULES.attack)
    wave *= material["level"] / abs(wave).max()
    return wave


def voice_of(impact: Impact) -> NDArray[np.float64]:
    """Rows of left and right. The pan keeps the power constant."""
    wave = wave_of(impact.sound, impact.hardness)
    played = np.interp(np.arange(0, len(wave), impact.pitch), np.arange(len(wave)), wave)
    angle = (impact.pan + 1) * math.pi / 4
    return np.outer(played, [impact.gain * math.cos(angle), impact.gain * math.sin(angle)])


def sixteen_bits(samples: NDArray[np.float64]) -> NDArray[np.int16]:
    return (samples * 32767).round().astype(np.int16)
