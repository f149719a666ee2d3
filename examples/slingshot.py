"""A slingshot game: pull back, let go, and pop the three targets with five stones. Run it with Python."""

import jounce as jn

FORK = jn.Vec2(150, 310)
REACH, POWER = 90, 10  # The longest pull in px, and the px/s that each px of it gives.
STONES = 5
HARD = 120  # In px/s: the slowest blow that pops a target.
INK, WOOD = "#2b3148", "#c98d55"


def build() -> jn.Scene:
    scene = jn.Scene(size=(900, 450), background=jn.Gradient(["#ffd9a8", "#fff6e6"]))
    scene.add_body(jn.rectangle((3000, 40), fill="#7cc47f"), position=(450, 430), kind="static")
    fork = jn.path("M150 410V350L132 305M150 350L168 305", fill=None, stroke="#8a5a33", stroke_width=10)
    scene.add_body(fork, kind="static", solid=False)
    band = scene.add_guide([(132, 305), FORK, (168, 305)], color="#5b3a21", width=4)
    sight = scene.add_guide([], color="#2b314860", width=5, dotted=True)

    eyes = [jn.circle(2.5, fill=INK).moved((x, -3)) for x in (-5, 5)]
    target = jn.group(jn.circle(16, fill="#18b394"), *eyes)
    post, beam = (jn.rectangle(size, fill=WOOD, corner_radius=2) for size in ((12, 70), (100, 12)))
    targets = []
    for x, floor in [(600, 410), (760, 410), (760, 328)]:
        for art, offset in [(post, (-40, -35)), (post, (40, -35)), (beam, (0, -76))]:
            scene.add_body(art, position=jn.Vec2(x, floor) + offset)
        targets.append(scene.add_body(target, position=(x, floor - 16), angular_drag=2, name="target"))

    stone, thrown = jn.circle(13, fill=INK), []
    pouch = scene.add_body(stone, position=FORK, kind="static", solid=False)
    score = scene.add_label("Score 0", align="left")
    left = scene.add_label(f"Stones {STONES}", align="right")

    def pull(event: jn.PointerEvent) -> None:
        if len(thrown) == STONES or not (event.pressed or event.action == "release"):
            return
        way = event.position - FORK
        way *= REACH / max(way.length, REACH)
        if event.action == "release":
            shot = scene.add_body(
                stone, position=FORK + way, velocity=-POWER * way, density=6, angular_drag=2
            )
            scene.add_trail(shot, duration=0.5, color="#f0a35e", width=8)
            thrown.append(shot)
            left.text, pouch.opacity = f"Stones {STONES - len(thrown)}", float(len(thrown) < STONES)
            way = jn.Vec2(0, 0)
        pouch.position = FORK + way
        band.points = [band.points[0], pouch.position, band.points[2]]
        sight.points = jn.trajectory(FORK + way, -POWER * way, duration=0.45, count=12) if way.length else []

    def pop(hit: jn.Collision) -> None:
        if hit.speed > HARD:
            points = scene.add_label(
                "+100", position=hit.a.position - (0, 40), in_scene=True, color="#e4572e"
            )
            scene.at(scene.time + 0.8, lambda _: points.remove())
            spark = jn.Particle(color="#18b394", speed=jn.Between(100, 400), lifetime=0.7)
            scene.add_burst(spark, count=60, position=hit.a.position)
            hit.a.remove()
            popped = sum(each.removed for each in targets)
            score.text = f"Score {100 * popped}" + (", cleared!" if popped == len(targets) else "")

    scene.on("pointer", pull)
    for each in targets:
        scene.on("collision", pop, body=each)
    scene.hint = "Pull the stone back, and let go"
    return scene


if __name__ == "__main__":
    jn.show(build(), title="Slingshot", tilt=False)
