"""Fields of force."""

from __future__ import annotations

from functools import partial

from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._scene.front import Handle, Setting, optional
from jounce._simulation.fields import (
    AttractionEntity,
    AttractorEntity,
    ForceEntity,
    Law,
    VortexEntity,
    WindEntity,
)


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


class Vortex(Handle[VortexEntity]):
    """A whirl of air that carries bodies and particles round. Add it with `Scene.add_field`."""

    __slots__ = ()

    position = Setting(checks.pair)
    """Its eye."""
    speed = Setting(checks.number)
    """Of the air at `radius`, clockwise."""
    radius = Setting(partial(checks.number, low=0.01))
    """Within it the air turns as a whole. Beyond it, its speed and its grip fade."""
    inflow = Setting(checks.number)
    """The speed of the air towards the eye, at `radius`. With too little, things are flung out."""
    strength = Setting(partial(checks.number, low=0))
    """As for `Wind`."""

    def __init__(
        self,
        position: Pair,
        *,
        speed: float = 400,
        radius: float = 150,
        inflow: float = 250,
        strength: float = 5,
    ) -> None:
        super().__init__(VortexEntity())
        self.position, self.speed, self.radius = position, speed, radius
        self.inflow, self.strength = inflow, strength


class Attraction(Handle[AttractionEntity]):
    """Newton's gravity between every two dynamic bodies. Add it with `Scene.add_field`."""

    __slots__ = ()

    strength = Setting(partial(checks.number, low=-1e18, high=1e18))
    """G: the force is this times both masses, over the distance squared. A negative one repels."""

    def __init__(self, strength: float = 1000) -> None:
        super().__init__(AttractionEntity())
        self.strength = strength


class Force(Handle[ForceEntity]):
    """A law of your own, which is integrated so that it keeps energy. Add it with `Scene.add_field`.

    `function(positions, velocities, time)` returns accelerations. Each array has a row for each of
    `Scene.bodies`, and the positions are those of their centres of mass. It is called about nine times a
    step, and must not change the scene. If it fails, it is removed, and the step raises its error.
    """

    __slots__ = ()

    def __init__(self, function: Law) -> None:
        super().__init__(ForceEntity())
        self._inside.function = checks.function("function", function)


FIELDS = Wind, Attractor, Vortex, Attraction, Force
