"""Art from files and images."""

from __future__ import annotations

import os
import reprlib
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from jounce._art import images
from jounce._art.art import Art, art_of
from jounce._art.files import MAX_FILE_BYTES, PathLike, image_format, naming, read_file
from jounce._base import checks
from jounce._base.color import ColorLike, parse_color
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice
from jounce._geometry import affine

DRAWING_SUFFIXES = (".svg", ".svgz", ".xaml")
IMAGE_SUFFIXES = (".png", ".webp", ".gif", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff")


def load_art(
    file: PathLike | IO[Any] | Image.Image | NDArray[Any],
    *,
    width: float | None = None,
    name: str | None = None,
    color_key: ColorLike | None = None,
) -> Art:
    """Art from an SVG, XAML, PNG, WebP, GIF or JPEG file, an open file, a Pillow image or a NumPy array.

    Its coordinates are the document's pixels. `width` scales the whole document to that width. `name` picks
    one element of a drawing by its label or id, or one XAML resource. `color_key` makes one colour of an
    image transparent.
    """
    width = None if width is None else checks.positive("width", width)
    name = None if name is None else checks.instance("name", name, str)
    key = None if color_key is None else parse_color("color_key", color_key)
    path = os.fspath(file) if isinstance(file, str | os.PathLike) else None
    label = path or getattr(file, "name", None) or getattr(file, "filename", None)
    source = label if isinstance(label, str) else f"<{type(file).__name__}>"
    stem = Path(label).stem if isinstance(label, str) else None
    is_lossy = getattr(file, "format", None) == "JPEG"
    with naming(source):
        if isinstance(file, np.ndarray):
            pixels = images.array_pixels(file)
        elif isinstance(file, Image.Image):
            pixels = images.image_pixels(file)
        elif _is_image(data := _read(file), source):
            pixels = images.image_pixels(images.open_image(data))
            is_lossy = image_format(data) == "JPEG" or data[8:16] == b"WEBPVP8 "
        elif key:
            raise ValueError(f"color_key is for images, and {source} is a drawing")
        else:
            from jounce._art.svg.objects import drawing_artwork
            from jounce._art.svg.reading import read_document

            document, picked = read_document(data, source, on_disk=path is not None, width=width, name=name)
            return art_of(drawing_artwork(document, picked, name or stem))
        if name is not None:
            raise ValueError(f"name picks an element of a drawing, and {source} is an image")
        if key and not images.remove_color(pixels, key, is_lossy=is_lossy):
            notice(f"{source}: No pixel is near the color_key {key.hex}, so none is removed.", ArtWarning)
        scale = width / pixels.shape[1] if width else 1
        return art_of(images.bitmap_artwork(pixels, affine.scaling(scale, scale), stem))


def _read(file: Any) -> bytes:
    if isinstance(file, str) and file.lstrip().startswith("<"):
        raise ValueError("file is markup, not a file's name. Pass io.StringIO(markup)")
    if isinstance(file, str | os.PathLike):
        return read_file(file)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path, an open file, an image or an array, not {reprlib.repr(file)}")
    data: str | bytes = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ArtError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return data.encode() if isinstance(data, str) else data


def _is_image(data: bytes, source: str) -> bool:
    suffix = Path(source).suffix.lower()
    return suffix in IMAGE_SUFFIXES or (suffix not in DRAWING_SUFFIXES and image_format(data) is not None)
