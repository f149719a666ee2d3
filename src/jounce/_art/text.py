"""Art from text."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import Any

from jounce._art.art import Art, combine
from jounce._art.shapes import DEFAULT_FILL, Paint, path_art
from jounce._base import checks
from jounce._base.errors import ArtError


@functools.cache
def _font(file: Any) -> Any:
    import fontpkg_archivo_black
    import uharfbuzz as hb

    return hb.Font(
        hb.Face(hb.Blob.from_file_path(file or fontpkg_archivo_black.ROOT / "files/ArchivoBlack-Regular.ttf"))
    )


@functools.cache
def _glyph(file: Any, glyph: int, size: float, paint: Paint) -> Art | None:
    from fontTools.pens.recordingPen import RecordingPen

    pen, font = RecordingPen(), _font(file)
    font.draw_glyph_with_pen(glyph, pen)
    k = size / font.face.upem
    names = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
    segments = [(names[c], tuple(complex(x * k, -y * k) for x, y in p)) for c, p in pen.value]
    return path_art(segments, "nonzero", paint) if segments else None


def text(
    string: str,
    *,
    font: Any = None,
    font_size: float = 72,
    weight: Any = None,
    fill: Any = DEFAULT_FILL,
    stroke: Any = None,
    stroke_width: float = 2,
    align: str = "center",
    line_height: float = 1.2,
    letter_spacing: float = 0,
) -> Art:
    """Shaped text, with one part for each letter."""
    import uharfbuzz as hb

    size = checks.positive("font_size", font_size)
    many = not isinstance(fill, str) and isinstance(fill, Sequence) and not isinstance(fill[0], int | float)
    paints = itertools.cycle(
        [Paint.read(color, stroke, stroke_width) for color in (fill if many else [fill])]
    )
    k = size / _font(font).face.upem
    parts = []
    for row, line in enumerate(string.splitlines()):
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(c) for c in line])
        buffer.guess_segment_properties()
        hb.shape(_font(font), buffer, {"liga": False})
        advances = [p.x_advance * k + letter_spacing for p in buffer.glyph_positions or []]
        x = -sum(advances) * {"left": 0, "center": 0.5, "right": 1}[align]
        for info, advance in zip(buffer.glyph_infos, advances, strict=True):
            if not line[info.cluster].isspace() and (art := _glyph(font, info.codepoint, size, next(paints))):
                parts.append(art._mapped((1, 0, 0, 1, x, row * size * line_height), line[info.cluster]))
            x += advance
    if not parts:
        raise ArtError("The text is empty.")
    return combine(parts, string)
