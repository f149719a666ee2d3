"""A sanitised drawing, and the self-contained SVG files that show pieces of it."""

from __future__ import annotations

import copy
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lxml import etree

from jounce._art.forms import Forms
from jounce._art.markup import Element
from jounce._art.picture import Bounds, Matrix, Picture, Source, SvgDocument
from jounce._art.svg.shadows import remove_shadow
from jounce._art.svg.values import SVG, references
from jounce._geometry import affine


@dataclass(eq=False)
class Document:
    source: str
    body: Element  # A group with the root's children and presentation attributes.
    size: tuple[float, float]  # The page, in px.
    viewport: tuple[float, float]  # The page, in user units.
    matrix: Matrix  # From user units to px.

    @property
    def page(self) -> Bounds:
        return (0, 0, *self.size)

    @cached_property
    def ids(self) -> dict[str, Element]:
        return {name: element for element in self.elements if (name := element.get("id"))}

    @cached_property
    def elements(self) -> list[Element]:
        return list(self.body.iter())

    @cached_property
    def numbers(self) -> dict[Element, int]:
        """Elements cannot be pickled, so art knows them by their place in `elements`."""
        return {element: number for number, element in enumerate(self.elements)}

    @cached_property
    def forms(self) -> Forms:
        return Forms()

    def markup(self, element: Element, *, shadows: bool = True, opaque: Container[Element] = ()) -> str:
        """One element inside its ancestors, with all that they refer to, in the page's coordinates.

        The ancestors in `opaque` do not fade it.
        """
        piece = copy.deepcopy(element)
        piece.tail = None
        for ancestor in element.iterancestors():
            shell = etree.Element(ancestor.tag, dict(ancestor.items()), nsmap=_NAMESPACES)
            shell.attrib.pop("id", "")
            if ancestor in opaque:
                shell.attrib.pop("opacity", "")
            shell.append(piece)
            piece = shell
        for each in () if shadows else piece.iter():
            remove_shadow(each, self.ids)
        width, height = (f"{side:.9g}" for side in self.viewport)
        # The inner viewport keeps the meaning of percentages.
        view = etree.Element(f"{SVG}svg", width=width, height=height, overflow="visible", nsmap=_NAMESPACES)
        view.append(piece)
        view.extend(self._definitions(piece))
        etree.strip_elements(view, f"{SVG}title", f"{SVG}desc", with_tail=False)
        etree.strip_attributes(view, "data-name", "data-id", "data-layer", "data-pages")
        etree.cleanup_namespaces(view)
        return (
            f'<g transform="{affine.matrix_text(self.matrix)}">{etree.tostring(view, encoding="unicode")}</g>'
        )

    def _definitions(self, piece: Element) -> Sequence[Element]:
        definitions = etree.Element(f"{SVG}defs", nsmap=_NAMESPACES)
        present = {each.get("id") for each in piece.iter()}
        pending = [piece]
        while pending:
            for target in [target for each in pending.pop().iter() for _, target in references(each)]:
                if target not in present and target in self.ids:
                    pending.append(found := copy.deepcopy(self.ids[target]))
                    found.tail = None
                    present.update(each.get("id") for each in found.iter())
                    definitions.append(found)
        if not len(definitions):
            return []
        # Definitions inherit from the root, not from what refers to them.
        definitions.attrib.update({k: v for k, v in self.body.items() if k.startswith(_PASSED_DOWN)})
        return [definitions]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.source, etree.tostring(self.body), self.size, self.viewport, self.matrix)


_NAMESPACES: Any = {None: SVG[1:-1]}
_PASSED_DOWN = ("fill", "stroke", "color", "font")


def framed(markup: str, bounds: Bounds, source: Source | None = None) -> Picture:
    """The picture of what lies within `bounds`."""
    return Picture(
        (SvgDocument(svg_file(markup, bounds), bounds, source),), bounds, affine.translation(*bounds[:2])
    )


def svg_file(markup: str, bounds: Bounds) -> str:
    left, top, right, bottom = bounds
    width, height = right - left, bottom - top
    return (
        f'<svg xmlns="{SVG[1:-1]}" width="{width:.9g}" height="{height:.9g}" '
        f'viewBox="0 0 {width:.9g} {height:.9g}">'
        f'<g transform="{affine.matrix_text(affine.translation(-left, -top))}">{markup}</g></svg>'
    )


def _restore(source: str, body: bytes, *rest: Any) -> Document:
    return Document(source, etree.fromstring(body, etree.XMLParser(huge_tree=True)), *rest)
