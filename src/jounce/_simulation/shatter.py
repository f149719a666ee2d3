"""Breaking a body into rigid fragments."""

from __future__ import annotations

import numpy as np

from jounce._art.art import art_of, artwork_of
from jounce._art.artwork import Artwork
from jounce._base.vec2 import Vec2
from jounce._core import edits, physics
from jounce._geometry.cracks import crack
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity


def pieces_of(art: Artwork, count: int, focus: Vec2 | None, random: np.random.Generator) -> list[Artwork]:
    return [art.cut(cell) for cell in crack(art.outline, art.picture.bounds, count, focus, random)]


def shatter(body: BodyEntity, count: int, point: Vec2 | None, speed: float) -> list[BodyEntity]:
    simulation, art, settings = body.simulation, artwork_of(body.art), body.settings
    position, angle = body.position, body.angle
    # The state decides, and not a counter, so that a restored scene breaks in the same way.
    moment = np.array([simulation.time, *position, angle]).view(np.uint64).tolist()
    random = np.random.default_rng([simulation.seed % 2**64, *moment])
    focus = None if point is None else art.origin + body.to_local(point)
    places = {
        BodyEntity(art_of(piece), piece.name, body.z_order): position
        + (piece.origin - art.origin).rotated(angle) * settings.scale
        for piece in pieces_of(art, count, focus, random)
    }
    settings.kind, settings.fixed_rotation, settings.waiting = physics.Kind.dynamic, False, False
    simulation[Bodies].place(places, angle, settings)
    key = int(random.integers(2**63))
    simulation.edit(edits.scatter(body.id, [fragment.id for fragment in places], point, speed, key))
    body.remove()
    return list(places)
