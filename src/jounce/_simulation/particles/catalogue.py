"""The kinds of particle that a scene has, under the numbers by which the core knows them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from jounce._art.art import Art, artwork_of
from jounce._core import particles as native
from jounce._frames.layers.particles import ParticleLayer
from jounce._simulation.layers import Hits
from jounce._simulation.particles.kind import Kind
from jounce._simulation.particles.life import life_table
from jounce._simulation.particles.sites import sites_on, sphere_sites


class Catalogue:
    def __init__(self, mask_of: Callable[[Hits], int]) -> None:
        self._mask_of = mask_of
        self.kinds: dict[int, Kind] = {}
        self.last_number = 0  # None is used twice.
        self._numbers: dict[Kind, int] = {}
        self._traits: dict[int, native.Traits] = {}

    def traits_of(self, kind: Kind) -> native.Traits:
        if (number := self._numbers.get(kind)) is None:
            number = self._numbers[kind] = self.last_number = self.last_number + 1
            self.kinds[number] = kind
        if number not in self._traits:
            self._traits[number] = self._compile(kind, number)
        return self._traits[number]

    def keep(self, kinds: dict[int, Kind]) -> None:
        self.kinds, self._numbers = kinds, {kind: number for number, kind in kinds.items()}
        # A kind is compiled with the numbers of its children, so they are kept or lost together.
        self._traits = {number: traits for number, traits in self._traits.items() if number in kinds}

    def layer_of(self, swarm: native.Swarm, step: float, lag: float, threads: int) -> ParticleLayer:
        kind, count = self.kinds[swarm.number], len(swarm)
        serials, positions = np.empty(count, np.uint32), np.empty((count, 2), np.float32)
        sizes, colors = np.empty(count, np.float32), np.empty((count, 4), np.uint8)
        tails = np.empty((count, 2), np.float32) if kind.streak else None
        angles = np.empty(count, np.float32) if kind.art else None
        arrays = serials, positions, sizes, colors, tails, angles
        swarm.portray(step, lag, threads, *arrays)
        for array in arrays:
            if array is not None:
                array.flags.writeable = False
        return ParticleLayer(
            swarm.number, kind.look, kind.glow, artwork_of(kind.art) if kind.art else None, *arrays
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_traits": {}}

    def _compile(self, kind: Kind, number: int) -> native.Traits:
        pattern, radius = None, 1.0
        if isinstance(kind.pattern, Art):
            pattern, radius = sites_on(artwork_of(kind.pattern), "pattern"), max(kind.pattern.size) / 2
        elif kind.pattern:
            pattern = sphere_sites()
        ranges = kind.speed, kind.lifetime, kind.size, kind.spin
        return native.Traits(
            number=number,
            ranges=[(each.low, each.high) for each in ranges],
            palette=kind.palette,
            life=life_table(kind.colors, kind.opacities, kind.sizes),
            twinkle=kind.twinkle,
            streak=kind.streak,
            gravity_scale=kind.gravity_scale,
            drag=kind.drag,
            flutter=kind.flutter,
            inherit=kind.inherit,
            restitution=kind.restitution,
            friction=kind.friction,
            glows=kind.glow,
            collision=native.Collision[kind.collision or "none"],
            pattern=pattern,
            pattern_radius=radius,
            trails=[(self.traits_of(child), rate) for child, rate in kind.trail],
            bursts=[(self.traits_of(child), count) for child, count in kind.burst],
            hits=self._mask_of(kind.hits),
        )
