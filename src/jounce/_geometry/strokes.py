"""The area under a stroke, with the same bits on every platform.

GEOS would call the platform's sine and arctangent to widen a line. So the border is drawn here, as one ring
that may cross itself, and GEOS only keeps what that ring winds round.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jounce._base.arithmetic import TINY, cross, dot, moduli, rolled, unit
from jounce._core import elementary
from jounce._geometry.outlines import MAX_CROSSINGS, Outline, limit_crossings, unite
from jounce._geometry.paths import Subpath
from jounce._geometry.rings import Ring, Values, pairs

_LONGEST_RUN = 256  # In lines. GEOS takes quadratic time over a long border that doubles back.
_SHORTEST_LINE = 0.01  # In tolerances. The direction of a shorter one is only rounding.
_EVEN = 4  # Lines whose lengths are within this factor may be of one curve. Otherwise one is a straight side.


class Nib(NamedTuple):
    """How a stroke ends and turns, in SVG's words."""

    cap: str = "round"
    join: str = "round"
    mitre_limit: float = 4


ROUND = Nib()


class _Turns(NamedTuple):
    """A closed path, by corner."""

    incoming: Ring  # Directions.
    outgoing: Ring
    slopes: Values  # The tangent of half the turn. Positive where the border is on the outside.
    shorter: Values  # The lengths of its two lines.
    longer: Values

    @classmethod
    def of(cls, points: Ring) -> _Turns:
        lines = rolled(points, -1) - points
        lengths = moduli(lines)
        outgoing = lines / lengths if lengths.all() else np.array([1, -1], complex)  # A dot lies level.
        incoming = rolled(outgoing, 1)
        sines, cosines = cross(incoming, outgoing), dot(incoming, outgoing)
        # Each formula keeps its digits on one half of the circle. A turn right back is on the outside.
        sharp = (1 - cosines) / np.where(abs(sines) < TINY, TINY, sines)
        slopes = np.where(cosines < 0, sharp, sines / (1 + abs(cosines)))
        before = rolled(lengths, 1)
        return cls(incoming, outgoing, slopes, np.minimum(lengths, before), np.maximum(lengths, before))


def stroke_outline(
    subpaths: Sequence[Subpath],
    width: float,
    tolerance: float,
    nib: Nib = ROUND,
    most_crossings: int = MAX_CROSSINGS,
) -> Outline:
    subpaths = [each for each in subpaths if len(each.points) + each.closed > 1]
    limit_crossings([each.chain for each in subpaths], most_crossings)
    quarter = min(256, max(8, math.ceil(math.pi / 4 * math.sqrt(width / 4 / tolerance))))
    widener = _Widener(width / 2, nib, quarter)
    borders = [ring for each in subpaths for ring in widener.borders(_corners(each, tolerance), each.closed)]
    return unite([shapely.Polygon(pairs(ring)).buffer(0) for ring in borders])


def folds(subpath: Subpath, width: float, tolerance: float) -> bool:
    """Whether a turn is too sharp for the inner side of the stroke to follow."""
    if len(points := _corners(subpath, tolerance)) < 3:
        return subpath.closed
    turns = _Turns.of(points if subpath.closed else _there_and_back(points))
    is_folded = abs(turns.slopes) > turns.shorter / width
    return bool(is_folded[slice(None) if subpath.closed else slice(1, len(points) - 1)].any())


def _corners(subpath: Subpath, tolerance: float) -> Ring:
    """Its points without repeats."""
    points: Ring = subpath.points[:, 0] + 1j * subpath.points[:, 1]
    for shortest in (_SHORTEST_LINE * tolerance, 0):  # Leaving some out can bring equal ones together.
        is_new = moduli(points - rolled(points, 1)) > shortest
        is_new[0] |= not subpath.closed or not is_new.any()
        if is_new.all():
            break
        points = points[is_new]
    return points


def _there_and_back(points: Ring) -> Ring:
    return np.concatenate([points, points[-2:0:-1] if len(points) > 1 else points])


class _Widener(NamedTuple):
    reach: float
    nib: Nib
    quarter: int  # The lines in a quarter turn.

    def borders(self, points: Ring, is_closed: bool) -> Iterator[Ring]:
        if is_closed and 1 < len(points) <= _LONGEST_RUN:
            # The way from one side to the other is taken in both directions, so it encloses nothing.
            sides = [self._side(each, {}) for each in (points, points[::-1])]
            yield np.concatenate([part for side in sides for part in (side, side[:1])])
            return
        cap = self.nib.cap
        if is_closed and len(points) > 1:
            points, cap = np.concatenate([points, points[:2]]), "butt"
        for first in range(0, max(len(points) - 2, 1), _LONGEST_RUN):
            run = points[first : first + _LONGEST_RUN + 2]  # Runs share a line, so that no join is lost.
            is_last = first + len(run) == len(points)
            caps = {0: "butt" if first else cap, max(len(run) - 1, 1): cap if is_last else "butt"}
            yield self._side(_there_and_back(run), caps)

    def _side(self, points: Ring, caps: dict[int, str]) -> Ring:
        """The border on one side of a closed path. `caps` has those of its corners that are a line's ends."""
        incoming, outgoing, slopes, shorter, longer = _Turns.of(points)
        steepest = math.pi / 4 / self.quarter  # A blunter turn's mitre is within the tolerance of any join.
        if is_pointed := self.nib.join not in ("round", "bevel"):
            limit = self.nib.mitre_limit
            steepest = max(steepest, math.sqrt(min(limit * limit, 1e12) - 1))
        is_mitred = (slopes <= steepest) & (slopes >= -shorter / (2 * self.reach))
        tips = incoming * np.where(is_mitred, slopes, 0) - 1j * incoming
        if not is_pointed:  # A curve then keeps within reach, and so within a page that it touches.
            tips = np.where((slopes > 0) & (longer < _EVEN * shorter), unit(tips), tips)
        mitres = points + self.reach * tips
        pieces, done = list[Ring](), 0
        for at in np.flatnonzero(~is_mitred).tolist():
            style = caps.get(at, self.nib.join) if slopes[at] > 0 else None
            spokes = self._spokes(complex(incoming[at]), complex(outgoing[at]), style)
            pieces += mitres[done:at], points[at] + self.reach * np.array(spokes)
            done = at + 1
        return np.concatenate([*pieces, mitres[done:]])

    def _spokes(self, incoming: complex, outgoing: complex, style: str | None) -> list[complex]:
        """From a corner to its border, in reaches. With no style it is the inner side, which touches it."""
        first, last = -1j * incoming, -1j * outgoing
        if style is None:
            return [first, 0, last]
        if style == "square":
            return [first + incoming, last + incoming]
        if style != "round":
            return [first, last]
        sine = abs(incoming.real * outgoing.imag - incoming.imag * outgoing.real)
        angle = elementary.atan2(sine, incoming.real * outgoing.real + incoming.imag * outgoing.imag)
        count = max(1, round(angle * 2 / math.pi * self.quarter))
        turns = (elementary.cos_sin(angle * step / count) for step in range(count))
        return [*(first * cos + incoming * sin for cos, sin in turns), last]
