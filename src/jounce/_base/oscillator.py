"""The damped spring in closed form."""

from __future__ import annotations

import math
from typing import NamedTuple

from jounce._base import checks
from jounce._core import elementary


class Oscillator(NamedTuple):
    """x'' + 2ζωx' + ω²x = 0, where ω is 2π times `frequency` and ζ is `damping`."""

    frequency: float
    damping: float

    @classmethod
    def read(cls, frequency: float, damping: float) -> Oscillator:
        return cls(
            checks.number("frequency", frequency, low=1e-3, high=1e3),
            checks.positive("damping", damping, high=1e3),
        )

    def after(self, seconds: float, offset: float, velocity: float) -> tuple[float, float]:
        """The offset from rest and the velocity, this long after they had the given values."""
        omega, zeta = math.tau * self.frequency, self.damping
        decay = zeta * omega
        split = omega * math.sqrt(abs(1 - zeta * zeta))
        if zeta > 1:
            # The hyperbolic functions are written with the slower decay, since they would overflow alone.
            slow = elementary.exp(-omega * omega / (decay + split) * seconds)
            gap = -elementary.expm1(-2 * split * seconds)
            even, odd = slow * (1 - gap / 2), slow * gap / (2 * split)
        else:
            envelope = elementary.exp(-decay * seconds)
            cos, sin = elementary.cos_sin(split * seconds)
            even = envelope * cos
            odd = envelope * (sin / split if split else seconds)
        return (
            even * offset + odd * (velocity + decay * offset),
            even * velocity - odd * (decay * velocity + omega * omega * offset),
        )

    def settling_time(self, tolerance: float) -> float:
        """When a spring that is let go at offset 1 has too little energy left to pass `tolerance` again."""

        def is_settled(seconds: float) -> bool:
            offset, velocity = self.after(seconds, 1, 0)
            return math.hypot(offset, velocity / (math.tau * self.frequency)) <= tolerance

        low, high = 0.0, 1 / self.frequency
        while not is_settled(high):
            low, high = high, 2 * high
            if high > checks.LIMIT:
                raise ValueError(f"A spring with damping {self.damping:g} takes too long to settle")
        for _ in range(40):
            middle = (low + high) / 2
            low, high = (low, middle) if is_settled(middle) else (middle, high)
        return high
