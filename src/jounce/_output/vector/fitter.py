"""Fitting keyframes to what a clip's things did, so closely that no point strays a quarter of a pixel."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.layers.bodies import STRAIN, TINT
from jounce._output.sprites import radius_of
from jounce._output.vector.clip import Actor, Cord, Figure, Mark, Motion
from jounce._output.vector.keyframes import Keys, Samples, fit_curves, fit_lines

# How far each thing may move a point in the file, in pixels. With √2 for x and y, they add up to 0.25.
_SHIFT, _TURN, _GROW, _PAN, _ZOOM = 0.09, 0.06, 0.025, 0.018, 0.01
_BEND = 0.15  # For each coordinate of a cord, in place of the first three.
_OPACITY, _COLOR = 0.01, 3  # From 0 to 1, and from 0 to 255.
_TINT = 0.004  # From 0 to 1: a level.


class Fitter(NamedTuple):
    length: int  # In frames.
    zoom: float  # The most pixels of the file for each pixel of the scene, in any frame.
    backgrounds: list[Color | None]  # Of each frame.

    def span(self, start: int, count: int) -> range:
        return range(start, min(start + count, self.length))

    def cord(self, color: Color, width: float, start: int, points: Samples) -> Cord:
        return Cord(self.span(start, len(points)), color, width, fit_lines(points, start, _BEND / self.zoom))

    def actor(self, look: Figure | Mark, start: int, rows: Samples) -> Actor:
        """A row is x, y, angle, the scale of both axes and opacity; then a mark's colour."""
        radius = radius_of(look.art.model) if isinstance(look, Figure) else 1
        scales, pixel = rows[:, 3:5], 1 / self.zoom
        motion = Motion(
            fit_curves(rows[:, 0], start, _SHIFT * pixel),
            fit_curves(rows[:, 1], start, _SHIFT * pixel),
            fit_curves(rows[:, 2], start, np.degrees(_TURN * pixel / (radius * max(scales.max(), 1e-9)))),
            fit_curves(scales[:, 0], start, _GROW * pixel / radius)
            if np.array_equal(*scales.T)
            else fit_lines(scales, start, _BEND * pixel),
        )
        color = fit_lines(rows[:, 6:], start, _COLOR) if isinstance(look, Mark) else None
        opacity = fit_curves(rows[:, 5], start, _OPACITY)
        return Actor(self.span(start, len(rows)), look, motion, opacity, self.zoom * abs(scales).max(), color)

    def body(self, figure: Figure, start: int, appearances: Samples, guises: Samples) -> Actor:
        rows, tints = appearances[:, [0, 1, 2, 3, 3, 4]], guises[:, TINT]
        tint = fit_lines(tints, start, _TINT) if tints.any() else None
        if not guises[:, STRAIN].any():
            return self.actor(figure, start, rows)._replace(tint=tint)
        level, slanted, turn = _stretches(*guises[:, STRAIN].T)
        x, y = (fit_curves(column, start, _SHIFT / self.zoom) for column in rows[:, :2].T)
        tolerance = _GROW / (self.zoom * radius_of(figure.art) * max(rows[:, 3].max(), 1e-9))
        inner, outer = (fit_lines(np.column_stack([k, 1 / k]), start, tolerance) for k in (slanted, level))
        zero, diagonal = Keys([start], [[0]], []), Keys([start], [[45]], [])
        rows[:, :2], rows[:, 2] = 0, rows[:, 2] + turn - 45
        carriers = Motion(zero, zero, diagonal, inner), Motion(x, y, zero, outer)
        return self.actor(figure, start, rows)._replace(tint=tint, carriers=carriers)


def _stretches(p: Samples, q: Samples) -> tuple[Samples, Samples, Samples]:
    """A strain as a stretch along x, after one along the diagonal, after a turn in degrees.

    Not every player can skew, and unlike a strain's own axes these never jump. They follow from its square.
    """
    c = np.sqrt(1 + p * p + q * q)
    level = (((c + p) ** 2 + q * q) / ((c - p) ** 2 + q * q)) ** 0.25
    half = np.arcsinh(2 * c * q) / 2
    x, y = (c + p) / level, q * level
    turn = np.arctan2(y * np.cosh(half) - x * np.sinh(half), x * np.cosh(half) - y * np.sinh(half))
    return level, np.exp(half), np.degrees(turn)


def fit_camera(x: Samples, y: Samples, zoom: Samples, size: Vec2) -> Motion:
    farthest = ((np.hypot(x, y) + size.length) / zoom).max()
    return Motion(
        fit_curves(x, 0, _PAN),
        fit_curves(y, 0, _PAN),
        fit_curves(np.zeros(1), 0, 1),
        fit_curves(zoom, 0, _ZOOM / farthest),
    )
