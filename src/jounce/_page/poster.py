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
_SIDES = (560, 800, 1120, 1600)  # Pixels along the longer side. The last within the budget is taken.


def poster(stills: Sequence[Still], budget: int) -> str:
    """The moment that shows the most, as a data URI of about so many bytes at most."""
    painter = Painter(_THUMBNAIL / max(stills[0].size))
    inks = [_ink(painter, still) for still in stills]
    best = next(still for still, ink in zip(stills, inks, strict=True) if ink >= _NEARLY * max(inks))
    file = b""
    for side in _SIDES:
        larger = _webp(best, side)
        if not file or len(larger) <= budget:
            file = larger
        if len(larger) > budget:
            break
    return f"data:image/webp;base64,{base64.b64encode(file).decode()}"


def _webp(still: Still, side: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(Painter(side / max(still.size)).render(still)).save(file, "WEBP", quality=70)
    return file.getvalue()


def _ink(painter: Painter, still: Still) -> float:
    """How far the picture is from its bare background."""
    return float(np.abs(painter.render(still).astype(int) - painter.render(replace(still, layers=()))).mean())
