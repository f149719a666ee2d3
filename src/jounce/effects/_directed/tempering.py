"""Making each part as soft as it can land: a `y` would fold up under a hit that hardly dents an `l`."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray

import jounce as jn
from jounce._core import elementary
from jounce.effects._directed.layout import Layout
from jounce.effects._directed.track import Poses, Track, play

SOFTNESS = 0.5
FIRMEST = 0.01  # A softness of 0 would drop the bends at once.
_SQUASH = 0.36  # Of a part's size: how far a hit may press it in.
# In the heights of a usual part: how far it may reach upwards, towards its neighbours, and below its shelf.
_STRETCH, _SPILL, _SAG = 0.28, 0.11, 0.05
_REHEARSALS = 3
_GLANCE, _WATCHED = 0.05, 0.3  # In seconds: between two looks, and after the last part has stopped.


def temper(layout: Layout, tracks: dict[jn.Body, Track], softness: float, softest: float) -> None:
    """Each is rigid until its first hit, or the foot by which it is led would tear away from the rest."""
    scene, landings, onsets = layout.scene, {}, []
    for body, track in tracks.items():
        first = min((hit.seconds for hit in track.hits), default=0)
        onsets.append(max(0, math.floor(first * layout.rate) - 1))
        landings[body] = track.poses[onsets[-1] :]
    trials = np.full(len(tracks), SOFTNESS)
    for _ in range(_REHEARSALS):
        # A softness that is greater by 1 gives ten times as far.
        strains = _strains(layout, landings, trials.tolist())
        trials = (trials - [elementary.log(each) / elementary.log(10) for each in strains]).clip(FIRMEST, 1)
    trials = (trials + softness - SOFTNESS).clip(FIRMEST, softest)
    for body, onset, trial in zip(tracks, onsets, trials.tolist(), strict=True):
        body.softness = 0
        scene.at(scene.time + onset / layout.rate, partial(_soften, body, trial))


def _soften(body: jn.Body, softness: float, _: jn.Scene) -> None:
    if not body.removed:
        body.softness = softness


def _strains(layout: Layout, landings: dict[jn.Body, Poses], softnesses: list[float]) -> list[float]:
    """How far each part gives in a rehearsal, as a share of how far it may."""
    stage, steps = jn.Scene(step_rate=layout.rate), 0
    for (body, poses), softness in zip(landings.items(), softnesses, strict=True):
        double = stage.add_body(body.art, scale=body.scale, kind="kinematic", solid=False)
        steps = max(steps, play(double, poses, layout.rate))
        double.softness = softness
    rest, up = _reaches(stage), layout.in_scene(jn.Vec2(0, -1))
    upness = np.array([*-up, *up])
    room = np.select([upness > 0.5, upness < -0.5], [_STRETCH, _SAG], _SPILL) * layout.unit
    give = _SQUASH * np.tile(rest[:, :2] + rest[:, 2:], 2)
    strains = np.full(len(rest), 0.01)
    while stage.time < steps / layout.rate + _WATCHED:
        stage.advance(_GLANCE)
        growth = _reaches(stage) - rest
        strains = np.maximum(strains, np.maximum(growth / room, -growth / give).max(axis=1))
    return [float(each) for each in strains]


def _reaches(stage: jn.Scene) -> NDArray[np.float64]:
    """How far each body reaches leftwards, upwards, rightwards and downwards, were it turned upright."""
    rows = []
    for body in stage.bodies:
        x, y = (shapely.get_coordinates(body.outline) - body.position).T
        cos, sin = jn.Vec2.from_polar(1, body.angle)
        across, down = x * cos + y * sin, y * cos - x * sin
        rows.append([-across.min(), -down.min(), across.max(), down.max()])
    return np.array(rows)
