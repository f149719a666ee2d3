"""Breaking a body into rigid fragments."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import art_of, artwork_of
from jounce._base.arithmetic import cross, moduli
from jounce._base.vec2 import Vec2
from jounce._core import physics
from jounce._geometry.cracks import crack
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity


def shatter(body: BodyEntity, count: int, point: Vec2 | None, speed: float) -> list[BodyEntity]:
    simulation, art, settings = body.simulation, artwork_of(body.art), body.settings
    position, angle, center = body.position, body.angle, body.center_of_mass
    impact = center if point is None else point
    # The state decides, and not a counter, so that a restored scene breaks in the same way.
    moment = np.array([simulation.time, *position, angle]).view(np.uint64).tolist()
    random = np.random.default_rng([simulation.seed % 2**64, *moment])
    focus = None if point is None else art.origin + body.to_local(point)
    places = {
        BodyEntity(art_of(piece), piece.name, body.z_order): position
        + (piece.origin - art.origin).rotated(angle) * settings.scale
        for piece in map(art.cut, crack(art.outline, art.picture.bounds, count, focus, random))
    }
    settings.kind, settings.fixed_rotation, settings.waiting = physics.Kind.dynamic, False, False
    simulation[Bodies].place(places, angle, settings)
    fragments = list(places)
    arms = np.array([complex(*(fragment.center_of_mass - center)) for fragment in fragments])
    kicks, spins = _burst(fragments, arms, complex(*(impact - center)), random)
    spin = math.radians(body.angular_velocity)
    velocities = complex(*body.velocity) + 1j * spin * arms + speed * kicks
    for fragment, velocity, turning in zip(fragments, velocities, spin + speed * spins, strict=True):
        simulation.world.set_velocity(fragment.slot, velocity.real, velocity.imag, math.degrees(turning))
    body.remove()
    return fragments


def _burst(
    fragments: list[BodyEntity], arms: NDArray[np.complex128], impact: complex, random: np.random.Generator
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """Velocities and spins, for a speed of 1, that add no momentum of either kind."""
    masses, inertias = np.array([(each.state.mass, each.state.inertia) for each in fragments]).T
    away = np.where(arms == impact, 1, arms - impact)
    kicks = away / moduli(away) * random.uniform(0.6, 1.4, len(arms))
    # A fragment's rim moves at up to a third of the speed.
    spins = random.uniform(-1, 1, len(arms)) / 3 / np.sqrt(2 * inertias / masses)
    kicks -= (masses * kicks).sum() / masses.sum()
    momentum = (masses * cross(arms, kicks) + inertias * spins).sum()
    excess = momentum / (masses * moduli(arms) ** 2 + inertias).sum()
    return kicks - 1j * excess * arms, spins - excess
