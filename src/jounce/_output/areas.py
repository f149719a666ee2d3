"""The areas that a drawing's fills, strokes and clips cover."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from jounce._art.picture import Group, Matrix, Pen, Ramp, Shape, Unresolved
from jounce._geometry import affine, paths, strokes
from jounce._geometry.outlines import Outline, fill_outline, gather, islands, unite
from jounce._geometry.paths import Points, Segment, Subpath
from jounce._geometry.rings import Ring

_KEPT = 16  # Areas of each sort. Copies mostly follow each other closely.
_MOST_DASHES = 2000  # Along one subpath.
_SHARPEST_CURVING = 0.5  # In radians. Lines that turn by more meet in a corner, and do not stand for a curve.
_CAP_ERROR = 8  # In tolerances: how far the corner of a cap, or the tip of a mitre, may be off.


class Inexpressible(Exception):
    """What cannot be said in a format, or as plain areas. The message names it."""


def area_of(segments: Sequence[Segment], rule: str, matrix: Matrix, tolerance: float) -> Outline:
    return fill_outline(paths.flatten(paths.map_segments(matrix, segments), tolerance), rule)


def clip_area(clip: Shape | Group, matrix: Matrix, tolerance: float) -> Outline:
    if isinstance(clip, Shape):
        return area_of(clip.segments, clip.fill_rule, affine.multiply(matrix, clip.matrix), tolerance)
    area = unite([clip_area(layer, matrix, tolerance) for layer in clip.layers])
    return within(area, clip_area(clip.clip, matrix, tolerance)) if clip.clip else area


def within(area: Outline, clip: Outline | None) -> Outline:
    return area if clip is None or clip.covers(area) else gather(islands(shapely.intersection(area, clip)))


def fill_area(shape: Shape, tolerance: float) -> Outline:
    """Before the shape's matrix."""
    return _filled(tuple(shape.segments), shape.fill_rule, _standard(tolerance))


def stroke_area(shape: Shape, tolerance: float) -> tuple[Outline, bool]:
    """Before the shape's matrix; and whether that is only roughly as SVG has it."""
    if isinstance(shape.pen, Unresolved):
        raise Inexpressible(shape.pen.what)
    return _stroked(tuple(shape.from_first_dash), shape.pen, shape.stroke_width, _standard(tolerance))


def _standard(tolerance: float) -> float:
    """Copies of a shape share their areas, though their matrices round differently."""
    return float(f"{tolerance:.3g}")


@functools.lru_cache(_KEPT)
def _filled(segments: tuple[Segment, ...], rule: str, tolerance: float) -> Outline:
    return fill_outline(paths.flatten(segments, tolerance), rule)


@functools.lru_cache(_KEPT)
def _stroked(
    segments: tuple[Segment, ...], pen: Pen | None, width: float, tolerance: float
) -> tuple[Outline, bool]:
    subpaths = paths.flatten(segments, tolerance)
    if pen and sum(pen.dashes) > 0 and min(pen.dashes) >= 0:
        subpaths = [dash for subpath in subpaths for dash in _dashed(subpath, pen)]
    area = strokes.stroke_outline(subpaths, width, tolerance, pen.nib if pen else strokes.ROUND)
    if pen is None or pen.cap == pen.join == "round":
        return area, False
    is_curved = any(command in "QC" for command, _ in segments)
    return area, any(_is_unusual(subpath, is_curved, width / 2, pen, tolerance) for subpath in subpaths)


def ramp_matrix(ramp: Ramp, segments: Sequence[Segment]) -> Matrix:
    """From the ramp's coordinates to those of the path that it paints."""
    if not ramp.is_relative:
        return ramp.matrix
    tolerance = max(affine.extent(paths.control_bounds(segments)), 1e-9) / 1e4
    points = np.concatenate([subpath.points for subpath in paths.flatten(segments, tolerance)])
    (left, top), (width, height) = points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist()
    return affine.multiply((width, 0, 0, height, left, top), ramp.matrix)


def _dashed(subpath: Subpath, pen: Pen) -> list[Subpath]:
    """A dash that lies across the start of a closed path is one."""
    dashes = list(_dashes(subpath.chain, pen))
    if subpath.closed and len(dashes) > 1 and np.array_equal(dashes[-1].points[-1], dashes[0].points[0]):
        dashes[0] = Subpath(np.vstack([dashes.pop().points, dashes[0].points[1:]]), False)
    return dashes


def _is_unusual(subpath: Subpath, is_curved: bool, reach: float, pen: Pen, tolerance: float) -> bool:
    edges = np.diff(subpath.chain @ (1, 1j))
    edges = edges[abs(edges) > 1e-6 * reach]
    turns = abs(np.angle(edges[1:] / edges[:-1]))
    if not len(turns):
        return False
    has_rough_mitres = is_curved and pen.join == "miter"
    if has_rough_mitres and _mitre_error(edges, subpath.closed, pen) * reach > _CAP_ERROR * tolerance:
        return True
    turns[turns > _SHARPEST_CURVING] = 0
    folds = (turns * reach > 2 * np.maximum(abs(edges[1:]), abs(edges[:-1]))).any()
    is_tilted = pen.cap != "round" and max(turns[0], turns[-1]) * reach / 2 > _CAP_ERROR * tolerance
    return bool(folds or (is_tilted and not subpath.closed) or pen.join not in ("round", "bevel", "miter"))


def _mitre_error(edges: Ring, is_closed: bool, pen: Pen) -> float:
    """In reaches. A curve's last line is off by half its last turn, and a sharp mitre magnifies that."""
    turns = np.angle(edges / np.roll(edges, 1))
    turns[0] *= is_closed
    is_corner = abs(turns) > _SHARPEST_CURVING
    curving = np.where(is_corner, 0, turns)
    true = turns - (np.roll(curving, 1) + np.roll(curving, -1)) / 2
    tips = 1 / abs(np.cos(np.array([turns, true])[:, is_corner] / 2))
    return float(np.ptp(np.where(tips > pen.mitre_limit, 0, tips), axis=0).max(initial=0))


def _dashes(chain: Points, pen: Pen) -> Iterator[Subpath]:
    run, period = np.cumsum([0, *np.hypot(*np.diff(chain, axis=0).T)]), sum(pen.dashes)
    if run[-1] / period * len(pen.dashes) > 2 * _MOST_DASHES:
        raise Inexpressible("very many dashes")
    edges = itertools.accumulate(itertools.cycle(pen.dashes), initial=-(pen.dash_offset % period))
    while (start := next(edges)) < run[-1]:
        if (stop := next(edges)) > 0 or start == 0:
            places = [start, *run[(start < run) & (run < stop)], stop]
            yield Subpath(np.column_stack([np.interp(places, run, each) for each in chain.T]), False)
