"""Aim with the pointer along the predicted path, and let go to knock the word down."""

from functools import partial

import jounce as jn

DURATION = 6.5
COLORS = ["#f0564a", "#ffb020", "#18b394", "#2f7df0", "#9b5de5"]
INK, WOOD = "#2b3148", "#b58a63"
PIVOT = jn.Vec2(80, 378)
FLIGHT = 0.8  # Seconds from the cannon to wherever it is aimed.
MOST_SHOTS = 12
PAUSE = 8  # Seconds from the last shot until the word stands again.


def build() -> jn.Scene:
    scene = jn.Scene(background="#e4f1fb")
    scene.add_walls()
    scene.add_body(jn.rectangle((800, 40), fill="#7cc47f"), position=(400, 430), kind="static")
    letters = []
    for index, letter in enumerate(jn.text("BANG", font_size=84, fill=COLORS).parts):
        x, height = 370 + 95 * index, 70 + 50 * index
        post = jn.path(f"M-30 0H30V8H11V{height}H-11V8H-30Z", fill=WOOD)
        scene.add_body(post, position=(x, 410 - height / 2))
        place = (x, 410 - height - letter.size.y / 2)
        letters.append(scene.add_body(letter, position=place, restitution=0.3, angular_drag=1))

    scenery = partial(scene.add_body, kind="static", solid=False, z_order=1)
    barrel = scenery(jn.path("M-8-17L52-13V-16H60V16H52V13L-8 17A17 17 0 0 1-8-17Z", fill=INK), name="barrel")
    scenery(jn.circle(18, fill=WOOD, stroke=INK, stroke_width=5), position=(PIVOT.x, PIVOT.y + 12))
    line = scene.add_guide([PIVOT] * 21, color="#2b314880", width=5, dotted=True)
    shot = jn.circle(12, fill=INK)
    fire = partial(jn.actions.add_body, shot, position=PIVOT, density=9, angular_drag=2, name="shot")

    def launch_velocity(target: jn.Vec2) -> jn.Vec2:
        return jn.launch_velocity(PIVOT, target, duration=FLIGHT, gravity=scene.gravity)

    # Until the pointer moves, an unseen sight does the aiming.
    sight = scene.add_body(shot, position=(250, 120), kind="kinematic", solid=False, opacity=0)

    def follow_sight(_: jn.Scene) -> None:
        velocity = launch_velocity(sight.position)
        line.points = jn.trajectory(PIVOT, velocity, duration=FLIGHT, count=22, gravity=scene.gravity)[1:]
        barrel.position, barrel.angle = PIVOT + jn.Vec2.from_polar(17.5, velocity.angle), velocity.angle

    follow_sight(scene)
    autopilot = [scene.on("step", follow_sight)]
    scene.at(len(letters), jn.actions.remove(autopilot))
    for turn, target in enumerate(reversed(letters)):
        sight.animate(position=target.position, duration=0.6, delay=0.2 + turn, easing=jn.easing.in_out_cubic)
        autopilot.append(scene.at(0.9 + turn, fire(velocity=launch_velocity(target.position))))
        autopilot.append(scene.at(0.9 + turn, jn.actions.restart(delay=PAUSE)))

    scene.on("pointer", jn.actions.remove(autopilot))
    scene.on("pointer", jn.actions.aim(barrel, pivot=PIVOT, guide=line, flight=FLIGHT))
    scene.on("pointer", fire(flight=FLIGHT, limit=MOST_SHOTS), only="release")
    scene.on("pointer", jn.actions.restart(delay=PAUSE), only="release")
    scene.hint = "Aim, and let go to fire"
    return scene
