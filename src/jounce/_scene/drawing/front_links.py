"""Ropes, rods and springs that are drawn over the bodies, so that a drawing's scenery does not hide them."""

from __future__ import annotations

from jounce._frames.frame import Line
from jounce._scene import links
from jounce._scene.frames import Poses


class _InFront(links.Link):
    __slots__ = ()

    def _line(self, poses: Poses) -> Line | None:
        line = super()._line(poses)
        return line and line._replace(front=True)


class Rod(_InFront, links.Rod):
    __slots__ = ()


class Rope(_InFront, links.Rope):
    __slots__ = ()


class Spring(_InFront, links.Spring):
    __slots__ = ()
