"""Plot the energy and momentum of two discs that collide, and save their motion as a table."""

from matplotlib.figure import Figure

import jounce as jn

scene = jn.Scene(gravity=(0, 0))
scene.add_body(jn.circle(40), position=(150, 225), velocity=(300, 0), restitution=0.7, name="heavy")
scene.add_body(jn.circle(25), position=(450, 245), name="light")
recording = jn.record(scene, duration=1.5)
jn.export(recording, "collision.csv")

figure = Figure(figsize=(9, 3.5), layout="constrained")
series = {"Kinetic energy": recording.kinetic_energies, "Momentum along x": recording.momenta[..., 0]}
for axes, (title, values) in zip(figure.subplots(1, 2), series.items(), strict=True):
    axes.plot(recording.times, values, label=recording.names)
    axes.plot(recording.times, values.sum(axis=1), "k--", label="total")
    axes.set(title=title, xlabel="Seconds")
    axes.legend()
figure.savefig("collision.png")
