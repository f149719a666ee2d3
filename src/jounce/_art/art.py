"""Art: a picture and the solid outline that goes with it."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias

import shapely

from jounce._art.picture import IDENTITY, Bounds, Matrix, Picture
from jounce._base import checks
from jounce._base.errors import ArtError
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.collider import Collider
from jounce._geometry.decompose import decompose
from jounce._geometry.outlines import Outline, gather, islands, outline_segments, repair, unite
from jounce._geometry.paths import write_path

# Makes an outline that is still accurate when it is magnified by the given factor. It must be picklable.
Tracer: TypeAlias = Callable[[float], Outline]

_SMALLEST = 1e-4  # In px. Below it the solver's floats cannot tell an outline's vertices apart.
_SPARE_DETAIL = 1.5  # Every outline is fine enough to be magnified this much without being traced again.


class Art:
    """A picture with a solid outline. It never changes, and any number of bodies can share it.

    Make it with `circle`, `ellipse`, `rectangle`, `polygon`, `path`, `text` or `load_art`.
    """

    _picture: Picture
    _bounds: Bounds
    _name: str | None
    _tracer: Tracer | None
    _splitter: Callable[[], Sequence[Art]] | None
    _unstretched: tuple[Art, Matrix] | None = None  # So that scaling again and again builds no chain.
    _twin: Art | None  # The same art in another place, whose collider this one shares.

    def __init__(self) -> None:
        raise TypeError("Make art with circle, ellipse, rectangle, polygon, path, text or load_art.")

    @classmethod
    def _make(
        cls,
        picture: Picture,
        outline: Outline | Bounds,
        *,
        name: str | None = None,
        tracer: Tracer | None = None,
        splitter: Callable[[], Sequence[Art]] | None = None,
        twin: Art | None = None,
    ) -> Art:
        """Given only bounds, `tracer` makes the outline later. With no `splitter`, parts are islands."""
        art = cls.__new__(cls)
        if isinstance(outline, tuple):
            art._bounds = outline
        else:
            art._bounds = outline.bounds
            art.__dict__["_outline"] = outline
        if not max(map(abs, art._bounds)) <= checks.LIMIT:
            raise ArtError(f"The art reaches beyond ±{checks.LIMIT:g} px. Make it smaller.")
        if affine.extent(art._bounds) < _SMALLEST:
            raise ArtError(f"The art is less than {_SMALLEST:g} px across. Make it larger.")
        art._picture, art._name, art._tracer, art._splitter, art._twin = picture, name, tracer, splitter, twin
        return art

    @property
    def outline(self) -> shapely.Polygon | shapely.MultiPolygon:
        """The solid area, in the art's coordinates."""
        return self._outline

    @property
    def parts(self) -> tuple[Art, ...]:
        """The letters of a text, the objects of a drawing, or else the islands; in place, back to front."""
        return self._parts or (self,)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the outline."""
        return self._bounds

    @property
    def size(self) -> Vec2:
        """The width and height of the outline."""
        left, top, right, bottom = self._bounds
        return Vec2(right - left, bottom - top)

    @property
    def name(self) -> str | None:
        """The characters of a text or letter, or the label or id of a drawing's object."""
        return self._name

    def scaled(self, factor: float | tuple[float, float]) -> Art:
        """A larger or smaller copy with the same centre. A pair scales the width and the height apart."""
        x, y = (
            checks.size("factor", factor)
            if hasattr(factor, "__len__")
            else [checks.positive("factor", factor)] * 2
        )
        return self._stretched(x, y)

    def flipped(self, *, horizontal: bool = False, vertical: bool = False) -> Art:
        """A mirrored copy in the same place: `horizontal` swaps left and right, `vertical` top and bottom."""
        if not checks.flag("horizontal", horizontal) | checks.flag("vertical", vertical):
            raise ValueError("Say which way to flip: horizontal=True, vertical=True or both")
        return self._stretched(-1 if horizontal else 1, -1 if vertical else 1)

    @cached_property
    def _outline(self) -> Outline:
        assert self._tracer is not None
        return self._tracer(1)

    @cached_property
    def _parts(self) -> tuple[Art, ...]:
        """Empty when the art is its own only part."""
        return tuple(self._splitter() if self._splitter else island_parts(self))

    @cached_property
    def _origin(self) -> Vec2:
        left, top, right, bottom = self._bounds
        return Vec2((left + right) / 2, (top + bottom) / 2)

    @cached_property
    def _collider(self) -> Collider:
        return self._twin._collider if self._twin else decompose(self._outline, self._origin)

    def _outline_at(self, zoom: float) -> Outline:
        return self._tracer(zoom) if self._tracer and zoom > _SPARE_DETAIL else self._outline

    def _stretched(self, x: float, y: float) -> Art:
        centre = self._origin
        original, earlier = self._unstretched or (self, IDENTITY)
        matrix = affine.multiply((x, 0, 0, y, centre.x * (1 - x), centre.y * (1 - y)), earlier)
        art = original._mapped(matrix, self._name)
        art._unstretched = original, matrix
        return art

    def _mapped(self, matrix: Matrix, name: str | None) -> Art:
        """A copy under a map that keeps the axes upright."""
        tracer = partial(_mapped_outline, self, matrix)
        shifts_only = matrix[:4] == (1, 0, 0, 1)
        return Art._make(
            Picture((self._picture,), affine.map_bounds(matrix, self._picture.bounds), matrix),
            affine.map_bounds(matrix, self._bounds) if shifts_only else tracer(1),
            name=name,
            tracer=tracer,
            splitter=partial(_mapped_parts, self, matrix),
            twin=(self._twin or self) if shifts_only else None,
        )

    def _redrawn(self, pictures: Sequence[Picture]) -> Art:
        """The same outline with these pictures, from back to front."""
        if list(pictures) == [self._picture]:
            return self
        return Art._make(stacked(pictures), self._outline, name=self._name, tracer=self._tracer)

    def _cut(self, region: shapely.Geometry) -> Art:
        """What lies inside `region`, in place, with its piece of the picture."""
        outline = gather(islands(shapely.intersection(self._outline, region)))
        if outline.is_empty:
            raise ArtError("The region holds nothing of the art.")
        # The margin keeps the soft pixels along the outline.
        window = shapely.box(*affine.grow(outline.bounds, 2))
        return Art._make(
            clipped(self._picture, shapely.intersection(region, window)), outline, name=self._name
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> Art:
        return self

    def __copy__(self) -> Art:
        return self

    def __repr__(self) -> str:
        name = "" if self._name is None else f" {self._name!r}"
        return f"<Art{name} {self.size.x:.4g} × {self.size.y:.4g}>"

    def _repr_png_(self) -> bytes:
        from PIL import Image

        from jounce._art.images import straightened
        from jounce._art.rasterize import rasterize

        pixels = rasterize(self._picture, min(1, 800 / affine.extent(self._picture.bounds))).pixels
        file = io.BytesIO()
        Image.fromarray(straightened(pixels)).save(file, "PNG")
        return file.getvalue()


def combine(parts: Sequence[Art], name: str | None) -> Art:
    """One art that is made of these parts, back to front."""
    return Art._make(
        stacked([part._picture for part in parts]),
        affine.enclose(part.bounds for part in parts),
        name=name,
        tracer=partial(_united_outline, parts),
        splitter=partial(tuple, parts),
        twin=parts[0] if len(parts) == 1 else None,
    )


def stacked(pictures: Sequence[Picture]) -> Picture:
    return Picture(tuple(pictures), affine.enclose(picture.bounds for picture in pictures))


def clipped(picture: Picture, region: shapely.Geometry) -> Picture:
    area = gather(islands(region))
    bounds = affine.overlap(area.bounds, picture.bounds) or area.bounds
    return Picture((picture,), bounds, clip=write_path(outline_segments(area), affine.extent(bounds)))


def _united_outline(parts: Sequence[Art], zoom: float) -> Outline:
    return unite([part._outline_at(zoom) for part in parts])


def _mapped_outline(art: Art, matrix: Matrix, zoom: float) -> Outline:
    return repair(affine.map_geometry(matrix, art._outline_at(zoom * affine.magnification(matrix))))


def _mapped_parts(art: Art, matrix: Matrix) -> list[Art]:
    """Twins stay twins, so that equal letters are still decomposed and drawn once."""
    a, b, c, d, e, f = matrix
    stretched: dict[Art, Art] = {}
    parts = []
    for part in art._parts:
        model = part._twin or part
        if model not in stretched:
            stretched[model] = (
                model if (a, b, c, d) == (1, 0, 0, 1) else model._mapped((a, b, c, d, 0, 0), None)
            )
        x, y = part._origin - model._origin
        parts.append(
            stretched[model]._mapped(affine.translation(a * x + c * y + e, b * x + d * y + f), part.name)
        )
    return parts


def island_parts(art: Art) -> list[Art]:
    """Each island takes the part of the picture that is nearer to it than to any other."""
    from jounce._geometry.territories import territories

    pieces = islands(art._outline)
    if len(pieces) < 2:
        return []
    pieces.sort(key=lambda piece: piece.bounds)
    regions = territories(pieces, affine.grow(art._picture.bounds, 1))
    return [
        Art._make(clipped(art._picture, region), piece) for piece, region in zip(pieces, regions, strict=True)
    ]
