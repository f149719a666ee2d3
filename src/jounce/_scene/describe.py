"""A scene as a page needs it. Python cannot run there, so what its callbacks do is rehearsed and kept."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jounce._art.art import artwork_of
from jounce._base import checks
from jounce._base.errors import RemovedError
from jounce._base.notice import notice
from jounce._base.vec2 import Vec2
from jounce._core import deeds, edits, engine, liquid, soft
from jounce._frames.sampler import MAX_DURATION, REST_CAP
from jounce._frames.still import Still
from jounce._scene.front import Front, inside_of
from jounce._scene.verdicts import INPUTS, Ending, Judge, Verdict
from jounce._simulation.actions import NO_OCCASION, Act, Actions
from jounce._simulation.bodies import Bodies, Look
from jounce._simulation.events import TIMER, Events, ListenerEntity
from jounce._simulation.fields import Fields
from jounce._simulation.joints import Joints
from jounce._simulation.particles.system import Emitters
from jounce._simulation.simulation import Simulation, Take
from jounce._simulation.sounds import Knock, Sounds
from jounce._simulation.system import Entity
from jounce._simulation.tweens import TweenEntity, Tweens
from jounce._simulation.walls import Enclosure

__all__ = ["Description", "Look", "describe"]

_STILLS_SPAN, _STILLS_APART = 8, 0.25  # In seconds.


class Description(NamedTuple):
    data: bytes  # For the engine.
    looks: list[Look]  # All that a body or a particle can ever wear.
    words: list[str]  # The keys and characters that the engine knows, by their numbers.
    events: frozenset[str]  # Which of "click", "pointer", "key" and "text" it reacts to.
    keys: frozenset[str]  # Those that it reacts to, with "" for any.
    stills: list[Still]  # Of its first seconds, untouched.
    is_directed: bool  # Most bodies start with tweens, so it is on its way to some picture.
    widest: float  # Of the bodies that are loose between walls at the start.
    foretold: tuple[Knock, ...]  # Impacts that no collision causes.
    has_liquid: bool  # At any time. It then needs the full engine.
    has_jelly: bool  # Likewise.
    may_enlarge: bool  # It has tweens or callbacks, which may zoom or scale after its first seconds.


def describe(scene: Front[Simulation], duration: float | None) -> Description:
    """Callbacks are run for `duration` seconds. The scene is then put back as it was."""
    simulation = inside_of(scene)
    seconds = None if duration is None else checks.positive("duration", duration, high=MAX_DURATION)
    with simulation.lock:
        saved, bodies = simulation.save(), simulation[Bodies]
        # Were these left to grow, the next page would carry this one's artwork, names and links.
        wardrobe = bodies.looks.copy(), bodies.breakable.copy(), bodies.shards.copy()
        simulation.takes = []
        try:
            for body in bodies.members.values():
                bodies.refine(body)
                bodies.dress(body)
            return _Rehearsal(simulation, simulation.takes, seconds).description()
        finally:
            simulation.takes = None
            bodies.looks, bodies.breakable, bodies.shards = wardrobe
            simulation.load(saved)


class _Rehearsal:
    def __init__(self, simulation: Simulation, takes: list[Take], seconds: float | None) -> None:
        self._simulation, self._events = simulation, simulation[Events]
        self._start = simulation.engine.copy()
        present = [*simulation[Fields].forces, *simulation[Tweens].members.values()]
        self._opening = list(self._events.members.values())
        self._is_directed, self._widest = _is_directed(simulation), _widest_loose(simulation)
        self._stills, self._ending = self._run(seconds)
        self._takes = takes
        self._listeners = self._opening + [each for take in takes for each in _listeners_in(take.added)]
        self._entities = [*present, *(each for take in takes for each in take.added)]
        # The ids of what a visitor can move, though it is not dynamic.
        self._steered = {
            each.body.id for each in self._entities if isinstance(each, TweenEntity) and each.follows_body
        }
        self._deeds: dict[Act, list[deeds.Deed]] = {}

    def description(self) -> Description:
        simulation = self._simulation
        acts = dict.fromkeys(each.given for each in self._listeners if isinstance(each.given, Act))
        answers = {each.given for each in self._listeners if not _is_python(each) and each.event != TIMER}
        for act in [*acts, *acts]:  # Twice, since one may break what a later one adds.
            call, named = simulation[Actions].call_of(act), self._steered if act in answers else None
            self._deeds[act] = act.deeds(call._replace(is_for_page=True, named=named))
        reactions, cues = self._reactions(self._opening), self._cues()
        catalogue = simulation[Emitters].catalogue
        particle_looks = [-1] * (catalogue.last_number + 1)
        for number, kind in catalogue.kinds.items():
            if kind.art:
                particle_looks[number] = simulation[Bodies].number_of(Look(artwork_of(kind.art)))
        inputs = [each for each in self._listeners if isinstance(each.given, Act) and each.event in INPUTS]
        return Description(
            engine.write_script(
                self._start, reactions, cues, sorted(each.id for each in self._listeners), particle_looks
            ),
            list(simulation[Bodies].looks),
            list(simulation[Actions].words),
            frozenset(each.event for each in inputs),
            frozenset(each.only or "" for each in inputs if each.event == "key"),
            self._stills,
            self._is_directed,
            self._widest,
            simulation[Sounds].foretold,
            liquid.is_used(simulation.engine),
            soft.is_used(simulation.engine) or any(look.mesh for look in simulation[Bodies].looks),
            any(isinstance(each, TweenEntity) for each in self._entities)
            or any(map(_is_python, self._listeners)),
        )

    def _run(self, seconds: float | None) -> tuple[list[Still], Ending]:
        simulation, rate, first_step = self._simulation, self._simulation.step_rate, self._simulation.steps
        if seconds is None:
            timers = [
                each.due[0] - first_step for each in self._opening if each.event == TIMER and _is_python(each)
            ]
            seconds = min(max([REST_CAP, *(steps / rate for steps in timers)]), MAX_DURATION)
        stills, hints, is_early = [simulation.draw()], {simulation.hint}, False
        for count in range(1, math.ceil(seconds * rate) + 1):
            try:
                simulation.step()
            except RemovedError:
                # A rehearsal passes over restarts, for which a callback need not be ready.
                if not (is_early := simulation.engine.is_restart_due()):
                    raise
                break
            hints.add(simulation.hint)
            if count <= _STILLS_SPAN * rate and count % math.ceil(_STILLS_APART * rate) == 0:
                stills.append(simulation.draw())
            if not self._has_callbacks() and (count >= _STILLS_SPAN * rate or simulation.is_at_rest()):
                break
        if len(hints) > 1:
            notice("A callback changes scene.hint, but a page keeps the one that it starts with.")
        return stills, Ending(simulation.steps, (simulation.steps - first_step) / rate, is_early)

    def _has_callbacks(self) -> bool:
        return any(
            _is_python(each) and each.event not in INPUTS for each in self._events.members.values()
        ) or any(tween.lure is not None for tween in self._simulation[Tweens].members.values())

    def _reactions(self, listeners: Iterable[ListenerEntity]) -> list[engine.Reaction]:
        return [
            engine.reaction(
                each.id,
                engine.Trigger[each.event],
                each.body.id if each.body else 0,
                self._simulation[Actions].number_of(each.only),
                self._deeds[each.given],
            )
            for each in listeners
            if isinstance(each.given, Act) and each.event != TIMER
        ]

    def _cues(self) -> list[engine.Cue]:
        by_owner: dict[Entity, list[Take]] = {each: [] for each in self._listeners if _is_python(each)}
        for take in self._takes:
            if _is_python(take.owner):
                by_owner.setdefault(take.owner, []).append(take)
        judge = Judge(self._takes, self._steered, self._ending)
        verdicts = {owner: judge.verdict(owner, takes) for owner, takes in by_owner.items()}
        judge.give_notices(verdicts, self._entities)
        # A removal that is replayed only until a visitor plays would save a timer at their first touch.
        fragile = (take for owner, takes in by_owner.items() if verdicts[owner].is_fragile for take in takes)
        lost = {each for take in fragile for each in take.removed}
        cues, reacted = [], Counter[int]()
        reactions = Counter(take.step for take in self._takes if _is_reaction(take.owner))
        for take in self._with_unplayed(lost):
            owner = take.owner
            if isinstance(owner, ListenerEntity) and isinstance(owner.given, Act):
                if owner.event == TIMER:
                    performance = edits.perform(self._deeds[owner.given], NO_OCCASION)
                    cues.append(self._cue(take, [performance], Verdict(), take.first_id - 1, -1))
                else:
                    reacted[take.step] += 1
            elif take.edits or take.added:
                after = reacted[take.step] if reacted[take.step] < reactions[take.step] else -1
                cues.append(self._cue(take, take.edits, verdicts[owner], take.last_id, after))
        return cues

    def _with_unplayed(self, lost: set[Entity]) -> list[Take]:
        """Timers with actions need no rehearsal. Some are yet to come, and a visitor may save others."""
        last_id, done = self._simulation.engine.last_id, lost | {take.owner for take in self._takes}
        by_step: dict[int, list[Take]] = {}
        for take in self._takes:
            by_step.setdefault(take.step, []).append(take)
        for timer in self._listeners:
            if timer.event == TIMER and timer not in done:
                takes = by_step.setdefault(step := timer.due[0], [])
                later = (index for index, take in enumerate(takes) if _is_due_after(take.owner, timer))
                first_id = 1 if timer.removed else last_id + 1
                takes.insert(next(later, len(takes)), Take(timer, step, first_id))
        return [take for takes in by_step.values() for take in takes]

    def _cue(
        self, take: Take, changes: Sequence[engine.Edit], verdict: Verdict, last_id: int, after: int
    ) -> engine.Cue:
        begun = _listeners_in(take.added)
        return engine.cue(
            step=take.step,
            owner=take.owner.id,
            edits=changes,
            reactions=self._reactions(begun),
            begun=[each.id for each in begun],
            last_id=last_id,
            is_fragile=verdict.is_fragile,
            period=verdict.period,
            after=after,
        )


def _is_directed(simulation: Simulation) -> bool:
    tweened = {tween.body for tween in simulation[Tweens].members.values()}
    return 2 * len(tweened) > len(simulation[Bodies].members)


def _widest_loose(simulation: Simulation) -> float:
    jointed = {host for joint in simulation[Joints].members.values() for host in joint.hosts}
    widest = 0.0
    for body in simulation[Bodies].members.values() if simulation[Enclosure].members else ():
        if body.is_dynamic and body.settings.solid and not body.settings.sensor and body not in jointed:
            (width, height), turn = Bodies.look_of(body).art.size, Vec2.from_polar(1, body.angle)
            widest = max(widest, (width * abs(turn.x) + height * abs(turn.y)) * (body.settings.scale or 1))
    return widest


def _is_python(owner: Entity) -> bool:
    return not (isinstance(owner, ListenerEntity) and isinstance(owner.given, Act))


def _is_reaction(owner: Entity) -> bool:
    return isinstance(owner, ListenerEntity) and isinstance(owner.given, Act) and owner.event != TIMER


def _is_due_after(other: Entity, timer: ListenerEntity) -> bool:
    if not isinstance(other, ListenerEntity) or other.event != TIMER:
        return False
    return (other.due, other.id) > (timer.due, timer.id)


def _listeners_in(entities: Iterable[Entity]) -> list[ListenerEntity]:
    return [each for each in entities if isinstance(each, ListenerEntity)]
