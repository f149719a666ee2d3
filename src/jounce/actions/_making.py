"""What all actions are made with."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core.deeds import Deed
from jounce._scene.action import Action
from jounce._scene.front import Front, inside_of, new_front
from jounce._simulation.actions import Act, Call

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def action(
    deeds: Callable[[*Arguments, Call], list[Deed]], *arguments: *Arguments, restarts: bool = False
) -> Action:
    """It is named after the function that gives its deeds."""
    bound: Callable[[Call], list[Deed]] = partial(cast(Any, deeds), *arguments)
    return new_front(Action, Act(deeds.__name__.lstrip("_"), bound, restarts))


def read_position(position: Pair | None) -> Vec2 | None:
    return None if position is None else checks.pair("position", position)


def read_several(name: str, value: Any, *kinds: type[T]) -> list[T]:
    """One, or a list that is not empty."""
    several = list(value) if isinstance(value, Iterable) and not isinstance(value, kinds) else [value]
    if not several:
        raise ValueError(f"{name} must not be empty")
    for each in several:
        if not isinstance(each, kinds):
            names = " or ".join(kind.__name__ for kind in kinds)
            raise TypeError(f"{name} must be of type {names}, or a list of those, not {reprlib.repr(each)}")
    return several


def id_of(handle: Front[Any], call: Call) -> int:
    entity = inside_of(handle)
    if entity.system is None or entity.simulation is not call.simulation:
        raise ValueError(f"The action names {handle!r}, which is not in this scene")
    return int(entity.id)
