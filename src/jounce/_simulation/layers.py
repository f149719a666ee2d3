"""Collision layers, which the core knows as bits."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

Hits: TypeAlias = tuple[str | None, ...] | None  # None is all, and None among them is what is in no layer.

_BITS = 64
_ALL = (1 << _BITS) - 1


class Layers:
    def __init__(self) -> None:
        self._names: list[str | None] = [None]

    def mask_of(self, names: Iterable[str | None] | None) -> int:
        """A new name gets a bit."""
        if names is None:
            return _ALL
        wanted = set(names)
        if new := sorted(name for name in wanted if name is not None and name not in self._names):
            if len(self._names) + len(new) >= _BITS:
                raise ValueError(
                    f"A scene can have at most {_BITS - 2} layers, and {new[-1]!r} would be more"
                )
            self._names.extend(new)
        return self.mask_among(tuple(wanted))

    def mask_among(self, hits: Hits) -> int:
        """Of those that are in use."""
        return _ALL if hits is None else sum(1 << bit for bit, name in enumerate(self._names) if name in hits)

    def names_in(self, mask: int) -> Hits:
        return (
            None if mask == _ALL else tuple(name for bit, name in enumerate(self._names) if mask >> bit & 1)
        )
