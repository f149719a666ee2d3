"""A lesson on friction: a ramp is tilted until the block on it slips, which it does where tan θ = μ."""

import numpy as np
from matplotlib.figure import Figure

import jounce as jn

FRICTION, TILTING = 0.5, 6  # μ, and degrees a second.
PIVOT = (700, 400)

scene = jn.Scene(background="white")
plank = jn.rectangle((600, 14), fill="#c9ced8", corner_radius=3)
ramp = scene.add_body(plank, position=(400, 407), friction=FRICTION)
scene.add_joint(jn.Hinge(ramp, anchor=PIVOT, motor_speed=TILTING))
box = jn.rectangle((90, 56), fill="#fdeec9", stroke="#2b3148")
block = scene.add_body(box, position=(270, 371), friction=FRICTION)

weight = block.mass * scene.gravity.y
colors = scene.add_arrow(block, "forces", scale=130 / weight, width=4).color
for row, kind in enumerate(["weight", "normal", "friction"]):
    scene.add_label(kind, position=(770, 76 + 28 * row), align="right", font_size=20, color=colors[kind])
heading = scene.add_label("", position=(770, 36), align="right", font_size=28)
readings = []


def measure(_: jn.Scene) -> None:
    heading.text = f"Slope {ramp.angle:.1f}°"
    for contact in block.contacts:
        force = contact.force / weight
        readings.append((ramp.angle, force.dot(contact.normal), abs(force.cross(contact.normal))))


scene.on("step", measure)
jn.export(scene, "slope.mp4", duration=5.8)

angles, normals, frictions = np.transpose(readings)
slip, theta = np.degrees(np.arctan(FRICTION)), np.radians(angles)
figure = Figure(figsize=(7, 4), layout="constrained")
axes = figure.subplots()
axes.plot(angles, normals, color=colors["normal"], linewidth=3, label="Normal force")
axes.plot(angles, frictions, color=colors["friction"], linewidth=3, label="Friction")
axes.plot(angles, np.cos(theta), "k:", label="cos θ")
axes.plot(angles, np.minimum(np.sin(theta), FRICTION * np.cos(theta)), "k--", label="sin θ, then μ cos θ")
axes.axvline(slip, color="gray", linewidth=1)
axes.set(title=f"The block slips at {slip:.1f}°", xlabel="Slope θ, in degrees", ylabel="Force ÷ weight")
axes.set_ylim(0, 1.1)
axes.legend()
figure.savefig("slope.png")
