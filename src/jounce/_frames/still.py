"""One moment of a scene, as every output sees it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.layers import BodyLayer, LabelLayer, Layer
from jounce._frames.layers.matching import Later

LONGEST_LEAD = 1 / 6  # Of the view's diagonal, in each 1/60 s. No program leads a thing faster.


class View(NamedTuple):
    """What the camera sees: the scene point `center` is in the middle, enlarged `zoom` times."""

    center: Vec2
    zoom: float


@dataclass(frozen=True, eq=False, slots=True)
class Still:
    """An immutable picture of a scene, with no reference to the simulation."""

    time: float
    size: Vec2
    background: Color | None
    view: View
    gravity: Vec2
    layers: tuple[Layer, ...]  # From back to front.

    @property
    def bodies(self) -> BodyLayer:
        """Those of all its layers."""
        return BodyLayer.joined([layer for layer in self.layers if isinstance(layer, BodyLayer)])

    def fitted(self, size: Vec2) -> Still:
        """Seen whole in the middle of a picture of another size."""
        fit = min(size.x / self.size.x, size.y / self.size.y)
        layers = tuple(x.enlarged(fit) if isinstance(x, LabelLayer) else x for x in self.layers)
        return replace(self, size=size, view=View(self.view.center, self.view.zoom * fit), layers=layers)

    def blend(self, other: Still, share: float, *, glides: bool = False) -> Still:
        """With all that is also in `other` moved `share` of the way there.

        What jumps there stays where it is, unless it `glides`.
        """
        if share == 0:
            return self
        (center, zoom), (next_center, next_zoom) = self.view, other.view
        later = Later(other.layers) if glides else self._later(other)
        return replace(
            self,
            time=self.time + share * (other.time - self.time),
            view=View(center + (next_center - center) * share, zoom + share * (next_zoom - zoom)),
            layers=tuple(layer.blend(later, share) for layer in self.layers),
        )

    def travel(self, other: Still) -> float:
        """About the farthest that anything moves on screen on the way to `other`, in pixels."""
        (center, zoom), (next_center, next_zoom), later = self.view, other.view, self._later(other)
        farthest = max((layer.travel(later) for layer in self.layers), default=0)
        farthest += (next_center - center).length
        return farthest * zoom + abs(next_zoom / zoom - 1) * self.size.length / 2

    def _later(self, other: Still) -> Later:
        seconds = abs(other.time - self.time)
        reach = LONGEST_LEAD * self.size.length / self.view.zoom * max(1, 60 * seconds)
        later = Later(other.layers, seconds, reach)
        later.rewinds = [way for x in self.layers if isinstance(x, BodyLayer) for way in x.rewinds(later)]
        return later

    def looks_same(self, other: Still) -> bool:
        """True only if both give the same picture."""
        return (
            (self.size, self.background, self.view) == (other.size, other.background, other.view)
            and len(self.layers) == len(other.layers)
            and all(a.looks_same(b) for a, b in zip(self.layers, other.layers, strict=True))
        )
