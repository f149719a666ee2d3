"""The SVG that XAML's objects are written as."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lxml import etree

from jounce._art.markup import Element
from jounce._geometry import affine
from jounce._geometry.affine import Bounds, Matrix

SVG = "http://www.w3.org/2000/svg"


class Drawn(NamedTuple):
    """An SVG element, and the box round what it paints in its parent's coordinates."""

    element: Element
    bounds: Bounds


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
    # SVG filters an element before it clips, masks or fades it.
    later = ("clip-path", "mask", "opacity") if name == "filter" else ()
    if any(each in element.attrib for each in (name, "transform", "id", *later)):
        element = svg("g", element)
    element.set(name, value)
    return Drawn(element, drawn.bounds)


def moved(drawn: Drawn, matrix: Matrix) -> Drawn:
    if matrix == (1, 0, 0, 1, 0, 0):
        return drawn
    element = with_attribute(drawn, "transform", affine.matrix_text(matrix)).element
    return Drawn(element, affine.map_bounds(matrix, drawn.bounds))


def lies_within(drawn: Drawn, window: Bounds) -> bool:
    """Whether clipping to the window would cut off nothing but rounding."""
    roomy = affine.grow(window, 1e-6)
    return affine.enclose([drawn.bounds, roomy]) == roomy


def clipped(drawn: Drawn, shape: Element, bounds: Bounds, define: Callable[[Element], str]) -> Drawn | None:
    """What lies inside `shape`, which `bounds` encloses."""
    inside = affine.overlap(drawn.bounds, bounds)
    if inside is None:
        return None
    return with_attribute(Drawn(drawn.element, inside), "clip-path", define(svg("clipPath", shape)))
