"""Trails and arrows, which show how a body moves and why."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._scene.body import Body, check_member
from jounce._scene.front import Handle, Setting, new_front
from jounce._scene.guide import check_color
from jounce._simulation.marks import FORCE_COLORS, ArrowEntity, Marks, TrailEntity
from jounce._simulation.simulation import Simulation

TRAIL_COLOR = "#8fb4ee"  # Seen on light and on dark backgrounds.
_MOST_STEPS = 10_000  # In a trail. Every frame holds a point for each.
_COLORS: dict[str, str | Mapping[str, str]] = {
    "velocity": "#22a94f",
    "acceleration": "#d946ef",
    "forces": FORCE_COLORS,
}
# In px: the usual arrow of gravity, of weight, and of the velocity after a fall from this height.
_LENGTH = 70
_USUAL_GRAVITY = 980  # In px/s². It stands in where there is none.


class _Duration(Setting[float]):
    def write(self, entity: TrailEntity, value: float) -> None:
        if value > (longest := _MOST_STEPS / entity.body.simulation.step_rate):
            raise ValueError(f"duration must be at most {longest:g} s at this step_rate, not {value:g}")
        super().write(entity, value)


class _Colors(Setting[Any]):
    def read(self, entity: ArrowEntity) -> str | dict[str, str]:
        return entity.color if isinstance(entity.color, str) else dict(entity.color)

    def write(self, entity: ArrowEntity, value: Any) -> None:
        if entity.quantity != "forces":
            super().write(entity, check_color("color", value))
            return
        colors = dict(FORCE_COLORS)
        for kind, color in (value if isinstance(value, Mapping) else dict.fromkeys(colors, value)).items():
            colors[checks.choice("each key of color", kind, FORCE_COLORS)] = check_color("color", color)
        super().write(entity, colors)


class Trail(Handle[TrailEntity]):
    """The path that a body's centre of mass has lately taken, from `Scene.add_trail`."""

    __slots__ = ()

    duration = _Duration(checks.positive)
    """The seconds that it reaches back."""
    color = Setting(check_color)
    """Any CSS colour."""
    width = Setting(checks.positive)
    """At the body. An opaque one tapers from there."""
    in_front = Setting(checks.flag)
    """Whether it is drawn over the bodies, where no scenery hides it."""

    def __init__(self) -> None:
        raise TypeError("Make a trail with Scene.add_trail.")


class Arrow(Handle[ArrowEntity]):
    """A body's velocity, its acceleration, or each force on it, from `Scene.add_arrow`."""

    __slots__ = ()

    scale = Setting(checks.positive)
    """Its length in px, for each unit of what it shows."""
    color = _Colors(lambda _, value: value)
    """Any CSS colour. For forces, a dict of the colour of each kind; those left out have their usual one."""
    width = Setting(checks.positive)
    """Of its shaft."""

    def __init__(self) -> None:
        raise TypeError("Make an arrow with Scene.add_arrow.")


def add_trail(
    simulation: Simulation, body: Body, duration: float, color: ColorLike, width: float, in_front: bool
) -> Trail:
    entity = TrailEntity(check_member("body", body, simulation), "path")
    trail = new_front(Trail, entity)
    trail.duration, trail.color, trail.width, trail.in_front = duration, color, width, in_front
    simulation[Marks].add(entity)
    return trail


def add_arrow(
    simulation: Simulation, body: Body, quantity: str, scale: float | None, color: object, width: float
) -> Arrow:
    entity = ArrowEntity(check_member("body", body, simulation), checks.choice("quantity", quantity, _COLORS))
    arrow = new_front(Arrow, entity)
    if scale is None:
        entity.scale = _usual_scale(simulation, body, quantity)
    else:
        arrow.scale = scale
    arrow.color, arrow.width = _COLORS[quantity] if color is None else color, width
    simulation[Marks].add(entity)
    return arrow


def _usual_scale(simulation: Simulation, body: Body, quantity: str) -> float:
    """Arrows of one quantity share a scale, so that they can be compared."""
    for other in simulation[Marks].members.values():
        if isinstance(other, ArrowEntity) and other.quantity == quantity:
            return other.scale
    per_acceleration = _LENGTH / (simulation.gravity.length or _USUAL_GRAVITY)
    if quantity == "velocity":
        return float((per_acceleration / 2) ** 0.5)
    return per_acceleration / (body.mass if quantity == "forces" else 1)
