"""Art from images, traced from their transparency."""

from __future__ import annotations

import contextlib
import io
import math
import struct
import warnings
from functools import partial, reduce
from typing import Any, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from jounce._art.artwork import Artwork
from jounce._art.files import describe, image_format
from jounce._art.picture import Bitmap, Matrix, Picture
from jounce._art.rasterize import MAX_TRACED_PIXELS, visible_box
from jounce._base.color import Color
from jounce._base.errors import ArtError
from jounce._geometry import affine
from jounce._geometry.outlines import Outline
from jounce._geometry.trace import trace

MAX_PIXELS = 64_000_000

_KEY_TOLERANCE = 24  # In levels of a channel: about the noise that JPEG leaves in a flat background.
_LEAST_INK = 110  # In levels from the key. What JPEG leaves round an edge is under half of this.

_Item = TypeVar("_Item", bound=np.generic)


def open_image(data: bytes) -> Image.Image:
    """The decoded image, or the first frame of an animation."""
    kind = image_format(data)
    if kind is None:
        held = describe(data) or ("text" if data.lstrip()[:1] == b"<" else "something else")
        raise ArtError(
            f"The file holds {held}, not a PNG, WebP, GIF or JPEG image." if data else "The file is empty."
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(data), formats=[kind])
        _limit(*image.size)
        image.load()
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise ArtError(f"The {kind} image is cut short or damaged.") from None
    return image


def is_upright(image: Image.Image) -> bool:
    """By its EXIF data. As in viewers, it is if that is damaged."""
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(SyntaxError, ValueError, struct.error):
        return image.getexif().get(ExifTags.Base.Orientation, 1) not in range(2, 9)
    return True


def image_pixels(image: Image.Image) -> NDArray[np.uint8]:
    """Upright 8-bit sRGB with straight alpha."""
    _limit(*image.size)
    try:
        profile = image.info.get("icc_profile")
        image = image.copy() if is_upright(image) else ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # 16-bit grey, which Pillow's conversion would clip.
            values = np.asarray(image)
            deep = image.mode != "I" or values.max() > 255
            pixels = array_pixels(values.clip(0, 65535).astype(np.uint16 if deep else np.uint8))
            pixels[values == image.info.get("transparency", -1), 3] = 0
            return pixels
        if isinstance(key := image.info.get("transparency"), tuple) and max(key) > 255:
            image.info["transparency"] = tuple(level >> 8 for level in key)  # As Pillow cuts the pixels.
        if image.mode == "F" and (values := np.nan_to_num(np.asarray(image))).max() < 2:  # Not to 255.
            return array_pixels(values.clip(0, 1))
        pixels = np.array((image.convert("LA") if image.mode == "La" else image).convert("RGBA"))
    except (OSError, SyntaxError, ValueError) as error:
        raise ArtError(f"The image cannot be read: {error}.") from None
    if profile and image.mode in ("RGB", "RGBA", "P", "CMYK", "L", "LA"):
        _to_srgb(image, profile, pixels)
    return pixels


def array_pixels(array: NDArray[Any]) -> NDArray[np.uint8]:
    """From grey, grey and alpha, RGB or RGBA; or from a mask of booleans, which is drawn black."""
    channels = array[..., None] if array.ndim == 2 else array
    if channels.ndim != 3 or not 1 <= channels.shape[2] <= 4:
        raise ValueError(f"An image array has the shape (height, width, 1 to 4), not {array.shape}")
    _limit(*array.shape[:2])
    if array.dtype.kind not in "buif":
        raise TypeError(f"An image array holds numbers, not {array.dtype}")
    if array.dtype.kind == "b" and channels.shape[2] == 1:
        channels = np.dstack([np.zeros_like(channels), channels])
    top = 1 if array.dtype.kind in "bf" else 65535 if array.dtype.str[1:] == "u2" else 255
    if not 0 <= channels.min() <= channels.max() <= top:
        raise ValueError(f"The values in an image array of {array.dtype} must be from 0 to {top}")
    if top != 255:
        channels = channels * np.float32(255 / top) + np.float32(0.5)
    count = channels.shape[2]
    pixels = np.empty((*array.shape[:2], 4), np.uint8)
    pixels[..., :3] = channels[..., : 3 if count > 2 else 1]
    pixels[..., 3] = 255 if count % 2 else channels[..., -1]
    return pixels


def straightened(premultiplied: NDArray[np.uint8]) -> NDArray[np.uint8]:
    height, width = premultiplied.shape[:2]
    return np.array(Image.frombytes("RGBa", (width, height), premultiplied.tobytes()).convert("RGBA"))


