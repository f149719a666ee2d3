"""What the commands that make a scene of their own share: its size, margins, colours and shadows."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

import numpy as np

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.recolor import is_one_color
from jounce._base import checks
from jounce._base.color import parse_color
from jounce._cli.options import Options
from jounce._cli.themes import THEMES
from jounce._scene.bodies import BodyOptions
from jounce.effects._directed.mosaic import mean_color, tint_of
from jounce.effects._directed.track import TooHurried

_SIZE = (800, 450)
_GRAVITY = 4.0  # In scene heights a second squared, so that the timing is the same at any size.
_MOST_GRAVITY = 1e6  # That a scene takes.
_HURRIES = (1, 1.3, 1.7, 2.5, 4)
_SOFT_COST = 4  # Rigid rehearsals that a soft one counts as.
_MARGIN = 0.07  # Of the shorter side.
_TALL_MARGIN = 0.3  # Of what the height exceeds the width by. Apps lay their controls over that much.
_LEGIBLE, _VISIBLE = 2.5, 1.5  # The contrast with a given background that letters need, and tags or discs.
_LOST = 2  # A black, grey or white icon with less contrast takes the ink.
_GREY = 40  # Its channels differ by less.


class Stage:
    def __init__(self, options: Options, font: str | None, colors: list[str], softness: float = 0) -> None:
        self.softness = checks.number("--softness", softness, low=0, high=1)
        self.options, self.font, self.colors = options, font, colors
        self.theme = THEMES[options.theme or "paper"]
        given = None if options.background is None else parse_color("color", options.background)
        self.inks, palette = list(self.theme.inks), list(self.theme.palette)
        self._ground = options.ground
        if given == self._ground:
            boldest = max([*self.inks, *palette, "#ffffff", "#16161d"], key=self._contrast)
            self.inks = [ink if self._contrast(ink) >= _LEGIBLE else boldest for ink in self.inks]
            palette = [each for each in palette if self._contrast(each) >= _VISIBLE] or [boldest]
        self.palette = colors or palette
        self.size = width, height = jn.Vec2(*(options.pixels or _SIZE))
        side = _MARGIN * min(self.size)
        end = side + _TALL_MARGIN * max(0, height - width) / 2
        self.room = (side, end, width - side, height - end)
        # A soft shadow on nothing would be a fringe in a GIF, and a smudge on a page of unknown colour.
        is_clear = given is not None and given.alpha == 0
        self.looks = BodyOptions(
            shadow=None if is_clear else self.theme.shadow(self.size, options.output), sound=options.sound
        )

    def scene(self) -> jn.Scene:
        gravity, seed = (0, _GRAVITY * self.size.y), self.options.seed or 0
        scene = jn.Scene(self.size, gravity=gravity, background=self.theme.backdrop(), seed=seed)
        side, end = self.room[:2]
        scene.add_walls(inset=(side, 0, side, end))
        return scene

    def takes(self, affordable: int) -> range:
        """The falls to rehearse, given how many there is time for with rigid bodies."""
        return range(max(1, affordable // (_SOFT_COST if self.softness else 1)))

    def in_time(self, direct: Callable[[jn.Scene], None], pace: float) -> jn.Scene:
        """A scene in which things fall `pace` times as fast, or faster if they would be late."""
        for hurry in _HURRIES:
            scene, speed = self.scene(), pace * hurry
            scene.gravity = 0, min(scene.gravity.y * speed * speed, _MOST_GRAVITY)
            with contextlib.suppress(TooHurried):
                direct(scene)
                return scene
        raise ValueError("There is too little time for it all to arrive. Give a longer --duration.")

    def inked(self, art: jn.Art, turn: int) -> jn.Art:
        """A plain icon takes the colours of `--color` in turn, or the theme's ink if it would be lost."""
        if not self.colors:
            own = mean_color(art).clip(0, 255)
            if np.ptp(own) >= _GREY or self._contrast(tint_of(np.append(own, 255))) >= _LOST:
                return art
        colors = self.colors or self.inks[:1]
        return art.recolored(colors[turn % len(colors)]) if is_one_color(artwork_of(art)) else art

    def _contrast(self, color: str) -> float:
        import coloraide

        return coloraide.Color(color).contrast(self._ground.hex)
