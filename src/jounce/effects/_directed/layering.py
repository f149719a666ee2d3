"""Parts that lie on each other, as the layers of a logo do. Letters that only touch do not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely

import jounce as jn
from jounce._art.art import art_of, artwork_of
from jounce._art.artwork import combine
from jounce._geometry.outlines import Outline

_COVERED = 0.35  # Of the smaller of the two. A stroke has a little under half of itself on its fill.


def layered(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    """The indices of each that lies on an earlier one: first that of the earliest such, and then its own."""
    tree = shapely.STRtree(outlines)
    for front, over in enumerate(outlines):
        for back in sorted(each for each in tree.query(over).tolist() if each < front):
            if (outlines[back] & over).area > _COVERED * min(outlines[back].area, over.area):
                yield back, front
                break


def laminated(art: jn.Art) -> jn.Art:
    """With layers made one part. That takes in all between them, so that the picture is the same."""
    parts = [artwork_of(part) for part in art.parts]
    starts = set(range(len(parts) + 1))
    for back, front in layered([part.outline for part in parts]):
        starts -= set(range(back + 1, front + 1))
    runs = [parts[start:end] for start, end in pairwise(sorted(starts))]
    if len(runs) == len(parts):
        return art
    return art_of(combine([combine(run, run[0].name) if run[1:] else run[0] for run in runs], art.name))
