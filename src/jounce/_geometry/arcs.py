"""The smooth outline that a collider's polygon stands for: two circular arcs (a biarc) for each side.

The arcs run through points of the true outline. They meet without a kink, except at its real corners.
Points and directions are complex numbers, as in `approximate`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.arithmetic import TINY, cross, dot, moduli, unit
from jounce._geometry.approximate import STRAIGHT_LEAD, Fit
from jounce._geometry.collider import Arcs
from jounce._geometry.paths import Points
from jounce._geometry.rings import Indices, Ring, Rings, Values, pairs

# A kink is no corner if the two sides need bulge by no more than this to hide it, in px, and if it is
# blunter than this, in radians. Flattening and tracing leave such kinks in every curve.
_HIDDEN_BULGE, _SHARPEST_KINK = 0.3, 0.35
# A side is straight if one line of the outline is this share of it, and it bulges by less than this, in px.
_STRAIGHT_SHARE, _STRAIGHT_BULGE = 0.6, 0.1
_LINE_SHARE = 0.35  # A line that is this share of a side gets arcs of its own.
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


class _Fits(NamedTuple):
    """Several fits, end to end."""

    corners: Ring
    sides: Rings  # Of the corners.
    points: Ring
    lines: Rings  # Of the points.
    lengths: Values  # Of the lines.
    kept: Indices
    is_cut: NDArray[np.bool_]  # For each corner: a straight line runs into a curve there.


def fit_arcs(shapes: Sequence[Sequence[Fit]], vertices: Sequence[Points]) -> Iterator[Arcs]:
    """For each shape, the arcs of its rings, and the one that starts nearest to each of its `vertices`."""
    rings = [fit for shape in shapes for fit in shape]
    fits = _split_at_lines(rings)
    corners, following, preceding = fits.corners, fits.sides.following, fits.sides.preceding
    sides = _sides(fits)
    for fit, first, end in zip(rings, fits.sides.firsts, fits.sides.ends, strict=True):
        if fit.circle is not None:
            for column, values in zip(sides, _round_sides(fit.corners, *fit.circle), strict=True):
                column[first:end] = values
    starts, leaving, arriving, is_straight = sides

    # Between straight sides that end in corners, the polygon is true enough, and is quicker to use.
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
    depths = np.array([dot(point - corners, inward) for point in (starts, joints, starts[following])])
    in_place = moduli(starts - corners) < _COINCIDENT
    own = Rings(np.add.reduceat(fits.sides.counts, Rings(list(map(len, shapes))).firsts))
    firsts, split = own.firsts[own.owners], Rings(2 * own.counts).split
    next_arcs = 2 * _interleaved(np.arange(len(corners)) - firsts, following - firsts)
    next_arcs[::2] += 1
    yield from (
        map(
            Arcs,
            split(pairs(_interleaved(starts, joints))),
            split(pairs(-1j * _interleaved(leaving, middle))),
            split(pairs(-1j * _interleaved(middle, arriving))),
            split(curvatures),
            split(next_arcs.astype(np.int32)),
            split(np.repeat(is_plain & in_place & in_place[following], 2)),
            map(_nearest_arcs, own.split(corners), vertices),
            own.maxima(-depths.min(axis=0, initial=0)).tolist(),
            own.maxima(depths.max(axis=0, initial=0)).tolist(),
        )
    )


def _nearest_arcs(corners: Ring, vertices: Points) -> NDArray[np.int32]:
    """Nearly every vertex is a corner, and needs no search."""
    places = {corner: place for place, corner in enumerate(corners.tolist())}
    nearest = [places.get(vertex, -1) for vertex in vertices.view(complex).ravel().tolist()]
    found = np.array(nearest, np.int32)
    if -1 in nearest:
        tree = shapely.STRtree(np.asarray(shapely.points(pairs(corners))))
        found[found < 0] = tree.nearest(shapely.points(vertices[found < 0]))
    return 2 * found


def _round_sides(corners: Ring, centre: complex, radius: float) -> _Sides:
    spokes = unit(corners - centre)
    tangents = 1j * spokes * np.sign(cross(spokes[:1], spokes[1:2]))
    return _Sides(centre + spokes * radius, tangents, np.roll(tangents, -1), np.zeros(len(spokes), bool))


def _sides(fits: _Fits) -> _Sides:
    following, preceding, is_cut = fits.sides.following, fits.sides.preceding, fits.is_cut
    starts = fits.points[fits.kept]
    chords = starts[following] - starts
    lengths = np.maximum(moduli(chords), TINY)
    longest_line = np.maximum.reduceat(fits.lengths, fits.kept)
    slopes = _slopes(fits, chords, lengths)
    is_straight = longest_line > _STRAIGHT_SHARE * lengths
    is_straight &= abs(slopes).max(axis=0) * lengths < 4 * _STRAIGHT_BULGE
    is_tight = lengths < _TIGHTEST_RADIUS * abs(slopes[0] - slopes[1])
    is_tight &= (fits.sides.sums(lengths) > _SMALL_RING)[fits.sides.owners]
    is_tight &= abs(slopes).max(axis=0) * lengths < 4 * _HIDDEN_BULGE
    is_tight &= ~is_cut & ~is_cut[following]
    is_straight |= is_tight
    along = chords / lengths
    leaving, arriving = (_tilted(along, np.where(is_straight, 0, slope)) for slope in slopes)

    # At the start of each side. The shorter of two sides gives way more, so that both bulge alike.
    incoming, before = arriving[preceding], lengths[preceding]
    hidden = np.minimum(4 * _HIDDEN_BULGE * (1 / before + 1 / lengths), _SHARPEST_KINK)
    is_smooth = (moduli(leaving - incoming) < hidden) & ~is_tight & ~is_tight[preceding] | is_cut
    leads = is_straight & (longest_line > STRAIGHT_LEAD * longest_line[preceding])
    trails = is_straight[preceding] & (longest_line[preceding] > STRAIGHT_LEAD * longest_line)
    shared = np.where(leads, leaving, np.where(trails, incoming, unit(leaving * lengths + incoming * before)))
    leaving, arriving = np.where(is_smooth, shared, leaving), np.where(is_smooth, shared, incoming)[following]
    unbent = (moduli(leaving - along) + moduli(arriving - along)) * lengths < _UNBENT
    return _Sides(starts, leaving, arriving, unbent)


def _split_at_lines(fits: Sequence[Fit]) -> _Fits:
    """Cuts a side where a straight line in it runs into a curve."""
    corners, points, kept = (np.concatenate(each) for each in zip(*(fit[:3] for fit in fits), strict=True))
    sides, lines = Rings([len(fit.corners) for fit in fits]), Rings([len(fit.points) for fit in fits])
    kept += lines.firsts[sides.owners]
    steps = points[lines.following] - points
    lengths, along = moduli(steps), unit(steps)
    side = kept.searchsorted(np.arange(len(points)), "right") - 1
    is_long = lengths > _LINE_SHARE * np.add.reduceat(lengths, kept)[side]
    # At the start of each line:
    before, kinks = lengths[lines.preceding], moduli(along - along[lines.preceding])
    is_cut = (is_long & (lengths > STRAIGHT_LEAD * before)) | (
        is_long[lines.preceding] & (before > STRAIGHT_LEAD * lengths)
    )
    is_cut &= (kinks < _SHARPEST_KINK) & (kinks * _KINK_LEVER < np.minimum(lengths, before))
    is_cut &= np.array([fit.circle is None for fit in fits])[lines.owners]
    is_cut[kept] = False
    if not len(cuts := np.flatnonzero(is_cut)):
        return _Fits(corners, sides, points, lines, lengths, kept, is_cut[kept])
    starts, ways = corners[side[cuts]], unit((corners[sides.following] - corners)[side[cuts]])
    corners = np.concatenate([corners, starts + ways * dot(points[cuts] - starts, ways)])
    kept = np.concatenate([kept, cuts])
    order = kept.argsort()
    sides = Rings(np.bincount(lines.owners[kept]))
    return _Fits(corners[order], sides, points, lines, lengths, kept[order], is_cut[kept[order]])


def _slopes(fits: _Fits, chords: Ring, lengths: Values) -> Values:
    """The outline's slopes against each side, at its start and at its end: a cubic, by least squares."""
    points, lines, kept = fits.points, fits.lines, fits.kept
    # The run to each line's end, and to its start. Each ring has its own sum, which rounds as it would alone.
    ends = np.concatenate([each.cumsum() for each in lines.split(fits.lengths)])
    runs = ends[lines.preceding]
    runs[lines.firsts] = 0
    wanted = runs[kept] + _PLACES * (ends[lines.preceding[kept[fits.sides.following]]] - runs[kept])
    # Complex numbers are in the order of their real parts, and then of the imaginary.
    line = (lines.owners + 1j * runs).searchsorted(fits.sides.owners + 1j * wanted, "right") - 1
    share = (wanted - runs[line]) / np.maximum(ends - runs, TINY)[line]
    samples = points[line] + (points[lines.following] - points)[line] * share
    heights = cross(chords / lengths, samples - points[kept]) / lengths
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
    return np.array([first, second]).T.ravel()
