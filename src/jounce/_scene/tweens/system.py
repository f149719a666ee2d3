"""A scene's tweens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jounce._scene.tweens.puppet import Puppet

if TYPE_CHECKING:
    from jounce._scene.body import Body
    from jounce._scene.scene import Scene


class Tweens:
    """Every body that has a tween, in the order in which they got one."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._puppets: dict[Body, Puppet] = {}

    @property
    def _active(self) -> bool:
        return bool(self._puppets)

    @property
    def _at_rest(self) -> bool:
        return all(puppet.at_rest for puppet in self._puppets.values())

    def _puppet(self, body: Body) -> Puppet:
        return self._puppets.setdefault(body, Puppet(body))

    def _before_step(self) -> None:
        start = self._scene.time
        end = start + 1 / self._scene.step_rate
        for puppet in list(self._puppets.values()):
            if not puppet.body.removed:
                puppet.before_step(start, end)

    def _after_step(self) -> None:
        now = self._scene.time
        for body, puppet in list(self._puppets.items()):
            if not body.removed:
                puppet.after_step(now)
            if body.removed or not puppet.motions:
                del self._puppets[body]

    def _save(self) -> tuple[Puppet, ...]:
        return tuple(puppet.copy() for puppet in self._puppets.values())

    def _load(self, state: tuple[Puppet, ...]) -> None:
        self._puppets = {puppet.body: puppet.copy() for puppet in state}
