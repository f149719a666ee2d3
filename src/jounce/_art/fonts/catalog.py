"""The fonts that are installed, and which of them suits a name or a character."""

from __future__ import annotations

import difflib
import functools
import importlib.metadata
import importlib.resources
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from jounce._art.fonts.faces import DEFAULT_FAMILY, Face, default_face, installed_faces

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
GENERIC = {
    "sans-serif": ("Arial", "Helvetica", "DejaVu Sans", "Noto Sans", DEFAULT_FAMILY),
    "serif": ("Times New Roman", "Times", "DejaVu Serif", "Noto Serif", "sans-serif"),
    "monospace": ("Courier New", "Menlo", "DejaVu Sans Mono", "Noto Sans Mono", "sans-serif"),
    "cursive": ("Comic Sans MS", "Apple Chancery", "sans-serif"),
    "fantasy": ("Impact", DEFAULT_FAMILY),
}
# Families with the same metrics, which systems put in each other's place.
_STAND_INS = GENERIC | {
    "sans": ("sans-serif",),
    "system-ui": ("sans-serif",),
    "Arial": ("Liberation Sans", "Arimo"),
    "ArialMT": ("Arial",),
    "Helvetica": ("Arial",),
    "Times New Roman": ("Liberation Serif", "Tinos"),
    "Times": ("Times New Roman",),
    "Courier New": ("Liberation Mono", "Cousine"),
    "Courier": ("Courier New",),
}


def family_faces(name: str) -> list[Face]:
    """A family's faces, or the one face that has this name. Case, spaces and hyphens do not matter."""
    key = _key(name)
    if key == _key(DEFAULT_FAMILY):
        return [default_face()]
    families, styles = _index()
    if faces := families.get(key) or styles.get(key):
        return faces
    others = next((others for known, others in _STAND_INS.items() if _key(known) == key), ())
    return next(filter(None, map(family_faces, others)), [])


def similar_families(name: str) -> list[str]:
    families = _index()[0]
    return [families[key][0].family for key in difflib.get_close_matches(_key(name[:100]), families, n=3)]


def best_face(faces: Iterable[Face], weight: float, italic: bool) -> Face:
    """The nearest in style, set to the weight if it is variable."""
    face = min(faces, key=lambda face: _mismatch(face, weight, italic))
    low, high = face.weights
    reached = min(max(weight, low), high)
    return face if low == high else face.with_axes({"wght": reached})._replace(weight=reached)


@functools.lru_cache(maxsize=4096)
def fallback_face(characters: str, weight: float, italic: bool, colored: bool) -> Face | None:
    """An installed face that has all these characters."""
    for faces in _by_preference(colored):
        if faces[0].has(characters) or faces[-1].has(characters):
            return best_face((face for face in faces if face.has(characters)), weight, italic)
    return None


@functools.cache
def _by_preference(colored: bool) -> list[list[Face]]:
    def rank(faces: list[Face]) -> tuple[bool, bool, bool, int, str]:
        family = faces[0].family
        plain = (
            re.search(r"Sans|Segoe UI|Arial|Helvetica|Gothic|Hei|PingFang", family) and "Mono" not in family
        )
        return faces[0].colored != colored, not plain, not family.startswith("Noto"), len(family), family

    # The Last Resort font has a placeholder for every character.
    return sorted((faces for key, faces in _index()[0].items() if "lastresort" not in key), key=rank)


def _mismatch(face: Face, weight: float, italic: bool) -> tuple[bool, float, float, float]:
    low, high = face.weights
    # Between two that are as near, CSS takes the heavier for a bold weight and else the lighter.
    tie = -face.weight if weight > 500 else face.weight
    return face.italic != italic, abs(face.width - 100), max(low - weight, weight - high, 0), tie


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


@functools.cache
def _index() -> tuple[dict[str, list[Face]], dict[str, list[Face]]]:
    """The faces by family, and by their own names."""
    families: dict[str, list[Face]] = defaultdict(list)
    styles: dict[str, list[Face]] = {}
    for folder in _folders():
        for parent, _, names in sorted(os.walk(folder)):
            for name in sorted(names):
                for face in (
                    installed_faces(str(Path(parent, name))) if name.lower().endswith(SUFFIXES) else ()
                ):
                    families[_key(face.family)].append(face)
                    for own in face.names:
                        styles.setdefault(_key(own), [face._replace(weights=(face.weight, face.weight))])
    return dict(families), styles


def _folders() -> Iterator[str]:
    if sys.platform == "win32":
        folders = [r"%LOCALAPPDATA%\Microsoft\Windows\Fonts", r"%WINDIR%\Fonts"]
    elif sys.platform == "darwin":
        folders = ["~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
    else:
        shared = os.environ.get("XDG_DATA_DIRS", "").split(":")
        data = [
            os.environ.get("XDG_DATA_HOME") or "~/.local/share",
            *shared,
            "/usr/local/share",
            "/usr/share",
        ]
        folders = ["~/.fonts", *dict.fromkeys(f"{each.rstrip('/')}/fonts" for each in data if each)]
    yield from (os.path.expanduser(os.path.expandvars(folder)) for folder in folders)  # noqa: PTH111
    for package in importlib.metadata.entry_points(group="fontpkg.family"):
        yield str(importlib.resources.files(package.module))
