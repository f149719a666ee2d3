"""The art of one letter. Equal letters get the same art, and so share a collider and a sprite."""

from __future__ import annotations

import functools
import math

import numpy as np
import shapely
import uharfbuzz as hb

from jounce._art.artwork import Artwork, combine
from jounce._art.fonts.faces import Face, sized
from jounce._art.fonts.shaping import Glyph
from jounce._art.shapes import Style, path_artwork
from jounce._geometry import affine, outlines, paths
from jounce._geometry.paths import Segment

_COLOR_DETAIL = 3  # Pixels for each px of a colour glyph, which is drawn once.
_COLOR_EM = 256, 2048  # The least and the most pixels for each em.


@functools.lru_cache(maxsize=4096)
def letter_artwork(face: Face, glyphs: tuple[Glyph, ...], size: float, style: Style) -> Artwork | None:
    """With its pen position at (0, 0). None for a space."""
    unit = size / face.handle.upem
    pen, layers = _Pen(unit), []
    for glyph in glyphs:
        if face.colored and (colored := _colored(face, glyph, unit, style)):
            layers.append(colored)
        else:
            pen.origin = complex(glyph.x, glyph.y)
            sized(face).draw_glyph_with_pen(glyph.id, pen)
    if len(pen.segments) > 3:
        layers.append(
            path_artwork(_without_overlaps(pen.segments) if style.stroke else pen.segments, "nonzero", style)
        )
    return combine(layers, None) if len(layers) > 1 else layers[0] if layers else None


def _without_overlaps(segments: list[Segment]) -> list[Segment]:
    """A stroke would show where the contours of a variable font run through each other."""
    tolerance = outlines.curve_tolerance(affine.extent(paths.control_bounds(segments)))
    contours = paths.flatten(segments, tolerance)
    outline = outlines.fill_outline(contours, "nonzero")
    drawn = sum(shapely.LinearRing(points).length for points, _ in contours if len(points) > 3)
    if drawn <= outline.length + tolerance:
        return segments
    return outlines.outline_segments(shapely.orient_polygons(outline))


def _colored(face: Face, glyph: Glyph, unit: float, style: Style) -> Artwork | None:
    from jounce._art import images

    font, handle = sized(face), face.handle
    box = font.get_glyph_extents(glyph.id)
    if box is None or not box.width * box.height:
        return None
    left, top, width, height = box.x_bearing, box.y_bearing, box.width, -box.height
    if png := font.get_glyph_color_png(glyph.id).data:
        pixels = images.image_pixels(images.open_image(png))
    elif handle.glyph_has_color_paint(glyph.id) or handle.get_glyph_color_layers(glyph.id):
        em = np.clip(_COLOR_DETAIL * unit * handle.upem, *_COLOR_EM)
        scale = em / max(handle.upem, width / 2, height / 2)
        columns, rows = math.ceil(width * scale), math.ceil(height * scale)
        painter = hb.RasterPaint()
        painter.transform = (scale, 0, 0, -scale, -left * scale, top * scale)
        painter.extents = hb.RasterExtents(0, 0, columns, rows, 4 * columns)
        painter.foreground = hb.Color(*(style.flat[0] or (0, 0, 0, 255)))
        painter.paint_glyph(font, glyph.id)
        bgra = np.frombuffer(painter.render().buffer, np.uint8).reshape(rows, columns, 4)
        pixels = images.straightened(bgra[..., [2, 1, 0, 3]])
        width, height = columns / scale, rows / scale
    else:
        return None
    if not pixels[..., 3].any():
        return None
    across, down = unit * width / pixels.shape[1], unit * height / pixels.shape[0]
    return images.bitmap_artwork(
        pixels, (across, 0, 0, down, (glyph.x + left) * unit, -(glyph.y + top) * unit), None
    )


class _Pen:
    """The methods are those that HarfBuzz calls."""

    def __init__(self, unit: float) -> None:
        self.unit, self.origin = unit, 0j
        self.segments: list[Segment] = []

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        placed = tuple((complex(*point) + self.origin).conjugate() * self.unit for point in points)
        self.segments.append((command, placed))

    moveTo = functools.partialmethod(_add, "M")
    lineTo = functools.partialmethod(_add, "L")
    qCurveTo = functools.partialmethod(_add, "Q")
    curveTo = functools.partialmethod(_add, "C")
    closePath = functools.partialmethod(_add, "Z")
