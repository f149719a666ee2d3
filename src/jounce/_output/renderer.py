"""The public front of the painter."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._frames.frame import Frame, still_of
from jounce._output.painter import Painter


class Renderer:
    """Draws frames as arrays of pixels. It keeps the artwork that it has drawn, so use one for many frames.

    Args:
        scale: Pixels of the image for each pixel of the scene.
        threads: How many to draw on; by default, one for each CPU. The pixels do not depend on it.
    """

    def __init__(self, *, scale: float = 1, threads: int | None = None) -> None:
        self._painter = Painter(
            checks.positive("scale", scale),
            None if threads is None else checks.integer("threads", threads, low=1, high=1024),
        )

    @property
    def scale(self) -> float:
        """Pixels of the image for each pixel of the scene."""
        return self._painter.scale

    def render(self, frame: Frame) -> NDArray[np.uint8]:
        """The frame as a new (height, width, 4) array of red, green, blue and straight alpha."""
        return self._painter.render(still_of(checks.instance("frame", frame, Frame)))
