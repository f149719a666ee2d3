"""One reel after another."""

from __future__ import annotations

import itertools
from collections import deque
from dataclasses import replace

import numpy as np

from jounce._frames.identities import Census, Renumbering, Role, whole_turns
from jounce._frames.reel import Reel
from jounce._frames.retiming import check_length, retimed
from jounce._frames.still import Still
from jounce._sound.impacts import shifted


def joined(first: Reel, second: Reel) -> Reel:
    """The second's first frame takes the place of the first's last, unless it is the very next one."""
    check_length(first.duration + second.duration, "Slice the recordings first.")
    if whole := first.rejoined(second):
        return whole
    fps = max(first.fps, second.fps)
    first, second = (each if each.fps == fps else retimed(each, 1, fps) for each in (first, second))
    earlier, later = (Census(each[index] for index in range(len(each))) for each in (first, second))
    ids = {
        id_: id_
        for id_, role in later.bodies.items()
        if id_ in earlier.bodies
        and (first.shares_stills(second) or role in (earlier.bodies[id_], earlier.latest.get(id_)))
    }
    is_akin = len(ids) > 0 or not (earlier.bodies or later.bodies)
    is_next = is_akin and first.leads_to(second)
    is_alike = is_akin and not is_next and _stand_alike(first[-1], second[0])
    goes_on = is_next or is_alike
    if not goes_on:
        ids |= _namesakes(earlier.bodies, later.bodies, ids)
    unused = itertools.count(max(earlier.bodies, default=0) + 1)
    ids |= {id_: next(unused) for id_ in sorted(later.bodies.keys() - ids)}
    turns = whole_turns(first[-1].bodies, second[0].bodies) if is_alike else {}
    renumber = Renumbering(ids, 0 if goes_on else earlier.span + later.span, turns)

    seam, start = len(first) - (not is_next), first[0].time
    stills = itertools.chain(
        (first[index] for index in range(seam)), (renumber(second[index]) for index in range(len(second)))
    )
    cuts = [*first.cuts, *([] if goes_on else [seam]), *(seam + cut for cut in second.cuts)]
    impacts = None
    if first.impacts is not None or second.impacts is not None:
        own = (impact for impact in second.impacts or () if impact.time > -is_next / fps)
        impacts = [*(first.impacts or ()), *shifted(own, seam / fps)]
    timed = (replace(still, time=start + index / fps) for index, still in enumerate(stills))
    moments = [*first.moments[:seam], *second.moments]
    return Reel.of(timed, fps, impacts, cuts, moments)


def _stand_alike(last: Still, first: Still) -> bool:
    """But for whole turns, as at the two ends of a loop."""
    before, after = last.bodies, first.bodies
    if (last.size, last.view, before.poses.shape) != (first.size, first.view, after.poses.shape):
        return False
    change = after.poses - before.poses
    change[:, 2] = (change[:, 2] + 180) % 360 - 180
    return np.allclose(change, 0) and (
        before.bends is None or after.bends is None or np.array_equal(before.bends, after.bends)
    )


def _namesakes(earlier: dict[int, Role], later: dict[int, Role], taken: dict[int, int]) -> dict[int, int]:
    """Bodies of the same name, or else of the same art, are paired in the order in which they were added."""
    waiting: dict[object, deque[int]] = {}
    for id_ in sorted(earlier.keys() - taken):
        waiting.setdefault(earlier[id_].name or earlier[id_].art, deque()).append(id_)
    return {
        id_: queue.popleft()
        for id_ in sorted(later.keys() - taken)
        if (queue := waiting.get(later[id_].name or later[id_].art))
    }
