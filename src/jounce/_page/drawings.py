"""Artwork as pieces of SVG, from which the browser draws sprites as finely as its screen needs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NotRequired, TypedDict

from jounce._art.artwork import Artwork
from jounce._art.picture import Picture, SvgDocument
from jounce._art.rasterize import may_need_fonts
from jounce._frames.shadow import Shadow, cast_by
from jounce._frames.soft import Soft, blur_of
from jounce._geometry import affine
from jounce._geometry.mesh import Mesh
from jounce._output.drapes import Outfits, Pattern
from jounce._output.vector.clip import Figure
from jounce._output.vector.figures import bitmap_of, figure_picture
from jounce._output.vector.images import Images
from jounce._output.vector.svg_art import Definitions

_DENSITY = 3  # Pixels for each px of the scene, in an image or a drawing that cannot go as vectors.
_TEXT_PIXELS = 4_000_000  # The most in one such drawing.
_LEAST_SIDE = 1024  # Pixels that an image keeps, since a particle or an action may enlarge it.


class Drawing(TypedDict):
    box: tuple[float, float, float, float]  # Left, top, width and height, about the origin.
    unit: float  # The longer side of the art, which a particle's size stands for.
    finest: NotRequired[float]  # The most texels that it needs for each px.
    pattern: NotRequired[Pattern]  # If it bends.
    pieces: list[str]  # The id of the piece that draws it, and then of those which that one uses.


class Drawings(TypedDict):
    """As `sprites.js` reads them. A piece that many use, as shards do a photo, stands once."""

    pieces: dict[str, str]
    drawings: list[Drawing]
    worn: list[int]  # For each look, its place in `drawings`.
    shadows: dict[int, tuple[int, float, float, float]]  # By look: such a place, x, y and opacity.


def draw(
    arts: Sequence[Artwork], shadows: Sequence[Shadow | None], meshes: Sequence[Mesh | None], zoom: float
) -> Drawings:
    """`zoom` is the most that any of them is known to be enlarged."""
    thrown = {look: cast_by(arts[look], shadow) for look, shadow in enumerate(shadows) if shadow}
    outfits = Outfits.of(
        [*arts, *(each[0] for each in thrown.values())], [*meshes, *(meshes[look] for look in thrown)]
    )
    images = Images("webp", _LEAST_SIDE)
    for art, _ in outfits.kinds:
        images.show(art, _DENSITY * zoom)
    definitions, pictured, places = Definitions("p", images), dict[str, Picture](), outfits.indices.tolist()
    drawings: list[Drawing] = []
    for art, drape in outfits.kinds:
        blur = blur_of(art)
        picture = _without_fonts(blur.picture if blur else figure_picture(Figure(art)), 1, pictured)
        left, top, right, bottom = (blur or picture).bounds
        pieces = definitions.needed_by(
            definitions.define(blur._replace(picture=picture) if blur else picture)
        )
        drawings.append(
            Drawing(box=(left, top, right - left, bottom - top), unit=max(art.size), pieces=pieces)
        )
        if isinstance(art, Soft):
            drawings[-1]["finest"] = (blur or art).finest
        if drape:
            drawings[-1]["pattern"] = drape.pattern
    cast = {
        look: (at, *each[1:]) for at, (look, each) in zip(places[len(arts) :], thrown.items(), strict=True)
    }
    return Drawings(pieces=definitions.elements, drawings=drawings, worn=places[: len(arts)], shadows=cast)


def _without_fonts(picture: Picture, zoom: float, pictured: dict[str, Picture]) -> Picture:
    """A visitor's fonts would not match the collider, so a drawing with `<text>` goes as resvg draws it."""
    zoom *= affine.magnification(picture.matrix)
    layers = list(picture.layers)
    for index, layer in enumerate(layers):
        if isinstance(layer, Picture):
            layers[index] = _without_fonts(layer, zoom, pictured)
        elif isinstance(layer, SvgDocument) and may_need_fonts(layer.text):
            if layer.text not in pictured:
                density = min(_DENSITY * zoom, math.sqrt(_TEXT_PIXELS / math.prod(layer.size)))
                pictured[layer.text] = bitmap_of(Picture((layer,), (0, 0, *layer.size)), density)
            layers[index] = pictured[layer.text]
    return replace(picture, layers=tuple(layers))
