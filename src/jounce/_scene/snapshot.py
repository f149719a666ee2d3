"""Saving a scene's state, and going back to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jounce._scene.scene import Scene

_PLAIN = ("_size", "_gravity", "_background", "_steps", "_lead")


class Snapshot:
    """A scene's whole state at one moment, from `Scene.snapshot`. It can be restored any number of times."""

    _scene: Scene
    _time: float
    _state: dict[str, Any]

    def __init__(self) -> None:
        raise TypeError("Make a snapshot with Scene.snapshot.")

    @property
    def time(self) -> float:
        """The scene's time when it was taken."""
        return self._time

    def __repr__(self) -> str:
        return f"<Snapshot at {self._time:g} s>"


def take_snapshot(scene: Scene) -> Snapshot:
    snapshot = Snapshot.__new__(Snapshot)
    snapshot._scene, snapshot._time = scene, scene.time
    snapshot._state = {
        "plain": [getattr(scene, name) for name in _PLAIN],
        "world": scene._world.copy(),
        "bodies": scene._bodies.save(),
        "handles": [(handle, handle._values) for handle in scene._handles.values()],
        "events": scene._events.save(),
        "camera": scene.camera._state,
        "particles": None if scene._particles is None else scene._particles._save(),
        "tweens": scene._tweens._save(),
    }
    return snapshot


def restore_snapshot(scene: Scene, snapshot: Snapshot) -> None:
    if snapshot._scene is not scene:
        raise ValueError("The snapshot was taken of another scene")
    state = snapshot._state
    for name, value in zip(_PLAIN, state["plain"], strict=True):
        setattr(scene, name, value)
    scene._world.assign(state["world"])
    scene._bodies.load(state["bodies"])
    scene._handles = {handle._id: handle for handle, _ in state["handles"]}
    for handle, values in state["handles"]:
        handle._values = values
    scene._events.load(state["events"])
    scene.camera._state = state["camera"]
    if scene._particles is not None:
        scene._particles._load(state["particles"] or type(scene._particles)(scene)._save())
    scene._tweens._load(state["tweens"])
