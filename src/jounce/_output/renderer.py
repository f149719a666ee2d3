"""Drawing a frame as pixels."""

from __future__ import annotations

import threading

import numpy as np
from numpy.typing import NDArray

from jounce import _core
from jounce._art.picture import Bounds
from jounce._base import checks
from jounce._base.color import Color, is_light
from jounce._core import raster
from jounce._frames.frame import Cast, Frame, ParticleBatch
from jounce._output.sprites import Models, SpriteCache

MAX_PIXELS = 1 << 27
_CLEAR = Color(0, 0, 0, 0)


class Renderer:
    """Draws frames as arrays of pixels. It keeps the artwork that it has drawn, so use one for many frames.

    Args:
        scale: Pixels of the image for each pixel of the scene.
        threads: How many to draw on; by default, one for each CPU. The pixels do not depend on it.
    """

    def __init__(self, *, scale: float = 1, threads: int | None = None) -> None:
        self._scale = checks.positive("scale", scale)
        self._threads = (
            _core.available_cpus()
            if threads is None
            else checks.integer("threads", threads, low=1, high=1024)
        )
        self._sprites = SpriteCache()
        self._compositor = raster.Compositor()
        self._cast: Cast | None = None
        self._models = Models.of(())
        self._lock = threading.Lock()

    @property
    def scale(self) -> float:
        """Pixels of the image for each pixel of the scene."""
        return self._scale

    def render(self, frame: Frame) -> NDArray[np.uint8]:
        """The frame as a new (height, width, 4) array of red, green, blue and straight alpha."""
        width, height = self._pixel_size(checks.instance("frame", frame, Frame))
        pixels = np.empty((height, width, 4), np.uint8)
        self._draw_into(frame, pixels)
        return pixels

    def _pixel_size(self, frame: Frame) -> tuple[int, int]:
        width, height = (max(1, round(side * self._scale)) for side in frame.size)
        if max(width, height) > raster.MAX_SIDE or width * height > MAX_PIXELS:
            raise ValueError(
                f"At scale {self._scale:g} the image would be {width} × {height} pixels. The limits are "
                f"{raster.MAX_SIDE} a side and {MAX_PIXELS:,} in all: use a smaller scale or scene."
            )
        return width, height

    def _draw_into(self, frame: Frame, pixels: NDArray[np.uint8], *, blue_first: bool = False) -> None:
        """Replace all of a (height, width, 4) array, whose rows may lie apart, from the frame's top left."""
        zoom = self._scale * frame._view.zoom
        x, y = frame.size * (self._scale / 2) - frame._view.center * zoom
        window = -x / zoom, -y / zoom, (pixels.shape[1] - x) / zoom, (pixels.shape[0] - y) / zoom
        layers = raster.Layers()
        with self._lock:
            _add_lines(layers, frame, front=False)
            self._add_bodies(layers, frame, window)
            for batch in frame._particles:
                self._add_particles(layers, frame, window, batch)
            _add_lines(layers, frame, front=True)
            background = frame._background or _CLEAR
            self._compositor.draw(pixels, blue_first, (zoom, x, y), background, layers, self._threads)
            self._sprites.trim()

    def _add_bodies(self, layers: raster.Layers, frame: Frame, window: Bounds) -> None:
        if not len(frame._state):
            return
        if frame._cast is not self._cast:
            self._cast, self._models = frame._cast, Models.of(frame._cast.arts)
        poses = frame._state[:, :4]
        textures, indices, rows = self._sprites.place(
            self._models, poses, window, self._scale, frame._view.zoom
        )
        tints = np.full((len(rows), 4), 255, np.uint8)
        tints[:, 3] = frame._state[rows, 4].clip(0, 1) * 255 + 0.5
        layers.add_sprites(textures, indices, poses[rows], tints, False)

    def _add_particles(
        self, layers: raster.Layers, frame: Frame, window: Bounds, batch: ParticleBatch
    ) -> None:
        additive = batch.additive and not is_light(frame._background)
        if batch.art is None:
            layers.add_particles(
                batch.positions, batch.tails, batch.sizes, batch.colors, batch.additive, additive
            )
            return
        poses = np.empty((len(batch.sizes), 4))
        poses[:, :2] = batch.positions
        poses[:, 2] = 0 if batch.angles is None else batch.angles
        poses[:, 3] = batch.sizes / max(batch.art.size)
        arts, first, radius = Models.of([batch.art])
        models = Models(arts, first.repeat(len(poses)), radius.repeat(len(poses)))
        textures, indices, rows = self._sprites.place(models, poses, window, self._scale, frame._view.zoom)
        layers.add_sprites(textures, indices, poses[rows], batch.colors[rows], additive)


def _add_lines(layers: raster.Layers, frame: Frame, *, front: bool) -> None:
    for line in frame._lines:
        if line.front == front:
            layers.add_line(line.points, line.width, line.color, line.dotted)
