"""A kind of particle, with every option checked."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

from jounce._art.art import Art
from jounce._base.color import Color
from jounce._simulation.layers import Hits
from jounce._simulation.particles.between import Between


@dataclass(frozen=True, repr=False)
class Kind:
    """Its fields, in their order, and its `repr` seed its random numbers."""

    art: Art | None
    palette: tuple[Color, ...]
    speed: Between
    lifetime: Between
    size: Between
    spin: Between
    glow: bool
    streak: float
    colors: tuple[Color | None, ...]
    sizes: tuple[float, ...]
    opacities: tuple[float, ...]
    twinkle: float
    gravity_scale: float
    drag: float
    flutter: float
    inherit: float
    pattern: Literal["sphere"] | Art | None
    collision: str | None
    restitution: float
    friction: float
    trail: tuple[tuple[Kind, float], ...]
    burst: tuple[tuple[Kind, float], ...]
    hits: Hits = None  # This one seeds nothing.

    @property
    def look(self) -> Literal["dot", "streak", "art"]:
        return "art" if self.art else "streak" if self.streak else "dot"

    @property
    def children(self) -> list[Kind]:
        return [child for child, _ in self.trail + self.burst]

    @cached_property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    @cached_property
    def _fingerprint(self) -> int:
        return fingerprint(*(getattr(self, each.name) for each in fields(self)[:-1]))

    def __hash__(self) -> int:
        return self._fingerprint

    def __deepcopy__(self, memo: dict[int, Any]) -> Kind:
        return self

    def __repr__(self) -> str:
        return f"<Particle {self.look} {self._fingerprint:016x}>"


def fingerprint(*values: object) -> int:
    """64 bits that depend only on how the values are written, and so are the same in every process."""
    return int.from_bytes(hashlib.blake2b(repr(values).encode(), digest_size=8).digest())
