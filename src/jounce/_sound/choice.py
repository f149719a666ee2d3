"""What a body sounds like."""

from __future__ import annotations

from typing import Any, NamedTuple

from jounce._base import checks


class Sound(NamedTuple):
    given: str


def read_sound(name: str, value: Any) -> Sound | None:
    return None if value is None else Sound(checks.instance(name, value, str))
