"""The scene of `jounce fill`."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from pathlib import Path

import jounce as jn
from jounce._base import checks
from jounce._cli import layout
from jounce._cli.stage import Stage
from jounce._scene.liquid import LEAST_DROP_SIZE, MOST_DROP_SIZE, check_drop_size
from jounce.effects._directed.filling import fits, lacking_size, radius_of
from jounce.effects._directed.streams import holds

_POURING, _HOLD = 4.5, 1.5  # Seconds.
_DISCS, _ICONS = (450, 1500), (130, 260)  # About how many fill a plump shape: plain, and for a picture.
_MOST = 3000
_DROPS, _MOST_DROPS = 7000, 30_000  # Of liquid: in a plump shape, and in one with thin strokes.
_PACE = math.sqrt(0.5)  # Rain falls more gently than a title.
_GLASS = 0.1  # The opacity of the shape that liquid fills.


class Filling:
    def __init__(
        self,
        shape: str | Path,
        emoji: str | None,
        icons: Sequence[Path],
        picture: Path | None,
        item_size: float | None,
        stage: Stage,
    ) -> None:
        self._stage, self._picture = stage, None if picture is None else jn.load_art(picture)
        self.duration = stage.options.duration or _POURING + _HOLD
        self._pouring = _POURING * min(1, self.duration / (_POURING + _HOLD))
        self._shape = _shape_of(shape, stage)

        rounds = 1 if picture else max(1, len(stage.colors))  # So that even one item shows every colour.
        items = [stage.inked(art, turn) for turn, art in enumerate([*map(jn.load_art, icons)] * rounds)]
        if emoji is not None:
            items += jn.text(" ".join([emoji] * rounds), font=stage.font, fill=stage.palette).parts
        count = (_ICONS if items else _DISCS)[picture is not None]
        radius = self._radius(count) if item_size is None else checks.positive("--item-size", item_size) / 2
        colors = stage.palette[:1] if picture else stage.palette
        self._items = [item.scaled(radius / radius_of(item)) for item in items] or [
            jn.circle(radius, fill=color) for color in colors
        ]

    def build(self) -> jn.Scene:
        return self._stage.in_time(self._pour, _PACE * _POURING / self._pouring)

    def _pour(self, scene: jn.Scene) -> None:
        sound = self._stage.options.sound
        jn.effects.fill(scene, self._shape, self._items, None, self._picture, self._pouring, sound=sound)

    def _radius(self, count: float) -> float:
        """Smaller where the shape has thin strokes, so that a few lie side by side in each."""
        outline = self._shape.outline
        radius, least = (math.sqrt(outline.area / (4 * each)) for each in (count, _MOST))
        while radius > least and not fits(outline, 2.6 * radius):
            radius *= 0.92
        radius *= lacking_size(outline, [radius])
        if not fits(outline, radius):
            raise ValueError("The shape's strokes are too thin to fill with items. Give a bolder one.")
        return radius


class LiquidFilling:
    def __init__(
        self, shape: str | Path, picture: Path | None, drop_size: float | None, stage: Stage
    ) -> None:
        self._stage, self._shape = stage, _shape_of(shape, stage)
        self.duration = stage.options.duration or _POURING + _HOLD
        self._pouring = self.duration * _POURING / (_POURING + _HOLD)
        self._drop_size = (
            self._fine_enough() if drop_size is None else check_drop_size("--item-size", drop_size)
        )
        if picture is not None:
            self._picture = jn.load_art(picture)
        elif isinstance(shape, str) or stage.colors:
            colors = itertools.cycle(stage.palette)
            self._picture = jn.group(*(part.recolored(next(colors)) for part in self._shape.parts))
        else:
            self._picture = stage.inked(self._shape, 0)

    def build(self) -> jn.Scene:
        return self._stage.in_time(self._pour, _PACE * _POURING / self._pouring)

    def _pour(self, scene: jn.Scene) -> None:
        glass = self._shape.recolored(self._stage.inks[0])
        scene.add_body(glass, position=scene.size / 2, kind="static", solid=False, opacity=_GLASS, z_order=-1)
        liquid = scene.add_liquid(color=self._stage.palette[0], drop_size=self._drop_size)
        jn.effects.fill(scene, self._shape, liquid, None, self._picture, self._pouring)

    def _fine_enough(self) -> float:
        """Smaller where the shape has thin strokes."""
        outline = self._shape.outline
        size, least = (math.sqrt(outline.area / each) for each in (_DROPS, _MOST_DROPS))
        while size > least and not holds(outline, 3 * size):
            size *= 0.92
        return min(max(size, LEAST_DROP_SIZE), MOST_DROP_SIZE)


def _shape_of(shape: str | Path, stage: Stage) -> jn.Art:
    if isinstance(shape, str):
        whole = jn.group(
            *(each for row in layout.letters(shape, stage.room, stage, is_title=True) for each in row)
        )
    else:
        whole = jn.load_art(shape)
    left, top, right, bottom = stage.room
    # Only what is solid is filled, so faint shapes take no room.
    return whole.scaled(min((right - left) / whole.size.x, (bottom - top) / whole.size.y))
