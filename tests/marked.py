"""A scene with every kind of label, trail and arrow, under a camera that pans and zooms."""

import jounce as jn


def marked():
    scene = jn.Scene((320, 200), background="white")
    scene.add_walls(inset=20)
    ball = scene.add_body(jn.circle(12, fill="silver"), position=(60, 120), velocity=(260, -300))
    box = scene.add_body(jn.rectangle((30, 20), fill="silver"), position=(250, 170), velocity=(-400, 0))
    scene.add_trail(ball, duration=0.3, color="teal")
    scene.add_arrow(ball, "velocity")
    scene.add_arrow(ball, "acceleration")
    scene.add_arrow(box, "forces")
    score = scene.add_label("Score 0", align="left", color="red")
    scene.add_label("ball", body=ball, color="#0000ff80")
    sign = scene.add_label("here", position=(230, 90), in_scene=True)
    scene.at(0.12, lambda _: setattr(score, "text", "Score 17"))
    scene.at(0.22, lambda _: setattr(score, "color", "green"))
    scene.at(0.22, lambda _: setattr(score, "position", (60, 40)))
    scene.at(0.22, lambda _: setattr(sign, "font_size", 40))
    scene.at(0.32, lambda _: sign.remove())
    scene.at(0.32, lambda scene: scene.add_label("new", position=(250, 30)))
    scene.camera.animate(position=(170, 115), zoom=1.2, duration=0.5)
    return scene
