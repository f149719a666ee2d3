"""Rockets, and the shells that they burst into."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.rasterize import rasterize
from jounce._base import checks
from jounce._base.arithmetic import power
from jounce._base.color import is_light, on_white
from jounce._core import elementary
from jounce._scene.front import inside_of
from jounce.effects._stage import Colors, Point, air, around, pull, unit

Style: TypeAlias = Literal["peony", "ring", "willow", "crackle"] | jn.Art
Stars: TypeAlias = dict[jn.Particle, int]

_COLORS = ("#ff3d5e", "#ff8a2b", "#ffd23f", "#3dff8e", "#2fd4ff", "#5b7cff", "#c45bff", "#ff5bd0")
_GOLD, _EMBER, _HOT = "#ffb648", "#c8501a", "#fff6e0"
CLIMB = 1.1  # Seconds from launch to burst.
SWAY = 40  # In px: how far to one side of its target a rocket may start.
_ROOM = 0.92, 0.64  # The most of the scene's width and height that shells of art take by default.
_DARKEST = 60  # Of 255. Art that has no brighter channel would give no light.


class _Shell(NamedTuple):
    scene: jn.Scene
    radius: float
    u: float  # The factor for the size of a star.
    chance: random.Random

    def sinking(self, radii: float) -> float:
        """The `gravity_scale` for an acceleration of so many radii a second squared."""
        return pull(self.scene, radii * self.radius)


def firework(
    scene: jn.Scene,
    *,
    position: Point | None = None,
    style: Style = "peony",
    color: Colors | None = None,
    radius: float | None = None,
    delay: float = 0,
) -> jn.Emitter:
    """One rocket, which climbs from the floor and bursts at `position` 1.1 s later.

    Args:
        position: By default, in the middle and a third of the way down.
        style: "peony", "ring", "willow", "crackle", or art whose shape the stars take.
        color: By default a random one; gold for a willow or crackle; and for art, its own colours, or gold if
            it is black on a dark background.
        radius: How far the stars fly. For art, half of its longer side; by default it keeps its
            size, unless it must shrink to fit the scene.
        delay: Seconds until the launch.
    """
    u = unit(scene)
    width, height = scene.size
    target = jn.Vec2(width / 2, height / 3) if position is None else checks.pair("position", position)
    chance = random.Random(repr((scene.seed, scene.time, target, delay)))
    rocket = rocket_of(scene, style, color, radius, chance)

    start = jn.Vec2(target.x + chance.uniform(-SWAY, SWAY) * u, height)
    # Enough gravity to bring it almost to a halt as it bursts.
    gravity_scale = pull(scene, 1.8 * (target - start).length / power(CLIMB, 2))
    velocity = _aim(scene, target - start, scene.gravity * gravity_scale)
    particle = rocket(speed=velocity.length, gravity_scale=gravity_scale)
    return scene.add_burst(particle, count=1, position=start, angle=velocity.angle, spread=0, delay=delay)


def _aim(scene: jn.Scene, way: jn.Vec2, fall: jn.Vec2) -> jn.Vec2:
    """The velocity that takes a rocket so far in its climb."""
    wind, strength = air(scene)
    if strength < 1e-6:
        return way / CLIMB - fall * (CLIMB / 2)
    drift = wind + fall / strength
    return drift + (way - drift * CLIMB) * (strength / -elementary.expm1(-strength * CLIMB))


def rocket_of(
    scene: jn.Scene, style: Style, color: Colors | None, radius: float | None, chance: random.Random
) -> Callable[..., jn.Particle]:
    """A rocket that lacks only the options of its flight."""
    u = unit(scene)
    if radius is None:
        radius = max(_fitted(scene, style)) / 2 if isinstance(style, jn.Art) else 125 * u
    shell = _Shell(scene, checks.positive("radius", radius, high=1e5), u, chance)
    if isinstance(style, jn.Art):
        stars = _figure(shell, style, color)
    else:
        make_stars = _STYLES[checks.choice("style, if it is not art,", style, _STYLES)]
        if color is None and style in ("peony", "ring"):
            color = chance.choice(_COLORS)
        stars = make_stars(shell, color)
    return functools.partial(
        jn.Particle,
        color=_GOLD if color is None else color,
        lifetime=CLIMB,
        size=2.4 * u,
        color_over_life=[_HOT],
        opacity_over_life=[1, 1, 1, 0.4],
        trail={_exhaust(shell): 260},
        burst={_flash(shell): 1, **stars},
    )


def _room_for(scene: jn.Scene, size: jn.Vec2) -> list[float]:
    """How many times it fits across the sky, and down."""
    return [side * share / own for side, share, own in zip(scene.size, _ROOM, size, strict=True)]


def _fitted(scene: jn.Scene, art: jn.Art) -> jn.Vec2:
    """The size of its shell."""
    return art.size * min(1, *_room_for(scene, art.size))


def fireworks(
    scene: jn.Scene, *, rate: float = 1.5, styles: Sequence[Style] | None = None, color: Colors | None = None
) -> jn.Listener:
    """An endless display of `rate` rockets a second, in each of `styles` by turns. Remove it to end it."""
    if isinstance(styles, str | jn.Art):
        raise TypeError(f"styles must be a list, such as [{styles!r}]")
    chosen: list[Style] = ["peony", "willow", "ring", "peony", "crackle"] if styles is None else list(styles)
    if not chosen:
        raise ValueError("styles must not be empty")
    for style in chosen:
        if not isinstance(style, jn.Art):
            checks.choice("each style that is not art", style, _STYLES)
    jn.Particle(color=color)  # A bad colour is reported now, not at the first launch.
    rate = checks.positive("rate", rate, high=100)
    began = checks.instance("scene", scene, jn.Scene).time
    display = scene.on("step", functools.partial(_launch_when_due, began, rate, chosen, color))
    inside_of(display).is_restless = True
    return display


def _launch_when_due(
    began: float, rate: float, styles: list[Style], color: Colors | None, scene: jn.Scene
) -> None:
    """It keeps no state, so a restored scene goes on with the same display."""
    steps = round((scene.time - began) * scene.step_rate)
    before, now = (math.ceil(count * rate / scene.step_rate) for count in (steps - 1, steps))
    width, height = scene.size
    margin = max(0.16 * width, 128 * unit(scene))  # A shell's radius, in a scene that is not wide.
    highest = 0.12 * (height + min(width, height))  # In a tall scene, they spread upwards instead.
    for number in range(before, now):
        chance = random.Random(repr((scene.seed, began, number)))
        style = styles[number % len(styles)]
        across = (
            0.5 + number * 0.382 + chance.uniform(-0.08, 0.08)
        ) % 1  # The golden section keeps them apart.
        free = margin + (width - 2 * margin) * across, chance.uniform(highest, 0.46 * height)
        firework(
            scene,
            position=_berth(scene, style, number) if isinstance(style, jn.Art) else free,
            style=style,
            color=color,
            radius=None if isinstance(style, jn.Art) else unit(scene) * chance.uniform(90, 145),
            delay=chance.uniform(0, 0.5 / rate) if number else 0,
        )


def _berth(scene: jn.Scene, art: jn.Art, number: int) -> jn.Vec2:
    """Three shells show at once, and art cannot be read through other art. So they take places in turn."""
    size, place = _fitted(scene, art), jn.Vec2(scene.size.x / 2, 0.38 * scene.size.y)
    across, down = _room_for(scene, size)
    way = jn.Vec2(size.x, 0) if across > down else jn.Vec2(0, size.y)
    return place + way * ((number % 3 - 1) * min((max(across, down) - 1) / 2, 1.3))


def _exhaust(shell: _Shell) -> jn.Particle:
    return jn.Particle(
        color=_GOLD,
        speed=jn.Between(0, 16 * shell.u),
        lifetime=jn.Between(0.15, 0.65),
        size=jn.Between(0.8 * shell.u, 1.8 * shell.u),
        color_over_life=[_HOT, None, _EMBER],
        opacity_over_life=[0.8, 0.5, 0],
        twinkle=0.5,
        gravity_scale=pull(shell.scene, 40 * shell.u),
    )


def _flash(shell: _Shell) -> jn.Particle:
    return jn.Particle(
        speed=0,
        lifetime=1.6,
        size=min(1.7 * shell.radius, 220 * shell.u),
        size_over_life=lambda life: 1 - 0.8 * power(1 - life, 6),
        color_over_life=[_HOT] + [None] * 12,
        opacity_over_life=lambda life: 0.5 * power(1 - life, 14) + 0.16 * (1 - life),
        gravity_scale=shell.sinking(0.15),
    )


def _wake(shell: _Shell, seconds: float) -> jn.Particle:
    """What a star leaves behind it, in its own colour."""
    return jn.Particle(
        speed=jn.Between(0, 3 * shell.u),
        lifetime=around(seconds, 0.4),
        size=1.5 * shell.u,
        size_over_life=[1, 0.6],
        opacity_over_life=[0.45, 0.25, 0.1, 0],
        gravity_scale=shell.sinking(0.08),
    )


def _star(
    shell: _Shell, reach: float, pattern: Literal["sphere"] | jn.Art, color: Colors | None
) -> jn.Particle:
    drag = 2.8
    return jn.Particle(
        color=color,
        speed=around(reach * shell.radius * drag, 0.04),
        pattern=pattern,
        lifetime=around(1.6, 0.22),
        size=around(2.5 * shell.u, 0.2),
        size_over_life=[1, 1, 1, 0.6],
        streak=0.06,
        color_over_life=[_HOT, None, None, None, None, None],
        twinkle=0.3,
        gravity_scale=shell.sinking(0.42),
        drag=drag,
        trail={_wake(shell, 0.6): 100},
    )


def _peony(shell: _Shell, color: Colors | None) -> Stars:
    heart = _star(shell, 0.45, "sphere", shell.chance.choice([_GOLD, _HOT]))
    return {_star(shell, 1, "sphere", color): 190, heart: 60}


def _ring(shell: _Shell, color: Colors | None) -> Stars:
    hoop = _hoop(shell.chance.choice([-35, -20, 15, 30]))
    return {_star(shell, 1.1, hoop, color): 100, _star(shell, 0.33, "sphere", _HOT): 40}


def _willow(shell: _Shell, color: Colors | None) -> Stars:
    drag = 2
    dust = jn.Particle(
        speed=jn.Between(0, 2.5 * shell.u),
        lifetime=jn.Between(0.7, 1.7),
        size=jn.Between(0.9 * shell.u, 1.5 * shell.u),
        color_over_life=[None, None, _EMBER],
        opacity_over_life=[0.6, 0.35, 0],
        twinkle=0.5,
        gravity_scale=shell.sinking(0.1),
        drag=1,
    )
    branch = jn.Particle(
        color=color,
        speed=around(shell.radius * drag, 0.1),
        pattern="sphere",
        lifetime=around(2.5, 0.2),
        size=1.8 * shell.u,
        streak=0.08,
        color_over_life=[_HOT, None, None],
        gravity_scale=shell.sinking(0.8),
        drag=drag,
        trail={dust: 85},
    )
    return {branch: 90}


def _crackle(shell: _Shell, color: Colors | None) -> Stars:
    drag = 2.8
    crack = jn.Particle(
        speed=jn.Between(20 * shell.u, 130 * shell.u),
        lifetime=jn.Between(0.15, 0.55),
        size=jn.Between(1 * shell.u, 2.2 * shell.u),
        color_over_life=["white", _HOT, None],
        twinkle=0.8,
        gravity_scale=shell.sinking(0.4),
        drag=7,
    )
    comet = jn.Particle(
        color=color,
        speed=around(shell.radius * drag, 0.15),
        pattern="sphere",
        lifetime=jn.Between(0.65, 1.5),
        size=1.8 * shell.u,
        streak=0.06,
        color_over_life=[_HOT, None, _EMBER],
        opacity_over_life=[1, 0.8, 0.3],
        gravity_scale=shell.sinking(0.42),
        drag=drag,
        trail={_wake(shell, 0.35): 70},
        burst={crack: 16},
    )
    return {comet: 130}


def _figure(shell: _Shell, art: jn.Art, color: Colors | None) -> Stars:
    if color is None and not is_light(on_white(inside_of(shell.scene).background)) and _is_dark(art):
        color = _GOLD
    drag = 4.5
    area = art.outline.area * power(2 * shell.radius / max(art.size), 2)
    glitter = jn.Particle(
        speed=jn.Between(0, 18 * shell.u),
        lifetime=jn.Between(0.3, 0.9),
        size=1.4 * shell.u,
        color_over_life=[_HOT, None, None],
        opacity_over_life=[0.8, 0.6, 0],
        twinkle=0.9,
        gravity_scale=pull(shell.scene, 90 * shell.u),
    )
    star = jn.Particle(
        color=color,
        speed=around(shell.radius * drag, 0.006),
        pattern=art,
        lifetime=around(1.9, 0.22),
        size=around(2.6 * shell.u, 0.3),
        streak=0.05,
        color_over_life=[_HOT, None, None, None, None, None],
        opacity_over_life=[0.05, 0.8, 1, 1, 1, 1, 0.7],
        twinkle=0.45,
        gravity_scale=pull(shell.scene, 40 * shell.u),
        drag=drag,
        burst={glitter: 1},
    )
    return {star: min(max(round(area / (11 * power(shell.u, 2))), 200), 5000)}


def _is_dark(art: jn.Art) -> bool:
    pixels = rasterize(artwork_of(art).picture, 64 / max(art.size)).pixels
    return bool(pixels[..., :3].max() < _DARKEST / 255 * pixels[..., 3].max())


@functools.cache
def _hoop(tilt: float) -> jn.Art:
    """A circle, seen at a slant."""
    ends = jn.Vec2.from_polar(100, tilt)
    arcs = "".join(f"A100 42 {tilt} 0 1 {x} {y}" for x, y in (-ends, ends))
    return jn.path(f"M{ends.x} {ends.y}{arcs}Z", fill=None, stroke="white", stroke_width=0.3)


_STYLES: dict[str, Callable[[_Shell, Colors | None], Stars]] = {
    "peony": _peony,
    "ring": _ring,
    "willow": _willow,
    "crackle": _crackle,
}
