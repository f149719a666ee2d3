"""A kind of particle."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from jounce._art.art import Art
from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._scene.front import Front, inside_of
from jounce._scene.layers import HitsLike, check_hits
from jounce._simulation.particles.between import Between, read_range
from jounce._simulation.particles.kind import Kind
from jounce._simulation.particles.life import Curve, read_color_stops, read_curve, read_palette

MAX_DEPTH = 16
MAX_LIFETIME = 3600  # Seconds. A float counts down a longer life too coarsely.
_SPEED, _LIFETIME, _SIZE = Between(60, 240), Between(0.8, 1.6), Between(2, 4)


class Particle(Front[Kind]):
    """A kind of particle: how each one starts, moves, looks and ends. It never changes.

    Args:
        color: A colour, or a list to pick from at random. With None, each takes the colour of the art or
            the particle that it comes from.
        speed: At birth, in px/s.
        lifetime: In seconds.
        size: The diameter of a dot, the width of a streak or the longer side of `art`.
        spin: Of `art`, in degrees a second. Art that spins starts at a random angle.
        glow: Whether it shines, adding its light to what is behind. By default all but `art` does.
        streak: Draw it as a streak that covers this many seconds of its motion.
        art: Draw it as this art, whose colours are multiplied by `color`.
        color_over_life: Colours to pass through, evenly spaced in time. None stands for its own colour.
        size_over_life: Factors to pass through, or a function of the share of life that has gone.
        opacity_over_life: Likewise. By default it fades out over its last third.
        twinkle: From 0 to 1: how deeply it flickers.
        gravity_scale: How strongly gravity pulls it.
        drag: How fast it loses speed, per second.
        flutter: The speed at which it sways, in px/s.
        inherit: The share that it takes of the velocity of the body or particle that it comes from.
        pattern: The figure that a burst grows into, in place of a direction: a "sphere", or any art.
        collision: Whether to "bounce" off or "die" on walls and bodies. With None it passes through.
        hits: The layers of the bodies that it meets. By default, all.
        restitution: The share of its speed that a bounce gives back.
        friction: How much it is slowed along a surface.
        trail: Particles to leave behind, each with its number a second.
        burst: Particles to burst into when it dies, each with its count.
    """

    def __init__(
        self,
        *,
        color: ColorLike | Sequence[ColorLike] | None = None,
        speed: float | Between = _SPEED,
        lifetime: float | Between = _LIFETIME,
        size: float | Between | None = None,
        spin: float | Between = 0,
        glow: bool | None = None,
        streak: float = 0,
        art: Art | None = None,
        color_over_life: Sequence[ColorLike | None] = (None,),
        size_over_life: Curve = 1,
        opacity_over_life: Curve = (1, 1, 1, 0),
        twinkle: float = 0,
        gravity_scale: float = 1,
        drag: float = 0,
        flutter: float = 0,
        inherit: float = 0,
        pattern: Literal["sphere"] | Art | None = None,
        collision: Literal["bounce", "die"] | None = None,
        restitution: float = 0.4,
        friction: float = 0.2,
        trail: Mapping[Particle, float] | None = None,
        burst: Mapping[Particle, int] | None = None,
        hits: HitsLike = None,
    ) -> None:
        if not (pattern is None or isinstance(pattern, Art)):
            checks.choice("pattern, if it is not art,", pattern, ["sphere"])
        usual_size = _SIZE if art is None else max(checks.instance("art", art, Art).size)
        kind = Kind(
            art=art,
            palette=read_palette("color", color),
            speed=read_range("speed", speed, low=0),
            lifetime=read_range("lifetime", lifetime, low=0, high=MAX_LIFETIME),
            size=read_range("size", usual_size if size is None else size, low=0),
            spin=read_range("spin", spin),
            glow=art is None if glow is None else checks.flag("glow", glow),
            streak=checks.number("streak", streak, low=0, high=MAX_LIFETIME),
            colors=read_color_stops("color_over_life", color_over_life),
            sizes=read_curve("size_over_life", size_over_life, high=1000),
            opacities=read_curve("opacity_over_life", opacity_over_life, high=1),
            twinkle=checks.number("twinkle", twinkle, low=0, high=1),
            gravity_scale=checks.number("gravity_scale", gravity_scale),
            drag=checks.number("drag", drag, low=0),
            flutter=checks.number("flutter", flutter, low=0),
            inherit=checks.number("inherit", inherit, low=-1, high=1),
            pattern=pattern,
            collision=None if collision is None else checks.choice("collision", collision, ["bounce", "die"]),
            restitution=checks.number("restitution", restitution, low=0, high=1),
            friction=checks.number("friction", friction, low=0),
            trail=_read_children("trail", trail, lambda name, rate: checks.number(name, rate, low=0)),
            burst=_read_children("burst", burst, checks.integer),
            hits=check_hits("hits", hits),
        )
        checks.positive("lifetime", kind.lifetime.high)
        if kind.streak and art is not None:
            raise ValueError("A particle is drawn as a streak or as art: give only one of streak and art")
        if kind.depth > MAX_DEPTH:
            raise ValueError(f"Trails and bursts can be nested at most {MAX_DEPTH} deep")
        super().__init__(kind)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Particle) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self._inside)

    def __deepcopy__(self, memo: dict[int, Any]) -> Particle:
        return self

    def __repr__(self) -> str:
        return repr(self._inside)


def dust(area: float, count: int, opacity: float) -> Particle:
    """What a body dissolves into by default."""
    return Particle(
        speed=Between(0, 70),
        lifetime=Between(0.5, 1.6),
        size=round(1.5 * math.sqrt(area / max(count, 1)), 1),  # Large enough to close the gaps between them.
        size_over_life=(1, 0.6, 0.3),
        opacity_over_life=[opacity] * 3 + [0],
        glow=False,
        gravity_scale=0.1,
        drag=1.5,
        inherit=1,
    )


def _read_children(
    name: str, children: Any, read_amount: Callable[[str, Any], float]
) -> tuple[tuple[Kind, float], ...]:
    if children is None:
        return ()
    if not isinstance(children, Mapping):
        raise TypeError(
            f"{name} must map particles to numbers, as in {{spark: 40}}, not {reprlib.repr(children)}"
        )
    return tuple(
        (
            inside_of(checks.instance(f"each key of {name}", child, Particle)),
            read_amount(f"each number in {name}", amount),
        )
        for child, amount in children.items()
    )
