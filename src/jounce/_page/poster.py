"""The still picture that stands for a scene where it cannot move."""

from __future__ import annotations

import base64
import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from jounce._frames.still import Still
from jounce._output.painter import Painter

_THUMBNAIL = 160  # Pixels along the longer side, when moments are compared.
_NEARLY = 0.9  # Of the fullest moment's ink. The first with as much wins: a word, before it falls.
_SIDES = (
    1600,
    1120,
    800,
    560,
)  # Pixels along the longer side. The first that keeps within the budget is taken.


def poster(stills: Sequence[Still], budget: int) -> str:
    """The moment that shows the most, as a data URI of about so many bytes at most."""
    painter = Painter(_THUMBNAIL / max(stills[0].size))
    inks = [_ink(painter, still) for still in stills]
    best = next(still for still, ink in zip(stills, inks, strict=True) if ink >= _NEARLY * max(inks))
    for side in _SIDES:
        file = io.BytesIO()
        Image.fromarray(Painter(side / max(best.size)).render(best)).save(file, "WEBP", quality=70)
        if file.tell() <= budget:
            break
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"


def _ink(painter: Painter, still: Still) -> float:
    """How far the picture is from its bare background."""
    return float(np.abs(painter.render(still).astype(int) - painter.render(replace(still, layers=()))).mean())
