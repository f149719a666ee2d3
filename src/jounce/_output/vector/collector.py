"""Gathering stills into a clip."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from jounce._art.picture import Ramp
from jounce._base.color import Color
from jounce._base.notice import notice
from jounce._frames.layers import BodyLayer, by_depth
from jounce._frames.layers.bodies import states_of
from jounce._frames.soft import Blur
from jounce._frames.staging import staged
from jounce._frames.still import Still
from jounce._output.formats import Settings
from jounce._output.vector.bending.bender import Bender
from jounce._output.vector.clip import Actor, Clip, Figure
from jounce._output.vector.fitter import Fitter, fit_camera
from jounce._output.vector.gatherers import Gatherer, gatherer_for
from jounce._output.vector.images import DETAIL, Images
from jounce._output.vector.shores import Allowance
from jounce._output.vector.swarm import MAX_PARTICLES, Lottery


class VectorSink(ABC):
    """Keyframes depend on the whole motion, so the file is written at the end."""

    _may_overshoot = False  # Whether an ease may go beyond its ends.

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._settings = path, settings
        self._gatherers: dict[int, Gatherer] = {}  # By depth.
        self._overlay: Gatherer | None = None
        self._lottery, self._allowance = Lottery(), Allowance()
        self._bender = Bender(self._vet)
        self._backgrounds: list[Color | None] = []
        self._views: list[tuple[float, float, float]] = []

    @abstractmethod
    def _text(self, clip: Clip) -> str: ...

    @staticmethod
    @abstractmethod
    def _vet(finish: Blur | Ramp) -> None:
        """Raises `Inexpressible` if the format cannot put it on paths that bend."""

    def add(self, still: Still, shut: Still | None = None) -> None:
        runs = by_depth((shown := staged(still)).layers)
        for depth in runs.keys() - self._gatherers.keys():
            self._gatherers[depth] = gatherer_for(
                runs[depth][0], self._lottery, self._allowance, self._bender
            )
        for depth, gatherer in self._gatherers.items():
            gatherer.add(runs.get(depth, []), len(self._views))
        self._backgrounds.append(shown.background)
        self._size, zoom = still.size * self._settings.scale, still.view.zoom * self._settings.scale
        self._add_overlay(shown.overlay)
        self._views.append((*(self._size / 2 - still.view.center * zoom), zoom))

    def _add_overlay(self, layer: BodyLayer | None) -> None:
        """In the file's own coordinates."""
        layers = []
        if layer is not None:
            states = states_of(layer.numbers.copy())
            states["position"] = states["position"] * self._settings.scale + self._size / 2
            states["scale"] = states["scale"] * self._settings.scale
            layers.append(BodyLayer(layer.cast, states, layer.guises))
            self._overlay = self._overlay or gatherer_for(layer, self._lottery, self._allowance, self._bender)
        if self._overlay:
            self._overlay.add(layers, len(self._views))

    def finish(self, end: Still | None) -> None:
        length, size = len(self._views), self._size
        if end is not None:
            self.add(end)
        if self._lottery.overflows:
            notice(
                f"A vector file holds at most {MAX_PARTICLES:,} particles, so it shows a sample of "
                "the scene's. Use fewer, or a format of pixels."
            )
        x, y, zoom = np.array(self._views).T
        camera = fit_camera(x, y, zoom, size)
        is_still = all(
            view == (*camera.x.values[0], *camera.y.values[0], *camera.scale.values[0])
            for view in self._views
        )
        fitter = Fitter(length, zoom.max(), self._backgrounds, is_still, self._may_overshoot, size.length)
        gatherers = (self._gatherers[depth] for depth in sorted(self._gatherers))
        items = [item for gatherer in gatherers for item in gatherer.items(fitter) if item.frames]
        fixed = self._overlay.items(fitter._replace(zoom=1)) if self._overlay else ()
        overlay = [item for item in fixed if item.frames]
        if self._bender.unbent:
            notice(
                f"This format cannot bend {' or '.join(self._bender.unbent)}, so such a picture only "
                "stretches with its soft body as a whole. A format of pixels bends any picture."
            )
        images = Images("jpeg")
        for item in items + overlay:
            if isinstance(item, Actor) and isinstance(item.look, Figure):
                images.show(item.look.art, DETAIL * item.zoom)
        grounds = list(_grounds(self._backgrounds[:length]))
        clip = Clip(size, self._settings.fps, length, grounds, camera, items, overlay, images)
        self._path.write_text(self._text(clip), "utf-8", errors="replace")

    def close(self) -> None:
        self._gatherers, self._overlay = {}, None


def _grounds(backgrounds: list[Color | None]) -> Iterator[tuple[range, Color]]:
    frames = range(0)
    for color, run in itertools.groupby(backgrounds):
        frames = range(frames.stop, frames.stop + len(list(run)))
        if color and color.alpha:
            yield frames, color
