"""Fitting keyframes to what a clip's things did, so closely that no point strays a quarter of a pixel."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._frames.layers.bodies import STRAIN, TINT
from jounce._frames.still import LONGEST_LEAD
from jounce._output.sprites import radius_of
from jounce._output.vector.clip import Actor, Cord, Figure, Mark, Motion
from jounce._output.vector.curves import fit_curves, fit_within
from jounce._output.vector.cuts import cut, jumps_in
from jounce._output.vector.keyframes import Keys, Samples, fit_lines

# In pixels: how far a point may be out, from all of these causes together. Players round and solve eases
# only roughly, which gets the rest of the quarter.
_STRAY = 0.22
_GROW, _PAN, _ZOOM = 0.025, 0.018, 0.01  # In pixels. `_PAN` is for each axis.
_BEND = 0.15  # For each coordinate of a cord, which only the camera moves besides.
# The shares of what is left that the angle may take, and then x. Whatever they do not use goes to y.
_TURN, _ACROSS = 0.6, 0.85
_LEAST_SPIN = 120  # In degrees: a sudden turn that is taken for a jump.
_LEAST_SHARE = 0.3  # Likewise, of the largest scale or of full opacity.
_OPACITY, _COLOR = 0.01, 3  # From 0 to 1, and from 0 to 255.
_TINT = 0.004  # From 0 to 1: a level.


class Fitter(NamedTuple):
    length: int  # In frames.
    zoom: float  # The most pixels of the file for each pixel of the scene, in any frame.
    backgrounds: list[Color | None]  # Of each frame.
    has_still_camera: bool
    may_overshoot: bool  # The format lets an ease go beyond its ends.
    diagonal: float  # Of the file.

    def span(self, start: int, count: int) -> range:
        return range(start, min(start + count, self.length))

    def cord(self, color: Color, width: float, start: int, points: Samples) -> Cord:
        return Cord(self.span(start, len(points)), color, width, fit_lines(points, start, _BEND / self.zoom))

    def actor(self, look: Figure | Mark, start: int, rows: Samples) -> Actor:
        """A row is x, y, angle, the scale of both axes and opacity; then a mark's colour."""
        return self._actor(look, start, rows, self._room(len(rows)))

    def _room(self, count: int) -> Samples:
        """In px of the scene, for each half frame: what the camera leaves."""
        camera = 0 if self.has_still_camera else math.sqrt(2) * _PAN + _ZOOM
        return np.full(2 * count - 1, (_STRAY - camera) / self.zoom)

    def _shift(self, start: int, places: Samples, room: Samples) -> tuple[Keys, Keys]:
        x, strays = fit_within(places[:, 0], start, _ACROSS * room, may_overshoot=self.may_overshoot)
        y, _ = fit_within(places[:, 1], start, np.sqrt(room**2 - strays**2), may_overshoot=self.may_overshoot)
        jumps = jumps_in(places[:, :2], start, LONGEST_LEAD * self.diagonal / self.zoom)
        return cut(x, jumps), cut(y, jumps)

    def _actor(self, look: Figure | Mark, start: int, rows: Samples, room: Samples) -> Actor:
        radius = radius_of(look.art.model) if isinstance(look, Figure) else 1
        scales, pixel = rows[:, 3:5], 1 / self.zoom
        scale = (
            fit_curves(scales[:, 0], start, _GROW * pixel / radius)
            if np.array_equal(*scales.T)
            else fit_lines(scales, start, _BEND * pixel)
        )
        room = room - _GROW * pixel * bool((scales != scale.values[0]).any())
        lever = math.radians(radius * max(scales.max(), 1e-9))  # In px for each degree.
        angle, strays = fit_within(rows[:, 2], start, _TURN * room / lever, may_overshoot=self.may_overshoot)
        opacity = fit_curves(rows[:, 5], start, _OPACITY)
        if isinstance(look, Figure):  # As when a tween repeats.
            angle = cut(angle, jumps_in(rows[:, 2:3], start, _LEAST_SPIN))
            scale = cut(scale, jumps_in(scales, start, _LEAST_SHARE * scales.max()))
            opacity = cut(opacity, jumps_in(rows[:, 5:6], start, _LEAST_SHARE))
        motion = Motion(*self._shift(start, rows, room - strays * lever), angle, scale)
        color = fit_lines(rows[:, 6:], start, _COLOR) if isinstance(look, Mark) else None
        return Actor(self.span(start, len(rows)), look, motion, opacity, self.zoom * abs(scales).max(), color)

    def body(self, figure: Figure, start: int, appearances: Samples, guises: Samples) -> Actor:
        rows, tints = appearances[:, [0, 1, 2, 3, 3, 4]], guises[:, TINT]
        tint = fit_lines(tints, start, _TINT) if tints.any() else None
        if not guises[:, STRAIN].any():
            return self.actor(figure, start, rows)._replace(tint=tint)
        level, slanted, turn = _stretches(*guises[:, STRAIN].T)
        room = self._room(len(rows)) / 2  # Half for the place, and half for the turn and the stretches.
        x, y = self._shift(start, rows, room)
        tolerance = _GROW / (self.zoom * radius_of(figure.art) * max(rows[:, 3].max(), 1e-9))
        inner, outer = (fit_lines(np.column_stack([k, 1 / k]), start, tolerance) for k in (slanted, level))
        zero, diagonal = Keys([start], [[0]], []), Keys([start], [[45]], [])
        rows[:, :2], rows[:, 2] = 0, rows[:, 2] + turn - 45
        carriers = Motion(zero, zero, diagonal, inner), Motion(x, y, zero, outer)
        return self._actor(figure, start, rows, room)._replace(tint=tint, carriers=carriers)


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
    jumps = jumps_in(np.column_stack([x, y]), 0, LONGEST_LEAD * size.length)
    return Motion(
        cut(fit_curves(x, 0, _PAN), jumps),
        cut(fit_curves(y, 0, _PAN), jumps),
        fit_curves(np.zeros(1), 0, 1),
        cut(fit_curves(zoom, 0, _ZOOM / farthest), jumps),
    )
