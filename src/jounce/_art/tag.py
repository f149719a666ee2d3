"""A pill with a label."""

from __future__ import annotations

import os
import reprlib
import statistics
from typing import NamedTuple

from jounce._art.art import Art, art_of, artwork_of
from jounce._art.artwork import Artwork
from jounce._art.files import PathLike
from jounce._art.fonts.shaping import is_right_to_left
from jounce._art.gradient import Gradient, PaintLike, densest, read_paint, stops_of
from jounce._art.load import load_art
from jounce._art.picture import Bounds, Picture
from jounce._art.recolor import is_one_color, recolored
from jounce._art.shapes import DEFAULT_FILL, Style, rectangle
from jounce._art.text import text
from jounce._art.traced import seen_bounds
from jounce._base import checks
from jounce._base.color import Color, on_white
from jounce._base.errors import ArtError
from jounce._geometry import affine

# In font sizes:
_HEIGHT = 2
_PADDING = 0.85  # From the pill's end to the label.
_ICON_PADDING = 0.6  # An icon is round or square, and so sits deeper in the round end.
_ICON_SIZE = 1.8, 1.05  # The most that it may be wide and high.
_GAP = 0.36
_REACH = 0.88  # The farthest that the label may be from the middle line.
_BADGE = 1.35  # A label that is no wider gets a disc.

_WHITE, _INK = Color(255, 255, 255), Color(22, 22, 29)
_READABLE = 3  # The contrast that WCAG asks of large text. Designers keep white for as long as it has that.


class _Item(NamedTuple):
    """The label or the icon."""

    artwork: Artwork
    bounds: Bounds  # Of what takes room.
    scale: float
    middle: float  # The artwork's own y that goes on the pill's middle line.
    padding: float  # In font sizes.

    @property
    def width(self) -> float:
        return (self.bounds[2] - self.bounds[0]) * self.scale

    def picture(self, left: float) -> Picture:
        scale, picture = self.scale, self.artwork.picture
        matrix = scale, 0, 0, scale, left - scale * self.bounds[0], -scale * self.middle
        return Picture((picture,), affine.map_bounds(matrix, picture.bounds), matrix)


def tag(
    string: str,
    *,
    fill: PaintLike | None = DEFAULT_FILL,
    color: PaintLike | None = None,
    icon: Art | PathLike | None = None,
    font: PathLike | None = None,
    font_size: float = 28,
    stroke: PaintLike | None = None,
    stroke_width: float = 2,
) -> Art:
    """A pill with a label of one line, centred on (0, 0) and twice as high as `font_size`.

    `color` is the label's: by default white or near black, to stand out from `fill`. `icon` is art or a file,
    and takes the label's colour if it has only one. With `fill=None` and a `stroke` the pill is an outline,
    but it is still solid throughout.

    >>> tag("Design").name, tag("Design").size.y
    ('Design', 56.0)
    """
    words = " ".join(checks.instance("string", string, str).split())
    size = checks.positive("font_size", font_size)
    widest = checks.LIMIT if stroke is None else size
    style = Style.read(fill, stroke, checks.number("stroke_width", stroke_width, low=0, high=widest))
    ink = _ink(style) if color is None else read_paint("color", color)
    items = [] if icon is None else [_icon(icon, ink, size)]
    if words:
        items.append(_label(words, ink, font, size))
    if not items:
        raise ArtError("The tag is empty: give it a label or an icon.")
    if is_right_to_left(words):
        items.reverse()

    content, height = sum(item.width for item in items) + _GAP * size * (len(items) - 1), _HEIGHT * size
    before, after = items[0].padding * size, items[-1].padding * size
    if len(items) == 1 and content <= _BADGE * size:
        before = after = (height - content) / 2
    width, edge = max(height, round(before + content + after, 6)), style.stroke_width
    pill = rectangle(
        (width - edge, height - edge), corner_radius=height, fill=fill, stroke=stroke, stroke_width=edge
    )
    solid = artwork_of(rectangle((width, height), corner_radius=height))
    pictures, left = [artwork_of(pill).picture], before - width / 2
    for item in items:
        pictures.append(item.picture(left))
        left += item.width + _GAP * size
    picture = Picture(tuple(pictures), affine.enclose(each.bounds for each in pictures))
    return art_of(Artwork(picture, solid.outline, name=string, tracer=solid.outline_at))


def _ink(style: Style) -> Color | Gradient:
    """Behind a faint fill the background is unknown, so the label matches the pill instead."""
    import coloraide

    if style.fill is None or densest(style.fill).opacity < 0.5:
        return style.stroke or densest(style.fill or _INK)._replace(alpha=255)
    behind = (
        [stop.color for stop in stops_of(style.fill)] if isinstance(style.fill, Gradient) else [style.fill]
    )
    contrast = statistics.median(coloraide.Color(on_white(each).hex).contrast("white") for each in behind)
    return _WHITE if contrast >= _READABLE else _INK


def _icon(icon: Art | PathLike, ink: Color | Gradient, size: float) -> _Item:
    if not isinstance(icon, Art | str | os.PathLike):
        raise TypeError(f"icon must be an Art or a file's path, not {reprlib.repr(icon)}")
    artwork = artwork_of(icon if isinstance(icon, Art) else load_art(icon))
    if is_one_color(artwork):
        artwork = recolored(artwork, ink)
    left, top, right, bottom = bounds = seen_bounds(artwork.picture, artwork.bounds)
    scale = size * min(_ICON_SIZE[0] / (right - left), _ICON_SIZE[1] / (bottom - top))
    return _Item(artwork, bounds, scale, (top + bottom) / 2, _ICON_PADDING)


def _label(words: str, ink: Color | Gradient, font: PathLike | None, size: float) -> _Item:
    """Scripts with capitals share a baseline, which centres the capitals. Others centre their ink."""
    label = artwork_of(text(words, font=font, font_size=size, fill=ink))
    if any(each.isdigit() or each.lower() != each.upper() for each in words):
        middle = artwork_of(text("H", font=font, font_size=size)).origin.y
    else:  # The eye follows the weight more than a lone tail or accent.
        middle = (label.origin.y + 2 * label.outline.centroid.y) / 3
    _, top, _, bottom = label.bounds
    return _Item(
        label, label.bounds, min(1, _REACH * size / max(middle - top, bottom - middle)), middle, _PADDING
    )
