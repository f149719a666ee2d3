"""Art with the outline, collider and parts of another, and other paint."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial

from jounce._art.artwork import Artwork
from jounce._art.picture import IDENTITY, Bitmap, Layer, Matrix, Picture, Ramp, Shape, SvgDocument
from jounce._geometry import affine


class Painter(ABC):
    """One change of paint, for an artwork and all of its parts."""

    is_even = False  # It paints the same wherever the art lies, so twins stay twins.

    def __init__(self) -> None:
        self._twins: dict[Artwork, Artwork] = {}
        self._leaves: dict[tuple[Layer, Matrix], Layer] = {}  # The parts of an image still share it.

    def artwork(self, original: Artwork) -> Artwork:
        if not self.is_even or original.twin is None:
            return Repainted(original, self, None)
        if original.twin not in self._twins:
            self._twins[original.twin] = self.artwork(original.twin)
        return Repainted(original, self, self._twins[original.twin])

    def picture(self, picture: Picture, around: Matrix = IDENTITY) -> Picture:
        matrix = IDENTITY if self.is_even else affine.multiply(around, picture.matrix)
        return replace(picture, layers=tuple(self._layer(layer, matrix) for layer in picture.layers))

    def _layer(self, layer: Layer, matrix: Matrix) -> Layer:
        if isinstance(layer, Picture):
            return self.picture(layer, matrix)
        if (layer, matrix) not in self._leaves:
            self._leaves[layer, matrix] = self.leaf(layer, matrix)
        return self._leaves[layer, matrix]

    @abstractmethod
    def leaf(self, leaf: Shape | SvgDocument | Bitmap, matrix: Matrix) -> Layer:
        """`matrix` takes the leaf's coordinates to the art's."""


class Repainted(Artwork):
    def __init__(self, original: Artwork, painter: Painter, twin: Artwork | None) -> None:
        super().__init__(
            painter.picture(original.picture),
            original.bounds,
            name=original.name,
            tracer=original.outline_at,
            splitter=partial(_repainted_parts, original, painter),
            twin=twin,
            lender=original,
        )
        self.original, self.painter = original, painter


class RampPainter(Painter):
    """Puts ramps in place of the fills or strokes of shapes. A colour emoji stays as it is."""

    def __init__(self, fill: Ramp | None, stroke: Ramp | None) -> None:
        super().__init__()
        self._fill, self._stroke = fill, stroke

    def leaf(self, leaf: Shape | SvgDocument | Bitmap, matrix: Matrix) -> Layer:
        if not isinstance(leaf, Shape):
            return leaf
        return replace(
            leaf,
            fill=self._fill.within(matrix) if self._fill else leaf.fill,
            stroke=self._stroke.within(matrix) if self._stroke else leaf.stroke,
        )


def _repainted_parts(original: Artwork, painter: Painter) -> list[Artwork]:
    return [painter.artwork(part) for part in original.parts if part is not original]
