"""What is in each pile, whatever the engine."""

from __future__ import annotations

import random
import string
import warnings
from pathlib import Path
from typing import NamedTuple

import shapely

import jounce as jn

ICONS = Path(__file__).parents[3] / "shared" / "artwork" / "svg"
FRICTION = 0.6
GRAVITY = 980


class Item(NamedTuple):
    art: jn.Art
    position: tuple[float, float]
    angle: float = 0


class Layout(NamedTuple):
    """Items above the floor at y = 0, between walls at x = 0 and `width`; or else in a turning `drum`."""

    items: list[Item]
    seconds: float
    width: float = 0
    drum: jn.Art | None = None
    drum_spin: float = 30

    def holds(self, point: tuple[float, float]) -> bool:
        x, y = point
        return jn.Vec2(x, y).length < self.drum.size.x / 2 if self.drum else 0 < x < self.width and y < 0


def letters(count: int, *, width: float = 1920, seconds: float = 7, **text: object) -> Layout:
    dice = random.Random(1)
    size = text.setdefault("font_size", 32)
    arts = [jn.text(letter, **text) for letter in string.ascii_uppercase]
    pitch = 42 * size / 32
    columns = int(width / pitch)
    places = [(pitch * (i % columns + 0.85), -pitch * (i // columns + 0.5)) for i in range(count)]
    return Layout([Item(dice.choice(arts), place, dice.uniform(0, 360)) for place in places], seconds, width)


def discs(count: int, seconds: float) -> Layout:
    dice, disc = random.Random(1), jn.circle(6)
    places = [(10 + 14 * (i % 100) + dice.uniform(-1, 1), -10 - 14 * (i // 100)) for i in range(count)]
    return Layout([Item(disc, place) for place in places], seconds, 1410)


def pyramid(rows: int, seconds: float) -> Layout:
    box = jn.rectangle((16, 16))
    places = [(100 + 16 * i + 8 * row, -8 - 16 * row) for row in range(rows) for i in range(rows - row)]
    return Layout([Item(box, place) for place in places], seconds, 16 * rows + 200)


def drum(count: int, seconds: float) -> Layout:
    """Every sample SVG, about 32 px across, in a drum with four paddles."""
    dice = random.Random(1)
    with warnings.catch_warnings(action="ignore", category=jn.ArtWarning):
        arts = [jn.load_art(file, width=32) for file in sorted(ICONS.glob("*.svg"))[:count]]
    arts = [art for art in arts if art.size.length < 46]
    radius = 47 * (count / 3.1) ** 0.5 + 80
    paddles = shapely.box(-radius - 9, -8, radius + 9, 8) | shapely.box(-8, -radius - 9, 8, radius + 9)
    centre = shapely.Point(0, 0)
    wall = (centre.buffer(radius + 30) - centre.buffer(radius)) | (paddles - centre.buffer(radius - 40))
    grid = [(47 * x, 47 * y) for x in range(-30, 31) for y in range(-30, 31)]
    places = sorted(grid, key=lambda place: jn.Vec2(*place).length)[:count]
    items = [Item(dice.choice(arts), place, dice.uniform(0, 360)) for place in places]
    return Layout(items, seconds, drum=jn.polygon(wall))
