"""What a drawing holds that is not drawn, gathered for one warning."""

from __future__ import annotations

import itertools

from jounce._art.markup import Element
from jounce._art.svg.names import mention

_MOST_CAUSES = 8
_MOST_OBJECTS = 3  # That are named for each cause.


class Omissions:
    def __init__(self) -> None:
        self._objects: dict[tuple[str, str], dict[Element, str]] = {}

    def add(self, what: str, element: Element | None = None, why: str = "") -> None:
        objects = self._objects.setdefault((what, why), {})
        if element is not None and element not in objects:
            is_listed = len(objects) < _MOST_OBJECTS and len(self._objects) <= _MOST_CAUSES
            objects[element] = mention(element) if is_listed else ""

    def sentences(self) -> list[str]:
        causes = []
        for (what, why), objects in itertools.islice(self._objects.items(), _MOST_CAUSES):
            listed = [name for name in objects.values() if name]
            more = f" and {len(objects) - len(listed):,} more" if len(objects) > len(listed) else ""
            where = f" in {', '.join(listed)}{more}" if listed else ""
            causes.append(what + where + (f" ({why})" if why else ""))
        if len(self._objects) > _MOST_CAUSES:
            causes.append(f"and {len(self._objects) - _MOST_CAUSES:,} more")
        return [f"Left out: {'; '.join(causes)}."] if causes else []
