"""Pictures and SVG drawings as Lottie shapes. An element that Lottie cannot express becomes an image."""

from __future__ import annotations

import copy

import numpy as np
import shapely

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY, Bitmap, Bounds, Matrix, Picture, Shape, SvgDocument
from jounce._art.svg.document import Document, framed
from jounce._art.svg.layout import Place, estimate_bounds, shape_segments, shown_children, targets
from jounce._art.svg.values import MARKERS, SHAPES, UnknownValue, kind
from jounce._base.errors import ArtError
from jounce._geometry import affine, paths
from jounce._geometry.outlines import Outline, gather, islands, unite
from jounce._geometry.paths import Segment
from jounce._output.vector.figures import bitmap_of, parse_document
from jounce._output.vector.lottie.compositions import Assets, area_of
from jounce._output.vector.lottie.paints import Inexpressible, fraction, paint_piece
from jounce._output.vector.lottie.shapes import ROUND, Piece, Space, fixed, painted, solid

_EFFECTS = {"filter": "a filter", "mask": "a mask", "vector-effect": "a vector effect"}


def picture_pieces(picture: Picture, matrix: Matrix, assets: Assets) -> list[Piece]:
    inner, pieces = affine.multiply(matrix, picture.matrix), []
    for layer in picture.layers:
        if isinstance(layer, Picture):
            pieces += picture_pieces(layer, inner, assets)
        elif isinstance(layer, Shape):
            pieces += _shape_pieces(layer, inner)
        elif isinstance(layer, SvgDocument):
            pieces += _Drawing(layer, inner, assets).pieces()
        elif inner[1] or inner[2]:
            height, width = layer.pixels.shape[:2]
            pieces += _as_image(Picture((layer,), (0, 0, width, height)), inner, assets, "an image")
        else:
            assets.pictured["an image"] = None
            pieces.append(assets.image(layer, inner))
    if picture.clip is None:
        return pieces
    return assets.together(pieces, clip=area_of(paths.parse_path(picture.clip), "evenodd", matrix))


def _shape_pieces(shape: Shape, matrix: Matrix) -> list[Piece]:
    segments, pieces = paths.parse_path(shape.data), []
    if shape.fill:
        fill = solid("fl", shape.fill) | {"r": 2 if shape.fill_rule == "evenodd" else 1}
        pieces.append(painted(segments, matrix, Space(), fill))
    if shape.stroke and shape.stroke_width:
        width = fixed(round(shape.stroke_width * affine.magnification(matrix), 4))
        stroke = solid("st", shape.stroke) | ROUND | {"w": width}
        pieces.append(painted(segments, matrix, Space.of(matrix), stroke, shape.stroke_width / 2))
    return pieces


