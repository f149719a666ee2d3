"""The objects of a drawing, and their art."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import shapely

from jounce._art.art import Art, art_of
from jounce._art.artwork import Artwork
from jounce._art.files import PathLike, naming, read_file
from jounce._art.markup import Element
from jounce._art.picture import Bounds, Matrix, Picture
from jounce._art.svg.document import Document, framed
from jounce._art.svg.layout import Place, estimate_bounds, filtered_bounds, shape_segments, shown_children
from jounce._art.svg.plain import plain_shape
from jounce._art.svg.reading import label, read_document
from jounce._art.svg.values import SHAPES, UnknownValue, kind
from jounce._art.traced import survey, traced_outline
from jounce._base.errors import ArtError
from jounce._base.vec2 import Vec2
from jounce._geometry import affine, paths
from jounce._geometry.outlines import curve_tolerance

# What Illustrator, Blend and others call a layer, in some of their languages.
_LAYER = re.compile(
    r"(?<![a-z])(layer|ebene|calque|capa|livello|camada|laag)(?![a-z])|レイヤー|图层|слой", re.I
)


@dataclass(eq=False)
class DrawingObject:
    """A shape, group, text or image. Its element has no style sheet: every property is an attribute."""

    document: Document
    element: Element
    layers: tuple[str, ...] = ()  # The names of what it lies in, from the outside in.

    @property
    def name(self) -> str | None:
        return label(self.element)

    @cached_property
    def place(self) -> Place:
        """Its coordinates, and in `style` its fill and stroke, inherited or not."""
        return Place.around(self.document, self.element).enter(self.element)

    @property
    def matrix(self) -> Matrix:
        """From the element's own coordinates to the page's px."""
        return self.place.matrix

    @cached_property
    def art(self) -> Art | None:
        """In place, and whole even where it leaves the page. None if it draws nothing."""
        with naming(self.document.source):
            found = _element_art(self.document, self.element, None, self.name)
        return art_of(found.art) if found else None

    @cached_property
    def children(self) -> tuple[DrawingObject, ...]:
        layers = (*self.layers, self.name) if self.name else self.layers
        return tuple(DrawingObject(self.document, child, layers) for child in shown_children(self.element))

    @cached_property
    def lines(self) -> list[paths.Subpath]:
        """The path of a basic shape, painted or not, as chains of points in the page's px."""
        if kind(self.element) in SHAPES:
            with contextlib.suppress(UnknownValue):
                a, b, c, d, e, f = self.matrix
                segments = [
                    (
                        command,
                        tuple(
                            complex(a, b) * p.real + complex(c, d) * p.imag + complex(e, f) for p in points
                        ),
                    )
                    for command, points in shape_segments(self.element, self.place)
                ]
                return paths.flatten(segments, curve_tolerance(affine.extent(paths.control_bounds(segments))))
        return []


class Drawing(NamedTuple):
    size: Vec2
    objects: tuple[DrawingObject, ...]  # From back to front.


class _Found(NamedTuple):
    art: Artwork
    is_faint: bool


def read_drawing(file: PathLike, *, width: float | None = None) -> Drawing:
    """The page and top-level objects of an SVG or XAML file. Layers and lone wrappers are looked through."""
    source = os.fspath(file)
    with naming(source):
        document, _ = read_document(read_file(file), source, on_disk=True, width=width)
    return Drawing(Vec2(*document.size), _top_level(DrawingObject(document, document.body)))


def drawing_artwork(document: Document, picked: Element | None, name: str | None) -> Artwork:
    """The whole page, or one element."""
    if picked is None:
        found = _element_art(document, document.body, document.page, name)
    else:
        found = _element_art(document, picked, None, label(picked))
    if found is None:
        raise ArtError("Nothing is visible: the drawing is empty, transparent or off its page.")
    return found.art


