"""The browser view."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import webbrowser

from jounce._live.loop import FrameLoop
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.web.audience import Audience
from jounce._live.web.server import Server


def play_in_browser(playback: Playback, options: Options) -> None:
    """Serve the page, and play on this thread until Ctrl-C or the end of the duration."""
    audience, loop = Audience(playback, options), FrameLoop()

    def tick(seconds: float) -> None:
        audience.tick(seconds)
        loop.fps = audience.pace

    loop.add_listener(tick)
    with contextlib.closing(Server(audience, options)) as server:
        print(f"Playing at {server.url}\nPress Ctrl-C to stop.", flush=True)
        if _has_desktop():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        loop.run(duration=options.duration)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in the user's terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
