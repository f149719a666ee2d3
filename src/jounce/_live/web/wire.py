"""Frames as messages for the player.

A message is a 32-bit length, a JSON header of that length, and then blocks, each on a multiple of 4 bytes.
The header names a block as [offset, bytes]. All numbers are little-endian. Artwork goes as PNG, never as
SVG, and only until the page has it; which body wears which sprite goes only when that changes.
The bodies of all layers share one block, and each run of body layers says how many of them are its own.
The last may be fixed to the screen: they are placed from the middle of the picture, and ignore the camera.
"""

from __future__ import annotations

import io
import itertools
import json
import struct
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._art.artwork import Artwork
from jounce._art.pieces import rasterize_piece
from jounce._base.color import is_light
from jounce._frames.layers import BodyLayer, DrawnLayer, LineLayer, LiquidLayer, ParticleLayer, by_depth
from jounce._frames.layers.bodies import STRAIN, Cast
from jounce._frames.layers.liquid import surfaces
from jounce._frames.soft import finest_of
from jounce._frames.staging import staged
from jounce._frames.still import Still
from jounce._geometry import affine
from jounce._live.playback import Captions
from jounce._output.drapes import Fitted, Outfits
from jounce._output.sprites import SpriteCache

_OVERSAMPLING = 1.4  # The fewest texels for each pixel. Levels of detail double, so the most is 2.8.
_LEVELS = 64  # Half are enlargements and half reductions.
_LONGEST_SIDE = 4096  # In texels: what every phone can hold.
_SPARE_BYTES = 64_000_000  # Of sprites that no frame uses, which the page keeps in case they come back.


