"""Sources of particles, and the live ones."""

from __future__ import annotations

from functools import partial

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import Art
from jounce._base import checks
from jounce._base.errors import RemovedError
from jounce._base.vec2 import Pair
from jounce._core import edits
from jounce._core import particles as native
from jounce._scene.body import Body
from jounce._scene.front import Front, Handle, Setting, inside_of
from jounce._scene.particle import Particle
from jounce._simulation.particles.sites import StartOn
from jounce._simulation.particles.source import Source
from jounce._simulation.particles.system import Emitters
from jounce._simulation.simulation import Simulation

MAX_LIMIT = 100_000_000
_FAN = 30  # Degrees: the spread of a source that is given only an angle.

_check_spread = partial(checks.number, low=0, high=360)


class Emitter(Handle[Source]):
    """A source of particles, from `Scene.add_emitter` or `Scene.add_burst`.

    It is removed when its duration is over, when its burst has gone off, or with its body. Its particles live
    out their lives.
    """

    position = Setting(checks.pair)
    """Where it is. When it is moved, the next step's particles are spread along the way."""
    angle = Setting(checks.number, "direction")
    """The direction in which particles leave. When it is changed, it swings there over the next step."""
    spread = Setting(_check_spread)
    """The full width of the fan of directions, from 0 to 360."""
    rate = Setting(partial(checks.number, low=0))
    """Particles a second. 0 pauses it."""

    def __init__(self) -> None:
        raise TypeError("Make an emitter with scene.add_emitter or scene.add_burst.")

    def __repr__(self) -> str:
        return "<Emitter, removed>" if self.removed else "<Emitter at ({:g}, {:g})>".format(*self.position)


class Particles(Front[Emitters]):
    """The live particles of a scene, as `scene.particles`. Its length is their number."""

    def __init__(self, scene: Front[Simulation]) -> None:
        super().__init__(inside_of(scene)[Emitters])

    def __len__(self) -> int:
        with self._inside.simulation.lock:
            self._inside.simulation.note_look()
            return self._inside.count

    @property
    def positions(self) -> NDArray[np.float64]:
        """Where each one is, as a new (n, 2) array. The order may change whenever one is born or dies."""
        return self._gather(velocities=False)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each, in the same order."""
        return self._gather(velocities=True)

    @property
    def emitters(self) -> tuple[Emitter, ...]:
        """The emitters, and the bursts that have yet to go off."""
        with self._inside.simulation.lock:
            return tuple(source.front for source in self._inside.members.values())

    @property
    def limit(self) -> int:
        """The most that may be alive, at first 1,000,000. Births past it are dropped, with one warning."""
        return self._inside.simulation.engine.particle_limit

    @limit.setter
    def limit(self, limit: int) -> None:
        with self._inside.simulation.lock:
            self._inside.simulation.edit(
                edits.limit_particles(checks.integer("limit", limit, high=MAX_LIMIT))
            )

    def clear(self) -> None:
        """Remove every live particle, without its burst. Emitters carry on."""
        with self._inside.simulation.lock:
            self._inside.simulation.edit(edits.clear_particles())

    def __repr__(self) -> str:
        return f"<Particles: {len(self)} live, {len(self.emitters)} emitters>"

    def _gather(self, *, velocities: bool) -> NDArray[np.float64]:
        with self._inside.simulation.lock:
            self._inside.simulation.note_look()
            return native.gather(self._inside.simulation.engine.swarms, velocities=velocities)


def read_source(
    simulation: Simulation,
    particle: Particle,
    position: Pair | None,
    angle: float | None,
    spread: float | None,
    end: Pair | None,
    art: Art | None,
    start_on: StartOn,
    body: Body | None,
    delay: float,
) -> Source:
    turn, point, tint = 0.0, simulation.size / 2, tuple[float, ...]()
    if body is not None:
        if checks.instance("body", body, Body).removed:
            raise RemovedError("The body was removed, so it cannot give off particles.")
        if inside_of(body).simulation is not simulation:
            raise ValueError("The body belongs to another scene")
        turn, point = body.angle, body.position
        if art is body.art or art is body.picture:
            tint = tuple(inside_of(body).settings.tint)
    if position is not None:
        point = checks.pair("position", position)
    if art is not None and end is not None:
        raise ValueError("Particles start on a line or on art: give only one of end and art")
    if checks.choice("start_on", start_on, ["area", "outline"]) == "outline" and art is None:
        raise ValueError("start_on='outline' needs art; for a body's outline, add art=body.art")
    if spread is None:
        spread = 360 if angle is None else _FAN
    ends = [point, point if end is None else checks.pair("end", end)]
    first, last = map(inside_of(body).to_local, ends) if body else ends
    return Source(
        inside_of(checks.instance("particle", particle, Particle)),
        inside_of(body) if body else None,
        offset=first,
        line=last - first,
        art=None if art is None else checks.instance("art", art, Art),
        start_on=start_on,
        angle=(-90 if angle is None else checks.number("angle", angle)) - turn,
        spread=_check_spread("spread", spread),
        delay=checks.number("delay", delay, low=0),
        tint=tint,
    )
