"""An animation as both vector formats see it: things that appear, move along keyframes, and vanish."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.picture import Bounds, Ramp
from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.soft import Blur
from jounce._geometry import affine
from jounce._output.vector.images import Images
from jounce._output.vector.keyframes import Ease, Keys

_DISC = "M{0} 0A{0} {0} 0 0 1 -{0} 0A{0} {0} 0 0 1 {0} 0Z"
_DROP = "M0 0Q0 {0} -.2 {0}L-1 0L-.2 -{0}Q0 -{0} 0 0Z"
_RINGS = [(1.1, 0.06), (0.7, 0.12), (0.46, 1)]
_FINE_RINGS = 25


class Figure(NamedTuple):
    """An artwork about its origin, with its colours multiplied by `tint`."""

    art: Artwork
    tint: Color | None = None


class Fill(NamedTuple):
    """Closed paths that bend, for the nonzero rule."""

    rings: list[NDArray[np.int32]]  # By keyframe, curve, point and axis: its start and two control points.
    paint: Color | Ramp  # In px about the art's origin.
    opacity: float


class Fills(NamedTuple):
    """Layers from back to front, faded as one."""

    layers: list[Fill | Fills]
    opacity: float


class Bent(NamedTuple):
    """The artwork of one soft body, with all of its shapes."""

    fills: Fills
    unit: float  # Of its rings, in px of the art.
    frames: list[int]
    eases: list[Ease | None]
    blur: Blur | None = None  # If it is a shadow of the fills.

    def keys(self, points: NDArray[np.integer[Any]]) -> Keys:
        return Keys(self.frames, points.reshape(len(self.frames), -1).tolist(), self.eases)

    def bounds(self, layer: Fill | Fills) -> Bounds:
        """In px, round every shape that the layer takes."""
        if isinstance(layer, Fills):
            return affine.enclose([self.bounds(each) for each in layer.layers])
        points = np.concatenate([ring.reshape(-1, 2) for ring in layer.rings]) * self.unit
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return left, top, right, bottom


class Mark(NamedTuple):
    """A dot of diameter 1, or a streak 1 wide that tapers from (0, 0) to (-1, 0)."""

    streak: bool = False
    glows: bool = False
    is_wide: bool = False  # So that the edges of a few rings would show.

    def paths(self) -> list[tuple[str, float]]:
        """Path data and its opacity. A glow is faint, wider copies."""
        rings = (_fine_rings() if self.is_wide else _RINGS) if self.glows else [(0.5, 1)]
        return [((_DROP if self.streak else _DISC).format(radius), alpha) for radius, alpha in rings]


@functools.cache
def _fine_rings() -> list[tuple[float, float]]:
    """Their radii and opacities. Together they follow the glow of `raster/profile.hpp`."""
    edges = np.linspace(1.25, 0, _FINE_RINGS + 1)
    squares = ((edges[1:] + edges[:-1]) / 2 / 1.25) ** 2
    glow = np.minimum(np.maximum(1 - 4 * squares, 0) ** 2 + 0.3 * (1 - squares) ** 3, 1)
    clear = np.append(1, 1 - glow)
    alphas = 1 - clear[1:] / np.maximum(clear[:-1], 1e-9)
    rings = zip(edges.round(3).tolist(), alphas.round(3).tolist(), clear.tolist(), strict=False)
    return [(radius, alpha) for radius, alpha, left in rings if alpha and left]


class Motion(NamedTuple):
    """Scale, then turn, then move. A scale is one number, or one for each axis."""

    x: Keys
    y: Keys
    angle: Keys
    scale: Keys


class Actor(NamedTuple):
    """A body, a particle or a dot of a guide."""

    frames: range  # Those in which it shows.
    look: Figure | Bent | Mark
    motion: Motion
    opacity: Keys
    zoom: float  # The most pixels of the file for each px of its look, leaving a squash aside.
    color: Keys | None = None  # Of a mark: red, green and blue from 0 to 255.
    name: str | None = None
    additive: bool = False
    tint: Keys | None = None  # Of a body: premultiplied red, green, blue and alpha from 0 to 1.
    carriers: tuple[Motion, ...] = ()  # These move it in turn, after its own motion.


class Cord(NamedTuple):
    """A rope, rod, spring or guide."""

    frames: range
    color: Color
    width: float
    points: Keys  # x, y, x, y and so on.


class Puddle(NamedTuple):
    """Liquid of one colour."""

    color: Color
    rings: list[NDArray[np.int64]]  # Polygons, for the even-odd rule.


class Spill(NamedTuple):
    """Liquid while it keeps one shape. Outlines split and join, so they cannot be keyframes of one path."""

    frames: range
    unit: float  # Of its rings, in px of the scene.
    puddles: list[Puddle]


Item = Actor | Cord | Spill


class Clip(NamedTuple):
    size: Vec2  # Of the file.
    fps: float
    length: int  # In frames. Keyframes run from 0 to here.
    backgrounds: list[tuple[range, Color]]
    camera: Motion  # From the scene to the file.
    items: list[Item]  # From back to front.
    overlay: list[Item]  # Over those. The camera does not move them.
    images: Images
