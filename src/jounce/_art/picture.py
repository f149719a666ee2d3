"""How an artwork looks: a tree of shapes, paints, groups and images that never changes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jounce._base.color import Color
from jounce._geometry import affine
from jounce._geometry.affine import Bounds as Bounds
from jounce._geometry.affine import Matrix as Matrix
from jounce._geometry.paths import Segment, control_bounds, parse_path
from jounce._geometry.strokes import Nib

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Haze(NamedTuple):
    """A silhouette that is shifted and blurred."""

    offset: complex
    deviation: float
    color: Color | None  # None for the colours of what casts it.
    opacity: float


class Hazing(NamedTuple):
    """What a filter of shadows or blurs makes of opaque layers."""

    hazes: tuple[Haze, ...]  # From back to front.
    shows_source: bool  # The layers lie on top.
    region: Bounds  # It takes and draws nothing outside.
    matrix: Matrix  # From the coordinates of all these to the page's px.


class Unresolved(NamedTuple):
    """Stands for something that only resvg can draw."""

    what: str = "an unusual value"  # As a warning names it.


class Stop(NamedTuple):
    offset: float  # From 0 to 1, and no less than the one before.
    color: Color
    opacity: float  # Multiplies the colour's own.


class Ramp(NamedTuple):
    """A gradient in its place: from `start` to `end`, or between circles round them."""

    stops: tuple[Stop, ...]
    start: complex
    end: complex
    radii: tuple[float, float] | None
    spread: str  # "pad", "reflect" or "repeat".
    matrix: Matrix  # To the shape's coordinates.
    is_relative: bool  # Those coordinates run from 0 to 1 across the box round the shape's path.

    def within(self, matrix: Matrix) -> Ramp:
        """The same ramp for a shape that `matrix` will move. One that it flattens draws nothing."""
        if matrix[0] * matrix[3] == matrix[1] * matrix[2]:
            return self
        return self._replace(matrix=affine.multiply(affine.invert(matrix), self.matrix))


Paint: TypeAlias = Color | Ramp | Unresolved


class Pen(NamedTuple):
    """How a stroke ends, turns and breaks, in SVG's words."""

    cap: str
    join: str
    mitre_limit: float
    dashes: tuple[float, ...] = ()  # A dash, a gap, and so on.
    dash_offset: float = 0

    @property
    def nib(self) -> Nib:
        return Nib(self.cap, self.join, self.mitre_limit)


class Primitive(NamedTuple):
    """A path that is known to be a "rect", "circle", "ellipse", "line", "polyline" or "polygon"."""

    kind: str
    segments: Sequence[Segment]
    ellipse: tuple[float, float, float, float] | None = None  # The centre and radii.


@dataclass(frozen=True)
class Shape:
    """One path with its fill and stroke. Those of a `Picture` have only path data, paints and a width."""

    data: str | Primitive
    fill: Paint | None
    fill_rule: str = "nonzero"
    stroke: Paint | None = None
    stroke_width: float = 0
    pen: Pen | Unresolved | None = None  # None for round caps and joins.
    fill_opacity: float = 1
    stroke_opacity: float = 1
    is_fill_on_top: bool = False
    matrix: Matrix = IDENTITY  # To the page's px.

    @property
    def kind(self) -> str:
        return "path" if isinstance(self.data, str) else self.data.kind

    @cached_property
    def segments(self) -> Sequence[Segment]:
        """Raises `ArtError` for path data that is past a limit."""
        return parse_path(self.data) if isinstance(self.data, str) else self.data.segments

    @property
    def from_first_dash(self) -> Sequence[Segment]:
        """The same path, begun where SVG begins it: a rectangle's top edge, an ellipse's right."""
        segments = self.segments
        if self.kind == "rect":
            return [("M", segments[-2][1][-1:]), ("L", segments[0][1]), *segments[1:]]
        curves = [segment for segment in segments if segment[0] == "C"]
        if self.kind not in ("circle", "ellipse") or not curves:
            return segments
        quarter = len(curves) // 4
        return [("M", curves[quarter - 1][1][-1:]), *curves[quarter:], *curves[:quarter], ("Z", ())]

    @property
    def bounds(self) -> Bounds:
        """Of all that a round pen draws, before `matrix`."""
        return affine.grow(control_bounds(self.segments), self.stroke_width / 2)


@dataclass(frozen=True, eq=False)
class Group:
    """Layers of a drawing from back to front, faded as one and cut to the area inside the shapes of `clip`.

    `original` gives a picture of the group within a window on the page, for whoever cannot use its layers.
    A group without one is drawn only with the group round it.
    """

    layers: tuple[Shape | Group, ...]
    opacity: float = 1
    clip: Group | None = None
    effect: Unresolved | None = None  # What the layers leave out.
    original: Callable[[Bounds], Picture | None] | None = None
    hazing: Callable[[], Hazing | None] | None = None  # Reads the effect, where that is only a filter.

    def descent(self) -> tuple[list[Group], Shape | None]:
        """This group and those in it, for as long as each has one layer; and the shape that they end in."""
        groups = [self]
        while len(layers := groups[-1].layers) == 1:
            if isinstance(layers[0], Shape):
                return groups, layers[0]
            groups.append(layers[0])
        return groups, None


class Source(Protocol):
    """Resolves a drawing on first use, since most are only ever drawn by resvg."""

    @property
    def tree(self) -> Group: ...


@dataclass(frozen=True, eq=False)
class SvgDocument:
    """A whole SVG file with no script, event handler or outside reference, drawn at (0, 0)."""

    text: str
    window: Bounds  # What it shows of its drawing's page.
    source: Source | None = None

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.window
        return right - left, bottom - top

    @cached_property
    def is_smooth(self) -> bool:
        """Whether nothing in it asks for jagged edges, which the tree does not hold."""
        return "crispEdges" not in self.text and "optimizeSpeed" not in self.text

    @property
    def blends(self) -> bool:
        """Whether something in it has a blend mode, which the tree does not hold."""
        return re.search(r'style="[^"]*mix-blend-mode(?!:normal)', self.text) is not None


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A (height, width, 4) array with straight alpha, drawn at (0, 0) at one unit a pixel."""

    pixels: NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Picture:
    """Layers from back to front, moved by `matrix`, then cut to the even-odd path `clip` if there is one.

    `bounds` holds all that is drawn, shadows too, in the art's px.
    """

    layers: tuple[Layer, ...]
    bounds: Bounds
    matrix: Matrix = IDENTITY
    clip: str | None = None


Layer: TypeAlias = Shape | SvgDocument | Bitmap | Picture
