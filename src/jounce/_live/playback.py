"""A scene being played: what every view has in common."""

from __future__ import annotations

import contextlib
import os
import sys
import time
import traceback
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jounce._base.color import on_white
from jounce._base.errors import JounceError
from jounce._frames.frame import heard_in, still_of
from jounce._frames.layers import ParticleLayer
from jounce._frames.still import Still
from jounce._live.characters import whole_characters
from jounce._live.colliders import ColliderOverlay
from jounce._live.controller import Controller
from jounce._live.controls import Control, control_for
from jounce._live.history import History, Moment
from jounce._live.inputs import Command, Input, Key, LetGo, is_play
from jounce._live.overheard import Overheard
from jounce._live.watch import Watch
from jounce._sound.impacts import Ear, Impact

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_IDLE_AFTER = 0.5  # Seconds with no change and no input.
_IDLE_FPS = 15  # The first input after a rest waits up to one such frame.
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"


class Captions(NamedTuple):
    """What a view writes over the picture."""

    paused: bool
    colliders: bool
    meter: str  # Empty when it is hidden. The view puts its own frame rate in front.
    hint: str
    warning: str
    error: str


class Playback:
    """Advances a scene, obeys the controls, and says what to draw.

    Restarting calls `build` if there is one, and otherwise restores the scene. With a `watch`, an error
    is shown and the scene waits for the next save; without one it is raised. The warnings that are
    `overheard` are shown until somebody plays.
    """

    def __init__(
        self,
        scene: Scene,
        *,
        build: Callable[[], Scene] | None = None,
        watch: Watch | None = None,
        overheard: Overheard | None = None,
        tilt: bool = True,
    ) -> None:
        self.tilt = tilt
        self.paused = False
        self.error: BaseException | None = None
        # Those that led up to the last `update`, timed from its end. None until the scene has sound.
        self.impacts: list[Impact] | None = None
        self._unplayed: list[Impact] | None = None
        self.stepped = 0.0  # The seconds by which the last input has stepped the scene.
        self._error_text = ""
        self._build, self._watch = build, watch
        self._overheard = overheard or Overheard()
        self._switches = {"colliders": False, "meter": False}
        self._restart_wanted = False
        self._last_activity = time.monotonic()
        self._adopt(scene)

    @property
    def captions(self) -> Captions:
        meter = ""
        if self._switches["meter"]:
            meter = f"{len(self._still.bodies.states):,} bodies, {_particle_count(self._still):,} particles"
        hint, warning = self._scene.hint or "", self._overheard.text
        return Captions(self.paused, self._switches["colliders"], meter, hint, warning, self._error_text)

    @property
    def idle(self) -> bool:
        return time.monotonic() - self._last_activity > _IDLE_AFTER

    def pace(self, fps: float) -> float:
        """The frame rate that is needed now: `fps`, or less while nothing happens."""
        return min(fps, _IDLE_FPS) if self.idle else fps

    def handle(
        self, source: Hashable, events: Iterable[Input], controls: tuple[Control, ...] = ()
    ) -> list[str]:
        """Act on a view's input, and return the commands that are the view's own to carry out."""
        left: list[str] = []
        self.stepped = 0
        for event in whole_characters(events):
            self._last_activity = time.monotonic()
            with self.guarded():
                if isinstance(event, Key) and event.pressed and (control := control_for(event, controls)):
                    if control.repeats or not event.repeat:
                        left += self._obey(control.command)
                elif isinstance(event, Command):
                    left += self._obey(event.name)
                elif self.error:
                    continue
                elif isinstance(event, LetGo):
                    self._controller.let_go(source)
                else:
                    if is_play(event):
                        self._overheard.clear()
                    self._controller.handle(source, event)
        return left

    def update(self, seconds: float) -> None:
        """Move on. `picture` is replaced only if it would look different."""
        with self.guarded():
            if self._watch and self._watch.saved(time.monotonic()):
                self._restart_wanted = True
            if self._restart_wanted:
                self._restart_wanted, seconds = False, 0
                self._restart()
            if not self.error:
                self._advance(0 if self.paused else seconds)
        with self.guarded():
            self._compose()
        self.impacts, self._unplayed = self._unplayed, None if self._unplayed is None else []

    def fail(self, error: BaseException) -> None:
        """Halt the scene and show the error over it."""
        self.error, self._error_text = error, describe(error)
        self._controller.withdraw()

    def close(self) -> None:
        self._controller.withdraw()

    def _adopt(self, scene: Scene) -> None:
        self._scene = scene
        frame = scene.frame()
        self._still, self._ear = still_of(frame), Ear(heard_in(frame))
        self.picture = _opaque(self._still)
        self._controller = Controller(scene, self._still, tilt=self.tilt)
        self._history = History(scene)
        self._overlay = ColliderOverlay(scene)

    def _advance(self, seconds: float) -> None:
        self._controller.follow(self._still)
        if seconds:
            self._scene.advance(seconds)
        frame = self._scene.frame()
        before, self._still = self._still, still_of(frame)
        if heard := heard_in(frame):
            self._unplayed = [*(self._unplayed or ()), *self._ear.take(heard)]
        if seconds and not before.looks_same(self._still):
            self._history.note(seconds, self._controller.level_gravity)

    def _compose(self) -> None:
        picture = _opaque(self._overlay.over(self._still) if self._switches["colliders"] else self._still)
        if not picture.looks_same(self.picture):
            self.picture, self._last_activity = picture, time.monotonic()

    def _obey(self, command: str) -> list[str]:
        if command in self._switches:
            self._switches[command] = not self._switches[command]
        elif command == "pause":
            self.paused = not self.paused
        elif command == "restart":
            self._restart_wanted, self.paused = True, False
        elif command == "step":
            self.paused = True
            if not self.error:
                self._advance(1 / self._scene.step_rate)
                self.stepped += 1 / self._scene.step_rate
        elif command == "rewind":
            self.paused = True
            self._return_to(self._history.rewind())
        else:
            return [command]
        return []

    def _restart(self) -> None:
        if self._build is None:
            self._return_to(self._history.restart())
            return
        try:
            scene = self._build()
        except SystemExit as error:
            raise JounceError(f"The script exited ({error.code}) before it gave a scene.") from None
        self._controller.withdraw()
        self._adopt(scene)
        self.error, self._error_text = None, ""

    def _return_to(self, moment: Moment) -> None:
        self._scene.restore(moment.snapshot)
        self._controller.withdraw()
        self._controller.set_level_gravity(moment.gravity)
        self._still = still_of(self._scene.frame())

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._watch is None:
                raise
            before = self._error_text
            self.fail(error)
            if self._error_text != before:
                print(self._error_text, file=sys.stderr)


def describe(error: BaseException) -> str:
    """The user's own part of the traceback, and the message."""
    report = traceback.TracebackException.from_exception(error)
    own = [
        frame
        for frame in report.stack
        if not frame.filename.startswith((_PACKAGE, "<frozen")) and frame.filename != contextlib.__file__
    ]
    message = [str(error)] if isinstance(error, JounceError) else report.format_exception_only()
    text = "".join([*traceback.format_list(own[-4:]), *message]).rstrip()
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text[-2000:])


def _opaque(still: Still) -> Still:
    """The still on white, where its background would let that through."""
    background = on_white(still.background)
    return still if background == still.background else replace(still, background=background)


def _particle_count(still: Still) -> int:
    return sum(len(layer.sizes) for layer in still.layers if isinstance(layer, ParticleLayer))
