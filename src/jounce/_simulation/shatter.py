"""Breaking a body into fragments."""

from __future__ import annotations

import copy
import math

import numpy as np
import shapely

from jounce._art.artwork import Artwork
from jounce._art.picture import Picture
from jounce._base.vec2 import Vec2
from jounce._core import edits, physics
from jounce._geometry import affine
from jounce._geometry.cracks import completed, crack
from jounce._geometry.outlines import common_islands, mean_width
from jounce._simulation.bodies import Bodies, Look
from jounce._simulation.body import BodyEntity

# In px. A fragment's picture reaches so far over each crack: two soft edges that merely met would let a
# quarter of the background through.
_BLEED = 1.0
_FRINGE = 2  # In px round an outline, where its soft pixels lie.
# To see where a picture is opaque, it is drawn with about so many pixels across the thinnest fragment, and
# with a number within these across the whole.
_SURVEY_WIDTH, _SURVEY_SIDES = 8, (64, 512)


def pieces_of(
    look: Look, count: int, focus: Vec2 | None, random: np.random.Generator, bleed: float = _BLEED
) -> list[Artwork]:
    """Each has its share of what collides and of what is drawn, in the coordinates of the former."""
    from jounce._art.pieces import glance_at, lies_beyond

    art, again = look.solid or look.art, copy.deepcopy(random)
    cells = crack(art.outline, art.picture.bounds, count, focus, random)
    pieces = [art.cut(cell) for cell in cells]
    hearts = shapely.point_on_surface([piece.outline for piece in pieces])
    if look.solid:
        shift = affine.translation(*(art.origin - look.art.origin))
        picture = Picture((look.art.picture,), affine.map_bounds(shift, look.art.picture.bounds), shift)
        # The same cracks, carried on to the picture's edges. The fragments must not depend on the picture.
        wider = crack(art.outline, picture.bounds, count, focus, again)
        cells = [wider[index] for index in shapely.STRtree(wider).nearest(hearts)]
    else:
        picture = art.picture
    thinnest = min(mean_width(piece.outline) for piece in pieces)
    # A power of two, so that the shards of one whole mostly share its picture.
    sprite = glance_at(picture, 2 ** math.ceil(math.log2(_SURVEY_WIDTH / thinnest)), _SURVEY_SIDES)
    alpha = sprite.pixels[..., 3]
    spots = (shapely.get_coordinates(hearts) - (sprite.left, sprite.top)) * sprite.scale
    x, y = spots.clip(0, np.subtract(alpha.shape[::-1], 1)).astype(int).T
    windows = [shapely.box(*affine.grow(piece.bounds, _FRINGE)) for piece in pieces]
    sheet, dressed = Artwork(picture, shapely.box(*picture.bounds)), []
    if look.solid or lies_beyond(sprite, shapely.union_all(shapely.intersection(cells, windows))):
        cells, windows = completed(cells, hearts, picture.bounds), [shapely.box(*picture.bounds)] * len(cells)
    # Where it can be seen through, an overlap would show more than a gap does.
    for piece, cell, window, is_opaque in zip(pieces, cells, windows, alpha[y, x] == 255, strict=True):
        grown = shapely.buffer(cell, bleed if is_opaque else 0, join_style="mitre", mitre_limit=1.2)
        region = grown & window
        shows = common_islands(sheet.outline, region)
        dressed.append(piece.redrawn([sheet.cut(region).picture if shows else Picture((), piece.bounds)]))
    return dressed


def shatter(body: BodyEntity, count: int, point: Vec2 | None, speed: float) -> list[BodyEntity]:
    simulation, look, settings = body.simulation, Bodies.look_of(body), body.settings
    position, angle, origin = body.position, body.angle, (look.solid or look.art).origin
    # The state decides, and not a counter, so that a restored scene breaks in the same way.
    moment = np.array([simulation.time, *position, angle]).view(np.uint64).tolist()
    random = np.random.default_rng([simulation.seed % 2**64, *moment])
    focus = None if point is None else origin + body.to_local(point)
    bleed = _BLEED / settings.scale if settings.opacity == 1 and settings.scale > 0 else 0
    places = {
        look.of_fragment(piece).body(body.z_order): position
        + body.bent(piece.origin - origin).rotated(angle) * settings.scale
        for piece in pieces_of(look, count, focus, random, bleed)
    }
    settings.kind, settings.staging = physics.Kind.dynamic, physics.Staging.none
    settings.fixed_rotation = settings.waiting = settings.upright = False
    simulation[Bodies].place(places, angle, settings)
    key = int(random.integers(2**63))
    simulation.edit(edits.scatter(body.id, [fragment.id for fragment in places], point, speed, key))
    body.remove()
    return list(places)
