"""The scene of `jounce tags`."""

from __future__ import annotations

import math
import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.recolor import is_one_color
from jounce._base.notice import notice
from jounce._cli.layout import fitted
from jounce._cli.stage import Stage
from jounce._cli.things import read_things
from jounce._scene.bodies import BodyOptions
from jounce._scene.body_settings import check_link

_MOST_TAGS = 300
_COVER = 0.44  # Of the room. Their pile then fills about half of it.
_WIDEST, _TALLEST = 0.7, 0.4  # Of the room.
_LEAST_KEPT = 0.6  # Of their size, for the sake of a wide tag. One that is wider still shrinks alone.
_LARGEST_IN_A_PAGE = 24  # Font size. It keeps its size there, and must fit a phone.
_REHEARSED_TAGS, _MOST_TAKES = 200, 16
# Of the width, from one tag to the next. Each spreads them evenly, as the golden section does. The one taken
# does not bring a colour back to the same place.
_STRIDES = (0.382, 0.414, 0.303)
_HOLD = 1.5  # Seconds for which the pile can be read, before a clip starts again.
_PATIENCE = 7  # Seconds that a take may need to come to rest.


class Label(NamedTuple):
    words: str
    file: Path | None
    icon: jn.Art | None
    link: str | None


def read_label(thing: str, *, all_text: bool) -> Label:
    linked = None if all_text else re.fullmatch(r"\[(.+)\]\((\S+)\)", thing)
    if linked and linked[2].lower().startswith("www."):
        notice(f"The link {linked[2]!r} names a file beside the page. For a site, begin it with https://.")
    words, files = read_things([linked[1] if linked else thing], all_text=all_text)
    return Label(
        words or "",
        files[0] if files else None,
        jn.load_art(files[0]) if files else None,
        check_link(f"The link of {linked[1]!r}", linked[2]) if linked else None,
    )


def plan(labels: Sequence[Label], stage: Stage) -> tuple[Callable[[], jn.Scene], float]:
    """Of a few rehearsed falls, what builds the one whose labels read best; and the seconds worth saving."""
    if len(labels) > _MOST_TAGS:
        raise ValueError(f"There are {len(labels):,} tags, and the most is {_MOST_TAGS}.")
    left, top, right, bottom = stage.room
    trial = [_tag(label, turn, 28, stage).size for turn, label in enumerate(labels)]
    area = _COVER * (right - left) * (bottom - top) / sum(x * y for x, y in trial)
    largest = max(min(stage.size) / 300, math.sqrt(stage.size.x * stage.size.y) / 400)  # More on a banner.
    size = 28 * min(math.sqrt(area), largest, _TALLEST * (bottom - top) / max(y for _, y in trial))
    if stage.options.fit == "walls":
        size = min(size, _LARGEST_IN_A_PAGE)
    fitting = [28 * _WIDEST * (right - left) / x for x, _ in trial]
    size = min(size, max(min(fitting), _LEAST_KEPT * size))
    arts = [_tag(label, turn, min(size, fitting[turn]), stage) for turn, label in enumerate(labels)]
    takes = stage.takes(min(_MOST_TAKES, _REHEARSED_TAGS // len(arts)))
    scenes = [_take(labels, arts, stage, take) for take in takes]
    best = min(takes, key=lambda take: _flaws(scenes[take], len(stage.palette)))
    return partial(_take, labels, arts, stage, best), scenes[best].time + _HOLD


def _tag(label: Label, turn: int, size: float, stage: Stage) -> jn.Art:
    fill = stage.palette[turn % len(stage.palette)]
    if (icon := label.icon) is None:
        return jn.tag(label.words, fill=fill, font=stage.font, font_size=size)
    if is_one_color(artwork_of(icon)):
        return jn.tag("", fill=fill, icon=icon, font_size=size)
    return fitted(icon, jn.Vec2(6, 2.4) * size)


def _take(labels: Sequence[Label], arts: Sequence[jn.Art], stage: Stage, take: int) -> jn.Scene:
    """They start above the picture, each higher than the last, so that a page can move them to any width."""
    scene = stage.scene()
    scene.gravity *= 0.6
    left, _, right, _ = stage.room
    if stage.options.fit == "walls":
        scene.add_walls(inset=(0, 0, 0, 4))
    chance, y = random.Random(scene.seed * _MOST_TAKES + take), 0.0
    phase, crowding = chance.random(), min(1, 20 / len(arts))
    colors = len(stage.palette)
    stride = next((each for each in _STRIDES if 0.2 < each * colors % 1 < 0.8), _STRIDES[0])
    for turn, (label, art) in enumerate(zip(labels, arts, strict=True)):
        across = (phase + stride * turn + chance.uniform(-0.06, 0.06)) % 1
        height = art.size.y + 0.4 * art.size.x
        y -= height * (crowding if turn else 1)
        x = left + 0.55 * art.size.x + across * (right - left - 1.1 * art.size.x)
        name = label.file.stem if label.file else None
        own = BodyOptions(
            name=name,
            link=label.link,
            upright=True,
            restitution=0.25,
            friction=0.6,
            squash=0 if stage.softness else 0.15,
            softness=stage.softness,
        )
        scene.add_body(art, position=(x, y + height / 3), angle=chance.uniform(-22, 22), **own | stage.looks)
    return scene


def _flaws(scene: jn.Scene, colors: int) -> float:
    """How far the ending is from a low pile that comes soon, with a lean here and there and none steep."""
    while not scene.at_rest and scene.time < _PATIENCE:
        scene.advance(0.25)
    tilts = np.abs((scene.angles + 180) % 360 - 180)
    leaning = min(((tilts > 5) & (tilts < 30)).mean(), 0.5)
    height = 1 - scene.positions[:, 1].min() / scene.size.y
    aside = abs(scene.positions[:, 0].mean() / scene.size.x - 0.5)
    outlines = [body.outline for body in scene.bodies]
    first, second = shapely.STRtree(outlines).query(outlines, "dwithin", 2)
    merged = ((first < second) & ((first - second) % colors == 0)).sum() / len(outlines)  # Of one colour.
    steep = max(tilts.max() - 30, 0) / 15
    return float(steep - leaning + 2 * height + 4 * aside + 4 * merged + 0.2 * scene.time)
