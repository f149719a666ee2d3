"""Finds what an object has that no reader will look at, and that may change the picture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from jounce._art.markup import Element
from jounce._art.xaml.syntax import (
    DESIGN_SIZE,
    LANGUAGE,
    elements_in,
    extension,
    kind_of,
    objects_in,
    text_in,
)
from jounce._art.xaml.vocabulary import CONTENT, DEFAULTS, FIELDS, LISTS, PROPERTIES, UNSEEN

_ALWAYS_READ = (f"{{{LANGUAGE}}}Name", f"{{{LANGUAGE}}}Key", *DESIGN_SIZE)
# Types that can be written as text between their tags.
_WRITTEN_OUT = (*FIELDS, "Color", "SolidColorBrush", "MatrixTransform")


def unread(element: Element, kind: str, settings: Mapping[str, str | Element]) -> Iterator[str]:
    """A phrase for each such part. A type that is not read at all is reported where it is met."""
    if kind not in PROPERTIES:
        return
    for name, setting in settings.items():
        if name not in PROPERTIES[kind]:
            if not (name in _ALWAYS_READ or UNSEEN.fullmatch(name) or _is_default(name, setting)):
                yield f"the property {name.rpartition('}')[2][:80]}"
        elif not isinstance(setting, str) and name not in (*LISTS, "Triggers") and len(setting) > 1:
            yield f"all but the first object in the {name}"
    stray = next(objects_in(element), None)
    if stray is not None and (kind not in CONTENT or CONTENT[kind] in settings):
        yield f"the {kind_of(stray)} between the tags"
    if (text := text_in(element)) and not (kind in _WRITTEN_OUT or kind.endswith(("Geometry", "Collection"))):
        yield f"the text {text[:40]!r}"


def _is_default(name: str, setting: str | Element) -> bool:
    if not isinstance(setting, str):
        if next(elements_in(setting), None) is not None:
            return False
        setting = setting.text or ""
    found = extension(setting)
    return found.kind == "Null" if found else setting.strip().lower() in ("", DEFAULTS.get(name))
