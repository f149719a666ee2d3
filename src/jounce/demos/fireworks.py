"""A firework display that opens by spelling a word. Click to launch a rocket."""

from typing import Final

import jounce as jn

DURATION = 9
COLORS = ["#ff3d5e", "#ffb52b", "#3dff8e", "#2fd4ff", "#8a7cff", "#ff5bd0"]
STYLES: Final = ("peony", "ring", "willow", "crackle")


def build(seed: int = 0) -> jn.Scene:
    scene = jn.Scene(background="#060918", seed=seed)
    jn.effects.firework(scene, position=(400, 170), style=jn.text("Jounce", font_size=140, fill=COLORS))
    scene.at(1.8, lambda _: jn.effects.fireworks(scene, rate=1.8))
    scene.on("click", jn.actions.firework(style=STYLES))
    scene.hint = "Click to launch a rocket"
    return scene
