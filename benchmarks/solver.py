"""Piles of artwork, discs and boxes, beside pymunk and Box2D."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from benchmarks.measure import Row
from benchmarks.piles import layouts
from benchmarks.piles.engines import Box2D, Jounce
from benchmarks.piles.runs import best_peer, in_turns, run_once

_BOX2D = "Box2D, 4 substeps"


def letter_pile(quick: bool) -> Row:
    layout = layouts.letters(50, seconds=0.5) if quick else layouts.letters(1000)
    name, peer = best_peer(layout, 0.35, (120, 180, 240, 300))
    ours, theirs = in_turns((Jounce, layout), (peer, layout), rounds=3)
    quality = f"overlap {ours.overlap:.2f}% against {theirs.overlap:.2f}%; "
    quality += f"{ours.lost} lost; median speed {ours.speed:.2f} px/s"
    good = ours.overlap <= 0.2 and ours.lost == 0 and ours.speed < 0.5
    return Row("Pile of 1,000 letters", ours.milliseconds, theirs.milliseconds, "ms", name, 18, quality, good)


def icon_drum(quick: bool) -> Row:
    layout = layouts.drum(10, 0.2) if quick else layouts.drum(500, 5)
    name, peer = best_peer(layout, run_once(Jounce, layout).overlap, (240, 480))
    ours, theirs = in_turns((Jounce, layout), (peer, layout), rounds=3)
    quality = (
        f"overlap {ours.overlap:.2f}% against {theirs.overlap:.2f}%; {ours.lost} lost against {theirs.lost}"
    )
    return Row(
        "500 icons in a turning drum",
        ours.milliseconds,
        theirs.milliseconds,
        "ms",
        name,
        4,
        quality,
        ours.lost == 0,
    )


def disc_pile(quick: bool) -> Row:
    layout = layouts.discs(200, 0.2) if quick else layouts.discs(5000, 5)
    ours, theirs = in_turns((Jounce, layout), (Box2D, layout), rounds=3)
    quality = f"overlap {ours.overlap:.2f}% against {theirs.overlap:.2f}%"
    return Row(
        "Pile of 5,000 discs",
        ours.milliseconds,
        theirs.milliseconds,
        "ms",
        _BOX2D,
        2,
        quality,
        ours.overlap <= theirs.overlap,
    )


def box_pyramid(quick: bool) -> Row:
    layout = layouts.pyramid(10, 0.2) if quick else layouts.pyramid(100, 5)
    ours, theirs = in_turns((Jounce, layout), (Box2D, layout), rounds=3, judge=False)
    sags = [abs(result.poses[-1][1] - layout.items[-1].position[1]) for result in (ours, theirs)]
    quality = f"the top sags {sags[0]:.1f} px against {sags[1]:.1f}"
    return Row(
        "Pyramid of 5,050 boxes",
        ours.milliseconds,
        theirs.milliseconds,
        "ms",
        _BOX2D,
        1.5,
        quality,
        sags[0] <= sags[1],
    )


def run(quick: bool) -> Iterable[Row]:
    yield letter_pile(quick)
    if layouts.ICONS.is_dir():
        yield icon_drum(quick)
    else:
        print("The drum is left out: the sample artwork is not in ../shared/artwork.", file=sys.stderr)
    yield disc_pile(quick)
    yield box_pyramid(quick)
