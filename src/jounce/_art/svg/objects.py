"""The objects of a drawing, and their art."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import shapely

from jounce._art.art import Art, art_of
from jounce._art.artwork import Artwork, Splitter, combine
from jounce._art.exact import Exact, exact_outline
from jounce._art.files import PathLike, naming, read_file
from jounce._art.markup import Element
from jounce._art.picture import IDENTITY, Bounds, Picture, Shape
from jounce._art.svg.document import Document, framed
from jounce._art.svg.layers import members, top_level, unclip_page
from jounce._art.svg.layout import Place, estimate_bounds, filtered_bounds, shown_children
from jounce._art.svg.names import label, mention
from jounce._art.svg.reading import read_document
from jounce._art.svg.tree import Excerpt
from jounce._art.svg.values import SHAPES, UnknownValue, kind
from jounce._art.traced import survey, traced_outline
from jounce._base.errors import ArtError
from jounce._base.vec2 import Vec2
from jounce._geometry import affine, paths
from jounce._geometry.outlines import curve_tolerance

# Past these, tracing is quicker than an exact outline.
_MOST_DATA, _MOST_GROUP_DATA = 1_000_000, 20_000  # In characters of one path, and of a group's paths.
_MOST_ELEMENTS = 60
_MOST_APART = 5000  # Objects. Each keeps an outline and a collider, which take far more memory than a trace.
# Paints that resvg may resolve in another way than the tree does.
_DOUBTFUL_PAINT = re.compile(r'currentcolor|stop-color="currentColor|url\(#[^)]*\) ')


@dataclass(frozen=True)
class DrawingObject:
    """A shape, group, text or image."""

    document: Document
    element: Element

    @property
    def name(self) -> str | None:
        return label(self.element)

    def __str__(self) -> str:
        return mention(self.element)

    @property
    def holders(self) -> list[DrawingObject]:
        """The layers and groups that it lies in, from the outside in."""
        return [DrawingObject(self.document, each) for each in self.element.iterancestors()][-2::-1]

    @cached_property
    def art(self) -> Art | None:
        """In place, and whole even where it leaves the page. None if it draws nothing."""
        with naming(self.document.source):
            found = _object_artwork(self, None, self.name)
        return art_of(found.artwork) if found else None

    @cached_property
    def children(self) -> tuple[DrawingObject, ...]:
        return tuple(DrawingObject(self.document, child) for child in members(self.element))

    @property
    def innermost(self) -> DrawingObject:
        """The object, or else the one thing that its groups hold."""
        inner = self
        while len(inner.children) == 1:
            inner = inner.children[0]
        return inner

    @cached_property
    def excerpt(self) -> Excerpt:
        if self.innermost is not self:
            return self.innermost.excerpt
        return Excerpt(self.document, self.document.numbers[self.element])

    @cached_property
    def shape(self) -> Shape | None:
        """The basic shape that the object is, painted or not."""
        return self.excerpt.tree.descent()[1] if kind(self.innermost.element) in SHAPES else None

    @cached_property
    def lines(self) -> list[paths.Subpath]:
        """The path of the shape, as chains of points in the page's px."""
        if self.shape:
            with contextlib.suppress(ArtError):
                segments = paths.map_segments(self.shape.matrix, self.shape.segments)
                return paths.flatten(segments, curve_tolerance(affine.extent(paths.control_bounds(segments))))
        return []


class Drawing(NamedTuple):
    size: Vec2
    objects: tuple[DrawingObject, ...]  # From back to front.
    whole: DrawingObject
    opened: Mapping[DrawingObject, str]  # Why each group round the objects is looked through.


class _Found(NamedTuple):
    artwork: Artwork
    is_faint: bool


def read_drawing(file: PathLike, *, width: float | None = None) -> Drawing:
    """The page and top-level objects of an SVG or XAML file. Layers and lone wrappers are looked through."""
    source = os.fspath(file)
    with naming(source):
        document, _ = read_document(read_file(file), source, on_disk=True, width=width)
    elements, opened = top_level(document, document.body)
    unclip_page(document)
    return Drawing(
        Vec2(*document.size),
        tuple(DrawingObject(document, each) for each in elements),
        DrawingObject(document, document.body),
        {DrawingObject(document, each): reason for each, reason in opened.items()},
    )


def drawing_artwork(document: Document, picked: Element | None, name: str | None) -> Artwork:
    """The whole page, or one element."""
    if picked is None:
        found = _object_artwork(DrawingObject(document, document.body), document.page, name)
    else:
        found = _object_artwork(DrawingObject(document, picked), None, label(picked))
    if found is None:
        raise ArtError("Nothing is visible: the drawing is empty, transparent or off its page.")
    return found.artwork


def _object_artwork(
    source: DrawingObject, page: Bounds | None, name: str | None, *, is_whole: bool = False
) -> _Found | None:
    """With `is_whole`, it has no parts."""
    markup = source.document.markup(source.element)
    splitter = list if is_whole else _splitter(source, page)
    return (
        _from_shapes(source, markup, page, name, splitter)
        or (None if is_whole else _from_objects(source, markup, page, name))
        or _from_picture(source, markup, page, name, splitter)
    )


def _splitter(source: DrawingObject, page: Bounds | None) -> Splitter:
    return partial(_parts, source.document, source.document.numbers[source.element], page)


def _from_shapes(
    source: DrawingObject, markup: str, page: Bounds | None, name: str | None, splitter: Splitter
) -> _Found | None:
    if (exact := _exact(source.innermost, markup, page)) is None:
        return None
    bounds, tracer, model, is_faint = exact
    picture = _picture(source, markup, bounds)
    return _Found(
        Artwork(picture, bounds, name=name, tracer=tracer, splitter=splitter, lender=model), is_faint
    )


