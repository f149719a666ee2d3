"""The numbers that shape every sound. They are in `design.json`, which a page reads too."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple, TypedDict


class Rules(NamedTuple):
    rate: int  # Samples a second.
    slowest: float  # In px/s. Any lower, and bodies that roll or settle would tick.
    faintest: float  # The same, in diagonals of the picture a second. One a second is a full blow.
    usual_size: float  # In diagonals. A body of this size has its material's own pitch.
    loudest: float  # The peak of a full blow on such a body.
    width: float  # The pan at the picture's edge. At 1, headphones would have one side silent.
    most_in_step: int  # Only the loudest so many are considered.
    repeat: float  # Seconds in which a body sounds only once. Any less, and a rattle is a buzz.
    memory: float  # Seconds in which the ear's sense of the din falls by e.
    masking: float  # Of the din, below which an impact is dropped. 1 / (this × memory) a second get through.
    voices: int  # That ring at once.
    attack: float  # The seconds in which a material's sound rises.
    decays: float  # Its length, in decay times of its longest mode. 7 is 61 dB.
    tilts: list[float]  # From soft to hard: a mode is weakened by this power of its frequency.


class Material(TypedDict):
    level: float  # Its peak. Those that ring long are lower, so that all seem about as loud.
    modes: list[list[float]]  # Each is a frequency in Hz, a strength, and the seconds in which it falls by e.


_DESIGN = json.loads(Path(__file__).with_name("design.json").read_text(encoding="utf-8"))
RULES = Rules(**_DESIGN["rules"])
MATERIALS: dict[str, Material] = _DESIGN["materials"]
