"""A word melts through a grill, and drips into a pool. Click to pour, and drag to stir."""

import jounce as jn

DURATION = 9
COLORS = ["#ff3d6e", "#ffb020", "#2ee6a8", "#a56bff"]
GRILL = 215


def build() -> jn.Scene:
    scene = jn.Scene(background="#12102b")
    scene.add_walls()
    pool = scene.add_liquid(jn.rectangle((800, 84)), position=(400, 408), color="#2f9df4d0", z_order=1)
    for x in range(145, 656, 34):
        scene.add_body(jn.circle(7, fill="#d9dcf2"), position=(x, GRILL + 7), kind="static", z_order=2)
    for x, radius in [(70, 22), (330, 16), (470, 19), (730, 25)]:
        buoy = jn.circle(radius, fill="white", stroke="#ff3d6e", stroke_width=6)
        scene.add_body(buoy, position=(x, 362), density=0.4)

    word = jn.text("melt", font_size=230, fill=COLORS)
    letters = scene.add_parts(word, position=(400, GRILL - word.size.y / 2), kind="static")
    wax = scene.add_liquid(density=0.9, viscosity=0.9, z_order=1)
    for turn, letter in enumerate(letters):
        scene.at(0.8 + 0.7 * turn, jn.actions.melt(letter, into=wax))

    scene.on("click", jn.actions.pour(pool, color=COLORS))
    scene.hint = "Click to pour, and drag to stir"
    return scene
