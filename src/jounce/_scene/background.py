"""Setting a scene's background."""

from __future__ import annotations

from jounce._art.gradient import Gradient, PaintLike, read_paint
from jounce._base.color import Color
from jounce._frames.backdrop import Backdrop
from jounce._simulation.bodies import Bodies, Look
from jounce._simulation.simulation import Simulation


def read_background(value: PaintLike | None) -> Color | None:
    paint = None if value is None else read_paint("background", value)
    return Backdrop.of(paint) if isinstance(paint, Gradient) else paint


def set_background(simulation: Simulation, background: Color | None, *, is_for_page: bool) -> None:
    """Only a page needs a gradient among the looks, where it would stay for ever."""
    look = -1
    if is_for_page and isinstance(background, Backdrop):
        look = simulation[Bodies].number_of(Look(background.artwork(simulation.size)))
    simulation.paint(background, look)
