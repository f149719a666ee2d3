"""A layer of labels. Outputs never meet it: `staging.py` turns its glyphs into bodies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jounce._art.lettering import Lettering
from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.layers.matching import Later


class Caption(NamedTuple):
    """A label at one moment."""

    id: int
    lettering: Lettering
    position: Vec2
    scale: float
    color: Color
    is_on_screen: bool  # Its position is then from the middle of the picture, and the camera is ignored.

    def faded(self, strength: float) -> Caption:
        return self._replace(color=self.color._replace(alpha=round(self.color.alpha * strength)))


class LabelLayer(NamedTuple):
    """Labels from back to front."""

    captions: tuple[Caption, ...]

    def blend(self, later: Later, share: float) -> LabelLayer:
        targets = captions_in(later)
        pairs = ((each, targets.get(each.id, each)) for each in self.captions)
        return LabelLayer(tuple(_blend(*pair, share, later) for pair in pairs))

    def travel(self, later: Later) -> float:
        pairs = zip(self.captions, self.blend(later, 1).captions, strict=True)
        return max(((b.position - a.position).length for a, b in pairs), default=0)

    def looks_same(self, other: object) -> bool:
        return isinstance(other, LabelLayer) and self == other

    def backwards(self) -> LabelLayer:
        return self

    def ghost(self, later: Later, strength: float) -> LabelLayer:
        """One that only changes its words leaves none, since they would lie on top of each other."""
        places = {id_: each.position for id_, each in captions_in(later).items()}
        moved = (x for x in self.captions if not x.is_on_screen and x.position != places.get(x.id))
        return LabelLayer(tuple(each.faded(strength) for each in moved))

    def enlarged(self, factor: float) -> LabelLayer:
        """With those on the screen scaled about the middle of the picture."""
        return LabelLayer(
            tuple(
                x._replace(position=x.position * factor, scale=x.scale * factor) if x.is_on_screen else x
                for x in self.captions
            )
        )

    @staticmethod
    def overlay(layers: Sequence[LabelLayer]) -> list[LabelLayer]:
        captions = (each for layer in layers for each in layer.captions)
        return [LabelLayer(tuple(each._replace(id=number) for number, each in enumerate(captions)))]

    @staticmethod
    def pack(layers: Sequence[LabelLayer]) -> Sequence[LabelLayer]:
        return layers

    def unpack(self) -> LabelLayer:
        return self


def captions_in(later: Later) -> dict[int, Caption]:
    return later.gathered(LabelLayer, lambda layers: {x.id: x for layer in layers for x in layer.captions})


def _blend(caption: Caption, target: Caption, share: float, later: Later) -> Caption:
    if later.jumps(np.array([target.position - caption.position])):
        return caption
    return caption._replace(
        position=caption.position + (target.position - caption.position) * share,
        scale=caption.scale + (target.scale - caption.scale) * share,
    )
