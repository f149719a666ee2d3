"""`Art`, the public front of an `Artwork`."""

from __future__ import annotations

import io
import weakref
from functools import cached_property
from typing import Any

import shapely

from jounce._art.artwork import Artwork
from jounce._art.gradient import PaintLike, read_paint
from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._geometry import affine

_fronts: weakref.WeakValueDictionary[Artwork, Art] = weakref.WeakValueDictionary()


class Art:
    """A picture with a solid outline. It never changes, and any number of bodies can share it.

    Make it with `circle`, `ellipse`, `rectangle`, `polygon`, `path`, `text`, `tag`, `group` or `load_art`.
    """

    _artwork: Artwork

    def __init__(self) -> None:
        raise TypeError(
            "Make art with circle, ellipse, rectangle, polygon, path, text, tag, group or load_art."
        )

    @property
    def outline(self) -> shapely.Polygon | shapely.MultiPolygon:
        """The solid area, in the art's coordinates."""
        return self._artwork.outline

    @property
    def parts(self) -> tuple[Art, ...]:
        """What a text, group or drawing is made of, or else the islands; in place, back to front."""
        return self._parts or (self,)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the outline."""
        return self._artwork.bounds

    @property
    def size(self) -> Vec2:
        """The width and height of the outline."""
        return self._artwork.size

    @property
    def name(self) -> str | None:
        """The characters of a text, tag or part, a group's name, or the label or id of a drawing's object."""
        return self._artwork.name

    def scaled(self, factor: float | tuple[float, float]) -> Art:
        """A larger or smaller copy with the same centre. A pair scales the width and the height apart."""
        x, y = (
            checks.size("factor", factor)
            if hasattr(factor, "__len__")
            else [checks.positive("factor", factor)] * 2
        )
        return art_of(self._artwork.stretched(x, y))

    def flipped(self, *, horizontal: bool = False, vertical: bool = False) -> Art:
        """A mirrored copy in the same place: `horizontal` swaps left and right, `vertical` top and bottom."""
        if not checks.flag("horizontal", horizontal) | checks.flag("vertical", vertical):
            raise ValueError("Say which way to flip: horizontal=True, vertical=True or both")
        return art_of(self._artwork.stretched(-1 if horizontal else 1, -1 if vertical else 1))

    def moved(self, offset: Pair) -> Art:
        """A copy that lies `offset` away, as for a `group`."""
        return art_of(self._artwork.moved(checks.pair("offset", offset)))

    def recolored(self, color: PaintLike) -> Art:
        """A copy that is all of one colour or `Gradient`. It keeps its opacity, outline and parts."""
        from jounce._art.recolor import recolored

        return art_of(recolored(self._artwork, read_paint("color", color)))

    @cached_property
    def _parts(self) -> tuple[Art, ...]:
        """Empty for art that is its own only part, which would otherwise keep itself alive."""
        return tuple(art_of(part) for part in self._artwork.parts if part is not self._artwork)

    def __reduce__(self) -> tuple[Any, ...]:
        return art_of, (self._artwork,)

    def __deepcopy__(self, memo: dict[int, Any]) -> Art:
        return self

    def __copy__(self) -> Art:
        return self

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<Art{name} {self.size.x:.4g} × {self.size.y:.4g}>"

    def _repr_png_(self) -> bytes:
        from PIL import Image

        from jounce._art.images import straightened
        from jounce._art.rasterize import rasterize

        picture = self._artwork.picture
        pixels = rasterize(picture, min(1, 800 / affine.extent(picture.bounds))).pixels
        file = io.BytesIO()
        Image.fromarray(straightened(pixels)).save(file, "PNG")
        return file.getvalue()


def artwork_of(art: Art) -> Artwork:
    return art._artwork  # noqa: SLF001


def art_of(artwork: Artwork) -> Art:
    """The same `Art` each time, for as long as anything holds it."""
    if (art := _fronts.get(artwork)) is None:
        art = Art.__new__(Art)
        art._artwork = artwork  # noqa: SLF001
        _fronts[artwork] = art
    return art
