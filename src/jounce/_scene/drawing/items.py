"""A drawing's objects, each with the words that apply to it."""

from __future__ import annotations

import contextlib
import functools
import math
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from jounce._art.art import artwork_of
from jounce._art.picture import Ramp
from jounce._art.svg.layers import page_core
from jounce._art.svg.names import is_named_after_its_words
from jounce._art.svg.objects import Drawing, DrawingObject
from jounce._art.svg.values import kind
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._geometry import affine
from jounce._geometry.outlines import Outline, fill_outline
from jounce._geometry.paths import Points, Subpath
from jounce._scene.drawing.words import LINES, MARKERS, Words, read_words

_ROUNDNESS = 0.9  # The share of the circle round a dot that it fills. A hexagon fills 0.83.
_MOST_CROSSINGS = 500  # A path with more is a scribble, whose area would be slow to find.
_SPREAD = 0.8  # Of the page. A pattern that shows in less may be a cut-out picture, as Figma writes one.


@dataclass(eq=False)
class Item:
    source: DrawingObject
    words: Words

    @classmethod
    def of(cls, source: DrawingObject) -> Item:
        outer = Words()
        for holder in source.holders:
            outer = own_words(holder).within(outer)
        return cls(source, own_words(source).within(outer))

    def inner(self, child: DrawingObject) -> Item:
        return Item(child, own_words(child).within(self.words))

    def __str__(self) -> str:
        return str(self.source)

    @property
    def is_joint(self) -> bool:
        """Whether it is named and drawn as one."""
        return self.dot is not None or self.line is not None

    @property
    def is_solid(self) -> bool:
        return self.words.kind not in ("decor", "liquid")

    @property
    def paths(self) -> list[Subpath]:
        """A clone is only ever a body, unless its name is no more than that of a joint."""
        is_joint = self.words.joint and self.words.is_bare
        return [] if self.source.is_clone and not is_joint else self.source.lines

    @functools.cached_property
    def line(self) -> Points | None:
        """The points of a rope, rod or spring, if the object is drawn as one."""
        lines = self.paths if self.words.joint in LINES else []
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
            points = [point for line in self.paths for point in line.points.tolist()]
            return shapely.MultiPoint(points).convex_hull if points else None
        hull = art.outline.convex_hull
        if self.source.innermost.children and not any(
            part.envelope.covers(hull) for part in shapely.get_parts(art.outline)
        ):
            return None  # Several markers side by side.
        is_round = hull.area >= _ROUNDNESS * math.pi * shapely.minimum_bounding_radius(hull) ** 2
        own = own_words(self.source)
        return hull if is_round or (own.joint and own.is_bare) else None

    def covers(self, page: shapely.Polygon) -> bool:
        """With its outline or, if it has no role, with a gradient that fades or a pattern that has gaps."""
        art = self.source.art
        if art is None or art.outline.covers(page):
            return art is not None
        # Its picture ends where it has faded away, so only its path can tell; but most art is far too small.
        is_large = affine.extent(artwork_of(art).picture.bounds) > min(self.source.document.size) / 2
        if self.words.is_role or not is_large or not self.filled.covers(page):
            return False
        return self.has_gradient or art.outline.convex_hull.area > _SPREAD * page.area

    def is_border(self, page: shapely.Polygon) -> bool:
        """Whether it is the stroke of a Figma frame: a hollow rectangle, which cannot be named."""
        art = self.source.art
        if kind(self.source.element) != "rect" or self.source.name or self.words.is_role or art is None:
            return False
        return self.filled.is_empty and art.outline.convex_hull.covers(page)

    @property
    def has_gradient(self) -> bool:
        return self.source.shape is not None and isinstance(self.source.shape.fill, Ramp)

    @functools.cached_property
    def filled(self) -> Outline:
        """What a lone shape fills, however faintly. Empty with a clip or an effect, or for a scribble."""
        if (shape := self.source.shape) and shape.fill and shape.fill_opacity:
            groups, _ = self.source.excerpt.tree.descent()
            if not any(group.clip or group.effect for group in groups):
                with contextlib.suppress(ArtError):
                    return fill_outline(self.source.lines, shape.fill_rule, _MOST_CROSSINGS)
        return shapely.Polygon()

    def color(self, paint: str) -> Color | None:
        """The shape's `fill` or `stroke`, if that is one colour. A line takes a gradient's firmest stop."""
        if (shape := self.source.shape) is None:
            return None
        color, opacity = (
            (shape.fill, shape.fill_opacity) if paint == "fill" else (shape.stroke, shape.stroke_opacity)
        )
        if isinstance(color, Ramp) and color.stops and self.line is not None:
            stop = max(color.stops, key=lambda each: each.opacity * each.color.opacity)
            color, opacity = stop.color, opacity * stop.opacity
        opacity *= math.prod(group.opacity for group in self.source.excerpt.tree.descent()[0])
        return color._replace(alpha=round(color.alpha * opacity)) if isinstance(color, Color) else None


def own_words(source: DrawingObject) -> Words:
    """Those of its name, unless an editor made that from a text that has ordinary words in it."""
    words = read_words(source.name)
    is_chance = words.is_role and not words.is_bare and is_named_after_its_words(source.element)
    return Words() if is_chance else words


def read_items(drawing: Drawing) -> tuple[list[Item], dict[DrawingObject, str]]:
    """From back to front, and why each group among the drawing's objects is looked through."""
    page = page_core(drawing.whole.document)
    items: list[Item] = []
    opened: dict[DrawingObject, str] = {}
    pending = [Item.of(each) for each in reversed(drawing.objects)]
    while pending:
        item = pending.pop()
        if reason := _why_opened(item, page):
            opened[item.source] = reason
            pending += [item.inner(child) for child in reversed(item.source.children)]
        else:
            items.append(item)
    return items, opened


def _why_opened(group: Item, page: shapely.Polygon) -> str | None:
    """A group is one item, unless it holds the background or something with a role."""
    children = [group.inner(child) for child in group.source.children]
    if not children or group.words.kind == "decor" or group.is_joint:
        return None
    pending = children[::-1]
    while pending:
        item = pending.pop()
        if own_words(item.source).is_role or item.is_joint:
            return f"it holds {item}, which has a role"
        pending += [item.inner(child) for child in reversed(item.source.children)]
    # One that only wraps such a group is decor, unless its name says that what lies on it is solid.
    inner = group.source.innermost if group.words.kind == "static" else group.source
    return "it starts with the background" if inner.children[1:] and _starts_with(page, children[0]) else None


def _starts_with(page: shapely.Polygon, item: Item) -> bool:
    """Whether the item's rearmost shape covers the page, going by its path so that nothing is traced."""
    shape = item.source
    while shape.children:
        shape = shape.children[0]
    rearmost = Item(shape, item.words)
    spans = rearmost.paths and shapely.MultiPoint(rearmost.paths[0].points).envelope.covers(page)
    return bool(spans) and rearmost.covers(page)
