"""How deep bodies get into each other and into the walls, by their drawn outlines."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from machines.machine import HEIGHT, WIDTH
from machines.motion import Reading
from machines.softness import deepest_overlap

_SPACING = 3  # In px, between the probes round an outline. No part is thinner, so none fits between two.
_SKIN = 0.1  # In px. Shallower probes count as outside, which spares measuring those that only touch.


class Solid(NamedTuple):
    """An art about its body's position."""

    probes: np.ndarray
    edge: shapely.Geometry
    core: shapely.Geometry
    half_size: complex


@lru_cache(4096)
def _solid(art):
    left, top, right, bottom = art.outline.bounds
    outline = shapely.transform(art.outline, lambda points: points - ((left + right) / 2, (top + bottom) / 2))
    outline = outline.simplify(_SKIN / 2)
    probes = np.unique(shapely.get_coordinates(outline.segmentize(_SPACING)) @ (1, 1j))
    core = outline.buffer(-_SKIN)
    shapely.prepare(core)
    return Solid(probes, outline.boundary, core, complex(right - left, bottom - top) / 2)


def _depths(probes, solid):
    """The depth of the deepest in each row of probes, which are in the solid's own axes."""
    rows, columns = np.nonzero(
        (abs(probes.real) < solid.half_size.real) & (abs(probes.imag) < solid.half_size.imag)
    )
    x, y = probes.real[rows, columns], probes.imag[rows, columns]
    inside = shapely.contains_xy(solid.core, x, y)
    depths = np.zeros(len(probes))
    np.maximum.at(depths, rows[inside], shapely.distance(solid.edge, shapely.points(x[inside], y[inside])))
    return depths


def measure(motion, colliding):
    solids = [_solid(body.art) for body in motion.columns]
    positions, turns = motion.positions, np.exp(1j * motion.angles)
    half = np.array([solid.half_size for solid in solids])
    cosines, sines = abs(turns.real), abs(turns.imag)
    reach_x, reach_y = cosines * half.real + sines * half.imag, sines * half.real + cosines * half.imag
    between = in_wall = Reading()

    for a, body in enumerate(motion.columns):
        near = abs(positions.real - positions.real[:, [a]]) < reach_x + reach_x[:, [a]]
        near &= abs(positions.imag - positions.imag[:, [a]]) < reach_y + reach_y[:, [a]]
        for b in np.flatnonzero(near.any(axis=0) & colliding[a]):
            steps, depths = near[:, b], np.zeros(len(positions))
            offset = (positions[steps, a] - positions[steps, b]) / turns[steps, b]
            probes = offset[:, None] + np.outer(turns[steps, a] / turns[steps, b], solids[a].probes)
            depths[steps] = _depths(probes, solids[b])
            between = max(between, motion.worst(depths, f"bodies {a} and {b}"))
        if body.kind == "dynamic":
            probes = positions[:, [a]] + np.outer(turns[:, a], solids[a].probes)
            depths = np.maximum(abs(probes.real - WIDTH / 2) - WIDTH / 2, probes.imag - HEIGHT).max(axis=1)
            in_wall = max(in_wall, motion.worst(depths, f"body {a}"))
    return {"overlap": between, "depth in wall": in_wall}


def measure_soft(motion, colliding):
    between = in_wall = Reading()
    moving = [body.kind == "dynamic" for body in motion.columns]
    for step, outlines in motion.outlines.items():
        time = step / motion.scene.step_rate
        depth, where = deepest_overlap(outlines, colliding)
        left, _, right, bottom = shapely.bounds(outlines)[moving].T
        between = max(between, Reading(depth, time, where))
        in_wall = max(in_wall, Reading(np.max([-left, right - WIDTH, bottom - HEIGHT]), time))
    return {"soft overlap": between, "depth in wall": in_wall}
