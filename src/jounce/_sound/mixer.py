"""Mixing impacts into a sound track, a second at a time."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from jounce._sound.design import RULES
from jounce._sound.impacts import Impact
from jounce._sound.waves import sixteen_bits, voice_of

CEILING = 0.8  # It leaves room for what AAC and Opus add to a peak.
_BLOCK, _HOP = RULES.rate, 48  # In samples. The limiter has one gain for each hop.
_ATTACK, _RELEASE = 0.1, 0.005  # How fast its logarithm may change, for each hop. Faster ones distort.
_FADE = 240  # Samples in which a voice, or the track, is cut off without a click.


def mix(impacts: Sequence[Impact], seconds: float) -> Iterator[NDArray[np.int16]]:
    """Blocks of rows of left and right. The impacts are in order, and those before 0 ring on into it."""
    length = max(1, round(seconds * RULES.rate))
    for start, block in zip(range(0, length, _BLOCK), _limited(_summed(impacts)), strict=False):
        places = np.arange(start, min(start + _BLOCK, length))[:, None]
        yield sixteen_bits(block[: len(places)] * np.minimum(1, (length - 1 - places) / _FADE))


def _summed(impacts: Sequence[Impact]) -> Iterator[NDArray[np.float64]]:
    starts = [round(impact.time * RULES.rate) for impact in impacts]
    waiting = deque(enumerate(impacts))
    ahead = np.zeros((_BLOCK, 2))  # From the start of the block to the end of the last voice.
    for now in itertools.count(0, _BLOCK):
        while waiting and starts[waiting[0][0]] < now + _BLOCK:
            index, impact = waiting.popleft()
            voice, start = voice_of(impact), starts[index]
            if index + RULES.voices < len(starts):  # That one takes over its voice.
                kept = starts[index + RULES.voices] - start
                voice = voice[: kept + _FADE]
                voice[kept:] *= np.linspace(1, 0, _FADE)[: len(voice[kept:]), None]
            voice, start = voice[max(0, now - start) :], max(0, start - now)
            ahead = _padded(ahead, start + len(voice))
            ahead[start : start + len(voice)] += voice
        yield ahead[:_BLOCK]
        ahead = _padded(ahead[_BLOCK:], _BLOCK)


def _padded(samples: NDArray[np.float64], length: int) -> NDArray[np.float64]:
    return samples if len(samples) >= length else np.pad(samples, [(0, length - len(samples)), (0, 0)])


def _limited(blocks: Iterator[NDArray[np.float64]]) -> Iterator[NDArray[np.float64]]:
    """A look-ahead limiter: the gain has slid down by the time that a peak comes, so nothing is clipped."""
    hops, carried = np.arange(2 * _BLOCK // _HOP), 0.0
    for block, following in itertools.pairwise(blocks):
        peaks = abs(np.concatenate([block, following])).reshape(len(hops), -1).max(axis=1)
        needed = np.log(np.maximum(peaks / CEILING, 1))
        cuts = np.maximum(needed, np.r_[carried, needed[:-1]])  # At the start of a hop, for both its sides.
        cuts = np.maximum.accumulate((cuts - _ATTACK * hops)[::-1])[::-1] + _ATTACK * hops
        cuts = np.maximum.accumulate(cuts + _RELEASE * hops) - _RELEASE * hops
        carried = cuts[_BLOCK // _HOP]
        yield block * np.exp(-np.interp(np.arange(_BLOCK) / _HOP, hops, cuts))[:, None]
