"""A source of particles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from jounce._art.art import Art, artwork_of
from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._core import edits
from jounce._core import particles as native
from jounce._simulation.body import BodyEntity
from jounce._simulation.particles.kind import Kind
from jounce._simulation.particles.sites import StartOn, sites_on
from jounce._simulation.system import Entity

_AMBER, _WHITE = Color(255, 170, 60), Color(255, 255, 255)


@dataclass(eq=False)
class Source(Entity):
    """An emitter as it was made. With a body, `offset`, `line` and `angle` are in its axes, at scale 1."""

    kind: Kind
    body: BodyEntity | None
    offset: Vec2
    line: Vec2
    art: Art | None
    start_on: StartOn
    angle: float
    spread: float
    delay: float
    tint: tuple[float, ...] = ()  # Over the colours of the art.
    duration: float = 0
    rate: float = 0
    count: int = 0  # Given off at once, at the start.

    @property
    def hosts(self) -> tuple[Entity, ...]:
        return (self.body,) if self.body else ()

    @property
    def position(self) -> Vec2:
        return Vec2(*self._stance()[0])

    @property
    def direction(self) -> float:
        return self._stance()[1]

    def change(self, name: str, value: Any) -> None:
        self.require()
        if name in ("spread", "rate"):
            setattr(self, name, value)
        changes = (value if each == name else None for each in ("position", "direction", "spread", "rate"))
        self.simulation.edit(edits.steer(self.id, *changes))

    def removal_message(self) -> str:
        return "The emitter has finished or was removed. Add a new one."

    def for_core(self, traits: native.Traits, key: int) -> edits.Source:
        """`key` seeds its random numbers."""
        return edits.source(
            kind=traits,
            body=self.body.id if self.body else 0,
            offset=self.offset,
            line=self.line,
            sites=sites_on(artwork_of(self.art), self.start_on, self.count, self.tint) if self.art else None,
            angle=self.angle,
            spread=self.spread,
            delay=self.delay,
            duration=self.duration,
            rate=self.rate,
            count=self.count,
            key=key,
            color=(_WHITE if self.kind.art else _AMBER).packed,
        )

    def _stance(self) -> tuple[tuple[float, float], float]:
        if self.body:
            self.simulation.note_look()
        self.simulation.note_read(self)
        return self.simulation.engine.stance(self.id)
