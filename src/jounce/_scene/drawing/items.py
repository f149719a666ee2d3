"""A drawing's objects, each with the words that apply to it."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from jounce._art.svg.objects import Drawing, DrawingObject
from jounce._base.color import Color
from jounce._geometry import affine
from jounce._geometry.paths import Points
from jounce._scene.drawing.words import LINES, MARKERS, Words, read_words

_ROUNDNESS = 0.9  # The share of the circle round a dot that it fills. A hexagon fills 0.83.
_PAGE_SLACK = 0.005  # The share of the page by which a background may fall short on each side.


@dataclass(eq=False)
class Item:
    source: DrawingObject
    words: Words

    @classmethod
    def of(cls, source: DrawingObject) -> Item:
        outer = Words()
        for layer in source.layers:
            outer = read_words(layer).within(outer)
        return cls(source, read_words(source.name).within(outer))

    def __str__(self) -> str:
        name = self.source.name or (self.source.layers or ["an object"])[-1]
        return repr(name[:80])

    @functools.cached_property
    def line(self) -> Points | None:
        """The points of a rope, rod or spring, if the object is drawn as one."""
        lines = self.source.lines if self.words.joint in LINES else []
        if len(lines) != 1 or lines[0].closed or math.dist(*lines[0].points[[0, -1]]) < 1e-3:
            return None
        return lines[0].points

    @property
    def line_width(self) -> float:
        """In the page's px; 1 where there is no stroke to go by."""
        shape = self.source.shape
        return (shape and shape.stroke_width * affine.magnification(shape.matrix)) or 1

    @functools.cached_property
    def dot(self) -> BaseGeometry | None:
        """The area of a hinge, motor or weld, if the object is drawn as one."""
        if self.words.joint not in MARKERS:
            return None
        art = self.source.art
        if art is None:  # A marker need not be painted.
            points = [point for line in self.source.lines for point in line.points.tolist()]
            return shapely.MultiPoint(points).convex_hull if points else None
        hull = art.outline.convex_hull
        if self.source.innermost.children and not any(
            part.envelope.covers(hull) for part in shapely.get_parts(art.outline)
        ):
            return None  # Several markers side by side.
        is_round = hull.area >= _ROUNDNESS * math.pi * shapely.minimum_bounding_radius(hull) ** 2
        own = read_words(self.source.name)
        return hull if is_round or (own.joint and own.is_bare) else None

    def covers(self, page: shapely.Polygon) -> bool:
        art = self.source.art
        return art is not None and art.outline.covers(page)

    def color(self, paint: str) -> Color | None:
        """The shape's `fill` or `stroke`, if that is one plain colour."""
        if (shape := self.source.shape) is None:
            return None
        color, opacity = (
            (shape.fill, shape.fill_opacity) if paint == "fill" else (shape.stroke, shape.stroke_opacity)
        )
        opacity *= math.prod(group.opacity for group in self.source.excerpt.tree.descent()[0])
        return color._replace(alpha=round(color.alpha * opacity)) if isinstance(color, Color) else None


def inner_page(drawing: Drawing) -> shapely.Polygon:
    """What a background must cover."""
    slack = _PAGE_SLACK * min(drawing.size)
    return shapely.box(slack, slack, drawing.size.x - slack, drawing.size.y - slack)


def read_items(drawing: Drawing) -> list[Item]:
    """From back to front. A group is one item, unless it holds the background or something with a role."""
    page = inner_page(drawing)

    def opened(item: Item) -> Iterator[Item]:
        children = [Item.of(child) for child in item.source.children]
        is_whole = not children or item.words.kind == "decor" or item.line is not None or item.dot is not None
        if is_whole or not (
            any(map(_has_role, children)) or (children[1:] and _starts_with(page, children[0]))
        ):
            yield item
        else:
            for child in children:
                yield from opened(child)

    return [item for each in drawing.objects for item in opened(Item.of(each))]


def _has_role(item: Item) -> bool:
    own = read_words(item.source.name)
    return (
        bool(own.kind or (own.values and own.values.keys() != {"heading"}))
        or item.line is not None
        or item.dot is not None
        or any(_has_role(Item.of(child)) for child in item.source.children)
    )


def _starts_with(page: shapely.Polygon, item: Item) -> bool:
    """Whether the item's rearmost shape covers the page, going by its path so that nothing is traced."""
    shape = item.source
    while shape.children:
        shape = shape.children[0]
    spans = shape.lines and shapely.MultiPoint(shape.lines[0].points).envelope.covers(page)
    return bool(spans) and Item(shape, item.words).covers(page)