def _from_objects(source: DrawingObject, markup: str, page: Bounds | None, name: str | None) -> _Found | None:
    """Too many shapes to unite need not be traced either, if they are plain objects that lie apart."""
    document, parts = source.document, list[Artwork]()
    if next(itertools.islice(_shown(source.element), _MOST_ELEMENTS, None), None) is None:
        return None
    objects = [DrawingObject(document, element) for element in top_level(document, source.element)[0]]
    if not 2 <= len(objects) <= _MOST_APART:
        return None
    if not all(_are_shapes(_shown(each.innermost.element)) for each in objects):
        return None
    for count, each in enumerate(objects, 1):
        found = _from_shapes(each, document.markup(each.element), page, each.name, _splitter(each, page))
        if found is None or found.is_faint:
            return None
        parts.append(found.artwork)
        # Most drawings fail within their first few objects, so this is checked at each power of two.
        is_due = count.bit_count() == 1 or count == len(objects)
        if is_due and any(affine.meeting([part.picture.bounds for part in parts])):
            return None
    picture = _picture(source, markup, affine.enclose(part.bounds for part in parts))
    return _Found(combine(parts, name, picture), False)


def _picture(source: DrawingObject, markup: str, bounds: Bounds) -> Picture:
    return framed(markup, affine.grow(bounds, affine.extent(bounds) / 100), source.excerpt)


def _from_picture(
    source: DrawingObject, markup: str, page: Bounds | None, name: str | None, splitter: Splitter
) -> _Found | None:
    document, element = source.document, source.element
    window = page if page and element is document.body else _window(document, element, page)
    # A pattern's tile is drawn whole, so a small object may not be magnified without limit.
    most = max(2, 2048 / max(document.size))
    found = survey(framed(markup, window), most) if window else None
    if found is None:
        return None
    solid = picture = framed(markup, found.bounds, source.excerpt)
    if "filter=" in markup and (unshadowed := document.markup(element, shadows=False)) != markup:
        bare = framed(unshadowed, found.bounds)
        if again := survey(bare, most):
            solid, found = bare, again
    tracer = partial(traced_outline, solid, most)
    artwork = Artwork(picture, found.outline, name=name, tracer=tracer, splitter=splitter)
    return _Found(artwork, found.is_faint)


def _exact(source: DrawingObject, markup: str, page: Bounds | None) -> Exact | None:
    element = source.element
    drawn = list(itertools.islice(_shown(element), _MOST_ELEMENTS + 1))
    data = sum(len(each.get("d") or each.get("points") or "") for each in drawn)
    if len(drawn) > _MOST_ELEMENTS or data > (_MOST_DATA if len(drawn) == 1 else _MOST_GROUP_DATA):
        return None
    if not _are_shapes(drawn):
        return None
    chain = (*drawn, *element.iterancestors())
    if any(kind(each) == "svg" or each.get("display", "inline") != "inline" for each in chain):
        return None
    if _DOUBTFUL_PAINT.search(markup):
        return None
    return exact_outline(source.excerpt.tree, page, source.document.forms)


def _are_shapes(elements: Iterable[Element]) -> bool:
    """Or groups."""
    return all(kind(each) == "g" or kind(each) in SHAPES for each in elements)


def _shown(element: Element) -> Iterator[Element]:
    pending = [element]
    while pending:
        yield (each := pending.pop())
        pending += shown_children(each)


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
    whole = document.elements[number]
    objects = [DrawingObject(document, each) for each in top_level(document, whole)[0] or [whole]]
    with naming(document.source):
        if len(objects) > 1:
            drawn = {each: found for each in objects if (found := _object_artwork(each, page, each.name))}
            if len(drawn) > 1:
                return _with_shadows(list(drawn.values()))
            objects = list(drawn)
        if objects and kind(text := objects[0].innermost.element) == "text":
            return _letters(document, text, page) or None
    return None


def _letters(document: Document, text: Element, page: Bounds | None) -> list[Artwork]:
    from jounce._art.svg.letters import lone_letters

    whole = _object_artwork(DrawingObject(document, text), None, None)
    window = whole and affine.overlap(whole.artwork.picture.bounds, page or whole.artwork.picture.bounds)
    if not whole or not window:
        return []
    is_cut = window != whole.artwork.picture.bounds
    letters: list[Artwork] = []
    follows = False
    for name, alone in lone_letters(document, text):
        found = alone and _object_artwork(DrawingObject(alone, alone.body), window, name, is_whole=True)
        if found:
            letters.append(found.artwork)
        elif alone and follows and not is_cut:  # The letter before it drew both, as a ligature.
            letters[-1] = letters[-1].mapped(IDENTITY, f"{letters[-1].name}{name}")
        follows = bool(found or (alone and follows))
    return letters


def _with_shadows(parts: Sequence[_Found]) -> list[Artwork]:
    """A faint object that touches a solid one is its shadow or its shine, and goes with it."""
    solid = [index for index, part in enumerate(parts) if not part.is_faint]
    if len(solid) == len(parts):
        return [part.artwork for part in parts]
    tree = shapely.STRtree([parts[index].artwork.outline for index in solid])
    groups: dict[int, list[Picture]] = {}
    for index, (artwork, is_faint) in enumerate(parts):
        touched = tree.query(shapely.box(*artwork.picture.bounds), "intersects") if is_faint else ()
        near = [solid[i] for i in touched]
        owner = min(near, key=lambda other: (abs(other - index), -other), default=index)
        groups.setdefault(owner, []).append(artwork.picture)
    return [parts[owner].artwork.redrawn(groups[owner]) for owner in sorted(groups)]
