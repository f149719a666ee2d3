"""The artwork of an SVG file: each piece stands once, under an id that nothing else has."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from jounce._art.picture import IDENTITY, Bitmap, Bounds, Picture, Ramp, Shape, SvgDocument
from jounce._art.svg.values import LOCAL_URL, references
from jounce._art.svg.writing import paint_svg, picture_svg
from jounce._base.color import Color
from jounce._frames.soft import Blur, blur_of
from jounce._geometry import affine
from jounce._output.vector.clip import Figure, Mark
from jounce._output.vector.figures import figure_picture, parse_document, unwrapped
from jounce._output.vector.images import Images


@dataclass(frozen=True)
class Silhouette:
    """A figure of plain colours, in the `color` of the element that uses it."""

    figure: Figure


Drawable: TypeAlias = Figure | Mark | Blur | Silhouette | Picture | Shape | SvgDocument | Bitmap

_BLACK = Color(0, 0, 0)
_REFERENCE = re.compile(r'(?:href="|url\()#([^")]+)')


class Definitions:
    """`prefix` begins every id, so that two files can be pasted into one page."""

    def __init__(self, prefix: str, images: Images) -> None:
        self._prefix, self._images = prefix, images
        self._ids: dict[Hashable, str] = {}
        self.elements: dict[str, str] = {}  # By id.

    def markup(self) -> str:
        return "<defs>\n" + "".join(f"{element}\n" for element in self.elements.values()) + "</defs>"

    def define(self, thing: Drawable) -> str:
        """The id of the element that draws it."""
        key = thing.text if isinstance(thing, SvgDocument) else thing
        if key not in self._ids:
            name = self._ids[key] = f"{self._prefix}{len(self._ids)}"
            self.elements[name] = f'<g id="{name}">{self._content(thing, name)}</g>'
        return self._ids[key]

    def filter(self, bounds: Bounds, steps: str) -> str:
        """The attribute that applies these primitives within the bounds."""
        if (bounds, steps) not in self._ids:
            name = self._ids[bounds, steps] = f"{self._prefix}{len(self._ids)}"
            left, top, right, bottom = affine.grow(bounds, 1)
            self.elements[name] = (
                f'<filter id="{name}" filterUnits="userSpaceOnUse" x="{left:g}" y="{top:g}" '
                f'width="{right - left:g}" height="{bottom - top:g}" '
                f'color-interpolation-filters="sRGB">{steps}</filter>'
            )
        return f' filter="url(#{self._ids[bounds, steps]})"'

    def blurring(self, blur: Blur, bounds: Bounds) -> str:
        """The attribute that turns an element into its shadow."""
        ink = color_matrix([*(channel / 255 for channel in blur.color[:3]), 1])
        return self.filter(
            bounds, f'<feColorMatrix values="{ink}"/><feGaussianBlur stdDeviation="{blur.deviation:g}"/>'
        )

    def path(self, data: str, animation: str) -> str:
        """The id of a path with no paint, which a body shares with its shadow."""
        if (data, animation) not in self._ids:
            name = self._ids[data, animation] = f"{self._prefix}{len(self._ids)}"
            self.elements[name] = f'<path id="{name}" d="{data}">{animation}</path>'
        return self._ids[data, animation]

    def paint(self, paint: Color | Ramp, opacity: float) -> str:
        """The attributes that fill with it."""
        ramp, attributes = paint_svg("fill", paint, opacity, "")
        if ramp:
            self.elements[ramp] = ramp
        return attributes

    def needed_by(self, name: str) -> list[str]:
        """The id of a picture or a figure, and those of the elements that it uses."""
        return [name, *dict.fromkeys(_REFERENCE.findall(self.elements[name]))]

    def _content(self, thing: Drawable, name: str) -> str:
        if isinstance(thing, Figure):
            blur = blur_of(thing.art)
            return self._content(blur or figure_picture(thing), name)
        if isinstance(thing, Blur):
            return f"<g{self.blurring(thing, thing.bounds)}>{self._picture(thing.picture)}</g>"
        if isinstance(thing, Silhouette):
            markup = picture_svg(figure_picture(thing.figure._replace(tint=_BLACK)))
            return markup.replace(f'"{_BLACK.hex}"', '"currentColor"')
        if isinstance(thing, Picture):
            return self._picture(thing)
        if isinstance(thing, Mark):
            return "".join(f'<path d="{data}" fill-opacity="{alpha}"/>' for data, alpha in thing.paths())
        if isinstance(thing, SvgDocument):
            return _with_own_ids(thing, f"{name}-")
        if isinstance(thing, Bitmap):
            (height, width), uri = thing.pixels.shape[:2], self._images.embedded(thing).uri
            return f'<image width="{width}" height="{height}" preserveAspectRatio="none" href="{uri}"/>'
        return picture_svg(Picture((thing,), (0, 0, 0, 0)))

    def _picture(self, picture: Picture) -> str:
        picture = unwrapped(picture)
        inside = "".join(
            self._picture(layer) if isinstance(layer, Picture) else f'<use href="#{self.define(layer)}"/>'
            for layer in picture.layers
        )
        if picture.matrix != IDENTITY:
            inside = f'<g transform="{affine.matrix_text(picture.matrix)}">{inside}</g>'
        if picture.clip is None:
            return inside
        name = f"{self._prefix}c{len(self.elements)}"
        self.elements[name] = (
            f'<clipPath id="{name}"><path d="{picture.clip}" clip-rule="evenodd"/></clipPath>'
        )
        return f'<g clip-path="url(#{name})">{inside}</g>'


def color_matrix(tint: list[float]) -> str:
    """The values of the feColorMatrix that lays a premultiplied tint over a picture."""
    red, green, blue, alpha = (round(level, 4) for level in tint)
    kept = round(1 - alpha, 4)
    return f"{kept:g} 0 0 0 {red:g} 0 {kept:g} 0 0 {green:g} 0 0 {kept:g} 0 {blue:g} 0 0 0 1 0"


def plain_colors(picture: Picture) -> set[tuple[int, ...]]:
    """The red, green and blue of each paint. Empty unless it is all unclipped shapes of plain colours."""
    found: set[tuple[int, ...]] = set()
    for layer in picture.layers:
        if isinstance(layer, Picture) and (inner := plain_colors(layer)):
            found |= inner
        elif isinstance(layer, Shape) and all(
            isinstance(each, Color | None) for each in (layer.fill, layer.stroke)
        ):
            found |= {each[:3] for each in (layer.fill, layer.stroke) if isinstance(each, Color)}
        else:
            return set()
    return set() if picture.clip else found


def _with_own_ids(document: SvgDocument, prefix: str) -> str:
    """Parts of one drawing each carry a copy of what they share. Style sheets are attributes by now."""
    root = parse_document(document)
    for element in root.iter():
        if name := element.get("id"):
            element.set("id", prefix + name)
        for attribute, target in dict(references(element)).items():
            if attribute == "href":
                element.set(attribute, f"#{prefix}{target}")
            else:
                element.set(attribute, LOCAL_URL.sub(rf"url(#{prefix}\1)", element.get(attribute, "")))
    if "mix-blend-mode" in document.text:
        root.set("style", "isolation:isolate")
    return etree.tostring(root, encoding="unicode")
