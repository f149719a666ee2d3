"""How XAML spells types, names and markup extensions in XML."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from jounce._art.markup import Element

LANGUAGE = "http://schemas.microsoft.com/winfx/2006/xaml"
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

_EXTENSION = re.compile(r"\{\s*([\w:]+)(.*)\}", re.DOTALL)


class Extension(NamedTuple):
    """A value in braces, such as `{StaticResource Ink}`."""

    kind: str
    argument: str


def extension(text: str) -> Extension | None:
    """The markup extension that `text` is, if it is one."""
    match = _EXTENSION.fullmatch(text.strip())
    return Extension(match[1].rpartition(":")[2], match[2].strip()) if match else None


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
    return element.get(f"{{{LANGUAGE}}}Name") or element.get("Name") or element.get(f"{{{LANGUAGE}}}Key")


def elements_in(element: Element) -> Iterator[Element]:
    """The child elements, without comments and processing instructions."""
    return element.iterchildren(etree.Element)


def type_key(text: str) -> str:
    """The key of the implicit style for a type that is written `Path` or `{x:Type Path}`."""
    found = extension(text)
    return f"{{{found.argument.removeprefix('TypeName=') if found else text.strip()}}}"


def resource_key(text: str) -> str:
    """One spelling for a resource's key, wherever it is written."""
    text = text.strip().removeprefix("ResourceKey=").strip(" '")
    found = extension(text)
    return type_key(text) if found and found.kind == "Type" else text
