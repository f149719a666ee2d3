"""Choosing a view and playing a scene in it."""

from __future__ import annotations

import contextlib
import importlib.util
import os
from collections.abc import Callable
from contextvars import ContextVar

from jounce._base import checks
from jounce._base.errors import JounceError
from jounce._base.vec2 import Pair
from jounce._live.front_end import in_jupyter, in_marimo
from jounce._live.options import LOOPBACK, Options
from jounce._live.overheard import Overheard
from jounce._live.playback import Playback
from jounce._live.watch import Watch
from jounce._scene.scene import Scene

# While the command runs a script, this takes the scenes that the script would show.
stand_in: ContextVar[Callable[[Scene], None] | None] = ContextVar("stand_in", default=None)


def show(
    scene: Scene,
    *,
    browser: bool = False,
    window: bool = False,
    title: str = "Jounce",
    scale: float = 1,
    fps: float | None = None,
    duration: float | None = None,
    tilt: bool = True,
    host: str = LOOPBACK,
    port: int = 0,
) -> None:
    """Play a scene live, for people to grab, throw, type into and tilt. F1 lists the controls.

    It opens a window and returns when that is closed. In a notebook it plays below the cell and returns
    at once, unless `window=True`. With `browser=True` it serves a page at `host` and `port` (0 is any free
    one) until Ctrl-C.

    `scale` enlarges the picture. `fps` is the screen's own rate unless it is given. The view closes by
    itself after `duration` seconds. `tilt=False` leaves gravity alone, for games that use the arrow keys.
    """
    checks.instance("scene", scene, Scene)
    options = Options(browser, title, host, port, scale, fps, duration).checked()
    tilt = checks.flag("tilt", tilt)
    if checks.flag("window", window) and browser:
        raise ValueError("Give either window=True or browser=True, not both.")
    if take := stand_in.get():
        take(scene)
        return
    if window or browser or not (in_marimo() or in_jupyter()):
        _play(Playback(scene, tilt=tilt), options)
        return
    _require("anywidget", "anywidget", "The notebook view")
    from jounce._live.web.notebook import play_in_notebook

    play_in_notebook(scene, options, tilt=tilt)


def play(
    build: Callable[[], Scene],
    *,
    watch: str | os.PathLike[str] | None = None,
    title: str = "Jounce",
    browser: bool = False,
    host: str = LOOPBACK,
    port: int = 0,
    scale: float = 1,
    room: Pair | None = None,
    fps: float | None = None,
    duration: float | None = None,
) -> None:
    """Show the scene that `build` makes, and make it again on a restart or when the file `watch` is saved.

    An error in the first build is raised. With `watch`, a later one is shown in the view until a save mends
    it, and is raised if the view is closed before then. Warnings are shown there too. With `room`, the
    first scene is fitted to that size before `scale` enlarges it.
    """

    def checked_build() -> Scene:
        overheard.start_afresh()
        return checks.instance("what build() returns", build(), Scene)

    options = Options(browser, title, host, port, scale, fps, duration).checked()
    watcher = None if watch is None else Watch(watch)
    overheard = Overheard()
    with overheard.listening():
        scene = checked_build()
        fit = 1 if room is None else min(space / side for space, side in zip(room, scene.size, strict=True))
        playback = Playback(scene, build=checked_build, watch=watcher, overheard=overheard)
        _play(playback, options._replace(scale=scale * fit).checked())


def _play(playback: Playback, options: Options) -> None:
    with contextlib.closing(playback):
        if options.browser:
            _require("websockets", "websockets", "The browser view")
            from jounce._live.web.browser import play_in_browser

            play_in_browser(playback, options)
        else:
            _require_pygame_ce()
            from jounce._live.window.window import play_in_window

            play_in_window(playback, options)
    if playback.error:
        raise playback.error


def _require_pygame_ce() -> None:
    """Both packages install a folder `pygame`, and pip lets either overwrite or remove the other's files."""
    _require("pygame", "pygame-ce", "The window")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        pygame = importlib.import_module("pygame")
    except (ImportError, AttributeError) as error:
        fault = f"it cannot be imported ({error})"
    else:
        if getattr(pygame, "IS_CE", False):
            return
        fault = "plain pygame has overwritten it" if hasattr(pygame, "init") else "its files are missing"
    raise JounceError(
        f"The window needs pygame-ce, but {fault}. Run 'pip uninstall pygame', and then "
        "'pip install --force-reinstall pygame-ce', which also runs programs that were written for pygame."
    )


def _require(module: str, package: str, user: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise JounceError(f"{user} needs the package {package}. Install it with: pip install {package}")
