"""The options that the commands share. This file imports nothing heavy, so that `--help` is quick."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, cast

from typer import Option

if TYPE_CHECKING:
    from jounce._page.options import Fit as PageFit
    from jounce._page.options import PageOptions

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


class Options(NamedTuple):
    output: Path | None
    duration: float | None
    fps: float | None
    size: tuple[int, int] | None
    scale: float
    seed: int | None
    background: str | None
    browser: bool
    host: str | None
    port: int | None
    page: PageOptions

    @property
    def saves_page(self) -> bool:
        from jounce._output.formats import is_page

        return self.output is not None and is_page(self.output)

    @classmethod
    def read(
        cls,
        output: Path | None,
        duration: float | None,
        fps: float | None,
        size: str | None,
        scale: float,
        seed: int | None,
        background: str | None,
        browser: bool,
        host: str | None,
        port: int | None,
        page: tuple[str | None, bool, str | None],
    ) -> Options:
        """Check them all before any work is done, in words that name the flag."""
        from jounce._base import checks
        from jounce._base.color import parse_color
        from jounce._page.options import FITS, PageOptions

        for flag, value in (("--duration", duration), ("--fps", fps), ("--scale", scale)):
            if value is not None:
                checks.positive(flag, value)
        if seed is not None:
            checks.integer("--seed", seed, high=2**63 - 1)
        if port is not None:
            checks.integer("--port", port, high=65535)
        if background is not None:
            background = "transparent" if background.lower() == "none" else background
            parse_color("--background", background)
        if browser and output is not None:
            raise ValueError("Give -o to save or --browser to play, not both.")
        if not browser and (host is not None or port is not None):
            raise ValueError("--host and --port need --browser.")
        fit, buttons, alt = page
        if output is None and page != (None, False, None):
            raise ValueError("--fit, --buttons and --alt need -o with an .html or a .js file.")
        asked = PageOptions(cast("PageFit", checks.choice("--fit", fit or "picture", FITS)), buttons, alt)
        pixels = None if size is None else _read_size(size)
        output = output and output.expanduser()
        return cls(output, duration, fps, pixels, scale, seed, background, browser, host, port, asked)


def _read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×, ]\s*(\d{1,5})\s*", text)
    if not match or min(int(match[1]), int(match[2])) < 16:
        raise ValueError(f"--size must be two numbers from 16 to 99999, such as 1280x720, not {text[:40]!r}")
    return int(match[1]), int(match[2])
