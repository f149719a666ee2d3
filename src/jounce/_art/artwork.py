"""A picture and the solid outline that goes with it, as the inside of the library sees them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias

import shapely

from jounce._art.fittings import Fitting, fit
from jounce._art.picture import IDENTITY, Bounds, Matrix, Picture
from jounce._base import checks
from jounce._base.errors import ArtError
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.collider import Collider
from jounce._geometry.mesh import Mesh
from jounce._geometry.outlines import (
    Outline,
    common_islands,
    gather,
    islands,
    outline_segments,
    repair,
    unite,
)
from jounce._geometry.paths import Points, write_path

# Makes an outline that is still accurate when it is magnified by the given factor. It must be picklable.
Tracer: TypeAlias = Callable[[float], Outline]
# Finds the parts, or gives None where they are the islands. It must be picklable.
Splitter: TypeAlias = Callable[[], "Sequence[Artwork] | None"]

_SMALLEST = 1e-4  # In px. Below it the solver's floats cannot tell an outline's vertices apart.
_SPARE_DETAIL = 1.5  # Every outline is fine enough to be magnified this much without being traced again.


class Artwork:
    """What an `Art` stands for. It never changes, and what is costly to find is found on first use."""

    def __init__(
        self,
        picture: Picture,
        outline: Outline | Bounds,
        *,
        name: str | None = None,
        tracer: Tracer | None = None,
        splitter: Splitter | None = None,
        twin: Artwork | None = None,
        lender: Artwork | None = None,
    ) -> None:
        """Given only bounds, `tracer` makes the outline later."""
        self.bounds: Bounds = outline if isinstance(outline, tuple) else outline.bounds
        if not max(map(abs, self.bounds)) <= checks.LIMIT:
            raise ArtError(f"The art reaches beyond ±{checks.LIMIT:g} px. Make it smaller.")
        if affine.extent(self.bounds) < _SMALLEST:
            raise ArtError(f"The art is less than {_SMALLEST:g} px across. Make it larger.")
        if not isinstance(outline, tuple):
            self.outline = outline
        self.picture, self.name = picture, name
        self.twin = twin  # The same artwork in another place, whose collider this one shares.
        self._lender = lender or twin  # Likewise, but it may look different.
        self._colliders: dict[bool, Collider] = {}
        self._tracer, self._splitter = tracer, splitter
        self._derived: tuple[Artwork, Matrix] | None = None  # So that repeated changes build no chain.

    @cached_property
    def outline(self) -> Outline:
        assert self._tracer is not None
        return self._tracer(1)

    @property
    def model(self) -> Artwork:
        """The first of its twins, which is drawn in place of them all."""
        art = self
        while art.twin is not None:
            art = art.twin
        return art

    @property
    def size(self) -> Vec2:
        left, top, right, bottom = self.bounds
        return Vec2(right - left, bottom - top)

    @cached_property
    def origin(self) -> Vec2:
        """The centre of the bounds, which is a body's position."""
        left, top, right, bottom = self.bounds
        return Vec2((left + right) / 2, (top + bottom) / 2)

    @property
    def collider(self) -> Collider:
        return self.collider_of(is_rough=False)

    def collider_of(self, is_rough: bool) -> Collider:
        """Round the origin. A rough one has the true mass, but is only for a body that meets nothing."""
        if self._lender:
            return self._lender.collider_of(is_rough)
        if is_rough not in self._colliders:
            self._add_collider(is_rough)
        return self._colliders[is_rough]

    def _add_collider(self, is_rough: bool) -> None:
        fit(self.fittings, is_rough)

    @cached_property
    def fittings(self) -> Sequence[Fitting]:
        """What its collider is made from."""
        if self._lender:
            return self._lender.fittings
        if self.lies_apart:
            return [each for part in self.members for each in part.fittings]
        return [Fitting(self.outline, self.origin, self._colliders)]

    @cached_property
    def hull(self) -> Points:
        """The corners of the outline's convex hull, round the origin."""
        return shapely.get_coordinates(self.outline.convex_hull) - tuple(self.origin)

    @cached_property
    def mesh(self) -> Mesh:
        """Round the origin. Only soft bodies need it."""
        from jounce._geometry.meshing import mesh_of

        return self.twin.mesh if self.twin else mesh_of(self.outline, self.origin)

    @property
    def parts(self) -> tuple[Artwork, ...]:
        return self._pieces or (self,)

    @property
    def members(self) -> tuple[Artwork, ...]:
        """The parts, if it was combined from them."""
        return ()

    @cached_property
    def lies_apart(self) -> bool:
        """Whether it has members, none of which touches another."""
        parts = self.members
        pairs = affine.meeting([part.bounds for part in parts])
        return bool(parts) and not any(parts[i].outline.intersects(parts[j].outline) for i, j in pairs)

    @cached_property
    def _pieces(self) -> tuple[Artwork, ...]:
        """Empty for an artwork that is its own only part, which would otherwise keep itself alive."""
        found = self._splitter() if self._splitter else None
        return tuple(_island_parts(self) if found is None else found)

    def outline_at(self, zoom: float) -> Outline:
        """The outline, fine enough to be magnified by `zoom`."""
        return self._tracer(zoom) if self._tracer and zoom > _SPARE_DETAIL else self.outline

    def stretched(self, x: float, y: float) -> Artwork:
        """A copy that is scaled by these factors about the origin."""
        return self._changed((x, 0, 0, y, self.origin.x * (1 - x), self.origin.y * (1 - y)), self._derived)

    def moved(self, offset: Vec2) -> Artwork:
        """A twin that lies this far away."""
        return self._changed(affine.translation(*offset), self._derived if self.twin else None)

    def _changed(self, change: Matrix, history: tuple[Artwork, Matrix] | None) -> Artwork:
        original, earlier = history or (self, IDENTITY)
        matrix = affine.multiply(change, earlier)
        artwork = original.mapped(matrix, self.name)
        artwork._derived = original, matrix  # noqa: SLF001
        return artwork

    def mapped(self, matrix: Matrix, name: str | None) -> Artwork:
        """A copy under a map that keeps the axes upright."""
        tracer = partial(_mapped_outline, self, matrix)
        shifts_only = matrix[:4] == (1, 0, 0, 1)
        return Artwork(
            Picture((self.picture,), affine.map_bounds(matrix, self.picture.bounds), matrix),
            affine.map_bounds(matrix, self.bounds) if shifts_only else tracer(1),
            name=name,
            tracer=tracer,
            splitter=partial(_mapped_parts, self, matrix),
            twin=(self.twin or self) if shifts_only else None,
        )

    def redrawn(self, pictures: Sequence[Picture]) -> Artwork:
        """The same outline with these pictures, from back to front."""
        if list(pictures) == [self.picture]:
            return self
        return Artwork(_stacked(pictures), self.outline, name=self.name, tracer=self._tracer, lender=self)

    def cut(self, region: shapely.Geometry) -> Artwork:
        """What lies inside `region`, in place, with its piece of the picture."""
        outline = gather(common_islands(self.outline, region))
        if outline.is_empty:
            raise ArtError("The region holds nothing of the art.")
        # The margin keeps the soft pixels along the outline.
        window = shapely.box(*affine.grow(outline.bounds, 2))
        return Artwork(_clipped(self.picture, shapely.intersection(region, window)), outline, name=self.name)

    def __deepcopy__(self, memo: dict[int, Any]) -> Artwork:
        return self


