import enum
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jounce._geometry.collider import Collider
from jounce._geometry.mesh import Mesh

_XY: TypeAlias = Sequence[float]
_Pair: TypeAlias = tuple[float, float]

class Kind(enum.Enum):
    dynamic = 0
    kinematic = 1
    static = 2

class Staging(enum.Enum):
    none = 0
    unseen = 1
    seen = 2

class BodySettings:
    kind: Kind
    density: float
    friction: float
    restitution: float
    drag: float
    angular_drag: float
    gravity_scale: float
    scale: float
    opacity: float
    squash: float
    tint: Sequence[float]
    upright: bool
    group: int
    fixed_rotation: bool
    sensor: bool
    solid: bool
    waiting: bool
    layer: int
    hits: int
    one_way: float | None
    drop_through: bool
    staging: Staging
    surface_speed: float
    ground_friction: float
    softness: float

class JointType(enum.Enum):
    hinge = 0
    slider = 1
    weld = 2
    wheel = 3
    rod = 4
    rope = 5
    spring = 6
    grab = 7
    gear = 8
    rack = 9
    pulley = 10

class JointSettings:
    length: float
    lower: float
    upper: float
    motor_speed: float
    motor_strength: float
    motor_adapts: bool
    frequency: float
    damping: float
    stiffness: float
    friction: float
    ratchet: float
    ratio: float
    pulleys: Sequence[_XY]
    breaking_force: float
    collide: bool
    def __init__(
        self, type: JointType, anchor_a: _XY, anchor_b: _XY, axis: _XY, rest_angle: float, /
    ) -> None: ...

class BodyState:
    position: _Pair
    angle: float
    velocity: _Pair
    angular_velocity: float
    center_of_mass: _Pair
    mass: float
    inertia: float
    awake: bool

class Found:
    id: int
    point: _Pair
    normal: _Pair
    distance: float

class Event:
    type: str
    a: int
    b: int
    point: _Pair
    normal: _Pair
    speed: float
    impulse: float

class Field:
    @staticmethod
    def wind(velocity: _XY, strength: float, region: Sequence[float] | None) -> Field: ...
    @staticmethod
    def attractor(position: _XY, strength: float, radius: float, /) -> Field: ...
    @staticmethod
    def vortex(position: _XY, strength: float, radius: float, inflow: float, speed: float, /) -> Field: ...
    @staticmethod
    def attraction(strength: float, /) -> Field: ...
    @staticmethod
    def force() -> Field: ...

class Shape:
    def __init__(self, collider: Collider, mesh: Mesh | None = None) -> None: ...

class World:
    def take_events(self) -> list[Event]: ...
    def report_touches(self, wanted: bool, /) -> None: ...
    def settings(self, slot: int, /) -> BodySettings: ...
    def state(self, slot: int, /) -> BodyState: ...
    def read(self, slots: NDArray[np.int32], lag: float, rows: NDArray[np.float64], /) -> None: ...
    def read_masses(self, slots: NDArray[np.int32], rows: NDArray[np.float64], /) -> None: ...
    def contacts(self, slot: int, /) -> list[tuple[int, list[_Pair]]]:
        """The other's id, with the point, the normal and the force."""
    def set_law(
        self,
        function: Callable[[NDArray[np.float64], float], NDArray[np.float64]] | None,
        slots: Sequence[int],
    ) -> None: ...
    def cast_ray(self, start: _XY, end: _XY, hits: int, /) -> Found | None: ...
    def cast_shape(self, shape: Shape, start: _XY, end: _XY, angle: float, hits: int, /) -> Found | None: ...
    def near(self, point: _XY, within: float, /) -> list[Found]: ...
    def in_box(self, low: _XY, high: _XY, /) -> list[int]: ...
