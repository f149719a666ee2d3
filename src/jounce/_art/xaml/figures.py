"""The curves of a geometry, and their measures."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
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

    @classmethod
    def of(cls, segments: Sequence[Segment], rule: str = "evenodd") -> Geometry:
        return cls(segments, segments, rule)

    @classmethod
    def rounded(cls, box: Bounds, radii: Point = (0, 0)) -> Geometry:
        segments = rounded_box(box, [radii] * 4)
        return cls(segments, segments, box=box)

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
        return Geometry(filled, filled if self.stroked is self.filled else move(self.stroked), self.rule)


def rounded_box(bounds: Bounds, radii: Sequence[Point]) -> list[Segment]:
    """A clockwise box, with radii for its corners from the top left. The largest radii make an ellipse."""
    left, top, right, bottom = bounds
    corners = (complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom))
    segments: list[Segment] = []
    for corner, heading, (x, y) in zip(corners, (-1j, 1, 1j, -1), radii, strict=True):
        x, y = (min(abs(x), (right - left) / 2), min(abs(y), (bottom - top) / 2)) if x and y else (0, 0)
        before, after = (complex(way.real * x, way.imag * y) for way in (heading, heading * 1j))
        if not segments or abs(segments[-1][1][-1] - (corner - before)) > 1e-9:
            segments.append(("L" if segments else "M", (corner - before,)))
        segments += paths.arc(corner - before, corner + after, (x, y), 0, False, True)
    return [*segments, ("Z", ())]
