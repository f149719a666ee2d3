"""The impacts of bodies that have a sound. It only listens, so it changes nothing of the motion."""

from __future__ import annotations

import bisect
import copy
import heapq
import math
from collections.abc import Iterator
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import artwork_of
from jounce._art.artwork import Artwork
from jounce._base.vec2 import Vec2
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity
from jounce._simulation.events import Events
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Entity, System
from jounce._sound.choice import Sound, read_sound
from jounce._sound.design import RULES
from jounce._sound.impacts import TIME, Blow, Gate, Heard, Impact

_KEPT = 12  # Seconds of impacts. Frames are at most 10 s apart, and a step takes at most 1 s.
_MOST_KNOCKS = 12  # Of a step's, only the fastest are weighed. A heap has hundreds.
_LEAST_KICK = 0.05  # Of the speed of a blow. A smaller change of velocity does not tell its moment.
_EARLIEST = 1e-3  # Of a step. Its very start belongs to the last frame, which has been heard.

# The command's --sound, for the dynamic bodies that a scene gets, also while it plays.
imposed_sound: ContextVar[str | None] = ContextVar("imposed_sound", default=None)


class Knock(NamedTuple):
    """Two bodies meet. Either may be a wall, or 0 for none."""

    time: float | None  # None if it has to be worked out.
    a: int
    b: int
    point: Vec2
    speed: float


def size_of(art: Artwork) -> float:
    """The side of a square as large as its bounds."""
    return math.sqrt(art.size.x * art.size.y)


class Sounds(System[Entity]):
    """It has no members, and is not stepped until a sound has been chosen."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.foretold: tuple[Knock, ...] = ()  # In order of time.
        self.imposed = imposed_sound.get()
        self._is_on = False
        self._gate = Gate()
        # Snapshots leave these two alone, so that a listener hears each impact once, across any rewinding.
        self._steps = 0
        self._impacts: tuple[Impact, ...] = ()
        self._before: tuple[NDArray[np.int32], NDArray[np.void]] | None = None  # Slots, and their states.

    def choose(self, name: str, value: Any) -> Sound | None:
        """Check a user's `sound`, and listen from now on if it is one."""
        sound = read_sound(name, value)
        if sound and not self._is_on:
            self._is_on = True
            self.simulation.use(self)
            self.simulation[Events].keep_collisions()
        return sound

    def foretell(self, time: float, body: BodyEntity, point: Vec2, speed: float) -> None:
        """At this time of the scene, the body is to sound as if it hit a wall at `point`, at `speed` px/s.

        Nothing is heard if it has no sound by then, or has been removed.
        """
        self._forget_foretold()
        at = bisect.bisect(self.foretold, time, key=TIME)
        self.foretold = (*self.foretold[:at], Knock(time, body.id, 0, point, speed), *self.foretold[at:])

    def heard(self, time: float) -> Heard | None:
        """For the frame at this time, which is within the last step."""
        return Heard(self._clock(time), self._impacts) if self._is_on else None

    def before_step(self) -> None:
        bodies = self.simulation[Bodies]
        self._before = bodies.slots, bodies.read(bodies.slots)

    def take_reports(self) -> None:
        self._steps += 1

    def after_step(self) -> None:
        heard = [(impact, knock) for knock in self._knocks() for impact in self._impacts_of(knock)]
        loudest = heapq.nlargest(RULES.most_in_step, heard, key=lambda each: each[0].gain)
        if passed := self._gate.admit(impact._replace(time=self._moment(knock)) for impact, knock in loudest):
            first = bisect.bisect(self._impacts, self._clock(self.simulation.time) - _KEPT, key=TIME)
            self._impacts = (*self._impacts[first:], *(x._replace(time=self._clock(x.time)) for x in passed))
        self._before = None
        self._forget_foretold()

    def save(self) -> Any:
        return self.foretold, copy.copy(self._gate) if self._is_on else None

    def load(self, saved: Any) -> None:
        self.foretold, self._gate = saved[0], copy.copy(saved[1]) or Gate()

    def _clock(self, time: float) -> float:
        return time + (self._steps - self.simulation.steps) / self.simulation.step_rate

    def _foretold_by(self, step: int) -> int:
        return bisect.bisect(self.foretold, step / self.simulation.step_rate, key=TIME)

    def _forget_foretold(self) -> None:
        if self.simulation.takes is None:  # A page needs all those of its rehearsal.
            self.foretold = self.foretold[self._foretold_by(self.simulation.steps) :]

    def _knocks(self) -> Iterator[Knock]:
        """Those of the last step that are hard enough."""
        simulation = self.simulation
        _, zoom = simulation.engine.view(simulation.time)
        slowest = max(RULES.slowest, RULES.faintest * (simulation.size.length / zoom))
        members = simulation[Bodies].members
        audible = [
            event
            for event in simulation[Events].take_collisions()
            if event.speed >= slowest
            and (((a := members.get(event.a)) and a.sound) or ((b := members.get(event.b)) and b.sound))
        ]
        for event in heapq.nlargest(_MOST_KNOCKS, audible, key=attrgetter("speed")):
            yield Knock(None, event.a, event.b, Vec2(*event.point), event.speed)
        due = self.foretold[self._foretold_by(simulation.steps - 1) : self._foretold_by(simulation.steps)]
        yield from (knock for knock in due if knock.speed >= slowest)

    def _bodies_in(self, knock: Knock) -> list[BodyEntity]:
        members = self.simulation[Bodies].members
        return [members[id_] for id_ in (knock.a, knock.b) if id_ in members]

    def _impacts_of(self, knock: Knock) -> Iterator[Impact]:
        """With no time yet, since that is worth finding only for the loudest."""
        bodies = self._bodies_in(knock)
        (x, y), zoom = self.simulation.engine.view(self.simulation.time)
        (width, height), diagonal = self.simulation.size, self.simulation.size.length / zoom
        place = Vec2((knock.point.x - x) * 2 * zoom / width, (knock.point.y - y) * 2 * zoom / height)
        sizes = [size_of(artwork_of(body.art)) * body.settings.scale / diagonal for body in bodies]
        for body, size in zip(bodies, sizes, strict=True):
            if body.sound:
                yield Blow(knock.speed / diagonal, size, min(sizes), place).impact(0, body.id, body.sound)

    def _moment(self, knock: Knock) -> float:
        """The core tells only the step. But the later a body is kicked in it, the less its path is bent."""
        step = 1 / self.simulation.step_rate
        since = step / 2
        if knock.time is not None:
            since = self.simulation.time - knock.time
        elif swerves := list(self._swerves(knock, step)):
            kick, bend = max(swerves, key=lambda swerve: swerve[0].length)
            if kick.length > _LEAST_KICK * knock.speed:
                since = bend.dot(kick) / kick.dot(kick)
        return self.simulation.time - min(max(since, 0), (1 - _EARLIEST) * step)

    def _swerves(self, knock: Knock, step: float) -> Iterator[tuple[Vec2, Vec2]]:
        """By how much each body's velocity and place differ from those of free flight."""
        if self._before is None:
            return
        slots, states = self._before
        for body in self._bodies_in(knock):
            for state in states[slots == body.slot] if body.is_dynamic else ():
                fall = self.simulation.gravity * (body.settings.gravity_scale * step)
                velocity, center = Vec2(*state["velocity"].tolist()), Vec2(*state["center_of_mass"].tolist())
                yield (
                    body.velocity - velocity - fall,
                    body.center_of_mass - center - (velocity + fall / 2) * step,
                )
