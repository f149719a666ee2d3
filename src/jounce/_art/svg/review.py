"""Finding the properties that are not drawn, where they reach something that shows."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from jounce._art.markup import Element
from jounce._art.svg.document import Document
from jounce._art.svg.filter_functions import is_cut_short
from jounce._art.svg.layout import Place, shown_children
from jounce._art.svg.omissions import Omissions
from jounce._art.svg.properties import complaint
from jounce._art.svg.values import MARKERS, SHAPES, XML_SPACE, kind, references

_SPANS = ("text", "tspan", "textPath", "tref")
_OF_TEXT = re.compile(
    r"font|text|letter|word|white|baseline|dominant|alignment|writing|direction|unicode|vertical"
    r"|shape-inside|inline|side"
)
_OF_STROKES = re.compile(r"stroke.|vector-effect|paint-order|pathLength")
_OF_THE_PAGE = re.compile(r"background|border|padding|box-shadow|backdrop")
# What CSS may say of a shape's geometry, although only the attribute is read.
_GEOMETRY = {"path": ("d",), **dict.fromkeys(("rect", "image"), ("x", "y", "width", "height"))}
_UNLIKE_THEIR_STYLES = ("d", "rotate", "scale", "translate")  # As attributes, these mean something else.
_NOT_ON_SPANS = ("opacity", "filter", "clip-path", "mask")
# Left in, these would make an SVG file or a page differ from the outline.
_ONLY_IN_BROWSERS = ("clip-path", "vector-effect", "pathLength")
_LIGATURE = re.compile(r"f[fil]")  # Those that nearly every font has.
_SPARE_SPACE = re.compile(r"^\s|\s\s")


class _Fault(NamedTuple):
    name: str
    value: str
    why: str
    element: Element


def review(document: Document, unread: Mapping[Element, Mapping[str, str]], omissions: Omissions) -> None:
    """`unread` has the declarations that did not become attributes."""
    faults = {
        element: found
        for element in document.elements
        if (found := list(_faults(document, element, unread.get(element, {}))))
    }
    if faults:
        _report(document, faults, unread, omissions)
    for fault in itertools.chain(*faults.values()):
        if fault.name in _ONLY_IN_BROWSERS:
            fault.element.attrib.pop(fault.name, "")


def _report(
    document: Document,
    faults: Mapping[Element, list[_Fault]],
    unread: Mapping[Element, Mapping[str, str]],
    omissions: Omissions,
) -> None:
    seen: set[Element] = set()
    pending: list[tuple[Element, Place, list[_Fault]]] = [
        (document.body, Place.around(document, document.body), [])
    ]
    while pending:
        element, around, inherited = pending.pop()
        if element.get("display") == "none":
            continue
        place, waiting = around.enter(element), []
        kept = [
            each
            for each in inherited
            if each.name not in element.attrib and each.name not in unread.get(element, {})
        ]
        for fault in kept + faults.get(element, []):
            if _shows(fault, element, place):
                omissions.add(f"{fault.name}={fault.value[:40]!r}", fault.element, fault.why)
            elif _OF_TEXT.match(fault.name) or _OF_STROKES.match(fault.name):
                waiting.append(fault)
        # Definitions are reached only through what refers to them.
        is_group = kind(element) in ("g", "svg")
        for child in reversed(list(shown_children(element) if is_group else element)):
            pending.append((child, place, waiting))
        for attribute, target in references(element):
            if (used := document.ids.get(target)) is None:
                continue
            if kind(element) == "use" and attribute == "href":
                pending.append((used, place, waiting))
            elif used not in seen:
                seen.add(used)
                pending.append((used, place._replace(style={}), []))


def _faults(document: Document, element: Element, unread: Mapping[str, str]) -> Iterator[_Fault]:
    tag = kind(element)
    if tag in ("title", "desc"):
        return
    if is_cut_short(document, element):
        yield _Fault(
            "filter", element.get("filter", ""), "it is cut off near the shape; use a <filter>", element
        )
    styled = (each.partition(":")[::2] for each in element.get("style", "").split(";"))
    for name, value in (*element.items(), *styled):
        if tag in _SPANS[1:] and name in _NOT_ON_SPANS and value not in ("1", "none"):
            yield _Fault(name, value, "not supported on a part of a text", element)
        elif name not in _UNLIKE_THEIR_STYLES and (why := complaint(name, value, tag in _SPANS)):
            yield _Fault(name, value, why, element)
    for name, value in unread.items():
        if name in _GEOMETRY.get(tag, ()):
            if value.removesuffix("px") != element.get(name, "0").removesuffix("px"):
                yield _Fault(name, value, "write it as an attribute, not a style", element)
        elif "var(" in value:
            yield _Fault(name, value, "the variable is not defined", element)
        elif name not in ("x", "y", "width", "height") and (why := complaint(name, value, False)):
            yield _Fault(name, value, why, element)


def _shows(fault: _Fault, element: Element, place: Place) -> bool:
    """Whether the fault changes how this element itself looks."""
    name, tag = fault.name, kind(element)
    if _OF_THE_PAGE.match(name):
        return element.getparent() is None
    if name == "color-interpolation":
        return tag == "mask" or tag.endswith("Gradient")
    if name == "clip":
        return tag in ("svg", "symbol", "image", "marker", "pattern")
    if name.startswith(("stop-", "flood-", "lighting-")):
        return tag == "stop" or tag.startswith("fe")
    if _OF_TEXT.match(name):
        return tag in _SPANS and _shows_in_text(name, element, place)
    if not _OF_STROKES.match(name):
        return True
    if tag not in SHAPES and tag not in _SPANS:
        return False
    if place.style.get("stroke", "none") == "none" or not place.is_visible:
        return name == "stroke-width" and any(place.style.get(each, "none") != "none" for each in MARKERS)
    if name == "vector-effect":
        a, b, c, d, _, _ = place.matrix
        return not all(math.isclose(math.hypot(*axis), 1, abs_tol=0.01) for axis in ((a, b), (c, d)))
    return name != "pathLength" or place.style.get("stroke-dasharray", "none") != "none"


def _shows_in_text(name: str, span: Element, place: Place) -> bool:
    strings = [string for string in (span.text, *(child.tail for child in span)) if string and string.strip()]
    if not strings or not place.is_visible:
        return False
    chain = (span, *span.iterancestors())
    if name.startswith("white-space"):  # Figma and Inkscape say the same in a way that is read.
        is_kept = any(each.get(XML_SPACE) == "preserve" for each in chain)
        return not is_kept and any(map(_SPARE_SPACE.search, strings))
    if name == "font-variant-ligatures":
        return any(map(_LIGATURE.search, strings))
    if name in ("shape-inside", "inline-size"):  # Inkscape also gives each line its place.
        return not any(kind(each) == "tspan" and each.get("y") for each in chain)
    return True
