"""The objects of a drawing, and their art."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import shapely

from jounce._art.art import Art, art_of
from jounce._art.artwork import Artwork, Splitter, combine
from jounce._art.exact import Exact, exact_outlines
from jounce._art.files import PathLike, naming, read_file
from jounce._art.markup import Element
from jounce._art.picture import IDENTITY, Bounds, Picture, Shape
from jounce._art.svg.document import Document, framed
from jounce._art.svg.layers import members, top_level, unclip_page
from jounce._art.svg.names import label, mention
from jounce._art.svg.plainness import has_many, has_only_shapes, may_be_exact
from jounce._art.svg.reading import read_document
from jounce._art.svg.surveys import Traced, tracing
from jounce._art.svg.tree import Excerpt
from jounce._art.svg.values import SHAPES, kind
from jounce._base.errors import ArtError
from jounce._base.processes import results_of
from jounce._base.vec2 import Vec2
from jounce._geometry import affine, paths
from jounce._geometry.outlines import curve_tolerance

_MOST_APART = 5000  # Objects. Each keeps an outline and a collider, which take far more memory than a trace.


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
            return _arts([self])[0]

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
        """The basic shape that the object is or is a clone of, painted or not."""
        is_one = self.is_clone or kind(self.innermost.element) in SHAPES
        return self.excerpt.tree.descent()[1] if is_one else None

    @property
    def is_clone(self) -> bool:
        return kind(self.innermost.element) == "use"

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
    unclipped: frozenset[Element]  # These were clipped to the page.


class _Subject(NamedTuple):
    """An object whose artwork is wanted."""

    source: DrawingObject
    page: Bounds | None  # What cuts it off.
    markup: str
    name: str | None
    is_whole: bool = False  # It has no parts.

    @classmethod
    def of(cls, source: DrawingObject, page: Bounds | None) -> _Subject:
        return cls(source, page, source.document.markup(source.element), source.name)

    @property
    def splitter(self) -> Splitter:
        document = self.source.document
        return (
            list
            if self.is_whole
            else partial(_parts, document, document.numbers[self.source.element], self.page)
        )

    def picture(self, bounds: Bounds, *, may_be_cut: bool) -> Picture:
        """Round an exact outline."""
        roomy = affine.grow(bounds, affine.extent(bounds) / 100)
        cut = affine.overlap(roomy, self.page) if self.page and may_be_cut else None
        return framed(self.markup, cut or roomy, self.source.excerpt)


class _Found(NamedTuple):
    artwork: Artwork
    is_faint: bool


def read_drawing(
    file: PathLike, *, width: float | None = None, names_a_body: Callable[[str], bool] | None = None
) -> Drawing:
    """The page and top-level objects of an SVG or XAML file. Layers and lone wrappers are looked through."""
    source = os.fspath(file)
    with naming(source):
        document, _ = read_document(read_file(file), source, on_disk=True, width=width)
    elements, opened = top_level(document, document.body, names_a_body)
    return Drawing(
        Vec2(*document.size),
        tuple(DrawingObject(document, each) for each in elements),
        DrawingObject(document, document.body),
        {DrawingObject(document, each): reason for each, reason in opened.items()},
        unclip_page(document),
    )


def find_arts(objects: Iterable[DrawingObject]) -> None:
    """Find each one's `art` now, since objects of one drawing can share the cores."""
    lacking = [each for each in objects if "art" not in vars(each)]
    for each, art in zip(lacking, _arts(lacking), strict=True):
        vars(each)["art"] = art


def _arts(objects: Sequence[DrawingObject]) -> list[Art | None]:
    artworks = _artworks([_Subject.of(each, None) for each in objects])
    return [art_of(found.artwork) if found else None for found in artworks]


def drawing_artwork(document: Document, picked: Element | None, name: str | None) -> Artwork:
    """The whole page, or one element."""
    if picked is None:
        subject = _Subject.of(DrawingObject(document, document.body), document.page)._replace(name=name)
    else:
        subject = _Subject.of(DrawingObject(document, picked), None)
    if (found := _artworks([subject])[0]) is None:
        raise ArtError("Nothing is visible: the drawing is empty, transparent, clipped away or off its page.")
    return found.artwork


