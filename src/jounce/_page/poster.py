"""The still picture that stands for a scene where it cannot move."""

from __future__ import annotations

import base64
import io
import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from jounce._frames.still import Still
from jounce._output.painter import Painter
from jounce._scene.describe import Description

_THUMBNAIL = 160  # Pixels along the longer side, when moments are compared.
_NEARLY = 0.9  # Of the fullest moment's ink.
_CALM = 0.002  # Of that too: the most by which a calm moment differs from the next.
_SIDES = (560, 800, 1120, 1600)  # Pixels along the longer side. The last within the budget is taken.


def poster(description: Description, budget: int) -> str:
    """As a data URI of about so many bytes at most."""
    best = _best_moment(description.stills, description.is_directed)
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


def _best_moment(stills: Sequence[Still], is_directed: bool) -> Still:
    """Of those that show nearly the most: the start, as of a word that then falls, or else the first lull."""
    stills = [still for still in stills if still.size == stills[0].size]
    painter = Painter(_THUMBNAIL / max(stills[0].size))
    pictures = [painter.render(still).astype(int) for still in stills]
    bare = (painter.render(replace(still, layers=())) for still in stills)
    inks = [np.abs(picture - ground).mean() for picture, ground in zip(pictures, bare, strict=True)]
    full = [index for index, ink in enumerate(inks) if ink >= _NEARLY * max(inks)]
    if full[0] == 0 and not is_directed:
        return stills[0]
    stirs = [np.abs(a - b).mean() > _CALM * max(inks) for a, b in itertools.pairwise(pictures)]
    lulls = (index for index in full if any(stirs[:index]) and stirs[index : index + 1] == [False])
    return stills[next(lulls, full[0])]
