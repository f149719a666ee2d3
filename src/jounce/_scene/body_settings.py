"""How the attributes of a body are checked, and where they are kept."""

from __future__ import annotations

import re
import reprlib
from functools import partial
from typing import Any, TypeVar

from jounce._base import checks
from jounce._core import physics
from jounce._scene.front import Setting
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity

T = TypeVar("T")

check_friction = partial(checks.number, low=0, high=1000)
check_mass = partial(checks.number, low=1e-9, high=1e18)
# Angles are never wrapped, so a wheel's soon passes the limit on other numbers.
check_angle = partial(checks.number, low=-1e13, high=1e13)


def check_kind(name: str, value: Any) -> physics.Kind:
    return physics.Kind[checks.choice(name, value, physics.Kind.__members__)]


def check_group(name: str, value: Any) -> int | str | None:
    if value is None or isinstance(value, str):
        return value
    try:
        return checks.integer(name, value, low=-(2**63), high=2**63)
    except TypeError:
        raise TypeError(f"{name} must be a word, a whole number or None, not {reprlib.repr(value)}") from None


def check_link(name: str, value: Any) -> str | None:
    if value is None:
        return None
    # Browsers skip spaces and control characters when they look for the scheme.
    link = checks.instance(name, value, str).strip()
    scheme = re.match(r"([^/?#]*):", link)
    if (
        not link
        or not link.isprintable()
        or (scheme and scheme[1].lower() not in ("http", "https", "mailto"))
    ):
        raise ValueError(
            f"{name} must be an http, https, mailto or relative address, not {reprlib.repr(value)}"
        )
    return link


def not_soft(name: str) -> str:
    return f"A soft body cannot have its {name} set. Give it a softness of 0, or leave {name} alone."


class CoreSetting(Setting[T]):
    """An attribute of a body that is kept in the core."""

    def read(self, entity: BodyEntity) -> T:
        return super().read(entity.settings)

    def write(self, entity: BodyEntity, value: T) -> None:
        if self.name == "one_way" and value is not None and entity.is_soft:
            raise ValueError(not_soft(self.name))
        entity.simulation[Bodies].configure(entity, self.name, value)


class Softness(CoreSetting[float]):
    def write(self, entity: BodyEntity, value: float) -> None:
        if value and entity.settings.one_way is not None:
            raise ValueError(not_soft("one_way"))
        if value and entity.balance:
            raise ValueError(not_soft("center_of_mass or inertia"))
        entity.simulation[Bodies].soften(entity, value)


class LookSetting(Setting[T]):
    """An attribute of a body that is part of its look."""

    def write(self, entity: BodyEntity, value: T) -> None:
        entity.simulation[Bodies].restyle(entity, self.name, value)