def _artworks(subjects: Sequence[_Subject]) -> list[_Found | None]:
    """They are of one document and page. None for each that draws nothing."""
    plain = [
        found or _from_objects(each) for each, found in zip(subjects, _from_shapes(subjects), strict=True)
    ]
    traced = _from_pictures([each for each, found in zip(subjects, plain, strict=True) if not found])
    return [found or next(traced) for found in plain]


def _from_shapes(subjects: Sequence[_Subject]) -> list[_Found | None]:
    trees = [
        each.source.excerpt.tree if may_be_exact(each.source.innermost.element, each.markup) else None
        for each in subjects
    ]
    if not any(trees):
        return [None] * len(subjects)
    exacts = exact_outlines(trees, subjects[0].page, subjects[0].source.document.forms)
    return [exact and _from_exact(each, exact) for each, exact in zip(subjects, exacts, strict=True)]


def _from_exact(subject: _Subject, exact: Exact) -> _Found:
    bounds, tracer, model, is_faint = exact
    picture = subject.picture(bounds, may_be_cut=model is None)
    name, splitter = subject.name, subject.splitter
    return _Found(
        Artwork(picture, bounds, name=name, tracer=tracer, splitter=splitter, lender=model), is_faint
    )


def _from_objects(subject: _Subject) -> _Found | None:
    """Too many shapes to unite need not be traced either, if they are plain objects that lie apart."""
    document, element = subject.source.document, subject.source.element
    if subject.is_whole or not has_many(element):
        return None
    objects = [DrawingObject(document, each) for each in top_level(document, element)[0]]
    if not 2 <= len(objects) <= _MOST_APART:
        return None
    if not all(has_only_shapes(each.innermost.element) for each in objects):
        return None
    parts: list[Artwork] = []
    while len(parts) < len(objects):
        # Most drawings fail within their first few objects, so the batches begin small.
        batch = objects[len(parts) : 2 + 16 * len(parts)]
        for found in _from_shapes([_Subject.of(each, subject.page) for each in batch]):
            if found is None or found.is_faint:
                return None
            parts.append(found.artwork)
        if any(affine.meeting([part.picture.bounds for part in parts])):
            return None
    picture = subject.picture(affine.enclose(part.bounds for part in parts), may_be_cut=True)
    return _Found(combine(parts, subject.name, picture), False)


def _from_pictures(subjects: Sequence[_Subject]) -> Iterator[_Found | None]:
    calls = [tracing(each.source.document, each.source.element, each.markup, each.page) for each in subjects]
    for each, traced in zip(subjects, results_of(calls), strict=True):
        yield traced and _from_traced(each, traced)


def _from_traced(subject: _Subject, traced: Traced) -> _Found:
    picture = framed(subject.markup, traced.bounds, subject.source.excerpt)
    tracer, splitter = traced.tracer(picture), subject.splitter
    artwork = Artwork(picture, traced.outline, name=subject.name, tracer=tracer, splitter=splitter)
    return _Found(artwork, traced.is_faint)


def _parts(document: Document, number: int, page: Bounds | None) -> list[Artwork] | None:
    whole = document.elements[number]
    objects = [DrawingObject(document, each) for each in top_level(document, whole)[0] or [whole]]
    with naming(document.source):
        if len(objects) > 1:
            artworks = _artworks([_Subject.of(each, page) for each in objects])
            drawn = {each: found for each, found in zip(objects, artworks, strict=True) if found}
            if len(drawn) > 1:
                return _with_shadows(list(drawn.values()))
            objects = list(drawn)
        if objects and kind(text := objects[0].innermost.element) == "text":
            return _letters(document, text, page) or None
    return None


def _letters(document: Document, text: Element, page: Bounds | None) -> list[Artwork]:
    from jounce._art.svg.letters import lone_letters

    whole = _artworks([_Subject.of(DrawingObject(document, text), None)])[0]
    window = whole and affine.overlap(whole.artwork.picture.bounds, page or whole.artwork.picture.bounds)
    if not whole or not window:
        return []
    is_cut = window != whole.artwork.picture.bounds
    letters: list[Artwork] = []
    follows = False
    for name, alone in lone_letters(document, text):
        subject = alone and _Subject.of(DrawingObject(alone, alone.body), window)
        found = subject and _artworks([subject._replace(name=name, is_whole=True)])[0]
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
