"""A stand-in for a scene whose motion is a formula, so that each frame has a known answer."""

from dataclasses import replace

import numpy as np
from raster.made_frames import frame


class Scripted:
    """`script(t)` gives a frame. It is at rest from `rests_at` on."""

    step_rate = 60

    def __init__(self, script, rests_at=np.inf):
        self.script, self.rests_at = script, rests_at
        self.time = self._clock = 0.0

    @property
    def at_rest(self):
        return self.time >= self.rests_at

    def advance(self, seconds):
        self._clock += seconds
        self.time = round(self._clock, 9)

    def frame(self):
        return replace(self.script(self.time), time=self.time)


def cast_frame(bodies, **options):
    """`bodies` maps an id to (art, x, y, ...), from back to front. `names` maps ids to names."""
    names = options.pop("names", {})
    return frame(list(bodies.values()), ids=list(bodies), names=tuple(map(names.get, bodies)), **options)
