"""A scene that is large enough to use every thread. As a script: prints a digest of its state and pixels."""

import hashlib
import sys

import numpy as np
from scenes import letter_pile

import jounce as jn


def build(threads):
    scene = letter_pile(700, columns=60, font_size=20, threads=threads, background="black")
    floor, bead = scene.size.y, jn.circle(3, fill="teal")
    for i in range(1500):
        position = (5 + 6.1 * (i % 250), floor - 330 - 6.1 * (i // 250))
        scene.add_body(bead, position=position, velocity=(0, 500), restitution=0.4)
    links = [scene.add_body(jn.rectangle((20, 5)), position=(110 + 20 * i, -100)) for i in range(12)]
    scene.add_chain(links, start=(100, -100))
    scene.add_body(jn.circle(9), position=(1500, -300), velocity=(-4000, 5000))
    spark = jn.Particle(
        color="gold", speed=jn.Between(80, 400), lifetime=jn.Between(0.5, 2), collision="bounce"
    )
    scene.add_burst(spark, count=20_000, position=(800, -20))
    return scene


def digest(threads):
    scene = build(threads)
    events = []
    scene.on("collision", lambda hit: events.append((*hit.point, hit.speed)))
    scene.advance(1)
    scene.add_liquid(
        jn.rectangle((1200, 280)), position=(700, scene.size.y - 140), drop_size=3, viscosity=0.2
    )
    ball = jn.circle(20)
    for i in range(30):
        scene.add_body(ball, position=(100 + 39 * i, -400), softness=0.5)
    scene.advance(0.05)
    pixels = jn.Renderer(scale=0.5, threads=threads).render(scene.frame())
    arrays = [
        scene.positions,
        scene.angles,
        scene.velocities,
        scene.particles.positions,
        scene.liquids[0].positions,
        np.array(events),
        pixels,
    ]
    assert all(np.isfinite(array).all() and array.any() for array in arrays)
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


if __name__ == "__main__":
    print(digest(int(sys.argv[1])))
