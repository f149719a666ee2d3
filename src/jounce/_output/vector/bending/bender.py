"""Turning what a soft body did into an actor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._art.picture import IDENTITY, Ramp
from jounce._base.errors import ArtError, ExportError
from jounce._frames.layers.bodies import STRAIN
from jounce._frames.soft import Blur, blur_of
from jounce._geometry import affine
from jounce._geometry.mesh import Mesh
from jounce._geometry.skin import Skin, rim_of
from jounce._output.areas import Inexpressible
from jounce._output.patches import Patch, Veil, layers_of, patches_in
from jounce._output.vector.bending.bulk import Bulk
from jounce._output.vector.bending.splines import Ring
from jounce._output.vector.clip import Actor, Bent, Figure, Fill, Fills
from jounce._output.vector.figures import figure_picture
from jounce._output.vector.fitter import Fitter
from jounce._output.vector.keyframes import Places, Samples, fit_shapes

MAX_CURVES = 1_000_000  # In all the keyframes of a file.
MOST_SAMPLES = 200_000  # Along the outlines of one artwork.
# How far each thing may move a point in the file, in pixels. With rounding they add up to 0.5.
_FLATTENING, _CURVES, _KEYS = 0.02, 0.12, 0.28
_UNIT = 0.1  # In pixels of the file: what points are rounded to.
_FINEST = 1e-4  # Of the art's size: the smallest that a pixel is taken to be.
_BATCH = 1 << 18  # Terms of the skin, times frames, in memory at once.
_PROBES = 32  # Along the art's longer side: the cells, in each of which one point decides on the keyframes.


class Wobble(NamedTuple):
    """A body's bends, by frame, node and axis."""

    mesh: Mesh
    bends: NDArray[np.float32]

    def places(self, points: Places) -> Places:
        """A row for each frame."""
        skin = Skin(self.mesh, np.column_stack([points.real, points.imag]))
        batches = np.array_split(
            self.bends, min(len(self.bends), len(self.bends) * len(skin.nodes) // _BATCH + 1)
        )
        x, y = np.moveaxis(np.concatenate([skin.bent(batch) for batch in batches]), -1, 0)
        places: Places = x + 1j * y
        return places

    @property
    def bulk(self) -> Bulk:
        solid = np.unique(self.mesh.elements[: self.mesh.solid])
        rest = self.mesh.nodes[solid]
        return Bulk.of(rest @ (1, 1j), (rest + self.bends[:, solid]) @ (1, 1j))


class Bender:
    """Serves one file. `vet` raises `Inexpressible` for what its format cannot put on bending paths."""

    def __init__(self, vet: Callable[[Blur | Ramp], None]) -> None:
        self._vet, self._curves = vet, 0
        self.unbent: dict[str, None] = {}  # What kept artwork from bending.

    def body(
        self,
        fitter: Fitter,
        figure: Figure,
        start: int,
        appearances: Samples,
        guises: Samples,
        wobble: Wobble,
    ) -> Actor:
        strain = np.hypot(*guises[:, STRAIN].T)
        zoom = fitter.zoom * float((abs(appearances[:, 3]) * (np.sqrt(1 + strain**2) + strain)).max())
        if zoom * abs(wobble.bends).max() <= _UNIT:
            return fitter.body(figure, start, appearances, guises)
        pixel, bulk = max(1 / zoom, _FINEST * affine.extent(figure.art.picture.bounds)), wobble.bulk
        stretched = partial(fitter.body, figure, start, *bulk.added_to(appearances, guises))
        try:
            layers = self._layers(figure, pixel)
            # A gradient cannot bend, but it can stretch with the whole; the paths then do only the rest.
            is_graded = any(isinstance(patch.paint, Ramp) for patch in patches_in(layers))
            if is_graded:
                pixel /= bulk.magnification
            bent = self._bent(layers, start, wobble, bulk if is_graded else None, pixel)
        except (Inexpressible, ArtError) as error:
            self.unbent[str(error) if isinstance(error, Inexpressible) else "very intricate art"] = None
            return stretched()
        actor = stretched() if is_graded else fitter.body(figure, start, appearances, guises)
        return actor._replace(look=bent._replace(blur=blur_of(figure.art))) if bent else actor

    def _layers(self, figure: Figure, pixel: float) -> list[Patch | Veil]:
        if blur := blur_of(figure.art):
            self._vet(blur)
        layers = layers_of(
            blur.picture if blur else figure_picture(figure), IDENTITY, None, _FLATTENING * pixel
        )
        for patch in patches_in(layers):
            if patch.haze:
                raise Inexpressible("a filter")
            if isinstance(patch.paint, Ramp):
                self._vet(patch.paint)
        return layers

    def _bent(
        self, layers: list[Patch | Veil], start: int, wobble: Wobble, bulk: Bulk | None, pixel: float
    ) -> Bent | None:
        """None if nothing shows. All paths share their keyframes, so that no gap opens between two."""
        longest = 2 * rim_of(wobble.mesh)
        rings = {
            id(patch): [
                Ring.of(shapely.get_coordinates(ring), _FLATTENING * pixel, longest)
                for ring in shapely.get_rings(shapely.get_parts(patch.area))
            ]
            for patch in patches_in(layers)
        }
        if not rings:
            return None
        samples = np.concatenate([ring.samples for each in rings.values() for ring in each])
        if len(samples) > MOST_SAMPLES:
            raise ArtError
        cell = max(np.ptp(samples.real), np.ptp(samples.imag)) / _PROBES
        probes = wobble.places(samples[np.unique((samples / cell).round(), return_index=True)[1]])
        frames, eases = fit_shapes(bulk.undone(probes) if bulk else probes, _KEYS * pixel)
        keyed, unit = wobble._replace(bends=wobble.bends[frames]), float(f"{_UNIT * pixel:.2g}")
        keyed_bulk = bulk and Bulk(*(each[frames] for each in bulk))

        def curves(ring: Ring) -> NDArray[np.int32]:
            places = keyed.places(ring.samples)
            fitted = ring.fitted(keyed_bulk.undone(places) if keyed_bulk else places, _CURVES * pixel) / unit
            self._spend(fitted.size // 3)
            return np.stack([fitted.real, fitted.imag], axis=-1).round().astype(np.int32)

        def filled(layers: Sequence[Patch | Veil]) -> list[Fill | Fills]:
            return [
                Fill(list(map(curves, rings[id(each)])), each.paint, each.opacity)
                if isinstance(each, Patch)
                else Fills(filled(each.layers), each.opacity)
                for each in layers
            ]

        return Bent(Fills(filled(layers), 1), unit, [start + frame for frame in frames], eases)

    def _spend(self, curves: int) -> None:
        self._curves += curves
        if self._curves > MAX_CURVES:
            raise ExportError(
                f"A vector file holds at most {MAX_CURVES:,} curves in the keyframes of its soft bodies. "
                "Use a shorter duration, a lower fps, fewer soft bodies, or a format of pixels."
            )
