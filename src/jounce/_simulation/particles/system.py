"""The system of particles and their sources."""

from __future__ import annotations

from collections import Counter
from typing import Any

from jounce._base.notice import notice
from jounce._core import particles as native
from jounce._simulation.particles.kind import fingerprint
from jounce._simulation.particles.source import Source
from jounce._simulation.particles.swarms import Swarms
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Canvas, Depth, System

_DEFAULT_LIMIT = 1_000_000
_RELEASE_STEPS = 30  # How often kinds that are no longer used are dropped.


class Emitters(System[Source]):
    needs_steps = hides_ids = True

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.swarms = Swarms()
        self.limit = _DEFAULT_LIMIT
        self._warned = False
        self._added: tuple[float, Counter[int]] = (0, Counter())  # The sources that were added at one time.

    @property
    def count(self) -> int:
        return sum(map(len, self.swarms.all))

    def add(self, entity: Source) -> None:
        """Its random numbers come from what it is and when it was added, so no other source affects them."""
        source, time = entity, self.simulation.time
        if self._added[0] != time:
            self._added = (time, Counter())
        source.pose = source.current_pose()
        shape = source.line, source.art, source.start_on, source.spread
        likeness = fingerprint(source.kind, source.pose, shape, source.start, source.rate, source.count)
        source.key = fingerprint(self.simulation.seed, time, likeness, self._added[1][likeness])
        self._added[1][likeness] += 1
        super().add(source)
        if not self._run(source, 0):
            self._warn()

    def clear(self) -> None:
        self.swarms = Swarms()

    def after_step(self) -> None:
        if not (self.members or self.swarms.all):
            return
        had_room = native.step(self.simulation.world, self.swarms.all, self.limit)
        for source in list(self.members.values()):
            had_room &= self._run(source, 1 / self.simulation.step_rate)
        if self.simulation.steps % _RELEASE_STEPS == 0:
            self.swarms.release(source.kind for source in self.members.values())
        if not had_room:
            self._warn()

    def is_at_rest(self) -> bool:
        return self.count == 0 and not any(source.rate or source.count for source in self.members.values())

    def draw(self, canvas: Canvas) -> None:
        if self.swarms.all:
            rate = self.simulation.step_rate
            layers = self.swarms.layers(1 / rate, canvas.lag / rate, self.simulation.threads)
            canvas.layers += [(Depth.PARTICLES, layer) for layer in layers]

    def save(self) -> Any:
        return super().save(), self.swarms.save(), self.limit, self._added[0], self._added[1].copy()

    def load(self, saved: Any) -> None:
        sources, swarms, self.limit, time, added = saved
        super().load(sources)
        self.swarms.load(swarms)
        self._added = time, added.copy()

    def _run(self, source: Source, seconds: float) -> bool:
        """Give off what was due in the last `seconds`, and say whether there was room for it."""
        simulation = self.simulation
        emission = source.advance(simulation.time, seconds, 1 / simulation.step_rate)
        if source.is_over(simulation.time):
            source.remove()
        if emission is None:
            return True
        swarm = self.swarms.of(source.kind, simulation.new_id)
        return native.emit(simulation.world, self.swarms.all, self.limit, swarm, emission)

    def _warn(self) -> None:
        if not self._warned:
            self._warned = True
            notice(
                f"The scene has reached its limit of {self.limit:,} particles, so new ones are dropped. "
                "Make fewer, or raise scene.particles.limit."
            )
