"""Rewrites a file so that each type and property has one spelling."""

from __future__ import annotations

import functools

from lxml import etree

from jounce._art.markup import Element
from jounce._art.xaml.syntax import BLEND, DESIGN_SIZE, LANGUAGE, PRESENTATION, kind_of
from jounce._art.xaml.vocabulary import ATTACHED, PROPERTIES, SERVICES

_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_FOR_TOOLS = (
    BLEND,
    _COMPATIBILITY,
    f"{LANGUAGE}/presentation/options",
    "http://www.w3.org/XML/1998/namespace",
)
_FOR_COMPILERS = ("class", "classmodifier", "fieldmodifier", "shared", "subclass", "typearguments", "uid")
_WORDS = {
    word.lower(): word
    for names in (PROPERTIES, *PROPERTIES.values(), SERVICES, ("Key", "Member", "Name", "Resources"))
    for name in names
    for word in name.split(".")
}


def respell(root: Element) -> None:
    """Mend letter case, shorten the names of attributes, and drop what is only for editors and compilers."""
    ignorable = set(_FOR_TOOLS)
    for element in root.iter(etree.Element):
        if prefixes := element.get(f"{{{_COMPATIBILITY}}}Ignorable", "").split():
            ignorable.update(namespace for prefix, namespace in element.nsmap.items() if prefix in prefixes)
    ignorable -= {*PRESENTATION, LANGUAGE}
    unwanted = [f"{{{namespace}}}*" for namespace in ignorable]
    etree.strip_elements(root, *unwanted, f"{{{LANGUAGE}}}Code", with_tail=False)
    for element in root.iter(etree.Element):
        if (tag := _tag(str(element.tag))) != element.tag:
            element.tag = tag
        kind = kind_of(element)
        for written, value in element.items():
            name = _attribute(written, kind)
            if name is None or (name[1:].partition("}")[0] in ignorable and name not in DESIGN_SIZE):
                del element.attrib[written]
            elif name != written and name not in element.attrib:
                del element.attrib[written]
                element.set(name, value)
        parent = element.getparent()
        if kind.endswith(".Name") and parent is not None and property_name(kind, kind_of(parent)) == "Name":
            parent.set("Name", (element.text or "").strip())


@functools.lru_cache(maxsize=1024)
def property_name(written: str, kind: str) -> str:
    """`Fill` for `Path.Fill` or `Shape.Fill` on an object of type `kind`; `Canvas.Left` stays as it is."""
    owner, _, name = (_cased(part) for part in written.strip().rpartition("."))
    if not name.isidentifier():  # No property is called so, and it may be no XML name without its owner.
        return written
    whole = f"{owner or kind}.{name}"
    is_attached = whole in ATTACHED or (owner != kind and (":" in owner or owner in SERVICES))
    return whole if is_attached else name


def _cased(name: str) -> str:
    return ".".join(_WORDS.get(word.lower(), word) for word in name.split("."))


@functools.lru_cache(maxsize=1024)
def _tag(tag: str) -> str:
    namespace, brace, local = tag.rpartition("}")
    return namespace + brace + _cased(local) if namespace[1:] in PRESENTATION else tag


@functools.lru_cache(maxsize=4096)
def _attribute(written: str, kind: str) -> str | None:
    namespace, _, local = written.rpartition("}")
    if namespace[1:] == LANGUAGE:
        return None if local.lower() in _FOR_COMPILERS else f"{namespace}}}{_cased(local)}"
    return property_name(local, kind) if namespace[1:] in PRESENTATION else written
