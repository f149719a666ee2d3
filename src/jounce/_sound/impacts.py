"""From blows to the impacts that are heard. `ear.js` does the same in a page."""

from __future__ import annotations

import bisect
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from jounce._base.vec2 import Vec2
from jounce._sound.choice import Sound
from jounce._sound.design import RULES

TIME = attrgetter("time")


class Impact(NamedTuple):
    time: float
    body: int
    sound: Sound
    gain: float
    pitch: float  # How many times faster its sound is played.
    pan: float  # From -1, on the left, to 1.
    hardness: int  # Which of the rules' tilts it has.


class Blow(NamedTuple):
    """What a body undergoes, measured against the picture so that a larger scene sounds the same."""

    strength: float  # The speed, in diagonals a second.
    size: float  # The body's, in diagonals.
    lesser_size: float  # That of the smaller of the two bodies, which bounds the energy.
    place: Vec2  # The picture's edges are at ±1.

    def impact(self, time: float, body: int, sound: Sound) -> Impact:
        strength = min(self.strength, 1.25)
        beyond = max(1, abs(self.place.x), abs(self.place.y))
        gain = RULES.loudest * strength * _clamp(self.lesser_size / RULES.usual_size, 0.1, 2) ** 0.35
        pitch = _clamp(RULES.usual_size / max(self.size, 1e-9), 0.16, 5) ** 0.5 * (0.96 + 0.08 * strength)
        pitch *= 1 + 0.04 * math.sin(100 * self.place.x)  # Or a heap of like bodies would drone on one note.
        return Impact(
            time,
            body,
            sound,
            gain / beyond**2,
            math.sqrt(pitch) if sound.samples else pitch,  # A recording is soon unlike itself.
            RULES.width * _clamp(self.place.x, -1, 1),
            (strength > 0.2) + (strength > 0.55),
        )


@dataclass
class Gate:
    """Drops what would only make a din: a body's rattle, and what louder impacts mask."""

    _time: float = -math.inf
    _din: float = 0  # The gains of what has passed, fading.
    _recent: dict[int, Impact] = field(
        default_factory=dict
    )  # By body. It is replaced, so copies can share it.

    def admit(self, impacts: Iterable[Impact]) -> list[Impact]:
        """Those that pass, in order of time. They must be no earlier than those of the last call."""
        passed = []
        for impact in sorted(impacts, key=TIME):
            self._din *= math.exp((self._time - impact.time) / RULES.memory)
            self._time, since = impact.time, impact.time - RULES.repeat
            self._recent = {body: each for body, each in self._recent.items() if each.time > since}
            last = self._recent.get(impact.body)
            if impact.gain > max(RULES.masking * self._din, 2 * last.gain if last else 0):
                self._din += impact.gain
                self._recent[impact.body] = impact
                passed.append(impact)
        return passed


class Heard(NamedTuple):
    """What a frame knows of sound, by a clock that never goes back."""

    now: float
    impacts: Sequence[Impact]  # In order. They reach back some seconds at least, and may run ahead of now.


class Ear:
    """Takes each impact once from frames that follow each other."""

    def __init__(self, opening: Heard | None) -> None:
        """What came before the `opening` frame is not heard."""
        self._until = opening.now if opening else -math.inf

    def take(self, heard: Heard) -> list[Impact]:
        """The new ones, with their times counted from this frame."""
        first, last = (bisect.bisect(heard.impacts, each, key=TIME) for each in (self._until, heard.now))
        self._until = max(self._until, heard.now)
        return shifted(heard.impacts[first:last], -heard.now)


def shifted(impacts: Iterable[Impact], seconds: float) -> list[Impact]:
    return [impact._replace(time=impact.time + seconds) for impact in impacts]


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
