"""Reactions that are data. The core performs them; this holds what they need, and restarts the scene."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from jounce._art.artwork import Artwork
from jounce._base.errors import JounceError
from jounce._core import edits
from jounce._core.deeds import Deed
from jounce._simulation.bodies import Bodies, Look
from jounce._simulation.body import BodyEntity
from jounce._simulation.simulation import Saved, Simulation
from jounce._simulation.system import Entity, System

NO_OCCASION = edits.occasion(None, 0, -1)


class Call(NamedTuple):
    """What an act is asked for its deeds with."""

    simulation: Simulation
    maker: int  # Its number in this scene.
    memo: dict[Any, Any]  # Its own, in this scene.
    is_for_page: bool = False  # The deeds must then be ready for any occasion.
    point: tuple[float, float] | None = None
    body: BodyEntity | None = None
    text: str = ""
    named: set[int] | None = None  # For a page: it is given the ids of what the act names.

    def bodies(self, ids: Iterable[int]) -> list[BodyEntity]:
        """Those that are still there. Unlike a query, this is no look at where they are."""
        members = self.simulation[Bodies].members
        return [members[id_] for id_ in ids if id_ in members]


@dataclass(eq=False)
class Act:
    name: str
    deeds: Callable[[Call], list[Deed]]
    restarts: bool = False
    needs_text: bool = False
    # Only if it names no body, and so takes that of its event: the deeds for those that it is given.
    deeds_for: Callable[[list[Any], Call], list[Deed]] | None = None


@dataclass
class _Maker:
    number: int  # It seeds random numbers, and marks the bodies that count towards a limit.
    rewinds: bool  # A callback brought it, so snapshots decide if it is there.
    memo: dict[Any, Any] = field(default_factory=dict)


class Actions(System[Entity]):
    """It has no members."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.words: dict[str, int] = {}  # The core's number for each key and typed character.
        self.cracks: dict[tuple[Look, int], list[Artwork]] = {}  # Into about so many fragments.
        self._makers: WeakKeyDictionary[Act, _Maker] = WeakKeyDictionary()
        self._next_number = 0
        self._wants_start = False
        self._start: Saved | None = None

    def call_of(self, act: Act) -> Call:
        if act.restarts and not self._wants_start:
            if self.simulation.is_in_callback:
                raise JounceError(
                    "A callback cannot add a scene's first restart, since the start has not been kept. Give "
                    "actions.restart to Scene.on or Scene.at beforehand, or use Scene.snapshot and restore."
                )
            self._wants_start = True
            self.simulation.use(self)
        if (maker := self._makers.get(act)) is None:
            maker = self._makers[act] = _Maker(self._next_number, self.simulation.is_in_callback)
            self._next_number += 1
        return Call(self.simulation, maker.number, maker.memo)

    def number_of(self, word: str | None) -> int:
        return self.words.setdefault(word, len(self.words)) if word else -1

    def before_step(self) -> None:
        if self._wants_start and not self._start and self.simulation.takes is None:
            self._start = self.simulation.save()

    def after_step(self) -> None:
        # A rehearsal goes on, since a visitor may put the restart off.
        if self._start and self.simulation.engine.is_restart_due() and self.simulation.takes is None:
            self.simulation.load(self._start)

    def save(self) -> Any:
        return dict(self._makers), self._next_number

    def load(self, saved: Any) -> None:
        makers, next_number = saved
        lasting = {act: maker for act, maker in self._makers.items() if not maker.rewinds}
        self._makers = WeakKeyDictionary(makers | lasting)
        self._next_number = max([next_number, *(maker.number + 1 for maker in lasting.values())])

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_makers": dict(self._makers)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _makers=WeakKeyDictionary(state["_makers"]))