class Encoder:
    """Remembers what one page has been sent. Every message must reach it, in order."""

    def __init__(self, settings: dict[str, object]) -> None:
        self.frames = 0
        self._settings = settings
        self._sprites = SpriteCache[int](_SPARE_BYTES)  # The ids of those that the page has.
        self._sprite_ids = itertools.count(1)
        self._casts: list[Cast] = []
        self._outfits = Outfits.of((), ())
        self._keys: NDArray[np.intp] | None = None
        self._worn: set[int] = set()  # The sprites of the bodies.
        self._used: set[int] = set()  # Those of the other layers.
        self._blocks = bytearray()
        self._new: list[dict[str, Any]] = []

    def encode(self, still: Still, captions: Captions, clock: float, width: float) -> bytes:
        """`clock` is in seconds, and `width` is the picture's on the page, in device pixels."""
        zoom = width / still.size.x * still.view.zoom
        shown = staged(still)
        layers = shown.flattened(still.view)
        body_layers = [layer for layer in layers if isinstance(layer, BodyLayer)]
        self._blocks, self._used, bodies = bytearray(), set(), BodyLayer.joined(body_layers)
        fixed = bodies.appearances[:0] if shown.overlay is None else shown.overlay.appearances
        appearances = np.concatenate([bodies.appearances[: len(bodies.states) - len(fixed)], fixed])
        header: dict[str, Any] = {
            "number": self.frames + 1,
            "clock": clock * 1000,
            "captions": captions._asdict(),
            "size": still.size,
            "background": shown.background,
            "view": (*still.view.center, still.view.zoom),
            "bodies": self._block(appearances, "<f4"),
            "fixed": len(fixed),
            "guises": None if bodies.guises is None else self._block(bodies.guises[:, : STRAIN.stop], "<f4"),
            "bends": self._block(bodies.bends, "<f4"),
            "cast": self._recast([layer.cast for layer in body_layers], bodies, zoom),
            "layers": {depth: self._run(run, still, zoom) for depth, run in by_depth(layers).items()},
            "settings": None if self.frames else self._settings,
        }
        header["forget"] = self._sprites.trim(self._worn | self._used) if self._new else []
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

    def _run(self, layers: list[Any], still: Still, zoom: float) -> dict[str, Any]:
        """Consecutive layers of one kind, as a `SentRun` of scripts/types.d.ts."""
        first: DrawnLayer = layers[0]
        match first:
            case BodyLayer():
                return {"kind": "bodies", "count": sum(len(layer.states) for layer in layers)}
            case LineLayer():
                lines = [
                    {**line._asdict(), "points": self._block(line.points, "<f4")}
                    for layer in layers
                    for line in layer.lines
                ]
                return {"kind": "lines", "lines": lines}
            case LiquidLayer():
                return {"kind": "liquid", "surfaces": [list(map(self._drops, x)) for x in surfaces(layers)]}
            case ParticleLayer():
                batches = [self._batch(layer, still, zoom) for layer in layers if len(layer.sizes)]
                return {"kind": "particles", "batches": batches}
            case _:
                assert_never(first)

    def _recast(self, casts: list[Cast], bodies: BodyLayer, zoom: float) -> dict[str, Any] | None:
        if casts != self._casts:
            self._casts, self._keys = casts, None
            self._outfits = Outfits.of(bodies.cast.arts, bodies.cast.all_meshes)
        keys = self._outfits.indices * _LEVELS + _level(bodies.states["scale"] * zoom)
        if self._keys is not None and np.array_equal(keys, self._keys):
            return None
        distinct, places = np.unique(keys, return_inverse=True)
        ids = [self._sprite(self._outfits.kinds[key // _LEVELS], key % _LEVELS) for key in distinct.tolist()]
        self._keys, self._worn = keys, set(ids)
        return {
            "sprites": self._block(np.array(ids)[places], "<u4"),
            "ids": self._block(bodies.cast.ids, "<i4"),
        }

    def _drops(self, layer: LiquidLayer) -> dict[str, Any]:
        order = np.argsort(layer.serials)
        return {
            "id": layer.id,
            "size": layer.drop_size,
            "serials": self._block(layer.serials[order], "<u4"),
            "positions": self._block(layer.positions.take(order, axis=0), "<f4"),
            "colors": self._block(layer.colors.take(order, axis=0), "u1"),
        }

    def _batch(self, batch: ParticleLayer, still: Still, zoom: float) -> dict[str, Any]:
        sprite, unit = None, 1.0
        if batch.art is not None:
            unit = max(batch.art.size)
            sprite = self._sprite((batch.art, None), int(_level(batch.sizes.max() / unit * zoom)))
            self._used.add(sprite)
        return {
            "glows": batch.additive,
            "adds": batch.additive and not is_light(still.background),
            "sprite": sprite,
            "unit": unit,
            "positions": self._block(batch.positions, "<f4"),
            "sizes": self._block(batch.sizes, "<f4"),
            "colors": self._block(batch.colors, "u1"),
            "tails": self._block(batch.tails, "<f4"),
            "angles": self._block(batch.angles, "<f4"),
        }

    def _sprite(self, outfit: tuple[Artwork, Fitted | None], level: int) -> int:
        art, drape = outfit
        extent = affine.extent(art.picture.bounds)
        wanted = min(2.0 ** (level - _LEVELS // 2), finest_of(art))
        density = min(max(wanted, 2 / extent), (_LONGEST_SIDE - 4) / extent)
        return self._sprites.get(self._send, art, drape, density)

    def _send(self, art: Artwork, drape: Fitted | None, density: float) -> tuple[int, int]:
        pixels, left, top, scale = rasterize_piece(art.picture, density)
        height, width = pixels.shape[:2]
        file, number = io.BytesIO(), next(self._sprite_ids)
        image = Image.frombytes("RGBa", (width, height), pixels.tobytes()).convert("RGBA")
        image.save(file, "PNG", compress_level=1)
        box = left - art.origin.x, top - art.origin.y, width / scale, height / scale
        self._new.append({"id": number, "box": box, "png": np.frombuffer(file.getvalue(), "u1")})
        if drape:
            self._new[-1]["pattern"] = drape.pattern
        return number, pixels.nbytes


def _level(pixels_per_unit: Any) -> NDArray[np.intp]:
    exponent = np.ceil(np.log2(np.maximum(pixels_per_unit * _OVERSAMPLING, 1e-30)))
    return np.asarray(np.clip(exponent + _LEVELS // 2, 0, _LEVELS - 1), np.intp)
