"""Effects that go on until they are removed."""

from __future__ import annotations

import math

import jounce as jn
from jounce._base import checks
from jounce.effects._stage import Colors, Point, air, around, pull, unit, up

_WATER = ("#2f7bff", "#3aa5ff", "#62ccff", "#a5e6ff")
_WIDEST_SKY = 10  # In the scene's widths: how far upwind it may snow.
_FLURRIES = 12
_PROBES = 128  # The heights, in the lower half of the scene, at which a fountain may stand.


def fountain(
    scene: jn.Scene,
    *,
    position: Point | None = None,
    height: float | None = None,
    color: Colors = _WATER,
    rate: float = 3000,
) -> jn.Emitter:
    """A jet of water that rises `height` against gravity, and splashes on walls and bodies.

    By default it stands in the middle of the ground, and reaches three quarters of the way up.
    """
    u = unit(scene)
    ground = _ground(scene) if position is None else 0
    height = 0.75 * scene.size.y - ground if height is None else checks.positive("height", height)
    gravity = scene.gravity.length
    rise = min(math.sqrt(2 * height / gravity), 10) if gravity else 1  # Seconds to the top.
    speed = height / rise + gravity * rise / 2
    # Drops land up to four times this share of the height away, which must be within a narrow scene too.
    scatter = min(0.16, scene.size.x / (8 * height))
    drop = jn.Particle(
        color=color,
        speed=jn.Between(scatter / 8 * speed, scatter * speed),
        inherit=1,
        lifetime=around(2.5 * rise, 0.15),
        size=jn.Between(0.8 * u, 2 * u),
        streak=0.022,
        color_over_life=["#dff6ff", None, None, None, None],
        opacity_over_life=[0.12, 0.4, 0.55, 0.7, 0.8, 0.8, 0.7, 0],
        twinkle=0.4,
        collision="bounce",
        restitution=0.25,
        friction=0.02,
    )
    # Drops scatter in a circle about the jet's velocity, which rounds its crown as a fan would not.
    jet = jn.Particle(size=0, speed=(1 - 7 / 8 * scatter) * speed, lifetime=1e-6, burst={drop: 1})
    if position is None:
        position = (scene.size.x / 2, scene.size.y - 1 - ground)
    return scene.add_emitter(jet, position=position, angle=up(scene), spread=0, rate=rate)


def _ground(scene: jn.Scene) -> float:
    """How high static bodies cover the middle of the floor."""
    width, height = scene.size
    for level in (step * height / _PROBES / 2 for step in range(_PROBES)):
        bodies = scene.bodies_at((width / 2, height - 1 - level))
        if not any(body.kind == "static" and body.solid and not body.sensor for body in bodies):
            return level
    return 0


def sparks(
    scene: jn.Scene,
    *,
    position: Point | None = None,
    angle: float | None = None,
    body: jn.Body | None = None,
    color: Colors = "#ffb43c",
    rate: float = 300,
    duration: float | None = None,
) -> jn.Emitter:
    """White-hot sparks that cool, bounce and split: a grinder's along `angle`, or else a sparkler's."""
    u = unit(scene)
    splinter = jn.Particle(
        speed=jn.Between(60 * u, 190 * u),
        lifetime=jn.Between(0.06, 0.18),
        size=0.8 * u,
        streak=0.06,
        color_over_life=["#fff3d0", None],
        inherit=0.3,
        gravity_scale=0,
    )
    spark = jn.Particle(
        color=color,
        speed=jn.Between(120 * u, (620 if angle is None else 950) * u),
        lifetime=jn.Between(0.12, 0.5 if angle is None else 1),
        size=jn.Between(0.9 * u, 1.9 * u),
        streak=0.045,
        color_over_life=["#fffbe8", None, None, "#ff5a1e"],
        opacity_over_life=[1, 1, 0.9, 0.5],
        gravity_scale=pull(scene, 650 * u),
        drag=3.5 if angle is None else 1.5,
        inherit=0.4,
        collision="bounce",
        restitution=0.45,
        friction=0.1,
        burst={splinter: 3},
    )
    spread = 360 if angle is None else 24
    # Those that were born inside it would all come out at one place, or be caught in its hole.
    is_within = isinstance(body, jn.Body) and position is None and angle is None
    rim = body.art if body and is_within and not body.removed and body.solid else None
    return scene.add_emitter(
        spark,
        position=position,
        angle=angle,
        spread=spread,
        body=body,
        rate=rate,
        duration=duration,
        art=rim,
        start_on="outline" if rim else "area",
    )


def snow(scene: jn.Scene, *, color: Colors = "white", rate: float | None = None) -> jn.Emitter:
    """Flakes that drift down over the whole scene. It is snowing already, and they follow the wind.

    `rate` is in flakes a second. By default the snow is as thick in any shape of scene: 90 in one of 16:9.
    More fall upwind of the scene if a wind blows.
    """
    u = unit(scene)
    width, height = scene.size
    rate = 90 * width / (800 * u) if rate is None else checks.number("rate", rate, low=0)
    if not scene.gravity.length:
        raise ValueError("Snow cannot fall in a scene without gravity: set scene.gravity first")
    drag, slowest = 1.5, 26 * u
    crossing = min(height / slowest, 540)  # In seconds.
    wind, strength = air(scene)
    drift = wind.x * strength / (drag + strength) * crossing
    # The sky reaches upwind, for those flakes that are blown in from the side.
    left, right = (width * 0.15 + min(max(way * drift, 0), _WIDEST_SKY * width) for way in (1, -1))
    rate *= (left + width + right) / (1.3 * width)
    # Diameter, speed, opacity and share, from the far flakes to the near.
    depths = [(1.3, 1, 0.5, 0.5), (2.1, 1.6, 0.75, 0.33), (3.3, 2.4, 0.9, 0.14), (5, 3.3, 0.9, 0.03)]
    flakes = {
        jn.Particle(
            color=color,
            speed=jn.Between(0, 10 * u),
            lifetime=1.1 * crossing / speed,
            size=around(size * u, 0.25),
            opacity_over_life=[opacity] * 12 + [0],
            gravity_scale=pull(scene, slowest * speed * (drag + strength)),
            drag=drag,
            flutter=9 * u * speed,
        ): rate * share * crossing / speed
        for size, speed, opacity, share in depths
    }
    sky, middle = jn.rectangle((left + width + right, height)), ((width + right - left) / 2, height / 2)
    for flake, count in flakes.items():
        for turn in range(_FLURRIES):  # A single burst would cover it too evenly.
            scene.add_burst(flake, count=(round(count) + turn) // _FLURRIES, art=sky, position=middle)
    # Each unseen cloud sheds a flake or so, of any depth, so that one emitter serves them all.
    cloud = jn.Particle(
        size=0,
        speed=0,
        lifetime=1,
        gravity_scale=0,
        trail={flake: share for flake, (*_, share) in zip(flakes, depths, strict=True)},
    )
    return scene.add_emitter(cloud, position=(-left, -8 * u), end=(width + right, -8 * u), rate=rate)
