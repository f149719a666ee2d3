"""Easing curves side by side, and a springy chain that follows the pointer."""

from itertools import pairwise

import jounce as jn
from jounce import easing

DURATION = 8
COLORS = ["#ff6b5e", "#ffb020", "#c5e04a", "#2fd0ac", "#4d9bff", "#b07cff"]
EASINGS = {
    "linear": easing.linear,
    "in_out_cubic": easing.in_out_cubic,
    "out_back": easing.out_back,
    "out_bounce": easing.out_bounce,
    "out_elastic": easing.out_elastic,
    "spring": easing.spring(damping=0.35),
}


def figure_of_eight(scene: jn.Scene) -> jn.Vec2:
    turn = 360 * scene.time / 4
    return jn.Vec2(400 + jn.Vec2.from_polar(310, turn).y, 300 + jn.Vec2.from_polar(60, 2 * turn).y)


def build() -> jn.Scene:
    scene = jn.Scene(gravity=(0, 0), background="#171b2b")
    for index, ((name, curve), color) in enumerate(zip(EASINGS.items(), COLORS, strict=True)):
        left = 30 + 127 * index
        scene.add_guide([(left, 60), (left, 170), (left + 84, 170)], color="#39405c", width=1.5)
        scene.add_guide(
            [(left + 0.84 * t, 170 - 100 * curve(t / 100)) for t in range(101)], color=color, width=2.5
        )
        dot = scene.add_body(jn.circle(8, fill=color), position=(left + 100, 170), solid=False, name=name)
        label = jn.text(name, font_size=14, fill="#aab2d0")
        place = (left + 50, 190 + label.bounds[3] - label.size.y / 2)  # Keeps the baselines level.
        scene.add_body(label, position=place, kind="static", solid=False, name="label")
        rise = dot.animate(position=(left + 100, 70), duration=1.5, easing=curve)
        rise.then(position=(left + 100, 170), duration=1.5, delay=0.5, easing=curve).then(delay=0.5).repeat()

    beads = [
        scene.add_body(
            jn.circle(18 - index, fill=COLORS[index // 2]),
            position=(400, 335),
            solid=False,
            z_order=-index,
            name=f"bead {index}",
        )
        for index in range(12)
    ]
    bait = scene.add_body(
        jn.circle(1), position=figure_of_eight(scene), kind="static", solid=False, opacity=0
    )
    beads[0].follow(bait, frequency=3, damping=0.7)
    for leader, bead in pairwise(beads):
        bead.follow(leader, offset=(0, 5), frequency=3.2, damping=0.62)

    def wander(_: jn.Scene) -> None:
        bait.position = figure_of_eight(scene)

    scene.on("pointer", jn.actions.remove(scene.on("step", wander)))
    scene.on("pointer", jn.actions.move(bait))
    scene.hint = "Move the pointer, and the chain follows"
    return scene
