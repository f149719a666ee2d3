"""Effects that go off once."""

from __future__ import annotations

import functools
from typing import NamedTuple

import jounce as jn
from jounce._base import checks
from jounce.effects._stage import Colors, Point, around, pull, reach, together, unit, up

FIRE = "#ff7a1f"
_PAPER = ("#ff4d6d", "#ffb703", "#2ec4b6", "#3a86ff", "#9b5de5", "#ff7b2e", "#7ed957")


def explosion(
    scene: jn.Scene,
    *,
    position: Point | None = None,
    radius: float | None = None,
    color: Colors = FIRE,
    speed: float | None = None,
) -> jn.Emitter:
    """A flash, a ball of fire, smoke and flying embers.

    Bodies within `radius` are thrown outwards at up to `speed`: by default five radii a second.
    """
    blast = blast_of(scene, radius, color, speed)
    emitter = scene.add_burst(blast.particle, count=1, position=position)
    if blast.speed:
        scene.explode(
            scene.size / 2 if position is None else position, speed=blast.speed, radius=blast.radius
        )
    return emitter


class Blast(NamedTuple):
    particle: jn.Particle
    radius: float
    speed: float


def blast_of(scene: jn.Scene, radius: float | None, color: Colors, speed: float | None) -> Blast:
    u = unit(scene)
    radius = 170 * u if radius is None else checks.positive("radius", radius, high=1e5)
    speed = 5 * radius if speed is None else checks.number("speed", speed, low=0)
    u = radius / 170
    smoke = jn.Particle(
        color=["#4a4348", "#5d555a", "#383338"],
        speed=jn.Between(120 * u, 520 * u),
        pattern="sphere",
        lifetime=jn.Between(1.1, 2.2),
        size=jn.Between(30 * u, 70 * u),
        size_over_life=[0.4, 0.9, 1.1, 1.25, 1.4],
        opacity_over_life=[0, 0.08, 0.1, 0.07, 0.03, 0],
        gravity_scale=pull(scene, -110 * u),
        drag=4,
    )
    fire = jn.Particle(
        speed=jn.Between(260 * u, 900 * u),
        pattern="sphere",
        lifetime=jn.Between(0.35, 1.15),
        size=jn.Between(9 * u, 32 * u),
        size_over_life=[0.6, 1.1, 1.3, 1.5],
        color_over_life=["#ffc878", None, None, "#8c2c06", "#30100a"],
        opacity_over_life=[0.2, 0.25, 0.18, 0.1, 0],
        gravity_scale=pull(scene, -260 * u),
        drag=6.5,
    )
    flash = jn.Particle(
        speed=0,
        lifetime=0.3,
        size=150 * u,
        size_over_life=[0.5, 1, 1.1, 1.15],
        color_over_life=["white", None, None],
        opacity_over_life=[0.9, 0.35, 0.1, 0],
        gravity_scale=0,
    )
    spark = jn.Particle(
        speed=jn.Between(300 * u, 1300 * u),
        lifetime=jn.Between(0.25, 0.9),
        size=jn.Between(0.8 * u, 1.8 * u),
        streak=0.045,
        color_over_life=["#fffbe8", "#ffd27a", None],
        gravity_scale=pull(scene, 400 * u),
        drag=3.5,
        collision="bounce",
    )
    cinder = jn.Particle(
        speed=jn.Between(0, 14 * u),
        lifetime=jn.Between(0.2, 0.55),
        size=jn.Between(1.2 * u, 2.6 * u),
        size_over_life=[1, 0.4],
        color_over_life=["#ffd27a", None, "#a02408"],
        opacity_over_life=[0.7, 0],
        gravity_scale=0,
    )
    ember = jn.Particle(
        speed=jn.Between(260 * u, 720 * u),
        lifetime=jn.Between(0.8, 1.9),
        size=jn.Between(2 * u, 3.6 * u),
        color_over_life=["#fffbe8", "#ffd27a", None],
        gravity_scale=pull(scene, 620 * u),
        drag=1.3,
        collision="bounce",
        trail={cinder: 220},
    )
    return Blast(together({smoke: 50, fire: 260, flash: 1, spark: 260, ember: 26}, color), radius, speed)


def confetti(
    scene: jn.Scene,
    *,
    position: Point | None = None,
    angle: float | None = None,
    color: Colors = _PAPER,
    count: int = 240,
) -> jn.Emitter:
    """Paper that is shot along `angle` and flutters down; by default, up from the middle of the floor."""
    u, far = unit(scene), reach(scene, up(scene))
    angle = up(scene) if angle is None else checks.number("angle", angle)
    throw = min(far, reach(scene, angle))
    paper = jn.Particle(
        art=_paper(),
        color=color,
        speed=jn.Between(250 * throw, 1650 * throw),
        lifetime=around(4.2, 0.25),
        size=jn.Between(7 * u, 13 * u),
        spin=jn.Between(-540, 540),
        opacity_over_life=[1] * 7 + [0],
        twinkle=0.2,
        gravity_scale=pull(scene, 300 * far),
        drag=3.4,
        flutter=55 * u,
    )
    return scene.add_burst(
        paper,
        count=count,
        position=(scene.size.x / 2, scene.size.y) if position is None else position,
        angle=angle,
        spread=70 * u / throw,  # A longer throw has a narrower fan, and so stays in the picture.
    )


@functools.cache
def _paper() -> jn.Art:
    return jn.path("M0 0Q5 2 12 0L13 6Q6 8 1 6Z", fill="white")
