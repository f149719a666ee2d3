"""A Lottie file's assets, and the nesting of pieces into layers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np
import shapely

from jounce._art.picture import Bitmap, Matrix
from jounce._geometry import affine, paths
from jounce._geometry.outlines import Outline, islands
from jounce._output.vector.images import Images
from jounce._output.vector.keyframes import Keys
from jounce._output.vector.lottie import shapes
from jounce._output.vector.lottie.shapes import Json, Piece
from jounce._output.vector.lottie.tints import tinted

CLIP_TOLERANCE, _CLIP_DIGITS = 0.03, 2  # In px, and of one.


class Assets:
    """`frames` is the whole clip."""

    def __init__(self, frames: range, images: Images) -> None:
        self.json: list[Json] = []
        self.detail = 1.0  # Pixels for each px of what is drawn as a picture while it is set.
        self.pictured: dict[str, None] = {}  # What had to be embedded as pictures.
        self.tint: Keys | None = None  # Of all that is added while it is set.
        self.has_frozen_tint = False
        self._frames, self._images = frames, images
        self._embedded: dict[tuple[Bitmap, tuple[float, ...]], Json] = {}  # By tint too.

    def composition(self, pieces: Sequence[Piece]) -> Json:
        """What a layer needs in order to show the pieces. It cuts off all that is left of or above (0, 0)."""
        layers: list[Json] = []
        for is_layer, run in itertools.groupby(reversed(pieces), lambda piece: piece.is_layer):
            items = [piece.json for piece in run]
            layers += items if is_layer else [self._shape_layer(items)]
        numbered = [layer | {"ind": number} for number, layer in enumerate(layers, 1)]
        _, _, right, bottom = affine.enclose([(0, 0, 0, 0), *(piece.bounds for piece in pieces)])
        name = self._add(layers=numbered)["id"]
        return {"refId": name, "w": math.ceil(right) + 1, "h": math.ceil(bottom) + 1}

    def image(self, bitmap: Bitmap, matrix: Matrix) -> Piece:
        """The matrix keeps the axes upright."""
        height, width = bitmap.pixels.shape[:2]
        tint = tuple(self.tint.values[-1]) if self.tint else ()
        self.has_frozen_tint |= self.tint is not None and not self.tint.is_constant
        if (bitmap, tint) not in self._embedded:
            uri, columns, rows = self._images.embedded(bitmap, tint)
            self._embedded[bitmap, tint] = self._add(w=columns, h=rows, u="", p=uri, e=1)
        asset, (a, _, _, d, x, y) = self._embedded[bitmap, tint], matrix
        scale = [round(100 * each, 4) for each in (a * width / asset["w"], d * height / asset["h"])]
        placement = shapes.transform(p=[round(x, 6), round(y, 6)], s=scale)
        layer = shapes.layer(shapes.IMAGE, self._frames, placement, refId=asset["id"])
        return Piece(layer, affine.map_bounds(matrix, (0, 0, width, height)))

    def together(self, pieces: list[Piece], opacity: float = 1, clip: Outline | None = None) -> list[Piece]:
        """The pieces, faded as one and cut to an outline."""
        if not pieces or not opacity or (clip is not None and clip.is_empty):
            return []
        bounds, percent = affine.enclose(piece.bounds for piece in pieces), round(100 * opacity, 2)
        if clip is not None and clip.buffer(CLIP_TOLERANCE, 1).covers(shapely.box(*bounds).envelope):
            clip = None
        if clip is None and opacity == 1:
            return pieces
        # ThorVG and rlottie fade each paint of a group by itself, so paints that overlap need a layer.
        if clip is None and not any(piece.is_layer for piece in pieces) and _are_apart(pieces):
            return [Piece(shapes.group([piece.json for piece in reversed(pieces)], o=percent), bounds)]
        layer = shapes.layer(shapes.PRECOMPOSITION, self._frames, shapes.transform(o=percent))
        if clip is not None:
            layer |= masked(clip)
        return [Piece(layer | self.composition(pieces), bounds)]

    def _shape_layer(self, items: list[Json]) -> Json:
        return shapes.layer(
            shapes.SHAPES,
            self._frames,
            shapes.transform(),
            shapes=tinted(items, self.tint) if self.tint else items,
        )

    def _add(self, **asset: object) -> Json:
        self.json.append({"id": f"asset{len(self.json)}", **asset})
        return self.json[-1]


def _are_apart(pieces: Sequence[Piece]) -> bool:
    boxes = [shapely.box(*piece.bounds) for piece in pieces]
    tree = shapely.STRtree(boxes)
    return all(len(tree.query(box)) <= 1 for box in boxes)


def are_stacked(pieces: Sequence[Piece]) -> bool:
    """Whether one paint may lie on another."""
    return any(piece.json["ty"] == shapes.PRECOMPOSITION for piece in pieces) or not _are_apart(pieces)


def masked(clip: Outline, *, is_stacked: bool = False) -> Json:
    """What a layer needs in order to show only this area."""
    # From the outside in, so that an island within a hole is added after the hole is taken away.
    masks = [
        {
            "mode": "s" if number else "a",
            "pt": shapes.fixed(bezier),
            "o": shapes.fixed(100),
            "x": shapes.fixed(0),
        }
        for polygon in sorted(islands(clip), key=lambda polygon: -polygon.envelope.area)
        for number, ring in enumerate([polygon.exterior, *polygon.interiors])
        for bezier in shapes.beziers(paths.ring_segments(np.round(ring.coords, _CLIP_DIGITS)))
    ]
    if is_stacked and len(masks) == 1:
        # With a lone mask ThorVG cuts each paint by itself, which is quicker, but their soft edges add up
        # to a jagged one. This second mask is a point: lottie-web fails on an empty one.
        masks.append(masks[0] | {"pt": shapes.fixed(*shapes.beziers([("M", (0j,)), ("Z", ())]))})
    return {"hasMask": True, "masksProperties": masks}
