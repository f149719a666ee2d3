"""Frames built by hand, so that the renderer is tested apart from the simulation."""

import numpy as np

import jounce as jn
from jounce._base.color import parse_color
from jounce._frames.frame import Cast, Line, ParticleBatch, View


def frame(bodies=(), *, size=(100, 100), background=None, center=None, zoom=1, lines=(), particles=()):
    """Each body is (art, x, y), and then optionally its angle, scale and opacity."""
    count = len(bodies)
    state = np.zeros((count, 10))
    state[:, 3:5] = 1
    for row, (_, *values) in zip(state, bodies, strict=True):
        row[: len(values)] = values
    cast = Cast(
        np.arange(count), tuple(b[0] for b in bodies), (None,) * count, np.ones(count), np.ones(count)
    )
    size = jn.Vec2(*size)
    color = background and parse_color("background", background)
    view = View(jn.Vec2(*center) if center else size / 2, zoom)
    return jn.Frame(0, size, color, view, jn.Vec2(0, 0), cast, state, tuple(lines), tuple(particles))


def line(points, color="black", width=2, **options):
    return Line(0, np.array(points, float), parse_color("color", color), width, **options)


def batch(positions, sizes, colors, *, glow=False, tails=None, art=None, angles=None):
    positions = np.array(positions, np.float32)
    count = len(positions)
    colors = parse_color("color", colors) if isinstance(colors, str) else colors
    return ParticleBatch(
        0,
        "art" if art else "dot" if tails is None else "streak",
        glow,
        art,
        np.arange(count, dtype=np.uint32),
        positions,
        np.full(count, sizes, np.float32),
        np.full((count, 4), colors, np.uint8),
        None if tails is None else np.array(tails, np.float32),
        None if angles is None else np.full(count, angles, np.float32),
    )
