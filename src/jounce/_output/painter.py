"""Drawing a still as pixels."""

from __future__ import annotations

import threading
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from jounce import _core
from jounce._art.picture import Bounds
from jounce._base.color import Color, is_light
from jounce._core import raster
from jounce._frames.layers import BodyLayer, DrawnLayer, LineLayer, LiquidLayer, ParticleLayer, by_depth
from jounce._frames.layers.bodies import STRAIN, Cast
from jounce._frames.layers.liquid import surfaces
from jounce._frames.staging import staged
from jounce._frames.still import Still
from jounce._geometry import affine
from jounce._output.sprites import Models
from jounce._output.stock import LiveStock, Stock
from jounce._output.textures import place

MAX_PIXELS = 1 << 27
BUDGET = 256 << 20  # Bytes of sprites that are kept between frames.
_CLEAR = Color(0, 0, 0, 0)


class Painter:
    """Hands layers to the core's compositor. `scale` is pixels of the image for each pixel of the scene.

    One that `is_live` draws with the detail that it has at hand, and makes more meanwhile.
    """

    def __init__(self, scale: float, threads: int | None = None, *, is_live: bool = False) -> None:
        self.scale = scale
        self.is_sharp = True  # The last still had all its detail.
        self._threads = threads or _core.available_cpus()
        self._sprites = (LiveStock if is_live else Stock)(BUDGET)
        self._compositor = raster.Compositor()
        self._models: dict[Cast, Models] = {}  # Of the last still.
        self._lock = threading.Lock()

    def render(self, still: Still) -> NDArray[np.uint8]:
        """A new (height, width, 4) array of red, green, blue and straight alpha."""
        width, height = (max(1, round(side * self.scale)) for side in still.size)
        if max(width, height) > raster.MAX_SIDE or width * height > MAX_PIXELS:
            raise ValueError(
                f"At scale {self.scale:g} the image would be {width} × {height} pixels. The limits are "
                f"{raster.MAX_SIDE} a side and {MAX_PIXELS:,} in all: use a smaller scale or scene."
            )
        pixels = np.empty((height, width, 4), np.uint8)
        self.draw_into(still, pixels)
        return pixels

    def draw_into(self, still: Still, pixels: NDArray[np.uint8], *, blue_first: bool = False) -> None:
        """Replace all of a (height, width, 4) array, whose rows may lie apart, from the still's top left."""
        zoom = self.scale * still.view.zoom
        x, y = still.size * (self.scale / 2) - still.view.center * zoom
        window = -x / zoom, -y / zoom, (pixels.shape[1] - x) / zoom, (pixels.shape[0] - y) / zoom
        drawing = raster.Layers()
        with self._lock:
            known, self._models = self._models, {}
            shown = staged(still)
            for run in by_depth(shown.flattened(still.view)).values():
                self._add_run(drawing, run, still, window, known)
            background = shown.background or _CLEAR
            self._compositor.draw(pixels, blue_first, (zoom, x, y), background, drawing, self._threads)
            self.is_sharp = self._sprites.finish_still()

    def _add_run(
        self,
        drawing: raster.Layers,
        layers: list[Any],
        still: Still,
        window: Bounds,
        known: dict[Cast, Models],
    ) -> None:
        """Consecutive layers of one kind."""
        first: DrawnLayer = layers[0]
        match first:
            case BodyLayer():
                for layer in layers:
                    self._models[layer.cast] = known.get(layer.cast) or Models.of(layer.cast.arts)
                    self._add_bodies(drawing, layer, still, window)
            case LineLayer():
                for line in (line for layer in layers for line in layer.lines):
                    drawing.add_line(line.points, line.width, line.color, line.dotted)
            case LiquidLayer():
                for surface in surfaces(layers):
                    drawing.add_liquid([layer.drops for layer in surface])
            case ParticleLayer():
                for layer in layers:
                    self._add_particles(drawing, layer, still, window)
            case _:
                assert_never(first)

    def _add_bodies(self, drawing: raster.Layers, layer: BodyLayer, still: Still, window: Bounds) -> None:
        if not len(layer.states):
            return
        models, poses, guises = self._models[layer.cast], layer.poses, layer.guises
        are_bent = None
        if layer.bends is not None:  # What lies beyond a mesh can swing further than its nodes.
            are_bent = np.diff(starts := layer.cast.bend_starts) > 0
            models = models._replace(
                radii=models.radii + are_bent * 2 * (models.radii + abs(layer.bends).max())
            )
        if guises is not None:  # A strain moves a point by less than twice its size times the point's arm.
            window = affine.grow(
                window, (2 * np.hypot(*guises[:, STRAIN].T) * models.radii * poses[:, 3]).max()
            )
        zoom = still.view.zoom
        looks, indices, rows = place(self._sprites, models, poses, window, self.scale, zoom, are_bent)
        tints = np.full((len(rows), 4), 255, np.uint8)
        tints[:, 3] = layer.states["opacity"][rows].clip(0, 1) * 255 + 0.5
        guises = None if guises is None else guises[rows, : STRAIN.stop]
        drawing.add_sprites(looks, indices, poses[rows], tints, False, guises)
        if layer.bends is not None:
            from jounce._output.drapes import fitted  # Only soft bodies need it.

            shown = [(layer.cast.meshes[row], layer.cast.arts[row]) for row in rows.tolist()]
            drapes = [mesh and fitted(mesh, art).native for mesh, art in shown]
            drawing.bend_sprites(drapes, starts[rows], layer.bends)

    def _add_particles(
        self, drawing: raster.Layers, layer: ParticleLayer, still: Still, window: Bounds
    ) -> None:
        additive = layer.additive and not is_light(still.background)
        if layer.art is None:
            drawing.add_particles(
                layer.positions, layer.tails, layer.sizes, layer.colors, layer.additive, additive
            )
            return
        poses = np.empty((len(layer.sizes), 4))
        poses[:, :2] = layer.positions
        poses[:, 2] = 0 if layer.angles is None else layer.angles
        poses[:, 3] = layer.sizes / max(layer.art.size)
        arts, first, radius, characters = Models.of([layer.art])
        count = len(poses)
        models = Models(arts, first.repeat(count), radius.repeat(count), characters.repeat(count))
        looks, indices, rows = place(self._sprites, models, poses, window, self.scale, still.view.zoom)
        drawing.add_sprites(looks, indices, poses[rows], layer.colors[rows], additive)
