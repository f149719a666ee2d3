"""A word is blown to pieces. Click to blow up what is left."""

import jounce as jn

DURATION = 6
COLORS = ["#f0564a", "#ffb020", "#18b394", "#4f93ff", "#b07cf2", "#ff6fae"]
REACH = 130  # Letters this near to a blast shatter.


def build(seed: int = 0) -> jn.Scene:
    scene = jn.Scene(background="#0d0f1c", seed=seed)
    scene.add_walls()
    word = jn.text("KABOOM", font_size=130, fill=COLORS)
    letters = scene.add_parts(word, position=(400, 450 - word.size.y / 2))

    def blow_up(point: jn.Vec2) -> None:
        for letter in letters:
            if not letter.removed and (letter.position - point).length < REACH:
                letter.shatter(count=12, point=point)
        jn.effects.explosion(scene, position=point, radius=260, speed=1150)

    fuses = [
        scene.at(0.7, lambda _: blow_up(jn.Vec2(385, 446))),
        scene.at(2.4, lambda _: blow_up(jn.Vec2(170, 446))),
        scene.at(3.1, lambda _: blow_up(jn.Vec2(630, 446))),
    ]

    def click(event: jn.PointerEvent) -> None:
        for fuse in fuses:
            fuse.remove()
        blow_up(event.position)

    scene.on("click", click)
    return scene
