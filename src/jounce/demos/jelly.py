"""Sweets rain on a word of jelly. Click to drop more, and drag to stretch them."""

import jounce as jn

DURATION = 7
# Each flavour runs from where the light falls to where it is deepest.
FLAVORS = [
    ("#ff8fb1", "#f5145f"),
    ("#ffd84d", "#ff7a0d"),
    ("#b4f56a", "#0fb866"),
    ("#7fe3ff", "#1f7bff"),
    ("#e0a3ff", "#8b2ff5"),
]
GUMDROP = "M-38 30Q-44 30-42 18C-38-14-26-34 0-34S38-14 42 18Q44 30 38 30Z"
BEAN = "M-44 2C-46-20-26-26-12-20Q0-15 12-20C26-26 46-20 44 2C42 20 20 25 0 25S-42 20-44 2Z"
HEART = "M0-20C10-44 44-36 42-8C41 10 20 26 6 35Q0 39-6 35C-20 26-41 10-42-8C-44-36-10-44 0-20Z"
RING = "F0 M-40 0A40 40 0 1 0 40 0A40 40 0 1 0-40 0ZM-14 0A14 14 0 1 0 14 0A14 14 0 1 0-14 0Z"
SHAPES = [(GUMDROP, (-17, -14)), (RING, (-19, -20)), (HEART, (-25, -18)), (BEAN, (-28, -8))]  # With a glint.
PLATE = 404
MOST_SWEETS = 24


def sweet(turn: int) -> jn.Art:
    data, place = SHAPES[turn % len(SHAPES)]
    glint = jn.path("M-6 5Q-4-3 5-6", fill=None, stroke="#ffffffb0", stroke_width=5).moved(place)
    return jn.group(jn.path(data, fill=jn.Gradient(FLAVORS[(2 * turn + 1) % len(FLAVORS)], 70)), glint)


def build() -> jn.Scene:
    scene = jn.Scene(gravity=(0, 1300), background=jn.Gradient(["#2a0f4d", "#5b1a6e"]))
    scene.add_walls()
    shadow = jn.Shadow((0, 6), 12, "#14042b90")
    cloth = jn.rectangle((800, 450 - PLATE), fill=jn.Gradient(["#ffe9f2", "#ffc2dc"]))
    scene.add_body(cloth, position=(400, (450 + PLATE) / 2), kind="static", friction=0.8)

    for turn, (letter, flavor) in enumerate(zip("JELLY", FLAVORS, strict=True)):
        paint = jn.Gradient(flavor)
        art = jn.text(letter, font_size=190, fill=paint, stroke=paint, stroke_width=8)
        place = (100 + 146 * turn, -90)
        drop = jn.actions.add_body(
            art, position=place, softness=0.55, fixed_rotation=True, friction=0.8, shadow=shadow
        )
        scene.at(0.1 + 0.18 * turn, drop)

    sweets = [sweet(turn) for turn in range(len(SHAPES) * len(FLAVORS))]
    for turn, x in enumerate([255, 680, 425, 90, 570, 330, 760, 170, 490]):
        drop = jn.actions.add_body(
            sweets[turn], position=(x, -50), angle=12 - 25 * (turn % 2), softness=0.75, shadow=shadow
        )
        scene.at(1.7 + 0.3 * turn, drop)
    scene.on("click", jn.actions.add_body(sweets, softness=0.75, shadow=shadow, limit=MOST_SWEETS))
    scene.hint = "Click to drop sweets, and drag to stretch them"
    return scene
