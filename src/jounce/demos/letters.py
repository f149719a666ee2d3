"""Each letter that you type drops in among polygons. Drag any of them by its spring."""

import random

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

    chance = random.Random(seed)
    for index, letter in enumerate(jn.text("TYPE HERE", font_size=104, fill=COLORS).parts):
        place, spin = (80 + 86 * index + 38 * (index > 3), -60), chance.uniform(-70, 70)
        drop = jn.actions.add_body(
            letter, position=place, velocity=(0, 300), angular_velocity=spin, restitution=0.3
        )
        scene.at(0.1 + 0.3 * index, drop)
    scene.on("text", jn.actions.drop_letter(font_size=104, fill=COLORS, limit=MOST_LETTERS, restitution=0.3))
    scene.hint = "Type, and drag the letters"
    return scene
