"""Bringing soft parts to rest in time. Left alone, a large or slender one would sway for many seconds."""

from __future__ import annotations

from functools import partial

import jounce as jn
from jounce.effects._directed.tempering import FIRMEST

_SHARE, _LONGEST = 0.4, 2  # Of the duration, and in seconds: the time that is kept for wobbling.
_SETTING, _SET = 0.85, 0.4  # Of that time, what is left when it starts and stops growing firmer.
_STAGES = 12


def wobbling_steps(steps: int, step_rate: float) -> int:
    return int(min(_SHARE * steps, _LONGEST * step_rate))


def let_set(scene: jn.Scene, bodies: list[jn.Body], steps: int, softness: float) -> None:
    """They grow firmer, which quickens and damps them. After `steps` they are still, and have `softness`."""
    spare = wobbling_steps(steps, scene.step_rate)
    for stage in range(_STAGES):
        start = (steps - spare * (_SETTING + (_SET - _SETTING) * stage / _STAGES)) / scene.step_rate
        scene.at(scene.time + start, partial(_firm, bodies, 1 / (_STAGES - stage)))
    scene.at(scene.time + steps / scene.step_rate, partial(_still, bodies, softness))


def _firm(bodies: list[jn.Body], share: float, _: jn.Scene) -> None:
    for body in bodies:
        if not body.removed and body.softness > FIRMEST:
            body.softness += (FIRMEST - body.softness) * share


def _still(bodies: list[jn.Body], softness: float, _: jn.Scene) -> None:
    for body in bodies:
        if not body.removed:
            body.softness = 0  # That drops what is left of its bends.
            body.softness = softness
