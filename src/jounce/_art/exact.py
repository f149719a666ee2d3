"""The exact outline of a drawing that is a few plain shapes. All else is traced from its picture."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely

from jounce._art.artwork import Artwork, Tracer
from jounce._art.forms import Forms
from jounce._art.picture import IDENTITY, Bounds, Group, Matrix, Paint, Pen, Ramp, Shape
from jounce._art.shapes import ellipse_outline, solid_paints
from jounce._base import checks
from jounce._base.arithmetic import modulus
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._base.processes import results_of
from jounce._geometry import affine, outlines, paths, strokes
from jounce._geometry.outlines import Outline
from jounce._geometry.paths import Segment

# Past these, tracing is quicker.
_MOST_CROSSINGS = 500
_MOST_STROKES = 200
_MOST_CLIP_SHAPES = 8
_MOST_CLIP_DATA, _NODE_DATA = 5000, 15  # In characters, and those as which a polygon's node counts.
_ROUNDING = 1e-3  # In px. What leaves the page by less is not cut.
_CAPS = "butt", "round", "square"
_JOINS = "miter", "round", "bevel"
# In px, and as a share of the art's extent. Shapes with a narrower gap between them were meant to meet.
_SEAM, _SEAM_SHARE = 0.25, 1 / 750
_SPECK = 9  # In squares of that width. A smaller island or hole is left out.
_SLIVER = 0.1  # Of that width. What a clip leaves of less could not be seen.


class Exact(NamedTuple):
    bounds: Bounds
    tracer: Tracer
    model: Artwork | None  # Has the same outline in another place. None if the page cuts this one.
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
    clips: tuple[_Form, ...] = ()

    def moved(self, change: Matrix) -> _Figure:
        clips = tuple(tuple(each.moved(change) for each in clip) for clip in self.clips)
        return self._replace(matrix=affine.multiply(change, self.matrix), clips=clips)


_Form: TypeAlias = tuple[_Figure, ...]  # Their union.


class _Layer(NamedTuple):
    """A shape, with the opacity and the clips of the groups round it."""

    shape: Shape
    opacity: float
    clips: tuple[_Form, ...]


class _Plain(NamedTuple):
    """A drawing that may have an exact outline."""

    form: _Form  # The same for its copies,
    shift: Matrix  # which this tells apart.
    is_faint: bool


class _NotPlain(Exception):
    """Only the picture can tell what is solid."""


def exact_outlines(trees: Sequence[Group | None], window: Bounds | None, forms: Forms) -> list[Exact | None]:
    """For each, None unless nothing but the geometry of its shapes decides what is solid."""
    drawings = [_plain(tree) if tree else None for tree in trees]
    new = [form for form in dict.fromkeys(each.form for each in drawings if each) if form not in forms.known]
    for form, outline in zip(new, results_of([partial(_outline_of, form, 1) for form in new]), strict=True):
        if outline:
            with contextlib.suppress(ArtError):
                forms.add(form, outline, partial(_finer, form, outline))
    return [each and _exact(each, window, forms.known.get(each.form)) for each in drawings]


def _plain(tree: Group) -> _Plain | None:
    try:
        layers = _layers(tree, 1, ())
        figures, is_faint = _lone_figure(layers[0]) if len(layers) == 1 else (_figures(layers), False)
    except (_NotPlain, ArtError):
        return None
    if not figures:
        return None
    x, y = figures[0].matrix[4:]
    back = affine.translation(-x, -y)
    return _Plain(tuple(each.moved(back) for each in figures), affine.translation(x, y), is_faint)


def _exact(drawing: _Plain, window: Bounds | None, model: Artwork | None) -> Exact | None:
    if model is None:
        return None
    bounds, tracer = affine.map_bounds(drawing.shift, model.bounds), partial(_placed, model, drawing.shift)
    if not max(map(abs, bounds)) < checks.LIMIT:
        return None
    if window is None or affine.overlap(affine.grow(window, _ROUNDING), bounds) == bounds:
        return Exact(bounds, tracer, model, drawing.is_faint)
    tracer = partial(_on_page, tracer, window)
    left = outlines.islands(tracer(1))
    if not left or min(map(outlines.mean_width, left)) < _SEAM:  # What barely reaches the page may not show.
        return None
    return Exact(outlines.gather(left).bounds, tracer, None, drawing.is_faint)


def _placed(model: Artwork, shift: Matrix, zoom: float) -> Outline:
    return outlines.repair(affine.map_geometry(shift, model.outline_at(zoom)))


def _on_page(tracer: Tracer, page: Bounds, zoom: float) -> Outline:
    return _within(tracer(zoom), shapely.box(*page))


def _outline_of(figures: Sequence[_Figure], zoom: float) -> Outline | None:
    with contextlib.suppress(_NotPlain, ArtError):
        return _united(figures, zoom)
    return None


def _finer(figures: Sequence[_Figure], coarse: Outline, zoom: float) -> Outline:
    """Shorter lines can show a fold or a crossing that longer ones hid."""
    return _outline_of(figures, zoom) or coarse


def _layers(group: Group, opacity: float, clips: tuple[_Form, ...]) -> list[_Layer]:
    if group.effect:
        raise _NotPlain
    if group.clip:
        clips = (*clips, _clip(group.clip))
    opacity *= group.opacity
    layers = []
    for each in group.layers:
        layers += [_Layer(each, opacity, clips)] if isinstance(each, Shape) else _layers(each, opacity, clips)
    return layers


def _clip(group: Group) -> _Form:
    layers = _layers(group, 1, ())
    paths_data = [each.shape.data for each in layers]
    size = sum(len(data) if isinstance(data, str) else _NODE_DATA * len(data.segments) for data in paths_data)
    if not 0 < len(layers) <= _MOST_CLIP_SHAPES or size > _MOST_CLIP_DATA:
        raise _NotPlain
    return tuple(_figure(each, True, False) for each in layers)


def _lone_figure(layer: _Layer) -> tuple[list[_Figure], bool]:
    """Also says whether it is faint."""
    (fill, most_fill), (stroke, most_stroke) = _opacities(layer)
    # Where a faint stroke lies over the fill, their opacities add up.
    if (fill, stroke) != (most_fill, most_stroke) or (fill and stroke and min(fill, stroke) < 0.5):
        raise _NotPlain
    highest = max(fill, stroke)
    return [_figure(layer, *solid_paints(fill, stroke))] if highest else [], highest < 0.5


def _figures(layers: Sequence[_Layer]) -> list[_Figure]:
    """The solid ones come first."""
    solid, faint = [], []
    for layer in layers:
        shape = layer.shape
        (fill, most_fill), (stroke, most_stroke) = _opacities(layer)
        if not shape.segments:
            continue
        is_filled = fill >= 0.5
        is_stroked = stroke >= 0.5 and shape.stroke_width * affine.magnification(shape.matrix) > _SEAM
        if is_filled or is_stroked:
            solid.append(_figure(layer, is_filled, is_stroked))
        if any(rest := (most_fill > 0 and not is_filled, most_stroke > 0 and not is_stroked)):
            faint.append(_figure(layer, *rest)._replace(is_solid=False))
    if len(set(solid)) < len(solid):  # Its soft edges add up, so a shape that is drawn twice looks bolder.
        raise _NotPlain
    return solid and solid + faint


def _figure(layer: _Layer, is_filled: bool, is_stroked: bool) -> _Figure:
    shape, pen = layer.shape, layer.shape.pen
    ellipse = None if isinstance(shape.data, str) else shape.data.ellipse
    figure = _Figure(tuple(shape.segments), ellipse, shape.matrix, shape.fill_rule if is_filled else None)
    if is_stroked:
        if not isinstance(pen, Pen) or pen.dashes or pen.cap not in _CAPS or pen.join not in _JOINS:
            raise _NotPlain
        figure = figure._replace(pen=pen, width=shape.stroke_width)
    if not layer.clips:
        return figure
    # Figma and others clip everything to a frame, which would keep copies from sharing their form.
    box = shapely.box(*_reach(figure))
    return figure._replace(clips=tuple(clip for clip in layer.clips if not _clip_area(clip, 1).covers(box)))


def _opacities(layer: _Layer) -> tuple[tuple[float, float], tuple[float, float]]:
    """The least and the most of its fill, and of its stroke."""
    shape, opacity, _ = layer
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
            # With its focus outside its circle, it paints only a cone.
            is_cone = paint.radii and modulus(paint.end - paint.start) >= abs(paint.radii[1] - paint.radii[0])
            return 0 if is_cone else opacity * min(alphas), opacity * max(alphas)
    raise _NotPlain


def _united(figures: Sequence[_Figure], zoom: float) -> Outline:
    boxes = [_reach(figure) for figure in figures]
    solid = first = _clipped(figures[0], zoom)
    has_seams = False
    for figure, box in zip(figures[1:], boxes[1:], strict=True):
        shapely.prepare(solid)
        if solid.covers(shapely.box(*box)):
            continue
        if solid.covers(area := _clipped(figure, zoom)) or area.is_empty:
            continue
        if figure.is_solid:
            meets = bool(shapely.dwithin(solid, area, _SEAM))
            solid = outlines.gather(outlines.islands(solid.union(area) if meets else [solid, area]))
            has_seams |= meets
        elif solid.is_empty or not solid.buffer(_seam(solid) / 2, 1).covers(area):
            raise _NotPlain
    shapely.destroy_prepared(solid)
    if solid is first:
        return solid
    seam = _seam(solid)
    closed = _without_seams(solid, seam) if has_seams else solid
    return outlines.gather(outlines.drop_specks(closed, _SPECK * seam * seam))


def _seam(outline: Outline) -> float:
    return min(_SEAM, _SEAM_SHARE * affine.extent(outline.bounds))


def _without_seams(outline: Outline, seam: float) -> Outline:
    """Rounding and flattening leave slits between shapes that share an edge."""
    closed = outline
    with np.errstate(divide="ignore"):  # By the length of an edge that is too short to square.
        for step in (seam / 2, -seam / 2):
            # GEOS would call the platform's sine for a round join, or for a mitre that it cuts short.
            closed = closed.buffer(step, join_style="mitre", mitre_limit=1e9)
    if outline.length - closed.length <= 2 * seam:
        return outline
    return outlines.repair(outline.union(outlines.repair(closed)))  # A long mitre may have cut into it.


def _reach(figure: _Figure) -> Bounds:
    """A box round all that it covers. A figure that is empty or out of range is not plain."""
    spike = figure.pen.mitre_limit if figure.pen and figure.pen.join == "miter" else 0
    bounds = affine.grow(paths.control_bounds(figure.segments), figure.width / 2 * max(spike, math.sqrt(2)))
    size = max(map(abs, bounds)) * affine.magnification(figure.matrix)
    if not figure.segments or not math.isfinite(sum(figure.matrix)) or not 0 < size < checks.LIMIT:
        raise _NotPlain
    return affine.map_bounds(figure.matrix, bounds)


@lru_cache(maxsize=8)
def _clip_area(clip: _Form, zoom: float) -> Outline:
    return _united(clip, zoom)


def _clipped(figure: _Figure, zoom: float) -> Outline:
    area = _outline(figure, zoom)
    for region in (_clip_area(clip, zoom) for clip in figure.clips):
        if area and not region.covers(area):
            area = _within(area, region)
    return area


def _within(area: Outline, region: Outline) -> Outline:
    return outlines.gather(outlines.drop_slivers(area & region, _SLIVER * _seam(area)))


def _outline(figure: _Figure, zoom: float) -> Outline:
    segments, ellipse, matrix, fill_rule, pen, width, *_ = figure
    zoom *= affine.magnification(matrix)
    if ellipse:
        x, y, rx, ry = ellipse
        centred = ellipse_outline(rx, ry, fill_rule is not None, width, zoom)
        return outlines.repair(
            affine.map_geometry(affine.multiply(matrix, affine.translation(x, y)), centred)
        )
    tolerance = outlines.curve_tolerance(affine.extent(paths.control_bounds(segments)) + width, zoom)
    subpaths = paths.flatten(segments, tolerance)
    if matrix[:4] == ((scale := abs(matrix[0])), 0, 0, scale):  # Points are quicker to move than an area.
        subpaths = [paths.Subpath(points * scale + matrix[4:], closed) for points, closed in subpaths]
        width, tolerance, matrix = width * scale, tolerance * scale, IDENTITY
    areas = [outlines.fill_outline(subpaths, fill_rule, _MOST_CROSSINGS)] if fill_rule else []
    if pen:
        is_round = pen.cap == pen.join == "round"
        if len(subpaths) > _MOST_STROKES or (
            not is_round and any(strokes.folds(subpath, width, tolerance) for subpath in subpaths)
        ):
            raise _NotPlain
        areas.append(strokes.stroke_outline(subpaths, width, tolerance, pen.nib, _MOST_CROSSINGS))
    whole = outlines.unite(areas) if len(areas) > 1 else areas
    area = outlines.gather(outlines.drop_specks(whole, (8 * tolerance) * (8 * tolerance)))
    return area if matrix == IDENTITY else outlines.repair(affine.map_geometry(matrix, area))
