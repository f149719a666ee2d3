"""Each letter that you type drops in among polygons. Drag any of them by its spring."""

import contextlib
import itertools
import random
from functools import partial

import jounce as jn

DURATION = 6
COLORS = ["#f0564a", "#ffb020", "#18b394", "#2f7df0", "#9b5de5"]
MOST_LETTERS = 60
XAML_PATHS = [
    "F1 M0,0 H26 V62 H104 V0 H130 V88 H0 Z",
    "F1 M55,0 L69,37 L108,39 L77,63 L88,101 L55,79 L22,101 L33,63 L2,39 L41,37 Z",
    "F0 M26,0 H78 L104,45 L78,90 H26 L0,45 Z M39,23 H65 L78,45 L65,67 H39 L26,45 Z",
    "F1 M0,28 H64 V0 L120,44 L64,88 V60 H0 Z",
]


def build(seed: int = 0) -> jn.Scene:
    scene = jn.Scene(background="#fdf8f0", seed=seed)
    scene.add_walls()
    for index, data in enumerate(XAML_PATHS):
        scene.add_body(jn.path(data, fill="#3d4663"), position=(130 + 180 * index, 396), name="polygon")
    chance, colors = random.Random(seed), itertools.cycle(COLORS)

    def drop(character: str, _: object = None) -> None:
        letters = [body for body in scene.bodies if body.name != "polygon"]
        if len(letters) >= MOST_LETTERS:
            letters.pop(0).remove()
        column = scene.time * 2.6 % 7  # A typewriter's carriage, which moves on by itself.
        with contextlib.suppress(jn.ArtError):  # A space, or a character that no font has, drops nothing.
            scene.add_body(
                jn.text(character, font_size=104, fill=next(colors)),
                position=(70 + 95 * column, min([50, *(body.position.y for body in letters)]) - 110),
                velocity=(0, 300),
                angular_velocity=chance.uniform(-70, 70),
                restitution=0.3,
                name=character,
            )

    def type_in(text: str) -> None:
        for character in text[:MOST_LETTERS]:
            drop(character)

    scene.on("text", type_in)
    for index, character in enumerate("TYPE HERE"):
        scene.at(0.1 + 0.3 * index, partial(drop, character))
    return scene
