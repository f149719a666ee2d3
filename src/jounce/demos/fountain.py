"""A fountain plays over a word. Click to move it."""

import jounce as jn

DURATION = 6
FLOOR = 449


def build(seed: int = 0) -> jn.Scene:
    scene = jn.Scene(background="#081226", seed=seed)
    scene.add_walls()
    word = jn.text("splash", font_size=84, fill="#ffd98a")
    scene.add_parts(word, position=(520, 290), kind="static")
    jet = jn.effects.fountain(scene, position=(270, FLOOR), height=400, rate=4000)

    def sway(_: jn.Scene) -> None:
        jet.angle = -86 + jn.Vec2.from_polar(9, 360 * scene.time / DURATION).y

    scene.on("step", sway)
    scene.on("click", jn.actions.move(jet))
    scene.hint = "Click to move the fountain"
    return scene
