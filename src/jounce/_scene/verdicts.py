"""Which of a rehearsal's callbacks a page can replay, and the notices about those that it cannot."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jounce._base.notice import notice
from jounce._simulation.events import TIMER, ListenerEntity
from jounce._simulation.fields import ForceEntity
from jounce._simulation.particles.source import Source
from jounce._simulation.simulation import Take
from jounce._simulation.system import Entity
from jounce._simulation.tweens import TweenEntity

INPUTS = ("click", "pointer", "key", "text")
_REMEDY = "Use jounce.actions for what must run there."


class Verdict(NamedTuple):
    is_fragile: bool = False  # It is replayed only until a visitor plays.
    period: int = 0  # The steps after which it is replayed again.
    fault: str = ""


class Ending(NamedTuple):
    """Of a rehearsal."""

    step: int
    seconds: float  # Since it began.
    is_early: bool  # A callback used something that had been removed, while a restart was passed over.


class Judge:
    def __init__(self, takes: Iterable[Take], steered: set[int], ending: Ending) -> None:
        """`steered` has the ids of what a visitor can move or remove, though it is not dynamic."""
        self._steered, self._ending, self._span = steered, ending, f"{ending.seconds:g} s"
        # What is removed in a way that a visitor could prevent.
        self._silenced = {
            each
            for take in takes
            if self._depends_on_bodies(take.owner, [take]) or take.owner.id in steered
            for each in take.removed - {take.owner}
        }

    def verdict(self, owner: Entity, takes: Sequence[Take]) -> Verdict:
        """Whether what a function did is sound to replay."""
        event, span = _event_of(owner), self._span
        longer = _REMEDY if self._ending.is_early else "Give a longer duration."
        if event in INPUTS:
            return Verdict(fault=f"answers {event!r} in Python, so it cannot run in a page. {_REMEDY}")
        if any(take.has_restored for take in takes):
            return Verdict(fault="restores a snapshot, which a page leaves out. Use actions.restart there.")
        if self._depends_on_bodies(owner, takes):
            replay = f"A page replays its first {span}, but only until a visitor plays."
            remedy = "No action can answer a break." if event == "break" else _REMEDY
            return Verdict(is_fragile=True, fault=f"depends on where bodies are. {replay} {remedy}")
        if owner in self._silenced:
            return Verdict(fault=f"is removed if nobody plays, and in a page even if they do. {_REMEDY}")
        if owner.removed:
            return Verdict()
        if event == TIMER:
            return Verdict(fault=f"is due after the {span} that a page replays. {longer}")
        busy = [take for take in takes if take.edits or take.added]
        if not busy:
            return Verdict(fault=f"changes nothing in the {span} that a page replays, so it is left out.")
        steps = [take.step for take in busy]
        if self._ending.step - steps[-1] > 2 * max((b - a for a, b in itertools.pairwise(steps)), default=0):
            return Verdict()  # It has had its say.
        adds_only_particles = all(isinstance(each, Source) for take in busy for each in take.added)
        if adds_only_particles and all(edit.can_recur for take in busy for edit in take.edits):
            return Verdict(period=len(takes))
        return Verdict(fault=f"goes on after the {span} that a page replays. {longer}")

    def give_notices(self, verdicts: Mapping[Entity, Verdict], entities: Iterable[Entity]) -> None:
        if self._ending.is_early:
            notice(
                f"The rehearsal for the page ends after {self._span}, since a callback uses something that "
                "is removed before a restart. Let the callback check `removed`."
            )
        faults = {owner: verdict.fault for owner, verdict in verdicts.items() if verdict.fault}
        for each in entities:
            if isinstance(each, ForceEntity):
                faults[each] = "is a Force, so it cannot run in a page. Use the other fields there."
        for words in dict.fromkeys(f"{_name_of(owner)} {fault}" for owner, fault in faults.items()):
            notice(words)

    def _depends_on_bodies(self, owner: Entity, takes: Iterable[Take]) -> bool:
        has_looked = any(take.has_looked or take.read & self._steered for take in takes)
        return has_looked or _event_of(owner) not in ("step", TIMER)


def _event_of(owner: Entity) -> str:
    return owner.event if isinstance(owner, ListenerEntity) else "step"


def _name_of(owner: Entity) -> str:
    function = owner.lure if isinstance(owner, TweenEntity) else getattr(owner, "given", None)
    function = owner.function if isinstance(owner, ForceEntity) else function
    while isinstance(function, functools.partial):
        function = function.func
    if str(getattr(function, "__module__", "")).startswith("jounce.effects."):
        return "An effect"
    name = getattr(function, "__name__", type(function).__name__)
    code = getattr(function, "__code__", None)
    return f"The callback {name}" + (
        f" ({Path(code.co_filename).name}, line {code.co_firstlineno})" if code else ""
    )
