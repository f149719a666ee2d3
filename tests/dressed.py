"""A scene with every kind of look, for comparing each output with the renderer."""

import jounce as jn

GRADIENT = jn.Gradient(["#ffe9c0", "#9cf"], angle=30)


def dressed(background=GRADIENT, blur=8):
    """At 0.1 s its bodies have just struck the floor, a slope and a side."""
    scene = jn.Scene((320, 200), background=background)
    scene.add_walls(inset=(10, 20))
    shadow, fall = jn.Shadow((6, 8), blur, "#0038"), {"velocity": (0, 700), "squash": 1, "restitution": 0.3}
    ringed = jn.group(jn.circle(27, fill="navy"), jn.circle(21, fill="gold"))
    ball = scene.add_body(ringed, position=(50, 90), shadow=shadow, **fall)
    ball.animate(tint="red", duration=0.3)
    scene.add_body(jn.rectangle((70, 8)), position=(140, 160), angle=30, kind="static", tint="green")
    letter = jn.text("R", font_size=70, fill=jn.Gradient(["blue", "lime"]))
    scene.add_body(jn.circle(22), position=(150, 70), picture=letter, tint="#f0f6", shadow=shadow, **fall)
    sign = scene.add_body(jn.rectangle((40, 40)), position=(220, 60), angle=20, squash=0.7, z_order=1)
    sign.velocity, sign.shadow, sign.opacity = (700, 0), jn.Shadow((-9, 5), 0, "teal"), 0.8
    sign.animate(tint="white", duration=0.4)
    scene.at(0.2, lambda _: setattr(sign, "picture", jn.circle(15, fill="brown")))
    scene.camera.zoom = 1.05
    scene.camera.position = (165, 105)
    return scene
