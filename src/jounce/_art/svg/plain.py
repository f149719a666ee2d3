"""The exact outline of an element that is one plain shape. All else is traced from its picture."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import shapely

from jounce._art.markup import Element
from jounce._art.picture import Bounds, Matrix
from jounce._art.shapes import ellipse_outline, solid_paints
from jounce._art.svg.document import Document
from jounce._art.svg.layout import Place, ellipse_of, shape_segments, shown_children, targets
from jounce._art.svg.values import MARKERS, SHAPES, SVG, UnknownValue, kind, length, linked
from jounce._base import checks
from jounce._base.color import parse_color
from jounce._base.errors import ArtError
from jounce._geometry import affine, outlines, paths
from jounce._geometry.outlines import Outline
from jounce._geometry.paths import Segment, Subpath

# Past these, tracing is quicker.
_MOST_DATA = 1_000_000  # In characters.
_MOST_CROSSINGS = 500
_MOST_STROKES = 200
_CAPS = {"butt": "flat", "round": "round", "square": "square"}


@dataclass(frozen=True)
class PlainShape:
    segments: list[Segment]
    ellipse: tuple[float, float, float, float] | None
    matrix: Matrix
    rule: str | None  # None if it is not filled.
    stroke_width: float = 0
    cap: str = "round"
    join: str = "round"
    mitre_limit: float = 4
    opacity: float = 1

    def outline(self, zoom: float) -> Outline:
        zoom *= affine.magnification(self.matrix)
        if self.ellipse:
            x, y, rx, ry = self.ellipse
            centred = ellipse_outline(rx, ry, self.rule is not None, self.stroke_width, zoom)
            return affine.map_geometry(affine.multiply(self.matrix, affine.translation(x, y)), centred)
        extent = affine.extent(paths.control_bounds(self.segments)) + self.stroke_width
        tolerance = outlines.curve_tolerance(extent, zoom)
        subpaths = paths.flatten(self.segments, tolerance)
        areas = [outlines.fill_outline(subpaths, self.rule, _MOST_CROSSINGS)] if self.rule else []
        if self.stroke_width:
            if len(subpaths) > _MOST_STROKES:
                raise UnknownValue("strokes")
            areas += [self._stroke(subpath, tolerance) for subpath in subpaths if len(subpath.points) > 1]
        pieces = outlines.drop_specks(outlines.unite(areas), (8 * tolerance) ** 2)
        return outlines.repair(affine.map_geometry(self.matrix, outlines.gather(pieces)))

    def _stroke(self, subpath: Subpath, tolerance: float) -> Outline:
        points = np.vstack([subpath.points, subpath.points[:1]]) if subpath.closed else subpath.points
        points = points[np.append(True, np.hypot(*np.diff(points, axis=0).T) > tolerance / 100)]
        if self.cap == self.join == "round" and len(points) > 1:
            return outlines.stroke_outline(
                [Subpath(points, False)], self.stroke_width, tolerance, _MOST_CROSSINGS
            )
        if subpath.closed:
            points[-1] = points[0]
        line = shapely.LineString(points) if len(points) > 1 else None
        # GEOS joins the ends of any line that meets itself, and clips a long mitre where SVG bevels it.
        if line is None or line.is_closed != subpath.closed or not line.is_simple or self._is_spiky(subpath):
            raise UnknownValue("stroke")
        steps = outlines.quarter_steps(self.stroke_width, tolerance)
        style: dict[str, str] = {"cap_style": _CAPS[self.cap], "join_style": self.join.replace("ter", "tre")}
        return line.buffer(self.stroke_width / 2, steps, mitre_limit=self.mitre_limit, **style)  # type: ignore[arg-type]

    def _is_spiky(self, subpath: Subpath) -> bool:
        """Whether a turn is too sharp for its mitre, or for the inner side of the stroke to follow."""
        points = subpath.points[:, 0] + 1j * subpath.points[:, 1]
        edges = np.diff(points, append=points[:1]) if subpath.closed else np.diff(points)
        edges = edges[abs(edges) > 1e-9]
        turns = abs(np.angle(edges * np.roll(edges, 1).conj()))
        turns[0] *= subpath.closed
        shorter = np.minimum(abs(edges), np.roll(abs(edges), 1))
        folds = np.tan(turns / 2) * self.stroke_width > shorter
        spikes = (np.cos(turns / 2) * self.mitre_limit < 1) & (self.join == "miter")
        return bool((folds | spikes).any())


def plain_shape(
    document: Document, element: Element, window: Bounds | None
) -> tuple[PlainShape, Outline] | None:
    """The shape and its outline, if nothing but its own geometry decides what is solid."""
    while len(children := list(shown_children(element))) == 1:
        element = children[0]
    if kind(element) not in SHAPES or len(element.get("d") or element.get("points") or "") > _MOST_DATA:
        return None
    try:
        place, opacity = Place(document.matrix, document.viewport, {}), 1.0
        clips: list[Outline] = [shapely.box(*window)] if window else []
        for each in (*reversed(list(element.iterancestors())), element):
            place = place.enter(each)
            opacity *= _fraction(each.get("opacity", "1"))
            effects = (each.get(name, "none") for name in ("filter", "mask", "display", "vector-effect"))
            if kind(each) == "svg" or each.get("display") == "none" or set(effects) - {"none", "inline"}:
                return None
            if each.get("clip-path", "none") != "none":
                clips.append(_clip(document, each, place))
        shape = _painted(document, element, place, opacity)
        outline = shape.outline(1)
    except (UnknownValue, ArtError):
        return None
    if outline.is_empty or not all(clip.buffer(1e-3, 1).covers(outline) for clip in clips):
        return None
    return shape, outline


def _painted(document: Document, element: Element, place: Place, opacity: float) -> PlainShape:
    style = place.style
    decorations = {style.get(name, "none") for name in (*MARKERS, "stroke-dasharray")}
    cap, join = style.get("stroke-linecap", "butt"), style.get("stroke-linejoin", "miter")
    if decorations != {"none"} or style.get("visibility", "visible") != "visible":
        raise UnknownValue("decorations")
    if cap not in _CAPS or join not in ("miter", "round", "bevel"):
        raise UnknownValue("stroke")
    fill = 0 if kind(element) == "line" else opacity * _opacity(document, style, "fill", "black")
    stroke = opacity * _opacity(document, style, "stroke", "none") if place.stroke_width else 0
    # Where a faint stroke lies over the fill, their opacities add up.
    if not max(fill, stroke) or (fill and stroke and min(fill, stroke) < 0.5):
        raise UnknownValue("opacity")
    filled, stroked = solid_paints(fill, stroke)
    return PlainShape(
        *_geometry(element, place),
        rule=style.get("fill-rule", "nonzero") if filled else None,
        stroke_width=place.stroke_width if stroked else 0,
        cap=cap,
        join=join,
        mitre_limit=max(1, length(style.get("stroke-miterlimit", "4"), 0)),
        opacity=max(fill, stroke),
    )


def _geometry(
    element: Element, place: Place
) -> tuple[list[Segment], tuple[float, float, float, float] | None, Matrix]:
    segments = shape_segments(element, place)
    reach = max(map(abs, affine.grow(paths.control_bounds(segments), place.stroke_width)))
    zoom = affine.magnification(place.matrix)
    if not segments or not math.isfinite(sum(place.matrix)) or not 0 < reach * zoom < checks.LIMIT:
        raise UnknownValue("geometry")
    return (
        segments,
        ellipse_of(element, place) if kind(element) in ("circle", "ellipse") else None,
        place.matrix,
    )


def _clip(document: Document, element: Element, place: Place) -> Outline:
    """Figma and others clip everything to a frame, which mostly cuts nothing off."""
    for clip in targets(document, element, "clip-path"):
        shapes = list(shown_children(clip))
        if (
            len(shapes) == 1
            and kind(shapes[0]) == "rect"
            and clip.get("clipPathUnits") != "objectBoundingBox"
        ):
            geometry = _geometry(shapes[0], place.enter(clip).enter(shapes[0]))
            if not (clip.get("clip-path") or shapes[0].get("clip-path")):
                return PlainShape(*geometry, rule="nonzero").outline(1)
    raise UnknownValue("clip")


def _opacity(document: Document, style: dict[str, str], paint: str, default: str) -> float:
    value = style.get(paint, default)
    if value == "none":
        return 0
    if (server := document.ids.get(value[5:-1])) is None:
        own = _alpha(style.get("color", "black") if value == "currentColor" else value)
    else:
        stops = next(filter(None, (each.findall(f"{SVG}stop") for each in linked(server, document.ids))), [])
        alphas = {_fraction(s.get("stop-opacity", "1")) * _alpha(s.get("stop-color", "black")) for s in stops}
        if paint == "stroke" or len(alphas) != 1:
            raise UnknownValue(value)
        own = alphas.pop()
    return own * _fraction(style.get(f"{paint}-opacity", "1"))


def _alpha(color: str) -> float:
    try:
        return parse_color("color", color).opacity
    except ValueError:
        raise UnknownValue(color) from None


def _fraction(text: str) -> float:
    return min(1, max(0, length(text, 1)))
