"""Lottie's paths, paints and layers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from jounce._art.picture import IDENTITY, Bounds, Matrix
from jounce._base.color import Color
from jounce._geometry import affine, paths
from jounce._geometry.paths import Segment

Json: TypeAlias = dict[str, Any]

PRECOMPOSITION, IMAGE, NULL, SHAPES = 0, 2, 3, 4  # Kinds of layer.
ROUND = {"lc": 2, "lj": 2}  # A stroke's caps and joins.
_DIGITS = 3  # Of a pixel.


class Piece(NamedTuple):
    """A group of shapes, or a whole layer, and a box round it."""

    json: Json
    bounds: Bounds

    @property
    def is_layer(self) -> bool:
        return "ks" in self.json


class Space(NamedTuple):
    """Coordinates in which a matrix keeps circles round. Only a group can stretch a stroke or gradient."""

    squash: float = 1  # Of the y axis, before the turn.
    turn: float = 0  # In radians.

    @classmethod
    def of(cls, matrix: Matrix) -> Space:
        axes, (longer, shorter), _ = np.linalg.svd(np.reshape(matrix[:4], (2, 2)).T)
        if shorter > 0.999 * longer:
            return cls()
        return cls(max(float(shorter / longer), 1e-6), math.atan2(axes[1, 0], axes[0, 0]))

    def local(self, matrix: Matrix) -> Matrix:
        """What is left of the matrix once the group has squashed and turned."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return affine.multiply((cos, -sin / self.squash, sin, cos / self.squash, 0, 0), matrix)

    def group(self, items: Sequence[Json], percent: float = 100, **changes: Any) -> Json:
        """Of items that are given in these coordinates."""
        scale = [round(percent * each, 7) for each in (1, self.squash)]
        return group(items, s=scale, r=round(math.degrees(self.turn), 4), **changes)


def fixed(value: Any) -> Json:
    return {"a": 0, "k": value}


def transform(**changes: Any) -> Json:
    values = {"a": [0, 0], "p": [0, 0], "s": [100, 100], "r": 0, "o": 100} | changes
    return {name: value if isinstance(value, dict) else fixed(value) for name, value in values.items()}


def group(items: Sequence[Json], **changes: Any) -> Json:
    """The first item is drawn last, and a paint applies to the paths before it."""
    return {"ty": "gr", "it": [*items, {"ty": "tr", **transform(**changes)}]}


def layer(kind: int, frames: range, placement: Json, **content: Any) -> Json:
    """rlottie ignores the angle unless "ddd" comes before it."""
    return {"ty": kind, "ddd": 0, "ip": frames.start, "op": frames.stop, "st": 0, "ks": placement, **content}


def rgb(channels: Sequence[float]) -> list[float]:
    """Players round down, hence the nudge."""
    return [min(1, round((channel + 0.25) / 255, 4)) for channel in channels[:3]]


def solid(kind: str, color: Color, opacity: float = 1) -> Json:
    """`kind` is "fl" for a fill and "st" for a stroke."""
    return {"ty": kind, "c": fixed([*rgb(color), 1]), "o": fixed(round(100 * color.opacity * opacity, 2))}


def pair(point: complex) -> list[float]:
    return [round(point.real, _DIGITS) + 0.0, round(point.imag, _DIGITS) + 0.0]


def beziers(segments: Sequence[Segment], matrix: Matrix = IDENTITY) -> list[Json]:
    """Each subpath as vertices with their handles in and out."""
    subpaths: list[tuple[list[list[complex]], bool]] = []
    for command, points in paths.map_segments(matrix, segments):
        if command == "M":
            subpaths.append(([], False))
        nodes = subpaths[-1][0]
        if command == "Z":
            if len(nodes) > 1 and abs(nodes[-1][0] - nodes[0][0]) < 10**-_DIGITS:
                nodes[0][1] = nodes.pop()[1]
            subpaths[-1] = nodes, True
            continue
        nodes.append([points[-1], 0j, 0j])
        if command in "QC":
            share = 1 if command == "C" else 2 / 3
            nodes[-2][2], nodes[-1][1] = (points[0] - nodes[-2][0]) * share, (points[-2] - points[-1]) * share
    return [
        {"c": closed, **{name: [pair(node[column]) for node in nodes] for column, name in enumerate("vio")}}
        for nodes, closed in subpaths
        if len(nodes) > 1 or closed
    ]


def path_items(segments: Sequence[Segment], matrix: Matrix = IDENTITY) -> list[Json]:
    return [{"ty": "sh", "ks": fixed(bezier)} for bezier in beziers(segments, matrix)]
