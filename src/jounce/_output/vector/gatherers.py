"""Following each kind of layer through a clip, and turning what it did into items with keyframes."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, Protocol, assert_never

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._base.color import Color, is_light
from jounce._frames.layers import BodyLayer, DrawnLayer, LineLayer, LiquidLayer, ParticleLayer
from jounce._frames.layers.bodies import STRAIN, Cast
from jounce._geometry.mesh import Mesh
from jounce._output.vector.bending.bender import Bender, Wobble
from jounce._output.vector.clip import Actor, Cord, Figure, Item, Mark
from jounce._output.vector.fitter import Fitter
from jounce._output.vector.keyframes import Samples
from jounce._output.vector.shores import Allowance, Shores
from jounce._output.vector.stack import Stack, Track
from jounce._output.vector.swarm import Kind, Lottery, Swarm

_APPEARANCE = 5  # Numbers.
_MOST_BOOST = 1.8  # Of a glow's width, when others of its kind are left out.
_LEAST_STREAK = 1.5  # In widths. One that is never longer is a dot.
_WIDE_GLOW, _FEW_GLOWS = 16, 50  # In pixels, and of one kind. Only such glows are worth many rings.
_Role = tuple[int, Artwork, str | None, Mesh | None]  # An id first, and a name third.


class Gatherer(Protocol):
    """Follows the layers at one depth."""

    def add(self, layers: list[Any], frame: int) -> None:
        """Called for every frame from its first on, even with no layers."""

    def items(self, fitter: Fitter) -> Iterator[Item]:
        """From back to front."""


def gatherer_for(layer: DrawnLayer, lottery: Lottery, allowance: Allowance, bender: Bender) -> Gatherer:
    match layer:
        case BodyLayer():
            return _Bodies(bender)
        case LineLayer():
            return _Lines()
        case LiquidLayer():
            return Shores(allowance)
        case ParticleLayer():
            return _Particles(lottery)
        case _:
            assert_never(layer)


class _Bodies:
    def __init__(self, bender: Bender) -> None:
        self._bender = bender
        self._stack: Stack[_Role] = Stack()
        self._bends: dict[Track[_Role], list[NDArray[np.float32]]] = {}  # In each frame of a soft body.
        self._casts: list[Cast] = []
        self._run: list[
            Samples
        ] = []  # The appearances since a cast last changed, with the guises if there are any.

    def add(self, layers: list[BodyLayer], frame: int) -> None:
        bodies, casts = BodyLayer.joined(layers), [layer.cast for layer in layers]
        if casts != self._casts:
            self._end_run()
            self._casts, cast = casts, bodies.cast
            self._stack.show(
                list(zip(cast.ids.tolist(), cast.arts, cast.names, cast.all_meshes, strict=True)), frame
            )
        if bodies.bends is not None:
            for track, bends in zip(
                self._stack.showing, np.split(bodies.bends, bodies.cast.bend_starts[1:-1]), strict=True
            ):
                if len(bends):
                    self._bends.setdefault(track, []).append(bends)
        guises = () if bodies.guises is None else (bodies.guises[:, : STRAIN.stop],)
        rows = np.hstack([bodies.appearances, *guises])
        if self._run and rows.shape != self._run[0].shape:
            self._end_run()
        self._run.append(rows)

    def items(self, fitter: Fitter) -> Iterator[Actor]:
        self._end_run()
        for track in self._stack.tracks:
            _, art, name, mesh = track.key
            rows = np.zeros((sum(map(len, track.parts)), _APPEARANCE + STRAIN.stop))
            for part, end in zip(track.parts, itertools.accumulate(map(len, track.parts)), strict=True):
                rows[end - len(part) : end, : part.shape[1]] = part
            figure, (appearances, guises) = Figure(art.model), np.hsplit(rows, [_APPEARANCE])
            if mesh and fitter.span(track.start, len(rows)):
                wobble = Wobble(mesh, np.array(self._bends[track]))
                actor = self._bender.body(fitter, figure, track.start, appearances, guises, wobble)
            else:
                actor = fitter.body(figure, track.start, appearances, guises)
            yield actor._replace(name=name)

    def _end_run(self) -> None:
        states = np.array(self._run)
        for column, track in enumerate(self._stack.showing):
            track.parts.append(states[:, column])
        self._run = []


class _Lines:
    def __init__(self) -> None:
        self._stack: Stack[tuple[int, Color, float, bool, int]] = Stack()

    def add(self, layers: list[LineLayer], frame: int) -> None:
        lines = [line for layer in layers for line in layer.lines if len(line.points)]
        self._stack.show([(x.id, x.color, x.width, x.dotted, len(x.points)) for x in lines], frame)
        for track, line in zip(self._stack.showing, lines, strict=True):
            track.parts.append(line.points.reshape(1, -1))

    def items(self, fitter: Fitter) -> Iterator[Actor | Cord]:
        for track in self._stack.tracks:
            _, color, width, dotted, count = track.key
            points = np.concatenate(track.parts)
            if dotted or count == 1:
                rest = np.tile([0, width, width, color.opacity, *color[:3]], (len(points), 1))
                for dot in np.split(points, count, axis=1):
                    yield fitter.actor(Mark(), track.start, np.hstack([dot, rest]))
            else:
                yield fitter.cord(color, width, track.start, points)


class _Particles(Swarm):
    def items(self, fitter: Fitter) -> Iterator[Actor]:
        for kind, start, rows in self.lives():
            look: Figure | Mark
            if kind.art is None:
                look = self._mark(kind, rows, 1 / fitter.zoom)
            else:
                # Each tint is a copy of the art, so there are 16 levels a channel, and one tint for life.
                tint = Color(*(17 * round(channel / 17) for channel in rows[len(rows) // 2, 6:]))
                look = Figure(kind.art, None if min(tint) == 255 else tint)
            additive = kind.glows and not is_light(fitter.backgrounds[start])
            yield fitter.actor(look, start, rows)._replace(additive=additive)

    def _mark(self, kind: Kind, rows: Samples, pixel: float) -> Mark:
        """Also makes the rows those of that mark, whose streak has its head at the origin."""
        lengths, widths = rows[:, 3], rows[:, 4]
        if kind.glows:
            # Pixels spread a small glow a little, and those that are kept give the light of the others.
            boost = min(self.lottery.share(kind.id) ** -0.5, _MOST_BOOST)
            rows[:, 3:5] += ((widths + np.minimum(widths, pixel) / 2) * boost - widths)[:, None]
        if kind.look == "streak" and (lengths > _LEAST_STREAK * widths).any():
            angles = np.radians(rows[:, 2])
            rows[:, :2] += np.column_stack([np.cos(angles), np.sin(angles)]) * widths[:, None] / 2
            return Mark(True, kind.glows)
        rows[:, 2], rows[:, 3] = 0, widths
        is_wide = widths.max() > _WIDE_GLOW * pixel and self.lottery.count(kind.id) <= _FEW_GLOWS
        return Mark(False, kind.glows, kind.glows and bool(is_wide))
