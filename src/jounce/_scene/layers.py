"""Reading the names of collision layers."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import Any, TypeAlias

from jounce._base import checks
from jounce._simulation.layers import Hits

HitsLike: TypeAlias = str | Iterable[str | None] | None


def check_layer(name: str, value: Any) -> str | None:
    return None if value is None else checks.instance(name, value, str)


def check_hits(name: str, value: Any) -> Hits:
    if value is None:
        return None
    if not isinstance(value, Iterable):
        raise TypeError(
            f"{name} must be the name of a layer, a list of them or None, not {reprlib.repr(value)}"
        )
    names = {value} if isinstance(value, str) else {check_layer(f"each of {name}", each) for each in value}
    return tuple(sorted(names, key=lambda each: (each is not None, each)))
