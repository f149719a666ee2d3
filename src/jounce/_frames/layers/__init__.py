"""What a frame is drawn from: each kind of layer is one file, and one member of `Layer`.

Every kind has these methods. They are called on the union, so the type checker names any that is missing.

- `blend(later, share)`: the layer, with all that is also in a later frame moved that share of the way there.
- `travel(later)`: about the farthest that any of it moves by then, in px of the scene.
- `looks_same(other)`: true only if the other layer gives the same picture.
- `backwards()`: the layer as it is when time runs the other way.
- `ghost(later, strength)`: what has moved or gone by a later frame, faded.
- `overlay(layers)`: layers of its kind from several moments, as those of one moment.
- `pack(layers)`: each of many layers of its kind in little memory, as something with an `unpack()`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, get_args

from jounce._frames.layers.bodies import BodyLayer
from jounce._frames.layers.labels import LabelLayer
from jounce._frames.layers.lines import LineLayer
from jounce._frames.layers.liquid import LiquidLayer
from jounce._frames.layers.particles import ParticleLayer

__all__ = [
    "BodyLayer",
    "DrawnLayer",
    "LabelLayer",
    "Layer",
    "LineLayer",
    "LiquidLayer",
    "ParticleLayer",
    "by_depth",
]

DrawnLayer = LineLayer | BodyLayer | LiquidLayer | ParticleLayer  # Those that outputs meet.
Layer = DrawnLayer | LabelLayer
_KINDS = get_args(Layer)


def by_depth(layers: Iterable[Layer]) -> dict[int, list[Any]]:
    """Each run of layers of one kind, under a number that rises from back to front.

    The kinds take the numbers in turn. So a number means the same kind in every frame, which lets the
    frames of a clip be merged into one order, whatever order each has.
    """
    runs: dict[int, list[Any]] = {}
    depth = 0
    for layer in layers:
        depth += (_KINDS.index(type(layer)) - depth) % len(_KINDS)
        runs.setdefault(depth, []).append(layer)
    return runs
