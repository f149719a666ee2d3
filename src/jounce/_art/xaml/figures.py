"""The curves of a geometry, and their measures."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from fontTools.misc.bezierTools import calcCubicBounds, calcQuadraticBounds
from numpy.typing import NDArray

from jounce._art.picture import IDENTITY
from jounce._geometry import affine, outlines, paths
from jounce._geometry.affine import Bounds, Matrix
from jounce._geometry.paths import Segment

Point: TypeAlias = tuple[float, float]
Chain: TypeAlias = NDArray[np.complex128]


@dataclass(frozen=True)
class Geometry:
    """`filled` and `stroked` differ where a figure has IsFilled, or a segment IsStroked, turned off."""

    filled: Sequence[Segment]
    stroked: Sequence[Segment]
    rule: str = "evenodd"
    box: Bounds | None = None  # Set for an upright rectangle or ellipse, which needs no measuring.
    has_smoothed_corner: bool = False  # One whose segment has IsSmoothJoin.

    @classmethod
    def of(cls, segments: Sequence[Segment], rule: str = "evenodd") -> Geometry:
        return cls(segments, segments, rule)

    @classmethod
    def rounded(cls, box: Bounds, radii: Point = (0, 0)) -> Geometry:
        segments = rounded_box(box, [radii] * 4)
        return cls(segments, segments, box=box)

    @classmethod
    def ellipse(cls, box: Bounds) -> Geometry:
        """It starts on the right, as its dashes show."""
        left, top, right, bottom = box
        half_turn = (-1, 0, 0, -1, left + right, top + bottom)
        return replace(cls.rounded(box, (right - left, bottom - top)).mapped(half_turn), box=box)

    def __bool__(self) -> bool:
        return bool(self.filled or self.stroked)

    @functools.cached_property
    def bounds(self) -> Bounds:
        """The tight box round the curves, which their control points may lie outside."""
        if self.box:
            return self.box
        boxes: list[Bounds] = []
        here = (0.0, 0.0)
        for command, points in self.filled if self.filled is self.stroked else [*self.filled, *self.stroked]:
            pairs = [(point.real, point.imag) for point in points]
            if command in "QC":
                boxes.append((calcCubicBounds if command == "C" else calcQuadraticBounds)(here, *pairs))
            elif pairs:
                boxes.append((*pairs[0], *pairs[0]))
            here = pairs[-1] if pairs else here
        return affine.enclose(boxes or [(0, 0, 0, 0)])

    @functools.cached_property
    def chains(self) -> list[tuple[Chain, bool]]:
        """Each stroked figure that has a length: its points, no two alike in a row, and whether it closes."""
        tolerance = outlines.curve_tolerance(affine.extent(self.bounds))
        chains = []
        for points, closed in paths.flatten(self.stroked, tolerance):
            chain = points[:, 0] + 1j * points[:, 1]
            chain = np.append(chain, chain[0]) if closed else chain
            chain = chain[np.append(True, abs(np.diff(chain)) > tolerance / 1000)]
            chain = chain[np.append(True, np.diff(chain) != 0)]  # Steps that were dropped may lead back.
            if len(chain) > 1:
                chains.append((chain, closed))
        return chains

    def mapped(self, matrix: Matrix) -> Geometry:
        if matrix == IDENTITY:
            return self
        along_x, along_y, shift = (complex(*matrix[i : i + 2]) for i in (0, 2, 4))

        def move(segments: Sequence[Segment]) -> list[Segment]:
            return [
                (command, tuple(p.real * along_x + p.imag * along_y + shift for p in points))
                for command, points in segments
            ]

        filled = move(self.filled)
        stroked = filled if self.stroked is self.filled else move(self.stroked)
        return replace(self, filled=filled, stroked=stroked, box=None)


def rounded_box(bounds: Bounds, radii: Sequence[Point]) -> list[Segment]:
    """A clockwise box, with radii for its corners from the top left. Two that overlap share their side."""
    left, top, right, bottom = bounds
    corners = (complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom))
    segments: list[Segment] = []
    xs, ys = zip(*((abs(x), abs(y)) if x and y else (0, 0) for x, y in radii), strict=True)
    for index, (corner, heading) in enumerate(zip(corners, (-1j, 1, 1j, -1), strict=True)):
        x, y = (
            _fitted(xs[index], xs[index ^ 1], right - left),
            _fitted(ys[index], ys[3 - index], bottom - top),
        )
        before, after = (complex(way.real * x, way.imag * y) for way in (heading, heading * 1j))
        if not segments or abs(segments[-1][1][-1] - (corner - before)) > 1e-9:
            segments.append(("L" if segments else "M", (corner - before,)))
        segments += paths.arc(corner - before, corner + after, (x, y), 0, False, True)
    return [*segments, ("Z", ())]


def _fitted(radius: float, neighbour: float, side: float) -> float:
    return radius / (radius + neighbour) * side if radius + neighbour > side else radius
