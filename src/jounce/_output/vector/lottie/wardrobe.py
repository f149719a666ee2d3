"""The composition that each body shows. Shards show that of their whole artwork, through masks."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from jounce._art.picture import IDENTITY, Bounds, Matrix, Picture
from jounce._frames.soft import blur_of
from jounce._geometry import affine, paths
from jounce._geometry.outlines import Outline
from jounce._output.areas import area_of, within
from jounce._output.vector.clip import Bent, Figure
from jounce._output.vector.figures import bitmap_of, figure_picture
from jounce._output.vector.images import DETAIL, Images
from jounce._output.vector.keyframes import Keys
from jounce._output.vector.lottie.bends import bent_pieces
from jounce._output.vector.lottie.compositions import CLIP_TOLERANCE, Assets, are_stacked, masked
from jounce._output.vector.lottie.drawings import picture_pieces
from jounce._output.vector.lottie.shapes import Json, pair

SHADOW = "a blurred shadow"  # As notices name it.
_MARGIN = 2  # Pixels round an artwork in its composition, which cuts off what lies outside.


class Outfit(NamedTuple):
    content: Json  # What a layer needs in order to show it.
    anchor: list[float]  # Where the art's origin lies in its composition.


class Wardrobe:
    """`zoom` is the most pixels of the file for each px of the scene."""

    def __init__(self, assets: Assets, images: Images, zoom: float) -> None:
        self._assets, self._images, self._zoom = assets, images, zoom
        self._figures: dict[Hashable, Outfit] = {}
        self._wholes: dict[Hashable, tuple[Outfit, bool]] = {}

    def worn(self, look: Figure | Bent, tint: Keys | None) -> Outfit:
        self._assets.tint = tint
        if isinstance(look, Bent):
            anchor = _anchor(look.bounds(look.fills))
            pieces = bent_pieces(look, look.fills, anchor, self._assets)
            return Outfit(self._assets.composition(pieces), anchor)
        if (key := (look, self._tint)) not in self._figures:
            picture, reason = figure_picture(look), "an image"
            if blur_of(look.art):  # rlottie would enlarge its coarse pixels as blocks.
                picture, reason = (
                    bitmap_of(picture, self._detail(look.art.picture, IDENTITY) / DETAIL),
                    SHADOW,
                )
            self._figures[key] = self._cut(picture, reason)
        return self._figures[key]

    @property
    def _tint(self) -> str:
        """Equal for tints that give the same colours."""
        tint = self._assets.tint
        return repr(tint.values if tint and tint.is_constant else tint)

    def _cut(self, picture: Picture, reason: str) -> Outfit:
        whole, matrix, clip = _peeled(picture)
        if clip is not None and clip.is_empty:
            return Outfit(self._assets.composition([]), [0, 0])
        (content, (x, y)), is_stacked = self._whole(whole, (*matrix[:4], 0, 0), reason)
        anchor = pair(complex(x - matrix[4], y - matrix[5]))
        if clip is not None:
            clip = affine.map_geometry(affine.translation(*anchor), clip)
            content = content | masked(clip, is_stacked=is_stacked)
        return Outfit(content, anchor)

    def _whole(self, picture: Picture, stretch: Matrix, reason: str) -> tuple[Outfit, bool]:
        """And whether its paints are stacked."""
        if (key := (picture, stretch, self._tint)) not in self._wholes:
            anchor = _anchor(affine.map_bounds(stretch, picture.bounds))
            matrix = affine.multiply(affine.translation(*anchor), stretch)
            self._assets.detail = self._detail(picture, stretch)
            pieces = picture_pieces(picture, matrix, self._assets, reason)
            self._wholes[key] = Outfit(self._assets.composition(pieces), anchor), are_stacked(pieces)
        return self._wholes[key]

    def _detail(self, picture: Picture, stretch: Matrix) -> float:
        """Pixels for each px. Enlarging a body adds none, or one that fills the view would make millions."""
        needed = max(self._images.density(picture), 1 / affine.extent(picture.bounds))
        return min(needed / affine.magnification(stretch), DETAIL * self._zoom)


def _peeled(picture: Picture) -> tuple[Picture, Matrix, Outline | None]:
    """What lies within the pictures that only move or cut another, how they move it, and what they keep."""
    matrix, clip = IDENTITY, None
    while len(picture.layers) == 1 and isinstance(inner := picture.layers[0], Picture):
        if picture.clip is not None:
            clip = within(area_of(paths.parse_path(picture.clip), "evenodd", matrix, CLIP_TOLERANCE), clip)
        picture, matrix = inner, affine.multiply(matrix, picture.matrix)
    return picture, matrix, clip


def _anchor(bounds: Bounds) -> list[float]:
    return [round(_MARGIN - edge, 3) for edge in bounds[:2]]
