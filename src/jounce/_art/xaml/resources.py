"""Finds resources and styles, and refuses those that refer to themselves or expand without bound."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from jounce._art.markup import Element
from jounce._art.xaml.syntax import (
    LANGUAGE,
    REFERENCES,
    elements_in,
    extension,
    extension_in,
    kind_of,
    name_of,
    resource_key,
    type_key,
)
from jounce._base.errors import ArtError

MAX_ELEMENTS = 50_000  # Counting a resource again at each use.
MAX_NUMBERS = 1_000_000  # Likewise.
MAX_NUMBERS_IN_ONE = 200_000
MAX_DEPTH = 100  # Drawing takes up to six Python frames a level, of the 1,000 that there are.

_NEVER_DRAWN = (".Resources", "Template", ".Triggers", "VisualStateGroups")
_SHORT_TEXT = 32  # In characters.
_DIGITS = bytes(48 if chr(byte) in "0123456789." else 32 for byte in range(256))


class _Extent(NamedTuple):
    """The size of an element with every resource written out."""

    elements: int
    numbers: int
    depth: int


class Resources:
    """The resource dictionaries of one file."""

    def __init__(self, root: Element, source: str) -> None:
        self._source = source
        self._has_styles = next(root.iter("{*}Style"), None) is not None
        self._dictionaries: dict[Element, dict[str, Element]] = {}
        self._extents: dict[Element, _Extent] = {}
        self._open: list[Element] = []

    def find(self, key: str, user: Element) -> Element | None:
        """The resource of that key in the nearest dictionary around `user`."""
        scope: Element | None = user
        while scope is not None:
            if scope not in self._dictionaries:
                self._dictionaries[scope] = _dictionary(scope)
            found = self._dictionaries[scope].get(key)
            # An implicit style may be based on the one that it hides.
            if found is not None and not (found is user and kind_of(user) == "Style"):
                return found
            scope = scope.getparent()
        return None

    def implicit_style(self, element: Element) -> Element | None:
        """The style without a key that applies to elements of this type."""
        return self.find(type_key(kind_of(element), element), element) if self._has_styles else None

    def check_expansion(self, element: Element) -> None:
        """Raise `ArtError` unless `element` can be drawn within the limits. Each element is visited once."""
        self._extent(element)

    def _extent(self, element: Element) -> _Extent:
        if element in self._open:
            circle = [*self._open[self._open.index(element) :], element]
            names = " > ".join(repr(name) for name in map(name_of, circle) if name)
            raise ArtError(f"{self._source}: a resource refers to itself: {names}. Remove one reference.")
        extent = self._extents.get(element)
        if len(self._open) + (extent.depth if extent else 1) > MAX_DEPTH:
            raise ArtError(f"{self._source}: elements and resources nest more than {MAX_DEPTH} deep.")
        if extent is None:
            extent = self._within_limits(_Extent(kind_of(element) != "Setter", self._numbers_in(element), 1))
            self._open.append(element)
            for elements, numbers, depth in map(self._extent, self._parts(element)):
                extent = self._within_limits(
                    _Extent(
                        extent.elements + elements, extent.numbers + numbers, max(extent.depth, depth + 1)
                    )
                )
            self._extents[self._open.pop()] = extent
        return extent

    def _numbers_in(self, element: Element) -> int:
        """Only long lists count, such as path data."""
        count = 0
        for text in (element.text or "", *element.values()):
            if len(text) > _SHORT_TEXT:
                count += text.encode(errors="replace").translate(_DIGITS).count(b" 0")
        if count > MAX_NUMBERS_IN_ONE:
            raise ArtError(
                f"{self._source}, line {element.sourceline}: {kind_of(element)} has more than "
                f"{MAX_NUMBERS_IN_ONE:,} coordinates. Simplify it."
            )
        return count

    def _within_limits(self, extent: _Extent) -> _Extent:
        if extent.elements > MAX_ELEMENTS or extent.numbers > MAX_NUMBERS:
            what = (
                f"{MAX_NUMBERS:,} coordinates"
                if extent.numbers > MAX_NUMBERS
                else f"{MAX_ELEMENTS:,} elements"
            )
            raise ArtError(
                f"{self._source}: the drawing has more than {what} when each use of a resource is counted. "
                "Simplify it."
            )
        return extent

    def _parts(self, element: Element) -> Iterator[Element]:
        yield from (child for child in elements_in(element) if not kind_of(child).endswith(_NEVER_DRAWN))
        texts = (text for text in (element.text or "", *element.values()) if "{" in text)
        keys = [
            resource_key(found.argument, element)
            for found in (extension_in(element), *map(extension, texts))
            if found and found.kind in REFERENCES
        ]
        for found in (self.implicit_style(element), *(self.find(key, element) for key in keys)):
            if found is not None and not kind_of(found).endswith(_NEVER_DRAWN):
                yield found


def _dictionary(owner: Element) -> dict[str, Element]:
    """What `owner` defines. Later entries hide earlier ones, and all hide those that are merged in."""
    merged: dict[str, Element] = {}
    own: dict[str, Element] = {}
    pending = [owner] if kind_of(owner) == "ResourceDictionary" else []
    pending += [child for child in elements_in(owner) if kind_of(child).endswith(".Resources")]
    for holder in pending:
        for entry in elements_in(holder):
            kind = kind_of(entry)
            key = entry.get(f"{{{LANGUAGE}}}Key") or name_of(entry)
            if kind == "ResourceDictionary":
                own.update(_dictionary(entry))
            elif kind == "ResourceDictionary.MergedDictionaries":
                for dictionary in elements_in(entry):
                    merged.update(_dictionary(dictionary))
            elif key:
                own[resource_key(key, entry)] = entry
            elif kind == "Style":
                own[type_key(entry.get("TargetType", ""), entry)] = entry
    return merged | own
