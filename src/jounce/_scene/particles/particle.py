"""A kind of particle."""

from __future__ import annotations

import hashlib
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from jounce._art.art import Art
from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._scene.particles.between import Between, read_range
from jounce._scene.particles.life import Curve, read_color_stops, read_curve, read_palette

MAX_DEPTH = 16
MAX_LIFETIME = 3600  # Seconds. A float counts down a longer life too coarsely.
_SPEED, _LIFETIME, _SIZE = Between(60, 240), Between(0.8, 1.6), Between(2, 4)


class Particle:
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
    ) -> None:
        self._art = None if art is None else checks.instance("art", art, Art)
        self._palette = read_palette("color", color)
        self._speed = read_range("speed", speed, low=0)
        self._lifetime = read_range("lifetime", lifetime, low=0, high=MAX_LIFETIME)
        checks.positive("lifetime", self._lifetime.high)
        usual_size = _SIZE if art is None else max(art.size)
        self._size = read_range("size", usual_size if size is None else size, low=0)
        self._spin = read_range("spin", spin)
        self._glow = art is None if glow is None else checks.flag("glow", glow)
        self._streak = checks.number("streak", streak, low=0, high=MAX_LIFETIME)
        if self._streak and art is not None:
            raise ValueError("A particle is drawn as a streak or as art: give only one of streak and art")
        self._colors = read_color_stops("color_over_life", color_over_life)
        self._sizes = read_curve("size_over_life", size_over_life, high=1000)
        self._opacities = read_curve("opacity_over_life", opacity_over_life, high=1)
        self._twinkle = checks.number("twinkle", twinkle, low=0, high=1)
        self._gravity_scale = checks.number("gravity_scale", gravity_scale)
        self._drag = checks.number("drag", drag, low=0)
        self._flutter = checks.number("flutter", flutter, low=0)
        self._inherit = checks.number("inherit", inherit, low=-1, high=1)
        if not (pattern is None or isinstance(pattern, Art)):
            checks.choice("pattern, if it is not art,", pattern, ["sphere"])
        self._pattern = pattern
        self._collision = (
            None if collision is None else checks.choice("collision", collision, ["bounce", "die"])
        )
        self._restitution = checks.number("restitution", restitution, low=0, high=1)
        self._friction = checks.number("friction", friction, low=0)
        self._trail = _read_children("trail", trail, lambda name, rate: checks.number(name, rate, low=0))
        self._burst = _read_children("burst", burst, checks.integer)

        # Names the kind alike in every process, so that it can seed random numbers.
        self._fingerprint: int = fingerprint(*vars(self).values())
        self._depth: int = 1 + max((child._depth for child in self._children()), default=0)
        if self._depth > MAX_DEPTH:
            raise ValueError(f"Trails and bursts can be nested at most {MAX_DEPTH} deep")

    def _children(self) -> list[Particle]:
        return [child for child, _ in self._trail + self._burst]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Particle) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self._fingerprint

    def __deepcopy__(self, memo: dict[int, Any]) -> Particle:
        return self

    def __repr__(self) -> str:
        look = "art" if self._art else "streak" if self._streak else "dot"
        return f"<Particle {look} {self._fingerprint:016x}>"


def fingerprint(*values: object) -> int:
    """64 bits that depend only on how the values are written."""
    return int.from_bytes(hashlib.blake2b(repr(values).encode(), digest_size=8).digest())


def _read_children(
    name: str, children: Any, read_amount: Callable[[str, Any], float]
) -> tuple[tuple[Particle, float], ...]:
    if children is None:
        return ()
    if not isinstance(children, Mapping):
        raise TypeError(
            f"{name} must map particles to numbers, as in {{spark: 40}}, not {reprlib.repr(children)}"
        )
    return tuple(
        (
            checks.instance(f"each key of {name}", child, Particle),
            read_amount(f"each number in {name}", amount),
        )
        for child, amount in children.items()
    )
