"""What joints, fields, guides and walls share: checked settings, removal, and a place in snapshots."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from jounce._base.errors import RemovedError

if TYPE_CHECKING:
    from jounce._frames.layers.lines import Line
    from jounce._scene.frames import Poses
    from jounce._scene.scene import Scene

T = TypeVar("T")


class Setting(Generic[T]):
    """An attribute of a handle that is checked when it is set, and takes effect at once."""

    def __init__(self, check: Callable[[str, Any], T]) -> None:
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, handle: None, owner: type) -> Self: ...
    @overload
    def __get__(self, handle: Handle, owner: type) -> T: ...
    def __get__(self, handle: Handle | None, owner: type) -> Self | T:
        if handle is None:
            return self
        handle._check_not_removed()
        value: T = handle._values[self._name]
        return value

    def __set__(self, handle: Handle, value: Any) -> None:
        scene = handle._scene
        with scene._lock if scene else contextlib.nullcontext():
            handle._check_not_removed()
            handle._values = {**handle._values, self._name: self._check(self._name, value)}
            if scene:
                handle._apply(scene)


def optional(check: Callable[[str, Any], T]) -> Callable[[str, Any], T | None]:
    return lambda name, value: None if value is None else check(name, value)


class Handle:
    __slots__ = ("__weakref__", "_id", "_scene", "_values")

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._id = 0
        self._values: dict[str, Any] = {}  # Replaced, never changed, so that snapshots can share it.

    @property
    def removed(self) -> bool:
        """Whether it has been taken out of its scene."""
        return self._scene is not None and self._id not in self._scene._handles

    def remove(self) -> None:
        """Take it out of its scene. Doing so twice is harmless."""
        if self._scene:
            with self._scene._lock:
                if self._scene._handles.pop(self._id, None):
                    self._leave(self._scene)

    @classmethod
    def _blank(cls) -> Self:
        """For those that only a scene makes."""
        handle = cls.__new__(cls)
        Handle.__init__(handle)
        return handle

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{', removed' if self.removed else ''}>"

    def _check_not_removed(self) -> None:
        if self.removed:
            raise RemovedError(f"The {type(self).__name__} was removed from its scene.")

    def _add_to(self, scene: Scene) -> Self:
        with scene._lock:
            self._check_not_removed()
            if self._scene:
                raise ValueError(f"The {type(self).__name__} is already in a scene")
            self._scene, self._id = scene, scene._new_id()
            scene._handles[self._id] = self
            self._apply(scene)
        return self

    def _apply(self, scene: Scene) -> None:
        """Hand the settings to the core."""

    def _leave(self, scene: Scene) -> None:
        """Take it out of the core."""

    def _line(self, poses: Poses) -> Line | None:
        """How it is drawn."""
        return None
