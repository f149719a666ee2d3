"""Colliders are fitted many at a time, so that they share the cost of their calls, and the cores."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import shapely

from jounce._base.vec2 import Vec2
from jounce._geometry.collider import Collider
from jounce._geometry.outlines import Outline

_BATCH_POINTS = 2000  # More would save no more time.


@dataclass(frozen=True, eq=False)
class Fitting:
    outline: Outline
    origin: Vec2
    colliders: dict[bool, Collider]  # By whether it is rough.


def fit(fittings: Iterable[Fitting], is_rough: bool) -> None:
    """Give each the collider that it lacks."""
    if not (lacking := [each for each in dict.fromkeys(fittings) if is_rough not in each.colliders]):
        return
    # A scene of particles never needs these.
    from jounce._base.processes import results_of
    from jounce._geometry.decompose import decompose

    outlines, origins = [each.outline for each in lacking], [each.origin for each in lacking]
    batches = (shapely.get_num_coordinates(outlines).cumsum() // _BATCH_POINTS).tolist()
    ends = itertools.accumulate(Counter(batches).values(), initial=0)
    calls = [partial(decompose, outlines[a:b], origins[a:b], is_rough) for a, b in itertools.pairwise(ends)]
    for each, collider in zip(lacking, itertools.chain.from_iterable(results_of(calls)), strict=True):
        each.colliders[is_rough] = collider
