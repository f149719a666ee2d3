"""The compiled store of each kind of particle that a scene has."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from jounce._art.art import Art, artwork_of
from jounce._core import particles as native
from jounce._frames.layers.particles import ParticleLayer
from jounce._simulation.particles.kind import Kind
from jounce._simulation.particles.life import life_table
from jounce._simulation.particles.sites import sites_on, sphere_sites

Saved = tuple[tuple[Kind, int, bytes], ...]


class _Stock(NamedTuple):
    id: int
    swarm: native.Swarm


class Swarms:
    """Kinds in the order in which they are drawn, which puts each after its trails and bursts."""

    def __init__(self) -> None:
        self._stocks: dict[Kind, _Stock] = {}
        self.all: list[native.Swarm] = []

    def of(self, kind: Kind, new_id: Callable[[], int]) -> native.Swarm:
        if kind not in self._stocks:
            for child in kind.children:
                self.of(child, new_id)
            self._add(kind, new_id())
        return self._stocks[kind].swarm

    def release(self, wanted: Iterable[Kind]) -> None:
        """Drop each kind that has no particles, is not `wanted`, and cannot be born of one that stays."""
        kept = set(wanted)
        for kind, stock in reversed(self._stocks.items()):
            if len(stock.swarm) or kind in kept:
                kept.update([kind, *kind.children])
        self._stocks = {kind: stock for kind, stock in self._stocks.items() if kind in kept}
        self.all = [stock.swarm for stock in self._stocks.values()]

    def layers(self, step: float, lag: float, threads: int) -> tuple[ParticleLayer, ...]:
        stocks = self._stocks.items()
        return tuple(_layer(kind, stock, step, lag, threads) for kind, stock in stocks if len(stock.swarm))

    def save(self) -> Saved:
        return tuple((kind, stock.id, stock.swarm.save()) for kind, stock in self._stocks.items())

    def load(self, saved: Saved) -> None:
        self._stocks, self.all = {}, []
        for kind, number, state in saved:
            self._add(kind, number).load(state)

    def __getstate__(self) -> dict[str, Any]:
        return {"saved": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.load(state["saved"])

    def _add(self, kind: Kind, number: int) -> native.Swarm:
        pattern, radius = None, 1.0
        if isinstance(kind.pattern, Art):
            pattern, radius = sites_on(artwork_of(kind.pattern), "area"), max(kind.pattern.size) / 2
        elif kind.pattern:
            pattern = sphere_sites()
        ranges = kind.speed, kind.lifetime, kind.size, kind.spin
        swarm = native.Swarm(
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
            trails=[(self._stocks[child].swarm, rate) for child, rate in kind.trail],
            bursts=[(self._stocks[child].swarm, count) for child, count in kind.burst],
        )
        self._stocks[kind] = _Stock(number, swarm)
        self.all.append(swarm)
        return swarm


def _layer(kind: Kind, stock: _Stock, step: float, lag: float, threads: int) -> ParticleLayer:
    count = len(stock.swarm)
    serials, positions = np.empty(count, np.uint32), np.empty((count, 2), np.float32)
    sizes, colors = np.empty(count, np.float32), np.empty((count, 4), np.uint8)
    tails = np.empty((count, 2), np.float32) if kind.streak else None
    angles = np.empty(count, np.float32) if kind.art else None
    arrays = serials, positions, sizes, colors, tails, angles
    stock.swarm.portray(step, lag, threads, *arrays)
    for array in arrays:
        if array is not None:
            array.flags.writeable = False
    return ParticleLayer(stock.id, kind.look, kind.glow, artwork_of(kind.art) if kind.art else None, *arrays)
