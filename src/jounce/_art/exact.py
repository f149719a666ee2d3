"""The exact outline of a drawing that is one plain shape. All else is traced from its picture."""

from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from jounce._art.artwork import Tracer
from jounce._art.picture import Bounds, Group, Paint, Pen, Ramp, Shape
from jounce._art.shapes import ellipse_outline, solid_paints
from jounce._base import checks
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._geometry import affine, outlines, paths
from jounce._geometry.outlines import Outline
from jounce._geometry.paths import Subpath

# Past these, tracing is quicker.
_MOST_CROSSINGS = 500
_MOST_STROKES = 200
_CAPS = {"butt": "flat", "round": "round", "square": "square"}
_JOINS = {"miter": "mitre", "round": "round", "bevel": "bevel"}


class Exact(NamedTuple):
    outline: Outline
    tracer: Tracer
    is_faint: bool  # Nothing is half opaque.


class _NotPlain(Exception):
    """Only the picture can tell what is solid."""


def exact_outline(tree: Group, window: Bounds | None) -> Exact | None:
    """None unless the tree is one shape, and nothing but its own geometry decides what is solid."""
    groups, shape = tree.descent()
    if shape is None or any(group.effect for group in groups):
        return None
    pen, opacity = shape.pen, math.prod(group.opacity for group in groups)
    if not isinstance(pen, Pen) or pen.dashes or pen.cap not in _CAPS or pen.join not in _JOINS:
        return None
    try:
        fill = 0 if shape.kind == "line" else opacity * (_alpha(shape.fill) * shape.fill_opacity)
        stroke = opacity * (_alpha(shape.stroke) * shape.stroke_opacity) if shape.stroke_width else 0
        # Where a faint stroke lies over the fill, their opacities add up.
        if not max(fill, stroke) or (fill and stroke and min(fill, stroke) < 0.5):
            return None
        if shape.stroke_width and isinstance(shape.stroke, Ramp):
            return None
        filled, stroked = solid_paints(fill, stroke)
        clips = [_frame(group.clip) for group in groups if group.clip]
        tracer = partial(_outline, shape, filled, pen if stroked else None)
        outline = tracer(1)
    except (_NotPlain, ArtError):
        return None
    clips += [shapely.box(*window)] if window else []
    if outline.is_empty or not all(clip.buffer(1e-3, 1).covers(outline) for clip in clips):
        return None
    return Exact(outline, partial(_finer, tracer), max(fill, stroke) < 0.5)


def _finer(tracer: Tracer, zoom: float) -> Outline:
    """Shorter lines can show a fold or a crossing that longer ones hid."""
    try:
        return tracer(zoom)
    except (_NotPlain, ArtError):
        return tracer(1)


def _alpha(paint: Paint | None) -> float:
    """The opacity that the paint has throughout."""
    match paint:
        case None:
            return 0
        case Color():
            return paint.opacity
        case Ramp() if len(alphas := {stop.opacity * stop.color.opacity for stop in paint.stops}) == 1:
            return alphas.pop()
    raise _NotPlain


def _frame(clip: Group) -> Outline:
    """Figma and others clip everything to a frame, which mostly cuts nothing off."""
    match clip:
        case Group(layers=[Group(layers=[Shape(kind="rect") as shape], clip=None)], clip=None):
            return _outline(shape, True, None, 1)
    raise _NotPlain


def _outline(shape: Shape, filled: bool, pen: Pen | None, zoom: float) -> Outline:
    matrix, bounds = shape.matrix, paths.control_bounds(shape.segments)
    reach = max(map(abs, affine.grow(bounds, shape.stroke_width))) * affine.magnification(matrix)
    if not shape.segments or not math.isfinite(sum(matrix)) or not 0 < reach < checks.LIMIT:
        raise _NotPlain
    zoom *= affine.magnification(matrix)
    width = shape.stroke_width if pen else 0
    if not isinstance(shape.data, str) and shape.data.ellipse:
        x, y, rx, ry = shape.data.ellipse
        centred = ellipse_outline(rx, ry, filled, width, zoom)
        return affine.map_geometry(affine.multiply(matrix, affine.translation(x, y)), centred)
    tolerance = outlines.curve_tolerance(affine.extent(bounds) + width, zoom)
    subpaths = paths.flatten(shape.segments, tolerance)
    areas = [outlines.fill_outline(subpaths, shape.fill_rule, _MOST_CROSSINGS)] if filled else []
    if pen and width:
        if len(subpaths) > _MOST_STROKES:
            raise _NotPlain
        areas += [_stroke(subpath, width, pen, tolerance) for subpath in subpaths if len(subpath.points) > 1]
    pieces = outlines.drop_specks(outlines.unite(areas), (8 * tolerance) ** 2)
    return outlines.repair(affine.map_geometry(matrix, outlines.gather(pieces)))


def _stroke(subpath: Subpath, width: float, pen: Pen, tolerance: float) -> Outline:
    points = np.vstack([subpath.points, subpath.points[:1]]) if subpath.closed else subpath.points
    points = points[np.append(True, np.hypot(*np.diff(points, axis=0).T) > tolerance / 100)]
    if pen.cap == pen.join == "round" and len(points) > 1:
        return outlines.stroke_outline([Subpath(points, False)], width, tolerance, _MOST_CROSSINGS)
    if subpath.closed:
        points[-1] = points[0]
    line = shapely.LineString(points) if len(points) > 1 else None
    # GEOS joins the ends of any line that meets itself, and clips a long mitre where SVG bevels it.
    if (
        line is None
        or line.is_closed != subpath.closed
        or not line.is_simple
        or _is_spiky(subpath, width, pen)
    ):
        raise _NotPlain
    steps = outlines.quarter_steps(width, tolerance)
    style: dict[str, str] = {"cap_style": _CAPS[pen.cap], "join_style": _JOINS[pen.join]}
    return line.buffer(width / 2, steps, mitre_limit=pen.mitre_limit, **style)  # type: ignore[arg-type]


def _is_spiky(subpath: Subpath, width: float, pen: Pen) -> bool:
    """Whether a turn is too sharp for its mitre, or for the inner side of the stroke to follow."""
    points = subpath.points[:, 0] + 1j * subpath.points[:, 1]
    edges = np.diff(points, append=points[:1]) if subpath.closed else np.diff(points)
    edges = edges[abs(edges) > 1e-9]
    turns = abs(np.angle(edges * np.roll(edges, 1).conj()))
    turns[0] *= subpath.closed
    shorter = np.minimum(abs(edges), np.roll(abs(edges), 1))
    folds = np.tan(turns / 2) * width > shorter
    spikes = (np.cos(turns / 2) * pen.mitre_limit < 1) & (pen.join == "miter")
    return bool((folds | spikes).any())
