"""The system of tweens."""

from __future__ import annotations

from jounce._simulation.body import BodyEntity
from jounce._simulation.system import System
from jounce._simulation.tweens.motions import Motion
from jounce._simulation.tweens.puppet import Puppet, TweenEntity


class Tweens(System[Puppet | TweenEntity]):
    needs_steps = hides_ids = True

    def start(self, body: BodyEntity, motion: Motion) -> TweenEntity:
        body.require()
        puppet = next((each for each in self.simulation.guests_of(body) if isinstance(each, Puppet)), None)
        if puppet is None:
            self.add(puppet := Puppet(body))
        self.add(tween := TweenEntity(puppet, motion))
        return tween

    def before_step(self) -> None:
        for puppet in self._puppets():
            if not puppet.removed:
                puppet.before_step(self.simulation.time, self.simulation.time + 1 / self.simulation.step_rate)

    def after_step(self) -> None:
        for puppet in self._puppets():
            puppet.after_step(self.simulation.time)

    def is_at_rest(self) -> bool:
        return all(puppet.is_at_rest() for puppet in self._puppets())

    def _puppets(self) -> list[Puppet]:
        return [each for each in self.members.values() if isinstance(each, Puppet)] if self.members else []
