"""The compiled store of each kind of particle that a scene has."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from jounce._art.art import Art, artwork_of
from jounce._core import particles as native
from jounce._frames.layers import ParticleLayer
from jounce._scene.particles.life import life_table
from jounce._scene.particles.particle import Particle
from jounce._scene.particles.sites import sites_on, sphere_sites

Saved = tuple[tuple[Particle, int, bytes], ...]


class _Kind(NamedTuple):
    id: int
    swarm: native.Swarm


class Swarms:
    """Kinds in the order in which they are drawn, which puts each after its trails and bursts."""

    def __init__(self) -> None:
        self._kinds: dict[Particle, _Kind] = {}
        self.all: list[native.Swarm] = []

    def of(self, particle: Particle, new_id: Callable[[], int]) -> native.Swarm:
        if particle not in self._kinds:
            for child in particle._children():
                self.of(child, new_id)
            self._add(particle, new_id())
        return self._kinds[particle].swarm

    def release(self, wanted: Iterable[Particle]) -> None:
        """Drop each kind that has no particles, is not `wanted`, and cannot be born of one that stays."""
        kept = set(wanted)
        for particle, kind in reversed(self._kinds.items()):
            if len(kind.swarm) or particle in kept:
                kept.update([particle, *particle._children()])
        self._kinds = {particle: kind for particle, kind in self._kinds.items() if particle in kept}
        self.all = [kind.swarm for kind in self._kinds.values()]

    def batches(self, step: float, lag: float, threads: int) -> tuple[ParticleLayer, ...]:
        kinds = self._kinds.items()
        return tuple(
            _batch(particle, kind, step, lag, threads) for particle, kind in kinds if len(kind.swarm)
        )

    def save(self) -> Saved:
        return tuple((particle, kind.id, kind.swarm.save()) for particle, kind in self._kinds.items())

    def load(self, saved: Saved) -> None:
        self._kinds, self.all = {}, []
        for particle, number, state in saved:
            self._add(particle, number).load(state)

    def __getstate__(self) -> dict[str, Any]:
        return {"saved": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.load(state["saved"])

    def _add(self, particle: Particle, number: int) -> native.Swarm:
        pattern, radius = None, 1.0
        if isinstance(particle._pattern, Art):
            pattern, radius = sites_on(particle._pattern, "area"), max(particle._pattern.size) / 2
        elif particle._pattern:
            pattern = sphere_sites()
        ranges = particle._speed, particle._lifetime, particle._size, particle._spin
        swarm = native.Swarm(
            ranges=[(each.low, each.high) for each in ranges],
            palette=particle._palette,
            life=life_table(particle._colors, particle._opacities, particle._sizes),
            twinkle=particle._twinkle,
            streak=particle._streak,
            gravity_scale=particle._gravity_scale,
            drag=particle._drag,
            flutter=particle._flutter,
            inherit=particle._inherit,
            restitution=particle._restitution,
            friction=particle._friction,
            glows=particle._glow,
            collision=native.Collision[particle._collision or "none"],
            pattern=pattern,
            pattern_radius=radius,
            trails=[(self._kinds[child].swarm, rate) for child, rate in particle._trail],
            bursts=[(self._kinds[child].swarm, count) for child, count in particle._burst],
        )
        self._kinds[particle] = _Kind(number, swarm)
        self.all.append(swarm)
        return swarm


def _batch(particle: Particle, kind: _Kind, step: float, lag: float, threads: int) -> ParticleLayer:
    count = len(kind.swarm)
    serials, positions = np.empty(count, np.uint32), np.empty((count, 2), np.float32)
    sizes, colors = np.empty(count, np.float32), np.empty((count, 4), np.uint8)
    tails = np.empty((count, 2), np.float32) if particle._streak else None
    angles = np.empty(count, np.float32) if particle._art else None
    arrays = serials, positions, sizes, colors, tails, angles
    kind.swarm.portray(step, lag, threads, *arrays)
    for array in arrays:
        if array is not None:
            array.flags.writeable = False
    look: Any = "art" if particle._art else "streak" if particle._streak else "dot"
    art = None if particle._art is None else artwork_of(particle._art)
    return ParticleLayer(kind.id, look, particle._glow, art, *arrays)
