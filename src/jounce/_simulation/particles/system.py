"""The system of particles and their sources."""

from __future__ import annotations

from collections import Counter
from typing import Any

from jounce._base.notice import notice
from jounce._core import edits
from jounce._simulation.bodies import Bodies
from jounce._simulation.layers import Hits
from jounce._simulation.particles.catalogue import Catalogue
from jounce._simulation.particles.kind import fingerprint
from jounce._simulation.particles.source import Source
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Canvas, Depth, System

_FORGET_STEPS = 30  # How often kinds that are no longer used are forgotten. The core drops them as often.


class Emitters(System[Source]):
    hides_ids = True

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.catalogue = Catalogue(self._mask_of)
        self._warned = False
        self._added: tuple[float, Counter[int]] = (0, Counter())  # The sources that were added at one time.

    @property
    def count(self) -> int:
        return sum(map(len, self.simulation.engine.swarms))

    def add(self, entity: Source, id_: int = 0) -> None:
        """Its random numbers come from what it is and when it was added, so no other source affects them."""
        source, time = entity, self.simulation.time
        if self._added[0] != time:
            self._added = (time, Counter())
        shape = source.offset, source.angle, source.line, source.art, source.start_on, source.spread
        likeness = fingerprint(source.kind, shape, source.delay, source.rate, source.count)
        key = fingerprint(self.simulation.seed, time, likeness, self._added[1][likeness])
        record = source.for_core(self.catalogue.traits_of(source.kind), key)
        self._added[1][likeness] += 1
        super().add(source, id_)
        self.simulation.edit(edits.add_emitter(source.id, record))
        self._warn()

    def after_step(self) -> None:
        simulation, kinds = self.simulation, self.catalogue.kinds
        if simulation.steps % _FORGET_STEPS == 0 and simulation.takes is None:
            self.catalogue.keep({number: kinds[number] for number in simulation.engine.kinds_in_use()})
        self._warn()

    def draw(self, canvas: Canvas) -> None:
        simulation = self.simulation
        timing = 1 / simulation.step_rate, canvas.lag / simulation.step_rate
        for swarm in filter(len, simulation.engine.swarms if self.catalogue.kinds else ()):
            canvas.layers.append(
                (Depth.PARTICLES, self.catalogue.layer_of(swarm, *timing, simulation.threads))
            )

    def save(self) -> Any:
        return super().save(), self.catalogue.kinds.copy(), self._added[0], self._added[1].copy()

    def load(self, saved: Any) -> None:
        sources, kinds, time, added = saved
        super().load(sources)
        self.catalogue.keep(kinds.copy())
        self._added = time, added.copy()

    def _mask_of(self, hits: Hits) -> int:
        return self.simulation[Bodies].layers.mask_of(hits)

    def _warn(self) -> None:
        if not self._warned and self.simulation.engine.has_overflowed:
            self._warned = True
            notice(
                f"The scene has reached its limit of {self.simulation.engine.particle_limit:,} particles, "
                "so new ones are dropped. Make fewer, or raise scene.particles.limit."
            )
