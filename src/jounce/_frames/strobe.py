"""Many moments laid over each other in one still."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from jounce._frames.layers import Layer, by_depth
from jounce._frames.layers.matching import Later
from jounce._frames.still import Still

_FAINTEST, _STRONGEST = 0.15, 0.6  # The opacities of the first flash and of the last but one.


def strobe(flashes: Sequence[Still]) -> Still:
    """All the flashes, through the last one's camera. At each depth, the later lie over the earlier."""
    strengths = np.linspace(_FAINTEST, _STRONGEST, len(flashes) - 1).tolist()
    pairs = itertools.pairwise(flashes)
    ghosts = [_ghosts(*pair, strength) for pair, strength in zip(pairs, strengths, strict=True)]
    depths: dict[int, list[Any]] = {}
    for layers in [*ghosts, flashes[-1].layers]:
        for depth, run in by_depth(layers).items():
            depths.setdefault(depth, []).extend(run)
    overlaid: list[Layer] = []
    for _, run in sorted(depths.items()):
        first: Layer = run[0]
        overlaid += first.overlay(run)
    return replace(flashes[-1], layers=tuple(overlaid))


def _ghosts(flash: Still, following: Still, strength: float) -> tuple[Layer, ...]:
    later = Later(following.layers)
    return tuple(layer.ghost(later, strength) for layer in flash.layers)
