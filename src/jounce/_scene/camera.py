"""What part of a scene is seen."""

from __future__ import annotations

from functools import partial

from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._core import edits
from jounce._scene.body import Body, check_member
from jounce._scene.front import Front, Setting
from jounce._simulation.camera import CameraEntity
from jounce.easing import Easing, in_out_cubic

_check_zoom = partial(checks.number, low=1e-3, high=1e3)


class Camera(Front[CameraEntity]):
    """A scene's point of view, as `scene.camera`. Every view and every format shows what it sees."""

    __slots__ = ()

    position = Setting(checks.pair)
    """The point of the scene that is in the middle of the picture. Setting it stops a pan or a follow."""
    zoom = Setting(_check_zoom)
    """How many times larger things look."""

    def __init__(self) -> None:
        raise TypeError("Each scene has its own camera: use scene.camera.")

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
        timing = checks.positive("duration", duration), checks.function("easing", easing)
        goal = None if position is None else checks.pair("position", position)
        zoom = None if zoom is None else _check_zoom("zoom", zoom)
        with self._inside.lock:
            self._inside.glide(goal, zoom, *timing)

    def follow(self, body: Body | None, *, offset: Pair = (0, 0), lag: float = 0.2) -> None:
        """Keep a body's position plus `offset` in the middle, up to `lag` seconds behind it. None stops."""
        offset, lag = checks.pair("offset", offset), checks.number("lag", lag, low=0)
        with self._inside.lock:
            target = 0 if body is None else check_member("body", body, self._inside.simulation).id
            self._inside.simulation.edit(edits.pursue(target, offset, lag))
            self._inside.has_followed |= body is not None
