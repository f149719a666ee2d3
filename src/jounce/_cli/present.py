"""Saving a scene or playing it, as the shared options say."""

from __future__ import annotations

import contextvars
import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numpy as np
import shapely

from jounce._art.art import artwork_of
from jounce._art.rasterize import rasterize
from jounce._base.notice import notice
from jounce._base.vec2 import Vec2
from jounce._cli import inputs
from jounce._cli.messages import say
from jounce._cli.options import Options
from jounce._cli.themes import THEMES
from jounce._export import export
from jounce._frames.frame import Frame, frame_of, heard_in, still_of
from jounce._page.options import Fit
from jounce._scene.scene import Scene
from jounce._simulation.sounds import imposed_sound


def present(
    build: Callable[[], Scene],
    options: Options,
    *,
    title: str = "Jounce",
    watch: Path | None = None,
    duration: float | None = None,
    alt: str | None = None,
) -> None:
    """`duration` and `alt` serve unless the options say. With no duration, it is saved until it rests."""

    def built() -> Scene:
        scene = build()
        if options.background is not None:
            scene.background = options.background
        if options.background is not None or options.theme:
            _note_cover(scene)
        return scene

    if options.output is None:
        _play(built, options, title, watch)
        return
    scene = built()
    inputs.protect(options.output)
    source: Scene | _Fitted = scene
    if options.pixels is not None and options.pixels != scene.size:
        if options.saves_page:
            notice(f"{options.output.name} fills its container, so --size has no effect.")
        else:
            source = _Fitted(scene, Vec2(*options.pixels))
    export(
        source,
        options.output,
        duration=options.duration or duration,
        fps=options.fps,
        scale=options.scale,
        fit=cast(Fit, options.fit or "picture"),
        buttons=options.buttons,
        alt=alt if options.alt is None and options.saves_page else options.alt,
    )
    say(f"Saved {options.output}")
    if options.output.suffix.lower() == ".js":
        from jounce._page.writer import embedding

        say(f"Put these lines in your page:\n{embedding(options.output)}")


def restyled(build: Callable[[], Scene], options: Options) -> Scene:
    """A scene that has a look of its own takes a theme or a sound only if one is asked for."""
    context = contextvars.copy_context()
    context.run(imposed_sound.set, options.sound)
    scene = context.run(build)
    theme = THEMES[options.theme] if options.theme else None
    if theme:
        scene.background = theme.backdrop()
    for body in scene.bodies:
        if theme and body.solid:
            body.shadow = theme.shadow(scene.size, options.output)
        if options.sound and body.kind == "dynamic":
            body.sound = options.sound
    return scene


def _note_cover(scene: Scene) -> None:
    """Such as a drawing's sky, which is decor unless it has one plain colour."""
    page = shapely.box(1, 1, *(scene.size - (1, 1)))
    for body in scene.bodies:
        if body.solid or body.opacity < 1 or not body.outline.covers(page):
            continue
        pixels = rasterize(artwork_of(body.art).picture, 32 / max(body.art.size)).pixels
        if np.median(pixels[..., 3]) == 255:
            name = repr(body.name) if body.name else "A body"
            notice(f"{name} fills the picture, and hides the background that you asked for.")
            return


def _play(build: Callable[[], Scene], options: Options, title: str, watch: Path | None) -> None:
    from jounce._live.options import LOOPBACK
    from jounce._live.show import play

    play(
        build,
        watch=watch,
        title=title,
        browser=options.browser,
        host=options.host or LOOPBACK,
        port=options.port or 0,
        scale=options.scale,
        room=options.pixels,
        fps=options.fps,
        duration=options.duration,
    )


@dataclasses.dataclass(frozen=True)
class _Fitted:
    """A scene that moves as it would, and is seen whole in the middle of a picture of another size."""

    scene: Scene
    size: Vec2

    @property
    def step_rate(self) -> float:
        return self.scene.step_rate

    @property
    def at_rest(self) -> bool:
        return self.scene.at_rest

    def advance(self, seconds: float) -> None:
        self.scene.advance(seconds)

    def frame(self) -> Frame:
        frame = self.scene.frame()
        return frame_of(still_of(frame).fitted(self.size), heard_in(frame))
