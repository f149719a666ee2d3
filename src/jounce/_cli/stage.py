"""What the commands that make a scene of their own share: its size, margins, colours and shadows."""

from __future__ import annotations

from pathlib import Path

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.recolor import is_one_color
from jounce._base.color import Color, is_light, parse_color
from jounce._cli.options import Options
from jounce._cli.themes import THEMES
from jounce._scene.bodies import BodyOptions
from jounce.effects._directed.mosaic import mean_color

_SIZE = (800, 450)
_GRAVITY = 4.0  # In scene heights a second squared, so that the timing is the same at any size.
_MARGIN = 0.07  # Of the shorter side.
_TALL_MARGIN = 0.3  # Of what the height exceeds the width by. Apps lay their controls over that much.
_DARK = 70  # A plain icon with no brighter channel would be lost on a dark theme.


class Stage:
    def __init__(self, options: Options, font: str | None, colors: list[str]) -> None:
        self.options, self.font, self.colors = options, font, colors
        self.theme = THEMES[options.theme or "paper"]
        self.palette = colors or list(self.theme.palette)
        self.size = width, height = jn.Vec2(*(options.pixels or _SIZE))
        side = _MARGIN * min(self.size)
        end = side + _TALL_MARGIN * max(0, height - width) / 2
        self.room = (side, end, width - side, height - end)
        # A soft shadow on nothing would be a fringe in a GIF, and a smudge on a page of unknown colour.
        is_clear = options.background is not None and parse_color("color", options.background).alpha == 0
        self.looks = BodyOptions(
            shadow=None if is_clear else self.theme.shadow(self.size), sound=options.sound
        )

    def scene(self) -> jn.Scene:
        gravity, seed = (0, _GRAVITY * self.size.y), self.options.seed or 0
        scene = jn.Scene(self.size, gravity=gravity, background=self.theme.backdrop(), seed=seed)
        side, end = self.room[:2]
        scene.add_walls(inset=(side, 0, side, end))
        return scene

    def load(self, file: Path, turn: int = 0) -> jn.Art:
        """A plain icon takes the colours of `--color` in turn, or the theme's ink if it would be lost."""
        art = jn.load_art(file)
        is_dark = not is_light(
            Color(*parse_color("color", self.options.background or self.theme.background[-1])[:3])
        )
        is_lost = self.options.theme is not None and is_dark and mean_color(art).max() < _DARK
        if not (self.colors or is_lost) or not is_one_color(artwork_of(art)):
            return art
        return art.recolored(self.colors[turn % len(self.colors)] if self.colors else self.theme.inks[0])
