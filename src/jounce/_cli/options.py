"""The options that the commands share. This file imports nothing heavy, so that `--help` is quick."""

from __future__ import annotations

import functools
import inspect
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from jounce._cli import inputs

if TYPE_CHECKING:
    from jounce._base.color import Color

Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        readable=False,
        help="Save in the format of this suffix (.gif, .mp4, .svg, .html, ...) instead of opening a window.",
    ),
]
Duration = Annotated[float | None, Option(metavar="SECONDS", help="How long to save or play.")]
Fps = Annotated[float | None, Option(metavar="NUMBER", help="Frames a second.")]
Size = Annotated[str | None, Option(metavar="WIDTHxHEIGHT", help="The picture's size, such as 1280x720.")]
Scale = Annotated[float, Option(metavar="NUMBER", help="Multiplies the pixels, and leaves the motion alone.")]
Seed = Annotated[int | None, Option(metavar="NUMBER", help="Another number gives other random choices.")]
Background = Annotated[str | None, Option(metavar="COLOR", help="A CSS colour, or 'transparent'.")]
Browser = Annotated[bool, Option("--browser", help="Play in a web browser instead of a window.")]
Host = Annotated[
    str | None, Option(metavar="ADDRESS", help="Where --browser listens. By default, this computer alone.")
]
Port = Annotated[int | None, Option(metavar="NUMBER", help="The port of --browser. By default, a free one.")]
Font = Annotated[str | None, Option(metavar="NAME_OR_FILE", help="A font's family name or file.")]
Fit = Annotated[
    str | None,
    Option(
        metavar="picture|walls",
        help="What follows a page's container: by default, the picture.",
    ),
]
Buttons = Annotated[bool, Option("--buttons", help="Give a page buttons to pause and restart.")]
Alt = Annotated[str | None, Option(metavar="TEXT", help="What a page shows, for those who cannot see it.")]


ThemeName = Annotated[
    str | None,
    Option("--theme", metavar="NAME", help="Colours and shadows: paper, sunset, midnight, forest or candy."),
]
Sound = Annotated[
    str | None,
    Option(
        metavar="MATERIAL_OR_FILE", help="Impacts sound like wood, metal, glass, rubber, stone or plastic."
    ),
]
Colors = Annotated[
    list[str] | None,
    Option(
        "--color", metavar="COLOR", help="Of letters, tags and plain icons. Several, with commas, take turns."
    ),
]
Softness = Annotated[
    float, Option(metavar="NUMBER", help="From 0, which is rigid, through rubber to loose jelly at 1.")
]
AllText = Annotated[bool, Option("--text", help="Take every argument as text, even 'logo.svg'.")]


@dataclass
class Options:
    """Its fields are the flags of every command. They are checked before any work is done."""

    output: Output = None
    duration: Duration = None
    fps: Fps = None
    size: Size = None
    scale: Scale = 1
    seed: Seed = None
    theme: ThemeName = None
    background: Background = None
    sound: Sound = None
    browser: Browser = False
    host: Host = None
    port: Port = None
    fit: Fit = None
    buttons: Buttons = False
    alt: Alt = None

    def __post_init__(self) -> None:
        from jounce._base import checks
        from jounce._base.color import parse_color
        from jounce._cli.themes import THEMES
        from jounce._page.options import FITS
        from jounce._sound.choice import read_sound

        for flag, value in (("--duration", self.duration), ("--fps", self.fps), ("--scale", self.scale)):
            if value is not None:
                checks.positive(flag, value)
        if self.seed is not None:
            checks.integer("--seed", self.seed, high=2**63 - 1)
        if self.port is not None:
            checks.integer("--port", self.port, high=65535)
        if self.theme is not None:
            self.theme = checks.choice("--theme", self.theme.lower(), THEMES)
        if self.background is not None:
            self.background = "transparent" if self.background.lower() == "none" else self.background
            parse_color("--background", self.background)
        read_sound("--sound", self.sound)
        if self.browser and self.output is not None:
            raise ValueError("Give -o to save or --browser to play, not both.")
        if not self.browser and (self.host is not None or self.port is not None):
            raise ValueError("--host and --port need --browser.")
        if self.output is None and (self.fit, self.buttons, self.alt) != (None, False, None):
            raise ValueError("--fit, --buttons and --alt need -o with an .html or a .js file.")
        checks.choice("--fit", self.fit or "picture", FITS)
        self.pixels = None if self.size is None else _read_size(self.size)
        self.output = self.output and self.output.expanduser()

    def anchor_paths(self) -> None:
        """Make them absolute, since a script may change the working folder."""
        from jounce._sound.design import MATERIALS

        self.output = self.output and self.output.absolute()
        if self.sound is not None and self.sound not in MATERIALS:
            self.sound = os.path.abspath(os.path.expanduser(self.sound))  # noqa: PTH100, PTH111  Neither can raise.

    @property
    def ground(self) -> Color:
        """What things are seen against. What lies behind a clear picture is taken to be like the theme."""
        from jounce._base.color import parse_color
        from jounce._cli.themes import THEMES

        given = parse_color("color", self.background or "transparent")
        themed = parse_color("color", THEMES[self.theme or "paper"].background[-1])
        return given if given.opacity >= 0.5 else themed

    @property
    def saves_page(self) -> bool:
        from jounce._output.formats import is_page

        return self.output is not None and is_page(self.output)

    @property
    def saves_still(self) -> bool:
        from jounce._output.formats import format_of

        return self.output is not None and not self.saves_page and format_of(self.output).kind == "still"


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """For Typer, the command's parameter `options` becomes the flags that it holds."""
    own, shared = (dict(inspect.signature(each, eval_str=True).parameters) for each in (command, Options))
    del own["options"]

    @functools.wraps(command)
    def call(**given: Any) -> None:
        inputs.note(given.get("font"), given["sound"])
        command(options=Options(**{name: given.pop(name) for name in shared}), **given)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (own | shared).values()]
    vars(call).update(__signature__=inspect.Signature(parameters))
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    return call


def read_colors(values: list[str] | None) -> list[str]:
    """Those of every --color. A comma separates them, except inside rgb(...) and its like."""
    from jounce._base.color import parse_color

    colors = [color.strip() for value in values or [] for color in re.split(r",(?![^(]*\))", value)]
    for color in colors:
        parse_color("--color", color)
    return colors


def _read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×, ]\s*(\d{1,5})\s*", text)
    if not match or min(int(match[1]), int(match[2])) < 16:
        raise ValueError(f"--size must be two numbers from 16 to 99999, such as 1280x720, not {text[:40]!r}")
    return int(match[1]), int(match[2])
