"""What the objects of one XAML file share, and the SVG that they are written as."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from lxml import etree

from jounce._art.xaml.resources import Resources
from jounce._art.xaml.syntax import Element
from jounce._geometry import affine
from jounce._geometry.affine import Bounds, Matrix

if TYPE_CHECKING:
    from jounce._art.xaml.geometry import Geometry

SVG = "http://www.w3.org/2000/svg"


class Drawn(NamedTuple):
    """An SVG element, and the box round what it paints in its parent's coordinates."""

    element: Element
    bounds: Bounds


class Document:
    def __init__(self, root: Element, source: str) -> None:
        self.source = source
        self.resources = Resources(root, source)
        self.skipped: dict[str, int] = {}  # What is left out, and the first line that has it.
        self.geometries: dict[Element | str, Geometry] = {}
        self.picked: Element | None = None  # The one element to draw, if not all.
        self.around_picked: set[Element] = set()
        self.definitions = svg("defs")
        self._count = 0

    def is_beside_picked(self, element: Element) -> bool:
        """Whether the element only takes up its room, because another was picked by name."""
        on_the_way = element is self.picked or element in self.around_picked
        return not on_the_way and element.getparent() in self.around_picked

    def define(self, element: Element) -> str:
        """Keep a gradient, clip or the like, and return the reference to it."""
        self._count += 1
        key = f"xaml-{self._count}"  # An x:Name has no hyphen.
        element.set("id", key)
        self.definitions.append(element)
        return f"url(#{key})"


def svg(tag: str, *children: Element, **attributes: str | float) -> Element:
    """An SVG element. An underscore in an attribute's name stands for a hyphen."""
    element = etree.Element(f"{{{SVG}}}{tag}", nsmap={None: SVG})
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.9g}")
    element.extend(children)
    return element


def region(bounds: Bounds) -> dict[str, float]:
    left, top, right, bottom = bounds
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


def rectangle(bounds: Bounds, **attributes: str | float) -> Element:
    return svg("rect", **region(bounds), **attributes)


def group(parts: Iterable[Drawn | None]) -> Drawn | None:
    present = [part for part in parts if part]
    if not present:
        return None
    return Drawn(svg("g", *(part.element for part in present)), affine.enclose(p.bounds for p in present))


def with_attribute(drawn: Drawn, name: str, value: str) -> Drawn:
    """Set an attribute that acts on the element as it now looks, in a new group if it must be."""
    element = drawn.element
    if element.get(name) is not None or element.get("transform") is not None or element.get("id"):
        element = svg("g", element)
    element.set(name, value)
    return Drawn(element, drawn.bounds)


def moved(drawn: Drawn, matrix: Matrix) -> Drawn:
    if matrix == (1, 0, 0, 1, 0, 0):
        return drawn
    element = with_attribute(drawn, "transform", affine.matrix_text(matrix)).element
    return Drawn(element, affine.map_bounds(matrix, drawn.bounds))


def clipped(drawn: Drawn, shape: Element, bounds: Bounds, document: Document) -> Drawn | None:
    """What lies inside `shape`, which `bounds` encloses."""
    inside = affine.overlap(drawn.bounds, bounds)
    if inside is None:
        return None
    return with_attribute(Drawn(drawn.element, inside), "clip-path", document.define(svg("clipPath", shape)))
