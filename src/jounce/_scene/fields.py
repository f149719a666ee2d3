"""Wind and attractors."""

from __future__ import annotations

from functools import partial

from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._scene.front import Handle, Setting, optional
from jounce._simulation.fields import AttractorEntity, WindEntity


class Wind(Handle[WindEntity]):
    """Air that draws bodies and particles towards its own velocity. Add it with `Scene.add_field`."""

    __slots__ = ()

    velocity = Setting(checks.pair)
    """Of the air."""
    strength = Setting(partial(checks.number, low=0))
    """How fast things take its velocity, in 1/s. A body's rate is this divided by its density."""
    region = Setting(optional(checks.box))
    """Where it blows, as (left, top, right, bottom), or None for everywhere."""

    def __init__(
        self, velocity: Pair, *, strength: float = 1, region: tuple[float, float, float, float] | None = None
    ) -> None:
        super().__init__(WindEntity())
        self.velocity, self.strength, self.region = velocity, strength, region


class Attractor(Handle[AttractorEntity]):
    """A pull on bodies and particles, like a planet's. Add it with `Scene.add_field`."""

    __slots__ = ()

    position = Setting(checks.pair)
    """The planet's centre."""
    strength = Setting(checks.number)
    """The acceleration at `radius`, in px/s². A negative one repels."""
    radius = Setting(partial(checks.number, low=0.01))
    """Beyond it the pull falls with the square of the distance; within it, evenly to nothing."""

    def __init__(self, position: Pair, *, strength: float = 980, radius: float = 100) -> None:
        super().__init__(AttractorEntity())
        self.position, self.strength, self.radius = position, strength, radius
