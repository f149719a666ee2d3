"""The bits of some busy scenes. Every platform and every build of the core must give these.

They only guard motion that other tests show to be right. After a deliberate change to the solver, run this
file as a script and copy what it prints. The scenes use plain shapes and the bundled font, and no chance but
Python's own generator, which never changes.
"""

import hashlib
import random

import numpy as np
import pytest

import jounce as jn

HASHES = {
    "pile": "a00e3d7ee5652c2e",
    "dune": "a657bc9496eec12c",
    "tray": "d90ed101729e2f4f",
    "gas": "f03a7cdaf7a506ab",
    "machine": "49aec537057e9206",
    "crowd": "b2bbafd20e06c91e",
    "bath": "7a5b503edbdde01a",
    "jelly": "5ea1109afe237d74",
}


def walled(**options):
    scene = jn.Scene((800, 600), **options)
    scene.add_walls(top=True)
    return scene


def pile():
    scene, dice = walled(sleep=False), random.Random(1)
    arts = [jn.text(letter, font_size=36) for letter in "JOUNCES"] + [jn.circle(12), jn.rectangle((30, 14))]
    for i in range(150):
        position = (40 + 50 * (i % 15), 60 + 50 * (i // 15))
        scene.add_body(arts[i % len(arts)], position=position, angle=360 * dice.random())
    return scene


def dune():
    """Enough bodies for four districts."""
    scene, dice = walled(), random.Random(3)
    arts = [jn.circle(5), jn.rectangle((10, 7))]
    for i in range(2000):
        position = (20 + 13 * (i % 50) + dice.random(), 590 - 13 * (i // 50))
        scene.add_body(arts[i % 2], position=position, friction=0.3)
    return scene


def tray():
    """One body has more contacts than there are colours, with loose bodies and with fixed ones."""
    scene = walled(sleep=False)
    scene.add_body(jn.rectangle((700, 10)), position=(400, 500))
    for i in range(60):
        scene.add_body(jn.rectangle((8, 8)), position=(70 + 11 * i, 480), angle=i)
    for i in range(24):
        scene.add_body(jn.rectangle((10, 10)), position=(80 + 28 * i, 510), kind="static")
    return scene


def gas():
    scene, dice = walled(gravity=(0, 0)), random.Random(2)
    arts = [jn.rectangle((24, 24)), jn.ellipse((40, 20)), jn.circle(14)]
    for i in range(30):
        velocity = jn.Vec2.from_polar(900, 360 * dice.random())
        position = (100 + 120 * (i % 6), 100 + 100 * (i // 6))
        scene.add_body(arts[i % 3], position=position, velocity=velocity, restitution=1, friction=0)
    return scene


def machine():
    scene = walled()
    planks = [scene.add_body(jn.rectangle((20, 6)), position=(110 + 20 * i, 200)) for i in range(30)]
    scene.add_chain(planks, start=(100, 200), end=(700, 200))
    for i in range(4):
        scene.add_body(jn.circle(20), position=(250 + 90 * i, 100 - 20 * i), density=10 * i + 1)
    chassis = scene.add_body(jn.rectangle((120, 20)), position=(150, 560))
    for x in (110, 190):
        wheel = scene.add_body(jn.circle(20), position=(x, 580), friction=1)
        scene.add_joint(jn.Wheel(wheel, chassis, motor_speed=720))
    bob = scene.add_body(jn.ellipse((50, 30)), position=(600, 320), restitution=0.7)
    scene.add_joint(jn.Rope(bob, anchor_b=(450, 400)))
    scene.add_joint(jn.Spring(scene.add_body(jn.circle(10), position=(650, 320)), bob))
    return scene


def crowd():
    scene = walled()
    for i in range(120):
        scene.add_body(jn.circle(8) if i % 2 else jn.rectangle((18, 12)), position=(400, 300), drag=0.3)
    scene.add_field(jn.Attractor((200, 300)))
    return scene


def bath():
    scene = walled()
    scene.add_liquid(jn.rectangle((240, 160)), position=(120, 520))
    scene.add_liquid(color="gold", density=0.8, viscosity=0.5, drop_size=3).pour(position=(300, 400))
    for i, letter in enumerate("JOS"):
        scene.add_body(jn.text(letter, font_size=70), position=(300 + 90 * i, 560), density=0.3 + 0.5 * i)
    scene.add_joint(jn.Hinge(scene.add_body(jn.rectangle((4, 100)), position=(600, 545))))
    return scene


def jelly():
    scene = walled()
    for i, letter in enumerate("JOUNCEi%"):
        art, place = jn.text(letter, font_size=90), (300 + 60 * (i % 3), 520 - 90 * i)
        scene.add_body(art, position=place, angle=40 * i, softness=(i % 5) / 4)
    scene.add_joint(jn.Rope(scene.bodies[-1], anchor_b=(500, 100)))
    return scene


def digest(build):
    scene, events = build(), []
    scene.on("collision", lambda hit: events.append((*hit.point, hit.speed)))
    scene.advance(3)
    arrays = [scene.positions, scene.angles, scene.velocities, scene.angular_velocities, np.array(events)]
    arrays += [liquid.positions for liquid in scene.liquids]
    assert all(np.isfinite(array).all() and array.any() for array in arrays)
    # Adding 0 makes a negative zero positive.
    return hashlib.sha256(b"".join((array + 0.0).astype("<f8").tobytes() for array in arrays)).hexdigest()[
        :16
    ]


SCENES = [pile, dune, tray, gas, machine, crowd, bath, jelly]


@pytest.mark.parametrize("build", SCENES)
def test_a_busy_scene_ends_with_the_pinned_bits(build):
    assert digest(build) == HASHES[build.__name__]


if __name__ == "__main__":
    for each in SCENES:
        print(f'    "{each.__name__}": "{digest(each)}",')
