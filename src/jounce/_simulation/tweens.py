"""Hand-made motion. The core plays it, and is told in each step where the targets are that it cannot see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core import edits
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity
from jounce._simulation.simulation import Simulation
from jounce._simulation.system import Entity, System


class Placed(Protocol):
    """A body, a pointer or anything else with a position."""

    @property
    def position(self) -> Vec2: ...


Target: TypeAlias = "Placed | Pair | Callable[[Any], Pair | None]"


@dataclass(eq=False)
class TweenEntity(Entity):
    body: BodyEntity
    can_grow: bool = True  # It does not follow, hold or repeat for ever.
    lure: Placed | Callable[[Any], Pair | None] | None = None  # A target that only Python can read.
    follows_body: bool = False

    @property
    def hosts(self) -> tuple[Entity]:
        return (self.body,)

    def stop(self) -> None:
        if not self.removed:
            self.simulation.edit(edits.stop(self.body.id, self.id))

    def aim(self, scene: Any) -> None:
        if getattr(self.lure, "removed", False):
            self.stop()
            return
        try:
            found = self.lure(scene) if callable(self.lure) else getattr(self.lure, "position", None)
            point = None if found is None else checks.pair("the target", found)
        except Exception:
            self.stop()  # A user's function that fails would otherwise block every later step.
            raise
        self.simulation.edit(edits.lure(self.body.id, self.id, point))

    def leave(self) -> None:
        """The core has ended it, or will with its body."""


class Tweens(System[TweenEntity]):
    hides_ids = True

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._has_lures = False

    def add(self, entity: TweenEntity, id_: int = 0) -> None:
        entity.body.require()
        super().add(entity, id_)
        self._has_lures |= entity.lure is not None
        self.simulation[Bodies].may_change_mass = True

    def before_step(self) -> None:
        for tween in list(self.members.values()) if self._has_lures else ():
            if tween.lure is not None and not tween.removed:
                self.simulation.call(tween, tween.aim, self.simulation.front)

    def is_at_rest(self) -> bool:
        self.before_step()  # So that the core knows whether they have arrived.
        return True
