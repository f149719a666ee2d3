"""Planning how 30 letters land, beside exporting them as a 1080p video."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import jounce as jn
from benchmarks.measure import Row, timed
from jounce.effects._directed.landing import STYLES, Style

WORDS = "Sphinx of black\nquartz, judge\nmy vow"


def planned(style: Style) -> jn.Scene:
    scene = jn.Scene((1920, 1080), gravity=(0, 4000), background="white")
    jn.effects.land(scene, jn.text(WORDS, font_size=180), style=style)
    return scene


def run(quick: bool) -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for style in STYLES[:1] if quick else STYLES:
            recording = jn.record(planned(style), duration=0.1 if quick else 3)
            export = partial(jn.export, recording, Path(folder, "title.mp4"))
            ours, theirs = timed(partial(planned, style), export, rounds=1 if quick else 3)
            yield Row(f"Planning 30 letters: {style}", ours, theirs, "s", "exporting them at 1080p", 1)
