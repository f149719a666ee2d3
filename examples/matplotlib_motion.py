"""Let the bars of a Matplotlib chart fall into place. Jounce gives the motion, and Matplotlib draws it."""

from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

import jounce as jn

RAIN = {"Jan": 90, "Feb": 70, "Mar": 110, "Apr": 150, "May": 120}
WIDTH, HEIGHT, BAR = 400, 250, 56
PLACES = range(40, WIDTH, 80)

scene = jn.Scene(size=(WIDTH, HEIGHT))
scene.add_walls()
for x, value in zip(PLACES, RAIN.values(), strict=True):
    scene.add_body(jn.rectangle((BAR, value)), position=(x, -x), restitution=0.4, fixed_rotation=True)
recording = jn.record(scene, duration=2.5, fps=20)

figure = Figure(figsize=(4.8, 3.2))
axes = figure.subplots()
axes.set(xlim=(0, WIDTH), ylim=(0, HEIGHT), aspect="equal", ylabel="Rain, mm")
axes.set_xticks(PLACES, list(RAIN))
bars = [axes.add_patch(Rectangle((0, 0), BAR, value)) for value in RAIN.values()]


def place_bars(frame: jn.Frame) -> None:
    for bar, (x, y) in zip(bars, frame.positions, strict=True):
        bar.set_xy((x - BAR / 2, HEIGHT - y - bar.get_height() / 2))  # Jounce's y points down.


FuncAnimation(figure, place_bars, list(recording)).save("rain.gif", writer="pillow", fps=recording.fps)
