"""The face that the arguments of `text` ask for."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jounce._art.fonts import catalog
from jounce._art.fonts.faces import Face, default_face, file_faces
from jounce._base import checks
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice

_NAMES = ("thin", "extralight", "light", "regular", "medium", "semibold", "bold", "extrabold", "black")
_WEIGHTS = {name: 100 * rank for rank, name in enumerate(_NAMES, 1)} | {"normal": 400}


def choose_face(font: Any, weight: Any, italic: bool, axes: Any) -> Face:
    if isinstance(weight, str):
        weight = _WEIGHTS[checks.choice("weight", weight.lower(), _WEIGHTS)]
    elif weight is not None:
        weight = checks.number("weight", weight, low=1, high=1000)
    face = catalog.best_face(_faces(font), weight or 400, checks.flag("italic", italic))
    if isinstance(font, str) and len(catalog.family_faces(font)) == 1:  # One face is named.
        weight, italic = weight or face.weight, italic or face.italic
        face = face if (weight, italic) == (face.weight, face.italic) else _restyled(face, weight, italic)
    if weight and abs(face.weight - weight) > 200:
        notice(
            f"{face.family} has no weight near {weight:g}, so its weight {face.weight:g} is used.", ArtWarning
        )
    if italic and not face.italic:
        notice(f"{face.family} has no italic, so its upright style is used.", ArtWarning)
    return face if axes is None else face.with_axes(_axes(face, axes))


def _restyled(face: Face, weight: float, italic: bool) -> Face:
    """The face of its family that differs only in these."""
    kin = [each for each in catalog.family_faces(face.family) if each.width == face.width]
    kept = {tag: value for tag, value in face.axes if tag not in ("wght", "ital", "slnt")}
    return catalog.best_face(kin, weight, italic).with_axes(kept)


def _faces(font: Any) -> list[Face]:
    if font is None:
        return [default_face()]
    if not isinstance(font, str | os.PathLike):
        raise TypeError(f"font must be a file or a family's name, not {reprlib.repr(font)}")
    file = Path(font)
    if (
        not isinstance(font, str)
        or file.name != font
        or file.suffix.lower() in (*catalog.SUFFIXES, ".woff", ".woff2")
    ):
        return file_faces(file)
    if faces := catalog.family_faces(font):
        return faces
    if os.path.isfile(font):  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
        return file_faces(file)
    similar = catalog.similar_families(font)
    hint = (
        f"Did you mean {' or '.join(map(repr, similar))}?"
        if similar
        else "Give the path of a TTF or OTF file."
    )
    raise ArtError(f"The font {font[:100]!r} is not installed. {hint}")


def _axes(face: Face, axes: Any) -> dict[str, float]:
    if not isinstance(axes, Mapping):
        raise TypeError(f'axes must be a dict such as {{"wdth": 75}}, not {reprlib.repr(axes)}')
    known = {axis.tag: axis for axis in face.handle.axis_infos}
    for tag in axes:
        if tag not in known:
            has = f"It has {', '.join(known)}." if known else "It is not a variable font."
            raise ArtError(f"{face.family} has no axis {reprlib.repr(tag)}. {has}")
    return {
        tag: checks.number(f"the axis {tag}", value, low=known[tag].min_value, high=known[tag].max_value)
        for tag, value in axes.items()
    }
