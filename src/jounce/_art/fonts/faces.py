"""Font files, and what each face in them is."""

from __future__ import annotations

import functools
import importlib.resources
import io
import re
import struct
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from jounce._art.files import describe, naming, read_file
from jounce._base.errors import ArtError

DEFAULT_FAMILY = "Archivo Black"

_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_FAMILY, _STYLE, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY, _TYPOGRAPHIC_STYLE = 1, 2, 4, 6, 16, 17


class Face(NamedTuple):
    """One face of a font file, or one named instance of a variable font."""

    file: str
    family: str
    names: tuple[str, ...]  # Those that mean this very face, such as "DejaVu Sans Bold".
    weights: tuple[float, float]  # The lightest and the heaviest that it can be.
    weight: float
    italic: bool
    width: float  # In percent of the normal width.
    colored: bool
    handle: Any  # HarfBuzz's face.
    axes: tuple[tuple[str, float], ...] = ()

    def with_axes(self, axes: dict[str, float]) -> Face:
        return self._replace(axes=tuple(sorted((dict(self.axes) | axes).items())))

    def has(self, characters: str) -> bool:
        font = sized(self)
        return all(font.get_nominal_glyph(ord(character)) for character in characters)


@functools.lru_cache(maxsize=4096)
def sized(face: Face) -> Any:
    """HarfBuzz's font, in the face's own units."""
    font = hb.Font(face.handle)
    font.set_variations(dict(face.axes))
    return font


@functools.cache
def default_face() -> Face:
    file = importlib.resources.files("fontpkg_archivo_black") / "files" / "ArchivoBlack-Regular.ttf"
    # Its tables call it regular, as it is the only weight of its family.
    return installed_faces(str(file))[0]._replace(weight=900, weights=(900, 900))


def installed_faces(file: str) -> list[Face]:
    """Maps the file and reads only its names. A broken file has no faces."""
    try:
        return _faces(file, hb.Blob.from_file_path(file))
    except (hb.HarfBuzzError, OSError, UnicodeError):
        return []


def file_faces(file: Path) -> list[Face]:
    with naming(str(file)):
        try:
            status = file.expanduser().stat()
        except (OSError, ValueError):
            raise ArtError("There is no such font file.") from None
        return _read_faces(file.expanduser().absolute(), status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=32)
def _read_faces(file: Path, *_version: int) -> list[Face]:
    data = read_file(file)
    if data[:4] in (b"wOFF", b"wOF2"):
        data = _unpack(data)
    if data[:4] not in _SIGNATURES:
        held = describe(data) or "something else"
        raise ArtError(f"The file holds {held}, not a TTF or OTF font." if data else "The file is empty.")
    faces = _faces(str(file), hb.Blob(data)) if _is_whole(data) else []
    if not faces or not faces[0].handle.unicodes:
        raise ArtError("The font is cut short or damaged.")
    return faces


def _unpack(data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > 10 * len(data) + 10**7:
        raise ArtError("The web font is damaged: it claims an impossible size.")
    try:
        font, plain = TTFont(io.BytesIO(data), recalcBBoxes=False), io.BytesIO()
        font.flavor = None
        font.save(plain)
    except ImportError:
        raise ArtError(
            "A WOFF2 font needs the brotli package. Install it, or use a TTF or OTF file."
        ) from None
    except Exception:  # fontTools lets through whatever its parsing runs into.
        raise ArtError("The web font is cut short or damaged.") from None
    return plain.getvalue()


def _is_whole(data: bytes) -> bool:
    """HarfBuzz would take the missing end of a file for empty glyphs."""
    try:
        start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
        (count,) = struct.unpack_from(">H", data, start + 4)
        return all(
            sum(struct.unpack_from(">II", data, start + 20 + 16 * i)) <= len(data) for i in range(count)
        )
    except struct.error:
        return False


def _faces(file: str, blob: Any) -> list[Face]:
    faces = []
    for index in range(min(hb.Face(blob).count, 256)):
        handle = hb.Face(blob, index)
        if handle.glyph_count:
            faces += _instances(file, handle)
    return faces


def _instances(file: str, handle: Any) -> list[Face]:
    name, style = handle.get_name, hb.Font(handle).get_style_value
    family = name(_TYPOGRAPHIC_FAMILY) or name(_FAMILY) or Path(file).stem
    variant = name(_TYPOGRAPHIC_STYLE) or name(_STYLE) or ""
    names = [f"{family} {variant}", name(_FULL_NAME), name(_POSTSCRIPT_NAME)]
    if not re.search("Bold|Italic|Oblique", name(_STYLE) or ""):
        names.append(name(_FAMILY))  # As font menus on Windows list it.
    axes = {axis.tag: axis for axis in handle.axis_infos}
    weight = style(hb.StyleTag.WEIGHT)
    face = Face(
        file=file,
        family=family,
        names=tuple(filter(None, names)),
        weights=(axes["wght"].min_value, axes["wght"].max_value) if "wght" in axes else (weight, weight),
        weight=weight,
        italic=bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
        width=style(hb.StyleTag.WIDTH),
        colored=handle.has_color_png or handle.has_color_layers or handle.has_color_paint,
        handle=handle,
    )
    faces = [face]
    for instance in handle.named_instances:
        values = dict(zip(axes, instance.design_coords, strict=False))
        faces.append(
            face.with_axes(values)._replace(
                names=(f"{family} {name(instance.subfamily_name_id)}",),
                weight=values.get("wght", weight),
                italic=face.italic or bool(values.get("ital") or values.get("slnt")),
                width=values.get("wdth", face.width),
            )
        )
    return faces
