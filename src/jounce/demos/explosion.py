"""A word is blown to pieces. Click to blow up what is left."""

import jounce as jn

DURATION = 6
COLORS = ["#f0564a", "#ffb020", "#18b394", "#4f93ff", "#b07cf2", "#ff6fae"]
REACH = 90  # Letters that come this near to a blast shatter.
PAUSE = 7  # Seconds from the last blast until the word is whole again.


def build(seed: int = 0) -> jn.Scene:
    scene = jn.Scene(background="#0d0f1c", seed=seed)
    scene.add_walls()
    word = jn.text("KABOOM", font_size=130, fill=COLORS)
    letters = scene.add_parts(word, position=(400, 450 - word.size.y / 2))

    def blast(point: tuple[float, float] | None = None) -> list[jn.actions.Action]:
        return [
            jn.actions.shatter(letters, radius=REACH, position=point),
            jn.actions.explosion(position=point, radius=260, speed=1150),
            jn.actions.restart(delay=PAUSE),
        ]

    charges = {0.7: (385, 446), 2.4: (170, 446), 3.1: (630, 446)}
    fuses = [scene.at(time, action) for time, point in charges.items() for action in blast(point)]
    for action in [jn.actions.remove(fuses), *blast()]:
        scene.on("click", action)
    scene.hint = "Click to blow it up"
    return scene
