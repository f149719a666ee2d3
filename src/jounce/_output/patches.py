"""A picture as plain filled areas, which can be drawn with no sprite, or bent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from jounce._art.picture import Bitmap, Group, Hazing, Matrix, Picture, Ramp, Shape, SvgDocument, Unresolved
from jounce._base.color import Color
from jounce._geometry import affine, paths
from jounce._geometry.outlines import Outline, drop_specks, gather, repair, unite
from jounce._output.areas import (
    Inexpressible,
    area_of,
    clip_area,
    fill_area,
    ramp_matrix,
    stroke_area,
    within,
)


class Patch(NamedTuple):
    area: Outline  # Its holes run the other way round, for the nonzero rule.
    paint: Color | Ramp  # Never a relative one.
    opacity: float
    haze: tuple[Outline, float] | None = None  # It shows only as far as this, blurred by this deviation.
    is_rough: bool = False  # It is an unusual stroke, which resvg draws more truly.


class Veil(NamedTuple):
    """Layers from back to front, faded as one."""

    layers: list[Patch | Veil]
    opacity: float


def patches_in(layers: Sequence[Patch | Veil]) -> Iterator[Patch]:
    for layer in layers:
        yield from [layer] if isinstance(layer, Patch) else patches_in(layer.layers)


def layers_of(picture: Picture, matrix: Matrix, clip: Outline | None, tolerance: float) -> list[Patch | Veil]:
    """Raises `Inexpressible` or `ArtError` if something that shows is not plain."""
    if picture.clip is not None:
        clip = within(area_of(paths.parse_path(picture.clip), "evenodd", matrix, tolerance), clip)
    inner, found = affine.multiply(matrix, picture.matrix), list[Patch | Veil]()
    for layer in picture.layers:
        if isinstance(layer, Picture):
            found += layers_of(layer, inner, clip, tolerance)
        elif isinstance(layer, Shape):
            found += _shape(layer, inner, clip, tolerance)
        elif isinstance(layer, Bitmap):
            raise Inexpressible("an image")
        else:
            found += _drawing(layer, inner, clip, tolerance)
    return found


def _drawing(
    drawing: SvgDocument, matrix: Matrix, clip: Outline | None, tolerance: float
) -> list[Patch | Veil]:
    if drawing.source is None or drawing.blends:
        raise Inexpressible("a blend mode")
    page = affine.multiply(matrix, affine.translation(-drawing.window[0], -drawing.window[1]))
    window = affine.map_geometry(page, shapely.box(*drawing.window))
    return _group(drawing.source.tree, page, within(window, clip), tolerance)


def _group(group: Group, matrix: Matrix, clip: Outline, tolerance: float) -> list[Patch | Veil]:
    hazing = group.hazing() if group.hazing else None
    if group.effect and not hazing:
        raise Inexpressible(group.effect.what)
    if group.clip:
        clip = within(clip_area(group.clip, matrix, tolerance), clip)
    found = (
        _hazed(group, hazing, matrix, clip, tolerance) if hazing else _inside(group, matrix, clip, tolerance)
    )
    if len(found) == 1:
        return [found[0]._replace(opacity=found[0].opacity * group.opacity)]
    return [Veil(found, group.opacity)] if found and group.opacity < 1 else found


def _inside(group: Group, matrix: Matrix, clip: Outline, tolerance: float) -> list[Patch | Veil]:
    found: list[Patch | Veil] = []
    for layer in group.layers:
        if isinstance(layer, Shape):
            found += _shape(layer, matrix, clip, tolerance)
        else:
            found += _group(layer, matrix, clip, tolerance)
    return found


def _hazed(
    group: Group, hazing: Hazing, matrix: Matrix, clip: Outline, tolerance: float
) -> list[Patch | Veil]:
    a, b, c, d, _, _ = own = affine.multiply(matrix, hazing.matrix)
    zoom = affine.magnification(own)
    region = repair(affine.map_geometry(own, shapely.box(*hazing.region)))
    layers = _inside(group, matrix, region, tolerance)
    sources = [layer for layer in layers if isinstance(layer, Patch) and _is_opaque(layer)]
    if len(sources) < len(layers) or abs(a * d - b * c) < 0.999 * zoom**2:
        raise Inexpressible("a filter")
    if not sources:
        return []
    silhouette, patches = unite([source.area for source in sources]), []
    for offset, deviation, color, opacity in hazing.hazes:
        paint = color or sources[0].paint
        if not color and (isinstance(paint, Ramp) or any(source.paint != paint for source in sources)):
            raise Inexpressible("a filter")
        shift = affine.map_point((a, b, c, d, 0, 0), offset)
        cast = affine.map_geometry(affine.translation(shift.real, shift.imag), silhouette)
        patches.append(Patch(region, paint, opacity, (shapely.orient_polygons(cast), deviation * zoom)))
    patches += sources if hazing.shows_source else []
    return [patch._replace(area=shapely.orient_polygons(within(patch.area, clip))) for patch in patches]


def _is_opaque(patch: Patch) -> bool:
    paint = patch.paint
    alphas = (
        [s.opacity * s.color.opacity for s in paint.stops] if isinstance(paint, Ramp) else [paint.opacity]
    )
    return not patch.haze and patch.opacity == min(alphas, default=0) == 1


def _shape(shape: Shape, around: Matrix, clip: Outline | None, tolerance: float) -> list[Patch]:
    matrix, painted = affine.multiply(around, shape.matrix), []
    if len(shape.segments) < 2 or not (zoom := affine.magnification(matrix)):
        return []
    if shape.fill:
        area = repair(affine.map_geometry(matrix, fill_area(shape, tolerance / zoom)))
        painted.append((area, shape.fill, shape.fill_opacity, False))
    if shape.stroke and shape.stroke_width:
        area, is_rough = stroke_area(shape, tolerance / zoom)
        area = repair(affine.map_geometry(matrix, area))
        painted.append((area, shape.stroke, shape.stroke_opacity, is_rough))
    patches = []
    for whole, paint, opacity, is_rough in painted[::-1] if shape.is_fill_on_top else painted:
        if not (shown := drop_specks(within(whole, clip), 4 * tolerance**2)):
            continue
        if isinstance(paint, Unresolved):
            raise Inexpressible(paint.what)
        placed = paint
        if isinstance(paint, Ramp):
            own = affine.multiply(matrix, ramp_matrix(paint, shape.segments))
            placed = paint._replace(matrix=own, is_relative=False)
        patches.append(Patch(shapely.orient_polygons(gather(shown)), placed, opacity, is_rough=is_rough))
    return patches
