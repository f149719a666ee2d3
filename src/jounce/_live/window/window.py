"""The window view."""

from __future__ import annotations

import re
import time

import pygame

from jounce._live.controls import CONTROLS, Control, help_rows
from jounce._live.inputs import Input, is_play
from jounce._live.loop import FrameLoop
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.window.capture import Capture
from jounce._live.window.events import Translator
from jounce._live.window.overlays import Words
from jounce._live.window.screen import Screen, open_screen, refresh_rate
from jounce._live.window.speaker import Speaker
from jounce._output.termination import tidy_termination

_MUTE = Control("mute", "Ctrl+M", "Mute or unmute")
_METER_INTERVAL = 0.5  # Seconds over which frames are counted.
_MARKERS = re.compile(r"\n *[~^]+$", re.MULTILINE)  # A traceback's, which line up only in a fixed-width font.


class WindowView:
    """Each frame takes the input, moves the scene on and draws it."""

    def __init__(self, playback: Playback, screen: Screen, options: Options) -> None:
        self._playback, self._screen = playback, screen
        self._fps = options.fps or refresh_rate()
        self._translator = Translator(lambda: screen.window.size, screen.locate)
        self._rate, self._frames, self._counting_since = 0.0, 0, time.monotonic()
        self._helps = False
        self._spent_hint = ""  # It was on show when somebody played.
        self.capture = Capture(options.scale)
        self.speaker = Speaker()
        self.loop = FrameLoop(fps=self._fps)
        self.loop.add_listener(self.tick)
        self._draw()

    def tick(self, seconds: float) -> None:
        playback = self._playback
        inputs: list[Input] = []
        for event in pygame.event.get():
            if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._screen.invalidate()
            inputs += self._translator.translate(event)
        if any(map(is_play, inputs)):
            self._spent_hint = playback.captions.hint
        for command in playback.handle(self, inputs, (*CONTROLS, *self._sound_controls)):
            self._obey(command)
        playback.update(seconds)
        if playback.impacts is not None:
            self.speaker.play(playback.impacts, seconds)
        self.capture.add(playback.picture, playback.stepped if playback.paused else seconds, playback.impacts)
        with playback.guarded():
            self._draw()
        self.loop.fps = playback.pace(self._fps)

    @property
    def _sound_controls(self) -> tuple[Control, ...]:
        return () if self._playback.impacts is None else (_MUTE,)

    def _obey(self, command: str) -> None:
        if command == "help" or (command == "escape" and self._helps):
            self._helps = not self._helps
        elif command in ("quit", "escape"):
            self.loop.stop()
        elif command == "mute":
            self.speaker.toggle()
        elif command == "screenshot":
            self.capture.screenshot(self._playback.picture)
        elif self.capture.recording:
            self.capture.stop()
        else:
            self.capture.start(self._playback.picture)

    def _draw(self) -> None:
        if (span := time.monotonic() - self._counting_since) >= _METER_INTERVAL:
            self._rate, self._frames, self._counting_since = self._frames / span, 0, time.monotonic()
        captions = self._playback.captions
        states = {"Paused": captions.paused, "Recording": self.capture.recording, "Muted": self.speaker.muted}
        sound_rows = ((control.keys, control.meaning) for control in self._sound_controls)
        rate = "At rest" if self._playback.idle else f"{self._rate:.0f} fps"
        words = Words(
            meter=captions.meter and f"{rate}, {captions.meter}",
            state=", ".join(state for state, holds in states.items() if holds),
            hint=captions.hint if self._helps or captions.hint != self._spent_hint else "",
            notice=self.capture.notice,
            warning=captions.warning,
            error=_MARKERS.sub("", captions.error),
            help=(*help_rows(self._playback.tilt), *sound_rows) if self._helps else (),
        )
        self._screen.show(self._playback.picture, words)
        self._frames += 1


def play_in_window(playback: Playback, options: Options) -> None:
    """Play until the window is closed. A recording is kept however that comes about."""
    title, size = f"{options.title} (F1 for help)", playback.picture.size * options.scale
    with tidy_termination(), open_screen(title, size) as screen:
        view = WindowView(playback, screen, options)
        try:
            view.loop.run(duration=options.duration)
        finally:
            view.capture.stop()
            view.speaker.close()
