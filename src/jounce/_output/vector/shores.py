"""The liquid of a vector file: its outline in each frame, in a few flat colours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from jounce._base.color import Color
from jounce._base.errors import ExportError
from jounce._frames.layers.liquid import LiquidLayer, surfaces
from jounce._frames.layers.matching import Later
from jounce._geometry.liquid import TOLERANCE, tinted_outlines
from jounce._geometry.outlines import Outline
from jounce._output.vector.clip import Puddle, Spill
from jounce._output.vector.fitter import Fitter

MAX_POINTS = 1_000_000
MOST_TINTS = 8  # Of one surface in one frame.
# Between premultiplied colours from 0 to 1: how far one must be from every tint to become another, and how
# near two tints come before they merge. The gap between these keeps the number of tints from flickering.
_APART, _ALIKE = 0.25, 0.12
_SAMPLE = 2000  # About the most drops that tints are chosen from.


class Allowance:
    """Counts the points of all the outlines in a file."""

    def __init__(self) -> None:
        self._points = 0

    def spend(self, points: int, frame: int) -> None:
        self._points += points
        if self._points > MAX_POINTS:
            raise ExportError(
                f"A vector file holds at most {MAX_POINTS:,} points of liquid's outline, and frame {frame} "
                "passes that. Use a shorter duration, a lower fps, a larger drop_size, or a format of pixels."
            )


class Shores:
    """The liquids at one depth. An outline is shown until a drop strays from where it was traced."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._traced: list[LiquidLayer] = []
        self._tints: dict[float, NDArray[np.float64]] = {}  # By moment.
        self._spills: list[Spill] = []

    def add(self, layers: list[LiquidLayer], frame: int) -> None:
        layers = [layer for layer in layers if len(layer.serials)]
        if not layers:
            self._traced = []
        elif _is_near(self._traced, layers):
            last = self._spills[-1]
            self._spills[-1] = last._replace(frames=range(last.frames.start, frame + 1))
        else:
            self._traced = layers
            unit = float(f"{TOLERANCE * min(layer.drop_size for layer in layers):.3g}")
            puddles = [puddle for surface in surfaces(layers) for puddle in self._puddles(surface, unit)]
            self._allowance.spend(sum(len(ring) for each in puddles for ring in each.rings), frame)
            self._spills.append(Spill(range(frame, frame + 1), unit, puddles))

    def items(self, fitter: Fitter) -> Iterator[Spill]:
        for spill in self._spills:
            yield spill._replace(frames=fitter.span(spill.frames.start, len(spill.frames)))

    def _puddles(self, surface: Sequence[LiquidLayer], unit: float) -> Iterator[Puddle]:
        colors = np.concatenate([each.colors[_sampled(each.serials)] for each in surface]) / 255
        colors[:, :3] *= colors[:, 3:]
        moment = surface[0].moment
        tints = self._tints[moment] = _followed(self._tints.get(moment, colors[:1]), colors)
        for tint, outline in zip(
            tints, tinted_outlines([each.drops for each in surface], tints), strict=True
        ):
            if (alpha := round(255 * tint[3])) and (rings := _rings(outline, unit)):
                red, green, blue = (round(255 * level / tint[3]) for level in tint[:3])
                yield Puddle(Color(red, green, blue, alpha), rings)


def _is_near(traced: list[LiquidLayer], layers: list[LiquidLayer]) -> bool:
    if [(x.id, x.moment, len(x.serials)) for x in traced] != [
        (x.id, x.moment, len(x.serials)) for x in layers
    ]:
        return False
    for old, new in zip(traced, layers, strict=True):
        moved = old.blend(Later([new]), 1)
        if (
            abs(moved.positions - old.positions).max() > TOLERANCE * old.drop_size
            or abs(moved.colors.astype(int) - old.colors).max() > 1
            or not np.isin(old.serials, new.serials).all()
        ):
            return False
    return True


def _sampled(serials: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Much the same drops in every frame, in no pattern, by Fibonacci hashing."""
    lots = serials * np.uint32(2654435769)
    return np.asarray(lots <= max(2**32 * _SAMPLE / len(serials), lots.min()))


def _followed(tints: NDArray[np.float64], colors: NDArray[np.float64]) -> NDArray[np.float64]:
    """The tints of the frame before, after a step of k-means that may add to them and merge them."""
    while len(tints) < MOST_TINTS and (gaps := _distances(colors, tints).min(axis=1)).max() > _APART:
        tints = np.vstack([tints, colors[gaps.argmax()]])
    nearest = _distances(colors, tints).argmin(axis=1)
    tints = np.array([colors[nearest == index].mean(axis=0) for index in np.unique(nearest)])
    return np.asarray(tints[~np.tril(_distances(tints, tints) < _ALIKE, -1).any(axis=1)])


def _distances(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(first[:, None] - second, axis=2))


def _rings(outline: Outline, unit: float) -> list[NDArray[np.int64]]:
    rings = shapely.get_rings(shapely.get_parts(outline))
    return [(shapely.get_coordinates(ring)[:-1] / unit).round().astype(np.int64) for ring in rings]
