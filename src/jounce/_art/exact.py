"""The exact outline of a drawing that is a few plain shapes. All else is traced from its picture."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import shapely

from jounce._art.artwork import Artwork, Tracer
from jounce._art.forms import Forms
from jounce._art.picture import IDENTITY, Bounds, Group, Matrix, Paint, Pen, Ramp, Shape
from jounce._art.shapes import ellipse_outline, solid_paints
from jounce._base import checks
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._geometry import affine, outlines, paths, strokes
from jounce._geometry.outlines import Outline
from jounce._geometry.paths import Segment

# Past these, tracing is quicker.
_MOST_CROSSINGS = 500
_MOST_STROKES = 200
_CAPS = "butt", "round", "square"
_JOINS = "miter", "round", "bevel"
# In px, and as a share of the art's extent. Shapes with a narrower gap between them were meant to meet.
_SEAM, _SEAM_SHARE = 0.25, 1 / 750
_SPECK = 9  # In squares of that width. A smaller island or hole is left out.


class Exact(NamedTuple):
    bounds: Bounds
    tracer: Tracer
    model: Artwork  # Has the same outline in another place.
    is_faint: bool  # Nothing is half opaque.


class _Figure(NamedTuple):
    """A shape without its colours."""

    segments: tuple[Segment, ...]
    ellipse: tuple[float, float, float, float] | None
    matrix: Matrix
    fill_rule: str | None  # None if it is not filled.
    pen: Pen | None = None
    width: float = 0
    is_solid: bool = True  # If not, it must lie within those that are.


class _NotPlain(Exception):
    """Only the picture can tell what is solid."""


def exact_outline(tree: Group, window: Bounds | None, forms: Forms) -> Exact | None:
    """None unless nothing but the geometry of the tree's shapes decides what is solid."""
    frames: list[Outline] = []
    try:
        shapes = _shapes(tree, 1, frames)
        figures, is_faint = _lone_figure(*shapes[0]) if len(shapes) == 1 else (_figures(shapes), False)
        if not figures:
            return None
        x, y = figures[0].matrix[4:]
        back = affine.translation(-x, -y)
        form = tuple(each._replace(matrix=affine.multiply(back, each.matrix)) for each in figures)
        if form not in forms.known:
            if (outline := _united(form, 1)).is_empty:
                return None
            forms.add(form, outline, partial(_finer, form))
    except (_NotPlain, ArtError):
        return None
    model, shift = forms.known[form], affine.translation(x, y)
    bounds, tracer = affine.map_bounds(shift, model.bounds), partial(_placed, model, shift)
    if window and affine.overlap(window, bounds) != bounds:
        frames.append(shapely.box(*window))
    if not max(map(abs, bounds)) < checks.LIMIT or not all(
        f.buffer(1e-3, 1).covers(tracer(1)) for f in frames
    ):
        return None
    return Exact(bounds, tracer, model, is_faint)


def _placed(model: Artwork, shift: Matrix, zoom: float) -> Outline:
    return outlines.repair(affine.map_geometry(shift, model.outline_at(zoom)))


def _finer(figures: Sequence[_Figure], zoom: float) -> Outline:
    """Shorter lines can show a fold or a crossing that longer ones hid."""
    try:
        return _united(figures, zoom)
    except (_NotPlain, ArtError):
        return _united(figures, 1)


def _shapes(group: Group, opacity: float, frames: list[Outline]) -> list[tuple[Shape, float]]:
    """Each shape, with the opacity of the groups round it. Their clips are added to `frames`."""
    if group.effect:
        raise _NotPlain
    if group.clip:
        frames.append(_frame(group.clip))
    opacity *= group.opacity
    shapes = []
    for layer in group.layers:
        shapes += [(layer, opacity)] if isinstance(layer, Shape) else _shapes(layer, opacity, frames)
    return shapes


def _lone_figure(shape: Shape, opacity: float) -> tuple[list[_Figure], bool]:
    """Also says whether it is faint."""
    (fill, most_fill), (stroke, most_stroke) = _opacities(shape, opacity)
    # Where a faint stroke lies over the fill, their opacities add up.
    if (fill, stroke) != (most_fill, most_stroke) or (fill and stroke and min(fill, stroke) < 0.5):
        raise _NotPlain
    highest = max(fill, stroke)
    return [_figure(shape, *solid_paints(fill, stroke))] if highest else [], highest < 0.5


def _figures(shapes: Sequence[tuple[Shape, float]]) -> list[_Figure]:
    """The solid ones come first."""
    solid, faint = [], []
    for shape, opacity in shapes:
        (fill, most_fill), (stroke, most_stroke) = _opacities(shape, opacity)
        if not shape.segments:
            continue
        is_filled = fill >= 0.5
        is_stroked = stroke >= 0.5 and shape.stroke_width * affine.magnification(shape.matrix) > _SEAM
        if is_filled or is_stroked:
            solid.append(_figure(shape, is_filled, is_stroked))
        if any(rest := (most_fill > 0 and not is_filled, most_stroke > 0 and not is_stroked)):
            faint.append(_figure(shape, *rest)._replace(is_solid=False))
    if len(set(solid)) < len(solid):  # Its soft edges add up, so a shape that is drawn twice looks bolder.
        raise _NotPlain
    return solid and solid + faint


