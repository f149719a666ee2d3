"""SVG's elements as a tree of groups, clips and shapes.

Whatever recurses over a tree does so in list comprehensions: a generator would use C's stack at each level.
"""

from __future__ import annotations

import copy
from functools import cached_property, partial
from typing import Any

from jounce._art.markup import Element
from jounce._art.picture import Bounds, Group, Picture, Primitive, Shape, Unresolved
from jounce._art.svg.document import Document, framed
from jounce._art.svg.hazes import hazing_of
from jounce._art.svg.layout import Place, estimate_bounds, shape_data, shown_children, targets
from jounce._art.svg.paints import painted_shape
from jounce._art.svg.values import MARKERS, SHAPES, UnknownValue, fraction, kind
from jounce._geometry import affine, paths

_EFFECTS = {"filter": "a filter", "mask": "a mask"}
_CONTENTS = {"text": "text that is not outlined", "image": "an image"}


class Excerpt:
    """One element of a document inside its ancestors, without their other children."""

    def __init__(self, document: Document, number: int) -> None:
        self._document, self._number = document, number

    @cached_property
    def tree(self) -> Group:
        document, element = self._document, self._document.elements[self._number]
        ancestors = list(element.iterancestors())
        places = [Place.around(document, document.body)]
        for ancestor in reversed(ancestors):
            places.append(places[-1].enter(ancestor))
        group = _resolve(document, element, places.pop(), element)
        for ancestor in ancestors:
            group = _resolve(document, ancestor, places.pop(), element, group)
        return group

    def __reduce__(self) -> tuple[Any, ...]:
        return Excerpt, (self._document, self._number)


def _resolve(
    document: Document, element: Element, around: Place, shown: Element | None, only: Group | None = None
) -> Group:
    """`shown` is what its original draws, or None inside a <use>. `only` stands for all its children."""
    place, name = around.enter(element), kind(element)
    effects = [Unresolved(what) for key, what in _EFFECTS.items() if element.get(key, "none") != "none"]
    if name in _CONTENTS:
        effects.append(Unresolved(_CONTENTS[name]))
    opacity, clip = 1.0, None
    layers: list[Shape | Group] = []
    try:
        opacity = fraction(element.get("opacity", "1"))
        clip = clip_of(document, element, place)
    except UnknownValue as error:
        effects.append(error.unresolved)
    try:
        if name in SHAPES:
            layers = [painted_shape(shape_data(element, place), place, document.ids)]
            if place.is_visible and any(place.style.get(marker, "none") != "none" for marker in MARKERS):
                effects.append(Unresolved("a marker"))
        elif name == "use":
            layers = [_resolve(document, used, place, None) for used in _used(document, element)]
        elif only:
            layers = [only]
        else:
            layers = [
                _resolve(document, child, place, None if shown is None else child)
                for child in shown_children(element)
            ]
        if name in ("svg", "symbol") and element.get("overflow") not in ("visible", "auto"):
            layers = [Group(tuple(layers), clip=_viewport(element, around))]
    except UnknownValue as error:
        effects.append(error.unresolved)
    original = None if shown is None else partial(_original, document, element, shown)
    is_only_filtered = effects == [Unresolved(_EFFECTS["filter"])] and only is None
    hazing = partial(hazing_of, document, element, place) if is_only_filtered else None
    return Group(tuple(layers), opacity, clip, next(iter(effects), None), original, hazing)


def _original(document: Document, element: Element, shown: Element, window: Bounds) -> Picture | None:
    """The groups round the element are left to fade it."""
    seen: Bounds | None = window
    if shown is element:
        bounds = estimate_bounds(document, element, Place.around(document, element))
        seen = bounds and affine.overlap(affine.grow(bounds, 1), window)
    return framed(document.markup(shown, opaque=set(element.iterancestors())), seen) if seen else None


def _used(document: Document, use: Element) -> list[Element]:
    found = [used for used in targets(document, use, "href") if used.get("display") != "none"]
    if found and kind(found[0]) in ("symbol", "svg"):
        found = [copy.deepcopy(found[0])]
        found[0].attrib.update({side: value for side, value in use.items() if side in ("width", "height")})
    return found


def clip_of(document: Document, element: Element, place: Place) -> Group | None:
    if (value := element.get("clip-path", "none")) == "none":
        return None
    clips = targets(document, element, "clip-path")
    if not clips or kind(clips[0]) != "clipPath" or clips[0].get("clipPathUnits") == "objectBoundingBox":
        raise UnknownValue(value, "an unusual clip")
    own = Place.around(document, clips[0])
    inside = place._replace(style=own.style, font_size=own.font_size).enter(clips[0])
    layers = [_clip_layer(document, child, inside) for child in shown_children(clips[0])]
    return Group(tuple(layers), clip=clip_of(document, clips[0], place))


def _clip_layer(document: Document, element: Element, around: Place) -> Group:
    place = around.enter(element)
    layers: list[Shape | Group]
    if kind(element) == "use":
        layers = [_clip_layer(document, used, place) for used in _used(document, element)]
    elif kind(element) in SHAPES and place.is_visible:
        rule = place.style.get("clip-rule", "nonzero")
        layers = [Shape(shape_data(element, place), None, rule, matrix=place.matrix)]
    else:
        raise UnknownValue(kind(element), "an unusual clip")
    return Group(tuple(layers), clip=clip_of(document, element, place))


def _viewport(element: Element, around: Place) -> Group:
    x, y = around.size(element, "x"), around.size(element, "y")
    width, height = (around.size(element, side, "100%") for side in ("width", "height"))
    box = Primitive("rect", paths.box_segments((x, y, x + width, y + height), (0, 0)))
    return Group((Shape(box, None, matrix=around.matrix),))
