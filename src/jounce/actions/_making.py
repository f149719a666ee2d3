"""What all actions are made with."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVarTuple, cast

from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core.deeds import Deed
from jounce._scene.action import Action
from jounce._scene.front import Front, inside_of, new_front
from jounce._simulation.actions import Act, Call

Arguments = TypeVarTuple("Arguments")


def action(
    deeds: Callable[[*Arguments, Call], list[Deed]],
    *arguments: *Arguments,
    restarts: bool = False,
    needs_text: bool = False,
    needs_body: bool = False,
) -> Action:
    """It is named after the function that gives its deeds. A body that it needs is its first argument."""
    bound: Callable[[Call], list[Deed]] = partial(cast(Any, deeds), *arguments)
    deeds_for = partial(_deeds_for, deeds, cast(Any, arguments)[1:]) if needs_body else None
    return new_front(Action, Act(deeds.__name__.lstrip("_"), bound, restarts, needs_text, deeds_for))


def _deeds_for(
    deeds: Callable[..., list[Deed]], others: tuple[object, ...], bodies: list[Any], call: Call
) -> list[Deed]:
    return deeds(bodies, *others, call)


def read_position(position: Pair | None) -> Vec2 | None:
    return None if position is None else checks.pair("position", position)


def read_flight(flight: float) -> float:
    return checks.number("flight", flight, low=1e-3, high=1e3)


def id_of(handle: Front[Any], call: Call) -> int:
    entity = inside_of(handle)
    if entity.system is None or entity.simulation is not call.simulation:
        raise ValueError(f"The action names {handle!r}, which is not in this scene")
    if call.named is not None:
        call.named.add(entity.id)
    return int(entity.id)
