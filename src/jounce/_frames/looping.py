"""Closing a reel into a loop, by merging its end into its start."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from jounce._frames.identities import Census, Renumbering, whole_turns
from jounce._frames.layers import (
    BodyLayer,
    LabelLayer,
    Layer,
    LineLayer,
    LiquidLayer,
    ParticleLayer,
    by_depth,
)
from jounce._frames.layers.bodies import states_of
from jounce._frames.layers.labels import captions_in
from jounce._frames.layers.matching import Later, shared_rows
from jounce._frames.reel import RINGING, Reel
from jounce._frames.still import Still
from jounce._sound.impacts import TIME, Impact, shifted

_MOST_LAPS = 20  # Of a very short loop, that ring on into its start.


def looped(reel: Reel, overlap: int) -> Reel:
    """Its last `overlap` frames merge with its first, so it starts and ends on the frame of that number."""
    length = len(reel) - 1 - overlap
    tails, heads = ([reel[start + index] for index in range(overlap + 1)] for start in (length, 0))
    merger = _Merger(tails, heads, Census(reel[index] for index in range(len(reel))), overlap / reel.fps)
    stills = itertools.chain(
        (reel[index] for index in range(overlap, length + 1)),
        (merger.merged(tails[index], heads[index], index / overlap) for index in range(1, overlap + 1)),
    )
    start = reel[0].time
    timed = (replace(still, time=start + index / reel.fps) for index, still in enumerate(stills))
    cuts = [cut - overlap if cut > overlap else cut - overlap + length for cut in reel.cuts]
    impacts = reel.impacts and _impacts(reel.impacts, overlap / reel.fps, length / reel.fps)
    return Reel.of(timed, reel.fps, impacts, cuts)


def _weight(share: float) -> float:
    """That of the start. It has no slope at either end, so no velocity jumps."""
    return share * share * (3 - 2 * share)


def _impacts(impacts: list[Impact], overlap: float, period: float) -> list[Impact]:
    lap = []
    for impact in impacts:
        fade = _weight(min(max(min(impact.time, period + overlap - impact.time) / overlap, 0), 1))
        if fade:
            lap.append(impact._replace(time=(impact.time - overlap) % period, gain=impact.gain * fade))
    laps = range(min(math.ceil(RINGING / period), _MOST_LAPS) + 1)
    return sorted((impact for back in laps for impact in shifted(lap, -back * period)), key=TIME)


class _Merger:
    """Bodies that are there throughout both ends glide, and so do lines and labels. All else cross-fades."""

    def __init__(self, tails: list[Still], heads: list[Still], census: Census, seconds: float) -> None:
        casts = [still.bodies.cast for still in tails + heads]
        shown = Counter(
            each for cast in casts for each in zip(cast.ids.tolist(), cast.arts, cast.all_meshes, strict=True)
        )
        gliding = {id_ for (id_, *_), count in shown.items() if count == len(casts)}
        clashing = Census(tails).bodies.keys() - gliding
        unused = itertools.count(max(census.bodies, default=0) + 1)
        ids = {id_: next(unused) if id_ in clashing else id_ for id_ in sorted(Census(heads).bodies)}
        # Whole turns are added to the start's angles, so that no body unwinds all that it has spun.
        middle = len(tails) // 2
        turns = whole_turns(tails[middle].bodies, Renumbering(ids, 0)(heads[middle]).bodies)
        self._renumber, self._offset, self._seconds = Renumbering(ids, 0, turns), 2 * census.span, seconds

    def merged(self, tail: Still, head: Still, share: float) -> Still:
        head = self._renumber(head)
        head = replace(head, layers=tuple(map(self._beside, head.layers)))
        weight, rate = _weight(share), 6 * share * (1 - share) / self._seconds
        blended, target = tail.blend(head, weight, glides=True), head.bodies
        moved = (
            _sped(layer, start, target, rate)
            if isinstance(layer, BodyLayer) and isinstance(start, BodyLayer)
            else layer
            for layer, start in zip(blended.layers, tail.layers, strict=True)
        )
        going = by_depth(_faded(layer, head, 1 - weight, keep_shared=True) for layer in moved)
        coming = by_depth(_faded(layer, tail, weight, keep_shared=False) for layer in head.layers)
        layers = tuple(_interleaved(going, coming))
        return replace(tail if weight < 0.5 else head, view=blended.view, layers=layers)

    def _beside(self, layer: Layer) -> Layer:
        """A layer of the start, as it is to be matched with those of the end."""
        if isinstance(layer, LiquidLayer):
            return layer._replace(id=layer.id + self._offset, moment=layer.moment + self._offset)
        if isinstance(layer, ParticleLayer):
            return layer._replace(id=layer.id + self._offset)
        return layer


def _interleaved(first: dict[int, list[Layer]], second: dict[int, list[Layer]]) -> Iterator[Layer]:
    for depth in sorted(first.keys() | second.keys()):
        yield from first.get(depth, []) + second.get(depth, [])


def _sped(layer: BodyLayer, start: BodyLayer, target: BodyLayer, rate: float) -> BodyLayer:
    """With the velocity of the glide itself, which covers `rate` of the way in a second."""
    here, there = shared_rows(start.cast.ids, target.cast.ids)
    states = states_of(layer.numbers.copy())
    for speed, place in (("velocity", "center_of_mass"), ("angular_velocity", "angle")):
        states[speed][here] += rate * (target.states[place][there] - start.states[place][here])
    return replace(layer, states=states)


def _faded(layer: Layer, other: Still, strength: float, *, keep_shared: bool) -> Layer:
    """What `other` lacks is faded. What it has too is kept as it is, or left out."""
    alone = Later(())
    if isinstance(layer, BodyLayer):
        own: NDArray[np.bool_] = ~np.isin(layer.cast.ids, other.bodies.cast.ids)
        if not keep_shared:
            return layer.ghost(Later([layer.only(~own)]), strength)
        states = states_of(layer.numbers.copy())
        states["opacity"][own] *= strength
        return replace(layer, states=states)
    if isinstance(layer, LineLayer):
        shared = {line.id for each in other.layers if isinstance(each, LineLayer) for line in each.lines}
        faint = {line.id: line for line in layer.ghost(alone, strength).lines if line.id not in shared}
        return LineLayer(tuple(faint.get(x.id, x) for x in layer.lines if keep_shared or x.id in faint))
    if isinstance(layer, LabelLayer):
        return _faded_labels(layer, other, strength, keep_shared=keep_shared)
    return layer.thinned(strength) if isinstance(layer, LiquidLayer) else layer.ghost(alone, strength)


def _faded_labels(layer: LabelLayer, other: Still, strength: float, *, keep_shared: bool) -> LabelLayer:
    """One that both have takes the words and colour of the stronger, since two at once cannot be read."""
    twins, captions = captions_in(Later(other.layers)), []
    for own in layer.captions:
        if own.id not in twins:
            captions.append(own.faded(strength))
        elif keep_shared:
            stronger = own if strength > 0.5 else twins[own.id]
            captions.append(own._replace(lettering=stronger.lettering, color=stronger.color))
    return LabelLayer(tuple(captions))
