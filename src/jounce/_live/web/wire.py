"""Frames as messages for the player.

A message is a 32-bit length, a JSON header of that length, and then blocks, each on a multiple of 4 bytes.
The header names a block as [offset, bytes]. All numbers are little-endian. Artwork goes as PNG, never as
SVG, and only until the page has it; which body wears which sprite goes only when that changes.
"""

from __future__ import annotations

import io
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._art.artwork import Artwork
from jounce._art.rasterize import rasterize
from jounce._base.color import is_light
from jounce._frames.layers import LineLayer, ParticleLayer, by_depth
from jounce._frames.layers.bodies import Cast
from jounce._frames.still import Still
from jounce._geometry import affine
from jounce._live.playback import Captions
from jounce._output.sprites import Models

_OVERSAMPLING = 1.4  # The fewest texels for each pixel. Levels of detail double, so the most is 2.8.
_LEVELS = 64  # Half are enlargements and half reductions.
_LONGEST_SIDE = 4096  # In texels: what every phone can hold.
_SPARE_TEXELS = 16_000_000  # Of sprites that no frame uses, which the page keeps in case they come back.
_OVERHEAD = 10_000  # What a sprite is charged, in texels, for keeping its art alive.


class Encoder:
    """Remembers what one page has been sent. Every message must reach it, in order."""

    def __init__(self, settings: dict[str, object]) -> None:
        self.frames = 0
        self._settings = settings
        self._sprites: dict[tuple[Artwork, float], tuple[int, int]] = {}  # Each one's id and cost.
        self._sprite_count = 0
        self._cast: Cast | None = None
        self._models = Models.of(())
        self._keys: NDArray[np.intp] | None = None
        self._worn: set[int] = set()
        self._blocks = bytearray()
        self._new: list[dict[str, Any]] = []

    def encode(self, frame: Still, captions: Captions, clock: float, width: float) -> bytes:
        """`clock` is in seconds, and `width` is the picture's on the page, in device pixels."""
        zoom = width / frame.size.x * frame.view.zoom
        self._blocks = bytearray()
        header: dict[str, Any] = {
            "number": self.frames + 1,
            "clock": clock * 1000,
            "captions": captions._asdict(),
            "size": frame.size,
            "background": frame.background and frame.background.css,
            "view": (*frame.view.center, frame.view.zoom),
            "bodies": self._block(frame.bodies.appearances, "<f4"),
            "lines": [
                {
                    **line._asdict(),
                    "front": depth > 0,
                    "color": line.color.css,
                    "points": self._block(line.points, "<f4"),
                }
                for depth, run in by_depth(frame.layers).items()
                for layer in run
                if isinstance(layer, LineLayer)
                for line in layer.lines
            ],
            "particles": [
                self._batch(batch, frame, zoom)
                for batch in frame.layers
                if isinstance(batch, ParticleLayer) and len(batch.sizes)
            ],
            "cast": self._recast(frame, zoom),
            "settings": None if self.frames else self._settings,
        }
        header["forget"] = self._forget({batch["sprite"] for batch in header["particles"]})
        header["sprites"] = [{**sprite, "png": self._block(sprite["png"], "u1")} for sprite in self._new]
        text = json.dumps(header, separators=(",", ":"), default=np.generic.item).encode()
        text += b" " * (-len(text) % 4)
        self.frames, self._new = self.frames + 1, []
        return b"".join([struct.pack("<I", len(text)), text, self._blocks])

    def _block(self, array: NDArray[Any] | None, kind: str) -> tuple[int, int] | None:
        if array is None:
            return None
        start, data = len(self._blocks), np.ascontiguousarray(array, kind).tobytes()
        self._blocks += data
        self._blocks += bytes(-len(data) % 4)
        return start, len(data)

    def _recast(self, frame: Still, zoom: float) -> dict[str, Any] | None:
        if frame.bodies.cast is not self._cast:
            self._cast, self._models, self._keys = frame.bodies.cast, Models.of(frame.bodies.cast.arts), None
        keys = self._models.indices * _LEVELS + _level(frame.bodies.states["scale"] * zoom)
        if self._keys is not None and np.array_equal(keys, self._keys):
            return None
        distinct, places = np.unique(keys, return_inverse=True)
        ids = [self._sprite(self._models.arts[key // _LEVELS], key % _LEVELS) for key in distinct.tolist()]
        self._keys, self._worn = keys, set(ids)
        return {
            "sprites": self._block(np.array(ids)[places], "<u4"),
            "ids": self._block(frame.bodies.cast.ids, "<i4"),
        }

    def _batch(self, batch: ParticleLayer, frame: Still, zoom: float) -> dict[str, Any]:
        sprite, unit = None, 1.0
        if batch.art is not None:
            unit = max(batch.art.size)
            sprite = self._sprite(batch.art, int(_level(batch.sizes.max() / unit * zoom)))
        return {
            "glows": batch.additive,
            "adds": batch.additive and not is_light(frame.background),
            "sprite": sprite,
            "unit": unit,
            "positions": self._block(batch.positions, "<f4"),
            "sizes": self._block(batch.sizes, "<f4"),
            "colors": self._block(batch.colors, "u1"),
            "tails": self._block(batch.tails, "<f4"),
            "angles": self._block(batch.angles, "<f4"),
        }

    def _sprite(self, art: Artwork, level: int) -> int:
        extent = affine.extent(art.picture.bounds)
        density = min(max(2.0 ** (level - _LEVELS // 2), 2 / extent), (_LONGEST_SIDE - 4) / extent)
        if (art, density) not in self._sprites:
            pixels, left, top, scale = rasterize(art.picture, density)
            height, width = pixels.shape[:2]
            file = io.BytesIO()
            image = Image.frombytes("RGBa", (width, height), pixels.tobytes()).convert("RGBA")
            image.save(file, "PNG", compress_level=1)
            self._sprite_count += 1
            self._sprites[art, density] = self._sprite_count, width * height + _OVERHEAD
            box = left - art.origin.x, top - art.origin.y, width / scale, height / scale
            self._new.append(
                {"id": self._sprite_count, "box": box, "png": np.frombuffer(file.getvalue(), "u1")}
            )
        return self._sprites[art, density][0]

    def _forget(self, in_particles: set[int]) -> list[int]:
        """The oldest unused sprites, beyond what may be spare."""
        if not self._new:
            return []
        used, spare, forgotten = self._worn | in_particles, 0, []
        for key, (number, cost) in reversed(list(self._sprites.items())):
            if number not in used and (spare := spare + cost) > _SPARE_TEXELS:
                forgotten.append(self._sprites.pop(key)[0])
        return forgotten


def _level(pixels_per_unit: Any) -> NDArray[np.intp]:
    exponent = np.ceil(np.log2(np.maximum(pixels_per_unit * _OVERSAMPLING, 1e-30)))
    return np.asarray(np.clip(exponent + _LEVELS // 2, 0, _LEVELS - 1), np.intp)
