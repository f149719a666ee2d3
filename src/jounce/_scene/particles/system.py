"""A scene's particles and emitters."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.notice import notice
from jounce._core import particles as native
from jounce._frames.layers import ParticleLayer
from jounce._scene.particles.emitter import Emitter, Source
from jounce._scene.particles.particle import fingerprint
from jounce._scene.particles.swarms import Saved, Swarms

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

DEFAULT_LIMIT = 1_000_000
MAX_LIMIT = 100_000_000
_RELEASE_STEPS = 30  # How often kinds that are no longer used are dropped.


class _State(NamedTuple):
    swarms: Saved
    sources: tuple[tuple[Emitter, Source], ...]
    limit: int
    added: tuple[float, Counter[int]]


class Particles:
    """The live particles of a scene, as `scene.particles`. Its length is their number."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._swarms = Swarms()
        self._sources: dict[Emitter, Source] = {}
        self._limit = DEFAULT_LIMIT
        self._warned = False
        self._added: tuple[float, Counter[int]] = (0, Counter())  # The emitters that were added at one time.

    def __len__(self) -> int:
        with self._scene._lock:
            return sum(map(len, self._swarms.all))

    @property
    def positions(self) -> NDArray[np.float64]:
        """Where each one is, as a new (n, 2) array. The order may change whenever one is born or dies."""
        with self._scene._lock:
            return native.gather(self._swarms.all, velocities=False)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each, in the same order."""
        with self._scene._lock:
            return native.gather(self._swarms.all, velocities=True)

    @property
    def emitters(self) -> tuple[Emitter, ...]:
        """The emitters, and the bursts that have yet to go off."""
        with self._scene._lock:
            return tuple(emitter for emitter in self._sources if not emitter.removed)

    @property
    def limit(self) -> int:
        """The most that may be alive, at first 1,000,000. Births past it are dropped, with one warning."""
        return self._limit

    @limit.setter
    def limit(self, limit: int) -> None:
        self._limit = checks.integer("limit", limit, high=MAX_LIMIT)

    def clear(self) -> None:
        """Remove every live particle, without its burst. Emitters carry on."""
        with self._scene._lock:
            self._swarms = Swarms()

    def __repr__(self) -> str:
        return f"<Particles: {len(self)} live, {len(self.emitters)} emitters>"

    def _add(self, source: Source) -> Emitter:
        """Its random numbers come from what it is and when it was added, so no other emitter affects them."""
        scene = self._scene
        if self._added[0] != scene.time:
            self._added = (scene.time, Counter())
        source.pose = source.current_pose()
        shape = source.line, source.art, source.start_on, source.spread
        likeness = fingerprint(source.particle, source.pose, shape, source.start, source.rate, source.count)
        source.key = fingerprint(scene.seed, scene.time, likeness, self._added[1][likeness])
        self._added[1][likeness] += 1
        emitter = Emitter._make(scene)
        self._sources[emitter] = source
        if not self._run(emitter, source, 0):
            self._warn()
        return emitter

    @property
    def _active(self) -> bool:
        return bool(self._sources or self._swarms.all)

    @property
    def _at_rest(self) -> bool:
        return len(self) == 0 and not any(source.rate or source.count for source in self._sources.values())

    def _step(self) -> None:
        scene = self._scene
        had_room = native.step(scene._world, self._swarms.all, self._limit)
        for emitter, source in list(self._sources.items()):
            had_room &= self._run(emitter, source, 1 / scene.step_rate)
        if round(scene.time * scene.step_rate) % _RELEASE_STEPS == 0:
            self._swarms.release(source.particle for source in self._sources.values())
        if not had_room:
            self._warn()

    def _batches(self, lag: float) -> tuple[ParticleLayer, ...]:
        return self._swarms.batches(1 / self._scene.step_rate, lag, self._scene._threads)

    def _save(self) -> _State:
        sources = tuple((emitter, source.copy()) for emitter, source in self._sources.items())
        return _State(self._swarms.save(), sources, self._limit, (self._added[0], self._added[1].copy()))

    def _load(self, state: _State) -> None:
        self._swarms.load(state.swarms)
        self._sources = {emitter: source.copy() for emitter, source in state.sources}
        self._limit, self._added = state.limit, (state.added[0], state.added[1].copy())

    def _run(self, emitter: Emitter, source: Source, seconds: float) -> bool:
        """Give off what was due in the last `seconds`, and say whether there was room for it."""
        scene = self._scene
        emission = None if emitter.removed else source.advance(scene.time, seconds, 1 / scene.step_rate)
        if source.is_over(scene.time):
            del self._sources[emitter]
        if emission is None:
            return True
        swarm = self._swarms.of(source.particle, scene._new_id)
        return native.emit(scene._world, self._swarms.all, self._limit, swarm, emission)

    def _warn(self) -> None:
        if not self._warned:
            self._warned = True
            notice(
                f"The scene has reached its limit of {self._limit:,} particles, so new ones are dropped. "
                "Make fewer, or raise scene.particles.limit."
            )
