import enum
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .deeds import Deed
from .particles import Swarm
from .physics import World

_Pair: TypeAlias = tuple[float, float]

class Family(enum.Enum):
    linear = 0
    sine = 1
    quad = 2
    cubic = 3
    quart = 4
    quint = 5
    expo = 6
    circ = 7
    back = 8
    elastic = 9
    bounce = 10

class Oscillator: ...

class Easing:
    def __call__(self, fraction: float, /) -> float: ...

def oscillator(frequency: float, damping: float, /) -> Oscillator: ...
def swing(oscillator: Oscillator, seconds: float, /) -> _Pair:
    """The offset and the velocity, this long after it was let go at offset 1."""

def penner(family: Family, eases_in: bool, eases_out: bool, /) -> Easing: ...
def bezier(x1: float, y1: float, x2: float, y2: float, /) -> Easing: ...
def spring(oscillator: Oscillator, seconds: float, /) -> Easing: ...
def sampled(spacing: float, values: Sequence[float], /) -> Easing: ...

class Edit:
    can_recur: bool

class Engine:
    world: World
    last_id: int
    swarms: list[Swarm]
    particle_limit: int
    has_overflowed: bool
    def __init__(self, step_rate: float, sleep: bool, threads: int, seed: int, /) -> None: ...
    def copy(self) -> Engine: ...
    def assign(self, other: Engine, /) -> None: ...
    def new_id(self) -> int: ...
    def apply(self, edit: Edit, /) -> list[int]:
        """This and `step` return the ids that are gone."""
    def step(self) -> list[int]: ...
    def kinds_in_use(self) -> list[int]: ...
    def is_at_rest(self) -> bool: ...
    def is_restart_due(self) -> bool: ...
    def subject_of(self, a: int, b: int, /) -> int: ...
    def slot_of(self, body: int, /) -> int: ...
    def lines(self, lag: float, /) -> list[tuple[int, NDArray[np.float64]]]:
        """The id and the points of each."""
    def marks(self, lag: float, /) -> list[tuple[int, NDArray[np.float64], int, float, bool]]:
        """Of each line of the trails and arrows: its id, points, colour and width, and if it is in front."""
    def guises(self, slots: NDArray[np.int32], lag: float, /) -> NDArray[np.float64] | None:
        """A row for each body, as `BodyLayer` has them."""
    def reaction(self, joint: int, /) -> tuple[_Pair, float]:
        """The force and the torque."""
    def view(self, time: float, /) -> tuple[_Pair, float]:
        """The centre and the zoom."""
    def stance(self, emitter: int, /) -> tuple[_Pair, float]:
        """The position and the direction."""
    def actors_since(self, last_id: int, /) -> list[tuple[int, int, float]]:
        """The id, look and z-order of each body with a later id."""

class Trigger(enum.Enum):
    collision = 0
    separation = 1
    enter = 2
    leave = 3
    step = 4
    click = 5
    pointer = 6
    key = 7
    text = 8

class Reaction: ...
class Cue: ...

def reaction(id: int, trigger: Trigger, body: int, word: int, deeds: Sequence[Deed], /) -> Reaction: ...
def cue(
    step: int,
    owner: int,
    edits: Sequence[Edit],
    reactions: Sequence[Reaction],
    begun: Sequence[int],
    last_id: int,
    is_fragile: bool,
    period: int,
    after: int,
) -> Cue: ...
def write_script(
    start: Engine,
    reactions: Sequence[Reaction],
    cues: Sequence[Cue],
    listeners: Sequence[int],
    particle_looks: Sequence[int],
    /,
) -> bytes: ...
