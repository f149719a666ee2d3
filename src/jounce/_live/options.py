"""How a view is to be opened."""

from __future__ import annotations

from typing import NamedTuple

from jounce._base import checks

LOOPBACK = "127.0.0.1"
USUAL_FPS = 60.0  # Where the screen's rate is not known. A page interpolates from it to its own.


class Options(NamedTuple):
    browser: bool = False
    title: str = "Jounce"
    host: str = LOOPBACK
    port: int = 0
    scale: float = 1.0
    fps: float | None = None
    duration: float | None = None

    def checked(self) -> Options:
        if not checks.instance("host", self.host, str).strip():  # To a socket, that means every address.
            raise ValueError(f"host must be an address of this machine, such as {LOOPBACK!r}")
        return Options(
            checks.flag("browser", self.browser),
            "".join(filter(str.isprintable, checks.instance("title", self.title, str)[:200])),
            self.host,
            checks.integer("port", self.port, high=65535),
            checks.number("scale", self.scale, low=0.001, high=100),
            None if self.fps is None else checks.number("fps", self.fps, low=1, high=1000),
            None if self.duration is None else checks.positive("duration", self.duration),
        )
