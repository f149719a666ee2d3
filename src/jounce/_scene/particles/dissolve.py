"""Turning a body into particles."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from jounce._base import checks

if TYPE_CHECKING:
    from jounce._scene.body import Body
    from jounce._scene.particles.particle import Particle

_AREA_EACH = 3  # In px².
_FEWEST, _MOST = 30, 20_000


def dissolve(body: Body, particle: Particle | None = None, *, count: int | None = None) -> None:
    """Replace the body with particles that fill its outline and take its colours.

    Args:
        particle: Their kind. By default they are dust that keeps the body's motion, drifts apart and fades.
        count: How many. By default one for every 3 px², from 30 to 20,000.
    """
    from jounce._scene.particles.between import Between
    from jounce._scene.particles.particle import Particle

    scene = body._scene
    with scene._lock:
        area = body.art.outline.area * body.scale * body.scale
        if count is None:
            count = min(max(round(area / _AREA_EACH), _FEWEST), _MOST)
        if particle is None:
            spacing = math.sqrt(area / max(checks.integer("count", count), 1))
            particle = Particle(
                speed=Between(0, 70),
                lifetime=Between(0.5, 1.6),
                size=round(1.5 * spacing, 1),  # Large enough to close the gaps between them.
                size_over_life=(1, 0.6, 0.3),
                opacity_over_life=[body.opacity] * 3 + [0],
                glow=False,
                gravity_scale=0.1,
                drag=1.5,
                inherit=1,
            )
        scene.add_burst(particle, count=count, art=body.art, body=body)
        body.remove()