def remove_color(pixels: NDArray[np.uint8], key: Color, *, is_lossy: bool) -> bool:
    """Returns whether there was any."""
    distances = np.zeros(pixels.shape[:2], np.int16)
    for channel, value in enumerate(key[:3]):
        np.maximum(distances, abs(pixels[..., channel].astype(np.int16) - value), out=distances)
    matches = distances <= _KEY_TOLERANCE
    if is_lossy:
        _unmix(pixels, key, distances, matches)
    pixels[matches] = 0
    return bool(matches.any())


def _unmix(
    pixels: NDArray[np.uint8], key: Color, distances: NDArray[np.int16], matches: NDArray[np.bool_]
) -> None:
    """Beside the key, a pixel is taken as a mixture of that and the strongest colour near it."""
    fringe = _greatest(matches, 2) & ~matches
    # JPEG leaves lone specks within a block of strong ink. Pale art is broader, or far from any.
    is_lone = ~_greatest(~_greatest(matches, 1), 2)[fringe]
    ringing = np.minimum(_greatest(distances, 8)[fringe], _LEAST_INK) * is_lone
    cover = distances[fringe] / np.maximum(_greatest(distances, 2)[fringe], ringing)
    ink = key[:3] + (pixels[fringe, :3].astype(int) - key[:3]) / cover[:, None]
    pixels[fringe] = np.column_stack([ink.clip(0, 255), pixels[fringe, 3] * cover])


def _greatest(values: NDArray[_Item], reach: int) -> NDArray[_Item]:
    """Within so many pixels. Pillow's MaxFilter is far slower."""
    for _ in range(2):
        padded = np.pad(values, ((reach, reach), (0, 0)))
        values = reduce(np.maximum, (padded[row : row + len(values)] for row in range(2 * reach + 1))).T
    return values


def bitmap_artwork(pixels: NDArray[np.uint8], matrix: Matrix, name: str | None) -> Artwork:
    """The art keeps the array. `matrix` takes its pixels to the art's, and keeps the axes upright."""
    box = visible_box(pixels[..., 3], 2)  # Smoothing spreads the outermost pixels a little.
    if box is None:
        raise ArtError("Nothing is visible: the image is transparent throughout.")
    pixels.flags.writeable = False
    left, top, right, bottom = box
    bitmap = Bitmap(pixels[top:bottom, left:right])
    matrix = affine.multiply(matrix, affine.translation(left, top))
    height, width = bitmap.pixels.shape[:2]
    picture = Picture((bitmap,), affine.map_bounds(matrix, (0, 0, width, height)), matrix)
    tracer = partial(_outline, bitmap, matrix)
    outline = tracer(1)
    if outline.is_empty:
        raise ArtError("Nothing is solid: the image has only stray pixels.")
    return Artwork(picture, outline, name=name, tracer=tracer)


def _outline(bitmap: Bitmap, matrix: Matrix, zoom: float) -> Outline:
    alpha = bitmap.pixels[..., 3]
    height, width = alpha.shape
    if alpha.min() > 127:
        return affine.map_geometry(matrix, shapely.box(0, 0, width, height))
    # Traced as it is drawn: smoothed when enlarged, and with no more detail than shows when reduced.
    shown = zoom * affine.magnification(matrix)
    scale = min(shown, 16) if shown > 1.5 else min(1, max(2 * shown, 256 / max(width, height)))
    scale = min(scale, math.sqrt(MAX_TRACED_PIXELS / alpha.size))
    if scale != 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        alpha = np.asarray(Image.fromarray(alpha).resize(size, Image.Resampling.BICUBIC))
        matrix = affine.multiply(matrix, affine.scaling(width / size[0], height / size[1]))
    return affine.map_geometry(matrix, trace(alpha, tolerance=0.08, speck=0.3))


def _to_srgb(image: Image.Image, profile: bytes, pixels: NDArray[np.uint8]) -> None:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" not in (source.profile.profile_description or ""):
            colors = image.convert({"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB"))
            srgb = ImageCms.profileToProfile(colors, source, ImageCms.createProfile("sRGB"), outputMode="RGB")
            pixels[..., :3] = np.asarray(srgb)
    except (OSError, ImageCms.PyCMSError):
        return  # Viewers also take the colours as they stand when the profile is broken.


def _limit(width: int, height: int) -> None:
    if not width * height:
        raise ArtError("The image has no pixels.")
    if width * height > MAX_PIXELS:
        raise _too_large()


def _too_large() -> ArtError:
    return ArtError(f"The image has more than {MAX_PIXELS // 10**6} million pixels. Make it smaller.")
