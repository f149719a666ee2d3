"""The motion that every format is tried on."""

import numpy as np
from frames.scripted import Scripted
from output.readers import centroid, drawn
from raster.made_frames import frame

import jounce as jn

COLORS = ["red", "blue", "lime"]
# Its centroid lies far from its origin, so a wrong angle moves it.
HOOKS = [jn.polygon([(0, 0), (40, 0), (40, 8), (8, 8), (8, 40), (0, 40)], fill=color) for color in COLORS]
MOMENTS = [0, 0.2, 0.5, 0.7, 0.9]


def tumble(t, background="white", size=(240, 160)):
    """A throw, a fast spin and a bounce that grows, seen by a camera that pans and zooms."""
    bodies = [
        (HOOKS[0], 45 + 20 * t, 120 - 320 * t + 320 * t * t, 90 * t),
        (HOOKS[1], 125, 80, 1500 * t),
        (HOOKS[2], 195, 115 - 70 * abs(np.cos(4 * t)), -40 * t, 0.6 + 0.4 * t),
    ]
    return frame(bodies, size=size, background=background, center=(120 + 10 * t, 80), zoom=1 + 0.1 * t * t)


def tumbling(**options):
    return Scripted(lambda t: tumble(t, **options))


def worst_offset(player, script=tumble, moments=MOMENTS, scale=1, colors=COLORS):
    """How far any body is from where Jounce draws it, in pixels."""
    pairs = [(player.at(t), drawn(script(t), scale)) for t in moments]
    return max(np.hypot(*(centroid(a, color) - centroid(b, color))) for a, b in pairs for color in colors)
