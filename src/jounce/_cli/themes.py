"""The looks that `--theme` chooses between."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import jounce as jn


class Theme(NamedTuple):
    background: tuple[str, ...]  # One colour, or a gradient's.
    inks: tuple[str, ...]  # For lines of text, in turn.
    palette: tuple[str, ...]  # For tags and discs.
    shade: str

    def backdrop(self) -> str | jn.Gradient:
        return jn.Gradient(self.background, angle=70) if self.background[1:] else self.background[0]

    def shadow(self, size: jn.Vec2, output: Path | None) -> jn.Shadow:
        """It is crisp in Lottie, where a blur would be an embedded picture."""
        side, is_crisp = min(size), output is not None and output.suffix.lower() == ".json"
        return jn.Shadow(offset=(0, side / 90), blur=0 if is_crisp else side / 50, color=self.shade)


THEMES = {
    "paper": Theme(
        ("#f7f2e8",),
        ("#f0481f", "#1d2040"),
        ("#f0481f", "#1d2040", "#ffc43a", "#2a56f0", "#ffb8c6", "#0c8f6a"),
        "#4a2c1430",
    ),
    "sunset": Theme(
        ("#ff8a3d", "#f2356d"),
        ("#ffffff", "#ffe56b"),
        ("#ffffff", "#38104a", "#ffe56b", "#ffd3cf", "#7a1f78"),
        "#6a0a3055",
    ),
    "midnight": Theme(
        ("#232a63", "#0a0c20"),
        ("#ffffff", "#ffcf3f"),
        ("#ffffff", "#ffcf3f", "#6c7bff", "#3fe0c5", "#ff6f91"),
        "#00000088",
    ),
    "forest": Theme(
        ("#0e3b30",),
        ("#f5f0dc", "#c6f25c"),
        ("#f5f0dc", "#c6f25c", "#ff9d5c", "#5fc9a4", "#f7c6e0"),
        "#00120c77",
    ),
    "candy": Theme(
        ("#ffe3ee", "#dcd2ff"),
        ("#ec1f76", "#3a1c86"),
        ("#ec1f76", "#3a1c86", "#ffffff", "#ffc933", "#8a63ff"),
        "#5a1c8638",
    ),
}
