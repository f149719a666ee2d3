"""How XAML spells types, names and markup extensions in XML."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from jounce._art.markup import Element

LANGUAGE = "http://schemas.microsoft.com/winfx/2006/xaml"
BLEND = "http://schemas.microsoft.com/expression/blend/2008"
# WPF, its later editions, Silverlight 1 and XPS. Snippets copied from an editor often declare none.
PRESENTATION = frozenset(
    {
        f"{LANGUAGE}/presentation",
        "http://schemas.microsoft.com/netfx/2007/xaml/presentation",
        "http://schemas.microsoft.com/netfx/2009/xaml/presentation",
        "http://schemas.microsoft.com/client/2007",
        "http://schemas.microsoft.com/xps/2005/06",
        "",
    }
)

DESIGN_SIZE = (f"{{{BLEND}}}DesignWidth", f"{{{BLEND}}}DesignHeight")
REFERENCES = ("StaticResource", "DynamicResource")

_EXTENSION = re.compile(
    r"\{\s*+([\w:]++)\s*+(?:(?:ResourceKey|TypeName|Member)\s*+=)?(.*)\}", re.DOTALL | re.I
)
_EXTENSIONS = {kind.lower(): kind for kind in (*REFERENCES, "Null", "Static", "Type")}


class Extension(NamedTuple):
    """A value in braces, such as `{StaticResource Ink}`."""

    kind: str
    argument: str


def extension(text: str) -> Extension | None:
    """The markup extension that `text` is, if it is one."""
    match = _EXTENSION.fullmatch(text.strip())
    return Extension(_extension_kind(match[1]), match[2].strip().strip("'")) if match else None


def extension_in(element: Element) -> Extension | None:
    """The markup extension that the element is, such as `<StaticResource ResourceKey="Ink"/>`."""
    kind = _extension_kind(kind_of(element))
    if kind not in _EXTENSIONS.values() and not kind.endswith("Binding"):
        return None
    return Extension(kind, element.get("ResourceKey") or element.get("Member", ""))


@functools.lru_cache(maxsize=512)
def _extension_kind(written: str) -> str:
    kind = written.rpartition(":")[2]
    return _EXTENSIONS.get(kind.lower().removesuffix("extension"), kind)


def kind_of(element: Element) -> str:
    """The element's type, or `Type.Property`. A type from another library keeps a prefix and a colon."""
    known, local = _split(str(element.tag))
    return local if known else f"{element.prefix or ''}:{local}"


@functools.lru_cache(maxsize=512)
def _split(tag: str) -> tuple[bool, str]:
    namespace, _, local = tag.rpartition("}")
    return namespace[1:] in PRESENTATION, local


def name_of(element: Element) -> str | None:
    """The element's `x:Name`, `Name` or `x:Key`."""
    name = element.get(f"{{{LANGUAGE}}}Name") or element.get("Name") or element.get(f"{{{LANGUAGE}}}Key")
    return name and name.strip()


def elements_in(element: Element) -> Iterator[Element]:
    """The child elements, without comments and processing instructions."""
    return element.iterchildren(etree.Element)


def objects_in(element: Element) -> Iterator[Element]:
    """The child elements that are objects, and not properties."""
    return (child for child in elements_in(element) if "." not in kind_of(child))


def text_in(element: Element) -> str:
    """The text between the element's tags."""
    return "".join([element.text or "", *(child.tail or "" for child in element)]).strip()


def unprefixed(name: str, place: Element) -> str:
    """A type or property that is named in a value, without a prefix that stands for WPF."""
    prefix, _, local = name.strip().rpartition(":")
    return local if not prefix or place.nsmap.get(prefix) in PRESENTATION else name.strip()


def type_key(text: str, place: Element) -> str:
    """The key of the implicit style for a type that is written `Path` or `{x:Type Path}`."""
    found = extension(text)
    return f"{{{unprefixed(found.argument if found else text, place).lower()}}}"


def resource_key(text: str, place: Element) -> str:
    """One spelling for a resource's key, wherever it is written."""
    found = extension(text)
    if found is None:
        return text.strip()
    return type_key(text, place) if found.kind == "Type" else f"{{{found.kind} {found.argument}}}"