def _figure(shape: Shape, is_filled: bool, is_stroked: bool) -> _Figure:
    ellipse = None if isinstance(shape.data, str) else shape.data.ellipse
    figure = _Figure(tuple(shape.segments), ellipse, shape.matrix, shape.fill_rule if is_filled else None)
    if not is_stroked:
        return figure
    pen = shape.pen
    if not isinstance(pen, Pen) or pen.dashes or pen.cap not in _CAPS or pen.join not in _JOINS:
        raise _NotPlain
    return figure._replace(pen=pen, width=shape.stroke_width)


def _opacities(shape: Shape, opacity: float) -> tuple[tuple[float, float], tuple[float, float]]:
    """The least and the most of its fill, and of its stroke."""
    if not isinstance(shape.pen, Pen) or (shape.stroke_width and isinstance(shape.stroke, Ramp)):
        raise _NotPlain
    return (
        _alphas(None if shape.kind == "line" else shape.fill, opacity * shape.fill_opacity),
        _alphas(shape.stroke if shape.stroke_width else None, opacity * shape.stroke_opacity),
    )


def _alphas(paint: Paint | None, opacity: float) -> tuple[float, float]:
    match paint:
        case None:
            return 0, 0
        case Color():
            return opacity * paint.opacity, opacity * paint.opacity
        case Ramp() if alphas := [stop.opacity * stop.color.opacity for stop in paint.stops]:
            return opacity * min(alphas), opacity * max(alphas)
    raise _NotPlain


def _frame(clip: Group) -> Outline:
    """Figma and others clip everything to a frame, which mostly cuts nothing off."""
    match clip:
        case Group(layers=[Group(layers=[Shape(kind="rect") as shape], clip=None)], clip=None):
            return _united([_figure(shape, True, False)], 1)
    raise _NotPlain


def _united(figures: Sequence[_Figure], zoom: float) -> Outline:
    boxes = [_reach(figure) for figure in figures]
    solid = first = _outline(figures[0], zoom)
    for figure, box in zip(figures[1:], boxes[1:], strict=True):
        shapely.prepare(solid)
        if solid.covers(shapely.box(*box)):
            continue
        if solid.covers(area := _outline(figure, zoom)) or area.is_empty:
            continue
        if figure.is_solid:
            solid = outlines.gather(outlines.islands(solid.union(area)))
        elif solid.is_empty or not solid.buffer(_seam(solid) / 2, 1).covers(area):
            raise _NotPlain
    shapely.destroy_prepared(solid)
    return solid if solid is first else _without_seams(solid)


def _seam(outline: Outline) -> float:
    return min(_SEAM, _SEAM_SHARE * affine.extent(outline.bounds))


def _without_seams(outline: Outline) -> Outline:
    """Rounding and flattening leave slits between shapes that share an edge."""
    seam, closed = _seam(outline), outline
    for step in (seam / 2, -seam / 2):
        # GEOS would call the platform's sine for a round join, or for a mitre that it cuts short.
        closed = closed.buffer(step, join_style="mitre", mitre_limit=1e9)
    if outline.length - closed.length > 2 * seam:
        outline = outlines.repair(
            outline.union(outlines.repair(closed))
        )  # A long mitre may have cut into it.
    return outlines.gather(outlines.drop_specks(outline, _SPECK * seam * seam))


def _reach(figure: _Figure) -> Bounds:
    """A box round all that it covers. A figure that is empty or out of range is not plain."""
    spike = figure.pen.mitre_limit if figure.pen and figure.pen.join == "miter" else 0
    bounds = affine.grow(paths.control_bounds(figure.segments), figure.width / 2 * max(spike, math.sqrt(2)))
    size = max(map(abs, bounds)) * affine.magnification(figure.matrix)
    if not figure.segments or not math.isfinite(sum(figure.matrix)) or not 0 < size < checks.LIMIT:
        raise _NotPlain
    return affine.map_bounds(figure.matrix, bounds)


def _outline(figure: _Figure, zoom: float) -> Outline:
    segments, ellipse, matrix, fill_rule, pen, width, _ = figure
    zoom *= affine.magnification(matrix)
    if ellipse:
        x, y, rx, ry = ellipse
        centred = ellipse_outline(rx, ry, fill_rule is not None, width, zoom)
        return outlines.repair(
            affine.map_geometry(affine.multiply(matrix, affine.translation(x, y)), centred)
        )
    tolerance = outlines.curve_tolerance(affine.extent(paths.control_bounds(segments)) + width, zoom)
    subpaths = paths.flatten(segments, tolerance)
    areas = [outlines.fill_outline(subpaths, fill_rule, _MOST_CROSSINGS)] if fill_rule else []
    if pen:
        is_round = pen.cap == pen.join == "round"
        if len(subpaths) > _MOST_STROKES or (
            not is_round and any(strokes.folds(subpath, width, tolerance) for subpath in subpaths)
        ):
            raise _NotPlain
        areas.append(strokes.stroke_outline(subpaths, width, tolerance, pen.nib, _MOST_CROSSINGS))
    area = outlines.gather(outlines.drop_specks(outlines.unite(areas), (8 * tolerance) * (8 * tolerance)))
    return area if matrix == IDENTITY else outlines.repair(affine.map_geometry(matrix, area))
