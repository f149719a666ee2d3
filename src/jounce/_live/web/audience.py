"""The pages that watch one playback, whether over a socket or in a notebook."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from jounce._frames.layers import BodyLayer
from jounce._frames.still import Still
from jounce._live.inputs import Input, LetGo
from jounce._live.options import USUAL_FPS, Options
from jounce._live.playback import Captions, Playback
from jounce._live.web.dubbing import Dubber
from jounce._live.web.messages import Aimed, Message, Seen
from jounce._live.web.wire import Encoder
from jounce._sound.impacts import Impact

PATIENCE = 5.0  # Seconds. A page speaks every second; after this silence it lets go of what it holds.
MOST_FRAMES = 10  # On their way to a page at once. A slow page is sent fewer frames, not older ones.
_RECENT = 3 * MOST_FRAMES  # Frames, of which a page may still be showing any.
_MOST_BYTES = 3_000_000
_MOST_INPUT = 4096  # Waiting for the next frame. Beyond it, the oldest is dropped.


class Viewer:
    """One page. `receive` and `leave` may be called from any thread."""

    def __init__(self, send: Callable[[bytes], object], settings: dict[str, Any]) -> None:
        self.gone = False
        self._scale: float = settings["scale"]
        self._send, self._encoder, self._dubber = send, Encoder(settings), Dubber()
        self._inbox: deque[Input | Aimed] = deque(maxlen=_MOST_INPUT)
        self._seen = Seen(0, 0)
        self._heard = -math.inf
        self._on_the_way: deque[tuple[int, int]] = deque()  # Each frame's number and bytes.
        self._sent: tuple[Still, Captions, int] | None = None
        self._recent: dict[int, Still] = {}  # The bodies of the latest frames, by their numbers.
        self._present = False

    @property
    def silence(self) -> float:
        return time.monotonic() - self._heard

    @property
    def watching(self) -> bool:
        return not self.gone and self._seen.width > 0 and self.silence < PATIENCE

    @property
    def is_behind(self) -> bool:
        waiting = self._on_the_way.copy()
        return len(waiting) >= MOST_FRAMES or sum(size for _, size in waiting) >= _MOST_BYTES

    def receive(self, message: Message) -> None:
        self._heard = time.monotonic()
        if isinstance(message, Seen):
            self._seen = message
        else:
            self._inbox.append(message)

    def leave(self) -> None:
        self.gone = True

    def take_input(self) -> Iterator[Input]:
        for _ in range(len(self._inbox)):
            self._present = True
            message = self._inbox.popleft()
            yield self._aim(message) if isinstance(message, Aimed) else message
        if self._present and not self.watching:
            self._present = False
            yield LetGo()

    def offer(self, picture: Still, captions: Captions, clock: float, impacts: list[Impact] | None) -> None:
        """Send the picture and its sound, unless the page has them or is behind."""
        seen, waiting = self._seen, self._on_the_way
        while waiting and waiting[0][0] <= seen.frame:
            waiting.popleft()
        if not self.is_behind and seen.width and (impacts or self._sent != (picture, captions, seen.width)):
            self._sent = (picture, captions, seen.width)
            # A page says 1 until its first frame has told it the scene's size.
            width = seen.width if seen.width > 1 else picture.size.x * self._scale
            message = self._encoder.encode(picture, captions, clock, width)
            if impacts is not None:
                message = self._dubber.encode(impacts) + message
            waiting.append((self._encoder.frames, len(message)))
            bodies = tuple(layer for layer in picture.layers if isinstance(layer, BodyLayer))
            self._recent[self._encoder.frames] = replace(picture, layers=bodies)
            self._recent.pop(self._encoder.frames - _RECENT, None)
            self._send(message)

    def _aim(self, aimed: Aimed) -> Input:
        """A press, with the bodies where the page drew them."""
        number = math.floor(aimed.moment)
        if aimed.touch.action != "press" or number not in self._recent:
            return aimed.touch
        before = self._recent[number]
        shown = before.blend(self._recent.get(number + 1, before), aimed.moment - number)
        return aimed.touch._replace(shown=shown)


class Audience:
    """Plays the scene for as long as somebody is watching."""

    def __init__(self, playback: Playback, options: Options) -> None:
        self.playback = playback
        self._fps = options.fps or USUAL_FPS
        self._settings = {"scale": options.scale, "fps": self._fps, "tilt": playback.tilt}
        self._viewers: list[Viewer] = []
        self._clock = 0.0

    @property
    def watching(self) -> bool:
        return any(viewer.watching for viewer in self._viewers.copy())

    @property
    def pace(self) -> float:
        return self.playback.pace(self._fps)

    def join(self, send: Callable[[bytes], object]) -> Viewer:
        """`send` must not block. This may be called from any thread."""
        viewer = Viewer(send, self._settings)
        self._viewers.append(viewer)
        return viewer

    def tick(self, seconds: float) -> None:
        for viewer in self._viewers.copy():
            if viewer.gone:
                self._viewers.remove(viewer)
            self.playback.handle(viewer, viewer.take_input())
        self.playback.update(seconds if self.watching else 0)
        self._clock += seconds
        self.broadcast(self.playback.impacts)

    def broadcast(self, impacts: list[Impact] | None = None) -> None:
        for viewer in self._viewers.copy():
            if viewer.watching:
                with self.playback.guarded():
                    viewer.offer(self.playback.picture, self.playback.captions, self._clock, impacts)
