"""The smooth outline that a collider's polygon stands for: two circular arcs (a biarc) for each side.

The arcs run through points of the true outline. They meet without a kink, except at its real corners.
Points and directions are complex numbers, as in `approximate`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import TINY, cross, dot, moduli, rolled, unit
from jounce._geometry.approximate import Fit, Ring, Values
from jounce._geometry.collider import Arcs
from jounce._geometry.paths import Points

# A kink is no corner if the two sides need bulge by no more than this to hide it, in px, and if it is
# blunter than this, in radians. Flattening and tracing leave such kinks in every curve.
_HIDDEN_BULGE, _SHARPEST_KINK = 0.3, 0.35
# A side is straight if one line of the outline is this share of it, and it bulges by less than this, in px.
_STRAIGHT_SHARE, _STRAIGHT_BULGE = 0.6, 0.1
_LINE_SHARE = 0.35  # A line that is this share of a side gets arcs of its own.
_STRAIGHT_LEAD = 2.5  # It stays straight beside a curve whose lines are this many times shorter.
# In px. A tighter bend is as good as a corner, unless its whole ring is shorter than this.
_TIGHTEST_RADIUS, _SMALL_RING = 2, 30
# In px. A curve leaves a line at an angle of about its first piece over this, if it is as tight as that.
_KINK_LEVER = 1.5 * _TIGHTEST_RADIUS
_STEEPEST = 1.0  # The slope by which a curve may leave its side.
_WIDEST_COSINE = 0.5  # Between a side and the chord of its first arc. It keeps a folded outline finite.
_UNBENT = 1e-6  # In px: a bulge that is only rounding.
_COINCIDENT = 0.02  # In px. A side this near to the outline stands for itself.

# Where along a side the outline is sampled, and the cubics that have unit slope at its start and at its end.
_PLACES = np.arange(1, 12)[:, None] / 12
_LEAVING, _ARRIVING = _PLACES * (1 - _PLACES) * (1 - _PLACES), _PLACES * _PLACES * (1 - _PLACES)


class _Sides(NamedTuple):
    """For each side of a polygon: where the outline starts, and its direction there and at the end."""

    starts: Ring
    leaving: Ring
    arriving: Ring
    is_straight: NDArray[np.bool_]


def fit_arcs(fits: Sequence[Fit], vertices: Points) -> Arcs:
    """The arcs of these rings, and the one that starts nearest to each of `vertices`."""
    fits, cuts = zip(*map(_split_at_lines, fits), strict=True)
    corners = np.concatenate([fit.corners for fit in fits])
    counts = [len(fit.corners) for fit in fits]
    firsts = np.cumsum([0, *counts[:-1]])
    following = np.arange(1, len(corners) + 1)
    following[firsts + counts - 1] = firsts
    starts, leaving, arriving, is_straight = map(np.concatenate, zip(*map(_sides, fits, cuts), strict=True))

    # Between straight sides that end in corners, the polygon is true enough, and is quicker to use.
    preceding = np.argsort(following)
    is_corner = leaving != arriving[preceding]
    is_plain = is_straight & is_corner & is_corner[following]
    starts = np.where(is_plain & is_plain[preceding], corners, starts)
    chords = starts[following] - starts
    along = unit(chords)
    leaving, arriving = np.where(is_plain, along, leaving), np.where(is_plain, along, arriving)
    mean = unit(leaving + arriving)
    middle = 2 * dot(mean, along) * along - mean
    first_chord = unit(leaving + middle)
    reach = np.maximum(moduli(chords), TINY) / (2 * np.maximum(dot(first_chord, along), _WIDEST_COSINE))
    joints = starts + first_chord * reach
    curvatures = _interleaved(cross(leaving, first_chord), cross(unit(middle + arriving), arriving))
    curvatures *= np.repeat(np.where(is_straight, 0, 2 / reach), 2)

    inward = 1j * unit(corners[following] - corners)
    depths = [dot(point - corners, inward) for point in (starts, joints, starts[following])]
    in_place = moduli(starts - corners) < _COINCIDENT
    tree = shapely.STRtree(np.asarray(shapely.points(_pairs(corners))))
    return Arcs(
        starts=_pairs(_interleaved(starts, joints)),
        start_normals=_pairs(-1j * _interleaved(leaving, middle)),
        end_normals=_pairs(-1j * _interleaved(middle, arriving)),
        curvatures=curvatures,
        following=_interleaved(2 * np.arange(len(corners)) + 1, 2 * following).astype(np.int32),
        plain=np.repeat(is_plain & in_place & in_place[following], 2),
        of_vertex=2 * np.asarray(tree.nearest(shapely.points(vertices)), np.int32),
        bulge=max(0.0, -float(np.min(depths))),
        dent=max(0.0, float(np.max(depths))),
    )


def _sides(fit: Fit, is_cut: NDArray[np.bool_]) -> _Sides:
    if fit.circle is not None:
        centre, radius = fit.circle
        spokes = unit(fit.corners - centre)
        tangents = 1j * spokes * np.sign(cross(spokes[:1], spokes[1:2]))
        return _Sides(centre + spokes * radius, tangents, rolled(tangents, -1), np.zeros(len(spokes), bool))

    starts, chords = fit.loop[fit.kept[:-1]], np.diff(fit.loop[fit.kept])
    lengths = np.maximum(moduli(chords), TINY)
    longest_line = np.maximum.reduceat(moduli(np.diff(fit.loop)), fit.kept[:-1])
    slopes = _slopes(fit, chords, lengths)
    is_straight = longest_line > _STRAIGHT_SHARE * lengths
    is_straight &= abs(slopes).max(axis=0) * lengths < 4 * _STRAIGHT_BULGE
    is_tight = (lengths < _TIGHTEST_RADIUS * abs(slopes[0] - slopes[1])) & (lengths.sum() > _SMALL_RING)
    is_tight &= abs(slopes).max(axis=0) * lengths < 4 * _HIDDEN_BULGE
    is_tight &= ~is_cut & ~rolled(is_cut, -1)
    is_straight |= is_tight
    along = chords / lengths
    leaving, arriving = (_tilted(along, np.where(is_straight, 0, slope)) for slope in slopes)

    # At the start of each side. The shorter of two sides gives way more, so that both bulge alike.
    incoming, before = rolled(arriving, 1), rolled(lengths, 1)
    hidden = np.minimum(4 * _HIDDEN_BULGE * (1 / before + 1 / lengths), _SHARPEST_KINK)
    is_smooth = (moduli(leaving - incoming) < hidden) & ~is_tight & ~rolled(is_tight, 1) | is_cut
    leads = is_straight & (longest_line > _STRAIGHT_LEAD * rolled(longest_line, 1))
    trails = rolled(is_straight & (longest_line > _STRAIGHT_LEAD * rolled(longest_line, -1)), 1)
    shared = np.where(leads, leaving, np.where(trails, incoming, unit(leaving * lengths + incoming * before)))
    leaving, arriving = (
        np.where(is_smooth, shared, leaving),
        rolled(np.where(is_smooth, shared, incoming), -1),
    )
    unbent = (moduli(leaving - along) + moduli(arriving - along)) * lengths < _UNBENT
    return _Sides(starts, leaving, arriving, unbent)


def _split_at_lines(fit: Fit) -> tuple[Fit, NDArray[np.bool_]]:
    """Cuts a side where a straight line in it runs into a curve. Also says which corners are such cuts."""
    lines = np.diff(fit.loop)
    lengths, along = moduli(lines), unit(lines)
    side = np.repeat(np.arange(len(fit.corners)), np.diff(fit.kept))
    is_long = lengths > _LINE_SHARE * np.add.reduceat(lengths, fit.kept[:-1])[side]
    # At the start of each line:
    before, kinks = rolled(lengths, 1), moduli(along - rolled(along, 1))
    is_cut = (is_long & (lengths > _STRAIGHT_LEAD * before)) | (
        rolled(is_long, 1) & (before > _STRAIGHT_LEAD * lengths)
    )
    is_cut &= (kinks < _SHARPEST_KINK) & (kinks * _KINK_LEVER < np.minimum(lengths, before))
    is_cut[fit.kept[:-1]] = False
    cuts = np.flatnonzero(is_cut & (fit.circle is None))
    starts, sides = fit.corners[side[cuts]], (rolled(fit.corners, -1) - fit.corners)[side[cuts]]
    on_polygon = starts + unit(sides) * dot(fit.loop[cuts] - starts, unit(sides))
    at = side[cuts] + 1
    split = fit._replace(corners=np.insert(fit.corners, at, on_polygon), kept=np.insert(fit.kept, at, cuts))
    return split, np.insert(np.zeros(len(fit.corners), bool), at, True)


def _slopes(fit: Fit, chords: Ring, lengths: Values) -> Values:
    """The outline's slopes against each side, at its start and at its end: a cubic, by least squares."""
    run = np.concatenate([[0], np.cumsum(moduli(np.diff(fit.loop)))])
    wanted = run[fit.kept[:-1]] + _PLACES * np.diff(run[fit.kept])
    line = np.minimum(np.searchsorted(run, wanted, "right"), len(run) - 1) - 1
    share = (wanted - run[line]) / np.maximum(run[line + 1] - run[line], TINY)
    samples = fit.loop[line] + (fit.loop[line + 1] - fit.loop[line]) * share
    heights = cross(chords / lengths, samples - fit.loop[fit.kept[:-1]]) / lengths
    arch, wave = (
        (basis * heights).sum(axis=0) / (basis * basis).sum()
        for basis in (_LEAVING + _ARRIVING, _LEAVING - _ARRIVING)
    )
    slopes: Values = np.clip([wave + arch, wave - arch], -_STEEPEST, _STEEPEST)
    return slopes


def _tilted(along: Ring, slopes: Values) -> Ring:
    """The direction in which an arc leaves its chord, if a parabola as high would at this slope."""
    return unit(along * (1 - slopes * slopes / 4) + 1j * along * slopes)


def _interleaved(first: NDArray[np.generic], second: NDArray[np.generic]) -> NDArray[Any]:
    return np.column_stack([first, second]).ravel()


def _pairs(points: Ring) -> Points:
    return np.column_stack([points.real, points.imag])
