"""CSS colours."""

from __future__ import annotations

import difflib
import functools
import reprlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from jounce._base import checks

ColorLike: TypeAlias = str | Sequence[float]


class Color(NamedTuple):
    """An sRGB colour with straight alpha; each channel runs from 0 to 255."""

    red: int
    green: int
    blue: int
    alpha: int = 255

    @property
    def hex(self) -> str:
        """`#rrggbb`, without the alpha."""
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def opacity(self) -> float:
        """The alpha, from 0 to 1."""
        return self.alpha / 255

    @property
    def packed(self) -> int:
        """As the core holds it: red in the lowest byte."""
        return int.from_bytes(bytes(self), "little")

    @property
    def css(self) -> str:
        """`#rrggbb`, or `#rrggbbaa` when it is not opaque."""
        return self.hex if self.alpha == 255 else f"{self.hex}{self.alpha:02x}"

    def on_white(self) -> Color:
        return Color(*(round(255 + (channel - 255) * self.opacity) for channel in self[:3]))


def is_light(background: Color | None) -> bool:
    """Whether added light would hardly show against it, by Rec. 709 luma."""
    if background is None:
        return False
    luma = 0.2126 * background.red + 0.7152 * background.green + 0.0722 * background.blue
    return luma * background.opacity > 140


def on_white(background: Color | None) -> Color:
    """How it looks where there is no transparency."""
    return Color(255, 255, 255) if background is None else background.on_white()


def parse_color(name: str, value: Any) -> Color:
    """Read a CSS colour, or three or four channels from 0 to 255. `name` is the argument's, for errors."""
    if isinstance(value, str):
        color = _parse_css(value) if len(value) < 200 else None
        if color is None:
            raise ValueError(f"{name} is an unknown colour: {reprlib.repr(value)}. {_hint(value)}")
        return color
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        raise TypeError(f"{name} must be a CSS colour or (red, green, blue), not {reprlib.repr(value)}")
    return Color(*(round(checks.number(f"each channel of {name}", v, low=0, high=255)) for v in value))


@functools.lru_cache(maxsize=1024)
def _parse_css(text: str) -> Color | None:
    from tinycss2 import color4

    try:
        parsed = color4.parse_color(text.strip())
        if parsed is None or isinstance(parsed, str):
            return None
        channels = (*parsed.to("srgb").coordinates, parsed.alpha)
        return Color(*(int(255 * min(1, max(0, channel or 0)) + 0.5) for channel in channels))
    except (NotImplementedError, ValueError, IndexError, OverflowError):
        return None


def _hint(text: str) -> str:
    from PIL import ImageColor

    close = difflib.get_close_matches(text[:40].lower(), ImageColor.colormap, n=1, cutoff=0.75)
    return f"Did you mean {close[0]!r}?" if close else "Use a CSS name, #rrggbb, rgb(), hsl() or hwb()."
