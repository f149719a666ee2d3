"""The areas of a soft body, as its mesh has bent them."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.mesh import QUARTERS, Mesh
from jounce._geometry.outlines import Outline, islands, repair, unite
from jounce._geometry.skin import Skin, rim_of

_skins: WeakKeyDictionary[Mesh, tuple[Outline, Skin]] = WeakKeyDictionary()


def bent_outline(outline: Outline, origin: Vec2, mesh: Mesh, bends: NDArray[np.float32]) -> Outline:
    """Relative to the origin. It must be the outline that the mesh was made from."""
    if mesh not in _skins:
        fine = shapely.segmentize(outline, rim_of(mesh) / 2)
        fine = affine.map_geometry(affine.translation(-origin.x, -origin.y), fine)
        _skins[mesh] = fine, Skin(mesh, shapely.get_coordinates(fine))
    fine, skin = _skins[mesh]
    return repair(shapely.transform(fine, lambda _: skin.bent(bends)))


def bent_collider(mesh: Mesh, bends: NDArray[np.float32]) -> Outline:
    corners = (mesh.nodes + bends)[mesh.elements[: mesh.solid, QUARTERS].reshape(-1, 3)]
    return unite(islands(shapely.polygons(corners)))
