"""The scene of `jounce title`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np

import jounce as jn
from jounce._art.art import art_of, artwork_of
from jounce._base import checks
from jounce._base.notice import notice
from jounce._cli import layout
from jounce._cli.stage import Stage
from jounce._scene.bodies import BodyOptions
from jounce._simulation.bodies import Look
from jounce._simulation.shatter import pieces_of
from jounce.effects._directed.landing import LEAVES, STYLES, Leave, Style

_HOLD = 1.6  # Seconds for which it can be read.
_LEAVING = 2  # Seconds, at most.
_WOBBLING = 1.3  # Seconds that soft parts take longer.
_PAUSE = 0.3  # Seconds for which a heap lies still before it gathers again.
_MOST_PARTS = 60  # A picture with more arrives whole.
_FEWEST_GATHERED, _SHARDS = 4, 16  # Fewer parts make no heap, so they are broken up.
_SQUASH = 0.3


class Title:
    def __init__(
        self, words: str | None, files: Sequence[Path], stage: Stage, style: str, leave: str | None
    ) -> None:
        self._stage, self._style = stage, cast(Style, checks.choice("--style", style.lower(), STYLES))
        self._leave = None if leave is None else cast(Leave, checks.choice("--leave", leave.lower(), LEAVES))
        if self._leave and stage.options.saves_still:
            notice("A still picture shows the title as it stands, so --leave has no effect.")
            self._leave = None
        parts = _parts(words, files, stage)
        if self._style == "gather" and len(parts) < _FEWEST_GATHERED:
            chance = np.random.default_rng(stage.options.seed or 0)
            parts = [
                art_of(each)
                for part in parts
                for each in pieces_of(Look(artwork_of(part)), _SHARDS, None, chance)
            ]
        self._art = jn.group(*parts)
        if (self._style, self._leave) == ("gather", "shatter"):
            notice(
                "A gathered title that shatters does not come back to its heap. To loop, use --leave fall."
            )
        arrival = min(1.5 + 0.07 * max(len(parts), 5), 3.5) + 0.5 * (self._style in ("swing", "gather"))
        if self._style == "jelly" or stage.softness:
            arrival += _WOBBLING
        leaving = _LEAVING if self._leave else 0.0
        if (self._style, self._leave) == ("gather", "fall"):
            leaving = arrival + _PAUSE
        self.duration = stage.options.duration or arrival + _HOLD + leaving
        self._pace = max(1, (arrival + _HOLD + leaving) / self.duration)
        self._arrival = arrival / self._pace
        self._hold = max(0, self.duration - (arrival + leaving) / self._pace)

    def build(self) -> jn.Scene:
        return self._stage.in_time(self._land, self._pace)

    def _land(self, scene: jn.Scene) -> None:
        options = BodyOptions(restitution=0.3) | self._stage.looks
        if self._stage.softness:
            options["softness"] = self._stage.softness
        elif self._style in ("drop", "toss"):
            options["squash"] = _SQUASH
        jn.effects.land(
            scene,
            self._art,
            artwork_of(self._art).origin,
            self._style,
            self._arrival,
            leave=self._leave,
            hold=self._hold,
            **options,
        )
        if self._leave:
            scene.at(self.duration + 0.1, jn.actions.restart())


def _parts(words: str | None, files: Sequence[Path], stage: Stage) -> list[jn.Art]:
    """Pictures above the words, with both in the middle."""
    left, top, right, bottom = stage.room
    width, height = right - left, bottom - top
    left, right, top, bottom = (
        left + 0.03 * width,
        right - 0.03 * width,
        top + 0.12 * height,
        bottom - 0.14 * height,
    )
    between = top if not files else bottom if words is None else top + 0.58 * (bottom - top)
    pictures = (
        [art for row in layout.pictures(files, (left, top, right, between), stage) for art in row]
        if files
        else []
    )
    parts = [part for art in pictures for part in (art.parts if len(art.parts) <= _MOST_PARTS else [art])]
    if words is not None:
        rows = layout.letters(words, (left, between, right, bottom), stage, is_title=True)
        letters = jn.group(*(letter for row in rows for letter in row))
        if parts:
            foot = max(middle.y + size.y / 2 for middle, size in map(layout.seen, pictures))
            gap = foot + 0.07 * min(stage.size) - letters.bounds[1]
            letters = letters.moved((0, min(gap, 0)))
        parts += letters.parts
    whole = jn.group(*parts)
    return list(whole.moved((0, (top + bottom) / 2 - artwork_of(whole).origin.y)).parts)
