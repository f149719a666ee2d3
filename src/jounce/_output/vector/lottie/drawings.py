"""Pictures as Lottie shapes. A group that Lottie cannot express becomes an image."""

from __future__ import annotations

import shapely

from jounce._art.picture import Bitmap, Bounds, Group, Matrix, Picture, Shape, SvgDocument, Unresolved
from jounce._art.rasterize import visible_box
from jounce._base.errors import ArtError
from jounce._geometry import affine, paths
from jounce._output.areas import Inexpressible, area_of, clip_area
from jounce._output.vector.figures import bitmap_of
from jounce._output.vector.lottie.compositions import CLIP_TOLERANCE, Assets
from jounce._output.vector.lottie.paints import shape_pieces
from jounce._output.vector.lottie.shapes import Piece


def picture_pieces(picture: Picture, matrix: Matrix, assets: Assets, image: str) -> list[Piece]:
    """`image` is what a notice calls a bitmap in it."""
    inner, pieces = affine.multiply(matrix, picture.matrix), []
    for layer in picture.layers:
        if isinstance(layer, Picture):
            pieces += picture_pieces(layer, inner, assets, image)
        elif isinstance(layer, Shape):
            pieces += shape_pieces(layer, inner)
        elif isinstance(layer, SvgDocument):
            pieces += _drawing_pieces(layer, inner, assets)
        elif inner[1] or inner[2]:
            height, width = layer.pixels.shape[:2]
            pieces += _as_image(Picture((layer,), (0, 0, width, height)), inner, assets, image)
        else:
            assets.pictured[image] = None
            pieces.append(assets.image(layer, inner))
    if picture.clip is None:
        return pieces
    return assets.together(
        pieces, clip=area_of(paths.parse_path(picture.clip), "evenodd", matrix, CLIP_TOLERANCE)
    )


def _drawing_pieces(drawing: SvgDocument, matrix: Matrix, assets: Assets) -> list[Piece]:
    frame = (0, 0, *drawing.size)
    if drawing.source is None or drawing.blends:
        return _as_image(Picture((drawing,), frame), matrix, assets, "a blend mode")
    page = affine.multiply(matrix, affine.translation(-drawing.window[0], -drawing.window[1]))
    pieces = _group_pieces(drawing.source.tree, page, drawing.window, assets)
    return assets.together(pieces, clip=affine.map_geometry(matrix, shapely.box(*frame)))


def _group_pieces(group: Group, matrix: Matrix, window: Bounds, assets: Assets) -> list[Piece]:
    try:
        if group.effect:
            raise Inexpressible(group.effect.what)
        clip, pieces = clip_area(group.clip, matrix, CLIP_TOLERANCE) if group.clip else None, []
        for layer in group.layers:
            pieces += (
                shape_pieces(layer, matrix)
                if isinstance(layer, Shape)
                else _group_pieces(layer, matrix, window, assets)
            )
        return assets.together(pieces, group.opacity, clip)
    except (Inexpressible, ArtError) as error:
        if group.original is None:
            raise
        reason = str(error) if isinstance(error, Inexpressible) else Unresolved().what
    picture = group.original(window)
    return _as_image(picture, matrix, assets, reason) if picture else []


def _as_image(picture: Picture, matrix: Matrix, assets: Assets, reason: str) -> list[Piece]:
    image = bitmap_of(Picture((picture,), affine.map_bounds(matrix, picture.bounds), matrix), assets.detail)
    (bitmap,) = image.layers
    assert isinstance(bitmap, Bitmap)
    if (box := visible_box(bitmap.pixels[..., 3], 1)) is None:
        return []
    assets.pictured[reason] = None
    left, top, right, bottom = box
    cropped = Bitmap(bitmap.pixels[top:bottom, left:right])
    return [assets.image(cropped, affine.multiply(image.matrix, affine.translation(left, top)))]