def _top_level(whole: DrawingObject) -> tuple[DrawingObject, ...]:
    objects = tuple(DrawingObject(whole.document, each) for each in shown_children(whole.element))
    in_layer = False
    while len(objects) == 1 and objects[0].children:
        lone = objects[0]
        if in_layer and not _is_layer(lone) and lone.element.get("data-name"):
            break  # Someone grouped and labelled the only thing on a layer.
        in_layer |= lone.element.get("data-layer") is not None
        objects = lone.children
    return tuple(_through_layers(objects))


def _through_layers(objects: Sequence[DrawingObject]) -> Iterator[DrawingObject]:
    for each in objects:
        yield from _through_layers(each.children) if _is_layer(each) else [each]


def _is_layer(candidate: DrawingObject) -> bool:
    element = candidate.element
    return kind(element) == "g" and (
        "data-layer" in element.attrib or bool(_LAYER.search(candidate.name or ""))
    )


def _element_art(
    document: Document, element: Element, page: Bounds | None, name: str | None
) -> _Found | None:
    markup = document.markup(element)
    tracer: Callable[[float], shapely.Polygon | shapely.MultiPolygon]
    if plain := plain_shape(document, element, page):
        shape, outline = plain
        bounds = affine.grow(outline.bounds, affine.extent(outline.bounds) / 100)
        picture, tracer, is_faint = framed(markup, bounds), shape.outline, shape.opacity < 0.5
        return _Found(Artwork(picture, outline, name=name, tracer=tracer), is_faint)
    window = page if page and element is document.body else _window(document, element, page)
    # A pattern's tile is drawn whole, so a small object may not be magnified without limit.
    most = max(2, 2048 / max(document.size))
    found = survey(framed(markup, window), most) if window else None
    if found is None:
        return None
    solid = picture = framed(markup, found.bounds)
    if "filter=" in markup and (unshadowed := document.markup(element, shadows=False)) != markup:
        bare = framed(unshadowed, found.bounds)
        if again := survey(bare, most):
            solid, found = bare, again
    tracer, splitter = (
        partial(traced_outline, solid, most),
        partial(_parts, document, document.numbers[element], page),
    )
    art = Artwork(picture, found.outline, name=name, tracer=tracer, splitter=splitter)
    return _Found(art, found.is_faint)


def _window(document: Document, element: Element, page: Bounds | None) -> Bounds | None:
    bounds = estimate_bounds(document, element, Place.around(document, element))
    if bounds is None:
        return None
    for ancestor in element.iterancestors():
        if ancestor.get("filter"):
            with contextlib.suppress(UnknownValue):
                place = Place.around(document, ancestor).enter(ancestor)
                bounds = filtered_bounds(document, ancestor, place, bounds)
    return affine.overlap(
        affine.grow(bounds, 0.5), page or affine.grow(document.page, 100 * max(document.size))
    )


def _parts(document: Document, number: int, page: Bounds | None) -> list[Artwork] | None:
    objects = _top_level(DrawingObject(document, document.elements[number]))
    if len(objects) < 2:
        return None
    with naming(document.source):
        parts = [
            found for each in objects if (found := _element_art(document, each.element, page, each.name))
        ]
    return _with_shadows(parts) if len(parts) > 1 else None


def _with_shadows(parts: Sequence[_Found]) -> list[Artwork]:
    """A faint object that touches a solid one is its shadow or its shine, and goes with it."""
    solid = [index for index, part in enumerate(parts) if not part.is_faint]
    tree = shapely.STRtree([parts[index].art.outline for index in solid])
    groups: dict[int, list[Picture]] = {}
    for index, (art, is_faint) in enumerate(parts):
        near = (
            [solid[i] for i in tree.query(shapely.box(*art.picture.bounds), "intersects")] if is_faint else []
        )
        owner = min(near, key=lambda other: (abs(other - index), -other), default=index)
        groups.setdefault(owner, []).append(art.picture)
    return [parts[owner].art.redrawn(groups[owner]) for owner in sorted(groups)]
