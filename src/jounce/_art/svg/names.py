"""What editors call the elements of a drawing, and how a message points to one."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Callable

from jounce._art.markup import Element
from jounce._art.svg.values import kind

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"

_LABELS = (f"{INKSCAPE}label", "data-name", "{http://www.serif.com/}id", "{http://vectornator.io}layerName")
_TEXTUAL = ("g", "text", "tspan", "textPath")
_BY_HAND = re.compile(r"[a-z][a-z0-9.]*([_-][a-z][a-z0-9.]*)+")
_MOST_SPANS = 200  # In one label.
_CUT_NAME = 20  # Sketch names a text after this many of its first characters.


def editor_label(element: Element) -> str | None:
    """The name that an editor keeps apart from the id."""
    return next(filter(None, map(element.get, _LABELS)), None)


def label(element: Element) -> str | None:
    """What the element is called in its editor."""
    if name := editor_label(element):
        return name
    name = element.get("data-id") or element.get("id", "")
    with contextlib.suppress(UnicodeError):  # Figma writes each byte of UTF-8 as a character.
        name = name.encode("latin-1").decode()
    # Illustrator writes odd characters as _x20_.
    return re.sub(r"_x([0-9A-F]{2,4})_", lambda match: chr(int(match[1], 16)), name) or None


def mention(element: Element, *, alone: bool = False) -> str:
    """By its name, or else by its kind, its line and, unless `alone`, what it lies in."""
    if name := label(element):
        return repr(name[:80])
    line = f" on line {element.sourceline}" if element.sourceline else ""
    holder = next(filter(None, map(label, list(element.iterancestors())[:-1])), None)
    tag = "svg" if element.getparent() is None else kind(element)[:40]
    return f"<{tag}>{line}" + (f" of {holder[:80]!r}" if holder and not alone else "")


def is_named_after_its_words(element: Element) -> bool:
    """Figma, Sketch and Illustrator name a text so. Figma makes a group of one that has several styles."""
    inside = list(itertools.islice(element.iter(), _MOST_SPANS))
    if len(inside) == _MOST_SPANS or any(kind(each) not in _TEXTUAL for each in inside):
        return False
    words, name = _letters("".join(map(str, element.itertext()))), label(element) or ""
    if _BY_HAND.fullmatch(name):
        return False
    # Spans of several styles are written in any order.
    arranged: Callable[[str], object] = sorted if len(inside) > 2 else str
    return any(
        arranged(letters := _letters(spelling)) == arranged(words)
        or (len(spelling) == _CUT_NAME and words.startswith(letters))
        for spelling in (name, re.sub(r"[ _-][0-9]+_?$", "", name))  # With and without a copy's number.
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
