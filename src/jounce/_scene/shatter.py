"""Breaking a body into rigid fragments."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.arithmetic import cross, moduli
from jounce._base.vec2 import Pair
from jounce._geometry.cracks import crack

if TYPE_CHECKING:
    from jounce._scene.body import Body

MAX_COUNT = 2000
_INHERITED = (
    *("density", "friction", "restitution", "drag", "angular_drag", "gravity_scale"),
    *("group", "sensor", "solid", "z_order", "opacity", "scale"),
)


def shatter(body: Body, *, count: int = 12, point: Pair | None = None, speed: float = 0) -> list[Body]:
    """Replace the body with about `count` dynamic fragments, each with its piece of the picture.

    The cracks are closest round `point`, and the fragments fly away from it at about `speed`. Together they
    have the body's mass, momentum and angular momentum. The scene's seed decides where the cracks run.
    """
    count = checks.integer("count", count, low=2, high=MAX_COUNT)
    speed = checks.number("speed", speed, low=0)
    scene = body._scene
    with scene._lock:
        art, position, angle, center = body.art, body.position, body.angle, body.center_of_mass
        impact = center if point is None else checks.pair("point", point)
        scale, focus = body.scale, art._origin + body._to_local(impact)
        # The state decides, and not a counter, so that a restored scene breaks in the same way.
        moment = np.array([scene.time, *position, angle]).view(np.uint64).tolist()
        random = np.random.default_rng([scene.seed % 2**64, *moment])
        regions = crack(art.outline, art._picture.bounds, count, None if point is None else focus, random)
        pieces = [art._cut(region) for region in regions]
        options = {name: getattr(body, name) for name in _INHERITED}
        fragments = [
            scene.add_body(
                piece,
                position=position + (piece._origin - art._origin).rotated(angle) * scale,
                angle=angle,
                **options,
            )
            for piece in pieces
        ]
        arms = np.array([complex(*(fragment.center_of_mass - center)) for fragment in fragments])
        kicks, spins = _burst(fragments, arms, complex(*(impact - center)), random)
        spin = math.radians(body.angular_velocity)
        velocities = complex(*body.velocity) + 1j * spin * arms + speed * kicks
        for fragment, velocity, turning in zip(fragments, velocities, spin + speed * spins, strict=True):
            fragment.velocity = (velocity.real, velocity.imag)
            fragment.angular_velocity = math.degrees(turning)
        body.remove()
    return fragments


def _burst(
    fragments: list[Body], arms: NDArray[np.complex128], impact: complex, random: np.random.Generator
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """Velocities and spins, for a speed of 1, that add no momentum of either kind."""
    masses, inertias = np.array([(fragment.mass, fragment.inertia) for fragment in fragments]).T
    away = np.where(arms == impact, 1, arms - impact)
    kicks = away / moduli(away) * random.uniform(0.6, 1.4, len(arms))
    # A fragment's rim moves at up to a third of the speed.
    spins = random.uniform(-1, 1, len(arms)) / 3 / np.sqrt(2 * inertias / masses)
    kicks -= (masses * kicks).sum() / masses.sum()
    momentum = (masses * cross(arms, kicks) + inertias * spins).sum()
    excess = momentum / (masses * moduli(arms) ** 2 + inertias).sum()
    return kicks - 1j * excess * arms, spins - excess
