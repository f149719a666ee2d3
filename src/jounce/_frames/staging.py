"""A still as outputs draw it, in which shadows, glyphs and a gradient background are bodies."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._art.lettering import Lettering
from jounce._base.color import Color
from jounce._frames.backdrop import Backdrop
from jounce._frames.layers import DrawnLayer, LabelLayer
from jounce._frames.layers.bodies import BODY_STATE, SHIFT, TINT, BodyLayer, Cast, states_of
from jounce._frames.layers.labels import Caption
from jounce._frames.shadow import cast_by
from jounce._frames.still import Still, View

_SHADOW_IDS = 1 << 30  # Added to a body's id for its shadow's. The browser holds ids in 32 bits.
MOST_GLYPHS = 1000  # In a label, each of which has so many ids for them.


class Stage(NamedTuple):
    background: Color | None
    layers: list[DrawnLayer]  # From back to front.
    overlay: BodyLayer | None  # Over those, placed from the middle of the picture whatever the camera does.

    def flattened(self, view: View) -> list[DrawnLayer]:
        """The layers and then the overlay, at the place in the scene that this view shows it in."""
        if self.overlay is None:
            return self.layers
        states = states_of(self.overlay.numbers.copy())
        states["position"] = states["position"] / view.zoom + view.center
        states["scale"] = states["scale"] / view.zoom
        return [*self.layers, BodyLayer(self.overlay.cast, states, self.overlay.guises)]


class _Plan(NamedTuple):
    """The bodies and shadows of one cast, from back to front."""

    cast: Cast
    rows: NDArray[np.intp]  # Of the body that each follows.
    shadows: NDArray[np.intp]  # The places of the shadows.
    falls: NDArray[np.float64]  # The x, y and opacity of each of those.
    bend_rows: NDArray[np.intp]  # Of the bodies' bends, for all in turn.


_plans: WeakKeyDictionary[Cast, _Plan] = WeakKeyDictionary()


def staged(still: Still) -> Stage:
    """Each body's position is where its picture lies, so the shifts of its guises are done with."""
    layers: list[DrawnLayer] = []
    captions: list[Caption] = []
    if isinstance(background := still.background, Backdrop):
        states = np.zeros(1, BODY_STATE)
        states["position"], states["scale"], states["opacity"] = still.view.center, 1 / still.view.zoom, 1
        layers.append(BodyLayer(_alone(background.artwork(still.size)), states))
        background = Color(*background) if background.alpha == 255 else None
    for layer in still.layers:
        if isinstance(layer, LabelLayer):
            captions += layer.captions
        else:
            layers.append(_staged(layer) if isinstance(layer, BodyLayer) else layer)
    if in_scene := _glyphs([each for each in captions if not each.is_on_screen]):
        layers.append(in_scene)
    return Stage(background, layers, _glyphs([each for each in captions if each.is_on_screen]))


def _glyphs(captions: Sequence[Caption]) -> BodyLayer | None:
    counts = [len(each.lettering.arts) for each in captions]
    if not any(counts):
        return None
    cast, offsets, are_tinted = _typeset(tuple((each.id, each.lettering) for each in captions))
    rows = np.repeat([(*each.position, each.scale, *each.color) for each in captions], counts, axis=0)
    positions, scales, colors, alphas = np.hsplit(rows, [2, 3, 6])
    states, guises = np.zeros(len(rows), BODY_STATE), np.zeros((len(rows), SHIFT.stop))
    states["position"] = positions + offsets * scales
    states["scale"], states["opacity"] = scales[:, 0], alphas[:, 0] / 255
    guises[:, TINT] = np.column_stack([colors / 255, np.ones(len(rows))]) * are_tinted[:, None]
    return BodyLayer(cast, states, guises)


@functools.lru_cache(maxsize=8)
def _typeset(
    labels: tuple[tuple[int, Lettering], ...],
) -> tuple[Cast, NDArray[np.float64], NDArray[np.bool_]]:
    """Stills share the cast for as long as no text changes. Its ids are below those of all else."""
    ids = np.concatenate([id_ * MOST_GLYPHS + np.arange(len(each.arts)) for id_, each in labels])
    arts, zeros = tuple(art for _, each in labels for art in each.arts), np.zeros(len(ids))
    return (
        Cast(-_SHADOW_IDS - ids, arts, (None,) * len(ids), zeros, zeros),
        np.concatenate([each.offsets for _, each in labels]),
        np.array([is_tinted for _, each in labels for is_tinted in each.are_tinted]),
    )


@functools.lru_cache(maxsize=32)
def _alone(backdrop: Artwork) -> Cast:
    return Cast(np.array([_SHADOW_IDS - 1]), (backdrop,), (None,), np.zeros(1), np.zeros(1))


def _staged(layer: BodyLayer) -> BodyLayer:
    if not layer.cast.shadows and layer.guises is None:
        return layer
    numbers, guises = layer.numbers.copy(), layer.guises
    if guises is not None:
        numbers[:, :2] += guises[:, SHIFT]
    if not layer.cast.shadows:
        return BodyLayer(layer.cast, states_of(numbers), guises, layer.bends)
    if (plan := _plans.get(layer.cast)) is None:
        plan = _plans[layer.cast] = _plan(layer.cast)
    states = states_of(numbers[plan.rows])
    states["position"][plan.shadows] += plan.falls[:, :2]
    states["opacity"][plan.shadows] *= plan.falls[:, 2]
    if guises is not None:
        guises = guises[plan.rows]
        guises[plan.shadows, TINT] = 0
    return BodyLayer(plan.cast, states, guises, None if layer.bends is None else layer.bends[plan.bend_rows])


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
        meshes=tuple(cast.meshes[row] for row in rows) if cast.meshes else (),
    )
    falls = np.reshape([each[1:] for each in thrown], (-1, 3))
    return _Plan(whole, rows, np.flatnonzero(is_shadow), falls, cast.bend_rows(rows))