class _Combined(Artwork):
    @property
    def members(self) -> tuple[Artwork, ...]:
        return self.parts

    def _add_collider(self, is_rough: bool) -> None:
        """Parts that lie apart bring their own, so a new line of known letters needs no outline."""
        from jounce._geometry.decompose import joined

        super()._add_collider(is_rough)
        if self.lies_apart:
            models = [part.twin or part for part in self.parts]
            self._colliders[is_rough] = joined(
                [model.collider_of(is_rough) for model in models],
                [part.origin - self.origin for part in self.parts],
                [model.hull for model in models],
            )


def fit_colliders(artworks: Iterable[Artwork], is_rough: bool = False) -> None:
    """Before they are asked for one by one, which is slower."""
    fit([each for artwork in artworks for each in artwork.fittings], is_rough)


def combine(parts: Sequence[Artwork], name: str | None, picture: Picture | None = None) -> Artwork:
    """One artwork that is made of these parts, back to front. A `picture` must show just what they do."""
    return _Combined(
        picture or _stacked([part.picture for part in parts]),
        affine.enclose(part.bounds for part in parts),
        name=name,
        tracer=partial(_united_outline, parts),
        splitter=partial(tuple, parts),
        twin=parts[0] if len(parts) == 1 else None,
    )


def _stacked(pictures: Sequence[Picture]) -> Picture:
    return Picture(tuple(pictures), affine.enclose(picture.bounds for picture in pictures))


def _clipped(picture: Picture, region: shapely.Geometry) -> Picture:
    area = gather(islands(region))
    bounds = affine.overlap(area.bounds, picture.bounds) or area.bounds
    return Picture((picture,), bounds, clip=write_path(outline_segments(area), affine.extent(bounds)))


def _united_outline(parts: Sequence[Artwork], zoom: float) -> Outline:
    return unite([part.outline_at(zoom) for part in parts])


def _mapped_outline(artwork: Artwork, matrix: Matrix, zoom: float) -> Outline:
    return repair(affine.map_geometry(matrix, artwork.outline_at(zoom * affine.magnification(matrix))))


def _mapped_parts(artwork: Artwork, matrix: Matrix) -> list[Artwork]:
    """Twins stay twins, so that equal letters are still decomposed and drawn once."""
    if artwork.parts == (artwork,):
        return []
    a, b, c, d, e, f = matrix
    stretched: dict[Artwork, Artwork] = {}
    parts = []
    for part in artwork.parts:
        model = part.twin or part
        if model not in stretched:
            stretched[model] = (
                model if (a, b, c, d) == (1, 0, 0, 1) else model.mapped((a, b, c, d, 0, 0), None)
            )
        x, y = part.origin - model.origin
        parts.append(
            stretched[model].mapped(affine.translation(a * x + c * y + e, b * x + d * y + f), part.name)
        )
    return parts


def _island_parts(artwork: Artwork) -> list[Artwork]:
    """Each island takes the part of the picture that is nearer to it than to any other."""
    from jounce._art.pieces import glance_at, lies_beyond
    from jounce._geometry.territories import territories

    pieces = islands(artwork.outline)
    if len(pieces) < 2:
        return []
    pieces.sort(key=lambda piece: piece.bounds)
    regions = territories(pieces, affine.grow(artwork.picture.bounds, 1))
    # Mostly the rest is empty, and a small picture is quicker to draw.
    boxes = [
        shapely.box(*affine.grow(each.bounds, max(2, affine.extent(each.bounds) / 4))) for each in pieces
    ]
    near = list(shapely.intersection(regions, boxes))
    if not lies_beyond(glance_at(artwork.picture, 1, (64, 256)), shapely.union_all(near)):
        regions = near
    return [
        Artwork(_clipped(artwork.picture, region), piece)
        for piece, region in zip(pieces, regions, strict=True)
    ]
