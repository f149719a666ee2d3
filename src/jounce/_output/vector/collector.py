"""Gathering frames into a clip."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from jounce._art.artwork import Artwork
from jounce._base.color import Color, is_light
from jounce._base.notice import notice
from jounce._frames.layers import ParticleLayer, by_depth
from jounce._frames.layers.bodies import Cast
from jounce._frames.still import Still
from jounce._output.formats import Settings
from jounce._output.sprites import Models
from jounce._output.vector.clip import Actor, Clip, Cord, Figure, Mark, Motion
from jounce._output.vector.keyframes import Samples, fit_curves, fit_lines
from jounce._output.vector.stack import Stack
from jounce._output.vector.swarm import MAX_PARTICLES, Swarm

# How far each thing may move a point in the file, in pixels. With √2 for x and y, they add up to 0.25.
_SHIFT, _TURN, _GROW, _PAN, _ZOOM = 0.09, 0.06, 0.025, 0.018, 0.01
_BEND = 0.15  # For each coordinate of a cord, in place of the first three.
_OPACITY, _COLOR = 0.01, 3  # From 0 to 1, and from 0 to 255.


class VectorSink(ABC):
    """Keyframes depend on the whole motion, so the file is written at the end."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._settings = path, settings
        self._bodies: Stack[tuple[int, Artwork, str | None]] = Stack()
        # Those behind the bodies and those in front; by id, colour, width, dottedness and points.
        self._lines: list[Stack[tuple[int, Color, float, bool, int]]] = [Stack(), Stack()]
        self._swarm = Swarm()
        self._cast: Cast | None = None
        self._run: list[Samples] = []  # The poses since the cast last changed.
        self._backgrounds: list[Color | None] = []
        self._views: list[tuple[float, float, float]] = []

    @abstractmethod
    def _text(self, clip: Clip) -> str: ...

    def add(self, still: Still, shut: Still | None = None) -> None:
        index = len(self._views)
        if still.bodies.cast is not self._cast:
            self._end_run()
            cast = self._cast = still.bodies.cast
            self._bodies.show(list(zip(cast.ids.tolist(), cast.arts, cast.names, strict=True)), index)
        self._run.append(still.bodies.appearances.copy())
        self._size = still.size * self._settings.scale
        for front, stack in enumerate(self._lines):
            lines = [
                line
                for line in (x for y in by_depth(still.layers).get(3 * front, ()) for x in y.lines)
                if len(line.points)
            ]
            stack.show([(x.id, x.color, x.width, x.dotted, len(x.points)) for x in lines], index)
            for track, line in zip(stack.showing, lines, strict=True):
                track.parts.append(line.points.reshape(1, -1))
        for batch in (x for x in still.layers if isinstance(x, ParticleLayer)):
            self._swarm.add(batch, index)
        self._backgrounds.append(still.background)
        zoom = still.view.zoom * self._settings.scale
        self._views.append((*(self._size / 2 - still.view.center * zoom), zoom))

    def finish(self, end: Still | None) -> None:
        self._length, size = len(self._views), self._size
        if end is not None:
            self.add(end)
        self._end_run()
        if self._swarm.overflows:
            notice(
                f"A vector file holds at most {MAX_PARTICLES:,} particles, so it shows a fair sample of "
                "the scene's. Use fewer, or a format of pixels."
            )
        x, y, zoom = np.array(self._views).T
        self._zoom = zoom.max()
        farthest = ((np.hypot(x, y) + size.length) / zoom).max()
        camera = Motion(
            fit_curves(x, 0, _PAN),
            fit_curves(y, 0, _PAN),
            fit_curves(np.zeros(1), 0, 1),
            fit_curves(zoom, 0, _ZOOM / farthest),
        )
        items = [*self._cords(0), *self._figures(), *self._particles(), *self._cords(1)]
        clip = Clip(
            size,
            self._settings.fps,
            self._length,
            list(self._grounds()),
            camera,
            [item for item in items if item.frames],
        )
        self._path.write_text(self._text(clip), "utf-8", errors="replace")

    def close(self) -> None:
        self._run = []

    def _end_run(self) -> None:
        states = np.array(self._run)
        for column, track in enumerate(self._bodies.showing):
            track.parts.append(states[:, column])
        self._run = []

    def _span(self, start: int, count: int) -> range:
        return range(start, min(start + count, self._length))

    def _grounds(self) -> Iterator[tuple[range, Color]]:
        start = 0
        for color, run in itertools.groupby(self._backgrounds[: self._length]):
            frames = self._span(start, len(list(run)))
            start = frames.stop
            if color and color.alpha:
                yield frames, color

    def _figures(self) -> Iterator[Actor]:
        for track in self._bodies.tracks:
            _, art, name = track.key
            rows = np.concatenate(track.parts)[:, [0, 1, 2, 3, 3, 4]]
            yield self._actor(Figure(Models.of([art]).arts[0]), track.start, rows)._replace(name=name)

    def _particles(self) -> Iterator[Actor]:
        for kind, start, rows in self._swarm.lives():
            look: Figure | Mark = Mark(kind.look == "streak", kind.glows)
            if kind.art is not None:
                # Each tint is a copy of the art, so there are 16 levels a channel, and one tint for life.
                tint = Color(*(17 * round(channel / 17) for channel in rows[len(rows) // 2, 6:]))
                look = Figure(kind.art, None if min(tint) == 255 else tint)
            additive = kind.glows and not is_light(self._backgrounds[start])
            yield self._actor(look, start, rows)._replace(additive=additive)

    def _cords(self, front: int) -> Iterator[Actor | Cord]:
        for track in self._lines[front].tracks:
            _, color, width, dotted, count = track.key
            points = np.concatenate(track.parts)
            if dotted or count == 1:
                rest = np.tile([0, width, width, color.opacity, *color[:3]], (len(points), 1))
                for dot in np.split(points, count, axis=1):
                    yield self._actor(Mark(), track.start, np.hstack([dot, rest]))
            else:
                keys = fit_lines(points, track.start, _BEND / self._zoom)
                yield Cord(self._span(track.start, len(points)), color, width, keys)

    def _actor(self, look: Figure | Mark, start: int, rows: Samples) -> Actor:
        """A row is x, y, angle, the scale of both axes and opacity; then a mark's colour."""
        radius, pixel = 1.0, 1 / self._zoom
        if isinstance(look, Figure):
            radius = float(Models.of([look.art]).radii[0])
        scales = rows[:, 3:5]
        motion = Motion(
            fit_curves(rows[:, 0], start, _SHIFT * pixel),
            fit_curves(rows[:, 1], start, _SHIFT * pixel),
            fit_curves(rows[:, 2], start, np.degrees(_TURN * pixel / (radius * max(scales.max(), 1e-9)))),
            fit_curves(scales[:, 0], start, _GROW * pixel / radius)
            if np.array_equal(*scales.T)
            else fit_lines(scales, start, _BEND * pixel),
        )
        color = fit_lines(rows[:, 6:], start, _COLOR) if isinstance(look, Mark) else None
        return Actor(
            self._span(start, len(rows)), look, motion, fit_curves(rows[:, 5], start, _OPACITY), color
        )
