"""Reactions that are data. The core performs them; this holds what they need, and restarts the scene."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jounce._art.artwork import Artwork
from jounce._core import deeds, edits
from jounce._simulation.bodies import Look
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


@dataclass(eq=False)
class Act:
    name: str
    deeds: Callable[[Call], list[deeds.Deed]]
    restarts: bool = False


@dataclass
class _Maker:
    number: int
    memo: dict[Any, Any] = field(default_factory=dict)


class Actions(System[Entity]):
    """It has no members, and snapshots leave it as it is."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.words: dict[str, int] = {}  # The core's number for each key and typed character.
        self.cracks: dict[tuple[Look, int], list[Artwork]] = {}  # Into about so many fragments.
        self._makers: dict[Act, _Maker] = {}
        self._wants_start = False
        self._start: Saved | None = None

    def call_of(self, act: Act) -> Call:
        if act.restarts:
            self._wants_start = True
            self.simulation.use(self)
        maker = self._makers.setdefault(act, _Maker(len(self._makers)))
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
