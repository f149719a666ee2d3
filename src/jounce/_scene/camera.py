"""What part of a scene is seen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core import elementary
from jounce._frames.still import View
from jounce._scene.body import Body, check_member
from jounce.easing import Easing, in_out_cubic

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_LEAST_ZOOM, _MOST_ZOOM = 1e-3, 1e3


def _check_zoom(zoom: Any) -> float:
    return checks.number("zoom", zoom, low=_LEAST_ZOOM, high=_MOST_ZOOM)


@dataclass(frozen=True)
class Glide:
    """How far along a move is."""

    start: float
    duration: float
    easing: Easing

    def share(self, time: float) -> float:
        progress = (time - self.start) / self.duration
        return 1 if progress >= 1 else checks.number("the easing's result", self.easing(max(progress, 0)))


@dataclass(frozen=True)
class CameraState:
    position: Vec2 | None = None  # None is the middle of the scene, whatever its size.
    zoom: float = 1
    pan: tuple[Vec2, Glide] | None = None  # Where it comes from, and when.
    dolly: tuple[float, Glide] | None = None
    target: tuple[Body, Vec2, float] | None = None  # The body, the offset and the lag.


class Camera:
    """A scene's point of view, as `scene.camera`. Every view and every format shows what it sees."""

    __slots__ = ("_scene", "_state")
    _scene: Scene
    _state: CameraState

    def __init__(self) -> None:
        raise TypeError("Each scene has its own camera: use scene.camera.")

    @property
    def position(self) -> Vec2:
        """The point of the scene that is in the middle of the picture. Setting it stops a pan or a follow."""
        return self._view(self._scene.time).center

    @position.setter
    def position(self, position: Pair) -> None:
        self._change(position=checks.pair("position", position), pan=None, target=None)

    @property
    def zoom(self) -> float:
        """How many times larger things look."""
        return self._view(self._scene.time).zoom

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        self._change(zoom=_check_zoom(zoom), dolly=None)

    def animate(
        self,
        *,
        position: Pair | None = None,
        zoom: float | None = None,
        duration: float = 1,
        easing: Easing = in_out_cubic,
    ) -> None:
        """Pan, zoom or both, starting now."""
        if position is None and zoom is None:
            raise TypeError("Say what to animate: position, zoom or both")
        glide = Glide(
            self._scene.time, checks.positive("duration", duration), checks.function("easing", easing)
        )
        changes: dict[str, Any] = {}
        if position is not None:
            changes.update(
                position=checks.pair("position", position), pan=(self.position, glide), target=None
            )
        if zoom is not None:
            changes.update(zoom=_check_zoom(zoom), dolly=(self.zoom, glide))
        self._change(**changes)

    def follow(self, body: Body | None, *, offset: Pair = (0, 0), lag: float = 0.2) -> None:
        """Keep a body's position plus `offset` in the middle, trailing it by `lag` seconds. None stops."""
        offset, lag = checks.pair("offset", offset), checks.number("lag", lag, low=0)
        target = None if body is None else (check_member("body", body, self._scene), offset, lag)
        self._change(
            position=body.position + offset if body and not lag else self.position, pan=None, target=target
        )

    def _change(self, **changes: Any) -> None:
        with self._scene._lock:
            self._state = replace(self._state, **changes)

    def _view(self, time: float) -> View:
        state = self._state
        position, zoom = state.position or self._scene.size / 2, state.zoom
        if state.pan:
            position = state.pan[0].lerp(position, state.pan[1].share(time))
        if state.dolly:  # Equal ratios in equal times look even.
            goal = elementary.log(zoom)
            level = goal + elementary.log(state.dolly[0] / zoom) * (1 - state.dolly[1].share(time))
            zoom = (
                elementary.exp(min(max(level, elementary.log(_LEAST_ZOOM)), elementary.log(_MOST_ZOOM)))
                if level != goal
                else zoom
            )
        return View(position, zoom)

    def _follow_for_a_step(self) -> None:
        assert self._state.target is not None
        body, offset, lag = self._state.target
        if body.removed:
            return self.follow(None)
        step, old = 1 / self._scene.step_rate, self._state.position or self._scene.size / 2
        position = old.lerp(body.position + offset, 1 - elementary.exp(-step / lag) if lag else 1)
        return self._change(position=position, pan=(old, Glide(self._scene.time - step, step, float)))

    @property
    def _at_rest(self) -> bool:
        state, time = self._state, self._scene.time
        if state.target:
            body, offset, _ = state.target
            if not body.removed and (body.position + offset - self.position).length * self.zoom > 0.25:
                return False
        return all(
            move is None or time + 1e-9 >= move[1].start + move[1].duration
            for move in (state.pan, state.dolly)
        )
