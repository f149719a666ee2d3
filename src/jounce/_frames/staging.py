"""A still as outputs draw it, in which shadows and a gradient background are bodies like any other."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._base.color import Color
from jounce._frames.backdrop import Backdrop
from jounce._frames.layers.bodies import BODY_STATE, SHIFT, TINT, BodyLayer, Cast, states_of
from jounce._frames.shadow import cast_by
from jounce._frames.still import Still

_SHADOW_IDS = 1 << 30  # Added to a body's id for its shadow's. The browser holds ids in 32 bits.


class _Plan(NamedTuple):
    """The bodies and shadows of one cast, from back to front."""

    cast: Cast
    rows: NDArray[np.intp]  # Of the body that each follows.
    shadows: NDArray[np.intp]  # The places of the shadows.
    falls: NDArray[np.float64]  # The x, y and opacity of each of those.


_plans: WeakKeyDictionary[Cast, _Plan] = WeakKeyDictionary()


def staged(still: Still) -> Still:
    """Each body's position is where its picture lies, so the shifts of its guises are done with."""
    layers, background = still.layers, still.background
    if any(isinstance(each, BodyLayer) and (each.cast.shadows or each.guises is not None) for each in layers):
        layers = tuple(_staged(each) if isinstance(each, BodyLayer) else each for each in layers)
    if isinstance(background, Backdrop):
        states = np.zeros(1, BODY_STATE)
        states["position"], states["scale"], states["opacity"] = still.view.center, 1 / still.view.zoom, 1
        layers = (BodyLayer(_alone(background.artwork(still.size)), states), *layers)
        background = Color(*background) if background.alpha == 255 else None
    return still if layers is still.layers else replace(still, layers=layers, background=background)


@functools.lru_cache(maxsize=32)
def _alone(backdrop: Artwork) -> Cast:
    return Cast(np.array([_SHADOW_IDS - 1]), (backdrop,), (None,), np.zeros(1), np.zeros(1))


def _staged(layer: BodyLayer) -> BodyLayer:
    numbers, guises = layer.numbers.copy(), layer.guises
    if guises is not None:
        numbers[:, :2] += guises[:, SHIFT]
    if not layer.cast.shadows:
        return BodyLayer(layer.cast, states_of(numbers), guises)
    if (plan := _plans.get(layer.cast)) is None:
        plan = _plans[layer.cast] = _plan(layer.cast)
    states = states_of(numbers[plan.rows])
    states["position"][plan.shadows] += plan.falls[:, :2]
    states["opacity"][plan.shadows] *= plan.falls[:, 2]
    if guises is not None:
        guises = guises[plan.rows]
        guises[plan.shadows, TINT] = 0
    return BodyLayer(plan.cast, states, guises)


def _plan(cast: Cast) -> _Plan:
    casters = [row for row, shadow in enumerate(cast.shadows) if shadow]
    thrown = [cast_by(art, shadow) for art, shadow in zip(cast.arts, cast.shadows, strict=True) if shadow]
    runs = np.cumsum(np.diff(cast.z_orders, prepend=0) != 0)
    rows = np.array([*casters, *range(len(runs))], np.intp)
    order = np.argsort(runs[rows], kind="stable")  # So the shadows of each run come before its bodies.
    rows, is_shadow = rows[order], order < len(casters)
    arts, names = [*(each[0] for each in thrown), *cast.arts], [*[None] * len(casters), *cast.names]
    whole = Cast(
        cast.ids[rows] + _SHADOW_IDS * is_shadow,
        tuple(arts[index] for index in order),
        tuple(names[index] for index in order),
        cast.masses[rows],
        cast.inertias[rows],
    )
    return _Plan(whole, rows, np.flatnonzero(is_shadow), np.reshape([each[1:] for each in thrown], (-1, 3)))
