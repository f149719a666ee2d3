"""A platformer: collect the coins. Run it with Python.

Left and Right run, Up or Space jumps, and Down drops through a ledge.
"""

import jounce as jn

RUN, JUMP = 280, 720  # In px/s.
INK, GRASS, WOOD, GOLD = "#2b3148", "#58b368", "#c98d55", "#ffc233"
LEDGES = [(300, 300), (470, 200), (1130, 300), (1300, 200)]
COINS = [(300, 255), (470, 155), (470, 370), (720, 255), (880, 255), (1130, 255), (1300, 155), (1480, 370)]


def build() -> jn.Scene:
    scene = jn.Scene(gravity=(0, 2000), background=jn.Gradient(["#8fd0f7", "#eaf7ff"]))
    for x in range(-300, 2000, 420):
        hill = jn.ellipse((560, 300 + x % 160), fill="#b5e0b8")
        scene.add_body(hill, position=(x, 430), kind="static", solid=False)
    ground = jn.path("M-600-400H0V400H1600V-400H2200V800H-600Z", fill=GRASS)
    scene.add_body(ground, kind="static")
    for place in LEDGES:
        ledge = jn.rectangle((150, 14), fill=WOOD, corner_radius=7)
        scene.add_body(ledge, position=place, kind="static", one_way=-90)
    belt = jn.rectangle((300, 26), fill=INK, corner_radius=13)
    scene.add_body(belt, position=(800, 305), kind="static", surface_speed=-130)
    scene.add_label("<   <   <   <   <", position=(800, 305), in_scene=True, color=GOLD)

    eyes = [jn.circle(4, fill=INK).moved((x, -7)) for x in (-7, 7)]
    figure = jn.group(jn.rectangle((34, 42), fill="#f0564a", corner_radius=10), *eyes)
    hero = scene.add_body(figure, position=(120, 370), fixed_rotation=True, squash=0.5, name="hero")
    scene.camera.follow(hero, offset=(80, -60), lag=0.3)

    coin = jn.circle(11, fill=GOLD, stroke="#e09a12", stroke_width=3)
    coins = [scene.add_body(coin, position=place, kind="static", sensor=True, name="coin") for place in COINS]
    score = scene.add_label(f"Coins 0/{len(coins)}", align="left")
    spark = jn.Particle(color=GOLD, speed=jn.Between(150, 400), lifetime=0.5)
    held: set[str] = set()

    def collect(touch: jn.Collision) -> None:
        if touch.b in coins:
            scene.add_burst(spark, count=30, position=touch.b.position)
            touch.b.remove()
            taken = sum(coin.removed for coin in coins)
            score.text = "You win!" if taken == len(coins) else f"Coins {taken}/{len(coins)}"

    def footing() -> jn.Contact | None:
        return next((contact for contact in hero.contacts if contact.normal.y < -0.7), None)

    def press(event: jn.KeyEvent) -> None:
        (held.add if event.pressed else held.discard)(event.key)
        if event.pressed and event.key in ("up", "space") and footing():
            hero.velocity = (hero.velocity.x, -JUMP)
        hero.drop_through = "down" in held

    def run(_: jn.Scene) -> None:
        under = footing()
        carried = under.other.surface_speed if under and under.other else 0
        goal = RUN * (("right" in held) - ("left" in held)) + carried
        hero.velocity += ((goal - hero.velocity.x) * 0.3, 0)

    hero.friction = 0  # Or it would cling to walls.
    scene.on("enter", collect, body=hero)
    scene.on("key", press)
    scene.on("step", run)
    scene.hint = "Arrow keys: run, jump, and drop through a ledge"
    return scene


if __name__ == "__main__":
    jn.show(build(), title="Platformer", tilt=False)
