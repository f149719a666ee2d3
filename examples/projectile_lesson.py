"""A lesson on projectiles: which angle throws furthest, and where does the energy go on the way?"""

import numpy as np
from matplotlib.figure import Figure

import jounce as jn

SPEED, GRAVITY = 20, 9.8  # In m/s and m/s².
METRE = 18  # In pixels.
START = jn.Vec2(30, 400)
COLORS = {15: "#f0564a", 30: "#ffb020", 45: "#18b394", 60: "#2f7df0", 75: "#9b5de5"}

scene = jn.Scene(gravity=(0, GRAVITY * METRE), background="white")
scene.add_guide([(0, START.y), (800, START.y)], color="gray")
for angle, color in COLORS.items():
    velocity = jn.Vec2.from_polar(SPEED * METRE, -angle)  # Angles run clockwise, so up is negative.
    scene.add_body(
        jn.circle(7, fill=color), position=START, velocity=velocity, group="shots", name=f"{angle}°"
    )
recording = jn.record(scene, duration=4)
jn.export_strobe(recording, "throws-strobe.png", fps=8)
jn.export(recording, "throws.csv", fps=10)

figure = Figure(figsize=(10, 3.5), layout="constrained")
paths, energies = figure.subplots(1, 2, width_ratios=(3, 2))
metres = (recording.positions - START) * (1, -1) / METRE
for index, (angle, color) in enumerate(COLORS.items()):
    paths.plot(*metres[:, index].T, color=color, label=recording.names[index])
    paths.plot(SPEED**2 * np.sin(np.radians(2 * angle)) / GRAVITY, 0, "kx", clip_on=False)
paths.set(title="Paths, and the range v² sin 2θ / g", xlabel="Metres", xlim=(0, 42), ylim=(0, 20), aspect=1)
paths.legend()

kinetic, potential = recording.kinetic_energies[:, -1], recording.potential_energies[:, -1]
for label, energy in {"Kinetic": kinetic, "Potential": potential - potential[0]}.items():
    energies.plot(recording.times, energy / kinetic[0], label=label)
energies.plot(recording.times, (kinetic + potential - potential[0]) / kinetic[0], "k--", label="Total")
energies.set(title="Energy of the steepest throw", xlabel="Seconds")
energies.legend()
figure.savefig("throws.png")
