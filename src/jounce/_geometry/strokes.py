"""The area under a stroke, with the same bits on every platform.

GEOS would call the platform's sine and arctangent to widen a line. So the border is drawn here, as one ring
that may cross itself, and GEOS only keeps what that ring winds round.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from jounce._base.arithmetic import TINY, cross, dot, moduli, rolled, unit
from jounce._core import elementary
from jounce._geometry.outlines import MAX_CROSSINGS, Outline, gather, limit_crossings, unite
from jounce._geometry.paths import Subpath
from jounce._geometry.rings import Ring, Rings, Values, pairs

_LONGEST_RUN = 256  # In lines. GEOS takes quadratic time over a long border that doubles back.
_SHORTEST_LINE = 0.01  # In tolerances. The direction of a shorter one is only rounding.
_EVEN = 4  # Lines whose lengths are within this factor may be of one curve. Otherwise one is a straight side.


class Nib(NamedTuple):
    """How a stroke ends and turns, in SVG's words."""

    cap: str = "round"
    join: str = "round"
    mitre_limit: float = 4


ROUND = Nib()


class _Side(NamedTuple):
    """A closed path, on one side of which a border runs."""

    points: Ring
    caps: dict[int, str]  # For those of its corners that are a line's ends.


class _Turns(NamedTuple):
    """Closed paths, by corner."""

    incoming: Ring  # Directions.
    outgoing: Ring
    slopes: Values  # The tangent of half the turn. Positive where the border is on the outside.
    shorter: Values  # The lengths of its two lines.
    longer: Values

    @classmethod
    def of(cls, points: Ring, rings: Rings) -> _Turns:
        lines = points[rings.following] - points
        lengths = moduli(lines)
        outgoing = lines / np.maximum(lengths, TINY)
        dots = np.flatnonzero(lengths == 0)  # They lie level.
        outgoing[dots[::2]], outgoing[dots[1::2]] = 1, -1
        incoming, before = outgoing[rings.preceding], lengths[rings.preceding]
        sines, cosines = cross(incoming, outgoing), dot(incoming, outgoing)
        # Each formula keeps its digits on one half of the circle. A turn right back is on the outside.
        sharp = (1 - cosines) / np.where(abs(sines) < TINY, TINY, sines)
        slopes = np.where(cosines < 0, sharp, sines / (1 + abs(cosines)))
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
    runs = [run for each in subpaths for run in _runs(_corners(each, tolerance), each.closed, nib.cap)]
    if not runs:
        return gather([])
    found = _Widener(width / 2, nib, quarter).borders([side for run in runs for side in run])
    # The way from one side to the other is taken in both directions, so it encloses nothing.
    areas = [shapely.Polygon(pairs(np.concatenate([next(found) for _ in run]))) for run in runs]
    return unite([area if area.is_valid else area.buffer(0) for area in areas])


def folds(subpath: Subpath, width: float, tolerance: float) -> bool:
    """Whether a turn is too sharp for the inner side of the stroke to follow."""
    if len(points := _corners(subpath, tolerance)) < 3:
        return subpath.closed
    path = points if subpath.closed else _there_and_back(points)
    turns = _Turns.of(path, Rings([len(path)]))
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


def _runs(points: Ring, is_closed: bool, cap: str) -> Iterator[list[_Side]]:
    """The sides of each piece of a stroke that is widened by itself."""
    if is_closed and 1 < len(points) <= _LONGEST_RUN:
        yield [_Side(points, {}), _Side(points[::-1], {})]
        return
    if is_closed and len(points) > 1:
        points, cap = np.concatenate([points, points[:2]]), "butt"
    for first in range(0, max(len(points) - 2, 1), _LONGEST_RUN):
        run = points[first : first + _LONGEST_RUN + 2]  # Runs share a line, so that no join is lost.
        is_last = first + len(run) == len(points)
        caps = {0: "butt" if first else cap, max(len(run) - 1, 1): cap if is_last else "butt"}
        yield [_Side(_there_and_back(run), caps)]


class _Widener(NamedTuple):
    reach: float
    nib: Nib
    quarter: int  # The lines in a quarter turn.

    def borders(self, sides: Sequence[_Side]) -> Iterator[Ring]:
        """Each ends with its first point."""
        points = np.concatenate([side.points for side in sides])
        rings = Rings([len(side.points) for side in sides])
        incoming, outgoing, slopes, shorter, longer = _Turns.of(points, rings)
        steepest = math.pi / 4 / self.quarter  # A blunter turn's mitre is within the tolerance of any join.
        if is_pointed := self.nib.join not in ("round", "bevel"):
            limit = self.nib.mitre_limit
            steepest = max(steepest, math.sqrt(min(limit * limit, 1e12) - 1))
        is_mitred = (slopes <= steepest) & (slopes >= -shorter / (2 * self.reach))
        tips = incoming * np.where(is_mitred, slopes, 0) - 1j * incoming
        if not is_pointed:  # A curve then keeps within reach, and so within a page that it touches.
            tips = np.where((slopes > 0) & (longer < _EVEN * shorter), unit(tips), tips)
        blunt = np.flatnonzero(~is_mitred)
        caps = {
            first + at: cap
            for first, side in zip(rings.firsts.tolist(), sides, strict=True)
            for at, cap in side.caps.items()
        }
        styles = (caps.get(at, self.nib.join) if slopes[at] > 0 else None for at in blunt.tolist())
        spokes = list(map(self._spokes, incoming[blunt].tolist(), outgoing[blunt].tolist(), styles))
        counts = np.ones(len(points), np.intp)
        counts[blunt] = list(map(len, spokes))
        tips = tips.repeat(counts)
        tips[~is_mitred.repeat(counts)] = list(itertools.chain(*spokes))
        whole = points.repeat(counts) + self.reach * tips
        for first, end in itertools.pairwise([0, *counts.cumsum()[rings.ends - 1].tolist()]):
            yield np.concatenate([whole[first:end], whole[first : first + 1]])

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
        return [first * cos + incoming * sin for cos, sin in _fan(angle, count)] + [last]


@lru_cache(maxsize=16)
def _fan(angle: float, count: int) -> list[tuple[float, float]]:
    """Every round cap has the same, and so has every square corner."""
    return [elementary.cos_sin(angle * step / count) for step in range(count)]
