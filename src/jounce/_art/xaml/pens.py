"""Strokes: their SVG attributes, their reach, and the caps that SVG lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jounce._art.xaml.figures import Chain, Geometry
from jounce._art.xaml.node import Node
from jounce._geometry import affine, paths
from jounce._geometry.affine import Bounds
from jounce._geometry.paths import Segment

_CAPS = {"Flat": "butt", "Square": "square", "Round": "round", "Triangle": "round"}
_DASH_STYLES: dict[str, Sequence[float]] = {
    "Solid": [],
    "Dash": [2, 2],
    "Dot": [0, 2],
    "DashDot": [2, 2, 0, 2],
    "DashDotDot": [2, 2, 0, 2, 0, 2],
}


class Pen(NamedTuple):
    """Dashes and their offset are in multiples of the width."""

    brush: str | Node
    width: float
    start_cap: str
    end_cap: str
    dash_cap: str
    join: str
    miter_limit: float
    dashes: Sequence[float]
    dash_offset: float

    def attributes(self, geometry: Geometry) -> dict[str, str | float]:
        cap = self.dash_cap if self.dashes else "Flat" if self._draws_own_caps else self.start_cap
        attributes: dict[str, str | float] = {
            "stroke_width": self.width,
            "stroke_linecap": _CAPS[cap],
            "stroke_linejoin": "miter-clip" if self._cuts_mitres(geometry) else self.join.lower(),
            "stroke_miterlimit": self.miter_limit,
        }
        if self.dashes:
            attributes["stroke_dasharray"] = " ".join(f"{abs(dash) * self.width:.9g}" for dash in self.dashes)
            attributes["stroke_dashoffset"] = self.dash_offset * self.width
        return attributes

    def caps(self, geometry: Geometry) -> list[Segment]:
        """The outlines of the caps that `attributes` leaves out."""
        if not self._draws_own_caps:
            return []
        ends = (self._ends(chain) for chain, closed in geometry.chains if not closed)
        return [segment for segments in ends for segment in segments]

    def approximated(self, geometry: Geometry) -> Iterator[str]:
        """What SVG has no way to draw."""
        if geometry.has_smoothed_corner and self.join != "Round":
            yield "IsSmoothJoin at a corner"
        if self.dashes and self.dash_cap == "Triangle":
            yield "the triangular dash caps (round ones are used)"
        has_other_ends = self.dashes and {self.start_cap, self.end_cap} != {self.dash_cap}
        if has_other_ends and not all(closed for _, closed in geometry.chains):
            yield "the end caps (the dash cap is used) on the dashed line"

    def bounds(self, geometry: Geometry) -> Bounds:
        """The box round the stroke, with its caps and mitres."""
        radius = self.width / 2
        if geometry.box:
            return affine.grow(geometry.box, radius)
        boxes = [geometry.bounds]
        for chain, closed in geometry.chains:
            ways = np.diff(chain) / abs(np.diff(chain))
            reach = [end + side * radius * ways for end in (chain[:-1], chain[1:]) for side in (1j, -1j)]
            corners, into, out = _corners(chain, closed)
            if self.join == "Round":
                reach += [corners + radius * way for way in (1, 1j, -1, -1j)]
            elif self.join == "Miter":
                length = 2 / np.maximum(abs(into + out), 2 / self.miter_limit)  # 1 / cos(half the turn)
                reach.append(corners + radius * length * (into - out) / np.maximum(abs(into - out), 1e-12))
            points = np.concatenate(reach)
            boxes.append((points.real.min(), points.imag.min(), points.real.max(), points.imag.max()))
            if not closed and (ends := self._ends(chain)):
                boxes.append(Geometry.of(ends).bounds)
        if len(boxes) == 1 and self.start_cap != "Flat":
            return affine.grow(geometry.bounds, radius)  # A line of no length is a dot.
        return affine.enclose(boxes)

    @property
    def _draws_own_caps(self) -> bool:
        return not self.dashes and (self.start_cap != self.end_cap or self.start_cap == "Triangle")

    def _cuts_mitres(self, geometry: Geometry) -> bool:
        """XAML cuts a long mitre off at the limit, where SVG's plain `miter` falls back to a bevel."""
        if self.join != "Miter" or (geometry.box and self.miter_limit**2 >= 2):
            return False
        turns = (_corners(chain, closed) for chain, closed in geometry.chains)
        return any((abs(into + out) * self.miter_limit < 2).any() for _, into, out in turns)

    def _ends(self, chain: Chain) -> list[Segment]:
        radius = self.width / 2
        segments: list[Segment] = []
        for cap, end, inner in ((self.start_cap, chain[0], chain[1]), (self.end_cap, chain[-1], chain[-2])):
            if cap == "Flat":
                continue
            way = complex((end - inner) / abs(end - inner)) * radius
            left, right = complex(end) - 1j * way, complex(end) + 1j * way
            # The cap reaches a little into the line, so that no seam shows between the two.
            segments += [("M", (right - way / 8,)), ("L", (left - way / 8,)), ("L", (left,))]
            if cap == "Round":
                segments += paths.arc(left, right, (radius, radius), 0, False, True)
            else:
                tips = [left + way, right + way] if cap == "Square" else [complex(end) + way]
                segments += [("L", (point,)) for point in (*tips, right)]
            segments.append(("Z", ()))
        return segments


def _corners(chain: Chain, closed: bool) -> tuple[Chain, Chain, Chain]:
    """Each corner, and the directions into it and out of it."""
    ways = np.diff(chain) / abs(np.diff(chain))
    return (chain[:-1], np.roll(ways, 1), ways) if closed else (chain[1:-1], ways[:-1], ways[1:])


def read_pen(node: Node | None) -> Pen | None:
    """The stroke of a shape, or of a `Pen`, whose properties lack the word Stroke."""
    if node is None:
        return None
    prefix = "" if node.kind == "Pen" else "Stroke"
    brush = node.value(prefix or "Brush", missing="Black")
    if brush is None or not (width := abs(node.number(f"{prefix}Thickness", 1))):
        return None
    dashes, offset = _dashes(node)
    return Pen(
        brush,
        width,
        node.choice(f"{prefix}StartLineCap", list(_CAPS)),
        node.choice(f"{prefix}EndLineCap", list(_CAPS)),
        node.choice(f"{prefix}DashCap", list(_CAPS), "Flat" if prefix else "Square"),
        node.choice(f"{prefix}LineJoin", ("Miter", "Bevel", "Round")),
        max(1, node.number(f"{prefix}MiterLimit", 10)),
        dashes if any(dashes) else (),
        offset,
    )


def _dashes(node: Node) -> tuple[Sequence[float], float]:
    style = node.value("DashStyle")
    if isinstance(style, Node):
        return style.numbers("Dashes"), style.number("Offset")
    if style:
        style = node.choice("DashStyle", list(_DASH_STYLES))
        return _DASH_STYLES[style], 0 if style == "Dot" else 1
    return node.numbers("StrokeDashArray"), node.number("StrokeDashOffset")
