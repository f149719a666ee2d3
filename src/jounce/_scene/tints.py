"""A tint as users give it, and as the core holds it: premultiplied, so that it fades in from none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from jounce._base.color import Color, parse_color


def read_tint(name: str, value: Any) -> list[float]:
    color = Color(0, 0, 0, 0) if value is None else parse_color(name, value)
    return [*(channel / 255 * color.opacity for channel in color[:3]), color.opacity]


def css_of(tint: Sequence[float]) -> str | None:
    *levels, opacity = tint
    alpha = round(255 * opacity)
    return Color._make([*(round(255 * level / opacity) for level in levels), alpha]).css if alpha else None
