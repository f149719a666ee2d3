"""How often a body gets through a plank, a bar or a track, which no single step's overlap need show."""

from functools import lru_cache

import numpy as np
import shapely

from machines.motion import Reading

# In radians a step. A line between two steps says little about where a piece that turns faster has been.
_FASTEST_TURN = 0.5


@lru_cache(4096)
def _heart(art):
    """The point that is deepest inside it, about its body's position."""
    left, top, right, bottom = art.outline.bounds
    x, y = shapely.maximum_inscribed_circle(art.outline, 0.25).coords[0]
    return complex(x - (left + right) / 2, y - (top + bottom) / 2)


def _crossed(path, line):
    """The steps in which a point goes through a moving line, and not round one of its ends."""
    pieces = np.diff(line, axis=1)
    local = (path[:, None] - line[:, :-1]) / pieces  # Each piece runs from 0 to 1 on the real axis.
    steps, which = np.nonzero((local.imag[:-1] > 0) != (local.imag[1:] > 0))
    before, after = local[steps, which], local[steps + 1, which]
    along = (before + (after - before) * before.imag / (before.imag - after.imag)).real
    hit = (along >= 0) & (along < 1)
    steps, which, before, after, along = (each[hit] for each in (steps, which, before, after, along))

    piece = pieces[steps, which]
    point = line[steps, which] + along * piece
    to_end = np.minimum(abs(point - line[steps, 0]), abs(point - line[steps, -1]))
    unsure = to_end < abs((after - before) * piece) / 2
    unsure |= abs(np.angle(pieces[steps + 1, which] / piece)) > _FASTEST_TURN
    net = np.bincount(steps, np.sign(after.imag - before.imag), len(path))  # In and out again is no crossing.
    net[steps[unsure]] = 0
    return np.flatnonzero(net) + 1


def measure(motion, colliding, barriers):
    found = []
    for bodies, points in barriers:
        paths = [motion.follow(body, complex(*point)) for body, point in zip(bodies, points, strict=True)]
        line, members = np.column_stack(paths), [motion.columns[body] for body in bodies]
        for body, column in motion.columns.items():
            if body.kind == "dynamic" and colliding[column, members].all():
                path = motion.positions[:, column] + _heart(body.art) * np.exp(1j * motion.angles[:, column])
                found += [(step, column, members[0]) for step in _crossed(path, line)]
    if not found:
        return {"crossings": Reading()}
    step, column, first = min(found)
    where = f"body {column}, through the line that starts on body {first}"
    return {"crossings": Reading(len(found), step / motion.scene.step_rate, where)}
