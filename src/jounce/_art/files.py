"""Reading a user's file, and telling what it holds."""

from __future__ import annotations

import contextlib
import importlib
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from jounce._base.errors import ArtError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 128_000_000

_IMAGE_PLUGINS = ("Png", "Jpeg", "Gif", "Bmp", "WebP", "Tiff")  # `Image.init` would import dozens.
_OTHERS = {
    "a PDF document": rb"%PDF",
    "a PostScript file": rb"%!PS",
    "a ZIP archive": rb"PK\x03\x04",
    "a Photoshop document": rb"8BPS",
    "an AVIF image": rb"....ftypavi[fs]",
    "a HEIC image": rb"....ftyp(he[iv][cx]|m[is]f1)",
    "a JPEG 2000 image": rb"\0\0\0\x0cjP  ",
    "a Windows icon": rb"\0\0\x01\0",
}


def read_file(file: PathLike) -> bytes:
    """Errors do not name the file: see `naming`."""
    try:
        path = Path(file).expanduser()
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ArtError("It is a folder, not a file." if path.is_dir() else "It is not an ordinary file.")
        if status.st_size > MAX_FILE_BYTES:
            raise ArtError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
        return path.read_bytes()
    except FileNotFoundError:
        if re.match(r"https?:/", os.fspath(file)):
            raise ArtError("Jounce does not use the network. Download the file first.") from None
        raise ArtError("There is no such file.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise ArtError(f"The file cannot be read: {getattr(error, 'strerror', None) or error}.") from None


@contextlib.contextmanager
def naming(source: str) -> Iterator[None]:
    """Put a file's name before the message of any `ArtError` that lacks it."""
    try:
        yield
    except ArtError as error:
        if str(error).startswith(source):
            raise
        raise ArtError(f"{source}: {error}") from None


def image_format(data: bytes) -> str | None:
    """Pillow's name for the kind of image that these bytes begin."""
    from PIL import Image

    # `Image.open` would not name the kind of an image whose header is damaged.
    for plugin in _IMAGE_PLUGINS:
        importlib.import_module(f"PIL.{plugin}ImagePlugin")
        _, accepts = Image.OPEN[name := plugin.upper()]
        if accepts and accepts(data[:16]):
            return name
    return None


def describe(data: bytes) -> str | None:
    """What a binary file is, if it is of a kind that is often mistaken for a drawing."""
    if kind := image_format(data):
        return f"a {kind} image"
    return next((name for name, magic in _OTHERS.items() if re.match(magic, data, re.DOTALL)), None)
