"""What the public classes share. Each checks arguments, takes the lock and delegates inwards."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, cast, overload

from jounce._simulation.system import Entity

T = TypeVar("T")
Inside = TypeVar("Inside", covariant=True)
E = TypeVar("E", bound=Entity, covariant=True)


class Front(Generic[Inside]):
    __slots__ = ("__weakref__", "_inside")

    def __init__(self, inside: Inside) -> None:
        self._inside = inside

    def __getstate__(self) -> dict[str, Any]:
        """One dictionary, as a subclass expects, rather than the pair that slots would give."""
        attributes, slots = cast(Any, super().__getstate__())
        return {**(attributes or {}), **slots}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)


F = TypeVar("F", bound=Front[Any])


def inside_of(front: Front[Inside]) -> Inside:
    return front._inside  # noqa: SLF001


def new_front(kind: type[F], inside: Any) -> F:
    """For the classes that users cannot make."""
    front = kind.__new__(kind)
    Front.__init__(front, inside)
    if isinstance(inside, Entity):
        inside.front = front
    return front


class Handle(Front[E]):
    __slots__ = ()

    def __init__(self, entity: E) -> None:
        super().__init__(entity)
        entity.front = self

    @property
    def removed(self) -> bool:
        """Whether it has left its scene."""
        return self._inside.removed

    def remove(self) -> None:
        """Take it out of its scene, with all that is attached to it. Doing so twice is harmless."""
        with self._inside.lock:
            self._inside.remove()

    def __copy__(self) -> Self:
        """One that is in no scene yet gives another, which can be changed and added by itself."""
        twin = type(self).__new__(type(self))
        twin.__setstate__(self.__getstate__())
        if self._inside.system is None:
            Handle.__init__(twin, copy.copy(self._inside))
        return twin

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{', removed' if self.removed else ''}>"


class Setting(Generic[T]):
    """An attribute that is checked when it is set, and takes effect at once. `name` is the entity's."""

    def __init__(self, check: Callable[[str, Any], T], name: str = "") -> None:
        self.check, self.name = check, name

    def __set_name__(self, owner: type, name: str) -> None:
        self._public_name, self.name = name, self.name or name

    @overload
    def __get__(self, front: None, owner: type) -> Self: ...
    @overload
    def __get__(self, front: Front[Entity], owner: type) -> T: ...
    def __get__(self, front: Front[Entity] | None, owner: type) -> Self | T:
        if front is None:
            return self
        entity = inside_of(front)
        with entity.lock:
            entity.require()
            return self.read(entity)

    def __set__(self, front: Front[Entity], value: Any) -> None:
        entity = inside_of(front)
        with entity.lock:
            entity.require()
            self.write(entity, self.check(self._public_name, value))

    def read(self, entity: Any) -> T:
        value: T = getattr(entity, self.name)
        return value

    def write(self, entity: Any, value: T) -> None:
        entity.change(self.name, value)


def optional(check: Callable[[str, Any], T]) -> Callable[[str, Any], T | None]:
    return lambda name, value: None if value is None else check(name, value)
