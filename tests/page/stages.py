"""Small scenes in which the place of everything is known."""

import jounce as jn

RED, BLUE = (255, 0, 0), (0, 0, 255)


def resting():
    """A red ball lies at (200, 420), and a blue square that is a link hangs at (600, 100)."""
    scene = jn.Scene(background="white")
    scene.add_walls(top=True)
    scene.add_body(jn.circle(30, fill=RED), position=(200, 420), name="ball", restitution=0)
    sign = jn.rectangle((60, 60), fill=BLUE)
    scene.add_body(sign, position=(600, 100), name="About us", kind="static", link="#about")
    scene.hint = "Drag the ball"
    return scene


def restless():
    scene = jn.Scene(gravity=(0, 0), background="white", sleep=False)
    scene.add_walls(top=True)
    scene.add_body(
        jn.circle(30, fill=BLUE), position=(400, 200), velocity=(200, 0), restitution=1, name="rover"
    )
    return scene


def busy():
    """Joints, tweens, a field, particles and a timer."""
    scene = jn.Scene(background="#102030", seed=3)
    scene.add_walls(top=True)
    letters = scene.add_parts(jn.text("Jounce", font_size=90, fill="gold"), position=(400, 120), angle=8)
    scene.add_joint(jn.Rope(letters[0], None, anchor_b=(200, 20)))
    scene.add_joint(jn.Spring(letters[1], letters[2]))
    paddle = scene.add_body(jn.rectangle((260, 14)), position=(500, 330))
    scene.add_joint(jn.Hinge(paddle, motor_speed=80))
    sweeper = scene.add_body(jn.circle(24), position=(40, 420), kind="kinematic")
    there = sweeper.animate(position=(760, 420), duration=3, easing=lambda t: t * t * (3 - 2 * t))
    there.then(position=(40, 420), duration=2, easing=jn.easing.out_back).repeat()
    scene.add_field(jn.Attractor((400, 100), strength=300))
    jn.effects.fountain(scene, position=(100, 449), height=300, rate=200)
    scene.at(4, lambda _: jn.effects.explosion(scene, position=(400, 440)))
    return scene
