"""The notebook view. It plays on the kernel's event loop, between cells, so no cell blocks."""

from __future__ import annotations

import asyncio
import base64
import io
import math
import secrets
import sys
import threading
import weakref
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display
from PIL import Image

from jounce._frames.still import Still
from jounce._live.front_end import in_marimo
from jounce._live.loop import FrameLoop
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.web.audience import PATIENCE, Audience, Viewer
from jounce._live.web.messages import Message, parse_message
from jounce._live.web.page import notebook_module
from jounce._output.painter import Painter

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_STILL_AFTER = 2.0  # Seconds of play before the saved picture is taken again, at least.
_STILL_SIDE = 1600  # In px, at most.
_FORGET_AFTER = 600.0  # Seconds of silence.

# Two widgets that advanced one scene would play it at twice the speed.
_playing: weakref.WeakValueDictionary[int, SceneWidget] = weakref.WeakValueDictionary()


class SceneWidget(anywidget.AnyWidget):
    """Carries the player's messages. The picture below it stays in the notebook when the kernel has gone."""

    _esm = notebook_module()
    still = traitlets.Unicode().tag(sync=True)  # The class of that picture, which a live player hides.

    def __init__(self, playback: Playback, options: Options) -> None:
        super().__init__(still=f"jounce-still-{secrets.token_hex(8)}")
        self._playback, self._scale = playback, options.scale
        self._time_left = options.duration or math.inf
        self._audience = Audience(playback, options)
        self._viewers: dict[str, Viewer] = {}
        self._events = _event_loop()
        self._task: asyncio.Task[None] | None = None
        self._pictured, self._picture_due = playback.picture, _STILL_AFTER
        self._first_picture = True
        self._output: DisplayHandle | None = None
        self.on_msg(self._hear)

    def present(self) -> None:
        if in_marimo():  # Its notebooks are saved without their outputs, so they need no picture.
            sys.modules["marimo"].output.append(self)
            return
        display(self)  # type: ignore[no-untyped-call]
        still = self._still_bundle(self._pictured)
        self._output = display(still, raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def end(self) -> None:
        self._time_left = 0
        self._playback.close()
        self.send({"ended": True})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": "Run this cell to play the scene."}, metadata

    def _hear(self, _widget: object, content: Any, _buffers: object) -> None:
        match content:
            case {"view": str(view), "message": text}:
                # A kernel may deliver this on another thread than the one that runs cells.
                self._events.call_soon_threadsafe(self._deliver, view, parse_message(text))

    def _deliver(self, view: str, message: Message) -> None:
        if self._time_left <= 0:
            self.send({"ended": True})
            return
        known = self._viewers.get(view)
        if known and known.is_behind and known.silence > PATIENCE:  # A dropped connection lost its frames.
            self._viewers.pop(view).leave()
        if view not in self._viewers:
            self._viewers[view] = self._audience.join(lambda frame: self.send({"view": view}, [frame]))
        self._viewers[view].receive(message)
        for name, viewer in list(self._viewers.items()):
            if viewer.silence > _FORGET_AFTER:
                self._viewers.pop(name).leave()
        if self._task is None or self._task.done():
            self._task = self._events.create_task(self._play())

    async def _play(self) -> None:
        loop = FrameLoop()
        loop.add_listener(self._tick)
        while self._time_left > 0:
            loop.tick()
            if not self._audience.watching:
                break
            loop.fps = self._audience.pace
            await asyncio.sleep(loop._wait())  # noqa: SLF001

    def _tick(self, seconds: float) -> None:
        try:
            self._audience.tick(seconds)
            self._refresh_still(seconds)
        except (
            Exception,
            SystemExit,
            KeyboardInterrupt,
        ) as error:  # The last two would end the kernel's loop.
            self._playback.fail(error)
            self._audience.broadcast()
            self.end()
            return
        self._time_left -= seconds
        if self._time_left <= 0:
            self.end()

    def _refresh_still(self, seconds: float) -> None:
        """A scene often starts empty, so take it again once under way, and whenever it has come to rest."""
        self._picture_due -= seconds
        picture = self._playback.picture
        if (
            self._output
            and picture is not self._pictured
            and (self._playback.idle or self._first_picture)
            and self._picture_due <= 0
        ):
            self._pictured, self._picture_due, self._first_picture = picture, _STILL_AFTER, False
            self._output.update(self._still_bundle(picture), raw=True)  # type: ignore[no-untyped-call]

    def _still_bundle(self, picture: Still) -> dict[str, str]:
        file = io.BytesIO()
        scale = min(self._scale, _STILL_SIDE / max(picture.size))
        Image.fromarray(Painter(scale).render(picture)[..., :3]).save(file, "PNG")
        png = base64.b64encode(file.getvalue()).decode()
        return {
            "image/png": png,
            "text/html": f'<img class="{self.still}" alt="The scene" src="data:image/png;base64,{png}">',
        }


def play_in_notebook(scene: Scene, options: Options, *, tilt: bool) -> None:
    if earlier := _playing.get(id(scene)):
        earlier.end()
    widget = SceneWidget(Playback(scene, tilt=tilt), options)
    _playing[id(scene)] = widget
    widget.present()


def _event_loop() -> asyncio.AbstractEventLoop:
    """The kernel's own, or else a new one on a thread."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="jounce notebook", daemon=True).start()
        return loop
