"""Finds resources and styles, and refuses those that refer to themselves or expand without bound."""

from __future__ import annotations

from collections.abc import Iterator

from jounce._art.xaml.syntax import (
    LANGUAGE,
    Element,
    elements_in,
    extension,
    kind_of,
    name_of,
    resource_key,
    type_key,
)
from jounce._base.errors import ArtError

REFERENCES = ("StaticResource", "DynamicResource")
MAX_ELEMENTS = 100_000  # Counting a resource again at each use.
CHARACTERS_PER_ELEMENT = 100  # Long path data counts as several elements.
MAX_DEPTH = 100  # Drawing takes up to six Python frames a level, of the 1,000 that there are.

_NEVER_DRAWN = (".Resources", "Template", ".Triggers", "VisualStateGroups")


class Resources:
    """The resource dictionaries of one file."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._dictionaries: dict[Element, dict[str, Element]] = {}
        self._extents: dict[Element, tuple[float, int]] = {}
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
        return self.find(f"{{{kind_of(element)}}}", element)

    def check_expansion(self, element: Element) -> None:
        """Raise `ArtError` unless `element` can be drawn within the limits. Each element is visited once."""
        self._extent(element)

    def _extent(self, element: Element) -> tuple[float, int]:
        """The number of elements and of levels, with every resource written out."""
        if element in self._open:
            circle = [*self._open[self._open.index(element) :], element]
            names = " > ".join(repr(name) for name in map(name_of, circle) if name)
            raise ArtError(f"{self._source}: a resource refers to itself: {names}. Remove one reference.")
        if element not in self._extents and len(self._open) < MAX_DEPTH:
            self._open.append(element)
            inner = [self._extent(part) for part in self._parts(element)]
            self._open.pop()
            characters = len(element.text or "") + sum(map(len, element.values()))
            own = (kind_of(element) != "Setter") + characters / CHARACTERS_PER_ELEMENT
            self._extents[element] = own + sum(n for n, _ in inner), 1 + max((d for _, d in inner), default=0)
        count, depth = self._extents.get(element, (0, 1))
        if len(self._open) + depth > MAX_DEPTH:
            raise ArtError(f"{self._source}: elements and resources nest more than {MAX_DEPTH} deep.")
        if count > MAX_ELEMENTS:
            raise ArtError(
                f"{self._source}: the drawing has more than {MAX_ELEMENTS:,} elements "
                "when each use of a resource is counted. Simplify it."
            )
        return count, depth

    def _parts(self, element: Element) -> Iterator[Element]:
        yield from (child for child in elements_in(element) if not kind_of(child).endswith(_NEVER_DRAWN))
        references = (extension(value) for value in element.values() if "Resource" in value)
        keys = [found.argument for found in references if found and found.kind in REFERENCES]
        if kind_of(element) in REFERENCES:
            keys.append(element.get("ResourceKey", ""))
        for found in (self.implicit_style(element), *(self.find(resource_key(key), element) for key in keys)):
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
                own[resource_key(key)] = entry
            elif kind == "Style":
                own[type_key(entry.get("TargetType", ""))] = entry
    return merged | own
