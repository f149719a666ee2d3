"""XAML's colours, whose alpha comes first."""

from __future__ import annotations

import re
import reprlib

from jounce._art.xaml.node import Node, words
from jounce._base.color import Color, parse_color

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_TRANSPARENT = Color(255, 255, 255, 0)  # White, which shows in a gradient; CSS's is black.


def read_color(owner: Node, name: str, default: Color = _TRANSPARENT) -> Color:
    """The colour in a property, written as text or as a `Color` element."""
    value = owner.value(name, missing="Black")
    if value is None:
        return default
    return color_of(owner, value)


def color_of(owner: Node, value: str | Node) -> Color:
    if isinstance(value, Node) and not value.content:
        if value.kind != "Color":
            raise owner.error(f"has a {value.kind} where it needs a colour")
        return Color(*(_channel(value, name) for name in "RGBA"))
    written = value.content if isinstance(value, Node) else value
    text = written.lower()
    if text == "transparent":
        return _TRANSPARENT
    if _HEX.fullmatch(text):
        digits = text[1:] if len(text) > 5 else "".join(2 * digit for digit in text[1:])
        alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
        return Color(red, green, blue, alpha)
    if text.startswith("sc#") and len(parts := words(text[3:])) in (3, 4):
        opacity, *linear = [1.0, *(owner.parse_number("a colour", word) for word in parts)][-4:]
        return Color(*(_byte(255 * channel) for channel in (*map(_encode, linear), opacity)))
    try:
        if text.isalpha():
            return parse_color("colour", text)
    except ValueError:
        pass
    raise owner.error(f"has the unknown colour {reprlib.repr(written)}; use a name, #RRGGBB or #AARRGGBB")


def _channel(color: Node, name: str) -> int:
    """A channel of a `Color` element: `R` from 0 to 255, or `ScR` from 0 to 1 in linear light."""
    if not color.has(f"Sc{name}"):
        return _byte(color.number(name))
    share = color.number(f"Sc{name}")
    return _byte(255 * (share if name == "A" else _encode(share)))


def _byte(value: float) -> int:
    return int(min(255, max(0, value)) + 0.5)


def _encode(light: float) -> float:
    """The sRGB transfer function."""
    return 12.92 * light if light <= 0.0031308 else 1.055 * float(light ** (1 / 2.4)) - 0.055