def _as_image(picture: Picture, matrix: Matrix, assets: Assets, reason: str) -> list[Piece]:
    image = bitmap_of(Picture((picture,), affine.map_bounds(matrix, picture.bounds), matrix), assets.detail)
    (bitmap,) = image.layers
    assert isinstance(bitmap, Bitmap)
    rows, columns = (np.flatnonzero(bitmap.pixels[..., 3].any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return []
    assets.pictured[reason] = None
    top, left = max(0, int(rows[0]) - 1), max(0, int(columns[0]) - 1)
    cropped = Bitmap(bitmap.pixels[top : rows[-1] + 2, left : columns[-1] + 2])
    return [assets.image(cropped, affine.multiply(image.matrix, affine.translation(left, top)))]


class _Drawing:
    def __init__(self, file: SvgDocument, matrix: Matrix, assets: Assets) -> None:
        self._file, self._matrix, self._assets = file, matrix, assets
        self._document = Document("", parse_document(file), file.size, file.size, IDENTITY)

    def pieces(self) -> list[Piece]:
        if any(
            "mix-blend-mode" in each.get("style", "").replace("mix-blend-mode:normal", "")
            for each in self._document.elements
        ):
            whole = Picture((self._file,), self._document.page)
            return _as_image(whole, self._matrix, self._assets, "a blend mode")
        return self._shown(self._document.body, Place(self._matrix, self._file.size, {}), in_place=True)

    def _shown(self, element: Element, around: Place, *, in_place: bool) -> list[Piece]:
        """`in_place` is False for what a <use> shows, which becomes an image only with that <use>."""
        try:
            return self._converted(element, around, in_place)
        except (UnknownValue, ArtError) as error:
            if not in_place:
                raise
            reason = str(error) if isinstance(error, Inexpressible) else "an unusual value"
        bounds = estimate_bounds(self._document, element, Place.around(self._document, element))
        seen: Bounds | None = bounds and affine.overlap(affine.grow(bounds, 1), self._document.page)
        if seen is None:
            return []
        return _as_image(framed(self._document.markup(element), seen), self._matrix, self._assets, reason)

    def _converted(self, element: Element, around: Place, in_place: bool) -> list[Piece]:
        place, name = around.enter(element), kind(element)
        for attribute, effect in _EFFECTS.items():
            if element.get(attribute, "none") != "none":
                raise Inexpressible(effect)
        if name in ("text", "image"):
            raise Inexpressible("text that is not outlined" if name == "text" else "an image")
        opacity, clip = fraction(element.get("opacity", "1")), self._clip(element, place)
        if name in SHAPES:
            pieces = self._shape(element, place)
        elif name == "use":
            pieces = [p for used in self._used(element) for p in self._shown(used, place, in_place=False)]
        else:
            pieces = self._children(element, place, in_place)
            if name != "g" and element.get("overflow") not in ("visible", "auto"):
                pieces = self._assets.together(pieces, clip=_viewport(element, around))
        return self._assets.together(pieces, opacity, clip)

    def _children(self, element: Element, place: Place, in_place: bool) -> list[Piece]:
        """An image of a child must not be faded here, since the group fades it too."""
        opacity = element.attrib.pop("opacity", "1")
        try:
            return [
                p for child in shown_children(element) for p in self._shown(child, place, in_place=in_place)
            ]
        finally:
            element.set("opacity", opacity)

    def _used(self, use: Element) -> list[Element]:
        found = [used for used in targets(self._document, use, "href") if used.get("display") != "none"]
        if found and kind(found[0]) in ("symbol", "svg"):
            found = [copy.deepcopy(found[0])]
            found[0].attrib.update(
                {side: value for side, value in use.items() if side in ("width", "height")}
            )
        return found

    def _shape(self, element: Element, place: Place) -> list[Piece]:
        segments = shape_segments(element, place)
        if len(segments) < 2 or place.style.get("visibility", "visible") != "visible":
            return []
        if any(place.style.get(marker, "none") != "none" for marker in MARKERS):
            raise Inexpressible("a marker")
        segments = _from_first_dash(segments, kind(element))
        order = next(filter(None, (e.get("paint-order") for e in (element, *element.iterancestors()))), "")
        roles = ("stroke", "fill") if "stroke" in order.split("fill")[0] else ("fill", "stroke")
        return list(filter(None, (paint_piece(role, segments, place, self._document.ids) for role in roles)))

    def _clip(self, element: Element, place: Place) -> Outline | None:
        if element.get("clip-path", "none") == "none":
            return None
        clips = targets(self._document, element, "clip-path")
        if not clips or kind(clips[0]) != "clipPath" or clips[0].get("clipPathUnits") == "objectBoundingBox":
            raise Inexpressible("an unusual clip")
        inside = place._replace(style={}).enter(clips[0])
        area = unite([self._clip_area(child, inside) for child in shown_children(clips[0])])
        return _within(area, self._clip(clips[0], place))

    def _clip_area(self, element: Element, around: Place) -> Outline:
        place = around.enter(element)
        if kind(element) == "use":
            area = unite([self._clip_area(used, place) for used in self._used(element)])
        elif kind(element) in SHAPES and place.style.get("visibility", "visible") == "visible":
            area = area_of(
                shape_segments(element, place), place.style.get("clip-rule", "nonzero"), place.matrix
            )
        else:
            raise Inexpressible("an unusual clip")
        return _within(area, self._clip(element, place))


def _from_first_dash(segments: list[Segment], shape: str) -> list[Segment]:
    """The same outline, begun where SVG begins it: a rectangle's top edge, an ellipse's right."""
    if shape == "rect":
        return [("M", segments[-2][1][-1:]), ("L", segments[0][1]), *segments[1:]]
    curves = [segment for segment in segments if segment[0] == "C"]
    if shape not in ("circle", "ellipse") or not curves:
        return segments
    quarter = len(curves) // 4
    return [("M", curves[quarter - 1][1][-1:]), *curves[quarter:], *curves[:quarter], ("Z", ())]


def _within(area: Outline, limit: Outline | None) -> Outline:
    return area if limit is None else gather(islands(shapely.intersection(area, limit)))


def _viewport(element: Element, around: Place) -> Outline:
    x, y = around.size(element, "x"), around.size(element, "y")
    width, height = (around.size(element, side, "100%") for side in ("width", "height"))
    return affine.map_geometry(around.matrix, shapely.box(x, y, x + width, y + height))
